package ask

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWithoutExamplesKeepsOnlyWitnessesThatNoConditionReplaces(t *testing.T) {
	full, err := New(Settings{})
	require.NoError(t, err)
	check := func(c *Checker, rate string) *CheckReport {
		src, err := c.Read(rate)
		require.NoError(t, err)
		report, err := c.Check(t.Context(), src)
		require.NoError(t, err)
		return report
	}
	plain := full.WithoutExamples()
	assert.Len(t, check(full, "n^-α").Witnesses, 2)
	assert.Empty(t, check(plain, "n^-α").Witnesses)
	assert.Len(t, check(plain, "O(1/√n)").Witnesses, 2)
	assert.NotNil(t, check(full, "T/n").Schedules[0].Works)
	assert.Nil(t, check(plain, "T/n").Schedules[0].Works)
}
