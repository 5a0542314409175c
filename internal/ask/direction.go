package ask

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
	"github.com/ratecheck/ratecheck/parser"
)

// Direction says where the variable goes. The zero value is +∞.
type Direction struct {
	// Point is a constant or −∞; nil for +∞.
	Point *expr.Expr
	// Side is +1 from above, −1 from below and 0 from both sides.
	Side int
}

func directionOf(a *parser.Approach) Direction {
	switch {
	case a == nil || a.Point == nil || a.Point.Op() == expr.OpInfinity:
		return Direction{}
	case isInfinite(a.Point):
		return Direction{Point: a.Point}
	}
	return Direction{Point: a.Point, Side: a.Side}
}

func (d Direction) same(other Direction) bool {
	return d.Side == other.Side && op.SameTree(d.Point, other.Point)
}

func (d Direction) isFinite() bool { return d.Point != nil && !isInfinite(d.Point) }

// Format writes the direction for people: "ε → 0⁺".
func (d Direction) Format(variable string) string {
	return words.Name(variable) + " → " + d.point().Unicode() + [...]string{"⁻", "", "⁺"}[d.Side+1]
}

// ASCII writes the direction as the setting As takes it: "epsilon -> 0+".
func (d Direction) ASCII(variable string) string {
	return variable + " -> " + d.point().String() + [...]string{"-", "", "+"}[d.Side+1]
}

func (d Direction) point() *expr.Expr { return cmp.Or(d.Point, expr.New(expr.OpInfinity)) }

// infinitySign is +1 for ∞, −1 for −∞ and 0 for anything else.
func infinitySign(e *expr.Expr) int {
	switch e.Op() {
	case expr.OpInfinity:
		return 1
	case expr.OpNeg:
		return -infinitySign(e.Arg(0))
	}
	return 0
}

func isInfinite(e *expr.Expr) bool { return infinitySign(e) != 0 }

// A way lets the variable reach its point while another, far, tends to +∞, as the engine needs.
type way struct {
	name, far string
	// out is the variable in terms of far; nil if they are one.
	out *expr.Expr
	// in is far in terms of the variable.
	in *expr.Expr
	// distance is 1/far in terms of the variable, at a finite point.
	distance *expr.Expr
	side     int
}

// ways returns one way for each side of the point. Far is a name that is not in use.
func (d Direction) ways(variable, far string) []way {
	x, u := expr.Symbol(variable), expr.Symbol(far)
	switch {
	case d.Point == nil:
		return []way{{name: variable, far: variable, in: x}}
	case isInfinite(d.Point):
		return []way{{name: variable, far: far, out: expr.Neg(u), in: expr.Neg(x)}}
	}
	step := reciprocal(u)
	above := way{name: variable, far: far, side: 1, out: expr.Add(d.Point, step), distance: minus(x, d.Point)}
	below := way{name: variable, far: far, side: -1, out: expr.Sub(d.Point, step), distance: minus(d.Point, x)}
	if op.IsZero(d.Point) {
		above.out, below.out = step, expr.Neg(step)
	}
	above.in, below.in = reciprocal(above.distance), reciprocal(below.distance)
	return [][]way{{below}, {above, below}, {above}}[d.Side+1]
}

// inResidue is the way through the even or the odd integers.
func inResidue(variable, far string, kind parser.RemarkKind) way {
	two, x := expr.Int(2), expr.Symbol(variable)
	w := way{name: variable, far: far, out: expr.Mul(two, expr.Symbol(far)), in: expr.Div(x, two)}
	if kind == parser.Odd {
		w.out, w.in = expr.Add(w.out, expr.Int(1)), expr.Div(expr.Sub(x, expr.Int(1)), two)
	}
	return w
}

func reciprocal(e *expr.Expr) *expr.Expr { return expr.Div(expr.Int(1), e) }

// minus returns x − y, written as a person would.
func minus(x, y *expr.Expr) *expr.Expr {
	switch {
	case op.IsZero(y):
		return x
	case y.Op() == expr.OpNeg && op.IsZero(x):
		return y.Arg(0)
	case y.Op() == expr.OpNeg:
		return expr.Add(x, y.Arg(0))
	case op.IsZero(x):
		return expr.Neg(y)
	}
	return expr.Sub(x, y)
}

// there writes e in terms of far.
func (w way) there(e *expr.Expr) *expr.Expr {
	if w.out == nil || e == nil {
		return e
	}
	return e.Substitute(definitions{w.name: w.out})
}

// back writes a result in terms of the variable again, with x² for 1/u².
func (w way) back(e *expr.Expr) *expr.Expr {
	if w.out == nil || e == nil {
		return e
	}
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch kind := node.Op(); {
		case !node.Has(w.far):
			return node
		case node.Equal(w.out):
			return expr.Symbol(w.name)
		case w.distance != nil && (kind == expr.OpMul || kind == expr.OpDiv || kind == expr.OpNeg || w.isPowerOfFar(node)):
			return w.turned(node)
		case kind == expr.OpSymbol:
			return w.in
		}
		return nil
	})
}

func (w way) isPowerOfFar(e *expr.Expr) bool {
	if e.Op() == expr.OpSqrt || e.Op() == expr.OpPow && !e.Arg(1).Has(w.far) {
		e = e.Arg(0)
	}
	return e.Op() == expr.OpSymbol && e.Name() == w.far
}

// turned moves each power of far in a product to the other side of the fraction line.
func (w way) turned(product *expr.Expr) *expr.Expr {
	var sides [2][]*expr.Expr
	negative := false
	var collect func(e *expr.Expr, side int)
	collect = func(e *expr.Expr, side int) {
		switch {
		case e != product && e.Equal(w.out):
			sides[side] = append(sides[side], expr.Symbol(w.name))
		case e.Op() == expr.OpMul:
			collect(e.Arg(0), side)
			collect(e.Arg(1), side)
		case e.Op() == expr.OpDiv:
			collect(e.Arg(0), side)
			collect(e.Arg(1), 1-side)
		case e.Op() == expr.OpNeg:
			negative = !negative
			collect(e.Arg(0), side)
		case w.isPowerOfFar(e) && w.distance.Op() == expr.OpNeg && e.Op() == expr.OpSymbol: // below 0
			negative, sides[1-side] = !negative, append(sides[1-side], w.distance.Arg(0))
		case w.isPowerOfFar(e) && w.distance.Op() == expr.OpNeg && e.Op() == expr.OpPow && e.Arg(1).Op() == expr.OpNumber && e.Arg(1).Decimal().IsInteger():
			negative = negative != (e.Arg(1).Decimal().BigInt().Bit(0) == 1)
			sides[1-side] = append(sides[1-side], expr.Pow(w.distance.Arg(0), e.Arg(1)))
		case w.isPowerOfFar(e) && e.Op() == expr.OpPow && e.Arg(1).Op() == expr.OpNeg:
			sides[side] = append(sides[side], expr.Pow(w.distance, e.Arg(1).Arg(0)))
		case w.isPowerOfFar(e):
			sides[1-side] = append(sides[1-side], e.Substitute(definitions{w.far: w.distance}))
		case !e.Equal(expr.Int(1)):
			sides[side] = append(sides[side], w.back(e))
		}
	}
	collect(product, 0)
	result := productOf(sides[0])
	if len(sides[1]) > 0 {
		result = expr.Div(result, productOf(sides[1]))
	}
	if negative {
		return expr.Neg(result)
	}
	return result
}

func productOf(factors []*expr.Expr) *expr.Expr {
	if len(factors) == 0 {
		return expr.Int(1)
	}
	product := factors[0]
	for _, factor := range factors[1:] {
		product = expr.Mul(product, factor)
	}
	return product
}

// explain says what far is, after a reason of the engine that may speak of it.
func (w way) explain(reason string) string {
	if w.out == nil || reason == "" {
		return reason
	}
	return reason + ", where " + words.Equation(expr.Symbol(w.name), w.out)
}

func (w way) sideName() string { return [...]string{"from below", "", "from above"}[w.side+1] }

// freshName returns a name that e does not hold, not even as an index.
func freshName(e *expr.Expr, wanted ...string) string {
	name := wanted[0]
	for i := 1; e.Any(func(node *expr.Expr) bool { return node.Name() == name || shape.Subscripted(node.Name(), name) }); i++ {
		if name = fmt.Sprint(wanted[0], "_", i); i < len(wanted) {
			name = wanted[i]
		}
	}
	return name
}

// likelyChoices words the ways to make one of the names the variable, the likeliest first.
func likelyChoices(names []string) []Mention {
	var growing, small, rest []Mention
	for _, name := range names {
		grows, shrinks := Mention{varFlag, name}, Mention{asFlag, name + " -> 0"}
		switch stem := stem(name); {
		case slices.Contains([]string{"epsilon", "varepsilon", deltaName, "eta", "h", "gamma", "sigma"}, stem):
			small = append(small, shrinks)
		case stem == "x":
			growing = append(growing, grows, shrinks)
		case mayGrow(name):
			growing = append(growing, grows)
		default:
			rest = slices.Insert(rest, 0, grows)
		}
	}
	const mostShown = 4
	if choices := slices.Concat(growing, small); len(choices) > 0 {
		return choices[:min(len(choices), mostShown)]
	}
	return rest[:1]
}

// mayGrow reports whether papers often let the name tend to infinity.
func mayGrow(name string) bool {
	return slices.Contains([]string{stepsName, stepIndex, "K", "k", "d", "x", "m", "N"}, name)
}
