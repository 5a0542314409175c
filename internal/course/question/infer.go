package question

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// kindOf finds what a question asks from its model answer, or else from its other cells.
func (p *posed) kindOf(ctx context.Context) (Kind, error) {
	w, isSeries := readWord(withoutLeadIn(p.model)), op.IsSeries(p.src.Expr)
	switch {
	case isSeries && (p.model == "" || opensWithVerdict(p.model, aboutSeries)):
		return Series, nil
	case p.model == "" && p.N == "" && p.Target == "", w == always, w == never && p.Target == "":
		return p.kindForRate(ctx)
	case w.isVerdict():
		return Vanishes, nil
	case w != noWord && p.Target != "":
		return Samples, nil
	case w != noWord:
		return Limit, nil
	}
	if p.N+p.Target != "" {
		kind := Gap
		if p.Target != "" {
			kind = Samples
		}
		switch number := p.as(kind).modelNumber(ctx); {
		case number == nil && p.model != "":
		case p.Target != "" && p.N != "" && (number == nil || number.value.IsInteger()):
			return "", errors.New("the row has both n and gap: say in an ask column whether it asks for the gap or for samples")
		case p.N != "":
			return Gap, nil
		default:
			return Samples, nil
		}
	}
	switch kind := p.kindOfStatement(); {
	case withoutLeadIn(p.model) == p.model && opensWithVerdict(p.model, func(string) possibilities { return 0 }):
		return Vanishes, nil
	case kind == Condition && isSeries:
		return Series, nil
	case kind != "":
		return kind, nil
	case opensWithVerdict(p.model, aboutVanishing):
		return Vanishes, nil
	case p.N != "":
		return Gap, nil
	}
	return p.kindOfBareValue(ctx)
}

// kindForRate picks the question that a rate poses by itself.
func (p *posed) kindForRate(ctx context.Context) (Kind, error) {
	if p.model == "" && op.Occurs(p.src.Expr, expr.OpRecurrence) {
		return Order, nil
	}
	report, err := p.checkOnce(ctx)
	switch {
	case err != nil:
		return "", err
	case len(report.Schedules) > 0:
		return Schedule, nil
	case p.model != "", report.Verdict == ask.Depends && len(report.Cases) > 0:
		return Condition, nil
	}
	return Vanishes, nil
}

// kindOfStatement returns no kind for a bare value, or for what is no statement.
func (p *posed) kindOfStatement() Kind {
	statement, err := p.readSchedule(inSigns(p.model, conditionPhrases()), "")
	if err != nil {
		return ""
	}
	// In "a, b > 1/2" the first part is a bare name.
	linked := slices.IndexFunc(statement.Parts, func(p parser.Part) bool { return len(p.Links) > 0 })
	part, formulas := statement.Parts[max(linked, 0)], ask.FormulasIn(statement.Parts)
	hasOrder := slices.ContainsFunc(formulas, op.HasClass)
	if len(part.Links) == 0 {
		return map[bool]Kind{true: Order}[hasOrder]
	}
	link, first := part.Links[0], part.Members[0]
	hasOrder = hasOrder || link.Sign >= parser.MuchLess && link.Sign <= parser.Asymptotic
	inVariable := slices.ContainsFunc(formulas[min(1, len(formulas)):], func(e *expr.Expr) bool { return e.Has(statement.Var) })
	// A first member that is no name of the rate's stands for the rate itself.
	isRate := first.Expr == nil || first.Expr.Equal(p.src.Expr) || isLabel(first) && isRateName(first.Expr.Name(), p.src.Expr)
	switch {
	case isRate && (link.Sign == parser.TendsTo || first.Limit != nil):
		return Limit
	case hasOrder && (isRate || slices.Equal(namesOf(formulas...), []string{statement.Var})):
		return Order
	case hasOrder, link.Sign == parser.TendsTo, first.Limit != nil, inVariable && !isRate:
		return Schedule
	case len(namesOf(formulas...)) == 0 && first.Expr != nil, isRate && (link.Sign == parser.Equals || link.Sign == parser.Approximately):
		return ""
	}
	return Condition
}

func isRateName(name string, rate *expr.Expr) bool {
	if rate.Op() == expr.OpRecurrence {
		return name == rate.Recurrence().Name()
	}
	return slices.Contains([]string{"beta", "B", "f"}, name) && !rate.Has(name)
}

// kindOfBareValue tells a limit from a gap whose n was forgotten. Only a match does, and not even
// that for 0 and 1, which also stand for no and yes.
func (p *posed) kindOfBareValue(ctx context.Context) (Kind, error) {
	if op.IsSeries(p.src.Expr) {
		return Limit, nil
	}
	limit, err := p.as(Limit).solveLimit(ctx)
	if err != nil && failure(err).Status == Invalid {
		return "", err
	}
	number, isNumber := readNumber(p.model)
	if err == nil && p.model != "1" && (!isNumber || !number.value.IsZero()) && limit.judge(ctx, Reply{Text: p.model}).Status == Right {
		return Limit, nil
	}
	if isNumber {
		return "", errors.New("the answer is a number, so the row needs n (for a gap), gap (for a sample size) or ask = limit")
	}
	return "", fmt.Errorf("cannot tell what the answer “%s” answers: write yes or no, or name the question in an ask column", shorten(p.model))
}

func opensWithVerdict(answer string, about topic) bool {
	clauses := clausesOf(answer)
	return len(clauses) > 0 && (readWord(clauses[0].text).isVerdict() || stanceOf(clauses[0].text, about) != 0)
}

// IsAnswer reports whether text reads as a word, a number, a formula or a statement, whatever the question.
func IsAnswer(text string) bool {
	if _, ok := plainValue(text); ok || readWord(text) != noWord || ClassNamed(text) != 0 || stanceOf(text, aboutSeries) != 0 {
		return true
	}
	statement, err := parser.ParseStatement(withoutLeadIn(text), parser.Options{})
	if err != nil || len(statement.Parts) == 0 || slices.ContainsFunc(statement.Remarks, func(r parser.Remark) bool { return r.Kind == parser.Prose }) {
		return false
	}
	return !slices.ContainsFunc(statement.Parts, func(p parser.Part) bool {
		last := p.Members[len(p.Members)-1]
		_, plain := plainValue(last.Text)
		return last.Expr == nil && !plain || len(p.Links) == 0 && len(statement.Parts) > 1
	})
}

// IsRate reports whether text reads as a formula in n.
func IsRate(text string) bool {
	reading, err := parser.Parse(text)
	return err == nil && reading.Expr.Has("n")
}
