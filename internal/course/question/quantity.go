package question

import (
	"context"
	"errors"
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

// A value is worked out once to this many digits, which settle nearly every comparison.
const workingDigits = 16

// quantity is a real number that can be compared exactly with any decimal.
type quantity struct {
	exact   *expr.Expr
	rounded eval.Number // to workingDigits
}

func newQuantity(ctx context.Context, exact *expr.Expr) (quantity, error) {
	rounded, err := eval.Value(ctx, exact, nil, workingDigits)
	return quantity{exact, rounded}, err
}

// compare returns the sign of q − d.
func (q quantity) compare(ctx context.Context, d decimal.Decimal) (int, error) {
	if rounded, ok := q.rounded.Decimal(); ok {
		difference := rounded.Sub(d)
		if q.rounded.Exact() || difference.Abs().GreaterThan(rounded.Abs().Shift(1-workingDigits)) {
			return difference.Sign(), nil
		}
	}
	return eval.Sign(ctx, expr.Sub(q.exact, expr.Number(d)), nil)
}

// between reports whether q lies between low and high, each of which counts only if its flag is set.
func (q quantity) between(ctx context.Context, low, high decimal.Decimal, withLow, withHigh bool) (bool, error) {
	if above, err := q.compare(ctx, low); err != nil || above < 0 || above == 0 && !withLow {
		return false, err
	}
	below, err := q.compare(ctx, high)
	return below < 0 || below == 0 && withHigh, err
}

// roundsTo reports whether n is q rounded to the digits shown. A tie may go away from zero or to
// an even digit, since both rules are taught.
func (q quantity) roundsTo(ctx context.Context, n number) (bool, error) {
	half := decimal.New(5, n.value.Exponent()-1)
	even := n.value.Coefficient().Bit(0) == 0
	return q.between(ctx, n.value.Sub(half), n.value.Add(half), even || n.value.IsPositive(), even || n.value.IsNegative())
}

// startsWith reports whether n is q with the later digits cut off.
func (q quantity) startsWith(ctx context.Context, n number) (bool, error) {
	if n.value.IsNegative() {
		return q.between(ctx, n.value.Sub(n.unit()), n.value, false, true)
	}
	return q.between(ctx, n.value, n.value.Add(n.unit()), true, false)
}

func (q quantity) write(ctx context.Context, digits int) string {
	// Rounding twice errs only where the first result is a tie.
	if value, ok := q.rounded.Decimal(); ok && !q.rounded.Exact() && digits < workingDigits {
		exponent := int32(q.rounded.Exponent().Int64())
		places := int32(digits-1) - exponent
		short := value.Round(places)
		tie := value.Sub(short).Abs().Equal(decimal.New(5, -places-1))
		if !tie && exponent >= -3 && places > 0 && short.Abs().LessThan(decimal.New(1, exponent+1)) {
			return short.StringFixed(places)
		}
	}
	rounded, err := eval.Value(ctx, q.exact, nil, min(digits, eval.MaxDigits))
	if err != nil {
		return q.rounded.String()
	}
	return rounded.String()
}

// tolerance is how far off a number may be. The zero value allows nothing but rounding.
type tolerance struct {
	size     decimal.Decimal
	relative bool
}

func readTolerance(text string) (tolerance, error) {
	if text == "" {
		return tolerance{}, nil
	}
	size, _ := cutAnyPrefix(text, "±", "+/-", "+-", `\pm`)
	n, ok := readNumber(size)
	if !ok || n.value.IsNegative() {
		return tolerance{}, fmt.Errorf("the tolerance “%s” is neither a number such as 0.001 nor a percentage", shorten(text))
	}
	return tolerance{n.value, n.percent}, nil
}

// allows reports whether answer is within the tolerance of q. A percentage is one of q.
func (t tolerance) allows(ctx context.Context, q quantity, answer *expr.Expr) (bool, error) {
	if t.size.IsZero() {
		return false, nil
	}
	radius := expr.Number(t.size)
	if t.relative {
		radius = expr.Mul(radius, expr.New(expr.OpAbs, q.exact))
	}
	sign, err := eval.Sign(ctx, expr.Sub(expr.New(expr.OpAbs, expr.Sub(q.exact, answer)), radius), nil)
	return sign <= 0, err
}

// numeric is the answer to a question that asks for a number.
type numeric struct {
	quantity
	tolerance tolerance
	// claim is the start of a sentence that ends in the number: "the gap is".
	claim string
	// slips names a mistake, particular to the question, that gives n.
	slips func(ctx context.Context, n number) string
}

func (q numeric) judge(ctx context.Context, answer string) Finding {
	answer = withoutLabel(answer)
	if n, ok := readNumber(answer); ok {
		return q.judgeNumber(ctx, n)
	}
	if readWord(answer) != noWord {
		return unreadable(answer, errors.New("the question asks for a number"))
	}
	return judgeFormula(answer, nil, func(e *expr.Expr) Finding {
		if e.Op() == expr.OpNumber && !e.Decimal().IsInteger() {
			return unreadable(answer, errors.New("write the number alone"))
		}
		return q.judgeExact(ctx, e)
	})
}

func (q numeric) judgeNumber(ctx context.Context, n number) Finding {
	if near, err := q.tolerance.allows(ctx, q.quantity, expr.Number(n.value)); err != nil {
		return failure(err)
	} else if near {
		return right()
	}
	matches, err := q.roundsTo(ctx, n)
	if err == nil && !matches && n.continues {
		matches, err = q.startsWith(ctx, n)
	}
	switch {
	case err != nil:
		return failure(err)
	case matches && n.value.IsZero() && q.rounded.Sign() != 0:
		return finding(Unclear, "the answer shows no significant digit: %s %s", q.claim, q.write(ctx, 3))
	case matches:
		return right()
	}
	f := q.wrong(ctx, n.significantDigits()+3)
	f.Slip = q.slip(ctx, n)
	return f
}

// judgeExact judges a formula, which claims to be the value itself.
func (q numeric) judgeExact(ctx context.Context, answer *expr.Expr) Finding {
	if near, _ := q.tolerance.allows(ctx, q.quantity, answer); near {
		return right()
	}
	sign, err := eval.Sign(ctx, expr.Sub(q.exact, answer), nil)
	switch {
	case err != nil:
		return failure(err)
	case sign == 0:
		return right()
	}
	return q.wrong(ctx, 6)
}

func (q numeric) wrong(ctx context.Context, digits int) Finding {
	if q.exact.Op() == expr.OpNumber {
		return finding(Wrong, "%s %s", q.claim, q.exact)
	}
	return finding(Wrong, "%s %s", q.claim, q.write(ctx, max(digits, 6)))
}

func (q numeric) slip(ctx context.Context, n number) string {
	if cut, _ := q.startsWith(ctx, n); cut && !n.value.IsZero() {
		return "cut off instead of rounded"
	}
	if slip := q.slips(ctx, n); slip != "" {
		return slip
	}
	if short := withoutTrailingZeros(n); short.value.Exponent() > n.value.Exponent() {
		if matches, _ := q.roundsTo(ctx, short); matches {
			return "trailing zeros count as digits; drop them, or use e-notation or a tolerance"
		}
	}
	if up, _ := q.between(ctx, n.value.Sub(n.unit()), n.value, false, false); up && n.significantDigits() > 1 {
		return "rounded up instead of to the nearest"
	}
	return ""
}

func withoutTrailingZeros(n number) number {
	digits := n.value.Coefficient().String()
	end := len(digits)
	for end > 1 && digits[end-1] == '0' {
		end--
	}
	short := decimal.RequireFromString(digits[:end]).Shift(n.value.Exponent() + int32(len(digits)-end))
	return number{value: short}
}
