package testcases

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/require"
)

// Reference returns 50 digits of the value of a formula, as scripts/references.py has stored them.
func Reference(t testing.TB, formula string) *big.Rat {
	t.Helper()
	for _, row := range Read(t, "numbers-bounds.tsv") {
		if row["formula"] == formula {
			value, ok := new(big.Rat).SetString(row["value"])
			require.True(t, ok, formula)
			return value
		}
	}
	require.Fail(t, "no reference value", formula)
	return nil
}
