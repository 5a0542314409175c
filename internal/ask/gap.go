package ask

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

const (
	sizeFlag = "--n"

	gapDigits = 6
	// sizeDigits is the length up to which a sample size is shown in full.
	sizeDigits = 40
)

// Curve is the gap of one rate as a function of n.
type Curve struct {
	Reading
	Bound Bound
	// Gap and M hold no name but Var.
	Gap, M *expr.Expr
	// Setting names the numbers in them: "δ = 0.05, M = 1".
	Setting string

	delta  *expr.Expr
	digits int
}

// Curve reads a rate once, for many gaps. Every parameter must have a value.
func (c *Checker) Curve(ctx context.Context, src Input) (*Curve, error) {
	return answerEachReading(ctx, c, c.afterSteps(src), func(q *question) (*Curve, error) {
		if err := q.poseNumbers(); err != nil {
			return nil, err
		}
		return q.curve(c.settings.Digits), nil
	})
}

// poseNumbers makes a question of a rate whose gap is one number for each n.
func (q *question) poseNumbers() error {
	if err := q.poseRate(noneOpen); err != nil {
		return err
	}
	if err := cmp.Or(q.needVariable(), q.needValues(expr.Add(q.gap, q.m))); err != nil {
		return err
	}
	q.describeRate()
	return nil
}

// needValues refuses an expression that is not one number for each n.
func (q *question) needValues(e *expr.Expr) error {
	if op.HasClass(e) {
		return badInput("", q.Input, "a class such as O(1/n) stands for many functions, so it has no one value; give one of them")
	}
	names := without(op.AllNames(e), q.Var)
	if len(names) == 0 {
		return nil
	}
	var why string
	if slices.Contains(names, constantName) && q.bound != nil && slices.Contains(q.bound.Caveats, unspecifiedC) {
		why = " (the paper behind " + q.bound.Name + " leaves C unspecified)"
	}
	return badInput("", q.Input, "%s %s no value%s; give %s with %v, as in %v",
		words.Names(names), words.Agree(names, "has", "have"), why, words.Agree(names, "it one", "each one"), Mention{Flag: setFlag}, Mention{setFlag, names[0] + "=1"})
}

// plain returns the value of a constant such as 2², if that is as short and exact.
func plain(ctx context.Context, e *expr.Expr) *expr.Expr {
	if e.Op() == expr.OpNumber {
		return e
	}
	value, err := eval.Value(ctx, e, nil, gapDigits)
	if number, ok := value.Decimal(); err == nil && ok && value.Exact() && len(number.String()) <= len(e.String()) {
		return expr.Number(number)
	}
	return e
}

// setting names the δ, M and C that have a value.
func (q *question) setting() string {
	var equations []string
	for _, name := range slices.Backward(without(q.bound.Formula.Names(), rateName, sizeName)) {
		if value := q.instantiate(expr.Symbol(name), nil); !value.Equal(expr.Symbol(name)) {
			equations = append(equations, words.Equation(expr.Symbol(name), plain(q.ctx, value)))
		}
	}
	return strings.Join(equations, ", ")
}

func (q *question) curve(digits int) *Curve {
	return &Curve{
		Reading: q.Reading, Bound: q.bound.Bound, Gap: q.gap, M: q.m, Setting: q.setting(),
		delta: q.delta, digits: cmp.Or(digits, gapDigits),
	}
}

// At computes the gap at n, a constant expression of at least 1. Where the rate is undefined
// or negative at that n, the error is an *InputError.
func (c *Curve) At(ctx context.Context, n *expr.Expr) (Point, error) {
	size, err := sampleSize(ctx, n, c.digits)
	if err != nil {
		return Point{}, err
	}
	point, at := Point{At: n, N: size}, definitions{c.Var: n}
	where := func() string { return " at " + words.Equation(expr.Symbol(c.Var), n) }
	if point.Beta, err = eval.Value(ctx, c.Expr, at, c.digits); err != nil {
		return Point{}, translate(err, "", c.Input, "the rate"+where())
	}
	if point.Beta.Sign() < 0 {
		return Point{}, badInput("", c.Input, "the rate is negative%s, and a stability rate cannot be", where())
	}
	if delta := c.delta.Substitute(at); delta != c.delta && c.Bound.Formula.Has(deltaName) &&
		(holds(ctx, delta, expr.LessOrEqual, expr.Int(0)) || holds(ctx, delta, expr.GreaterOrEqual, expr.Int(1))) {
		return Point{}, badInput(deltaFlag, "", "δ must lie strictly between 0 and 1, and %s does not%s", c.delta.Unicode(), where())
	}
	if m := c.M.Substitute(at); m != c.M && holds(ctx, m, expr.LessOrEqual, expr.Int(0)) {
		return Point{}, badInput(rangeFlag, "", "M must exceed 0, and %s does not%s", c.M.Unicode(), where())
	}
	if point.Gap, err = eval.Value(ctx, c.Gap, at, c.digits); err == nil {
		point.Vacuous, err = c.reachesM(ctx, point.Gap, at)
	}
	if err != nil {
		return Point{}, translate(err, "", c.Input, "the gap"+where())
	}
	return point, nil
}

// reachesM reports whether the gap is at least M. Rounding keeps order, so the rounded values
// decide unless they are equal.
func (c *Curve) reachesM(ctx context.Context, gap eval.Number, at definitions) (bool, error) {
	m, err := eval.Value(ctx, c.M, at, c.digits)
	if err != nil || gap.Sign() <= 0 {
		return false, err
	}
	order := cmp.Or(gap.Exponent().Cmp(m.Exponent()), gap.Mantissa().Cmp(m.Mantissa()))
	if order == 0 {
		order, err = eval.Sign(ctx, expr.Sub(c.Gap, c.M), at)
	}
	return order >= 0, err
}

// sampleSize evaluates n, in full if it is short enough, and makes sure that it is at least 1.
func sampleSize(ctx context.Context, n *expr.Expr, digits int) (eval.Number, error) {
	size, err := eval.Value(ctx, n, nil, max(digits, sizeDigits))
	if err != nil {
		return size, translate(err, sizeFlag, "", "the sample size")
	}
	if size.Sign() <= 0 || size.Exponent().Sign() < 0 {
		return size, badInput(sizeFlag, "", "the sample size must be at least 1, and %s is not", n.Unicode())
	}
	if size.Exact() {
		return size, nil
	}
	size, err = eval.Value(ctx, n, nil, digits)
	return size, translate(err, sizeFlag, "", "the sample size")
}

// warnOutsideRanges speaks up where a formula that is given for n ≥ 100 is taken at n = 10.
func (q *question) warnOutsideRanges(n *expr.Expr) {
	for _, limit := range q.checker.ranges {
		if holdsAt(q.ctx, opposite(limit), definitions{q.Var: n}) {
			q.warn("%s fails at %s", limit.Unicode(), words.Equation(expr.Symbol(q.Var), n))
		}
	}
}

func (c *Checker) readConstant(flag, text string) (*expr.Expr, error) {
	e, _, err := readExpr(flag, text, c.ParserOptions())
	if err != nil {
		return nil, err
	}
	e = c.values.applyTo(e, c.size())
	if err := checkSize(flag, e); err != nil {
		return nil, err
	}
	if len(op.AllNames(e)) > 0 || op.HasClass(e) {
		return nil, badInput(flag, text, "%q is not a number", text)
	}
	return e, nil
}

// Gap computes the gap at each of the given values of n, which are expressions.
func (c *Checker) Gap(ctx context.Context, src Input, n ...string) (*GapReport, error) {
	return answerEachReading(ctx, c, c.afterSteps(src), func(q *question) (*GapReport, error) { return q.gapAt(n) })
}

func (q *question) gapAt(n []string) (*GapReport, error) {
	if err := q.poseNumbers(); err != nil {
		return nil, err
	}
	if len(n) == 0 {
		return nil, badInput(sizeFlag, "", "give a sample size, as in %v", Mention{sizeFlag, "10^4"})
	}
	curve := q.curve(q.checker.settings.Digits)
	report := &GapReport{Bound: curve.Bound, Setting: curve.Setting}
	for _, text := range n {
		size, err := q.checker.readConstant(sizeFlag, text)
		if err != nil {
			return nil, err
		}
		if holds(q.ctx, size, expr.NotEqual, expr.New(expr.OpFloor, size)) {
			q.warn("%s is not a whole number, as a sample size should be", size.Unicode())
		}
		q.warnOutsideRanges(size)
		point, err := curve.At(q.ctx, size)
		if err != nil {
			return nil, err
		}
		q.checkRequirements(size)
		report.Points = append(report.Points, point)
	}
	return report, nil
}

func (r *GapReport) outcome() string {
	gaps := make([]string, len(r.Points))
	for i, point := range r.Points {
		gaps[i] = point.Gap.String()
	}
	return "the gap is " + words.List(gaps)
}
