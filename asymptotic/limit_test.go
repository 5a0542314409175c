package asymptotic_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

// assertLimit compares a finite limit by its certified digits, since one number has many formulas.
func assertLimit(t *testing.T, want string, got asymptotic.Behaviour, values map[string]*expr.Expr, about any) {
	t.Helper()
	if got.Value == nil || slices.Contains([]string{"+inf", "-inf", "none"}, want) {
		assert.Equal(t, want, limitName(got), "%v: %s", about, got.Reason)
		return
	}
	// The offset keeps the digits provable where a formula is 0.
	digits := func(e *expr.Expr) string {
		number, err := eval.Value(t.Context(), expr.Add(e, expr.New(expr.OpPi)), values, 25)
		require.NoError(t, err, about)
		return number.String()
	}
	assert.Equal(t, digits(parse(t, want)), digits(got.Value), "%v: want %s, got %s", about, want, got.Value)
}

func TestLimitTables(t *testing.T) {
	for _, name := range []string{"limits.tsv", "limits-hard.tsv", "limits-special.tsv", "limits-sums.tsv"} {
		for _, row := range testcases.Read(t, name) {
			got := limitOf(t, parse(t, row["expr"]))
			if row["hard"] != "" && got.Kind == asymptotic.Undecided {
				assert.NotEmpty(t, got.Reason, row["expr"])
				continue
			}
			assertLimit(t, row["limit"], got, nil, row["expr"])
		}
	}
}

// Each family holds for all positive a, b and c, and for each small positive integer k.
func TestLimitFamilies(t *testing.T) {
	const pointsPerFamily = 8
	random := rand.New(rand.NewPCG(3, 4))
	fraction := func() *expr.Expr { return expr.Rat(big.NewRat(1+random.Int64N(7), 1+random.Int64N(4))) }
	for _, row := range testcases.Read(t, "families.tsv") {
		for i := range pointsPerFamily {
			k := map[string]*expr.Expr{"k": expr.Int(int64(1 + i%4))}
			point := map[string]*expr.Expr{"a": fraction(), "b": fraction(), "c": fraction(), "k": k["k"]}
			numeric := parse(t, row["expr"]).Substitute(point)
			assertLimit(t, row["limit"], limitOf(t, numeric), point, numeric)
			if i >= 2 {
				continue
			}
			general := parse(t, row["expr"]).Substitute(k)
			answer, err := asymptotic.Limit(t.Context(), general, asymptotic.Options{})
			require.NoError(t, err, general)
			at := slices.IndexFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Behaviour]) bool { return clauseHoldsAt(t, c.When, point) })
			require.GreaterOrEqual(t, at, 0, "no case of %s holds at %v", general, point)
			assertLimit(t, row["limit"], answer.Cases[at].Result, point, general)
		}
	}
}

func TestLeadingTerms(t *testing.T) {
	for text, want := range map[string]string{
		"(n+log n)/(n^2-7)":       "1/n",
		"sqrt(n+1)-sqrt(n)":       "1/(2*sqrt(n))",
		"4L^2/(mu*n)":             "4*L^2/(mu*n)",
		"sqrt(2*log(20)/n)":       "sqrt(2*log(20))/sqrt(n)",
		"binomial(2n,n)":          "4^n/(sqrt(pi)*sqrt(n))",
		"((1+sqrt(5))/2)^n":       "((sqrt(5) + 1)/2)^n",
		"n^0.787885":              "n^0.787885",
		"2^-n+3^-n":               "1/2^n",
		"n!":                      "sqrt(2*pi)*sqrt(n)*n^n*exp(-n)",
		"2^(-log n)":              "n^(-log(2))",
		"sum(1/(t log t),t,2,n)":  "log(log(n))",
		"floor(n/2)":              "n/2",
		"(2+sin n)/n":             "(sin(n) + 2)/n",
		"1/sqrt(n)+O(1/n)":        "1/sqrt(n)",
		"1e300/n":                 "1e300/n",
		"log(6n)-log(2)-log(3*n)": "0",
	} {
		got := limitOf(t, parse(t, text))
		require.NotNil(t, got.Leading, text)
		assert.Equal(t, want, got.Leading.String(), text)
	}
}

func TestCancellationIsReported(t *testing.T) {
	assert.True(t, limitOf(t, parse(t, "sqrt(n+1)-sqrt(n)")).Cancelled)
	assert.False(t, limitOf(t, parse(t, "sqrt(n+1)+sqrt(n)")).Cancelled)
}

func TestLimitsWithParametersAndClasses(t *testing.T) {
	for text, want := range map[string]string{
		"a-1+1/n":                   "a - 1",
		"(a-1)*n":                   "a < 1: -inf; a = 1: 0; a > 1: +inf",
		"q^n":                       "q < 1: 0; q = 1: 1; q > 1: +inf",
		"sum(1/(t+1)^a,t,1,n)":      "a <= 1: +inf; a > 1: zeta(a) - 1",
		"log(a-1)/n":                "0; needs a > 1",
		"sum(1/(t^3+2),t,1,n)":      "sum(1/(t^3 + 2), t, 1, inf)",
		"O(1/n)":                    "0",
		"n*O(1/n^2)+3":              "3",
		"(1+O(1/n^2))^n":            "1",
		"log(Theta(n))/log(n)":      "1",
		"n^(1+o(1))":                "+inf",
		"omega(1)":                  "+inf",
		"1/Omega(n)":                "0",
		"1/(n+T(n))":                "0",
		"n/abs(sin(n))":             "+inf",
		"Theta(1)":                  "depends",
		"(1+o(1))^n":                "depends",
		"O(n)-O(n)":                 "depends",
		"T(n)":                      "depends",
		"9^9^9^9/n":                 "0",
		"n^(9^9^9)/2^n":             "0",
		"(10^9)!/n":                 "0",
		"sin(10^10^10)/n":           "0",
		"n-1000*floor(n/1000)":      "none",
		"(n+1)^(10^100)/n^(10^100)": "1",

		"sum(O(1/t),t,1,n)-sum(O(1/t),t,1,n)": "depends",
	} {
		answer, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{})
		require.NoError(t, err, text)
		assert.Equal(t, want, summary(answer, limitName), text)
	}
}

// Each of these invites a plausible answer that is false or unproved.
func TestWhatIsNotProvedStaysUndecided(t *testing.T) {
	for _, text := range []string{
		"sin(e^n)",
		"sin(e*n)",
		"sum(2^t,t,1,5*sin(e*n))",
		"tan(n)/n^2",
		"n*(1+sin(n))",
		"n*sin(10^10^10)",
		"n/(sqrt(n)-floor(sqrt(n)))",
		"ceil(sqrt(n))-floor(sqrt(n))",
		"n^2*sum(1/t^3,t,2+sin(n)/n,n)",
		"n*(sum(1/(t+k^2),t,1,100)-sum(1/(t+k^2),k,1,100))",
	} {
		got := limitOf(t, parse(t, text))
		assert.Equal(t, asymptotic.Undecided, got.Kind, text)
		assert.NotEmpty(t, got.Reason, text)
	}
}

func TestUndefinedExpressionsNameTheirPart(t *testing.T) {
	for text, want := range map[string]string{
		"1+1/(n-n)":                "1/(n − n) divides by zero for arbitrarily large n",
		"1/(1+(-1)^n)":             "1/(1 + (−1)ⁿ) divides by zero for arbitrarily large n",
		"log(5-n)/n":               "log(5 − n) takes the logarithm of a negative number for arbitrarily large n",
		"sqrt(sin(n))":             "√(sin n) takes a root of a negative number for arbitrarily large n",
		"gamma(-n)":                "Γ(−n) is at a pole of Γ for arbitrarily large n",
		"sqrt(sin(n)+O(1/n))":      "√(sin n + O(1/n)) takes a root of a negative number for arbitrarily large n",
		"(-1)^(n/2)":               "(−1)^(n/2) raises a negative number to a power that is not an integer for arbitrarily large n",
		"sum(1/(t*log(t)),t,1,n)":  "1/(t·log t) divides by zero",
		"sum(1/(t-100),t,1,200)/n": "1/(t − 100) divides by zero",
	} {
		_, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{})
		var undefined *asymptotic.UndefinedError
		require.ErrorAs(t, err, &undefined, text)
		assert.Equal(t, want, undefined.Reason)
	}
}

func TestAnArgumentOrATermOutsideItsDomainIsRefused(t *testing.T) {
	for _, text := range []string{
		"(-3)!!*n",
		"(n+1/2)!!",
		"lambertw(-1+1/n)",
		"lambertw(-n)",
		"sum(1/(k-50)^2,k,1,n)",
		"sum(1/prod(j-200,j,1,k),k,1,n)",
		"sum(zeta(k),k,1,n)",
		"prod(1/(k-200),k,1,n)",
		"sum(1/(k-5),k,-n,n)",
		"sum(1/(k+500),k,-n,-1)",
	} {
		_, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{})
		assert.ErrorAs(t, err, new(*asymptotic.UndefinedError), text)
	}
}

func TestExpand(t *testing.T) {
	for text, want := range map[string][]string{
		"harmonic(n)":          {"log(n)", "euler_gamma", "1/(2*n)", "1/n^2"},
		"(1+1/n)^n":            {"e", "-e/(2*n)", "11*e/(24*n^2)", "1/n^3"},
		"1/(1-1/log(n))+1/n":   {"1", "1/log(n)", "1/log(n)^2", "1/log(n)^3"},
		"sum(1/sqrt(t),t,1,n)": {"2*sqrt(n)", "zeta(1/2)", "1/(2*sqrt(n))", "1/n^(3/2)"},
		"sum(t,t,1,n)":         {"n^2/2", "n/2"},
	} {
		answer, err := asymptotic.Expand(t.Context(), parse(t, text), 3, asymptotic.Options{})
		require.NoError(t, err, text)
		series := answer.Cases[0].Result
		var got []string
		for _, term := range append(series.Terms, series.Rest) {
			if term != nil {
				got = append(got, term.String())
			}
		}
		assert.Equal(t, want, got, text)
		assert.Empty(t, series.Obstacle, text)
	}
}

func TestSimplify(t *testing.T) {
	for text, want := range map[string]string{
		"sqrt(n)*log(n)/sqrt(n)": "log(n)",
		"sqrt(n)*(1/n+n^-0.75)":  "1/n^(1/4) + 1/sqrt(n)",
		"sqrt(n)*sqrt(n+1)":      "sqrt(n)*sqrt(n + 1)",
	} {
		assert.Equal(t, want, asymptotic.Simplify(t.Context(), parse(t, text), asymptotic.Options{}).String())
	}
}

func TestAssumptionsLeaveNoNeedlessCases(t *testing.T) {
	for _, c := range []struct{ text, assume, leading string }{
		{"n/(1-a*b^(-d))", "d*log(b) > log(a)", "b^d*n/(b^d - a)"},
		{"n^(log(a)/log(b))", "b > 1 and d*log(b) < log(a)", "n^(log(a)/log(b))"},
		{"L^(-n)*(L-m)^n", "m < L", "L^(-n)*(L - m)^n"},
	} {
		answer, err := asymptotic.Leading(t.Context(), parse(t, c.text), asymptotic.Options{Assume: parseCondition(t, c.assume)[0]})
		require.NoError(t, err)
		assert.Equal(t, c.leading, summary(answer, func(b asymptotic.Behaviour) string { return fmt.Sprint(b.Leading) }))
	}
}
