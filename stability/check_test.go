package stability_test

import (
	"context"
	"fmt"
	"math/big"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

func TestSettingsShapeTheVerdict(t *testing.T) {
	for _, c := range [][3]string{
		{"1/N", "", "yes"},
		{"m/n", "", "yes"},
		{"T(m)/m", "", "depends"},
		{"1/√(m log m)", "--delta 1/n", "no"},
		{"n/√k", "--var k", "no"},
		{"", "--algorithm erm --var k --set mu=1/√k", "no"},
		{"1/m", "--bound m*beta", "no"},
		{"1/n", `--bound '√n \beta_n'`, "yes"},
		{"1/√n", "--bound BKZ20", "yes"},
		{"β/n", "--set beta=2", "yes"},
		{"a/n", "--set a=b^2 --set b=n^(1/4)", "no"},
		{"T/n", "--set T=n --set T=3", "yes"},
		{"T(n^2)/n", "--set T(n)=n^(1/3)", "no"},
		{"T/n", "--set T=O(√n)", "depends"},
		{"n^-δ", "", "depends"},
		{"n^-δ", "--delta 0.6", "yes"},
		{"n^(δ-3/2)", "", "yes"},
		{"n^b/√n", "--assume b<0", "yes"},
		{"n^b/√n", "--assume b>-1", "depends"},
		{"n^b/√n", "--assume b<1", "no"},
		{"n^(a+b)", "--assume 'a, b real' --assume 'a + b < -1'", "yes"},
		{"O(1/n)", "--bound beta-beta+1/n", "yes"},
		{"1/n", "--delta e^-n", "no"},
		{"1/n", "-M log(n)", "yes"},
		{"", "--algorithm mean-absolute --set B=√n", "no"},
		{"", "--algorithm gd --set eta=1/t --set T=n", "yes"},
	} {
		assert.Equal(t, c[2], string(check(t, c[0], c[1]).Verdict), c)
	}
}

func TestTheScheduleOfACheckKeepsToTheDomain(t *testing.T) {
	report := check(t, "(1 - (1 - ημ)^T)/(μn)", "")
	require.Len(t, report.Schedules, 1)
	assert.Equal(t, stability.Always, report.Schedules[0].Kind)
}

func TestBadSettings(t *testing.T) {
	doubling := "--set x_40=n"
	for i := range 40 {
		doubling += fmt.Sprintf(" --set x_%d=x_%d*x_%[2]d", i, i+1)
	}
	for options, want := range map[string]string{
		"--delta 0":                          "--delta: δ must lie strictly between 0 and 1",
		"--delta 1":                          "between 0 and 1",
		"--delta -0.1":                       "between 0 and 1",
		"--set delta=n":                      "--set: δ must",
		"--delta 1/0":                        "undefined",
		"--delta (1":                         "never closed",
		"-M 0":                               "-M: M must exceed 0",
		"--bound fv18 --set C=-1":            "C must exceed 0",
		"--set T":                            "NAME=EXPR",
		"--set 2=3":                          "--set",
		"--set n=5":                          "use --n",
		"--set T=2T":                         "T → T",
		"--set a=b --set b=a":                "a → b → a",
		doubling:                             "more than",
		"--assume a>2 --assume a<1":          "contradict",
		"--assume a>2 --set a=1":             "contradict",
		"--assume delta>1":                   "contradict",
		"--assume 'a<1 or a>2'":              `"or"`,
		"--assume n>5":                       "--set",
		"--bound fv20":                       "fv19, bkz20 and none",
		"--bound 1/n":                        "formula in beta",
		"--algorithm adam":                   "sgd-nonconvex",
		"--var 2":                            "--var",
		"--digits 10001":                     "--digits",
		"--terms -1":                         "--terms",
		"--bound 'beta*(n' --algorithm  erm": "never closed",
	} {
		s, _ := settings(t, options)
		_, err := stability.New(s)
		require.ErrorAs(t, err, new(*stability.InputError), options)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnAssumptionThatMovesWithTheVariableNeedsAnUnknown(t *testing.T) {
	for _, options := range []string{"--assume T<n", "--assume T=o(1)"} {
		_, err := checker(t, options).Check(t.Context(), "T/n")
		require.ErrorAs(t, err, new(*stability.InputError), options)
		assert.ErrorContains(t, err, "--set")
	}
}

func TestBadRates(t *testing.T) {
	for rate, want := range map[string]string{
		"1/k": "--var k", "c": "--var c", "-1/n": "the rate is negative", "1/(n-n)": "the rate is undefined", "": "",
	} {
		_, err := checker(t, "").Check(t.Context(), rate)
		require.ErrorAs(t, err, new(*stability.InputError), rate)
		assert.ErrorContains(t, err, want)
	}
	_, err := checker(t, "").Check(t.Context(), "√n/(n")
	var bad *stability.InputError
	require.ErrorAs(t, err, &bad)
	assert.Equal(t, 4, bad.Column)
}

func notes(r stability.Reading) string {
	var texts []string
	for _, note := range r.Notes {
		texts = append(texts, note.Text)
	}
	return strings.Join(texts, "\n")
}

func TestTheAnswerListsWhatItAssumed(t *testing.T) {
	for _, c := range [][3]string{
		{"1/n", "", ""},
		{"4L²/(μn)", "", "L and μ are positive constants"},
		{"log(1/δ)/n", "", "δ is a constant in (0, 1)"},
		{"c n^b", "--assume b<0", "c is a positive constant; b is a real constant; b < 0"},
		{"sum(η_t, t, 1, n)/n", "", "ηₜ is any positive sequence in t"},
		{"1/n", "--delta δ", "δ is a constant in (0, 1)"},
		{"1/n", "--delta a/2", "a is a positive constant; a/2 < 1, since that is δ"},
		{"T(n)/n", "", "Tₙ is any count of at least 1"},
		{"(a-1)/n", "", "a is a positive constant; a ≥ 1, since otherwise the rate or its gap is negative or undefined"},
		{"", "--algorithm mean-absolute", "B is a positive constant; the labels lie in [0, B]"},
	} {
		assert.Equal(t, c[2], strings.Join(check(t, c[0], c[1]).Assumptions, "; "))
	}
}

func TestNotes(t *testing.T) {
	for _, c := range [][3]string{
		{"1/m", "", "m takes its place"},
		{"1/n", "--set T=5", "T occurs nowhere"},
		{"1/n", "--bound fv18", "unspecified"},
		{"", "--algorithm sgd", "in expectation"},
		{"", "--algorithm gd-drift --bound stability", "expected gap"},
		{"1/n", "--algorithm erm", "takes the place of the algorithm"},
	} {
		assert.Contains(t, notes(check(t, c[0], c[1]).Reading), c[2])
	}
	assert.Empty(t, notes(check(t, "", "--algorithm sgd --bound expected --set eta=c --set beta=1").Reading))
}

func TestWarnings(t *testing.T) {
	for _, c := range [][3]string{
		{"T/m", "--set T=√n", "m is taken to be a constant"},
		{"", "--algorithm gd --set T=-2", "is negative"},
		{"T/n", "--set t=n", "t occurs nowhere"},
		{"n^-α", "--assume a>1", "a occurs nowhere"},
		{"", "--algorithm gd --set eta_t=1.01 --set beta=2", "≤ 2/β"},
		{"", "--algorithm gd --set eta=3/t --set beta=1", "≤ 2/β"},
		{"", "--algorithm gd --set eta_t=t/100 --set T=n --set beta=1", "≤ 2/β"},
		{"", "--algorithm sgd-strongly-convex --set eta=0.6 --set beta=2", "≤ 1/β"},
		{"", "--algorithm sgd-strongly-convex --set mu=3 --set beta=2", "μ ≤ β"},
		{"", "--algorithm sgd-nonconvex --set eta_t=c/√t --set T=n", "≤ c/t"},
		{"", "--algorithm mean-squared --set B=3 -M 1", "more than M"},
		{"1/n", "--bound fv19 -M 2", "M ≤ 1"},
	} {
		warnings := check(t, c[0], c[1]).Warnings
		require.Len(t, warnings, 1, c)
		assert.Contains(t, warnings[0], c[2])
	}
	for _, options := range []string{"gd", "gd --set eta_t=5", "gd --set eta_t=1 --set beta=2", "sgd-nonconvex --set eta_t=c/t", "sgd-nonconvex --set T=n", "mean-squared --set B=1 -M 2"} {
		assert.Empty(t, check(t, "", "--algorithm "+options).Warnings, options)
	}
}

func TestASecondReadingIsLoudOnlyIfItChangesTheAnswer(t *testing.T) {
	for _, c := range []struct {
		rate, options string
		other         stability.Verdict
		changes       bool
	}{
		{"n^-1/2", "", stability.No, true},
		{"1/2n", "", stability.No, true},
		{"n^-3/2", "", stability.Yes, false},
		{"n^-a/2", "", stability.Depends, true},
		{"T/n", "--set T=n^1/4", stability.Yes, true},
	} {
		report := check(t, c.rate, c.options)
		require.Len(t, report.Notes, 1, c.rate)
		assert.Equal(t, c.other, report.Notes[0].Verdict, c.rate)
		assert.Equal(t, c.changes, report.Notes[0].ChangesVerdict, c.rate)
		assert.Equal(t, c.changes, strings.Contains(report.Notes[0].Text, "verdict changes"), c.rate)
	}
}

func parametric() [][2]string {
	return [][2]string{
		{"n^-a", ""}, {"n^-a*log(n)^b", "--assume 'b real'"}, {"1/(n^a + n^b)", ""}, {"n^-a + n^-b", ""}, {"q^n*n^a", ""},
		{"n^(-2*s/(2*s + d))", ""}, {"abs(a - 1)/sqrt(n) + 1/n", ""}, {"sum(t^-p, t, 1, n)/n", ""}, {"n^(a - b)", ""},
		{"n^-a*log(n)^-b*log(log(n))", ""}, {"min(n^-a, n^-b)", ""}, {"n^-a", "--delta e^(-n^b)"}, {"n^-a", "--assume 0.499<a<0.501"}, {"n^(100*b - a)", ""},
		{"log(n)^-a", "--bound fv19"}, {"", "--algorithm sgd-nonconvex --set T=n^k --set L=1"},
	}
}

func TestWitnessesHaveTheVerdictsTheyClaim(t *testing.T) {
	for _, c := range append(parametric(), [][2]string{{"O(1/√n)", ""}, {"Ω(1/n)", ""}, {"T(n)/n", ""}, {"O(n^-a)", ""}, {"1/n + Õ(1/√n)", ""}}...) {
		report := check(t, c[0], c[1])
		require.Len(t, report.Witnesses, 2, c)
		for i, want := range []stability.Verdict{stability.Yes, stability.No} {
			witness, options := report.Witnesses[i], c[1]
			for _, choice := range witness.Choices {
				if choice.Of.Op() == expr.OpSymbol {
					options += fmt.Sprintf(" --set '%s=%s'", choice.Of, choice.Member)
				}
			}
			assert.Equal(t, want, witness.Verdict)
			assert.Equal(t, want, check(t, witness.Rate.String(), options).Verdict, "%v: %s", c, witness.Rate)
		}
	}
}

// The grid holds the boundary of every case above, and points on both sides of it.
func TestPuttingNumbersInGivesTheVerdictOfTheirCase(t *testing.T) {
	for _, c := range parametric() {
		report := check(t, c[0], c[1])
		grid := []*big.Rat{big.NewRat(1, 4), big.NewRat(1, 2), big.NewRat(1, 1), big.NewRat(2, 1), big.NewRat(3, 1), new(big.Rat), big.NewRat(-1, 1)}
		eachPoint(report.Gap.Names(), grid, map[string]*expr.Expr{}, func(point map[string]*expr.Expr) {
			options := c[1]
			for name, value := range point {
				if sign, _ := eval.Sign(t.Context(), value, nil); sign <= 0 && !strings.Contains(c[1], name+" real") {
					return
				}
				options += fmt.Sprintf(" --set '%s=%s'", name, value)
			}
			s, _ := settings(t, options)
			numeric, err := stability.New(s)
			if err != nil {
				require.ErrorContains(t, err, "contradict")
				return
			}
			direct, err := numeric.Check(t.Context(), c[0])
			require.NoError(t, err, options)
			covered := false
			for _, region := range report.Cases {
				if contains(t, region.When, point) {
					covered = true
					assert.Equal(t, direct.Verdict, region.Verdict, "%s %s", c[0], options)
				}
			}
			assert.True(t, covered, "%s %s", c[0], options)
		})
	}
}

func eachPoint(names []string, grid []*big.Rat, point map[string]*expr.Expr, visit func(map[string]*expr.Expr)) {
	switch {
	case len(names) == 0:
		visit(point)
	case names[0] == "n":
		eachPoint(names[1:], grid, point, visit)
	default:
		for _, value := range grid {
			point[names[0]] = expr.Rat(value)
			eachPoint(names[1:], grid, point, visit)
		}
	}
}

func contains(t *testing.T, clause expr.Clause, point map[string]*expr.Expr) bool {
	t.Helper()
	for _, c := range clause {
		sign, err := eval.Sign(t.Context(), expr.Sub(c.Left, c.Right), point)
		require.NoError(t, err)
		if c.Relation&map[int]expr.Relation{-1: expr.Less, 0: expr.Equal, 1: expr.Greater}[sign] == 0 {
			return false
		}
	}
	return true
}

func TestSettingsMayGoUnused(t *testing.T) {
	c, err := stability.New(stability.Settings{Set: []string{"L=2"}, MayGoUnused: true})
	require.NoError(t, err)
	report, err := c.Check(t.Context(), "T/n^a")
	require.NoError(t, err)
	assert.Empty(t, report.Warnings)
}

func TestEquivalent(t *testing.T) {
	c, report := checker(t, ""), check(t, "n^-α", "")
	for answer, want := range map[string]asymptotic.Truth{"2α > 1": asymptotic.True, "α ≥ 1/2": asymptotic.False, "always": asymptotic.False} {
		got, err := c.Equivalent(t.Context(), report, answer)
		require.NoError(t, err)
		assert.Equal(t, want, got, answer)
	}
	for _, answer := range []string{"b > 1/2", "α >", "α = o(1)"} {
		_, err := c.Equivalent(t.Context(), report, answer)
		assert.ErrorAs(t, err, new(*stability.InputError), answer)
	}
}

func TestACheckerServesManyGoroutines(t *testing.T) {
	c := checker(t, "--set c=2 --assume a>1/4")
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for rate, want := range map[string]stability.Verdict{"c/n": stability.Yes, "δ/√n": stability.No, "n^-a": stability.Depends, "T/n": stability.Yes} {
				if report, err := c.Check(t.Context(), rate); assert.NoError(t, err) {
					assert.Equal(t, want, report.Verdict)
					assert.NotEmpty(t, c.Explain(t.Context(), report).Steps)
				}
			}
		})
	}
	group.Wait()
}

func TestACancelledContextIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := checker(t, "").Check(ctx, "1/n")
	require.ErrorIs(t, err, context.Canceled)
	_, err = checker(t, "").Solve(ctx, "T/n", "T")
	assert.ErrorIs(t, err, context.Canceled)
}
