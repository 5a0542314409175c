package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// MaxShift is the longest run of steps Γ(z + 1) = z·Γ(z) that is written out.
const MaxShift = 64

// GammaShift returns the steps by which z lies above the argument at which Γ is expanded. Large
// arguments that differ by an integer meet at one, or Γ(n + 1) − n·Γ(n) would stay open; and
// an argument near a pole moves next to 1.
func (e *Algebra) GammaShift(z *Form) int {
	leading := e.Lead(z)
	switch e.Growth(leading.Monomial) {
	case 1:
		return e.stepsAboveKnown(z)
	case -1:
		return -1
	}
	if !e.Field.IsPole(leading.Coef) {
		return 0
	}
	pole, small := leading.Coef.Int()
	if !small || -pole > MaxShift {
		exact.Stuck("Γ is taken near a pole that is too far from 0")
	}
	return pole - 1
}

// stepsAboveKnown prefers an argument that Γ has been expanded at, and then one without a whole part.
func (e *Algebra) stepsAboveKnown(z *Form) int {
	if steps, found := e.KnownGammaShift(z); found {
		return steps
	}
	steps, small := z.ConstantTerm().RationalPart().Floor().Int()
	if !small || max(steps, -steps) > MaxMultipliedOut {
		steps = 0
	}
	e.GammaArguments = append(e.GammaArguments, e.Plus(z, -steps))
	return steps
}

// KnownGammaShift returns the steps by which z lies above one of the GammaArguments.
func (e *Algebra) KnownGammaShift(z *Form) (steps int, found bool) {
	for _, known := range e.GammaArguments {
		if c, ok := e.Sub(z, known).Constant(); ok {
			if steps, whole := c.Int(); whole && max(steps, -steps) <= MaxShift {
				return steps, true
			}
		}
	}
	return 0, false
}

// Recur calls step for each x from start up to start + steps − 1 with the direction 1, or, for
// negative steps, from start + steps up to start − 1 with the direction −1.
func (e *Algebra) Recur(start *Form, steps int, step func(x *Form, direction int)) {
	direction := min(max(steps, -1), 1)
	for i := min(steps, 0); i < max(steps, 0); i++ {
		step(e.Plus(start, i), direction)
	}
}
