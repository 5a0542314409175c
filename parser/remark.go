package parser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// remarkSize returns how many items at the start make up one remark, or 0 if a part starts there.
func (s *statementReader) remarkSize(items []*item, top bool) int {
	it, joint := items[0], s.jointBefore(items[0])
	if names := s.names(items); hasWords(items[names]) && (names == 0 || items[names].Phrases[0].Chain != nil) {
		if it = items[names]; it.Phrases[0].Chain != nil { // a, b real
			return names + 1
		}
	} else if top && s.isHeading(items) || s.count > 0 && it.Group != nil && joint.pause == noPause {
		return 1
	} else if !top || s.count == 0 || joint.joint != And || !s.qualifies(it, joint) {
		return 0
	}
	size := 1
	for size < len(items) && s.continuesRemark(items, size) {
		size++
	}
	return size
}

func hasWords(it *item) bool { return it.Group == nil && it.chain() == nil }

// isHeading reports whether the items start as "rate:" or "βₙ:" does. After a formula a colon
// may be a division, as in log n : n.
func (s *statementReader) isHeading(items []*item) bool {
	if len(items) == 1 || s.count > 0 || s.jointBefore(items[1]).pause != colonPause {
		return false
	}
	tokens := s.itemTokens(items[:1])
	return tokens[0].kind == badToken || len(tokens) == 1 && tokens[0].kind == nameToken && tokens[0].parts != nil
}

// qualifies reports whether a chain after a part is a remark on it, as ", n ≥ 2" is.
func (s *statementReader) qualifies(it *item, joint *piece) bool {
	chain := it.chain()
	if s.condition || !s.isShort(chain) {
		return false
	}
	if s.signBefore(chain[1]).sign == TendsTo {
		return s.isDirection(chain[1].Pos.Offset - 1)
	}
	name := s.soleName(chain[0])
	if joint.pause == spacePause {
		return s.signBefore(chain[1]).sign != Equals || name != nil && name.isName(s.variable)
	}
	if name == nil || !name.isName(s.variable) || joint.pause == wordPause || mention(s.tokensOf(s.formulaOf(chain[1])), s.variable) {
		return false
	}
	return mention(s.tokens[:joint.from], s.variable)
}

// isShort reports whether a chain is a plain fact about a name, such as 0 < a ≤ 1.
func (o *outline) isShort(chain []*member) bool {
	if len(chain) < 2 || !slices.ContainsFunc(chain, func(m *member) bool { return o.soleName(m) != nil }) {
		return false
	}
	return !slices.ContainsFunc(chain, func(m *member) bool { return slices.ContainsFunc(o.tokensOf(o.formulaOf(m)), token.isClass) })
}

// continuesRemark reports whether item i belongs to the remark before it, as in "for a > 0, b > 1".
func (s *statementReader) continuesRemark(items []*item, i int) bool {
	it, joint := items[i], s.jointBefore(items[i])
	if joint.pause == noPause || joint.pause > commaPause || it.Group != nil || it.Phrases[0].Chain == nil {
		return false
	}
	before := items[i-1].Phrases[len(items[i-1].Phrases)-1].Chain
	if before == nil && hasWords(it) { // for n even and k odd
		return false
	}
	if s.count == 0 { // the statement itself is still to come
		chain := it.Phrases[0].Chain
		listed := len(before) == 1 && s.soleName(chain[0]) != nil && !mention(s.tokensOf(s.formulaOf(chain[len(chain)-1])), s.variable)
		return joint.pause == wordPause || listed && i+1 < len(items) && s.jointBefore(items[i+1]).pause != noPause
	}
	if i+1 < len(items) && s.jointBefore(items[i+1]).pause == noPause && len(it.chain()) == 1 {
		return false // the next case, with a remark of its own
	}
	return len(s.tokensOf(s.formulaOf(it.Phrases[0].Chain[0]))) == 1 && len(it.Phrases[0].Chain) == 1 || s.isShort(it.chain())
}

func (o *outline) itemTokens(items []*item) []token {
	return o.tokens[o.pieces[items[0].Pos.Offset].from:o.lastPiece(items[len(items)-1]).to]
}

// reading is a remark taken apart.
type reading struct {
	words      []string
	properties []RemarkKind
	unknown    bool     // it has words or formulas that mean nothing to us
	names      []string // that the properties are said of
	bare       int      // how many of them stand in no chain
	directions []*Approach
	side       int // that "from above" and its like give the directions
	parts      []Part
}

// remarkOn adds the remarks that the items make: "for even n > 2" makes two.
func (s *statementReader) remarkOn(items []*item) {
	if items[0].Group != nil && len(items) == 1 {
		items = items[0].Group.Items
	}
	base := Remark{Span: s.span(s.itemTokens(items)), Part: s.count - 1}
	if len(items) == 1 && s.count == 0 && items[0].chain() != nil {
		base.Kind = Heading
		s.Remarks = append(s.Remarks, base)
		return
	}
	var r reading
	for _, it := range items {
		s.takeApart(it, &r)
	}
	base.words, base.Iff = r.words, slices.Contains(r.words, "iff")
	if len(r.properties) > 1 && !slices.Contains(r.words, "positive") { // a real constant
		r.properties = slices.DeleteFunc(r.properties, func(kind RemarkKind) bool { return kind == Positive })
	}
	add := func(kind RemarkKind) *Remark {
		s.Remarks = append(s.Remarks, base)
		s.Remarks[len(s.Remarks)-1].Kind = kind
		return &s.Remarks[len(s.Remarks)-1]
	}
	if !r.isUnderstood(s.variable) {
		add(Prose).Parts = r.parts
		return
	}
	for _, kind := range r.properties {
		add(kind).Names = r.names
	}
	for _, approach := range r.directions {
		approach.Side = cmp.Or(approach.Side, r.side)
		add(Direction).Limit = approach
	}
	if r.parts != nil {
		add(Proviso).Parts = r.parts
	}
}

func (r *reading) isUnderstood(variable string) bool {
	// An answer gives the cases for each value of a constant, and so for some; not so for the variable.
	if slices.Contains(r.words, "some") && (r.names == nil || slices.Contains(r.names, variable)) {
		return false
	}
	opposes := func(a *Approach) bool { return a.Side == -r.side || isInfinite(a.Point) }
	if slices.Contains(r.words, "from") != (r.side != 0) || r.side != 0 && (r.directions == nil || slices.ContainsFunc(r.directions, opposes)) {
		return false
	}
	if r.unknown || len(r.properties) == 0 {
		return !r.unknown && r.bare == 0 && len(r.directions)+len(r.parts) > 0
	}
	if slices.Contains(r.properties, Eventually) {
		return !slices.ContainsFunc(r.names, func(name string) bool { return name != variable })
	}
	return r.names != nil
}

func (s *statementReader) takeApart(it *item, r *reading) {
	joint := s.jointBefore(it).joint
	if it.Group != nil {
		r.unknown = true
	}
	for _, p := range it.Phrases {
		if p.Chain != nil {
			s.takeChain(p.Chain, joint, r)
			continue
		}
		for _, t := range s.tokensOf(&s.pieces[p.Pos.Offset]) {
			r.words = append(r.words, t.text)
			if side := sideNamed(t.text); side != 0 && r.side == 0 {
				r.side = side
			} else if kind := propertyNamed(&t); kind == Prose {
				r.unknown = r.unknown || t.text != "from" && !slices.Contains(plainWords[:], t.text)
			} else if !slices.Contains(r.properties, kind) {
				r.properties = append(r.properties, kind)
			}
		}
	}
}

func (s *statementReader) takeChain(chain []*member, joint Joint, r *reading) {
	name := s.soleName(chain[0])
	if name != nil {
		r.names = append(r.names, name.spelling())
	}
	if name != nil && len(chain) == 1 {
		r.bare++
		return
	}
	// The bare names before a chain are its subjects too, as in "as n, d → ∞".
	var others []string
	if name != nil && len(r.properties) == 0 {
		others, r.bare = r.names[len(r.names)-1-r.bare:len(r.names)-1], 0
	}
	if len(chain) == 2 && s.signBefore(chain[1]).sign == TendsTo && s.isDirection(chain[1].Pos.Offset-1) {
		approach := s.tryApproach(chain)
		if r.unknown = r.unknown || approach == nil; approach != nil {
			for _, other := range others {
				r.directions = append(r.directions, &Approach{other, approach.Point, approach.Side})
			}
			r.directions = append(r.directions, approach)
		}
		return
	}
	parts := s.chain(chain, nil)
	if len(chain) == 1 && len(r.parts) > 0 && len(r.parts[len(r.parts)-1].Links) == 1 && r.parts[len(r.parts)-1].Links[0].Sign == Equals {
		before := r.parts[len(r.parts)-1] // n = 0, 1
		parts[0].Members, parts[0].Links, joint = []Member{before.Members[0], parts[0].Members[0]}, before.Links, Or
	}
	if len(r.parts) > 0 {
		parts[0].Joint = joint
	}
	for _, part := range parts {
		r.unknown = r.unknown || part.Links == nil || slices.ContainsFunc(part.Members, func(m Member) bool { return m.Err != nil })
		for _, other := range others {
			r.parts = append(r.parts, part.about(other))
		}
		r.parts = append(r.parts, part)
	}
}

func (s *statementReader) tryApproach(chain []*member) *Approach {
	defer catch(func(*Error) {})
	arrow := s.signBefore(chain[1])
	return s.approachTo(&s.tokens[arrow.from-1], &s.tokens[arrow.from], s.tokensOf(s.formulaOf(chain[1])))
}

// promoteProviso takes a text that is all remark, such as "if α > 1/2", for the statement itself.
func (s *statementReader) promoteProviso() {
	if len(s.Parts) > 0 {
		return
	}
	if i := slices.IndexFunc(s.Remarks, func(r Remark) bool { return r.Parts != nil }); i >= 0 {
		remark := &s.Remarks[i]
		if s.Parts, remark.Parts = remark.Parts, nil; remark.Kind == Proviso {
			remark.Kind, remark.Text = Heading, strings.Join(remark.words, " ")
		}
		for j := range s.Remarks[i+1:] {
			s.Remarks[i+1+j].Part = len(s.Parts) - 1
		}
	}
}

// about returns the part with a name in the place of its first member.
func (p Part) about(name string) Part {
	p.Members = append([]Member{{Span: p.Span, Expr: expr.Symbol(name)}}, p.Members[1:]...)
	return p
}
