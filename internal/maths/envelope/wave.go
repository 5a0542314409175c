package envelope

import (
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// wave is the factor cos ωn or sin ωn, with the constant ω = 2π·turns + radians. Since n is an
// integer, turns is kept in [0, 1). A nil wave is 1.
type wave struct {
	turns   *big.Rat
	radians scalar
	sine    bool
}

func (s *span) sameWave(a, b *wave) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.sine == b.sine && a.turns.Cmp(b.turns) == 0 && s.same(a.radians, b.radians)
}

func (s *span) frequency(w *wave) interval.Interval {
	return s.prec.Add(s.prec.Mul(s.prec.Pi().Scale(1), s.prec.Rat(w.turns)), w.radians.box)
}

// still returns t with its wave taken for anything from −1 to 1.
func (t term) still() term {
	if t.wave != nil {
		t.coefficient, t.wave = varying(t.coefficient.box.PlusMinus()), nil
	}
	return t
}

// waving returns t times w, with ω and −ω spelled alike.
func (s *span) waving(t term, w wave) term {
	half := big.NewRat(1, 2)
	w.turns = fractionalPart(w.turns)
	if w.radians.box.Negative() || w.radians.isZero() && w.turns.Cmp(half) > 0 {
		w.turns, w.radians = fractionalPart(w.turns.Neg(w.turns)), s.times(whole(-1), w.radians)
		if w.sine {
			t.coefficient = s.times(whole(-1), t.coefficient)
		}
	}
	switch t.wave = &w; {
	case !w.radians.isZero():
	case w.sine && (w.turns.Sign() == 0 || w.turns.Cmp(half) == 0):
		t.coefficient = whole(0)
	case w.turns.Sign() == 0:
		t.wave = nil
	}
	return t
}

func fractionalPart(r *big.Rat) *big.Rat {
	return new(big.Rat).SetFrac(new(big.Int).Mod(r.Num(), r.Denom()), r.Denom())
}

// timesWaves returns t times a·b, as the waves of the sum and of the difference of their frequencies.
func (s *span) timesWaves(t term, a, b *wave) (sum, difference term) {
	if b.sine && !a.sine {
		a, b = b, a
	}
	s.spend(16)
	t.coefficient = s.times(t.coefficient, s.ratio(1, 2))
	difference = s.waving(t, wave{new(big.Rat).Sub(a.turns, b.turns), s.minus(a.radians, b.radians), a.sine != b.sine})
	if b.sine {
		t.coefficient = s.times(whole(-1), t.coefficient)
	}
	return s.waving(t, wave{new(big.Rat).Add(a.turns, b.turns), s.plus(a.radians, b.radians), a.sine != b.sine}), difference
}

// sinusoid returns the sine or the cosine of f, where a part ωn of f becomes a wave.
func (s *span) sinusoid(function expr.Op, f expansion) expansion {
	if len(f) == 0 || compareGrowth(f[0].monomial, scaleMonomial(-1)) <= 0 {
		return s.compose(s.elementary(function), f)
	}
	s.oscillates = true
	lead := f[0]
	if lead.wave != nil || !lead.coefficient.isConstant() || !s.sameMonomial(lead.monomial, scaleMonomial(0)) {
		return s.compose(s.elementary(function), f)
	}
	w := wave{turns: new(big.Rat), radians: lead.coefficient}
	if lead.coefficient.rat == nil {
		if turns := s.constantValue(expr.Div(lead.coefficient.formula, expr.Mul(expr.Int(2), expr.New(expr.OpPi)))); turns.rat != nil {
			w = wave{turns: turns.rat, radians: whole(0)}
		}
	}
	unit := term{coefficient: whole(1), monomial: scaleMonomial(-1)}
	cos := expansion{s.waving(unit, w)}
	w.sine = true
	sin := expansion{s.waving(unit, w)}
	restSin, restCos := s.compose(s.elementary(expr.OpSin), f[1:]), s.compose(s.elementary(expr.OpCos), f[1:])
	if function == expr.OpSin {
		return s.add(s.mul(sin, restCos), s.mul(cos, restSin))
	}
	return s.sub(s.mul(cos, restCos), s.mul(sin, restSin))
}
