package question

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
)

// value is an answer to a question that asks how much: a word, or else a formula, which may be a number.
type value struct {
	word     word
	readings []*expr.Expr
	number   *number // nil unless the formula is one
	// rounds is the formula that a calculation rounds to its number, if it does.
	rounds *expr.Expr
}

// plainValue reads a number or a word that stands alone. A single letter is more likely a name.
func plainValue(text string) (value, bool) {
	if strings.EqualFold(text, "zero") {
		text = "0"
	}
	if n, ok := readNumber(text); ok {
		return value{readings: []*expr.Expr{expr.Number(n.value)}, number: &n}, true
	}
	w := readWord(text)
	return value{word: w}, w != noWord && len(text) > 1
}

// modelNumber returns the number that the model answer gives; nil if it gives none.
func (p *posed) modelNumber(ctx context.Context) *number {
	if p.model == "" {
		return nil
	}
	v, _ := p.readValue(ctx, p.model)
	return v.number
}

// readValue reads "0.037", "L = 4", "about 0.037 (3 s.f.)" or a calculation with its result.
func (p *posed) readValue(ctx context.Context, text string) (value, error) {
	if v, ok := plainValue(text); ok {
		return v, nil
	}
	text, verb := withoutValueLeadIn(p.Kind, withoutAside(text))
	v, err := p.readCalculation(ctx, text)
	if infinite := v.word == plusInfinity || v.word == minusInfinity; err == nil && (verb == "diverges" && !infinite || verb == "converges" && infinite) {
		return value{}, errContradiction
	}
	return v, err
}

const valueSubject = `(?:(?:the )?(?:(?:generali[sz]ation )?gap|bound|limit|sum|sequence|series)|it)`

var valueLeadIn = pattern.Lazy(`(?i)^(?:(?:` + valueSubject + ` )?(converges|diverges|tends|goes) to |(?:` + valueSubject + ` )?(?:approaches|settles at) |` +
	valueSubject + `(?: is|'s| equals|:) )?(?:(?:about|approximately|approx\.?|roughly|around|ca\.?|circa|etwa|exactly):? )?`)

// withoutValueLeadIn drops words such as "the gap is about", and returns their verb if it says how a limit is reached.
func withoutValueLeadIn(kind Kind, text string) (rest, verb string) {
	words := valueLeadIn().FindStringSubmatch(text)
	switch rest = text[len(words[0]):]; kind {
	case Gap:
		rest = withoutWords(rest, "at most", "about")
	case Samples:
		rest = withoutWords(rest, "we need", "at least", "from", "about")
		for _, tail := range []string{" or more", " samples", " on"} {
			rest = strings.TrimSuffix(rest, tail)
		}
	}
	return rest, strings.ToLower(words[1])
}

func (p *posed) readCalculation(ctx context.Context, text string) (value, error) {
	if v, ok := plainValue(text); ok {
		return v, nil
	}
	// To the parser these are a product and a factorial.
	if before, _, found := strings.Cut(text, " ("); found && SignificantDigits(before) > 0 && strings.HasSuffix(text, ")") {
		return value{}, errors.New("the bracket may be a factor or a remark")
	}
	if before, found := strings.CutSuffix(text, "!"); found && SignificantDigits(before) > 1 {
		return value{}, errors.New("the ! may be a factorial or an exclamation")
	}
	part, err := p.readChain(text, "")
	if err != nil {
		return value{}, err
	}
	for i, link := range part.Links {
		if !leadsToValue(p.Kind, part.Members[i], link) {
			return value{}, fmt.Errorf("with %s it gives no single value", link.Text)
		}
	}
	var steps []value
	for i, m := range part.Members {
		v, plain := plainValue(m.Text)
		switch {
		case i < len(part.Links) && m.Expr != nil && isLabel(m) && p.hasOtherUseFor(m.Expr):
			return value{}, fmt.Errorf("it gives %s, which was not asked for", m.Text)
		case i < len(part.Links) && !plain && (isLabel(m) || p.Kind != Gap && p.Kind != Samples && m.Expr != nil && m.Expr.Equal(p.src.Expr)):
			continue
		case m.Limit != nil:
			return value{}, errors.New("write the value of the limit")
		case !plain && m.Expr == nil:
			return value{}, m.Err
		case !plain && m.Expr.Op() == expr.OpInfinity:
			v = value{word: plusInfinity}
		case !plain && m.Expr.Op() == expr.OpNeg && m.Expr.Arg(0).Op() == expr.OpInfinity:
			v = value{word: minusInfinity}
		case !plain && holdsOperator(m.Expr) && i == len(part.Links):
			return value{}, errNotWorkedOut
		case !plain:
			v = value{readings: readingsOf(m)}
		}
		steps = append(steps, v)
	}
	return resultOf(ctx, steps)
}

// hasOtherUseFor reports whether a label names something else than what the question asks for.
func (p *posed) hasOtherUseFor(label *expr.Expr) bool {
	if slices.Contains([]string{"beta", "beta_n", "delta", "M"}, label.Name()) {
		return p.Kind == Gap || p.Kind == Samples || p.src.Expr.Has(label.Name())
	}
	return p.Kind != Samples && label.Op() == expr.OpSymbol && (label.Name() == "n" || p.src.Expr.Has(label.Name()))
}

// leadsToValue reports whether a link says that what follows is the value. The gap is itself a
// bound, and any larger sample is enough, so that "gap ≤ 0.037" and "n ≥ 135008" do.
func leadsToValue(kind Kind, left parser.Member, link parser.Link) bool {
	switch link.Sign {
	case parser.Equals, parser.Defines, parser.Approximately, parser.Asymptotic, parser.TendsTo:
		return !link.Negated
	case parser.LessOrEqual:
		return !link.Negated && kind == Gap && isLabel(left)
	case parser.GreaterOrEqual:
		return !link.Negated && kind == Samples && isLabel(left)
	}
	return false
}

// resultOf returns the last step of a calculation, if all steps agree. A number that is only
// rounded further counts with all its digits.
func resultOf(ctx context.Context, steps []value) (value, error) {
	result := steps[len(steps)-1]
	for _, step := range slices.Backward(steps[:len(steps)-1]) {
		if !step.comesTo(ctx, result) {
			return value{}, errors.New("its steps are not seen to be equal")
		}
		if step.number != nil && result.number != nil && step.number.significantDigits() > result.number.significantDigits() {
			result = step
		}
		if step.number == nil && result.number != nil {
			if q, err := newQuantity(ctx, step.readings[0]); err == nil {
				if shows, _ := q.shows(ctx, *result.number); shows {
					result.rounds = q.exact
				}
			}
		}
	}
	return result, nil
}

func (v value) comesTo(ctx context.Context, result value) bool {
	if v.word != noWord || result.word != noWord {
		return v.word == result.word
	}
	if sign, err := eval.Sign(ctx, expr.Sub(v.readings[0], result.readings[0]), nil); err == nil && sign == 0 {
		return true
	}
	if v.number != nil && result.number == nil {
		v, result = result, v
	}
	q, err := newQuantity(ctx, v.readings[0])
	if err != nil || result.number == nil {
		return false
	}
	if result.number.value.Exponent() >= 0 && (q.rounded.Exact() || result.number.significantDigits() == 1) {
		return false // a whole number claims to be exact
	}
	// A number may be off by one in the last digit, and a calculation with rounded numbers by 5%.
	unit := result.number.unit()
	if v.number == nil && v.readings[0].Any(isDecimal) {
		unit = decimal.Max(unit, result.number.value.Abs().Mul(decimal.New(5, -2)))
	}
	near, _ := q.between(ctx, result.number.value.Sub(unit), result.number.value.Add(unit), false, false)
	return near
}
