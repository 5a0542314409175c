package ask

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

func TestEveryEntryIsComplete(t *testing.T) {
	var requirements []requirement
	for _, b := range boundTable() {
		assert.NotEmpty(t, b.Summary, b.Name)
		assert.Equal(t, b.Name == wholeGap, b.Source == "" || b.Assumptions == nil, b.Name)
		assert.Empty(t, without(b.load().Formula.Names(), rateName, sizeName, deltaName, rangeName, constantName), b.Name)
		requirements = append(requirements, b.requires...)
	}
	for _, a := range algorithmTable() {
		assert.NotContains(t, []string{a.Summary, a.Source}, "", a.Name)
		assert.NotEmpty(t, a.Assumptions, a.Name)
		assert.NotNil(t, findBound(a.load().Bound), a.Name)
		requirements = append(requirements, a.requires...)
	}
	for _, r := range requirements {
		assert.NotPanics(t, func() { formula(r.left + " - " + r.right) })
	}
	assert.Equal(t, defaultBound, Bounds()[0].Name)
	assert.Len(t, Algorithms(), 10)
}

// Explanations rest on each bound's deciding expression and tail, so both must follow from its formula.
func TestTheShortcutsFollowFromTheFormulas(t *testing.T) {
	opts := asymptotic.Options{Assume: expr.Clause{deltaBelowOne()}}
	limit := func(e *expr.Expr) asymptotic.Behaviour {
		answer, err := asymptotic.Limit(t.Context(), e, opts)
		require.NoError(t, err)
		require.Len(t, answer.Cases, 1)
		return answer.Cases[0].Result
	}
	for _, entry := range boundTable() {
		b := entry.load()
		for _, rate := range []string{"1/n", "1/(sqrt(n)*log(n))", "3/sqrt(n)", "log(n)^-3", "2/log(n)^2", "5/log(n)", "1/log(log(n))", "7", "n"} {
			values := definitions{rateName: formula(rate)}
			gap, deciding := b.Formula.Substitute(values), b.Deciding.Substitute(values)
			vanishes := limit(deciding).Kind == asymptotic.Zero
			assert.Equal(t, vanishes, limit(gap).Kind == asymptotic.Zero, "%s, %s", b.Name, rate)
			if !vanishes {
				tail := formula(b.tail).Substitute(definitions{"D": deciding})
				assert.Equal(t, asymptotic.Zero, limit(expr.Sub(expr.Div(gap, tail), expr.Int(1))).Kind, "%s, %s", b.Name, rate)
			}
		}
	}
}
