package eval_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

func benchmarkValue(b *testing.B, e *expr.Expr, n string, digits int) {
	values := at(b, n)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := eval.Value(b.Context(), e, values, digits); err != nil {
			require.NoError(b, err)
		}
	}
}

func BenchmarkGap(b *testing.B) {
	for _, digits := range []int{3, 20, 50, 1000, 10000} {
		b.Run(fmt.Sprint(digits, "digits"), func(b *testing.B) { benchmarkValue(b, gap(b, "log(n)/n"), "10^6", digits) })
	}
}

func BenchmarkSum(b *testing.B) {
	for _, c := range []struct{ name, term, n string }{
		{"power", "1/sqrt(t)", "10^18"},
		{"smooth", "1/(t^2+1)", "10^18"},
		{"logarithmic", "1/(t*log(t))", "10^18"},
		{"irregular", "sin(t^2)", "10^4"},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkValue(b, parse(b, "sum("+c.term+", t, 2, n)"), c.n, 20) })
	}
}

func BenchmarkSeries(b *testing.B) {
	for _, c := range []struct{ name, term string }{
		{"factorial", "1/t!"}, {"rational", "1/(t^2+1)"}, {"Bertrand", "1/(t*log(t)^3)"}, {"alternating", "(-1)^t/sqrt(t)"}, {"sinusoidal", "sin(t)/t"},
	} {
		b.Run(c.name, func(b *testing.B) { benchmarkValue(b, parse(b, "sum("+c.term+", t, 2, inf)"), "1", 20) })
	}
}
