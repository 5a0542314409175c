package parser

import (
	"hash/fnv"
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// A probe is the exact value of a formula when each name is some whole number and each function
// that has no rational values is some arbitrary one. Formulas whose probes differ are not alike.
// It only chooses the reading of an ellipsis, which the answer then shows.

const (
	maxProbeBits  = 1 << 14
	maxProbeTerms = 400
)

// agree reports whether two formulas have probes, and equal ones.
func agree(a, b *expr.Expr) bool {
	if a.Equal(b) {
		return true
	}
	x, y := probe(a), probe(b)
	return x != nil && y != nil && x.Cmp(y) == 0
}

// probe returns nil where there is no value, or too large a one.
func probe(e *expr.Expr) *big.Rat {
	if e.Op().IsBinder() {
		return probeRun(e)
	}
	args := make([]*big.Rat, len(e.Args()))
	for i, arg := range e.Args() {
		if args[i] = probe(arg); args[i] == nil || args[i].Num().BitLen()+args[i].Denom().BitLen() > maxProbeBits {
			return nil
		}
	}
	one, value := big.NewRat(1, 1), new(big.Rat)
	switch o := e.Op(); {
	case o == expr.OpNumber && max(e.Decimal().Exponent(), -e.Decimal().Exponent()) < maxProbeTerms:
		return e.Decimal().Rat()
	case o == expr.OpSymbol:
		return value.SetInt64(probeName(e.Name()))
	case o == expr.OpAdd:
		return value.Add(args[0], args[1])
	case o == expr.OpSub:
		return value.Sub(args[0], args[1])
	case o == expr.OpMul:
		return value.Mul(args[0], args[1])
	case o == expr.OpNeg:
		return value.Neg(args[0])
	case o == expr.OpDiv && args[1].Sign() != 0:
		return value.Quo(args[0], args[1])
	case o == expr.OpDiv, o == expr.OpNumber:
		return nil
	case (o == expr.OpPow || o == expr.OpSqrt) && args[0].Cmp(one) == 0:
		return one
	case o == expr.OpPow && args[1].IsInt():
		return probePower(args[0], args[1].Num())
	case o == expr.OpFactorial && args[0].IsInt() && args[0].Sign() >= 0 && args[0].Num().BitLen() < 10:
		return value.SetInt(new(big.Int).MulRange(1, args[0].Num().Int64()))
	}
	return arbitrary(e, args)
}

// probeName is an even number, so that n/2 is whole, and the larger for n, so that k to n rises.
func probeName(name string) int64 {
	if name == defaultVariable {
		return 60
	}
	return 10 + 2*(int64(name[0])+int64(len(name)))%40
}

func probePower(base *big.Rat, exponent *big.Int) *big.Rat {
	size := base.Num().BitLen() + base.Denom().BitLen()
	if exponent.BitLen() > 10 || size*int(max(exponent.Int64(), -exponent.Int64())) > maxProbeBits || base.Sign() == 0 && exponent.Sign() < 0 {
		return nil
	}
	power := new(big.Int).Abs(exponent)
	value := new(big.Rat).SetFrac(new(big.Int).Exp(base.Num(), power, nil), new(big.Int).Exp(base.Denom(), power, nil))
	if exponent.Sign() < 0 {
		value.Inv(value)
	}
	return value
}

// arbitrary is a fraction that depends on the function and its arguments, and on nothing else.
func arbitrary(e *expr.Expr, args []*big.Rat) *big.Rat {
	text := e.Op().String() + e.Name()
	for _, arg := range args {
		text += "," + arg.String()
	}
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(text)) // a hash never fails
	return big.NewRat(2*int64(hash.Sum32())+1, 1<<32)
}

// probeRun adds or multiplies out a short sum or product.
func probeRun(e *expr.Expr) *big.Rat {
	from, to := probe(e.Arg(2)), probe(e.Arg(3))
	if from == nil || to == nil || new(big.Rat).Sub(to, from).Cmp(big.NewRat(maxProbeTerms, 1)) > 0 {
		return nil
	}
	total, combine := new(big.Rat), (*big.Rat).Add
	if e.Op() == expr.OpProd {
		total, combine = big.NewRat(1, 1), (*big.Rat).Mul
	}
	for at := new(big.Rat).Set(from); at.Cmp(to) <= 0; at.Add(at, big.NewRat(1, 1)) {
		term := probe(op.With(e.Arg(0), e.Arg(1).Name(), expr.Rat(at)))
		if term == nil || total.Denom().BitLen()+total.Num().BitLen() > 8*maxProbeBits {
			return nil
		}
		combine(total, total, term)
	}
	return total
}
