package posynomial

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxMonomials bounds a sum of products of powers.
const maxMonomials = 64

// roughTerms returns products whose sum is of the order of e, if none of them is negative. It opens up
// the maxima, and the positive powers of sums, for which opens holds. Vet fails on a term inside them
// that may be negative.
func (a *algebra) roughTerms(e shape.Sum, opens func(*expr.Expr) bool, vet func(shape.Term)) []shape.Term {
	var terms []shape.Term
	for _, t := range e {
		i := slices.IndexFunc(t.Factors, func(f shape.Factor) bool {
			kind := f.Base.Op()
			return (kind == expr.OpAdd || kind == expr.OpMax) && opens(f.Base) && !opens(f.Exponent.Expr()) &&
				!f.Exponent.Depends(a.opts.Var) && a.Sign(a.constant(f.Exponent.Expr())) > 0
		})
		if i < 0 {
			terms = append(terms, t)
			continue
		}
		f, rest := t.Factors[i], shape.Sum{t.Drop(i)}
		for _, arg := range f.Base.Args() {
			a.Spend(len(t.Factors))
			for _, inner := range a.roughTerms(a.form.Of(arg), opens, vet) {
				vet(inner)
				terms = append(terms, a.roughTerms(a.form.Mul(rest, a.form.Pow(shape.Sum{inner}, f.Exponent)), opens, vet)...)
			}
		}
		if len(terms) > maxMonomials {
			exact.Stuck("there are too many terms")
		}
	}
	return terms
}

// monomial is a positive coefficient times powers of the unknowns.
type monomial struct {
	coef   *expr.Expr
	powers linear
	// from holds the terms that were balanced to give it.
	from []*expr.Expr
}

func (m minimiser) monomial(t shape.Term) monomial {
	result := monomial{powers: make(linear, len(m.unknowns))}
	coef := shape.Term{Coef: big.NewRat(int64(t.Coef.Sign()), 1)}
	for _, f := range t.Factors {
		i := slices.IndexFunc(m.unknowns, func(u Unknown) bool { return f.Base.Equal(expr.Symbol(u.Name)) })
		switch exponent := f.Exponent.Expr(); {
		case i >= 0 && !m.moves(exponent) && !exponent.Has(m.opts.Var):
			result.powers[i], result.from = m.constant(exponent), []*expr.Expr{t.Expr()}
		case m.moves(f.Expr()):
			exact.Stuck("%s is no power of an unknown", f.Expr().Unicode())
		case len(f.Expr().Names()) > 0 || op.HasClass(f.Expr()) || m.signOf(shape.Sum{shape.Monic(f)}) <= 0:
			coef.Factors = append(coef.Factors, f)
		}
	}
	if result.coef = coef.Expr(); m.signOf(shape.Sum{coef}) <= 0 {
		exact.Stuck("%s is not known to be positive, so terms may cancel", t.Expr().Unicode())
	}
	return result
}

// times returns x·yᵖ.
func (m minimiser) times(x, y monomial, p exact.Const) monomial {
	from := slices.Clone(x.from)
	for _, term := range y.from {
		if !slices.Contains(from, term) {
			from = append(from, term)
		}
	}
	return monomial{m.tidy(expr.Mul(x.coef, expr.Pow(y.coef, m.tree(p)))), m.Plus(x.powers, p, y.powers), from}
}

func (m minimiser) formula(x monomial) *expr.Expr {
	e := x.coef
	for i, p := range x.powers {
		e = expr.Mul(e, expr.Pow(expr.Symbol(m.unknowns[i].Name), m.tree(p)))
	}
	return e
}

// byOrder removes the unknowns in turn. Up to a constant factor, the least value of a sum of powers of x
// is the sum, over each rising and each falling term, of the value at which the two meet.
func (m minimiser) byOrder(f *expr.Expr) Optimum {
	var terms []monomial
	for _, t := range m.roughTerms(m.withoutMargins(m.form.Of(f)), m.moves, func(t shape.Term) { m.monomial(t) }) {
		terms = append(terms, m.monomial(t))
	}
	if m.isNumerical(terms) {
		exact.Stuck("there is no closed form, and with numbers alone no order to find")
	}
	uniform := Choice{At: make([]*expr.Expr, len(m.unknowns))}
	for i := range m.unknowns {
		terms, uniform.At[i] = m.remove(terms, i)
	}
	best := Optimum{Choice: Choice{At: make([]*expr.Expr, len(m.unknowns))}, Attained: !slices.ContainsFunc(uniform.At, isEnd)}
	for i := range slices.Backward(m.unknowns) {
		uniform.At[i] = m.tidy(withValues(uniform.At[i], m.unknowns[i+1:], uniform.At[i+1:]))
		best.At[i] = m.pruned(uniform.At[i])
	}
	uniform.Minimum, best.Minimum = m.total(terms), m.total(m.largest(terms))
	if balanced := m.largest(slices.DeleteFunc(terms, func(t monomial) bool { return len(t.from) < 2 })); len(balanced) > 0 {
		best.Balanced = balanced[0].from
	}
	if !uniform.Minimum.Equal(best.Minimum) {
		best.Uniform = &uniform
	}
	best.Minimum = m.pruned(best.Minimum)
	return best
}

// withoutMargins puts a in place of each factor a + b·xᵖ that the bound on x keeps within a numerical
// factor of it, as η ≤ 1/L keeps 2 − Lη.
func (m minimiser) withoutMargins(f shape.Sum) shape.Sum {
	var sum shape.Sum
	for _, t := range f {
		product := shape.Sum{{Coef: t.Coef}}
		for _, factor := range t.Factors {
			for _, u := range m.unknowns {
				fixed, moving := m.form.Of(factor.Base).Partition(u.Name)
				top, exponent := u.bound(1), factor.Exponent.Expr()
				if top == nil || len(fixed) == 0 || len(moving) != 1 || m.moves(exponent) || exponent.Has(m.opts.Var) {
					continue
				}
				rising, ok := m.powers(moving, u.Name)
				ratio := m.form.Normal(op.With(expr.Div(moving.Expr(), fixed.Expr()), u.Name, top))
				if ok && m.Sign(rising[0].p) > 0 && len(ratio.Names()) == 0 && m.holds(ratio, expr.Greater, expr.Int(-1)) {
					factor.Base = fixed.Expr()
				}
			}
			product = m.form.Mul(product, m.form.Of(factor.Expr()))
		}
		sum = append(sum, product...)
	}
	return sum
}

// isNumerical reports whether the terms and the bounds hold no name but the unknowns.
func (m minimiser) isNumerical(terms []monomial) bool {
	named := func(e *expr.Expr) bool { return len(e.Names()) > 0 }
	return !slices.ContainsFunc(terms, func(t monomial) bool { return named(t.coef) }) &&
		!slices.ContainsFunc(m.unknowns, func(u Unknown) bool {
			return slices.ContainsFunc(u.Bounds, func(c expr.Comparison) bool { return named(c.Right) })
		})
}

// remove returns the terms that are left when unknown i is at its best, and that value. The least of
// the points past which one rising term exceeds all the falling ones keeps each term below what is left.
func (m minimiser) remove(terms []monomial, i int) (left []monomial, at *expr.Expr) {
	var bySlope [3][]monomial
	for _, t := range terms {
		slope := m.Sign(t.powers.At(i)) + 1
		bySlope[slope] = append(bySlope[slope], t)
	}
	left = bySlope[1]
	put := func(t, x monomial) {
		t = m.times(t, x, t.powers[i])
		if t.powers[i] = (exact.Const{}); len(left) == maxMonomials {
			exact.Stuck("there are too many terms")
		}
		if !slices.ContainsFunc(left, func(old monomial) bool { return old.coef.Equal(t.coef) && old.powers.Same(t.powers) }) {
			left = append(left, t)
		}
	}
	for _, up := range bySlope[2] {
		var farthest *expr.Expr
		for _, down := range bySlope[0] {
			x := m.times(monomial{coef: expr.Int(1)}, m.times(down, up, exact.Int(-1)), m.Inv(m.Sub(up.powers[i], down.powers[i])))
			x.powers[i] = exact.Const{}
			put(up, x)
			farthest = extreme(expr.OpMax, farthest, m.formula(x))
		}
		at = extreme(expr.OpMin, at, farthest)
	}
	if at == nil && len(bySlope[0])+len(bySlope[2]) == 0 {
		at = expr.Int(1)
	}
	for _, side := range [...]int{1, -1} {
		bound := m.unknowns[i].bound(side)
		if bound == nil || at == nil && len(bySlope[1-side]) == 0 {
			continue
		}
		if !m.holds(bound, expr.Greater, expr.Int(0)) {
			exact.Stuck("the bound %s is not known to be positive", bound.Unicode())
		}
		for _, t := range bySlope[1-side] {
			put(t, monomial{coef: bound})
		}
		at = tighter(side, at, bound)
	}
	if at == nil {
		at = endOn(len(bySlope[0]) - len(bySlope[2]))
	}
	return left, at
}

// extreme returns the min or max of two trees, of which either may be nil.
func extreme(kind expr.Op, x, y *expr.Expr) *expr.Expr {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	case x.Op() == kind:
		return expr.New(kind, append(slices.Clip(x.Args()), y)...)
	}
	return expr.New(kind, x, y)
}

// negligible reports whether x = o(y) is proved as the variable grows.
func (m minimiser) negligible(x, y *expr.Expr) bool {
	if m.moves(x) || m.moves(y) {
		return false
	}
	m.Spend(engineCost / 10)
	answer, err := asymptotic.Limit(m.ctx, expr.Div(x, y), m.opts)
	return err == nil && len(answer.Cases) == 1 && answer.Cases[0].Result.Kind == asymptotic.Zero
}

func (m minimiser) largest(terms []monomial) []monomial {
	var kept []monomial
	for _, t := range terms {
		if !slices.ContainsFunc(kept, func(old monomial) bool { return m.negligible(t.coef, old.coef) }) {
			kept = append(slices.DeleteFunc(kept, func(old monomial) bool { return m.negligible(old.coef, t.coef) }), t)
		}
	}
	return kept
}

func (m minimiser) total(terms []monomial) *expr.Expr {
	sum := expr.Int(0)
	for _, t := range terms {
		sum = expr.Add(sum, t.coef)
	}
	return m.tidy(sum)
}

// pruned drops from each min and max in e the arguments that do not count once the variable is large.
func (m minimiser) pruned(e *expr.Expr) *expr.Expr {
	return m.tidy(e.Replace(func(node *expr.Expr) *expr.Expr {
		kind := node.Op()
		if kind != expr.OpMin && kind != expr.OpMax {
			return nil
		}
		beats := func(x, y *expr.Expr) bool {
			return m.holds(x, map[expr.Op]expr.Relation{expr.OpMax: expr.GreaterOrEqual, expr.OpMin: expr.LessOrEqual}[kind], y)
		}
		var args []*expr.Expr
		for _, arg := range node.Args() {
			if arg = m.pruned(arg); !slices.ContainsFunc(args, func(old *expr.Expr) bool { return old.Equal(arg) || beats(old, arg) }) {
				args = append(slices.DeleteFunc(args, func(old *expr.Expr) bool { return beats(arg, old) }), arg)
			}
		}
		var kept *expr.Expr
		for _, arg := range args {
			kept = extreme(kind, kept, arg)
		}
		return kept
	}))
}
