package parser

import (
	"slices"
	"strings"
)

// ParseStatement reads all that a text says: formulas, the signs between them, and remarks.
// A member that cannot be read is no error of the call, since a label may hold anything; see
// [Member]. Any error is an [*Error].
func ParseStatement(text string, options Options) (Statement, error) {
	return guarded(text, options, func(r *reader) Statement {
		r.binary = options.LogBase == nil
		return r.statement(options.Var == "")
	})
}

// statement reads the text, and once more if it turns out to name its own variable or sequences.
func (r *reader) statement(anyVariable bool) Statement {
	o := r.outline()
	var rules []rule
	if o.list != nil {
		rules = o.rules()
		if again := o.settle(rules, anyVariable); again != nil {
			o = again.outline()
		}
	}
	s := statementReader{outline: o, Statement: Statement{Var: o.variable}}
	switch {
	case o.list != nil:
		s.Parts = s.parts(o.list, true)
	case len(o.pieces) > 0:
		only := s.member(&o.pieces[1])
		s.Parts = []Part{{Span: only.Span, Members: []Member{only}}}
	default:
		r.refuseBad(o.tokens)
		if !r.condition {
			panic(noFormula())
		}
	}
	s.promoteProviso()
	for i := range s.Remarks { // one on a sign inside a remark has no part of its own
		s.Remarks[i].Part = min(s.Remarks[i].Part, len(s.Parts)-1)
	}
	for _, rule := range rules {
		s.gather(rule)
	}
	if o.cases != nil && len(rules) == 0 && slices.ContainsFunc(s.Parts, func(p Part) bool { return p.Links == nil }) {
		r.fail(o.cases.at, "a formula with cases is not supported", "give one case at a time")
	}
	for _, reference := range o.references {
		reference.Part = len(s.Parts) - 1
		s.Remarks = append(s.Remarks, reference)
	}
	return s.Statement
}

// settle returns a reader with the variable and the sequences that the outline shows, or nil if
// they are those of its own reader.
func (o *outline) settle(rules []rule, anyVariable bool) *reader {
	names, remarked := o.limitVariables()
	next := o.setting
	for _, rule := range slices.Backward(rules) {
		names, next.sequences = slices.Insert(names, 0, rule.index), append(slices.Clip(next.sequences), rule.name)
	}
	if !anyVariable && len(names) == 0 {
		names = []string{o.variable}
	}
	if names = append(names, remarked...); len(rules) == 0 && !slices.ContainsFunc(names, func(name string) bool { return name != o.variable }) {
		return nil
	}
	next.variable, next.varying = names[0], slices.Concat(next.varying, names[1:])
	return &reader{source: o.source, setting: next}
}

// statementReader builds a statement from its outline.
type statementReader struct {
	*outline
	Statement
	count   int // of the parts so far
	rereads int
}

// parts builds the parts of a list. At the top, it sets the remarks among them aside.
func (s *statementReader) parts(l *list, top bool) []Part {
	var alternatives [][]Part // of the parts since the last "or"
	var done []Part
	var arrow *piece // a ⇒ or ⇔ that only remarks have followed so far
	var afterArrow int
	for items := l.Items; len(items) > 0; {
		if size := s.remarkSize(items, top); size > 0 {
			if joint := s.jointBefore(items[0]); joint.joint == Implies && alternatives != nil && arrow == nil {
				arrow, afterArrow = joint, len(s.Remarks)
			}
			s.remarkOn(items[:size])
			items = items[size:]
			continue
		}
		size := s.subjects(items) + 1
		joint, last := s.jointBefore(items[0]), items[size-1]
		if arrow != nil && !joint.iff {
			joint = arrow
		}
		arrow = nil
		var next []Part
		if last.Group != nil {
			next = s.parts(last.Group, false)
		} else {
			next = s.chains(items[:size])
		}
		if items = items[size:]; len(next) == 0 {
			continue
		}
		if next[0].Joint, next[0].Iff = joint.joint, joint.iff; joint.to > joint.from {
			next[0].jointColumn = s.column(s.tokens[joint.from].at)
		}
		if s.refuseInNumber(joint, alternatives, next[0]); joint.joint != And {
			done, alternatives = appendAlternatives(done, alternatives), nil
		}
		alternatives = s.both(joint, alternatives, next)
	}
	if arrow != nil {
		concludeWith(s.Remarks[afterArrow:], arrow)
	}
	if done = appendAlternatives(done, alternatives); len(done) > 0 {
		done[0].Joint = And
	}
	for i := range done {
		done[i].Iff = done[i].Iff && done[i].Joint == Implies
	}
	return done
}

// concludeWith marks the remarks that are all that follows an arrow. What they say is claimed, and not given.
func concludeWith(remarks []Remark, arrow *piece) {
	for i := range remarks {
		if r := &remarks[i]; r.Kind == Proviso && arrow.iff {
			r.Iff = true
		} else if r.Kind == Proviso {
			r.Kind = Prose
		}
	}
}

// both multiplies out brackets, so that "or" binds loosest: a and (b or c) is a and b, or a and c.
func (s *statementReader) both(joint *piece, left [][]Part, right []Part) [][]Part {
	if left == nil {
		left = [][]Part{nil}
	}
	var result [][]Part
	size := 0
	for _, before := range left {
		for i, part := range right {
			if i == 0 || part.Joint == Or {
				result, size = append(result, slices.Clone(before)), size+len(before)
				if len(before) > 0 {
					part.Joint = And
				}
			}
			result[len(result)-1] = append(result[len(result)-1], part)
		}
	}
	s.limitParts(s.tokens[joint.from].at, max(len(result), size/maxClauses))
	return result
}

func appendAlternatives(parts []Part, alternatives [][]Part) []Part {
	for i, alternative := range alternatives {
		if i > 0 {
			alternative[0].Joint = Or
		}
		parts = append(parts, alternative...)
	}
	return parts
}

// refuseInNumber refuses a joint that is more likely a decimal comma, or a dot for a product.
func (s *statementReader) refuseInNumber(joint *piece, before [][]Part, next Part) {
	if len(before) == 0 || joint.to != joint.from+1 || s.tokens[joint.to].gap != noGap {
		return
	}
	t := &s.tokens[joint.from]
	between := s.tokens[joint.from-1].kind == numberToken && s.tokens[joint.to].kind == numberToken
	if t.text == "," && between && !s.condition && len(next.Links) < 2 {
		s.fail(t.at, "a comma cannot stand in a number", "write the decimal mark as a point")
	} else if t.text == "." {
		s.fail(t.at, `"." cannot stand here`, "write a product with *")
	}
}

// subjects counts the names that stand before the last of a list, as in "a, b ∈ (0, 1)".
func (s *statementReader) subjects(items []*item) int {
	if count := s.names(items); s.endsInInterval(items[count].chain()) {
		return count
	}
	return 0
}

// names counts the items at the start that are bare names, with a comma or "and" after them.
func (s *statementReader) names(items []*item) int {
	for i, it := range items[:len(items)-1] {
		joint := s.jointBefore(items[i+1])
		if chain := it.chain(); len(chain) != 1 || s.soleName(chain[0]) == nil || joint.joint != And || joint.pause != commaPause && joint.pause != wordPause {
			return i
		}
	}
	return len(items) - 1
}

// chains builds the chain of the last item, of which those before are further subjects.
func (s *statementReader) chains(items []*item) []Part {
	var subjects []Member
	for _, it := range items[:len(items)-1] {
		subjects = append(subjects, s.member(s.formulaOf(it.chain()[0])))
	}
	parts := s.chain(items[len(items)-1].chain(), subjects)
	s.count += len(parts)
	return parts
}

// chain builds one part, or, if the chain ends in an interval, one for each of its ends.
func (s *statementReader) chain(members []*member, subjects []Member) []Part {
	part := Part{Span: s.span(s.tokens[s.pieces[members[0].Pos.Offset].from:s.formulaOf(members[len(members)-1]).to])}
	for i, m := range members {
		if i > 0 {
			part.Links = append(part.Links, s.link(s.signBefore(m)))
		}
		if i == len(members)-1 && s.endsInInterval(members) {
			return s.within(part, subjects, s.formulaOf(m))
		}
		part.Members = append(part.Members, s.limited(m))
	}
	return []Part{part}
}

func (s *statementReader) limited(m *member) Member {
	formula := *s.formulaOf(m)
	if m.Pos.Offset > 0 && s.signBefore(m).sign == TendsTo {
		value, _ := cutSide(s.tokensOf(&formula)) // what tends to 0⁺ tends to 0
		if dropped := s.tokensOf(&formula)[len(value):]; len(dropped) > 0 {
			s.Remarks = append(s.Remarks, Remark{Span: s.span(s.tokensOf(&formula)), Kind: Prose, Part: s.count})
		}
		formula.to = formula.from + len(value)
	}
	result := s.member(&formula)
	if m.Limited {
		result.Limit, result.Span = s.limitUnder(&s.tokens[formula.from-1]), s.span(s.tokens[formula.from-1:formula.to])
	}
	return result
}

func (s *statementReader) link(p *piece) Link {
	t := &s.tokens[p.from]
	link := Link{Span: Span{s.span(s.tokens[p.from:p.to]).Text, s.column(t.at)}, Sign: p.sign, Negated: p.negated}
	link.Monotone = t.kind == arrowToken && sideOf(t) != 0
	caption := s.captionOf(t)
	if link.Limit = s.approach(caption); link.Limit != nil || len(caption) == 0 {
		return link
	}
	// A reference such as (a) says why, and a subscript on ≲ what the constant depends on.
	at := t.parts.caption
	text := s.text[at.from:at.to]
	switch _, hidesConstant := p.sign.Class(); {
	case strings.Contains(text, "def") && p.sign == Equals:
		link.Sign = Defines
	case !strings.Contains(text, "(") && !strings.Contains(text, "ref") && (!hidesConstant || at.from < t.at):
		s.Remarks = append(s.Remarks, Remark{Span: s.span(caption), Kind: Prose, Part: s.count})
	}
	return link
}
