package parser

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// maxStarts bounds the starting values that a range such as n ≤ 3 stands for.
const maxStarts = 256

// takeStarts takes a part such as T(1) = T(2) = 1, and reports whether it is one.
func (g *gatherer) takeStarts(p Part) bool {
	last := len(p.Links)
	value := p.Members[last].Expr
	if last == 0 || value == nil || value.Has(g.name) || value.Has(g.index) || isInfinite(value) {
		return false
	}
	for i, link := range p.Links {
		if e := p.Members[i].Expr; !g.isMember(e) || e.Has(g.index) || !g.givesStart(link) {
			return false
		}
	}
	for _, m := range p.Members[:last] {
		g.addStart(m.Expr.Arg(0), value, p.Span)
	}
	g.members, g.spans = append(g.members, p.Members[last]), append(g.spans, p.Span)
	return true
}

// givesStart reports whether a link is =, or the inequality of a recurrence that is only a bound.
func (g *gatherer) givesStart(link Link) bool {
	relation, exact := link.Sign.Relation()
	return !link.Negated && (link.Sign == In || exact && (relation == expr.Equal || relation == g.recurrence.Relation))
}

func (g *gatherer) addStart(at, value *expr.Expr, place Span) {
	i := slices.IndexFunc(g.recurrence.Starts, func(s expr.Start) bool { return s.At.Equal(at) })
	if i < 0 {
		g.recurrence.Starts = append(g.recurrence.Starts, expr.Start{At: at, Value: value})
	} else if !g.recurrence.Starts[i].Value.Equal(value) {
		panic(&Error{Message: g.name + "(" + at.Unicode() + ") is given two values", Column: place.Column})
	}
}

// takeCase takes part i if it gives the first members at once, as "T(n) = 1 for n ≤ 2" does.
func (g *gatherer) takeCase(i, rule int) bool {
	p, remarks := g.Parts[i], g.remarksOn(i)
	if len(p.Links) != 1 || len(remarks) != 1 || !g.givesStart(p.Links[0]) {
		return false
	}
	left, value, remark := p.Members[0].Expr, p.Members[1].Expr, &g.Remarks[remarks[0]]
	if !g.isMember(left) || left.Arg(0).Name() != g.index || value == nil || value.Has(g.name) || isInfinite(value) {
		return false
	}
	ranges, known := g.ranges(*remark)
	if others := g.remarksOn(rule); isOtherwise(*remark) && len(others) == 1 {
		ranges, known = g.ranges(g.Remarks[others[0]])
		if known = known && len(ranges) == 1 && ranges[0].high == unbounded; known {
			ranges[0] = indexRange{0, ranges[0].low - 1}
		}
	}
	if !known || slices.ContainsFunc(ranges, func(r indexRange) bool { return r.high-r.low >= maxStarts }) {
		// Such as "T(n) = Θ(1) for small n", which says no more than that there are starting values.
		if !value.Has(g.index) && value.Op().IsClass() {
			remark.Span, remark.Kind, remark.Parts, remark.words = g.cover(p.Span, remark.Span), Eventually, nil, nil
			return true
		}
		return false
	}
	for _, r := range ranges {
		for at := r.low; at <= r.high; at++ {
			g.addStart(expr.Int(at), op.With(value, g.index, expr.Int(at)), p.Span)
		}
	}
	g.members, g.spans, g.spent[remarks[0]] = append(g.members, p.Members[1]), append(g.spans, p.Span), true
	return true
}

func isOtherwise(r Remark) bool {
	words := slices.DeleteFunc(slices.Clone(r.words), func(word string) bool { return word == cellEnd })
	return r.Parts == nil && (slices.Equal(words, []string{"otherwise"}) || slices.Equal(words, []string{"else"}))
}

// takeRange takes the rule's "for n > 1", if the rule then holds wherever no start is given.
func (g *gatherer) takeRange(rule int) {
	last := int64(-1)
	for _, start := range g.recurrence.Starts {
		if at, whole := wholeNumber(start.At); whole {
			last = max(last, at)
		}
	}
	for i, remark := range g.Remarks {
		if g.spent[i] || remark.Part != rule && (remark.Part >= 0 || rule > 0) {
			continue
		}
		ranges, known := g.ranges(remark)
		onward := known && len(ranges) == 1 && ranges[0].high == unbounded
		g.spent[i] = isOtherwise(remark) || onward && (last < 0 || ranges[0].low+g.shift() <= last+1)
	}
}

// shift returns the k of the latest member a(n + k) on the left.
func (g *gatherer) shift() (latest int64) {
	g.recurrence.Left.Any(func(e *expr.Expr) bool {
		if g.isMember(e) && e.Arg(0).Op() == expr.OpAdd {
			k, _ := wholeNumber(e.Arg(0).Arg(1))
			latest = max(latest, k)
		}
		return false
	})
	return latest
}

// indexRange is the integers from low to high.
type indexRange struct{ low, high int64 }

const unbounded = 1 << 40

// ranges returns the indices that a remark allows, if it only compares the index with whole numbers.
func (g *gatherer) ranges(remark Remark) (ranges []indexRange, known bool) {
	condition, err := Statement{Parts: remark.Parts}.Condition()
	if err != nil || remark.Kind != Proviso {
		return nil, false
	}
	for _, clause := range condition {
		r := indexRange{0, unbounded}
		for _, c := range clause {
			if c.Right.Name() == g.index {
				c = expr.Comparison{Left: c.Right, Relation: op.Mirror(c.Relation), Right: c.Left}
			}
			bound, whole := wholeNumber(c.Right)
			if !whole || c.Left.Name() != g.index || c.Relation == expr.NotEqual {
				return nil, false
			}
			strict := int64(1 - c.Relation&expr.Equal/expr.Equal)
			if c.Relation&expr.Less == 0 {
				r.low = max(r.low, bound+strict)
			}
			if c.Relation&expr.Greater == 0 {
				r.high = min(r.high, bound-strict)
			}
		}
		ranges = append(ranges, r)
	}
	return ranges, true
}

func wholeNumber(e *expr.Expr) (int64, bool) {
	if e.Op() != expr.OpNumber || e.Decimal().Exponent() != 0 || e.Decimal().NumDigits() > 9 {
		return 0, false
	}
	return e.Decimal().IntPart(), true
}
