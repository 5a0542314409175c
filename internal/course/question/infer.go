package question

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// solveUnnamed solves a question whose kind must follow from its model answer or its other cells.
func (s *Solver) solveUnnamed(ctx context.Context, q Question, model string) (*Solution, error) {
	var err error
	if q.Kind, err = s.kindOf(ctx, q, model); err != nil {
		return &Solution{}, err
	}
	if q.Kind != "" {
		return s.solve(ctx, q, model)
	}
	// A bare value may be a limit, or a gap whose n was forgotten. Only a match tells them apart,
	// and not even that for 0 and 1, which also stand for no and yes.
	q.Kind = Limit
	solution, err := s.solve(ctx, q, model)
	if err != nil && failure(err).Status == Invalid {
		return &Solution{}, err
	}
	number, isNumber := readNumber(model)
	if err == nil && model != "1" && (!isNumber || !number.value.IsZero()) && solution.Judge(ctx, model).Status == Right {
		return solution, nil
	}
	if isNumber {
		return &Solution{}, errors.New("the answer is a number, so the row needs n (for a gap), gap (for a sample size) or ask = limit")
	}
	return &Solution{}, fmt.Errorf("cannot tell what the answer “%s” answers: write yes or no, or name the question in an ask column", shorten(model))
}

// kindOf returns no kind and no error for a bare value.
func (s *Solver) kindOf(ctx context.Context, q Question, model string) (Kind, error) {
	switch w := readWord(model); {
	case w == yes, w == no, w == depends, w == cross:
		return Vanishes, nil
	case q.Target != "" && (w == never || w == plusInfinity || w == noLimit):
		return Samples, nil
	case w == always, w == never, model == "" && q.N == "" && q.Target == "":
		return s.kindForRate(ctx, q, model)
	case w != noWord:
		return Limit, nil
	}
	number, isNumber := readNumber(withoutLabel(model))
	switch {
	case isNumber && q.Target != "" && q.N != "" && number.value.IsInteger(), model == "" && q.Target != "" && q.N != "":
		return "", errors.New("the row has both n and gap: say in an ask column whether it asks for the gap or for samples")
	case isNumber || model == "":
		if q.N != "" {
			return Gap, nil
		}
		if q.Target != "" {
			return Samples, nil
		}
	}
	return kindOfFormula(q, withoutLeadIn(model)), nil
}

// kindForRate picks the question that a rate poses by itself.
func (s *Solver) kindForRate(ctx context.Context, q Question, model string) (Kind, error) {
	report, err := s.checker.Check(ctx, q.Rate)
	switch {
	case err != nil:
		return "", inCell(q, err)
	case len(report.Schedules) > 0:
		return Schedule, nil
	case model != "", report.Verdict == stability.Depends && len(report.Cases) > 0:
		return Condition, nil
	}
	return Vanishes, nil
}

func kindOfFormula(q Question, model string) Kind {
	if _, found := cutAnyPrefix(model, "→", "->", `\to`); found {
		return Limit
	}
	left, _, isStatement := cutRelation(model)
	if !isStatement || left == "" || isRateLabel(left) {
		if e, err := parse(model); err == nil && hasClass(e) {
			return Order
		}
		if q.N != "" {
			return Gap
		}
		return ""
	}
	if containsAny(model, "o(", "O(", "ω", "Ω", "Θ", "Õ", `o\left`, `O\left`, "O}", "omega", "Omega", "Theta", "≪", "≫", "<<", ">>", `\ll`, `\gg`, "→", "->", `\to`) {
		return Schedule
	}
	if strings.Contains(model, "n") {
		if names, _ := conditionNames(model); slices.Contains(names, "n") {
			return Schedule
		}
	}
	return Condition
}

func cutRelation(text string) (left, right string, found bool) {
	return cutAny(text, "->", "<<", ">>", "<=", ">=", "!=", "=", "<", ">", "≤", "≥", "⩽", "⩾", "≠", "≪", "≫", "∈", "→", "≈", "~", "∼",
		`\in`, `\ll`, `\gg`, `\le`, `\leq`, `\ge`, `\geq`, `\leqslant`, `\geqslant`, `\lt`, `\gt`, `\ne`, `\neq`, `\to`, `\approx`, `\sim`)
}

func isRateLabel(text string) bool {
	switch strings.NewReplacer(" ", "", "{", "", "}", "", "_", "", `\`, "", "(", "", ")", "").Replace(text) {
	case "βₙ", "βn", "betan", "Bn", "Bₙ", "rate", "fn":
		return true
	}
	return false
}

// withoutLabel drops what stands before a value, as in "n ≥ 135008", "gap ≈ 0.037" and "→ 1/2".
// Of a calculation such as "3·√(1.5e-4) ≈ 0.037", the result counts.
func withoutLabel(answer string) string {
	answer, _ = cutAnyPrefix(strings.TrimSpace(answer), "about ", "approx. ", "approx ", "ca. ")
	if !strings.HasSuffix(answer, "..") {
		answer = strings.TrimSuffix(answer, ".")
	}
	left, right, found := cutRelation(answer)
	if !found {
		return answer
	}
	switch sign := strings.TrimSpace(answer[len(left) : len(answer)-len(right)]); {
	case slices.Contains([]string{"=", "≈", "~", "∼", "→", "->", `\approx`, `\sim`, `\to`}, sign):
		if isValueLabel(left) {
			return withoutLabel(right)
		}
		if e, err := parse(left); err == nil && len(e.Names()) == 0 && e.Op() != expr.OpNumber {
			return withoutLabel(right)
		}
	case slices.Contains([]string{"≥", ">=", `\ge`, `\geq`}, sign) && slices.Contains([]string{"", "n", "N", "m"}, left),
		slices.Contains([]string{"≤", "<=", `\le`, `\leq`}, sign) && slices.Contains([]string{"", "gap", "Δ", `\Delta`}, left):
		return withoutLabel(right)
	}
	return answer
}

func isValueLabel(text string) bool {
	return slices.Contains([]string{"", "n", "N", "m", "n₀", "n_0", "gap", "Gap", "Δ", `\Delta`, "lim", "limit"}, text)
}

// IsAnswer reports whether text reads as a word, a number, a formula or a statement, whatever the question.
func IsAnswer(text string) bool {
	if _, ok := readNumber(withoutLabel(text)); ok || readWord(text) != noWord {
		return true
	}
	if _, err := parse(text); err == nil {
		return true
	}
	_, err := conditionNames(withoutLeadIn(text))
	return err == nil
}
