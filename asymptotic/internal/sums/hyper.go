package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxGammaSlope is the largest m for which Γ(m·k + b) is split into m factors.
const maxGammaSlope = 4

// hyper is a hypergeometric term: a constant times rational(k)·xᵏ·∏ Γ(k + up)/∏ Γ(k + down).
type hyper struct {
	term     *expr.Expr
	rational poly.Rational
	x        *series.Form
	up, down []*series.Form
	// last is an index after which the terms are 0, since a divisor Γ(b − k) has its poles; or nil.
	last *series.Form
}

// hyperOf is stuck unless the ratio of successive terms is a rational function of the index.
func (r Summer) hyperOf(t shape.Term, s reading.Span) *hyper {
	p, one := r.shapes(s), expr.Int(1)
	h := &hyper{term: t.Expr(), rational: poly.Rational{Lead: series.Integer(1)}, x: series.Integer(1)}
	for _, f := range t.Factors {
		if !f.Depends(s.Index) {
			continue
		}
		if ratio, geometric := p.Geometric(p.Of(f.Expr()), s.Index); geometric {
			h.x = r.Mul(h.x, r.Read(ratio.Expr()))
			continue
		}
		k, whole := f.Exponent.Int()
		if !whole || max(k, -k) > maxPolynomialTerms {
			noClosedForm()
		}
		switch e := f.Base; e.Op() {
		case expr.OpGamma:
			r.timesGamma(h, e.Arg(0), k, s)
		case expr.OpFactorial:
			r.timesGamma(h, expr.Add(e.Arg(0), one), k, s)
		case expr.OpBinomial:
			r.timesGamma(h, expr.Add(e.Arg(0), one), k, s)
			r.timesGamma(h, expr.Add(e.Arg(1), one), -k, s)
			r.timesGamma(h, expr.Add(expr.Sub(e.Arg(0), e.Arg(1)), one), -k, s)
		case expr.OpDoubleFactorial:
			if slope, _, _ := p.Linear(p.Of(e.Arg(0)), s.Index); !slope.Same(shape.Int(2)) {
				noClosedForm()
			}
			r.timesRatio(h, expr.Add(e.Arg(0), expr.Int(2)), k, s)
		case expr.OpProd:
			r.timesRatio(h, r.nextFactor(e, s), k, s)
		default:
			factor, ok := r.rational(p.Of(e), s)
			if !ok {
				noClosedForm()
			}
			h.rational = r.ring().Times(h.rational, factor, k)
		}
	}
	if r.IsZero(h.x) || h.x.Wobbles {
		noClosedForm()
	}
	return h
}

// nextFactor returns the factor that a product up to k + d gains when k, the index of s, goes up by 1.
func (r Summer) nextFactor(product *expr.Expr, s reading.Span) *expr.Expr {
	p, name := r.shapes(s), product.Arg(1).Name()
	slope, offset, _ := p.Linear(p.Of(product.Arg(3)), s.Index)
	_, whole := offset.Int()
	if !whole || !slope.Same(shape.Int(1)) || shape.Depends(product.Arg(2), s.Index) || name != s.Index && shape.Depends(product.Arg(0), s.Index) ||
		r.Sign(r.Plus(r.Sub(r.ReadAt(product.Arg(3), s.Index, s.Low), r.Read(product.Arg(2))), 1)) < 0 {
		noClosedForm()
	}
	return op.With(product.Arg(0), name, expr.Add(product.Arg(3), expr.Int(1)))
}

// timesGamma multiplies by Γ(argument)ᵏ.
func (r Summer) timesGamma(h *hyper, argument *expr.Expr, k int, s reading.Span) {
	slope, offset, linear := r.shapes(s).Linear(r.shapes(s).Of(argument), s.Index)
	m, whole := slope.Int()
	if !linear || !whole || max(m, -m) > maxGammaSlope || m < 0 && k > 0 {
		noClosedForm()
	}
	for i := min(m, 0); i < max(m, 0); i++ {
		r.timesRatio(h, expr.Add(argument, expr.Int(int64(i))), k*m/max(m, -m), s)
	}
	if m < 0 && r.WholeValued(offset.Expr()) {
		h.last = r.Floor(r.Scale(r.Plus(r.Read(offset.Expr()), -1), exact.Ratio(1, -m)))
	}
}

// timesRatio multiplies the ratio of successive terms by a power of a rational function.
func (r Summer) timesRatio(h *hyper, ratio *expr.Expr, k int, s reading.Span) {
	f, ok := r.rational(r.shapes(s).Of(ratio), s)
	if !ok || slices.ContainsFunc(f.Factors, func(x poly.Power) bool { return x.Degree() > 1 }) {
		noClosedForm()
	}
	h.x = r.Mul(h.x, r.Power(f.Lead, exact.Int(k)))
	for _, x := range f.Factors {
		for range x.Times * k {
			h.up = append(h.up, x.Poly[0])
		}
		for range -x.Times * k {
			h.down = append(h.down, x.Poly[0])
		}
	}
}

// hyperTail is closedTail for one term, which is taken to be 0 after h.last.
func (r Summer) hyperTail(h *hyper, s reading.Span) *series.Form {
	ring, start := r.ring(), s.Low
	var top poly.Poly
	if len(h.up)+len(h.down) > 0 {
		top = r.gosperForm(h)
	}
	// The recurrence of the terms holds, and fixes their scale, from where no factor is 0.
	for tries := 0; !r.regularFrom(h, top, start); tries++ {
		if start = r.Plus(start, 1); tries == maxUnrolled {
			noClosedForm()
		}
	}
	early, _ := wholeNumber(r.Sub(start, s.Low))
	total, first := r.unroll(h.term, s.Index, s.Low, early), r.ReadAt(h.term, s.Index, start)
	if top == nil {
		scale := r.Div(r.Mul(first, ring.At(ring.Side(h.rational.Factors, -1), start)), ring.At(ring.Side(h.rational.Factors, 1), start))
		return r.Add(total, r.Mul(scale, r.rationalTail(poly.Rational{Lead: series.Integer(1), Factors: h.rational.Factors}, h.x, start)))
	}
	above, below := ring.Mul(r.linearProduct(h.up), poly.Poly{h.x}), ring.Shift(r.linearProduct(h.down), series.Integer(-1))
	q, rest := r.reduce(top, above, below)
	q = ring.Mul(q, below)
	sum := r.Neg(ring.At(q, start))
	if len(rest) > 0 {
		sum = r.Add(sum, r.knownSeries(h, rest, start))
	}
	total = r.Add(total, r.Div(r.Mul(first, sum), ring.At(top, start)))
	if h.last != nil || r.fallsFast(h) || len(q) == 0 {
		return total
	}
	if r.varies(h.term, s.Index) {
		noClosedForm()
	}
	n := r.N.Form()
	return r.Add(total, r.constantTermOf(r.Div(r.Mul(r.ofIndex().ReadAt(h.term, s.Index, r.Plus(n, 1)), ring.At(q, r.Plus(n, 1))), ring.At(top, r.Plus(n, 1)))))
}

// fallsFast reports terms that end up below a convergent geometric series.
func (r Summer) fallsFast(h *hyper) bool {
	return len(h.down) > len(h.up) || len(h.down) == len(h.up) && r.Sign(r.Plus(r.Mul(h.x, h.x), -1)) < 0
}

func (r Summer) constantTermOf(f *series.Form) *series.Form {
	_, rest, complete := r.Peel(f)
	if !complete || f.Wobbles {
		noClosedForm()
	}
	if t := r.Lead(rest); r.Growth(t.Monomial) == 0 {
		return series.Constant(t.Coef)
	}
	return series.Zero()
}

func (r Summer) regularFrom(h *hyper, top poly.Poly, start *series.Form) bool {
	return !slices.ContainsFunc(h.down, func(shift *series.Form) bool { return r.Sign(r.Add(start, shift)) <= 0 }) &&
		!slices.ContainsFunc(h.up, func(shift *series.Form) bool {
			k, whole := wholeNumber(r.Add(start, shift))
			return whole && k <= 0 && h.last == nil
		}) &&
		!slices.ContainsFunc(h.rational.Factors, func(x poly.Power) bool { return r.IsZero(r.ring().At(x.Poly, start)) }) &&
		(top == nil || !r.IsZero(r.ring().At(top, start)))
}

func (r Summer) linearProduct(shifts []*series.Form) poly.Poly {
	product := poly.One()
	for _, shift := range shifts {
		product = r.ring().Mul(product, poly.Linear(shift))
	}
	return product
}

// gosperForm moves the rational factor of h into its Γs and a polynomial, which it returns. After
// that, no Γ above is a whole number of steps beyond one below.
func (r Summer) gosperForm(h *hyper) poly.Poly {
	ring := r.ring()
	top := ring.Side(h.rational.Factors, 1)
	for _, x := range h.rational.Factors {
		for range -x.Times {
			if x.Degree() > 1 {
				noClosedForm()
			}
			h.up, h.down = append(h.up, x.Poly[0]), append(h.down, r.Plus(x.Poly[0], 1))
		}
	}
	for steps := 0; steps <= maxPolynomialTerms; steps++ {
		for i := len(h.up) - 1; i >= 0; i-- {
			j := slices.IndexFunc(h.down, func(shift *series.Form) bool { return r.Plus(shift, steps).Same(h.up[i]) })
			if j >= 0 {
				r.Recur(h.down[j], steps, func(shift *series.Form, _ int) { top = ring.Mul(top, poly.Linear(shift)) })
				h.up, h.down = slices.Delete(h.up, i, i+1), slices.Delete(h.down, j, j+1)
			}
		}
	}
	// The series of cos and arcsin are known for shifts that are ½ apart, and Γ(z) = Γ(z + 1)/z brings them there.
	var low, high **series.Form
	switch {
	case len(h.up) == 0 && len(h.down) == 2:
		if r.Sign(r.Sub(h.down[0], h.down[1])) < 0 {
			slices.Reverse(h.down)
		}
		low, high = &h.down[0], &h.down[1]
	case len(h.up) == 1 && len(h.down) == 1:
		low, high = &h.up[0], &h.down[0]
	default:
		return top
	}
	for twice, whole := wholeNumber(r.Scale(r.Sub(*low, *high), exact.Int(2))); whole && twice%2 == 1 && twice < maxPolynomialTerms; twice -= 2 {
		top, *high = ring.Mul(top, poly.Linear(*high)), r.Plus(*high, 1)
	}
	return top
}

// reduce writes p as above(k)·q(k + 1) − below(k)·q(k) + rest, with rest of as low a degree as it can.
// Gosper's algorithm is the case in which no rest is left.
func (r Summer) reduce(p, above, below poly.Poly) (q, rest poly.Poly) {
	type image struct{ of, is poly.Poly }
	ring, images := r.ring(), map[int]image{}
	cancel := func(x image) image {
		for by, found := images[x.is.Degree()]; found; by, found = images[x.is.Degree()] {
			last := x.is.Degree()
			scale := poly.Poly{r.Div(x.is[last], by.is[last])}
			x = image{ring.Sub(x.of, ring.Mul(by.of, scale)), ring.New(ring.Sub(ring.New(x.is[:last]...), ring.Mul(ring.New(by.is[:last]...), scale))...)}
		}
		return x
	}
	x := image{nil, p}
	for power := poly.One(); len(x.is) > 0 && len(power) <= len(p)+1; power = ring.Mul(power, poly.Linear(series.Zero())) {
		if y := cancel(image{power, ring.Sub(ring.Mul(above, ring.Shift(power, series.Integer(1))), ring.Mul(below, power))}); len(y.is) > 0 {
			images[y.is.Degree()] = y
		}
		x = cancel(x)
	}
	return ring.Sub(nil, x.of), x.is
}
