package certify

import (
	"math/big"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// value is an exact rational if rat is set, and otherwise a member of box. It is immutable.
type value struct {
	rat *big.Rat
	box interval.Interval
}

// newInteger returns 0 as a rational whose numerator may be set. A short one takes no further allocation.
func newInteger() *big.Rat {
	block := new(struct {
		r    big.Rat
		room [2]big.Word
	})
	block.r.Num().SetBits(block.room[:0])
	return &block.r
}

func small(i int64) value {
	r := newInteger()
	r.Num().SetInt64(i)
	return value{rat: r}
}

func integer(i *big.Int) value {
	r := newInteger()
	r.Num().Set(i)
	return value{rat: r}
}

// integer returns the value if it is an exact integer, and else nil. It must not be changed.
func (v value) integer() *big.Int {
	if v.rat == nil || !v.rat.IsInt() {
		return nil
	}
	return v.rat.Num()
}

// within returns the value if it is an integer of at most the given magnitude.
func (v value) within(limit int64) (int64, bool) {
	if i := v.integer(); i != nil && i.IsInt64() && -limit <= i.Int64() && i.Int64() <= limit {
		return i.Int64(), true
	}
	return 0, false
}

func (v value) is(i int64) bool {
	exact := v.integer()
	return exact != nil && exact.IsInt64() && exact.Int64() == i
}

func (v value) equals(w value) bool { return v.rat != nil && w.rat != nil && v.rat.Cmp(w.rat) == 0 }

func (v value) sign() (sign int, known bool) {
	if v.rat != nil {
		return v.rat.Sign(), true
	}
	return v.box.Sign()
}

func (v value) positive() bool {
	sign, _ := v.sign()
	return sign > 0
}

func (v value) neg() value {
	if v.rat != nil {
		return value{rat: new(big.Rat).Neg(v.rat)}
	}
	return value{box: v.box.Neg()}
}

func (v value) abs() value {
	if v.rat != nil {
		return value{rat: new(big.Rat).Abs(v.rat)}
	}
	return value{box: v.box.Abs()}
}

// size is the number of bits in an exact value.
func (v value) size() int64 {
	if v.rat.IsInt() {
		return int64(v.rat.Num().BitLen() + 1)
	}
	return int64(v.rat.Num().BitLen() + v.rat.Denom().BitLen())
}

// exactBits is how long an exact value may grow. It rises with the precision, so that a
// question which needs exactness gets it in the end, and the others stay quick.
func (m *Machine) exactBits() int64 { return 4096 + 8*int64(m.prec) }

func (m *Machine) box(v value) interval.Interval { return m.boxAt(v, m.prec) }

// boxAt leaves an integer unrounded, which is free and spares e^n and sin n a retry.
func (m *Machine) boxAt(v value, prec interval.Prec) interval.Interval {
	switch {
	case v.rat == nil:
		return v.box
	case v.rat.IsInt():
		return interval.BigInt(v.rat.Num())
	}
	m.spend(2)
	return prec.Rat(v.rat)
}

// enclosed returns a member of box, which is exact if box is a point.
func (m *Machine) enclosed(box interval.Interval) value {
	if box.IsPoint() {
		if exact := box.Lo().Rat(m.exactBits()); exact != nil {
			return value{rat: exact}
		}
	}
	return value{box: box}
}

// bothExact reports whether to combine x and y as rationals, and pays for it.
func (m *Machine) bothExact(x, y value) bool {
	if x.rat == nil || y.rat == nil || x.size()+y.size() > m.exactBits() {
		return false
	}
	words := (x.size() + y.size()) / 64
	if x.rat.IsInt() && y.rat.IsInt() {
		m.charge(productCost(interval.Prec(32 * words)))
	} else {
		m.charge(2*nodeCost + 600*words + 5*words*words)
	}
	return true
}

func (m *Machine) add(x, y value) value {
	switch {
	case !m.bothExact(x, y):
		m.charge(nodeCost + int64(m.prec)/8)
		return m.enclosed(m.prec.Add(m.box(x), m.box(y)))
	case x.rat.IsInt() && y.rat.IsInt():
		sum := newInteger()
		sum.Num().Add(x.rat.Num(), y.rat.Num())
		return value{rat: sum}
	}
	return value{rat: new(big.Rat).Add(x.rat, y.rat)}
}

func (m *Machine) sub(x, y value) value { return m.add(x, y.neg()) }

func (m *Machine) mul(x, y value) value {
	switch {
	case !m.bothExact(x, y):
		m.spend(1)
		return m.enclosed(m.prec.Mul(m.prec.Round(m.box(x)), m.prec.Round(m.box(y))))
	case x.rat.IsInt() && y.rat.IsInt():
		product := newInteger()
		product.Num().Mul(x.rat.Num(), y.rat.Num())
		return value{rat: product}
	}
	return value{rat: new(big.Rat).Mul(x.rat, y.rat)}
}

// div is never given an exact 0 to divide by.
func (m *Machine) div(x, y value) value {
	if x.is(1) && y.rat != nil {
		return value{rat: new(big.Rat).Inv(y.rat)}
	}
	if m.bothExact(x, y) {
		m.charge(2*nodeCost + (x.size()+y.size())*(x.size()+y.size())/1000)
		return value{rat: new(big.Rat).Quo(x.rat, y.rat)}
	}
	m.spend(2)
	quotient := m.prec.Div(m.box(x), m.box(y))
	if !quotient.Valid() {
		fail(exact.Obstacle, nil, "a divisor cannot be told from 0")
	}
	return m.enclosed(quotient)
}

// powInt is never given 0 and a negative n.
func (m *Machine) powInt(x value, n *big.Int) value {
	switch {
	case n.Sign() == 0, x.is(1), x.is(-1) && n.Bit(0) == 0:
		return small(1)
	case x.is(0), x.is(-1):
		return x
	case x.rat != nil && n.BitLen() < 32 && x.size()*max(n.Int64(), -n.Int64()) <= m.exactBits():
		count := new(big.Int).Abs(n)
		m.charge(productCost(interval.Prec(x.size() * count.Int64())))
		// Powers of coprime integers are coprime, which spares the greatest common divisor.
		power := new(big.Rat).SetInt64(1)
		power.Num().Exp(x.rat.Num(), count, nil)
		power.Denom().Exp(x.rat.Denom(), count, nil)
		if n.Sign() < 0 {
			power.Inv(power)
		}
		return value{rat: power}
	}
	extra := int64(min(n.BitLen(), interval.MaxExponentBits))
	if n.BitLen() > 64 {
		m.spendFunctions(3, extra)
	} else {
		m.spend(2 * extra)
	}
	return m.enclosed(m.prec.PowInt(m.boxAt(x, m.prec+interval.Prec(extra)), n))
}
