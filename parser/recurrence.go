package parser

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/chars"
)

const recurrenceExample = "write it as in T(n) = 2T(n/2) + n, T(1) = 1"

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
			left, right, relation = right, left, op.Mirror(relation)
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
		at := chars.Offset(r.original, s.Column)
		from, to = min(from, at), max(to, at+len(s.Text))
	}
	return Span{r.original[from:min(to, len(r.original))], chars.Column(r.original, from)}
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
	s.closeHidden()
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
