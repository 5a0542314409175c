package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// stream is a memoised lazy expansion Σ coef·wᵖᵒʷᵉʳ in one scale w, by strictly falling power,
// with coefficients in slower scales. It yields zero coefficients too, so that each step ends
// and can be counted. The nil stream is 0.
type stream struct {
	power exact.Const
	coef  *Form
	rest  *stream
	more  func() *stream
}

func (s *stream) next() *stream {
	if s.more != nil {
		s.rest = s.more()
		s.more = nil
	}
	return s.rest
}

// expand returns the stream of f in w, which no scale of f outgrows.
func (e *Algebra) expand(f *Form, w *Atom) *stream {
	var plain []poweredTerm
	var streams []*stream
	for _, t := range f.Terms {
		slow := Term{Coef: t.Coef}
		var power exact.Const
		var fast Monomial
		for _, x := range t.Monomial {
			switch {
			case x.Atom == w:
				power = x.Power
			case x.top == w:
				fast = append(fast, x)
			default:
				slow.Monomial = append(slow.Monomial, x)
			}
		}
		if len(fast) == 0 {
			plain = append(plain, poweredTerm{power, slow})
		} else {
			streams = append(streams, e.shifted(e.monomialStream(fast), power, Single(slow)))
		}
	}
	return e.mergeAll(append(streams, e.byFallingPower(plain)))
}

type poweredTerm struct {
	power exact.Const
	Term
}

// byFallingPower sorts lazily: a leading term needs only one pass, and only its own case splits.
func (e *Algebra) byFallingPower(terms []poweredTerm) *stream {
	if len(terms) == 0 {
		return nil
	}
	highest, leading := terms[0].power, []Term{terms[0].Term}
	var lower []poweredTerm
	for _, t := range terms[1:] {
		switch e.Field.Sign(e.Field.Sub(t.power, highest)) {
		case -1:
			lower = append(lower, t)
		case 0:
			leading = append(leading, t.Term)
		default:
			for _, former := range leading {
				lower = append(lower, poweredTerm{highest, former})
			}
			highest, leading = t.power, append(leading[:0], t.Term)
		}
	}
	return &stream{power: highest, coef: e.Collect(leading), more: func() *stream { return e.byFallingPower(lower) }}
}

func (e *Algebra) mergeAll(streams []*stream) *stream {
	if len(streams) == 1 {
		return streams[0]
	}
	return e.merge(e.mergeAll(streams[:len(streams)/2]), e.mergeAll(streams[len(streams)/2:]))
}

func (e *Algebra) merge(a, b *stream) *stream {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	e.Spend(2)
	switch e.Field.Sign(e.Field.Sub(a.power, b.power)) {
	case 0:
		return &stream{power: a.power, coef: e.Add(a.coef, b.coef), more: func() *stream { return e.merge(a.next(), b.next()) }}
	case -1:
		a, b = b, a
	}
	return &stream{power: a.power, coef: a.coef, more: func() *stream { return e.merge(a.next(), b) }}
}

// shifted returns s times coef·wᵖᵒʷᵉʳ.
func (e *Algebra) shifted(s *stream, power exact.Const, coef *Form) *stream {
	if s == nil {
		return nil
	}
	return &stream{
		power: e.Field.Add(s.power, power), coef: e.Mul(coef, s.coef),
		more: func() *stream { return e.shifted(s.next(), power, coef) },
	}
}

func (e *Algebra) streamProduct(a, b *stream) *stream {
	if a == nil || b == nil {
		return nil
	}
	return &stream{power: e.Field.Add(a.power, b.power), coef: e.Mul(a.coef, b.coef), more: func() *stream {
		if a.coef.Empty() {
			return e.streamProduct(a.next(), b)
		}
		return e.merge(e.shifted(b.next(), a.power, a.coef), e.streamProduct(a.next(), b))
	}}
}

// powerSeries returns Σ coef(k)·xᵏ⁻ᶠʳᵒᵐ over k ≥ from, by Horner's rule. The powers in x are
// negative, and a nil coefficient ends the series.
func (e *Algebra) powerSeries(coef func(k int) *Form, from int, x *stream) *stream {
	first := coef(from)
	if first == nil {
		return nil
	}
	return &stream{coef: first, more: func() *stream { return e.streamProduct(x, e.powerSeries(coef, from+1, x)) }}
}
