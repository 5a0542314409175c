package expr_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

func parse(t *testing.T, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err)
	return reading.Expr
}

func TestPrinters(t *testing.T) {
	for _, c := range []struct{ ascii, unicode, latex string }{
		{"log(n)/sqrt(n)", "log n/√n", `\frac{\log n}{\sqrt{n}}`},
		{"n^(-3/4)", "n^(−3/4)", `n^{-3/4}`},
		{"n^(-2)*log(n)^2", "n⁻²·log² n", `n^{-2} \log^{2} n`},
		{"1/(sqrt(n)*log(log(n)))", "1/(√n·log log n)", `\frac{1}{\sqrt{n} \log \log n}`},
		{"n/(log(n)/log(2))", "n/log₂ n", `\frac{n}{\frac{\log n}{\log 2}}`},
		{"log(n)/delta", "log(n)/δ", `\frac{\log n}{\delta}`},
		{"log(1/delta)", "log(1/δ)", `\log\left(\frac{1}{\delta}\right)`},
		{"2*L^2*eta*T/n", "2L²ηT/n", `\frac{2 L^{2} \eta T}{n}`},
		{"l*n", "l·n", `l n`},
		{"n*(n - 1)", "n·(n − 1)", `n \cdot (n - 1)`},
		{"(n^2)/3", "n²/3", `\frac{n^{2}}{3}`},
		{"(n^2)^a", "(n²)^a", `\left(n^{2}\right)^{a}`},
		{"-1/2*e^(-n)", "(−1/2)·e⁻ⁿ", `-\frac{1}{2} e^{-n}`},
		{"w_hat_t*rho_max*L_prime", "w\u0302ₜ·ρ_max·L′", `\hat{w}_{t} \rho_{\mathrm{max}} L^{\prime}`},
		{"sum(eta_t, t, 1, T)/n", "(Σ_{t=1}^T ηₜ)/n", `\frac{\sum_{t=1}^{T} \eta_{t}}{n}`},
		{"T_n + harmonic(n)", "Tₙ + Hₙ", `T_{n} + H_{n}`},
		{"factorial(2*n)/gamma(n)", "(2n)!/Γ(n)", `\frac{(2 n)!}{\Gamma(n)}`},
		{"abs(abs(a) - floor(n))", "|abs(a) − ⌊n⌋|", `\left|\left|a\right| - \left\lfloor n\right\rfloor\right|`},
		{"Otilde(1e-300)", "Õ(1e-300)", `\tilde{O}(\text{1e-300})`},
	} {
		tree := parse(t, c.ascii)
		assert.Equal(t, c.ascii, tree.String())
		assert.Equal(t, c.unicode, tree.Unicode())
		assert.Equal(t, c.latex, tree.LaTeX())
	}
}

func TestSymPy(t *testing.T) {
	for text, want := range map[string]string{
		"4L²/(λn) + 0.25 β γ N":          "4*L**2/(Symbol('lambda')*n) + Rational('0.25')*Symbol('beta')*Symbol('gamma')*Symbol('N')",
		"-e^(-n^2) Γ(η_t) π euler_gamma": "-E**(-n**2)*gamma(eta_t)*pi*EulerGamma",
		"sum(⌈|t|⌉, t, 1, inf)":          "Sum(ceiling(Abs(t)), (t, 1, oo))",
		"prod(max(k, T_n), k, 1, n!!)":   "Product(Max(k, Function('T')(n)), (k, 1, factorial2(n)))",
		"lambertw(-1/n, -1) + O(log* n)": "LambertW(-1/n, -1) + Function('O')(Function('logstar')(n, E))",
		"T(n) ≤ T(n-1) + 1, T(0) = 2":    "[Le(Function('T')(n), Function('T')(n - 1) + 1), Eq(Function('T')(0), 2)]",
	} {
		assert.Equal(t, want, parse(t, text).SymPy())
	}
	assert.Equal(t, `Symbol('a_\')+exit(\'')`, expr.Symbol("a_')+exit('").SymPy())
}

func TestSignsAndGroupsInsideAProductNeedNoBrackets(t *testing.T) {
	a, b := expr.Symbol("a"), expr.Symbol("b")
	assert.Equal(t, "-a/b", expr.Neg(expr.Div(a, b)).String())
	assert.Equal(t, "a*b*a", expr.Mul(a, expr.Mul(b, a)).String())
	assert.Equal(t, "a - (-1/2)", expr.Sub(a, expr.Rat(big.NewRat(-1, 2))).String())
}

func TestMathML(t *testing.T) {
	assert.Equal(t, `<math xmlns="http://www.w3.org/1998/Math/MathML"><mrow><mfrac>`+
		`<mrow><msub><mi>η</mi><mrow><mi>t</mi></mrow></msub></mrow><mrow><msqrt><mi>n</mi></msqrt></mrow>`+
		`</mfrac></mrow></math>`, parse(t, "eta_t/sqrt(n)").MathML())
}

func TestNamesStayText(t *testing.T) {
	assert.NotContains(t, expr.Symbol("<script>_<b>").MathML(), "<script>")
	assert.NotContains(t, expr.Symbol(`\input{x}`).LaTeX(), `\input`)
}

func TestSumsBindTheirIndex(t *testing.T) {
	tree := parse(t, "sum(c*t*eta_t, t, 1, T) * k")
	assert.Equal(t, []string{"T", "c", "eta_t", "k"}, tree.Names())
	assert.False(t, tree.Has("t"))
	assert.True(t, tree.Has("T"))
	values := map[string]*expr.Expr{"t": expr.Int(5), "eta_t": parse(t, "1/t"), "T": parse(t, "n")}
	assert.Equal(t, "sum(c*t*(1/t), t, 1, n)*k", tree.Substitute(values).String())
}

func BenchmarkPrintLongSum(b *testing.B) {
	reading, err := parser.Parse(strings.Repeat("c*log(n)/n^2 + ", 3000) + "1")
	require.NoError(b, err)
	for b.Loop() {
		_ = reading.Expr.Unicode()
	}
}
