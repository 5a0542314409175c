package asymptotic

import (
	"context"
	"errors"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/sums"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Convergence is the way in which an infinite series ends.
type Convergence uint8

// The verdicts on a series. ConvergenceDepends is proved, as Depends is.
const (
	ConvergenceUndecided Convergence = iota
	Absolutely
	Conditionally
	Divergent
	ConvergenceDepends
)

// String answers the question whether the series converges.
func (c Convergence) String() string {
	return nameOf(c, "undecided", "absolutely", "conditionally", "no", "depends")
}

// MarshalText returns the text of String.
func (c Convergence) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// Summability says whether a series converges, and why.
type Summability struct {
	Convergence Convergence
	// Test is one that proves it, or several that share the values of the parameters among them.
	Test Tests
	// Reason is a clause that says why the test applies, or what stopped the proof. It may be empty.
	Reason string
}

// Converges decides whether an infinite sum converges. An infinite product converges as the series of
// its logarithms does, so one that tends to 0 diverges. [Limit] gives the value of either.
func Converges(ctx context.Context, e *expr.Expr, opts Options) (Answer[Summability], error) {
	if err := wellFormed(nil, e); err != nil {
		return Answer[Summability]{}, err
	}
	if !op.IsSeries(e) {
		return Answer[Summability]{}, errors.New("only a sum or a product up to infinity can converge")
	}
	opts.Var, opts.Continuous = e.Arg(1).Name(), false
	term := sums.OfVariable(e.Arg(0), opts.Var, opts.Var)
	return question[Summability]{
		ask: func(g region) (Summability, bool) {
			g.summer().RequireTerms(e.Arg(0), g.summer().Span(e))
			v := Summability{Reason: "it holds a sequence of either sign"}
			if !g.HoldsSignedSequence(e.Arg(0), opts.Var) {
				v = g.summability(e.Op(), term)
			}
			if v.Convergence == ConvergenceUndecided && g.membersDisagree(e.Op(), term) {
				v = Summability{Convergence: ConvergenceDepends, Reason: "it converges for some of the sequences that it stands for, and not for others"}
			}
			return v, v.Convergence != ConvergenceUndecided
		},
		undecided: func(obstacle string) Summability { return Summability{Reason: obstacle} },
		merge: func(a, b Summability) (Summability, bool) {
			if a == zeroTerms() {
				a, b = b, a
			}
			if b == zeroTerms() {
				return a, a.Convergence == Absolutely
			}
			if a.Convergence != ConvergenceUndecided && a.Reason != b.Reason {
				a.Reason = ""
			}
			a.Test |= b.Test
			return a, a.Convergence == b.Convergence
		},
	}.answer(ctx, opts)
}

// summability judges an infinite sum or product whose terms are functions of the variable.
func (g region) summability(binder expr.Op, term *expr.Expr) Summability {
	if binder == expr.OpSum {
		return g.summabilityOf(term)
	}
	if g.Survey(expr.Sub(term, expr.Int(1)), reading.AimVanishing).Somewhere(func(c reading.Course) bool { return c.Away }) {
		return Summability{Divergent, termTest, "its factors do not tend to 1"}
	}
	if g.eventually(term, expr.Greater) != True {
		return Summability{Reason: "its factors are not known to end up positive"}
	}
	v := g.summabilityOf(op.Log(term))
	if v.Convergence != ConvergenceUndecided {
		v.Reason = "in the series of its logarithms, " + v.Reason
	}
	return v
}

func (g region) membersDisagree(binder expr.Op, term *expr.Expr) bool {
	var converges, diverges bool
	g.tryMembers(term, func(s *selection) bool {
		found := g.summability(binder, s.apply(term)).Convergence
		converges, diverges = converges || found == Absolutely || found == Conditionally, diverges || found == Divergent
		return converges && diverges
	})
	return converges && diverges
}

// divergentSeries gives a divergent series the behaviour of its partial sums.
func (g region) divergentSeries(f *expr.Expr) (b Behaviour, diverges bool) {
	if !op.IsSeries(f) || f.Has(g.Variable) || exact.Succeeds(func() { g.summer().ClassesOf(f, g.Variable) }) {
		return b, false
	}
	b = g.behaviour(expr.New(f.Op(), f.Arg(0), f.Arg(1), f.Arg(2), expr.Symbol(g.Variable)))
	b.Leading, b.Order, b.Cancelled = nil, nil, false
	return b, true
}
