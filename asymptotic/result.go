package asymptotic

import (
	"errors"
	"strconv"

	"github.com/ratecheck/ratecheck/expr"
)

// Options says what the names in an expression mean. The zero value lets n grow and makes
// every other name a positive constant.
type Options struct {
	// Var is the positive integer that tends to infinity; "n" if empty.
	Var string
	// Assume narrows the parameters.
	Assume expr.Clause
	// Real lists the parameters that may also be zero or negative.
	Real []string
	// Counts lists the unknown sequences that are at least 1. The others are only positive.
	Counts []string
	// Steps is the budget of one question; a default if zero. A smaller budget can only
	// turn an answer into an undecided one.
	Steps int
	// Continuous makes Var a real number, so that sin(πn) has no limit and ⌊n⌋ is not n.
	Continuous bool
	// Trace asks for the Steps of an answer. It changes no result.
	Trace bool
}

// Answer is a result for each region of the parameters.
type Answer[T any] struct {
	// Cases has one member, with an empty When, unless the parameters decide. The cases cover
	// the Domain, and two of them overlap only if their results agree.
	Cases []Case[T]
	// Domain is nil unless the question makes sense for only some values of the parameters.
	Domain expr.Condition
	// OutOfSteps is set if something is missing because the budget ran out, not for want of a method.
	OutOfSteps bool
	// Steps is the derivation, in the order in which it was made, if Options.Trace asked for it.
	Steps []Step
}

// Case is the result that holds wherever When does.
type Case[T any] struct {
	When   expr.Clause
	Result T
}

// Truth is the answer to a yes-or-no question.
type Truth uint8

// Unknown is a failure to find a proof. Varies is a proved fact: the answer is yes for some
// members of a class such as O(1/n), or some sequences T(n), and no for others.
const (
	Unknown Truth = iota
	True
	False
	Varies
)

// String returns a name such as "true".
func (t Truth) String() string { return nameOf(t, "unknown", "true", "false", "varies") }

// Choice picks one Member for a class or an unknown sequence, the node Of.
type Choice struct{ Of, Member *expr.Expr }

// Vanishing says whether an expression tends to 0.
type Vanishing struct {
	Truth Truth
	// Obstacle says what stopped the proof, if Truth is Unknown.
	Obstacle string
	// Yes and No are the witnesses, if Truth is Varies.
	Yes, No []Choice
	// SignUnproved is set if an expression that had to be non-negative could not be proved so.
	SignUnproved bool
}

// Kind is the way in which a sequence ends.
type Kind uint8

// The kinds of limit. Depends is proved: members of a class or unknown sequences differ.
const (
	Undecided Kind = iota
	Zero
	Finite // and not known to be zero
	PlusInfinity
	MinusInfinity
	NoLimit
	Depends
)

// String returns a name such as "zero".
func (k Kind) String() string {
	return nameOf(k, "undecided", "zero", "finite", "+inf", "-inf", "none", "depends")
}

// Behaviour is what an expression f does as the variable grows.
type Behaviour struct {
	Kind Kind
	// Value is the exact limit for Zero and Finite. It is nil for a constant with no closed form.
	Value *expr.Expr
	// Leading is a simple expression with f/Leading → 1, or 0 if f is eventually 0. It may hold
	// bounded factors such as 2 + sin(n), and is nil if there is none.
	Leading *expr.Expr
	// Order is Leading without its coefficient. Where Leading is nil it may still be set, and
	// then says only that f = O(Order).
	Order *expr.Expr
	// Cancelled is set if the largest terms of some sum in f cancel.
	Cancelled bool
	// Reason is a clause that explains Undecided, NoLimit and Depends, or an unusual proof.
	Reason string
}

// Relation is the strongest statement that holds of f against g.
type Relation uint8

// The relations of growth. RelationDepends is proved, as Depends is.
const (
	RelationUndecided Relation = iota
	LittleO
	Theta
	LittleOmega
	BigO
	BigOmega
	Incomparable
	RelationDepends
)

// String returns a name such as "o".
func (r Relation) String() string {
	return nameOf(r, "undecided", "o", "Theta", "omega", "O", "Omega", "incomparable", "depends")
}

// Growth compares two expressions.
type Growth struct {
	Relation Relation
	// Ratio is the behaviour of f/g; undecided if g is zero again and again.
	Ratio Behaviour
	// Obstacle says what stopped the proof, if the relation is undecided.
	Obstacle string
}

// Series is the start of an expansion.
type Series struct {
	// Terms fall strictly in order of growth.
	Terms []*expr.Expr
	// Rest is the order of what the terms leave out; nil if that is exactly 0.
	Rest *expr.Expr
	// Obstacle says why there are fewer terms than asked for; Rest then means nothing.
	Obstacle string
}

// UndefinedError reports an expression that has no real value for arbitrarily large values
// of the variable, whatever the parameters are.
type UndefinedError struct {
	// Reason is a clause such as "log(5 − n) takes the logarithm of a negative number".
	Reason string
	// Negative is set if the value exists, but is negative where it must not be.
	Negative bool
	// Part and Cause are the subject of Reason, which may be nil, and what is said of it.
	Part  *expr.Expr
	Cause string
}

func (e *UndefinedError) Error() string { return e.Reason }

// ErrContradiction reports assumptions that no values satisfy.
var ErrContradiction = errors.New("the assumptions contradict each other")

func nameOf[T ~uint8](value T, names ...string) string {
	if int(value) >= len(names) {
		return strconv.Itoa(int(value))
	}
	return names[value]
}
