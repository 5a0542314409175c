package asymptotic_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

// BenchmarkVerdict gives the engine's share of checking one polynomial-log rate.
func BenchmarkVerdict(b *testing.B) {
	gap := parse(b, "beta+(2*n*beta+1)*sqrt(log(1/0.05)/(2*n))")
	var rates, gaps []*expr.Expr
	for i := range 210 {
		rate := parse(b, fmt.Sprintf("%d*log(n)^(%d)*log(log(n))^(%d)/n^(%d/20)", 1+i%30, i%7-3, i%3-1, 1+i%50))
		rates, gaps = append(rates, rate), append(gaps, gap.Substitute(map[string]*expr.Expr{"beta": rate}))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(rates) {
		if _, err := asymptotic.Vanishes(b.Context(), gaps[i], rates[i], asymptotic.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkHardLimits takes the whole table once.
func BenchmarkHardLimits(b *testing.B) {
	var all []*expr.Expr
	for _, row := range testcases.Read(b, "limits-hard.tsv") {
		all = append(all, parse(b, row["expr"]))
	}
	b.ReportAllocs()
	for b.Loop() {
		for _, f := range all {
			_, err := asymptotic.Limit(b.Context(), f, asymptotic.Options{})
			require.NoError(b, err)
		}
	}
}
