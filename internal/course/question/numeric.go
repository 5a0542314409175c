package question

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
)

// A number is written with this many digits unless the question, the settings or a model answer say otherwise.
const defaultDigits = 3

// precision is how near a student's number must come.
type precision struct {
	tolerance tolerance
	// digits is how many it must show: as the question says, or else as the model answer has. It
	// is 0 if neither gives a number.
	digits int
	// stated is set if the question says so.
	stated bool
	// model is the number that the digits are taken from otherwise; nil if there is none.
	model *number
}

func (p *posed) precision(ctx context.Context) (asked precision, err error) {
	if asked.tolerance, err = readTolerance(p.Tolerance); err != nil {
		return asked, err
	}
	if asked.stated = p.Digits != ""; asked.stated {
		if asked.digits, err = strconv.Atoi(p.Digits); err != nil || asked.digits < 1 || asked.digits > eval.MaxDigits {
			return asked, fmt.Errorf("digits is “%s”, but must be a whole number from 1 to %d", shorten(p.Digits), eval.MaxDigits)
		}
	} else if asked.model = p.modelNumber(ctx); asked.model != nil {
		asked.digits = asked.model.significantDigits()
	}
	return asked, nil
}

// numeric is the answer to a question that asks for a number.
type numeric struct {
	quantity
	precision
	// sharp is set if the model answer is the number itself, so that no student need round.
	sharp bool
	// claim is the start of a sentence that ends in the number: "the gap is".
	claim string
	// slips names a mistake, particular to the question, that gives n. It may be nil.
	slips func(ctx context.Context, n number) string
}

func newNumeric(ctx context.Context, q quantity, asked precision, claim string) *numeric {
	return &numeric{quantity: q, precision: asked, claim: claim, sharp: asked.model != nil && q.equals(ctx, asked.model.value)}
}

// judgeValue judges a number or a formula without names.
func (q *numeric) judgeValue(ctx context.Context, r Reply, v value) Finding {
	switch {
	case v.rounds != nil && q.judgeFormula(ctx, r, v.rounds, q.judgeExact).Status == Right:
		return right()
	case v.number != nil:
		return q.judgeNumber(ctx, r, *v.number)
	case v.word != noWord:
		return r.unreadable(errors.New("the question asks for a number"))
	}
	return judgeReadings(r, v.readings, nil, func(e *expr.Expr) Finding {
		if isDecimal(e) {
			return r.unreadable(errors.New("write the number alone"))
		}
		return q.judgeFormula(ctx, r, e, q.judgeExact)
	})
}

func (q *numeric) judgeNumber(ctx context.Context, r Reply, n number) Finding {
	near, err := q.tolerance.allows(ctx, q.quantity, expr.Number(n.value))
	switch {
	case err != nil:
		return failure(err)
	case near:
		return right()
	case r.student && q.tolerance.given:
		return q.wrongNumber(ctx, n, ", and the answer is outside the tolerance")
	}
	matches, err := q.shows(ctx, n)
	switch {
	case err != nil:
		return failure(err)
	case r.student:
		return q.markNumber(ctx, n, matches, r.Stored)
	case matches && n.value.IsZero() && q.rounded.Sign() != 0:
		return finding(Unclear, "the answer shows no significant digit: %s %s", q.claim, q.write(ctx, defaultDigits))
	case matches:
		return right()
	}
	return q.wrongNumber(ctx, n, "")
}

// markNumber applies the rule for students. Matches says whether n is right to the digits that it shows.
func (q *numeric) markNumber(ctx context.Context, n number, matches, stored bool) Finding {
	digits := cmp.Or(q.digits, defaultDigits)
	short := n.significantDigits() < digits && !stored
	switch {
	case matches && q.equals(ctx, n.value):
		return right()
	case n.value.IsZero() || q.rounded.Sign() == 0:
	case short && matches && q.digits == 0:
		return finding(Unclear, "the answer is right to its %d digits, and the key does not say how many it takes", n.significantDigits())
	case short && matches:
		f := q.wrong(ctx, digits)
		f.Slip = fmt.Sprintf("only %d of the %d digits asked for", n.significantDigits(), digits)
		return f
	case short, q.sharp:
	case n.continues && matches:
		return right()
	default:
		// A number halfway between two roundings counts as either, as it does in Moodle.
		for _, rounding := range n.roundings(digits) {
			if same, err := q.roundsTo(ctx, rounding); err != nil {
				return failure(err)
			} else if same {
				return right()
			}
		}
	}
	return q.wrongNumber(ctx, n, "")
}

func (q *numeric) wrongNumber(ctx context.Context, n number, more string) Finding {
	f := q.wrong(ctx, n.significantDigits()+3)
	f.Reason, f.Slip = f.Reason+more, q.slip(ctx, n)
	return f
}

// judgeFormula judges a formula, which claims to be the value itself. A student's calculation that
// is not exact, but comes out right when rounded, is left to a person.
func (q *numeric) judgeFormula(ctx context.Context, r Reply, answer *expr.Expr, judgeExact func(context.Context, *expr.Expr) Finding) Finding {
	if near, _ := q.tolerance.allows(ctx, q.quantity, answer); near {
		return right()
	}
	f := judgeExact(ctx, answer)
	if f.Status != Wrong || !r.student || q.sharp || q.tolerance.given || q.digits == 0 {
		return f
	}
	if near, err := newQuantity(ctx, answer); err != nil || near.write(ctx, q.digits) != q.write(ctx, q.digits) {
		return f
	}
	return finding(Unclear, "the answer is a formula that is not exact, but right to %d digits: %s", q.digits, f.Reason)
}

func (q *numeric) judgeExact(ctx context.Context, answer *expr.Expr) Finding {
	switch sign, err := eval.Sign(ctx, expr.Sub(q.exact, answer), nil); {
	case err != nil:
		return failure(err)
	case sign == 0:
		return right()
	}
	return q.wrong(ctx, 6)
}

func (q *numeric) wrong(ctx context.Context, digits int) Finding {
	if q.exact.Op() == expr.OpNumber {
		return finding(Wrong, "%s %s", q.claim, q.exact)
	}
	return finding(Wrong, "%s %s", q.claim, q.write(ctx, max(digits, 6)))
}

func (q *numeric) slip(ctx context.Context, n number) string {
	if cut, _ := q.startsWith(ctx, n); cut && !n.value.IsZero() {
		return "cut off instead of rounded"
	}
	if q.slips != nil {
		if slip := q.slips(ctx, n); slip != "" {
			return slip
		}
	}
	if short := n.withoutTrailingZeros(); short.value.Exponent() > n.value.Exponent() {
		if matches, _ := q.roundsTo(ctx, short); matches {
			return "trailing zeros count as digits; drop them, or use e-notation or a tolerance"
		}
	}
	if up, _ := q.between(ctx, n.value.Sub(n.unit()), n.value, false, false); up && n.significantDigits() > 1 {
		return "rounded up instead of to the nearest"
	}
	return ""
}

// A number with no more digits than this is written in full.
const exactDigits = 9

// inDigits writes the number as a key would: in full if it is whole or short, and else rounded.
func (q *numeric) inDigits(ctx context.Context) string {
	value, ok := q.rounded.Decimal()
	switch {
	case q.stated:
	case q.exact.Op() == expr.OpNumber:
		return q.exact.Decimal().String()
	case ok && q.rounded.Exact() && (number{value: value}).withoutTrailingZeros().significantDigits() <= exactDigits:
		return value.String()
	}
	return q.write(ctx, cmp.Or(q.digits, defaultDigits))
}

// accepted returns the least and the greatest number for which a student gets the points.
func (q *numeric) accepted(ctx context.Context) [2]decimal.Decimal {
	value, _ := q.rounded.Decimal()
	if q.tolerance.given {
		radius := q.tolerance.size
		if q.tolerance.relative {
			radius = radius.Mul(value.Abs())
		}
		return [2]decimal.Decimal{value.Sub(radius), value.Add(radius)}
	}
	if q.sharp && q.exact.Op() == expr.OpNumber {
		value = q.exact.Decimal()
	}
	rounded, ok := readNumber(q.write(ctx, cmp.Or(q.digits, defaultDigits)))
	if q.sharp || !ok || value.IsZero() {
		return [2]decimal.Decimal{value, value}
	}
	low, high := rounded.roundings(cmp.Or(q.digits, defaultDigits))[0].reach()
	return [2]decimal.Decimal{low, high}
}
