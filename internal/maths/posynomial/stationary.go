package posynomial

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// exactly takes the unknowns one at a time, in any order in which each has an exact best value.
// Like each of its steps, it returns nil if it finds none.
func (m minimiser) exactly(f *expr.Expr, unknowns []Unknown) *Optimum {
	if len(unknowns) == 0 {
		return &Optimum{Choice: Choice{Minimum: m.tidy(f)}, Exact: true, Attained: true}
	}
	for i, u := range unknowns {
		first := m.step(m.form.Of(f), u)
		if first == nil {
			first = m.asShare(f, u)
		}
		if first == nil {
			continue
		}
		others := slices.Delete(slices.Clone(unknowns), i, i+1)
		best := m.exactly(first.Minimum, others)
		if best == nil {
			continue
		}
		at := m.tidy(withValues(first.At[0], others, best.At))
		if first.free && slices.ContainsFunc(u.Bounds, func(c expr.Comparison) bool { return !m.holds(at, c.Relation, c.Right) }) {
			continue
		}
		best.At = slices.Insert(best.At, i, at)
		best.Exact, best.Attained = best.Exact && first.Exact, best.Attained && first.Attained
		if len(first.Balanced) > 0 {
			best.Balanced = first.Balanced
		}
		return best
	}
	return nil
}

// withValues puts in the values of those unknowns that have one.
func withValues(e *expr.Expr, unknowns []Unknown, at []*expr.Expr) *expr.Expr {
	values := map[string]*expr.Expr{}
	for i, u := range unknowns {
		if !isEnd(at[i]) {
			values[u.Name] = at[i]
		}
	}
	return e.Substitute(values)
}

func isEnd(at *expr.Expr) bool { return at.Op() == expr.OpInfinity || at.Equal(expr.Int(0)) }

func endOn(side int) *expr.Expr {
	if side > 0 {
		return expr.New(expr.OpInfinity)
	}
	return expr.Int(0)
}

// only returns the choice of one unknown.
func only(at, minimum *expr.Expr) Choice { return Choice{[]*expr.Expr{at}, minimum} }

// power is coef·xᵖ, or coef·log x if p is 0. Its slope is the sign of its derivative.
type power struct {
	coef, whole shape.Sum
	p           exact.Const
	slope       int
}

// weight returns x times the derivative, over xᵖ.
func (m minimiser) weight(w power) *expr.Expr {
	if w.p.Is(0) {
		return w.coef.Expr()
	}
	return expr.Mul(w.coef.Expr(), m.tree(w.p))
}

// powers gathers terms by their power of x, and reports false if one is no power.
func (m minimiser) powers(terms shape.Sum, x string) (found []power, ok bool) {
	for _, t := range terms {
		coef, part := m.form.Split(t, x)
		factors := part.Product().Factors
		if len(factors) != 1 || m.moves(factors[0].Exponent.Expr()) || factors[0].Exponent.Depends(m.opts.Var) {
			return nil, false
		}
		var p exact.Const
		if f := factors[0]; f.Base.Equal(expr.Symbol(x)) {
			if p = m.constant(f.Exponent.Expr()); m.Sign(p) == 0 {
				exact.Stuck("the power %s is constant", f.Expr().Unicode())
			}
		} else if !f.Expr().Equal(op.Log(expr.Symbol(x))) {
			return nil, false
		}
		i := slices.IndexFunc(found, func(w power) bool { return w.p.Same(p) })
		if i < 0 {
			i, found = len(found), append(found, power{p: p})
		}
		found[i].coef, found[i].whole = m.form.Add(found[i].coef, coef), append(found[i].whole, t)
	}
	for i, w := range found {
		if found[i].slope = m.signOf(w.coef); m.Sign(w.p) < 0 {
			found[i].slope *= -1
		}
	}
	return found, !slices.ContainsFunc(found, func(w power) bool { return w.slope == 0 })
}

// step finds the exact best value of one unknown, in terms of the others.
func (m minimiser) step(f shape.Sum, u Unknown) (best *Optimum) {
	f, ok := m.form.Expand(f, u.Name)
	if !ok {
		return nil
	}
	fixed, moving := f.Partition(u.Name)
	switch terms, arePowers := m.powers(moving, u.Name); {
	case len(moving) == 0:
		best = &Optimum{Choice: only(expr.Int(1), expr.Int(0)), Exact: true, Attained: true, free: true}
	case !arePowers:
		best = m.inside(moving, u)
	case !slices.ContainsFunc(terms, func(w power) bool { return w.slope != terms[0].slope }):
		if side := -terms[0].slope; u.bound(side) != nil {
			best = m.atBound(moving, u, side)
		} else if !slices.ContainsFunc(terms, func(w power) bool { return m.Sign(w.p) != w.slope }) {
			best = &Optimum{Choice: only(endOn(side), expr.Int(0)), Exact: true}
		}
	case len(terms) == 2:
		best = m.stationary(terms, u)
	}
	if best == nil || len(fixed) == 0 {
		return best
	}
	// Rounding a count costs a constant factor only if nothing is taken away.
	if !best.Exact && slices.ContainsFunc(fixed, func(t shape.Term) bool { return m.signOf(shape.Sum{t}) <= 0 }) {
		return nil
	}
	best.Minimum = expr.Add(best.Minimum, fixed.Expr())
	return best
}

// atBound puts the unknown at its bound on that side.
func (m minimiser) atBound(f shape.Sum, u Unknown, side int) *Optimum {
	bounds := u.boundsOn(side)
	for _, tightest := range u.boundsOn(side) {
		if !slices.ContainsFunc(bounds, func(other expr.Comparison) bool {
			return other != tightest && !m.holds(tightest.Right, other.Relation|^tightest.Relation&expr.Equal, other.Right)
		}) {
			u.Bounds, bounds = expr.Clause{tightest}, expr.Clause{tightest}
			break
		}
	}
	// Of a strict bound and another, it must be known which is met.
	if slices.ContainsFunc(bounds, func(c expr.Comparison) bool { return isStrict(c) != isStrict(bounds[0]) }) {
		return nil
	}
	at, strict := u.bound(side), isStrict(bounds[0])
	integer := shape.Integer(at, func(name string) bool { return name == m.opts.Var }, func(k *expr.Expr) bool { return k.Op() == expr.OpNumber })
	if u.Whole && (strict || !integer) {
		return nil
	}
	return &Optimum{Choice: only(at, op.With(f.Expr(), u.Name, at)), Exact: true, Attained: !strict}
}

// stationary takes a·xᵖ + b·x^q with p > q, whose derivative changes from negative to positive once.
func (m minimiser) stationary(terms []power, u Unknown) *Optimum {
	up, down := terms[0], terms[1]
	if up.slope < 0 {
		up, down = down, up
	}
	spread := m.Sub(up.p, down.p)
	positive := m.Sign(up.p) > 0 && m.Sign(down.p) < 0
	if m.Sign(spread) <= 0 || u.Whole && !positive {
		return nil
	}
	ratio := expr.Neg(expr.Div(m.weight(down), m.weight(up)))
	raised := func(p exact.Const) *expr.Expr { return expr.Pow(ratio, m.tree(m.Div(p, spread))) }
	at := raised(exact.Int(1))
	whole := slices.Concat(up.whole, down.whole)
	for _, side := range [...]int{-1, 1} {
		if bound := u.bound(side); bound != nil && m.holds(at, exact.SignSet(side), bound) {
			return m.atBound(whole, u, side)
		}
	}
	value := op.With(whole.Expr(), u.Name, at)
	if !up.p.Is(0) && !down.p.Is(0) {
		share := m.tree(m.Sub(exact.Int(1), m.Div(up.p, down.p)))
		value = expr.Mul(expr.Mul(share, up.coef.Expr()), raised(up.p))
	}
	return &Optimum{Choice: only(at, value), Exact: !u.Whole, Attained: true, Balanced: []*expr.Expr{up.whole.Expr(), down.whole.Expr()}, free: true}
}

// inside looks into a rising function of something that has an exact least value.
func (m minimiser) inside(f shape.Sum, u Unknown) *Optimum {
	coef, part := m.form.Split(f.Product(), u.Name)
	factors := part.Product().Factors
	if len(f) != 1 || m.signOf(coef) <= 0 {
		return nil
	}
	var inner shape.Sum
	var outer func(*expr.Expr) *expr.Expr
	first := factors[0]
	isSum := func(f shape.Factor) bool { return f.Base.Op() == expr.OpAdd && m.form.Holds(f.Base) }
	switch i := slices.IndexFunc(factors, isSum); {
	case i >= 0 && m.form.Holds(part.Expr()):
		p := factors[i].Exponent
		// A power that grows makes more than a constant factor of the cost of rounding a count.
		if m.moves(p.Expr()) || u.Whole && p.Depends(m.opts.Var) || p.Same(shape.Int(1)) || m.signOf(p) <= 0 {
			return nil
		}
		inner = m.form.Pow(part, m.form.Div(shape.Int(1), p))
		outer = func(e *expr.Expr) *expr.Expr { return expr.Pow(e, p.Expr()) }
	case !u.Whole && !slices.ContainsFunc(factors, func(f shape.Factor) bool { return !m.form.Holds(f.Base) }) &&
		slices.ContainsFunc(factors, func(f shape.Factor) bool { return f.Exponent.Depends(u.Name) }):
		for _, f := range factors {
			inner = m.form.Add(inner, m.form.Mul(f.Exponent, m.form.Of(m.tidy(op.Log(f.Base)))))
		}
		outer = op.Exp
	case len(factors) == 1 && first.Base.Op() == expr.OpMax && first.Exponent.Same(shape.Int(1)):
		best := m.crossing(first.Base, u)
		if best != nil {
			best.Minimum = expr.Mul(coef.Expr(), best.Minimum)
		}
		return best
	default:
		return nil
	}
	best := m.step(inner, u)
	if best != nil {
		best.Minimum = expr.Mul(coef.Expr(), outer(best.Minimum))
	}
	return best
}

// asShare takes an f that holds x and U − x, as a/x + b/(1 − x) does, for an x that is at most U. Both
// are simple in the odds y = x/(U − x), which take the name of x.
func (m minimiser) asShare(f *expr.Expr, u Unknown) *Optimum {
	x, one, bound := expr.Symbol(u.Name), expr.Int(1), u.bound(1)
	if u.Whole || bound == nil {
		return nil
	}
	// root returns the U at which a difference a − b·x is 0, with its a.
	root := func(e *expr.Expr) (top, a *expr.Expr) {
		if e.Op() != expr.OpSub || !m.form.Holds(e.Arg(0)) || !m.form.Holds(e.Arg(1)) {
			return nil, nil
		}
		if top = m.form.Normal(expr.Div(expr.Mul(e.Arg(0), x), e.Arg(1))); m.moves(top) || m.moves(e.Arg(0)) {
			return nil, nil
		}
		return top, e.Arg(0)
	}
	var whole *expr.Expr
	if !f.Any(func(e *expr.Expr) bool {
		whole, _ = root(e)
		return whole != nil && m.holds(bound, expr.LessOrEqual, whole)
	}) {
		return nil
	}
	share := func(odds *expr.Expr) *expr.Expr { return expr.Div(whole, expr.Add(one, expr.Div(one, odds))) }
	best := m.step(m.form.Of(f.Replace(func(e *expr.Expr) *expr.Expr {
		if top, a := root(e); top != nil && top.Equal(whole) {
			return expr.Div(a, expr.Add(one, x))
		}
		if e.Equal(x) {
			return share(x)
		}
		return nil
	})), Unknown{Name: u.Name})
	if best == nil || !best.Attained {
		return nil
	}
	best.At[0], best.Balanced = share(best.At[0]), nil
	return best
}

// crossing takes the larger of a rising and a falling power, which is least where they meet.
func (m minimiser) crossing(larger *expr.Expr, u Unknown) *Optimum {
	var terms []power
	for _, arg := range larger.Args() {
		found, ok := m.powers(m.form.Of(arg), u.Name)
		if !ok || len(found) != 1 || m.Sign(found[0].p) != found[0].slope {
			return nil
		}
		terms = append(terms, found[0])
	}
	if len(terms) != 2 || terms[0].slope == terms[1].slope {
		return nil
	}
	a, b := terms[0], terms[1]
	if a.slope < 0 {
		a, b = b, a
	}
	raised := func(p exact.Const) *expr.Expr {
		return expr.Pow(expr.Div(b.coef.Expr(), a.coef.Expr()), m.tree(m.Div(p, m.Sub(a.p, b.p))))
	}
	choice := only(raised(exact.Int(1)), expr.Mul(a.coef.Expr(), raised(a.p)))
	return &Optimum{Choice: choice, Exact: !u.Whole, Attained: true, Balanced: larger.Args(), free: true}
}
