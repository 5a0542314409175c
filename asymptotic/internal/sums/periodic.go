package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// MaxSummandPeriod is the longest period whose terms are gathered into one.
const MaxSummandPeriod = 12

// periodicSum adds up whole periods, which makes a sum without that period, and then the terms left over.
func (r Summer) periodicSum(summand *expr.Expr, s reading.Span, modulus int, whole *expr.Expr) *series.Form {
	origin, blocks := series.Zero(), reading.Span{Index: s.Index, Low: series.Zero()}
	if s.Low.Top == nil {
		origin = s.Low
	}
	// upTo returns the number of whole periods up to a limit, and the sum of the terms after them.
	upTo := func(limit *series.Form) (periods, rest *series.Form) {
		among := func(skipped int) *series.Form {
			return r.Floor(r.Scale(r.Plus(r.Sub(limit, origin), modulus-skipped), exact.Ratio(1, modulus)))
		}
		periods, rest = among(modulus-1), series.Zero()
		for i := range modulus - 1 {
			if taken := r.Sub(among(i), periods); !taken.Empty() {
				term := r.termInClass(summand, s.Index, modulus, r.Plus(origin, i))
				rest = r.Add(rest, r.Mul(taken, r.ReadAt(term, s.Index, periods)))
			}
		}
		return periods, rest
	}
	total := series.Zero()
	if !r.Fades(summand, s.Index) {
		if whole = nil; s.Endless() {
			exact.Stuck("the terms %s are not known to tend to 0", summand.Unicode())
		}
	}
	if !s.Endless() {
		blocks.High, total = upTo(s.High)
		blocks.High = r.Plus(blocks.High, -1)
	}
	if s.Low.Top != nil {
		var before *series.Form
		blocks.Low, before = upTo(r.Plus(s.Low, -1))
		total = r.Sub(total, before)
	}
	return r.Add(total, r.growingSum(r.Period(summand, s.Index, modulus, origin), blocks, whole))
}

// Fades reports whether a function of the index is proved to tend to 0.
func (r Summer) Fades(e *expr.Expr, index string) bool {
	return !slices.ContainsFunc(r.ClassesOf(e, index), func(found reading.Sighting[*series.Form]) bool {
		t := r.Lead(found.Seen)
		return !t.Coef.Is(0) && r.Growth(t.Monomial) >= 0
	})
}

// ClassesOf reads a function of the index in each of its residue classes.
func (r Summer) ClassesOf(e *expr.Expr, index string) []reading.Sighting[*series.Form] {
	return reading.Cover(r.Region, reading.Scene{Modulus: 1}, func(in *reading.Reader) *series.Form { return in.ReadAt(e, index, in.N.Form()) })
}

// PeriodOf returns the longest modulus among the residue classes.
func PeriodOf[T any](classes []reading.Sighting[T]) int {
	return slices.MaxFunc(classes, func(a, b reading.Sighting[T]) int { return a.Modulus - b.Modulus }).Modulus
}

// Period returns the sum of the terms from origin + modulus·index to the end of that period.
func (r Summer) Period(summand *expr.Expr, index string, modulus int, origin *series.Form) *expr.Expr {
	total := r.termInClass(summand, index, modulus, origin)
	for i := 1; i < modulus; i++ {
		total = expr.Add(total, r.termInClass(summand, index, modulus, r.Plus(origin, i)))
	}
	return total
}

// termInClass returns the term at first + modulus·index, with the values that its periodic parts have there.
func (r Summer) termInClass(summand *expr.Expr, index string, modulus int, first *series.Form) *expr.Expr {
	offset := r.Formula(first)
	if modulus > MaxSummandPeriod || offset == nil || first.Wobbles {
		exact.Stuck("the terms of a sum have no period up to %d", MaxSummandPeriod)
	}
	place := expr.Add(expr.Mul(expr.Int(int64(modulus)), expr.Symbol(index)), offset)
	return r.ofIndex().steadied(op.With(summand, index, place), index)
}

// steadied writes out the signs, sines and floors of polynomials that are polynomials themselves.
// For those, what holds of a residue class holds from its first member on.
func (r Summer) steadied(e *expr.Expr, index string) *expr.Expr {
	if len(e.Args()) == 0 || !shape.Depends(e, index) || e.Op().IsBinder() || e.Op() == expr.OpSequence || op.IsClass(e) {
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
				if f := r.ReadAt(periodic, index, r.N.Form()); !f.Wobbles && !f.Series {
					value = r.Formula(f)
				}
			}, exact.Obstacle, exact.Periodic)
		}
		return value
	}
	switch e.Op() {
	case expr.OpSin, expr.OpCos, expr.OpTan, expr.OpFloor, expr.OpCeil:
		if value := valueOf(e, args[0]); value != nil {
			return op.With(value, r.Variable, expr.Symbol(index))
		}
	case expr.OpPow:
		if shape.Depends(args[0], index) || r.Sign(r.Read(args[0])) >= 0 {
			break
		}
		if sign := valueOf(expr.Pow(expr.Int(-1), args[1]), args[1]); sign != nil {
			return expr.Mul(sign, expr.Pow(expr.Neg(args[0]), args[1]))
		}
	}
	return e
}
