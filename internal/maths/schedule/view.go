package schedule

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// view is a solver for a y whose values give a part of the unknown's domain, as y + 2 does. The two
// share their name. In a view, a term such as k·log(n/k) may be positive and separate.
type view struct {
	*solver
	// outer is the unknown in terms of y, and inner is y in terms of the unknown.
	outer, inner *expr.Expr
	// provided says which part it is, unless the user has said so.
	provided *expr.Comparison
	// cut is set if its edge is no edge of the problem, so that a best value there means nothing.
	cut bool
}

func (v view) isWhole() bool { return v.outer.Op() == expr.OpSymbol }

// reversed reports whether the unknown falls as y grows.
func (v view) reversed() bool { return v.trend(v.outer) == expr.Less }

// of returns f in terms of y.
func (v view) of(f *expr.Expr) *expr.Expr {
	if v.isWhole() {
		return f
	}
	return v.form.Normal(v.at(f, v.outer))
}

// back returns a term in y as one in the unknown, for y far out.
func (v view) back(term *expr.Expr) *expr.Expr {
	if v.isWhole() {
		return term
	}
	return v.form.Normal(v.at(term, v.inner.Arg(0)))
}

// views lists the whole domain, its parts within each assumed bound, and those in which a logarithm
// or a difference 1 − u in f is positive.
func (s *solver) views(f *expr.Expr) []view {
	x, two := s.unknown(), expr.Int(2)
	views := []view{{solver: s, outer: x, inner: x}}
	for _, limit := range s.givenLimits() {
		if v, found := s.beyond(reciprocal(limit.ratio()), one()); found {
			v.provided = nil
			views = append(views, v)
		}
	}
	f.Any(func(e *expr.Expr) bool {
		var v view
		var found bool
		switch {
		case !e.Has(s.x) || e.Op() != expr.OpLog && e.Op() != expr.OpSub || s.signs(e) == expr.Greater:
		case e.Op() == expr.OpSub:
			v, found = s.beyond(expr.Div(e.Arg(0), e.Arg(1)), one())
			v.provided = &expr.Comparison{Left: e.Arg(1), Relation: expr.Less, Right: e.Arg(0)}
		case s.domain == Count && e.Arg(0).Equal(x):
			v, found = view{solver: s, outer: expr.Add(x, one()), inner: expr.Sub(x, one())}, true
			v.provided = &expr.Comparison{Left: x, Relation: expr.GreaterOrEqual, Right: two}
		default:
			v, found = s.beyond(e.Arg(0), two)
			v.cut = true
		}
		if found && !slices.ContainsFunc(views, func(old view) bool { return old.outer.Equal(v.outer) }) {
			views = append(views, v)
		}
		return false
	})
	return views
}

// beyond returns the view in which u = edge + y, if u is a positive multiple of a power of the unknown.
func (s *solver) beyond(u, edge *expr.Expr) (view, bool) {
	coef, power := s.form.Split(s.form.Of(u).Product(), s.x)
	factors := power.Product().Factors
	if len(factors) != 1 || !factors[0].Base.Equal(s.unknown()) || factors[0].Exponent.Depends(s.x) || factors[0].Exponent.Depends(s.n) ||
		s.signs(coef.Expr()) != expr.Greater || s.signs(factors[0].Exponent.Expr())&expr.Equal != 0 {
		return view{}, false
	}
	positive := *s
	positive.domain = Positive
	outer := s.form.Normal(expr.Pow(expr.Div(expr.Add(s.unknown(), edge), coef.Expr()), reciprocal(factors[0].Exponent.Expr())))
	return view{&positive, outer, expr.Sub(u, edge), &expr.Comparison{Left: u, Relation: expr.GreaterOrEqual, Right: edge}, false}, true
}
