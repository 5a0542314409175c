package envelope_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/envelope"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

const ample = interval.Prec(120)

// At a single n, rounding is all that widens the values of the scales. So each remainder must be there,
// and on a span of two integers so must each bound on a slope.
func TestEachRuleHoldsItsRemainderOnAShortSpan(t *testing.T) {
	for _, text := range []string{
		"exp(1/n)", "log(1 + 1/n)", "(1 + 1/n)^(1/3)", "sin(1 + 1/n)", "cos(1 + 1/n)", "atan(1 + 1/n)", "atan(n)", "tanh(1 + 1/n)", "tanh(n)",
		"log(n!)", "n*log(n!) - n*(n + 1/2)*log(n)", "harmonic(n)", "harmonic(n) - log(n)", "lambertw(n)", "floor(n^2/7)", "floor(n^2/7) - n^2/7", "abs(n - 20.75)", "max(20.25, n)", "(-1)^n",
		"(1 + 1/n + 1/n^2 + 1/n^3 + 1/n^4 + 1/n^5 + 1/n^6 + 1/n^7)", "sum(1/t^2, t, 1, n^2)", "sum(1/2^t, t, 1, n)", "sum(1/(t + n), t, 1, n)",
	} {
		e, machine := parse(t, text), certify.New(t.Context(), ample)
		at := func(n int64) interval.Interval {
			value := machine.Range(e, "n", interval.Int(n), 2*ample)
			require.True(t, value.Valid(), text)
			return value
		}
		for _, ends := range [][2]int64{{20, 20}, {21, 21}, {20, 21}, {2000, 2001}} {
			span := envelope.Span{Evaluator: machine, Prec: ample, From: interval.Int(ends[0]).Lo(), To: interval.Int(ends[1]).Lo()}
			values, slopes := span.Ranges(e)
			first, last := at(ends[0]), at(ends[1])
			assert.True(t, values.Bounded() && values.Overlaps(first) && values.Overlaps(last), "%s on %v", text, ends)
			assert.True(t, ends[0] == ends[1] || slopes.Overlaps(ample.Sub(last, first)), "the step of %s on %v", text, ends)
		}
	}
}

func TestZetaIsHeldOnAnEndlessSpan(t *testing.T) {
	span := envelope.Span{Evaluator: certify.New(t.Context(), ample), Prec: ample, From: interval.Int(20).Lo(), To: interval.Inf(1)}
	values, _ := span.Ranges(parse(t, "zeta(n)"))
	assert.True(t, values.Bounded() && values.Overlaps(ample.Rat(testcases.Reference(t, "zeta(20)"))))
}

func TestAnExponentHeldAtItsGreatestProvesNoLowerBound(t *testing.T) {
	span := envelope.Span{Evaluator: certify.New(t.Context(), ample), Prec: ample, From: interval.Int(20).Lo(), To: interval.Inf(1)}
	signs, _ := span.Signs(parse(t, "2^(-n) - n^(-30)"), "n")
	assert.Zero(t, signs, "it is positive at 20 and negative at 1000")
}

func TestASmoothedStepHoldsTheStep(t *testing.T) {
	at := interval.Int(21).Lo()
	span := envelope.Span{Evaluator: certify.New(t.Context(), ample), Prec: ample, From: at, To: at, SmoothsSteps: true}
	values, _ := span.Ranges(parse(t, "floor(n/2)"))
	assert.True(t, values.Bounded() && values.Overlaps(interval.Int(10)))
}

// A tail that starts early and keeps few terms is wide, and lies off the truth if any remainder is missing.
func TestATailOfFewTermsHoldsTheRestOfItsSeries(t *testing.T) {
	const start = 40
	checked := 0
	for _, row := range testcases.Read(t, "numbers-series.tsv") {
		whole, machine := parse(t, row["formula"]), certify.New(t.Context(), ample)
		if whole.Op() != expr.OpSum || whole.Arg(2).Op() != expr.OpNumber {
			continue
		}
		head := expr.New(expr.OpSum, whole.Arg(0), whole.Arg(1), whole.Arg(2), expr.Int(start-1))
		rest, _ := machine.Constant(expr.Sub(parse(t, row["value"]), head), ample)
		rest = ample.Add(rest, interval.Int(1).Scale(-150).PlusMinus())
		for _, terms := range []int{1, 2, 3, 5} {
			span := envelope.Span{Evaluator: machine, Prec: ample, From: interval.Int(start).Lo(), To: interval.Inf(1)}
			tail := span.Tail(whole.Arg(0), "k", terms, -100)
			assert.True(t, tail.Sum.Overlaps(rest), "the tail of %s in %d terms is %v, not %v", row["formula"], terms, tail.Sum, rest)
			assert.False(t, tail.Infinite != 0 || tail.Persists, row["formula"])
			if tail.Sum.Bounded() {
				checked++
			}
		}
	}
	assert.Greater(t, checked, 140)
}
