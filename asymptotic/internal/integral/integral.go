// Package integral finds the definite integrals of a first course in closed form, or else as series.
package integral

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxDepth bounds the rules that are applied one within the other.
const maxDepth = 7

// Integrator integrates functions of X. All its forms are constants.
type Integrator struct {
	poly.Ring
	X string
	// Read returns the value of a tree that is free of X.
	Read func(*expr.Expr) *series.Form
	// Limit returns the finite limit of a tree at a point, from above (side 1) or below (−1).
	Limit func(e *expr.Expr, point *series.Form, side int) *series.Form
	// Rational factors a quotient of polynomials in X.
	Rational func(shape.Sum) (poly.Rational, bool)
}

// problem is an integral from a to b, with a < b.
type problem struct {
	Integrator
	p     shape.Positive
	a, b  *series.Form
	depth int
	// inSeries allows an infinite series as the result.
	inSeries bool
}

// Between integrates an f that is continuous inside the interval. It is stuck if no rule applies.
func (in Integrator) Between(f *expr.Expr, a, b *series.Form) (value *series.Form) {
	if exact.Succeeds(func() { value = problem{Integrator: in}.over(f, a, b) }) {
		return value
	}
	return problem{Integrator: in, inSeries: true}.over(f, a, b)
}

func (q problem) over(f *expr.Expr, a, b *series.Form) *series.Form {
	switch q.Forms.Sign(q.Forms.Sub(b, a)) {
	case 0:
		return series.Zero()
	case -1:
		return q.Forms.Neg(q.over(f, b, a))
	}
	positive := q.Forms.Sign(a) >= 0
	q.a, q.b, q.p = a, b, func(name string) bool { return name == q.X && positive }
	return q.of(q.p.Of(f))
}

func (q problem) of(f shape.Sum) (value *series.Form) {
	if q.depth++; q.depth > maxDepth {
		noRule()
	}
	if f = slices.DeleteFunc(slices.Clone(f), func(t shape.Term) bool { return t.Coef.Sign() == 0 }); len(f) == 0 {
		return series.Zero()
	}
	free, bound := q.p.Split(f.Product(), q.X)
	for _, rule := range [...]func(shape.Sum) *series.Form{
		q.rational, q.piecewise, q.termByTerm, q.powers, q.overRoot, q.exponential, q.trigonometric, q.bySubstitution, q.logarithmic, q.expanded,
		q.byTaylorSeries,
	} {
		q.Forms.Spend(32)
		if exact.Succeeds(func() { value = rule(bound) }) && value != nil {
			return q.Forms.Mul(q.Read(free.Expr()), value)
		}
	}
	noRule()
	return nil
}

func noRule() { exact.Stuck("an integral has no known closed form") }

// change returns F(b) − F(a).
func (q problem) change(f *expr.Expr) *series.Form {
	return q.Forms.Sub(q.Limit(f, q.b, -1), q.Limit(f, q.a, 1))
}

func (q problem) changeOf(f func(x *series.Form) *series.Form) *series.Form {
	return q.Forms.Sub(f(q.b), f(q.a))
}

func (q problem) termByTerm(f shape.Sum) *series.Form {
	if len(f) < 2 {
		return nil
	}
	total := series.Zero()
	for _, t := range f {
		total = q.Forms.Add(total, q.of(q.p.Of(t.Expr())))
	}
	return total
}

// piecewise cuts the interval where a linear function under bars changes its sign.
func (q problem) piecewise(f shape.Sum) *series.Form {
	whole := f.Expr()
	bars := op.Find(whole, func(node *expr.Expr) bool { return node.Op() == expr.OpAbs && shape.Depends(node, q.X) })
	if bars == nil {
		return nil
	}
	forms, line := q.Forms, q.polynomial(bars.Arg(0))
	if line.Degree() != 1 {
		return nil
	}
	ends := []*series.Form{q.a, q.b}
	if root := forms.Div(line[0], forms.Neg(line[1])); forms.Sign(forms.Sub(root, q.a)) > 0 && forms.Sign(forms.Sub(q.b, root)) > 0 {
		ends = slices.Insert(ends, 1, root)
	}
	total := series.Zero()
	for i, from := range ends[:len(ends)-1] {
		sign := forms.Sign(forms.Add(q.At(line, from), q.At(line, ends[i+1])))
		piece := op.Replaced(whole, bars, expr.Mul(expr.Int(int64(sign)), bars.Arg(0)))
		total = forms.Add(total, q.over(piece, from, ends[i+1]))
	}
	return total
}

func (q problem) expanded(f shape.Sum) *series.Form {
	if terms, ok := q.p.Expand(f, q.X); ok && len(f) == 1 {
		return q.termByTerm(terms)
	}
	return nil
}

// without returns the product f less its first factor that matches.
func without(f shape.Sum, match func(shape.Factor) bool) (factor shape.Factor, rest *expr.Expr, found bool) {
	factor, others, found := f.Product().Without(match)
	return factor, others.Expr(), found
}

// slope returns the slope of e, if e is linear and not constant.
func (q problem) slope(e *expr.Expr) (*expr.Expr, bool) {
	slope, _, linear := q.p.Linear(q.p.Of(e), q.X)
	return slope.Expr(), linear && len(slope) > 0
}

func (q problem) derivative(e *expr.Expr) *expr.Expr {
	slope, elementary := q.p.Derivative(q.p.Of(e), q.X)
	if !elementary {
		noRule()
	}
	return slope.Expr()
}

// byParts integrates u·v′.
func (q problem) byParts(u, v *expr.Expr) *series.Form {
	return q.Forms.Sub(q.change(expr.Mul(u, v)), q.of(q.p.Of(expr.Mul(q.derivative(u), v))))
}

// logarithmic differentiates a power of a logarithm or an arctangent, and integrates a power of x.
func (q problem) logarithmic(f shape.Sum) (value *series.Form) {
	u, rest, found := without(f, func(x shape.Factor) bool {
		k, _ := x.Exponent.Int()
		return k > 0 && (x.Base.Op() == expr.OpLog || x.Base.Op() == expr.OpAtan)
	})
	if !found {
		return nil
	}
	v := q.p.Of(expr.Mul(rest, expr.Symbol(q.X)))
	if len(v) != 1 || len(v[0].Factors) != 1 || v[0].Factors[0].Base.Name() != q.X || v[0].Factors[0].Exponent.Depends(q.X) {
		return nil
	}
	primitive := q.p.Div(v, v[0].Factors[0].Exponent).Expr()
	if exact.Succeeds(func() { value = q.byParts(u.Expr(), primitive) }) {
		return value
	}
	// Where u has a pole, the primitive must be 0.
	return q.byParts(u.Expr(), expr.Sub(primitive, q.formula(q.Limit(primitive, q.b, -1))))
}

func (q problem) formula(f *series.Form) *expr.Expr {
	e := q.Forms.Formula(f)
	if e == nil {
		noRule()
	}
	return e
}

// bySubstitution takes h(g)·g′, for a g that occurs in f.
func (q problem) bySubstitution(f shape.Sum) (value *series.Form) {
	x, u := expr.Symbol(q.X), expr.Symbol(q.X+"′")
	try := func(g, h *expr.Expr) bool {
		return !shape.Depends(h, q.X) && exact.Succeeds(func() {
			value = q.over(op.With(h, u.Name(), x), q.Limit(g, q.a, 1), q.Limit(g, q.b, -1))
		})
	}
	whole := f.Expr()
	whole.Any(func(g *expr.Expr) bool {
		if g == whole || len(g.Args()) == 0 || !shape.Depends(g, q.X) || g.Op() == expr.OpMul || g.Op() == expr.OpDiv || g.Op() == expr.OpNeg {
			return false
		}
		if slope, linear := q.slope(g); linear {
			inverse := expr.Div(expr.Sub(u, op.With(g, q.X, expr.Int(0))), slope)
			return q.rooted(f, g) && try(g, expr.Div(op.With(whole, q.X, inverse), slope))
		}
		if g.Op() == expr.OpSqrt && g.Arg(0).Equal(x) {
			return try(g, expr.Mul(expr.Add(u, u), op.With(whole, q.X, expr.Mul(u, u))))
		}
		return try(g, q.quotient(whole, q.derivative(g)).Replace(func(node *expr.Expr) *expr.Expr {
			if node.Equal(g) {
				return u
			}
			if node.Op() == expr.OpExp && g.Op() == expr.OpExp {
				if power := q.quotient(node.Arg(0), g.Arg(0)); !shape.Depends(power, q.X) {
					return expr.Pow(u, power)
				}
			}
			return nil
		}))
	})
	return value
}

// rooted reports whether g is under a root or a logarithm in f, where a shift makes it simpler.
func (q problem) rooted(f shape.Sum, g *expr.Expr) bool {
	return slices.ContainsFunc(f.Product().Factors, func(x shape.Factor) bool {
		_, whole := x.Exponent.Int()
		return !whole && x.Base.Equal(g) || x.Base.Op() == expr.OpLog && x.Base.Arg(0).Equal(g)
	})
}

// quotient cancels equal factors, which the normal form keeps for the sake of their domain.
func (q problem) quotient(f, by *expr.Expr) *expr.Expr {
	top, bottom := q.p.Of(f).Product(), q.p.Of(by).Product()
	top.Factors = slices.Clone(top.Factors)
	bottom.Factors = slices.DeleteFunc(slices.Clone(bottom.Factors), func(x shape.Factor) bool {
		at := slices.IndexFunc(top.Factors, func(y shape.Factor) bool { return y.Base.Equal(x.Base) })
		if at >= 0 {
			top.Factors[at].Exponent = q.p.Add(top.Factors[at].Exponent, x.Exponent.Neg())
		}
		return at >= 0
	})
	top.Factors = slices.DeleteFunc(top.Factors, func(x shape.Factor) bool { return len(x.Exponent) == 0 })
	return q.p.Normal(expr.Div(top.Expr(), bottom.Expr()))
}
