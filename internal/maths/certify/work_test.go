package certify

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

func TestMachinesOfOneContextShareItsWork(t *testing.T) {
	const prec = 64
	most := baseBudget / productCost(prec) / 3
	ctx := WithShare(t.Context(), 0.5)
	spend := func(ctx context.Context) *exact.Failure {
		return exact.Try(func() { New(ctx, prec).Spend(most, prec) })
	}
	require.Nil(t, spend(ctx))

	failure := spend(ctx)
	require.NotNil(t, failure)
	assert.Equal(t, exact.Spent, failure.Kind)
	assert.Nil(t, spend(t.Context()))
}
