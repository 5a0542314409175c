package asymptotic_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

// digitsOf lets limits be compared by value, since one number has many formulas.
func digitsOf(t *testing.T, constant *expr.Expr) string {
	number, err := eval.Value(t.Context(), constant, nil, 15)
	require.NoError(t, err, constant.String())
	return number.Mantissa().String() + "e" + number.Exponent().String()
}

func assertSameLimit(t *testing.T, want, got asymptotic.Behaviour, about string) {
	t.Helper()
	if want.Value == nil || got.Value == nil {
		assert.Equal(t, want.Kind, got.Kind, about)
	} else {
		assert.Equal(t, digitsOf(t, want.Value), digitsOf(t, got.Value), about)
	}
}

func TestRewritingKeepsTheLimit(t *testing.T) {
	const count = 30
	rewritings := []string{"f+g-g", "(f+g)-(g+f/2)+f/2", "f*g/g", "exp(log(f))", "sqrt(f^2)", "1/(1/f)", "max(f,f/2)"}
	for _, family := range familiesWithoutParameters() {
		t.Run(family.name, func(t *testing.T) {
			rates, decided := family.rates(t, count+1), 0
			for i, f := range rates[:count] {
				want := limitOf(t, f)
				for _, rewriting := range rewritings {
					changed := parse(t, rewriting).Substitute(map[string]*expr.Expr{"f": f, "g": rates[i+1]})
					if got := limitOf(t, changed); want.Kind != asymptotic.Undecided && got.Kind != asymptotic.Undecided {
						assertSameLimit(t, want, got, changed.String())
						decided++
					}
				}
			}
			assert.GreaterOrEqual(t, decided, count*len(rewritings)*9/10)
		})
	}
}

// If f is like its leading term, it stays so along any sequence that tends to infinity.
func TestChangingTheVariableKeepsTheLeadingTerm(t *testing.T) {
	const count = 30
	for _, family := range familiesWithoutParameters() {
		t.Run(family.name, func(t *testing.T) {
			changes := []string{"n^2", "n+1", "3*n"}
			if !family.wholeN {
				changes = append(changes, "exp(n)", "log(n)", "sqrt(n)+1/n")
			}
			decided := 0
			for _, f := range family.rates(t, count) {
				leading := limitOf(t, f).Leading
				if leading == nil {
					continue
				}
				for _, change := range changes {
					ratio := expr.Div(f, leading).Substitute(map[string]*expr.Expr{"n": parse(t, change)})
					if got := limitOf(t, ratio); got.Kind != asymptotic.Undecided {
						assertSameLimit(t, asymptotic.Behaviour{Kind: asymptotic.Finite, Value: expr.Int(1)}, got, ratio.String())
						decided++
					}
				}
			}
			assert.GreaterOrEqual(t, decided, count*len(changes)*3/4)
		})
	}
}

func TestVanishesAndCompareAgreeWithLimit(t *testing.T) {
	relations := map[asymptotic.Kind]asymptotic.Relation{
		asymptotic.Zero: asymptotic.LittleO, asymptotic.Finite: asymptotic.Theta, asymptotic.PlusInfinity: asymptotic.LittleOmega,
	}
	for _, family := range familiesWithoutParameters() {
		for _, f := range family.rates(t, 30) {
			kind := limitOf(t, f).Kind
			relation, hasLimit := relations[kind]
			if !hasLimit {
				continue
			}
			vanishing, err := asymptotic.Vanishes(t.Context(), f, f, asymptotic.Options{})
			require.NoError(t, err, f.String())
			want := map[bool]asymptotic.Truth{true: asymptotic.True, false: asymptotic.False}[kind == asymptotic.Zero]
			assert.Equal(t, want, vanishing.Cases[0].Result.Truth, f.String())

			growth, err := asymptotic.Compare(t.Context(), f, expr.Int(1), asymptotic.Options{})
			require.NoError(t, err, f.String())
			assert.Equal(t, relation, growth.Cases[0].Result.Relation, f.String())
		}
	}
}

func clauseHoldsAt(t *testing.T, clause expr.Clause, point map[string]*expr.Expr) bool {
	return !slices.ContainsFunc(clause, func(c expr.Comparison) bool {
		sign, err := eval.Sign(t.Context(), expr.Sub(c.Left, c.Right), point)
		require.NoError(t, err, c.String())
		return c.Relation&[...]expr.Relation{expr.Less, expr.Equal, expr.Greater}[sign+1] == 0
	})
}

// The grid lies on the boundaries that these rates have, such as a = 1/2 and a = b, and between them.
func TestEachCaseHoldsAtItsPoints(t *testing.T) {
	grid := strings.Fields("1/3 1/2 1 2")
	for _, f := range familyWithParameters().rates(t, 40) {
		answer, err := asymptotic.Limit(t.Context(), f, asymptotic.Options{})
		require.NoError(t, err, f.String())
		for i := range len(grid) * len(grid) {
			point := map[string]*expr.Expr{"a": parse(t, grid[i/len(grid)]), "b": parse(t, grid[i%len(grid)])}
			instance, covered := f.Substitute(point), false
			for _, c := range answer.Cases {
				if !clauseHoldsAt(t, c.When, point) {
					continue
				}
				if covered = true; c.Result.Value != nil {
					c.Result.Value = c.Result.Value.Substitute(point)
				}
				if c.Result.Kind != asymptotic.Undecided {
					assertSameLimit(t, limitOf(t, instance), c.Result, instance.String())
				}
			}
			assert.True(t, covered, "no case of %s holds %v", f, point)
		}
	}
}

func TestASmallerBudgetOnlyTurnsAnswersIntoUndecided(t *testing.T) {
	for _, family := range rateFamilies() {
		t.Run(family.name, func(t *testing.T) {
			decided, undecided := 0, 0
			for _, f := range family.rates(t, 12) {
				for steps := 1; steps < 30_000; steps += 1 + steps/2 {
					answer, err := asymptotic.Limit(t.Context(), f, asymptotic.Options{Steps: steps})
					require.NoError(t, err, "%s in %d steps", f, steps)
					for _, c := range answer.Cases {
						if c.Result.Kind == asymptotic.Undecided {
							assert.NotEmpty(t, c.Result.Reason)
							undecided++
						} else {
							assertFullBudgetAgrees(t, f, c)
							decided++
						}
					}
				}
			}
			assert.Positive(t, decided)
			assert.Positive(t, undecided)
		})
	}
}

func assertFullBudgetAgrees(t *testing.T, f *expr.Expr, c asymptotic.Case[asymptotic.Behaviour]) {
	full, err := asymptotic.Limit(t.Context(), f, asymptotic.Options{Assume: c.When})
	require.NoError(t, err, "%s where %s", f, c.When)
	for _, part := range full.Cases {
		if len(f.Names()) == 1 && f.Has("n") {
			assertSameLimit(t, part.Result, c.Result, f.String())
		} else if part.Result.Kind != asymptotic.Undecided && (part.Result.Value == nil || c.Result.Value == nil) {
			assert.Equal(t, part.Result.Kind, c.Result.Kind, "%s where %s", f, c.When)
		}
	}
}

// impatientContext is cancelled from the second time that anyone asks.
type impatientContext struct {
	context.Context
	asked bool
}

func (c *impatientContext) Err() error {
	if c.asked {
		return context.Canceled
	}
	c.asked = true
	return nil
}

// Allocations measure the work, so that the test does not hang on the machine's speed.
func TestCancellingStopsLongWork(t *testing.T) {
	f, opts := parse(t, "exp(sqrt(1+1/n))/log(2+1/n)"), asymptotic.Options{Steps: 500_000}
	whole := testing.AllocsPerRun(1, func() {
		_, err := asymptotic.Expand(t.Context(), f, 1000, opts)
		require.NoError(t, err)
	})
	cut := testing.AllocsPerRun(1, func() {
		_, err := asymptotic.Expand(&impatientContext{Context: t.Context()}, f, 1000, opts)
		require.ErrorIs(t, err, context.Canceled)
	})
	assert.Less(t, cut, whole/10)
}

func TestACancelledContextGetsNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	f, opts := parse(t, "log(n)/n^a"), asymptotic.Options{}

	_, err := asymptotic.Limit(ctx, f, opts)
	require.ErrorIs(t, err, context.Canceled)
	_, err = asymptotic.Vanishes(ctx, f, f, opts)
	require.ErrorIs(t, err, context.Canceled)
	_, err = asymptotic.Compare(ctx, f, f, opts)
	require.ErrorIs(t, err, context.Canceled)
	_, err = asymptotic.Expand(ctx, f, 2, opts)
	require.ErrorIs(t, err, context.Canceled)
}

func TestGoroutinesThatShareTreesGetTheSameAnswers(t *testing.T) {
	var rates []*expr.Expr
	for _, family := range rateFamilies() {
		rates = append(rates, family.rates(t, 8)...)
	}
	var answers [4][]asymptotic.Answer[asymptotic.Behaviour]
	var workers sync.WaitGroup
	for i := range answers {
		workers.Go(func() {
			for _, f := range rates {
				answer, err := asymptotic.Limit(t.Context(), f, asymptotic.Options{})
				assert.NoError(t, err)
				answers[i] = append(answers[i], answer)
			}
		})
	}
	workers.Wait()
	for _, other := range answers[1:] {
		assert.Equal(t, answers[0], other)
	}
}

// respelled commutes, negates and regroups at random, at every level.
func respelled(random *rand.Rand, e *expr.Expr) *expr.Expr {
	if len(e.Args()) == 0 || e.Op() == expr.OpSequence {
		return e
	}
	args := make([]*expr.Expr, len(e.Args()))
	for i, arg := range e.Args() {
		args[i] = respelled(random, arg)
	}
	ways := []*expr.Expr{expr.New(e.Op(), args...)}
	switch x, y := args[0], args[len(args)-1]; e.Op() {
	case expr.OpAdd:
		ways = append(ways, expr.Add(y, x), expr.Sub(y, expr.Neg(x)), expr.Neg(expr.Sub(expr.Neg(x), y)))
	case expr.OpSub:
		ways = append(ways, expr.Add(expr.Neg(y), x), expr.Neg(expr.Sub(y, x)))
	case expr.OpMul:
		ways = append(ways, expr.Mul(y, x), expr.Mul(expr.Neg(y), expr.Neg(x)))
	case expr.OpDiv:
		ways = append(ways, expr.Mul(expr.Div(expr.Int(1), y), x), expr.Neg(expr.Div(x, expr.Neg(y))), expr.Mul(x, expr.Pow(y, expr.Int(-1))))
	case expr.OpSqrt:
		ways = append(ways, expr.Pow(x, expr.Div(expr.Int(1), expr.Int(2))))
	case expr.OpExp:
		ways = append(ways, expr.Pow(expr.New(expr.OpE), x))
	}
	if x := args[0]; x.Op() == e.Op() && (x.Op() == expr.OpAdd || x.Op() == expr.OpMul) {
		ways = append(ways, expr.New(x.Op(), x.Arg(0), expr.New(x.Op(), x.Arg(1), args[1])))
	}
	return ways[random.IntN(len(ways))]
}

func TestSpellingDoesNotDecide(t *testing.T) {
	var all []*expr.Expr
	for _, family := range familiesWithoutParameters() {
		all = append(all, family.rates(t, 15)...)
	}
	for _, name := range []string{"limits.tsv", "limits-hard.tsv", "limits-special.tsv", "limits-sums.tsv"} {
		for _, row := range testcases.Read(t, name) {
			all = append(all, parse(t, row["expr"]))
		}
	}
	random := rand.New(rand.NewPCG(5, 6))
	for _, f := range all {
		if want := limitOf(t, f); want.Kind != asymptotic.Undecided {
			other := respelled(random, f)
			assertSameLimit(t, want, limitOf(t, other), f.String()+" as "+other.String())
		}
	}
}
