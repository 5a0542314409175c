package parser_test

import (
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// regrouped returns e with each product grouped from the left and its sign on the first factor,
// which is all that printing may change.
func regrouped(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch node.Op() {
		case expr.OpMul:
			return times(regrouped(node.Arg(0)), regrouped(node.Arg(1)))
		case expr.OpNeg:
			return minus(regrouped(node.Arg(0)))
		default:
			return nil
		}
	})
}

func times(x, y *expr.Expr) *expr.Expr {
	if y.Op() == expr.OpMul {
		return expr.Mul(times(x, y.Arg(0)), y.Arg(1))
	}
	return expr.Mul(x, y)
}

func minus(x *expr.Expr) *expr.Expr {
	if x.Op() == expr.OpMul || x.Op() == expr.OpDiv {
		return expr.New(x.Op(), minus(x.Arg(0)), x.Arg(1))
	}
	return expr.Neg(x)
}

func requireRoundTrip(t *testing.T, tree *expr.Expr) {
	t.Helper()
	want := regrouped(tree)
	for _, text := range []string{tree.String(), tree.Unicode(), tree.LaTeX()} {
		reading, err := parser.Parse(text)
		require.NoError(t, err, "%s printed as %s", tree, text)
		require.True(t, want.Equal(reading.Expr), "%s printed as %s was read as %s", want, text, reading.Expr)
		if !tree.Has("H_T") && !tree.Has("H_t") { // which may always be the harmonic number
			require.Empty(t, reading.Notes, "%s printed as %s", tree, text)
		}
	}
	decoder := xml.NewDecoder(strings.NewReader(tree.MathML()))
	for {
		if _, err := decoder.Token(); err != nil {
			require.ErrorIs(t, err, io.EOF, "MathML of %s", tree)
			return
		}
	}
}

func randomLeaf(rng *rand.Rand) *expr.Expr {
	// Many of these could join a neighbour or a bracket to make a word or a function.
	names := strings.Fields("n n n n L T l g m u p i x E H f a s alpha delta epsilon gamma Gamma zeta Theta omega " +
		"Sigma Pi lambda mu eta_t eta_0 rho_max c_12 w_star L_prime w_hat_t C_d_delta VC D_KL KL KL_Q_P K ell x_b")
	numbers := strings.Fields("0 1 1 2 2 3 4 10 100 1000 0.5 2.25 1e-300 2e-30 3e40 1.5e30")
	switch choice := rng.IntN(20); {
	case choice < 10:
		return expr.Symbol(names[rng.IntN(len(names))])
	case choice < 17:
		return expr.Number(decimal.RequireFromString(numbers[rng.IntN(len(numbers))]))
	case choice < 19:
		return expr.New(expr.OpE + expr.Op(rng.IntN(3)))
	}
	return expr.Sequence([]string{"T", "H", "gamma", "eta_0", "w_hat"}[rng.IntN(5)], expr.Symbol("n"))
}

func randomTree(rng *rand.Rand, depth int) *expr.Expr {
	if depth == 0 || rng.IntN(6) == 0 {
		return randomLeaf(rng)
	}
	below := func() *expr.Expr { return randomTree(rng, depth-1) }
	common := []expr.Op{expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpMul, expr.OpDiv, expr.OpDiv, expr.OpPow, expr.OpPow, expr.OpNeg, expr.OpLog, expr.OpSqrt}
	o := common[rng.IntN(len(common))]
	if rng.IntN(4) == 0 {
		all := slices.Collect(op.All())
		o = all[rng.IntN(len(all))]
	}
	return node(o, below)
}

// node returns a well-formed node of any kind. ∞ comes as the upper limit of a sum.
func node(o expr.Op, below func() *expr.Expr) *expr.Expr {
	n, t := expr.Symbol("n"), expr.Symbol("t")
	switch o {
	case expr.OpNumber:
		return expr.Int(7)
	case expr.OpSymbol:
		return n
	case expr.OpSequence:
		return expr.Sequence("T", expr.Add(n, below()))
	case expr.OpInfinity:
		return expr.New(expr.OpSum, below(), t, below(), expr.New(o))
	case expr.OpSum, expr.OpProd:
		return expr.New(o, below(), t, below(), below())
	case expr.OpRecurrence:
		right := expr.Add(expr.Sequence("Q", expr.Sub(n, expr.Int(1))), n)
		starts := []expr.Start{{At: expr.Int(0), Value: expr.Symbol("c")}}
		return expr.Recurrence{Left: expr.Sequence("Q", n), Relation: expr.LessOrEqual, Right: right, Index: "n", At: below(), Starts: starts}.Expr()
	}
	args := make([]*expr.Expr, op.Of(o).Least)
	for i := range args {
		args[i] = below()
	}
	return expr.New(o, args...)
}

func TestEveryOperatorGoesThroughEveryPrinter(t *testing.T) {
	for o := range op.All() {
		for _, arg := range []*expr.Expr{expr.Symbol("n"), expr.Int(2), expr.New(expr.OpE), expr.Sub(expr.Symbol("n"), expr.Int(1))} {
			tree := node(o, func() *expr.Expr { return arg })
			require.NoError(t, op.Check(tree))
			requireRoundTrip(t, tree)
			requireRoundTrip(t, expr.Div(expr.Mul(expr.Symbol("c"), expr.Pow(tree, expr.Int(2))), tree))
		}
	}
}

func TestEveryPrinterParsesBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		requireRoundTrip(t, randomTree(rng, 1+i%4))
	}
}

func requirePlaced(t *testing.T, text string, err error) {
	t.Helper()
	if fault, ok := errors.AsType[*parser.Error](err); err != nil {
		require.True(t, ok, text)
		require.NotEmpty(t, fault.Message, text)
		require.Positive(t, fault.Column, text)
		require.LessOrEqual(t, fault.Column, utf8.RuneCountInString(text)+1, text)
	}
}

// requireAnswer checks that any text gives an error with a place, or a tree that prints and parses back.
func requireAnswer(t *testing.T, text string) {
	t.Helper()
	_, nameErr := parser.ParseName(text)
	_, conditionErr := parser.ParseCondition(text)
	reading, err := parser.Parse(text)
	for _, err := range []error{nameErr, conditionErr, err} {
		requirePlaced(t, text, err)
	}
	if err == nil && len(text) < 100 { // longer ones may print past the limits
		requireRoundTrip(t, reading.Expr)
	}
}

// Random pieces of notation reach the builder far more often than random bytes do.
func TestRandomPieces(t *testing.T) {
	pieces := strings.Split(`n;n;n;1;2;0.5;10;e;E;x;T;H;t;α;δ;γ;Γ;Σ;Θ;O; ; ;  ;+;-;−;*;/;/;^;^;_;_;!;';(;(;););{;{;};};[;];|;‖;,;.;:;=;<;√;²;⁻¹;ₙ;₂;½;`+
		`log;log ;ln;exp;sin;min;max;sum;mu;KL;tr; for ; in ; or ;range;...;∞;→;$;&;\\;\,;\frac;\sqrt;\sum;\log;\hat;\tilde;\left;\right;\mathrm;`+
		`\mathcal;\text;\over;\vee;\le;\in;\lim;\underbrace;\max;_{t=1};^{2};(n);{n};(n+1);\{;\};^*`, ";")
	rng := rand.New(rand.NewPCG(3, 4))
	for range 10_000 {
		var text strings.Builder
		for range 1 + rng.IntN(7) {
			text.WriteString(pieces[rng.IntN(len(pieces))])
		}
		requireAnswer(t, text.String())
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range []string{"formulas.tsv", "errors.tsv", "conditions.tsv"} {
		for _, fields := range table(f, file) {
			f.Add(fields[0])
		}
	}
	f.Fuzz(requireAnswer)
}
