package asymptotic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

func TestBelongs(t *testing.T) {
	for _, row := range testcases.Read(t, "classes.tsv") {
		answer, err := asymptotic.Belongs(t.Context(), parse(t, row["left"]), parse(t, row["right"]), asymptotic.Options{})
		require.NoError(t, err, row)
		assert.Equal(t, row["truth"], summary(answer, func(m asymptotic.Membership) string { return m.Truth.String() }), row)
	}
}
