package certify

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMachinesOfOneContextShareItsWork(t *testing.T) {
	const prec = 64
	most := baseBudget / productCost(prec) / 3
	ctx := WithShare(t.Context(), 0.5)
	require.NoError(t, New(ctx, prec).Spend(most, prec))

	var failure *Failure
	require.ErrorAs(t, New(ctx, prec).Spend(most, prec), &failure)
	assert.Equal(t, Exhausted, failure.Cause)
	assert.NoError(t, New(t.Context(), prec).Spend(most, prec))
}
