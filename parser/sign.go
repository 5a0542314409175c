package parser

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// signFacts says how each sign is written, as a command or a run of ASCII, and what it means.
var signFacts = [...]struct {
	printed   string
	names     []string
	negations []string
	relation  expr.Relation // if it compares numbers
	class     expr.Op       // if it hides a constant
}{
	Equals:         {printed: "=", relation: expr.Equal, names: []string{"=", "=="}, negations: []string{"!=", "<>", "ne", "neq"}},
	Defines:        {printed: ":=", relation: expr.Equal, names: []string{":=", "equiv", "triangleq", "coloneqq", "coloneq", "doteq", "defeq"}},
	DefinedAs:      {printed: "=:", relation: expr.Equal, names: []string{"=:", "eqqcolon"}},
	In:             {printed: "∈", names: []string{"in", "subseteq", "subset"}, negations: []string{"notin", "nsubseteq"}},
	Less:           {printed: "<", relation: expr.Less, names: []string{"<", "lt"}, negations: []string{"nless"}},
	LessOrEqual:    {printed: "≤", relation: expr.LessOrEqual, names: []string{"<=", "=<", "le", "leq", "leqslant", "leqq"}, negations: []string{"nleq"}},
	Greater:        {printed: ">", relation: expr.Greater, names: []string{">", "gt"}, negations: []string{"ngtr"}},
	GreaterOrEqual: {printed: "≥", relation: expr.GreaterOrEqual, names: []string{">=", "ge", "geq", "geqslant", "geqq"}, negations: []string{"ngeq"}},
	MuchLess:       {printed: "≪", class: expr.OpLittleO, names: []string{"<<", "ll", "prec"}},
	MuchGreater:    {printed: "≫", class: expr.OpLittleOmega, names: []string{">>", "gg", "succ"}},
	AtMostOrder:    {printed: "≲", class: expr.OpBigO, names: []string{"<~", "lesssim", "lessapprox", "preceq", "precsim"}},
	AtLeastOrder:   {printed: "≳", class: expr.OpBigOmega, names: []string{">~", "gtrsim", "gtrapprox", "succeq", "succsim"}},
	SameOrder:      {printed: "≍", class: expr.OpTheta, names: []string{"asymp", "propto", "eqsim"}},
	Asymptotic:     {printed: "~", names: []string{"~", "sim", "thicksim"}, negations: []string{"nsim"}},
	Approximately:  {printed: "≈", names: []string{"~=", "approx", "simeq", "cong", "approxeq"}},
	TendsTo: {
		printed: "→", negations: []string{"nrightarrow"},
		names: []string{"->", "-->", "to", "rightarrow", "longrightarrow", "searrow", "downarrow", "nearrow", "uparrow"},
	},
}

func signNamed(name string) (sign Sign, negated, found bool) {
	for i := range signFacts {
		if negated = slices.Contains(signFacts[i].negations, name); negated || slices.Contains(signFacts[i].names, name) {
			return Sign(i), negated, true
		}
	}
	return Equals, false, false
}

// link emits the sign of that name, and reports whether there is one.
func (s *scanner) link(name string) bool {
	sign, negated, found := signNamed(name)
	if !found {
		return false
	}
	k, text := relationToken, name
	if relation, exact := sign.Relation(); sign == TendsTo {
		k = arrowToken
	} else if exact && !negated {
		text = relation.String() // as the limits of a sum look for it
	}
	caption, negated := s.caption, negated != s.negated
	s.caption, s.negated = extent{}, false
	t := s.emit(k, text)
	if t.sign, t.negated = sign, negated; caption != (extent{}) {
		t.details().caption = caption
	}
	return true
}

// Relation returns the comparison of numbers that a sign is, if it is one.
func (s Sign) Relation() (expr.Relation, bool) {
	return signFacts[s].relation, signFacts[s].relation != 0
}

// Class returns the class that a sign puts its right member in, if it does.
func (s Sign) Class() (expr.Op, bool) { return signFacts[s].class, signFacts[s].class.IsClass() }

// direction is −1 for a sign that bounds its left member from above, +1 from below, and else 0.
func (s Sign) direction() int {
	switch s {
	case Less, LessOrEqual, MuchLess, AtMostOrder:
		return -1
	case Greater, GreaterOrEqual, MuchGreater, AtLeastOrder:
		return 1
	}
	return 0
}

// String returns the sign as it is printed, such as "≲".
func (s Sign) String() string { return signFacts[s].printed }

// MarshalText returns the sign as it is printed.
func (s Sign) MarshalText() ([]byte, error) { return []byte(s.String()), nil }
