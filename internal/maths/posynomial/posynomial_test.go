package posynomial_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/parser"
)

func parse(t testing.TB, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err)
	return reading.Expr
}

func TestTable(t *testing.T) {
	for _, row := range testcases.Read(t, "compare-several.tsv") {
		w := testcases.Words(row["options"])
		var p posynomial.Problem
		for v := range strings.SplitSeq(w[1], ",") {
			c := posynomial.Growing
			if v == "epsilon" {
				c = posynomial.Vanishing
			}
			p.Variables = append(p.Variables, posynomial.Variable{v, c})
		}
		for i := 3; i < len(w); i += 2 {
			x := strings.Fields(w[i])
			c := expr.Comparison{Left: parse(t, x[0]), Right: parse(t, x[2]), Relation: map[string]expr.Relation{"<=": expr.LessOrEqual, "<": expr.Less, "=": expr.Equal}[x[1]]}
			if x[0] == "a" {
				p.Options.Assume = append(p.Options.Assume, c)
			} else {
				p.Given = append(p.Given, c)
			}
		}
		f, g, _ := strings.Cut(strings.ReplaceAll(row["input"], "Otilde", ""), ";")
		t0 := time.Now()
		cases, err := posynomial.Compare(t.Context(), p, parse(t, f), parse(t, g), strings.Contains(row["input"], "Otilde"))
		require.NoError(t, err)
		for _, c := range cases {
			r := c.Result
			u := func(p *posynomial.Path) string {
				if p == nil {
					return "-"
				}
				return p.Unicode()
			}
			got := []string{"undecided", "o", "Theta", "omega", "O", "Omega", "incomparable"}[r.Relation]
			if got == row["relation"] {
				got = "ok"
			}
			fmt.Println(got, time.Since(t0).Milliseconds(), row["input"], c.When, r.Obstacle, "|", u(r.Smaller), "|", u(r.Alike), "|", u(r.Larger), "|", r.SmallerWhen.Unicode(), "|", r.LargerWhen.Unicode())
		}
	}
	_, _, _, _ = math.Pi, rand.Int, assert.True, asymptotic.True
}
