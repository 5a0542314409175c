package eval

import (
	"math"
	"math/big"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// round returns the digits to which the value rounds, if the estimate proves them.
func round(estimate certify.Estimate, digits int) (Number, bool) {
	box := estimate.Box()
	sign, known := box.Sign()
	switch {
	case known && sign == 0:
		return Number{}, true
	case box.Accuracy() < int64(digits)*3:
		return Number{}, false
	}
	scaled, unit := inUnits(estimate.Prec(), box.Abs(), digits)
	// compare returns the sign of |value| − halves/2 units.
	compare := func(halves *big.Int) (int, bool) {
		if unit.CmpAbs(big.NewInt(maxDecimalExponent)) > 0 {
			return 0, false
		}
		tenths := new(big.Int).Mul(halves, big.NewInt(5*int64(sign)))
		side, known := estimate.Compare(decimal.NewFromBigInt(tenths, int32(unit.Int64())-1).Rat())
		return side * sign, known
	}
	nearest, highest := nearestInteger(scaled.Lo()), nearestInteger(scaled.Hi())
	if nearest.Cmp(highest) != 0 {
		side, known := compare(new(big.Int).Add(nearest, highest))
		if !known || new(big.Int).Sub(highest, nearest).BitLen() > 1 {
			return Number{}, false
		}
		if side >= 0 {
			nearest = highest
		}
	}
	exact := false
	if scaled.Overlaps(interval.BigInt(nearest)) {
		side, known := compare(new(big.Int).Lsh(nearest, 1))
		exact = known && side == 0
	}
	text := nearest.String() // one digit longer if 99…9 was rounded up
	exponent := unit.Add(unit, big.NewInt(int64(len(text)-1)))
	return Number{digits: text[:digits], exponent: exponent, sign: sign, rounded: !exact}, true
}

// inUnits returns x/10^unit, for the least unit that may bring the positive x below 10^digits.
func inUnits(p interval.Prec, x interval.Interval, digits int) (scaled interval.Interval, unit *big.Int) {
	ten := interval.Int(10)
	unit = decadeBelow(x.Lo())
	unit.Sub(unit, big.NewInt(int64(digits-1)))
	if unit.Sign() > 0 {
		scaled = p.Div(x, tenTo(p, unit))
	} else {
		scaled = p.Mul(x, tenTo(p, new(big.Int).Neg(unit)))
	}
	for limit := interval.BigInt(interval.PowerOfTen(int64(digits))); limit.AtMost(scaled); {
		scaled = p.Div(scaled, ten)
		unit.Add(unit, big.NewInt(1))
	}
	return scaled, unit
}

// tenTo encloses 10^exponent. One that fits the precision is cheaper to write out.
func tenTo(p interval.Prec, exponent *big.Int) interval.Interval {
	if exponent.IsInt64() && exponent.Int64() <= int64(p)/2 {
		return interval.BigInt(interval.PowerOfTen(exponent.Int64()))
	}
	return p.PowInt(interval.Int(10), exponent)
}

// decadeBelow returns ⌊log₁₀ x⌋ or a little less.
func decadeBelow(x interval.Float) *big.Int {
	twos := x.BigMagnitude()
	twos.Sub(twos, big.NewInt(1))
	if twos.BitLen() < 32 {
		return big.NewInt(int64(math.Floor(float64(twos.Int64())*(math.Ln2/math.Ln10) - 1e-3)))
	}
	p := interval.Prec(twos.BitLen() + 16)
	return p.Div(p.Mul(interval.BigInt(twos), p.Log2()), p.Log(interval.Int(10))).Lo().Floor()
}

// nearestInteger returns ⌊x + 1/2⌋.
func nearestInteger(x interval.Float) *big.Int {
	halves := interval.Point(x).Scale(1).Lo().Floor()
	return halves.Rsh(halves.Add(halves, big.NewInt(1)), 1)
}
