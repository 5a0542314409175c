package shape

import (
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Numbers beyond these sizes stay as they were written.
const (
	maxDecimalExponent = 400
	maxPowerBits       = 4096
)

// Positive says which names are positive, so that their powers may be merged and split.
type Positive func(name string) bool

// Plain knows nothing of any name.
func Plain() Positive { return func(string) bool { return false } }

// AllBut takes each name for positive, except those given.
func AllBut(names ...string) Positive {
	return func(name string) bool { return !slices.Contains(names, name) }
}

// Normal returns e in normal form, the arguments of its functions too.
func (p Positive) Normal(e *expr.Expr) *expr.Expr { return p.Of(e).Expr() }

// Of returns the normal form of e. Products of sums are not multiplied out; see Expand.
func (p Positive) Of(e *expr.Expr) Sum {
	switch e.Op() {
	case expr.OpNumber:
		if d := e.Decimal(); d.Exponent() == 0 && d.NumDigits() < 18 {
			return Int(d.CoefficientInt64())
		}
		if size := e.Decimal().Exponent(); max(size, -size) <= maxDecimalExponent {
			return rational(e.Decimal().Rat())
		}
	case expr.OpAdd, expr.OpSub:
		return p.collect(p.appendTerms(nil, e, false))
	case expr.OpNeg:
		return p.Of(e.Arg(0)).Neg()
	case expr.OpMul:
		return p.Mul(p.Of(e.Arg(0)), p.Of(e.Arg(1)))
	case expr.OpDiv:
		return p.Div(p.Of(e.Arg(0)), p.Of(e.Arg(1)))
	case expr.OpPow:
		return p.Pow(p.Of(e.Arg(0)), p.Of(e.Arg(1)))
	case expr.OpSqrt:
		return p.Pow(p.Of(e.Arg(0)), rational(half))
	case expr.OpExp:
		return p.Pow(opaque(expr.New(expr.OpE), unit), p.Of(e.Arg(0)))
	}
	return opaque(p.withNormalArgs(e), unit)
}

// Whole reports whether e is a factor of its own, which the normal form does not take apart.
func (p Positive) Whole(e *expr.Expr) bool { return p.Of(e).Same(opaque(e, unit)) }

func opaque(base *expr.Expr, exponent Sum) Sum { return Sum{Monic(Factor{base, exponent})} }

func (p Positive) withNormalArgs(e *expr.Expr) *expr.Expr {
	if len(e.Args()) == 0 || e.Op().IsClass() || e.Op() == expr.OpRecurrence {
		return e
	}
	args := make([]*expr.Expr, len(e.Args()))
	for i, arg := range e.Args() {
		known := p
		if i == 0 && e.Op().IsBinder() {
			known = func(name string) bool { return name != e.Arg(1).Name() && p(name) }
		}
		args[i] = known.Normal(arg)
	}
	switch e.Op() {
	case expr.OpSequence:
		return expr.Sequence(e.Name(), args[0])
	case expr.OpMin, expr.OpMax:
		slices.SortStableFunc(args, orderTrees)
	}
	return expr.New(e.Op(), args...)
}

func (p Positive) appendTerms(terms []Term, e *expr.Expr, negated bool) []Term {
	if op.IsSum(e) {
		return p.appendTerms(p.appendTerms(terms, e.Arg(0), negated), e.Arg(1), negated != (e.Op() == expr.OpSub))
	}
	if negated {
		return append(terms, p.Of(e).Neg()...)
	}
	return append(terms, p.Of(e)...)
}

// collect adds like terms, and may overwrite its argument.
func (p Positive) collect(terms []Term) Sum {
	slices.SortStableFunc(terms, orderTerms)
	merged := terms[:0]
	for _, t := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].alike(t) {
			merged[last].Coef = new(big.Rat).Add(merged[last].Coef, t.Coef)
		} else {
			merged = append(merged, t)
		}
	}
	return slices.DeleteFunc(merged, func(t Term) bool { return t.Coef.Sign() == 0 && p.Total(t.Expr()) })
}

// Add returns the sum of its arguments.
func (p Positive) Add(sums ...Sum) Sum { return p.collect(slices.Concat(sums...)) }

// Neg returns −s.
func (s Sum) Neg() Sum {
	if k, _ := s.Int(); k*k == 1 {
		return Int(int64(-k))
	}
	return s.scaled(minusOne)
}

func (s Sum) scaled(by *big.Rat) Sum {
	result := make(Sum, len(s))
	for i, t := range s {
		result[i] = Term{multiplied(t.Coef, by), t.Factors}
	}
	return result
}

// Div returns a/b.
func (p Positive) Div(a, b Sum) Sum { return p.Mul(a, p.Pow(b, Int(-1))) }

// Mul returns a·b, in which a sum of several terms is one factor.
func (p Positive) Mul(a, b Sum) Sum {
	switch {
	case len(b) > 1 && a.Same(unit):
		return b
	case len(a) > 1 && b.Same(unit):
		return a
	}
	return p.sumOf(p.times(a.Product(), b.Product()))
}

// Product returns s as one term. Several terms become one factor, less their sign and common divisor.
func (s Sum) Product() Term {
	switch len(s) {
	case 0:
		return Term{Coef: new(big.Rat)}
	case 1:
		return s[0]
	}
	if isOne(s[0].Coef) && !slices.ContainsFunc(s, func(t Term) bool { return !t.Coef.IsInt() }) {
		return opaque(s.Expr(), unit)[0]
	}
	top, bottom, sign := new(big.Int), big.NewInt(1), 0
	for _, t := range s {
		top.GCD(nil, nil, top, t.Coef.Num())
		shared := new(big.Int).GCD(nil, nil, bottom, t.Coef.Denom())
		bottom.Mul(bottom, shared.Quo(t.Coef.Denom(), shared))
		if sign == 0 {
			sign = t.Coef.Sign()
		}
	}
	if sign == 0 {
		return opaque(s.Expr(), unit)[0]
	}
	content := new(big.Rat).SetFrac(top.Mul(top, big.NewInt(int64(sign))), bottom)
	return Term{content, []Factor{{s.scaled(new(big.Rat).Inv(content)).Expr(), unit}}}
}

// sumOf undoes Product.
func (p Positive) sumOf(t Term) Sum {
	if len(t.Factors) == 1 && op.IsSum(t.Factors[0].Base) && t.Factors[0].Exponent.Same(unit) {
		return p.collect(p.Of(t.Factors[0].Base).scaled(t.Coef))
	}
	return p.collect([]Term{t})
}

func (p Positive) times(s, t Term) Term {
	result := Term{multiplied(s.Coef, t.Coef), s.Factors}
	if len(t.Factors) == 0 {
		return result
	}
	result.Factors = append(make([]Factor, 0, len(s.Factors)+len(t.Factors)), s.Factors...)
	for _, f := range t.Factors {
		at := slices.IndexFunc(result.Factors, func(g Factor) bool { return Same(f.Base, g.Base) && p.merges(f, g) })
		if at < 0 {
			result.Factors = append(result.Factors, f)
			continue
		}
		f.Exponent = p.Add(f.Exponent, result.Factors[at].Exponent)
		result.Factors = slices.Delete(result.Factors, at, at+1)
		result = p.times(result, p.Pow(p.Of(f.Base), f.Exponent).Product())
	}
	slices.SortStableFunc(result.Factors, orderFactors)
	return result
}

// merges reports whether adding the exponents of one base keeps the domain.
func (p Positive) merges(f, g Factor) bool {
	j, whole := f.Exponent.Int()
	k, alsoWhole := g.Exponent.Int()
	return whole && alsoWhole && min(j, 1)*min(k, 1) > 0 || p.Holds(f.Base)
}

// Pow returns base to the power exponent.
func (p Positive) Pow(base, exponent Sum) Sum {
	k, whole := exponent.Int()
	switch {
	case whole && k == 1:
		return base
	case whole && k == 0 && p.Holds(base.Expr()):
		return unit
	case whole && k > 0 && len(base) == 0:
		return nil
	}
	t := base.Product()
	if t.Coef.Sign() == 0 || whole && k == 0 || base.Same(unit) && !p.Total(exponent.Expr()) || !whole && len(base) > 1 {
		return opaque(base.Expr(), exponent)
	}
	result, rest := Term{Coef: one}, Term{Coef: one}
	if !whole && t.Coef.Sign() < 0 {
		rest.Coef = t.Coef
	} else {
		result = powerOfNumber(t.Coef, exponent)
	}
	for _, f := range t.Factors {
		raised := Factor{f.Base, p.Mul(f.Exponent, exponent)}
		j, integer := raised.Exponent.Int()
		switch {
		case !p.Holds(f.Base) && (!whole || !p.raises(f, k)):
			if whole {
				result = p.times(result, opaque(f.Expr(), exponent)[0])
			} else {
				rest.Factors = append(rest.Factors, f)
			}
		case integer && j != k && (op.IsSum(f.Base) || f.Base.Op() == expr.OpNumber), integer && j == 0:
			result = p.times(result, p.Pow(p.Of(f.Base), raised.Exponent).Product())
		default:
			result = p.times(result, opaque(raised.Base, raised.Exponent)[0])
		}
	}
	if len(rest.Factors) > 0 || rest.Coef.Sign() < 0 {
		result = p.times(result, opaque(p.sumOf(rest).Expr(), exponent)[0])
	}
	return p.sumOf(result)
}

// raises reports whether multiplying the exponent of f by k keeps the domain.
func (p Positive) raises(f Factor, k int) bool {
	r, ok := f.Exponent.Rat()
	if !ok {
		base, number := p.Of(f.Base).Rat()
		return k == -1 && (number && base.Sign() != 0 || p.Holds(f.Exponent.Expr()))
	}
	return r.Sign() != 0 && (k > 0 || r.Sign() > 0) && (r.IsInt() || multiplied(r, big.NewRat(int64(k), 1)).Denom().Cmp(r.Denom()) == 0)
}

// powerOfNumber takes a positive number, or an integer exponent.
func powerOfNumber(r *big.Rat, exponent Sum) Term {
	if isOne(r) {
		return Term{Coef: one}
	}
	k, whole := exponent.Int()
	if size := max(k, -k); whole && size*max(r.Num().BitLen()-1, r.Denom().BitLen()-1) <= maxPowerBits {
		power := big.NewInt(int64(size))
		result := new(big.Rat).SetFrac(new(big.Int).Exp(r.Num(), power, nil), new(big.Int).Exp(r.Denom(), power, nil))
		if k < 0 {
			result.Inv(result)
		}
		return Term{Coef: result}
	}
	result := Term{Coef: one}
	for _, f := range []Factor{{expr.Rat(new(big.Rat).SetInt(r.Num())), exponent}, {expr.Rat(new(big.Rat).SetInt(r.Denom())), exponent.Neg()}} {
		if !f.Base.Equal(expr.Int(1)) {
			result.Factors = append(result.Factors, f)
		}
	}
	slices.SortFunc(result.Factors, orderFactors)
	return result
}
