package question

import (
	"context"
	"fmt"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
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

func (q quantity) equals(ctx context.Context, d decimal.Decimal) bool {
	sign, err := q.compare(ctx, d)
	return err == nil && sign == 0
}

// roundsTo reports whether n is q rounded to the significant digits shown. A tie may go away from
// zero or to an even digit, since both rules are taught.
func (q quantity) roundsTo(ctx context.Context, n number) (bool, error) {
	low, high := n.reach()
	even := n.value.Coefficient().Bit(0) == 0
	return q.between(ctx, low, high, even || n.value.IsPositive(), even || n.value.IsNegative())
}

// shows reports whether n is q as far as its digits go.
func (q quantity) shows(ctx context.Context, n number) (bool, error) {
	matches, err := q.roundsTo(ctx, n)
	if err == nil && !matches && n.continues {
		return q.startsWith(ctx, n)
	}
	return matches, err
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
	size            decimal.Decimal
	relative, given bool
}

func readTolerance(text string) (tolerance, error) {
	if text == "" {
		return tolerance{}, nil
	}
	size := text
	for _, sign := range []string{"±", "+/-", "+-", `\pm`} {
		size = strings.TrimPrefix(size, sign)
	}
	n, ok := readNumber(size)
	if !ok || n.value.IsNegative() {
		return tolerance{}, fmt.Errorf("the tolerance “%s” is neither a number such as 0.001 nor a percentage", shorten(text))
	}
	return tolerance{n.value, n.percent, true}, nil
}

// allows reports whether answer is within the tolerance of q. A percentage is one of q.
func (t tolerance) allows(ctx context.Context, q quantity, answer *expr.Expr) (bool, error) {
	if !t.given {
		return false, nil
	}
	radius := expr.Number(t.size)
	if t.relative {
		radius = expr.Mul(radius, op.Abs(q.exact))
	}
	sign, err := eval.Sign(ctx, expr.Sub(op.Abs(expr.Sub(q.exact, answer)), radius), nil)
	return sign <= 0, err
}
