package parser

import (
	"slices"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/expr"
)

const recurrenceExample = "write it as in T(n) = 2T(n/2) + n, T(1) = 1"

// maxStarts bounds the starting values that a range such as n ≤ 3 stands for.
const maxStarts = 256

// gatherer makes one member of a recurrence, its cases and its starting values.
type gatherer struct {
	*statementReader
	rule
	recurrence expr.Recurrence
	members    []Member // that went into it
	spans      []Span
	spent      []bool // of each remark
}

func (s *statementReader) gather(r rule) {
	g := gatherer{statementReader: s, rule: r, spent: make([]bool, len(s.Remarks))}
	g.completeCases()
	at := g.findRule()
	if at < 0 {
		return
	}
	part := s.Parts[at]
	used := make([]bool, len(s.Parts))
	for i := range s.Parts {
		used[i] = i != at && s.Parts[i].Joint == And && (g.takeStarts(s.Parts[i]) || g.takeCase(i, at))
	}
	for i := range s.Remarks {
		if remark := &s.Remarks[i]; remark.Kind == Proviso {
			remark.Parts = slices.DeleteFunc(slices.Clone(remark.Parts), g.takeStarts)
			g.spent[i] = g.spent[i] || len(remark.Parts) == 0
		}
	}
	g.takeRange(at)
	part.Members, part.Links = append([]Member{g.whole()}, part.Members[2:]...), part.Links[1:]
	if len(part.Links) == 0 {
		part.Span, part.Links = part.Members[0].Span, nil
	}
	s.Parts[at] = part
	g.dropSpent(used)
}

// completeCases gives a case such as "2T(n/2) + n otherwise" the left side of the one before.
func (g *gatherer) completeCases() {
	for i := 1; i < len(g.Parts); i++ {
		if p, before := &g.Parts[i], g.Parts[i-1]; p.Links == nil && len(before.Links) == 1 && g.isMember(before.Members[0].Expr) && len(g.remarksOn(i-1)) > 0 {
			p.Members, p.Links = []Member{before.Members[0], p.Members[0]}, before.Links
		}
	}
}

func (g *gatherer) isMember(e *expr.Expr) bool {
	return e != nil && e.Op() == expr.OpSequence && e.Name() == g.name
}

// remarksOn returns the indices of the remarks that follow part i.
func (g *gatherer) remarksOn(i int) []int {
	var indices []int
	for j, remark := range g.Remarks {
		if remark.Part == i {
			indices = append(indices, j)
		}
	}
	return indices
}

// findRule starts the recurrence from the part that is its rule, and returns that part's index or −1.
func (g *gatherer) findRule() int {
	at := -1
	for i := range g.Parts {
		p := &g.Parts[i]
		if p.Links == nil || p.Members[0].Expr != nil && !p.Members[0].Expr.Has(g.index) {
			continue
		}
		left, right := p.Members[0], p.Members[1]
		if left.Err != nil || right.Err != nil {
			p.recurring = g.name
			continue
		}
		// f(2n) = O(f(n)) says how f grows, and defines nothing.
		if !g.relatesMembers(expr.Sub(left.Expr, right.Expr)) || right.Expr.Op().IsClass() && right.Expr.Has(g.name) {
			continue
		}
		p.recurring = g.name
		relation, exact := p.Links[0].Sign.Relation()
		if !g.isMember(left.Expr) && g.isMember(right.Expr) && len(p.Links) == 1 {
			left, right, relation = right, left, mirrored(relation)
		}
		if !exact || p.Links[0].Negated || len(p.Links) > 1 && !g.isMember(left.Expr) {
			continue
		}
		if at >= 0 {
			panic(&Error{"a second rule for " + g.name + " starts here", p.Column, "give one rule, and starting values"})
		}
		g.recurrence = expr.Recurrence{Left: left.Expr, Right: right.Expr, Relation: relation, Index: g.index, At: expr.Symbol(g.index)}
		if len(p.Links) > 1 { // the chain goes on from the member on the left
			g.recurrence.At = left.Expr.Arg(0)
		}
		if g.recurrence.Name() != g.name || slices.Contains(expr.Sub(left.Expr, right.Expr).Names(), g.name) {
			panic(&Error{"it is unclear which sequence this defines", p.Column, recurrenceExample})
		}
		at, g.members, g.spans = i, []Member{left, right}, []Span{p.Members[0].Span, p.Members[1].Span}
	}
	return at
}

func mirrored(r expr.Relation) expr.Relation {
	return r&expr.Equal | r&expr.Less<<2 | r&expr.Greater>>2
}

// relatesMembers reports whether e holds the sequence at two indices that both change.
func (g *gatherer) relatesMembers(e *expr.Expr) bool {
	var seen *expr.Expr
	return e.Any(func(node *expr.Expr) bool {
		if !g.isMember(node) || len(node.Names()) == 0 {
			return false
		}
		if seen == nil {
			seen = node
		}
		return !node.Equal(seen)
	})
}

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
			g.addStart(expr.Int(at), value.Substitute(map[string]*expr.Expr{g.index: expr.Int(at)}), p.Span)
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
				c = expr.Comparison{Left: c.Right, Relation: mirrored(c.Relation), Right: c.Left}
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

// whole returns the recurrence as a member, with the second readings of all that went into it.
func (g *gatherer) whole() Member {
	for i, remark := range g.Remarks {
		if g.spent[i] {
			g.spans = append(g.spans, remark.Span)
		}
	}
	whole := Member{Span: g.cover(g.spans...), Expr: g.recurrence.Expr()}
	binary := whole.Expr
	for _, m := range g.members {
		for _, note := range m.Notes {
			if note.Other != nil {
				note.Other = swapped(whole.Expr, m.Expr, note.Other)
			}
			whole.Notes = append(whole.Notes, note)
		}
		if m.Binary != nil {
			binary = swapped(binary, m.Expr, m.Binary)
			whole.Binary = binary
		}
	}
	return whole
}

func swapped(tree, node, replacement *expr.Expr) *expr.Expr {
	return tree.Replace(func(e *expr.Expr) *expr.Expr {
		if e == node {
			return replacement
		}
		return nil
	})
}

// cover returns the text from the first of some spans to the last.
func (r *reader) cover(spans ...Span) Span {
	from, to := len(r.original), 0
	for _, s := range spans {
		at := offsetOf(r.original, s.Column)
		from, to = min(from, at), max(to, at+len(s.Text))
	}
	return Span{r.original[from:min(to, len(r.original))], 1 + utf8.RuneCountInString(r.original[:from])}
}

func offsetOf(text string, column int) int {
	for at := range text {
		if column--; column <= 0 {
			return at
		}
	}
	return len(text)
}

// dropSpent removes the parts and remarks that went into the recurrence.
func (g *gatherer) dropSpent(used []bool) {
	var parts []Part
	place := make([]int, len(used))
	for i, part := range g.Parts {
		if !used[i] {
			parts = append(parts, part)
		}
		place[i] = len(parts) - 1
	}
	var remarks []Remark
	for i, remark := range g.Remarks {
		if remark.Part >= 0 {
			remark.Part = place[min(remark.Part, len(place)-1)]
		}
		if !g.spent[i] {
			remarks = append(remarks, remark)
		}
	}
	g.Parts, g.Remarks = parts, remarks
}

// recurrence scans recurrence(T(n) = …), a function that gives the members of the sequence.
func (s *scanner) recurrence() {
	if s.innermost().hidden && s.accept("}") {
		s.pop()
	}
	if s.accept(`\left`); first(s.rest()) != '(' {
		s.refuseWord("recurrence")
		return
	}
	inside := s.extentOf(func() { s.balanced('(', ')') })
	if s.nested++; s.depth > 1 || s.nested > maxNotes {
		s.fail(s.start, "there are too many recurrences in one formula", "")
	}
	inner := &reader{source: s.source, setting: s.setting}
	inner.depth, inner.window = s.depth+1, extent{inside.from + 1, inside.to - 1}
	reading, err := inner.statement(true).Formula()
	if err != nil {
		panic(err)
	}
	if reading.Expr.Op() != expr.OpRecurrence {
		s.fail(inside.from, "this is not a recurrence", recurrenceExample)
	}
	s.emit(functionToken, "recurrence").details().definition = reading.Expr
}
