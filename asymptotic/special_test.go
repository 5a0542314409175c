package asymptotic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

func TestARealVariable(t *testing.T) {
	for text, want := range map[string]string{
		"sin(pi*n)": "none", "n-floor(n)": "none", "floor(n)/n": "1", "n*(1+sin(n))": "none", "sin(n)+sin(n^2)": "none",
		"sin(e^n)": "none", "(-1)^floor(n)": "none", "sin(sqrt(n+1))-sin(sqrt(n))": "0", "(1+1/floor(n))^n": "e",
		"sum(1/t,t,1,n)-log(n)": "euler_gamma", "sum((-1)^t/t,t,1,n)": "-log(2)",
		"sin(n!*pi)": "none", "sin(pi*logstar(n))": "undecided",
	} {
		answer, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{Continuous: true})
		require.NoError(t, err, text)
		assert.Equal(t, want, summary(answer, limitName), text)
	}
	_, err := asymptotic.Limit(t.Context(), parse(t, "(-1)^n/n"), asymptotic.Options{Continuous: true})
	assert.ErrorAs(t, err, new(*asymptotic.UndefinedError))
}

func TestACountHasWholeCases(t *testing.T) {
	for text, want := range map[string]string{
		"sum(1,t,1,T)*n^(1/2-T)": "0",
		"sum(1,t,1,T)*n^(T-5/2)": "T <= 2: 0; T >= 3: +inf",
	} {
		answer, err := asymptotic.Limit(t.Context(), parse(t, text), asymptotic.Options{})
		require.NoError(t, err, text)
		assert.Equal(t, want, summary(answer, limitName), text)
	}
}

// Each line grows faster than the one before, and the functions in one line have the same order.
func TestARankingFromConstantsToTowers(t *testing.T) {
	const ranking = `1 n^(1/lg(n))
		logstar(logstar(n,2),2)
		lg(logstar(n,2))
		logstar(lg(n),2) logstar(n,2) logstar(n) logstar(n!,10)
		2^logstar(n,2) 2^logstar(n^2,2)
		logstar(n)!
		log(log(log(log(n))))
		log(log(n))
		sqrt(lg(n))
		log(n) lambertw(n)
		lg(n)^2
		2^sqrt(2*lg(n))
		n^(1/logstar(n))
		sqrt(2)^lg(n)
		n 2^lg(n)
		n*logstar(n)
		n*lg(n) lg(n!) log(n!!)
		n^2 4^lg(n)
		floor(lg(n))!
		lg(n)^lg(n) n^lg(lg(n))
		(3/2)^n
		n*2^n
		n!!
		n!
		2^(2^n)`
	var slower []string
	for line := range strings.Lines(ranking) {
		peers := strings.Fields(line)
		for i, f := range slices.Concat(slower, peers) {
			for _, g := range peers {
				answer, err := asymptotic.Compare(t.Context(), parse(t, f), parse(t, g), asymptotic.Options{})
				require.NoError(t, err)
				assert.Equal(t, map[bool]string{true: "o", false: "Theta"}[i < len(slower)], summary(answer, relationName), "%s against %s", f, g)
			}
		}
		slower = append(slower, peers...)
	}
}

// log* grows too slowly for any ratio to show, but each proved inequality can be held against its values.
func TestLogStarAgainstItsValues(t *testing.T) {
	arguments, proved := strings.Fields("n 3*n n^2 sqrt(n) lg(n) log(n) lg(lg(n)) lg(n)^2 lg(n^3)"), 0
	for _, x := range arguments {
		for _, y := range arguments {
			for excess := range 3 {
				difference := parse(t, "logstar("+x+",2)-logstar("+y+",2)")
				claim := expr.Comparison{Left: difference, Relation: expr.LessOrEqual, Right: expr.Int(int64(excess - 1))}
				answer, err := asymptotic.Eventually(t.Context(), claim, asymptotic.Options{})
				require.NoError(t, err)
				if answer.Cases[0].Result != asymptotic.True {
					continue
				}
				proved++
				for point := range strings.FieldsSeq("10^40 2^30000+1 2^65535 2^65537 2^70000 10^(10^9)") {
					sign, err := eval.Sign(t.Context(), expr.Sub(claim.Left, claim.Right), map[string]*expr.Expr{"n": parse(t, point)})
					require.NoError(t, err, point)
					assert.LessOrEqual(t, sign, 0, "%s at %s", claim, point)
				}
			}
		}
	}
	assert.Greater(t, proved, 80)
}

// Each term of an expansion is held against what the earlier ones leave of the certified value.
func TestExpansionsOfSpecialFunctionsAgainstNumbers(t *testing.T) {
	for text := range strings.FieldsSeq(`lambertw(1/n) lambertw(-3/sqrt(n)) lambertw(e+1/n) lambertw(2-1/n) lambertw(1/n^2-1/e)
		lambertw(1/n-1/e,-1) lambertw(1/n-1/4,-1) lambertw(exp(sqrt(n))) lambertw(-exp(-n),-1) lambertw(n^2*2^n)
		(2*n)!!/(2*n-1)!! (2*n+1)!!/(2^n*n!)`) {
		rest := parse(t, text)
		terms := firstTerms(t, rest, 5)
		require.Len(t, terms, 5, text)
		for i, term := range terms[:4] {
			// A logarithm opens no gap at any n that can be written.
			if gap := gapAfter(terms, i); !gap.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpLog && e.Has("n") }) {
				assert.Equal(t, confirmed, tendsToOne(t, expr.Div(rest, term), gap, "10^7 10^12 10^14 10^16"), "term %d of %s", i, text)
			}
			rest = expr.Sub(rest, term)
		}
		size, err := magnitudeAt(t, expr.Div(rest, terms[4]), parse(t, "10^16"))
		require.NoError(t, err, text)
		assert.InDelta(t, 0, size, 0.3, text)
	}
}
