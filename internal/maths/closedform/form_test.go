package closedform

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const prec = interval.Prec(128)

func unlimited(int64) bool { return true }

// number is one value twice: as a form, and by interval arithmetic alone.
type number struct {
	form Form
	box  interval.Interval
}

// randomStep applies an operation that is defined at x and y.
func randomStep(a *Algebra, random *rand.Rand, x, y number) number {
	switch choice := random.IntN(11); {
	case choice == 0:
		return number{a.Sub(x.form, y.form), prec.Sub(x.box, y.box)}
	case choice == 1:
		return number{a.Mul(x.form, y.form), prec.Mul(x.box, y.box)}
	case choice == 2 && !y.box.HasZero():
		return number{a.Div(x.form, y.form), prec.Div(x.box, y.box)}
	case choice == 3 && x.box.Positive():
		return number{a.Log(x.form), prec.Log(x.box)}
	case choice == 4 && x.box.Magnitude() < 5:
		return number{a.Exp(x.form), prec.Exp(x.box)}
	case choice == 5 && x.box.Positive() && y.box.Magnitude() < 5:
		return number{a.Pow(x.form, y.form), prec.Pow(x.box, y.box)}
	case choice == 6:
		return number{a.Sin(x.form), prec.Sin(x.box)}
	case choice == 7:
		return number{a.Cos(x.form), prec.Cos(x.box)}
	case choice == 8:
		return number{a.Atan(x.form, prec.Atan(x.box)), prec.Atan(x.box)}
	case choice == 9 && x.box.Magnitude() < 4 && prec.Gamma(x.box).Bounded():
		return number{a.Gamma(x.form, prec.Gamma(x.box)), prec.Gamma(x.box)}
	}
	return number{a.Add(x.form, y.form), prec.Add(x.box, y.box)}
}

func TestRewritingKeepsTheValue(t *testing.T) {
	random, finished := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		if Calculate(prec, unlimited, func(a *Algebra) {
			numbers := []number{{a.Pi(), prec.Pi()}}
			for range 3 {
				r := big.NewRat(random.Int64N(19)-6, []int64{1, 2, 3, 4, 6}[random.IntN(5)])
				numbers = append(numbers, number{Rat(r), prec.Rat(r)})
			}
			for range 14 {
				next := randomStep(a, random, numbers[random.IntN(len(numbers))], numbers[random.IntN(len(numbers))])
				require.True(t, a.Enclose(next.form).Overlaps(next.box), "%s is not %v", next.form.key(), next.box)
				numbers = append(numbers, next)
			}
		}) {
			finished++
		}
	}
	assert.Greater(t, finished, 250)
}

func TestIdentitiesCancel(t *testing.T) {
	require.True(t, Calculate(prec, unlimited, func(a *Algebra) {
		root := func(f Form) Form { return a.Pow(f, fraction(1, 2)) }
		golden := a.Div(a.Add(fraction(1, 1), root(fraction(5, 1))), fraction(2, 1))
		assert.Equal(t, big.NewRat(1, 1), a.Sub(golden, a.Div(fraction(1, 1), golden)).Rational())
		assert.Equal(t, big.NewRat(3, 2), a.Div(a.Log(fraction(1000, 1)), a.Log(fraction(100, 1))).Rational())
		assert.Equal(t, big.NewRat(1009, 1013), root(fraction(1009*1009, 1013*1013)).Rational())
		assert.Nil(t, root(fraction(2, 1)).Rational())
	}))
}

func TestGivesUpWhenTheWorkIsRefused(t *testing.T) {
	assert.False(t, Calculate(prec, func(int64) bool { return false }, func(a *Algebra) { a.Pi() }))
}
