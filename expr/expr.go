// Package expr is the syntax tree that every other package shares, with its printers.
//
// A tree records what was written. Nothing here simplifies or evaluates.
package expr

import (
	"math/big"
	"slices"

	"github.com/shopspring/decimal"
)

// Op says what a node is. The comments give the arguments in order.
type Op uint8

// The kinds of node.
const (
	OpNumber   Op = iota // a decimal literal, never negative
	OpSymbol             // a name: the variable, a parameter or a sum's index
	OpSequence           // an unknown sequence such as T(n): a name and one argument
	OpE
	OpPi
	OpEulerGamma

	OpAdd // x, y
	OpSub // x, y
	OpMul // x, y
	OpDiv // x, y
	OpPow // base, exponent
	OpNeg

	OpSqrt
	OpExp
	OpLog // natural; another base b is log(x)/log(b)
	OpAbs
	OpMin // two or more
	OpMax // two or more
	OpFloor
	OpCeil
	OpFactorial
	OpGamma
	OpBinomial // top, bottom
	OpHarmonic
	OpZeta
	OpSin
	OpCos
	OpTan
	OpAtan
	OpSinh
	OpCosh
	OpTanh
	OpSum // term, index symbol, lower limit, upper limit; the index takes the integers between

	OpBigO
	OpLittleO
	OpTheta
	OpBigOmega
	OpLittleOmega
	OpOtilde

	// Programs may have stored the numbers above, so further kinds go at the end.

	OpThetaTilde
	OpOmegaTilde
	OpProd     // as OpSum
	OpInfinity // only as the upper limit of a sum or product, or as the point or value of a limit
	OpDoubleFactorial
	OpLogStar       // argument, base: how often log must be applied to reach 1 or less
	OpLambertW      // the principal branch
	OpLambertWLower // the branch below −1
	OpRecurrence    // see Recurrence
)

// IsClass reports whether op stands for a class of functions, as O(1/n) does.
func (op Op) IsClass() bool {
	switch op {
	case OpBigO, OpLittleO, OpTheta, OpBigOmega, OpLittleOmega, OpOtilde, OpThetaTilde, OpOmegaTilde:
		return true
	}
	return false
}

// IsBinder reports whether op binds an index: its second argument names the index, which has that
// meaning in the first argument only.
func (op Op) IsBinder() bool { return op == OpSum || op == OpProd || op == OpRecurrence }

// Expr is an immutable node, safe to share between trees and goroutines.
//
// Identity matters for a class: one O(·) node that occurs twice in a tree is the same
// unknown function both times, while two equal nodes are independent.
type Expr struct {
	op       Op
	relation Relation // of a recurrence
	name     string
	number   decimal.Decimal
	args     []*Expr
}

// Op returns the kind of node.
func (e *Expr) Op() Op { return e.op }

// Name returns the explicit ASCII name of a symbol or sequence, such as "eta_t".
func (e *Expr) Name() string { return e.name }

// Decimal returns the value of a literal.
func (e *Expr) Decimal() decimal.Decimal { return e.number }

// Args returns the arguments, which the caller must not change.
func (e *Expr) Args() []*Expr { return e.args }

// Arg returns the argument at index i.
func (e *Expr) Arg(i int) *Expr { return e.args[i] }

// Equal reports whether two trees have the same shape, names and values.
func (e *Expr) Equal(other *Expr) bool {
	if e == other {
		return true
	}
	if e.op != other.op || e.name != other.name || e.relation != other.relation {
		return false
	}
	if e.op == OpNumber {
		return e.number.Equal(other.number)
	}
	return slices.EqualFunc(e.args, other.args, (*Expr).Equal)
}

// New returns the node op(args...). Literals, symbols and sequences have their own constructors.
func New(op Op, args ...*Expr) *Expr { return &Expr{op: op, args: args} }

// Number returns the literal d, under a minus sign if it is negative.
func Number(d decimal.Decimal) *Expr {
	if d.IsNegative() {
		return Neg(Number(d.Neg()))
	}
	return &Expr{op: OpNumber, number: d}
}

// Int returns the integer i.
func Int(i int64) *Expr { return Number(decimal.NewFromInt(i)) }

// Rat returns r as an integer or a quotient of integers.
func Rat(r *big.Rat) *Expr {
	top := Number(decimal.NewFromBigInt(r.Num(), 0))
	if r.IsInt() {
		return top
	}
	return Div(top, Number(decimal.NewFromBigInt(r.Denom(), 0)))
}

// Symbol returns the symbol with the given explicit ASCII name.
func Symbol(name string) *Expr { return &Expr{op: OpSymbol, name: name} }

// Sequence returns the unknown sequence name(index).
func Sequence(name string, index *Expr) *Expr {
	return &Expr{op: OpSequence, name: name, args: []*Expr{index}}
}

// binary makes a node and the room for its arguments in one allocation.
func binary(op Op, x, y *Expr) *Expr {
	node := &struct {
		Expr
		room [2]*Expr
	}{room: [2]*Expr{x, y}}
	node.op, node.args = op, node.room[:]
	return &node.Expr
}

// Add returns x + y.
func Add(x, y *Expr) *Expr { return binary(OpAdd, x, y) }

// Sub returns x − y.
func Sub(x, y *Expr) *Expr { return binary(OpSub, x, y) }

// Mul returns x·y.
func Mul(x, y *Expr) *Expr { return binary(OpMul, x, y) }

// Div returns x/y.
func Div(x, y *Expr) *Expr { return binary(OpDiv, x, y) }

// Pow returns x to the power y.
func Pow(x, y *Expr) *Expr { return binary(OpPow, x, y) }

// Neg returns −x.
func Neg(x *Expr) *Expr { return New(OpNeg, x) }
