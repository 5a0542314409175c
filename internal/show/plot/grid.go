package plot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/stability"
)

// The range of n that is drawn unless the user chooses one.
const (
	DefaultFrom = "10"
	DefaultTo   = "10^8"
)

// maxLogN is the logarithm of the largest n that is drawn.
const maxLogN = 10000

// Grid is the integers n at which curves are computed.
type Grid struct {
	from, to float64
	samples  []sample
}

// sample is one n. Round values have a label, and are offered as readouts.
type sample struct {
	n     *big.Int
	log   float64
	label string
}

// NewGrid reads a range of n from two expressions, or takes the default for an empty one.
// Its error is a *stability.InputError.
func NewGrid(ctx context.Context, from, to string) (Grid, error) {
	from, to = cmp.Or(strings.TrimSpace(from), DefaultFrom), cmp.Or(strings.TrimSpace(to), DefaultTo)
	low, err := readEnd(ctx, "--from", from)
	if err != nil {
		return Grid{}, err
	}
	high, err := readEnd(ctx, "--to", to)
	if err != nil {
		return Grid{}, err
	}
	if high-low < math.Log10(2)-slack {
		message := fmt.Sprintf("the range from %s to %s is too short: it must end at least twice as high as it starts", from, to)
		return Grid{}, &stability.InputError{Flag: "--to", Text: to, Message: message}
	}
	return newGrid(low, high), nil
}

// readEnd returns the logarithm of one end of the range.
func readEnd(ctx context.Context, flag, text string) (float64, error) {
	fault := &stability.InputError{Flag: flag, Text: text}
	checker, err := stability.New(stability.Settings{Digits: 15})
	if err != nil {
		return 0, err
	}
	report, err := checker.Eval(ctx, text, "")
	if err == nil && report.Value.Sign() > 0 {
		if log := report.Value.Log10(); (axis{0, maxLogN}).holds(log) {
			return log, nil
		}
	}
	fault.Message = fmt.Sprintf("an end of the range must be a number from 1 to 10^%d, such as 10^6", maxLogN)
	if bad, ok := errors.AsType[*stability.InputError](err); ok {
		fault.Column = bad.Column
	}
	return 0, cmp.Or(ctx.Err(), error(fault))
}

// newGrid spreads one or two hundred integers evenly between two logarithms.
//
// Round numbers are all even, and on them (−1)ⁿ would look constant. So only every fourth
// sample is round, and the three between take the other remainders modulo 4.
func newGrid(from, to float64) Grid {
	const readouts, remainders = 50, 4
	g := Grid{from: from, to: to}
	step := roundUp((to-from)/readouts) / remainders
	g.add(integerNear(from, endDigits, math.Ceil))
	for i := math.Ceil(from/step + slack); i*step < to-slack; i++ {
		remainder, digits := int64(math.Mod(i, remainders)), 3
		if remainder == 0 && to-from >= 2 {
			digits = 2
		}
		s := integerNear(i*step, digits, math.Round)
		if remainder != 0 {
			s = s.withRemainder(remainder, remainders)
		}
		g.add(s)
	}
	last := integerNear(to, endDigits, math.Floor)
	g.samples = slices.DeleteFunc(g.samples, func(s sample) bool { return s.n.Cmp(last.n) >= 0 })
	g.samples = append(g.samples, last)
	return g
}

// readouts returns the indices of the round samples, which include the first and the last.
func (g Grid) readouts() []int {
	var indices []int
	for i, s := range g.samples {
		if s.label != "" {
			indices = append(indices, i)
		}
	}
	return indices
}

// endDigits is how closely the first and the last sample follow the range.
const endDigits = 4

// add keeps the samples rising and in range. Small n repeat, and then the round one counts.
func (g *Grid) add(s sample) {
	last := len(g.samples) - 1
	switch {
	case !(axis{g.from, g.to}).holds(s.log):
	case last < 0 || s.n.Cmp(g.samples[last].n) > 0:
		g.samples = append(g.samples, s)
	case s.n.Cmp(g.samples[last].n) == 0 && s.label != "":
		g.samples[last] = s
	}
}

// integerNear returns an integer close to 10^log with at most so many significant digits.
func integerNear(log float64, digits int, round func(float64) float64) sample {
	zeros := max(0, int(math.Floor(log+slack))-digits+1)
	leading := math.Pow(10, log-float64(zeros))
	if whole := math.Round(leading); math.Abs(leading-whole) < 1e-6 {
		leading = whole
	}
	leading = round(leading)
	n := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(zeros)), nil)
	n.Mul(n, big.NewInt(int64(leading)))

	places := len(strconv.Itoa(int(leading))) - 1
	label := tick{}
	label.base, label.power = numeral(leading/math.Pow10(places), zeros+places, zeros+places < 4)
	return sample{n, math.Log10(leading) + float64(zeros), label.text()}
}

// withRemainder moves s up to a given remainder, unless n is so small that the move would show.
func (s sample) withRemainder(remainder, modulus int64) sample {
	const smallest = 2
	if s.log < smallest {
		return sample{n: s.n, log: s.log}
	}
	shift := big.NewInt(remainder)
	shift.Sub(shift, s.n).Mod(shift, big.NewInt(modulus))
	return sample{n: new(big.Int).Add(s.n, shift), log: s.log + math.Log1p(float64(shift.Int64())*math.Pow(10, -s.log))/math.Ln10}
}
