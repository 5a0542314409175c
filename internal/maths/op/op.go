// Package op is the table of what holds of each operator, for all that interpret a tree.
// An operator's name is [expr.Op.String], and [expr.Op.IsBinder] says whether it binds an index.
package op

import (
	"fmt"
	"iter"
	"math"

	"github.com/ratecheck/ratecheck/expr"
)

// Facts is what holds of an operator whatever its arguments are. The zero value of each kind of
// fact promises nothing.
type Facts struct {
	Least, Most int // arguments
	Domain      Domain
	Trend       Trend
	Smoothness  Smoothness
}

// Domain says for which real arguments an operator has a real value.
type Domain uint8

// The domains.
const (
	Restricted  Domain = iota // by a rule of the operator's own, such as its poles
	Reals                     // all
	NonNegative               // x ≥ 0
	Positive                  // x > 0
)

// Trend says how the value moves as any one argument grows, on the whole domain.
type Trend uint8

// The trends.
const (
	Varies          Trend = iota
	NeverFalling          // as floor and max
	StrictlyRising        // as exp
	StrictlyFalling       // as negation
)

// Smoothness says how regular an operator is inside its domain.
type Smoothness uint8

// The degrees of smoothness, each stronger than the one before.
const (
	Rough      Smoothness = iota // it may jump, exist at integers only, or be unknown
	Continuous                   // it has corners
	Analytic
)

const many = math.MaxInt

var table = [...]*Facts{
	expr.OpNumber:     {0, 0, Reals, Varies, Analytic},
	expr.OpSymbol:     {0, 0, Reals, Varies, Analytic},
	expr.OpE:          {0, 0, Reals, Varies, Analytic},
	expr.OpPi:         {0, 0, Reals, Varies, Analytic},
	expr.OpEulerGamma: {0, 0, Reals, Varies, Analytic},
	expr.OpInfinity:   {0, 0, Restricted, Varies, Rough},
	expr.OpSequence:   {1, 1, Restricted, Varies, Rough},

	expr.OpAdd: {2, 2, Reals, StrictlyRising, Analytic},
	expr.OpSub: {2, 2, Reals, Varies, Analytic},
	expr.OpMul: {2, 2, Reals, Varies, Analytic},
	expr.OpDiv: {2, 2, Restricted, Varies, Analytic},
	expr.OpPow: {2, 2, Restricted, Varies, Analytic},
	expr.OpNeg: {1, 1, Reals, StrictlyFalling, Analytic},

	expr.OpSqrt:          {1, 1, NonNegative, StrictlyRising, Analytic},
	expr.OpExp:           {1, 1, Reals, StrictlyRising, Analytic},
	expr.OpLog:           {1, 1, Positive, StrictlyRising, Analytic},
	expr.OpLogStar:       {2, 2, Restricted, Varies, Rough}, // it rises with x, but falls with the base
	expr.OpLambertW:      {1, 1, Restricted, StrictlyRising, Analytic},
	expr.OpLambertWLower: {1, 1, Restricted, StrictlyFalling, Analytic},

	expr.OpAbs:   {1, 1, Reals, Varies, Continuous},
	expr.OpMin:   {2, many, Reals, NeverFalling, Continuous},
	expr.OpMax:   {2, many, Reals, NeverFalling, Continuous},
	expr.OpFloor: {1, 1, Reals, NeverFalling, Rough},
	expr.OpCeil:  {1, 1, Reals, NeverFalling, Rough},

	expr.OpFactorial:       {1, 1, Restricted, Varies, Analytic},
	expr.OpDoubleFactorial: {1, 1, Restricted, Varies, Rough},
	expr.OpGamma:           {1, 1, Restricted, Varies, Analytic},
	expr.OpBinomial:        {2, 2, Restricted, Varies, Analytic},
	expr.OpHarmonic:        {1, 1, Restricted, Varies, Analytic},
	expr.OpZeta:            {1, 1, Restricted, Varies, Analytic},

	expr.OpSin:  {1, 1, Reals, Varies, Analytic},
	expr.OpCos:  {1, 1, Reals, Varies, Analytic},
	expr.OpTan:  {1, 1, Restricted, Varies, Analytic},
	expr.OpAtan: {1, 1, Reals, StrictlyRising, Analytic},
	expr.OpSinh: {1, 1, Reals, StrictlyRising, Analytic},
	expr.OpCosh: {1, 1, Reals, Varies, Analytic},
	expr.OpTanh: {1, 1, Reals, StrictlyRising, Analytic},

	expr.OpSum:        {4, 4, Restricted, Varies, Rough},
	expr.OpProd:       {4, 4, Restricted, Varies, Rough},
	expr.OpRecurrence: {3, many, Restricted, Varies, Rough},

	expr.OpBigO:        {1, 1, Reals, Varies, Rough},
	expr.OpLittleO:     {1, 1, Reals, Varies, Rough},
	expr.OpTheta:       {1, 1, Reals, Varies, Rough},
	expr.OpBigOmega:    {1, 1, Reals, Varies, Rough},
	expr.OpLittleOmega: {1, 1, Reals, Varies, Rough},
	expr.OpOtilde:      {1, 1, Reals, Varies, Rough},
	expr.OpThetaTilde:  {1, 1, Reals, Varies, Rough},
	expr.OpOmegaTilde:  {1, 1, Reals, Varies, Rough},
}

// Of returns the facts of an operator. It panics on one that [Check] would refuse.
func Of(o expr.Op) Facts {
	if !isKnown(o) {
		panic(Unknown(o))
	}
	return *table[o]
}

func isKnown(o expr.Op) bool { return int(o) < len(table) && table[o] != nil }

// All yields every operator.
func All() iter.Seq[expr.Op] {
	return func(yield func(expr.Op) bool) {
		for o := range expr.Op(len(table)) {
			if !yield(o) {
				return
			}
		}
	}
}

// Unknown is the error of an interpreter that has no rule for an operator.
func Unknown(o expr.Op) error { return fmt.Errorf("there is no rule for the operator %s", o) }
