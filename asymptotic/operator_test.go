package asymptotic_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Each function is taken at arguments that tend to a point, and its limit is held against the value there.
func TestEveryOperatorHasARule(t *testing.T) {
	special := map[expr.Op]string{
		expr.OpLambertWLower: "lambertw(-1/5-x,-1)", expr.OpDoubleFactorial: "floor(7.5+x)!!", expr.OpLogStar: "logstar(20+x,2)",
		expr.OpSum: "sum(t+x,t,1,4)", expr.OpProd: "prod(t+x,t,1,4)", expr.OpNumber: "2.5", expr.OpSymbol: "x",
	}
	for o := range op.All() {
		var e *expr.Expr
		switch text, found := special[o]; {
		case found:
			e = parse(t, text)
		case o == expr.OpInfinity || o == expr.OpRecurrence || o == expr.OpSequence:
			continue
		default:
			e = expr.New(o, []*expr.Expr{parse(t, "7/2+x"), parse(t, "5/4-x")}[:op.Of(o).Least]...)
		}
		at := func(x string) *expr.Expr { return e.Substitute(map[string]*expr.Expr{"x": parse(t, x)}) }
		if o.IsClass() {
			want := asymptotic.Zero
			if o == expr.OpBigOmega || o == expr.OpLittleOmega || o == expr.OpOmegaTilde {
				want = asymptotic.Depends
			}
			assert.Equal(t, want, limitOf(t, expr.Div(at("1/n"), expr.Symbol("n"))).Kind, o)
		} else {
			assertLimit(t, at("0").String(), limitOf(t, at("1/n")), nil, o)
		}
	}
}

func TestMalformedTreesAreRefused(t *testing.T) {
	n := expr.Symbol("n")
	for _, e := range []*expr.Expr{expr.New(expr.OpLog, expr.Int(8), expr.Int(2)), expr.New(200, n), expr.Add(n, nil), expr.New(expr.OpInfinity)} {
		_, err := asymptotic.Limit(t.Context(), e, asymptotic.Options{})
		require.Error(t, err)
		_, err = asymptotic.Compare(t.Context(), n, e, asymptotic.Options{})
		require.Error(t, err)
		assert.Same(t, e, asymptotic.Simplify(t.Context(), e, asymptotic.Options{}))
	}
}

func TestARecurrenceIsAnObstacle(t *testing.T) {
	n := expr.Symbol("n")
	halving := expr.Recurrence{Left: expr.Sequence("T", n), Relation: expr.Equal, Right: parse(t, "T(n-1)/2"), Index: "n", At: n}
	assert.Equal(t, asymptotic.Undecided, limitOf(t, halving.Expr()).Kind)
}
