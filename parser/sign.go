package parser

import "github.com/ratecheck/ratecheck/expr"

// signNamed returns the sign that a command, or a run of ASCII, stands for.
func signNamed(name string) (sign Sign, negated, found bool) {
	switch name {
	case "=", "==":
		return Equals, false, true
	case "!=", "<>", "ne", "neq":
		return Equals, true, true
	case ":=", "equiv", "triangleq", "coloneqq", "coloneq", "doteq", "defeq":
		return Defines, false, true
	case "=:", "eqqcolon":
		return DefinedAs, false, true
	case "in", "subseteq", "subset", "notin", "nsubseteq":
		return In, name[0] == 'n', true
	case "<", "lt", "nless":
		return Less, name[0] == 'n', true
	case "<=", "=<", "le", "leq", "leqslant", "leqq", "nleq":
		return LessOrEqual, name[0] == 'n', true
	case ">", "gt", "ngtr":
		return Greater, name[0] == 'n', true
	case ">=", "ge", "geq", "geqslant", "geqq", "ngeq":
		return GreaterOrEqual, name[0] == 'n', true
	case "<<", "ll", "prec":
		return MuchLess, false, true
	case ">>", "gg", "succ":
		return MuchGreater, false, true
	case "<~", "lesssim", "lessapprox", "preceq", "precsim":
		return AtMostOrder, false, true
	case ">~", "gtrsim", "gtrapprox", "succeq", "succsim":
		return AtLeastOrder, false, true
	case "asymp", "propto", "eqsim":
		return SameOrder, false, true
	case "~", "sim", "thicksim", "nsim":
		return Asymptotic, name[0] == 'n', true
	case "~=", "approx", "simeq", "cong", "approxeq":
		return Approximately, false, true
	case "->", "-->", "to", "rightarrow", "longrightarrow", "searrow", "downarrow", "nearrow", "uparrow", "nrightarrow":
		return TendsTo, name == "nrightarrow", true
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
	switch s {
	case Equals, Defines, DefinedAs:
		return expr.Equal, true
	case Less:
		return expr.Less, true
	case LessOrEqual:
		return expr.LessOrEqual, true
	case Greater:
		return expr.Greater, true
	case GreaterOrEqual:
		return expr.GreaterOrEqual, true
	}
	return 0, false
}

// Class returns the class that a sign puts its right member in, if it does.
func (s Sign) Class() (expr.Op, bool) {
	switch s {
	case MuchLess:
		return expr.OpLittleO, true
	case MuchGreater:
		return expr.OpLittleOmega, true
	case AtMostOrder:
		return expr.OpBigO, true
	case AtLeastOrder:
		return expr.OpBigOmega, true
	case SameOrder:
		return expr.OpTheta, true
	}
	return 0, false
}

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
func (s Sign) String() string {
	return [...]string{
		Equals: "=", Defines: ":=", DefinedAs: "=:", In: "∈", Less: "<", LessOrEqual: "≤", Greater: ">", GreaterOrEqual: "≥",
		MuchLess: "≪", MuchGreater: "≫", AtMostOrder: "≲", AtLeastOrder: "≳", SameOrder: "≍", Asymptotic: "~",
		Approximately: "≈", TendsTo: "→",
	}[s]
}

// MarshalText returns the sign as it is printed.
func (s Sign) MarshalText() ([]byte, error) { return []byte(s.String()), nil }
