package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxSummandPeriod is the longest period whose terms are gathered into one.
const maxSummandPeriod = 12

// periodicSum adds up whole periods, which makes a sum without that period, and then the terms left over.
func (r *reader) periodicSum(summand *expr.Expr, s span, modulus int, whole *expr.Expr) *series.Form {
	origin, blocks := series.Zero(), span{index: s.index, low: series.Zero()}
	if s.low.Top == nil {
		origin = s.low
	}
	// upTo returns the number of whole periods up to a limit, and the sum of the terms after them.
	upTo := func(limit *series.Form) (periods, rest *series.Form) {
		among := func(skipped int) *series.Form {
			return r.floor(r.Scale(r.Plus(r.Sub(limit, origin), modulus-skipped), exact.Ratio(1, modulus)))
		}
		periods, rest = among(modulus-1), series.Zero()
		for i := range modulus - 1 {
			if taken := r.Sub(among(i), periods); !taken.Empty() {
				term := r.termInClass(summand, s.index, modulus, r.Plus(origin, i))
				rest = r.Add(rest, r.Mul(taken, r.readAt(term, s.index, periods)))
			}
		}
		return periods, rest
	}
	total := series.Zero()
	if !r.fades(summand, s.index) {
		if whole = nil; s.endless() {
			exact.Stuck("the terms %s are not known to tend to 0", summand.Unicode())
		}
	}
	if !s.endless() {
		blocks.high, total = upTo(s.high)
		blocks.high = r.Plus(blocks.high, -1)
	}
	if s.low.Top != nil {
		var before *series.Form
		blocks.low, before = upTo(r.Plus(s.low, -1))
		total = r.Sub(total, before)
	}
	return r.Add(total, r.growingSum(r.period(summand, s.index, modulus, origin), blocks, whole))
}

// fades reports whether a function of the index is proved to tend to 0.
func (g *region) fades(e *expr.Expr, index string) bool {
	return !slices.ContainsFunc(g.classesOf(e, index), func(found sighting[*series.Form]) bool {
		t := g.Lead(found.seen)
		return !t.Coef.Is(0) && g.Growth(t.Monomial) >= 0
	})
}

// classesOf reads a function of the index in each of its residue classes.
func (g *region) classesOf(e *expr.Expr, index string) []sighting[*series.Form] {
	return cover(g, scene{modulus: 1}, func(r *reader) *series.Form { return r.readAt(e, index, r.N.Form()) })
}

func periodOf[T any](classes []sighting[T]) int {
	return slices.MaxFunc(classes, func(a, b sighting[T]) int { return a.modulus - b.modulus }).modulus
}

// period returns the sum of the terms from origin + modulus·index to the end of that period.
func (g *region) period(summand *expr.Expr, index string, modulus int, origin *series.Form) *expr.Expr {
	total := g.termInClass(summand, index, modulus, origin)
	for i := 1; i < modulus; i++ {
		total = expr.Add(total, g.termInClass(summand, index, modulus, g.Plus(origin, i)))
	}
	return total
}

// termInClass returns the term at first + modulus·index, with the values that its periodic parts have there.
func (g *region) termInClass(summand *expr.Expr, index string, modulus int, first *series.Form) *expr.Expr {
	offset := g.Formula(first)
	if modulus > maxSummandPeriod || offset == nil || first.Wobbles {
		exact.Stuck("the terms of a sum have no period up to %d", maxSummandPeriod)
	}
	place := expr.Add(expr.Mul(expr.Int(int64(modulus)), expr.Symbol(index)), offset)
	return g.ofIndex().steadied(with(summand, index, place), index)
}

// steadied writes out the signs, sines and floors of polynomials that are polynomials themselves.
// For those, what holds of a residue class holds from its first member on.
func (r *reader) steadied(e *expr.Expr, index string) *expr.Expr {
	if len(e.Args()) == 0 || !shape.Depends(e, index) || e.Op().IsBinder() || e.Op() == expr.OpSequence || isClass(e) {
		return e
	}
	args := make([]*expr.Expr, len(e.Args()))
	for i, arg := range e.Args() {
		args[i] = r.steadied(arg, index)
	}
	e = expr.New(e.Op(), args...)
	valueOf := func(periodic, argument *expr.Expr) (value *expr.Expr) {
		if _, polynomial := shape.Plain().Polynomial(shape.Plain().Of(argument), index); polynomial {
			_ = exact.Catch(func() { // What is not steady stays as it is.
				if f := r.readAt(periodic, index, r.N.Form()); !f.Wobbles && !f.Series {
					value = r.Formula(f)
				}
			}, exact.Obstacle, exact.Periodic)
		}
		return value
	}
	switch e.Op() {
	case expr.OpSin, expr.OpCos, expr.OpTan, expr.OpFloor, expr.OpCeil:
		if value := valueOf(e, args[0]); value != nil {
			return with(value, r.Variable, expr.Symbol(index))
		}
	case expr.OpPow:
		if shape.Depends(args[0], index) || r.Sign(r.read(args[0])) >= 0 {
			break
		}
		if sign := valueOf(expr.Pow(expr.Int(-1), args[1]), args[1]); sign != nil {
			return expr.Mul(sign, expr.Pow(expr.Neg(args[0]), args[1]))
		}
	}
	return e
}
