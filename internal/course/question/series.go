package question

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// convergence answers "does this series converge?", and also judges its sum.
type convergence struct {
	*posed
	sum     limitValue
	options asymptotic.Options
	// actual holds what the series does for one value of its parameters or another.
	actual possibilities
	// where is the condition under which it converges, and why is the test if that is all or none.
	where expr.Condition
	why   string
	// keyed is the key's verdict. givesSum is set if it gives the sum instead.
	keyed    possibilities
	givesSum bool
}

func (p *posed) solveSeries(ctx context.Context) (*solved, error) {
	if !op.IsSeries(p.src.Expr) {
		return nil, errors.New("a series is written as a sum up to infinity, such as sum(1/k^2, k, 1, inf)")
	}
	sum, err := p.limitOf(ctx, "the sum")
	if err != nil {
		return nil, err
	}
	reading := &sum.report.Reading
	c := convergence{posed: p, sum: sum, options: ask.Resume(ctx, reading).Options}
	answer, err := asymptotic.Converges(ctx, reading.Expr, c.options)
	if err != nil {
		return nil, err
	}
	for _, one := range answer.Cases {
		kind := map[asymptotic.Convergence]possibilities{
			asymptotic.Absolutely: absolutely, asymptotic.Conditionally: conditionally, asymptotic.Divergent: denies,
		}[one.Result.Convergence]
		switch {
		case one.Result.Convergence == asymptotic.ConvergenceDepends:
			return nil, obstacle("there is no single answer: " + one.Result.Reason)
		case kind == 0:
			return nil, undecided(cmp.Or(one.Result.Reason, "no test of convergence applies"))
		case kind != denies:
			c.where = append(c.where, one.When)
		}
		if c.actual |= kind; len(answer.Cases) == 1 && one.Result.Test != 0 {
			c.why = ", by " + one.Result.Test.String()
		}
	}
	c.keyed, _ = p.readStance(ctx, Reply{Text: p.model}, aboutSeries, nil) // a sum or a condition has none
	_, notAValue := p.readValue(ctx, p.model)
	c.givesSum = p.model != "" && notAValue == nil && (c.keyed == 0 || SignificantDigits(p.model) > 0)
	return &solved{reading: reading, answer: c.answer, judge: c.judge}, nil
}

func (c convergence) answer(_ context.Context, style Style) string {
	words := map[possibilities]string{absolutely: "converges absolutely", conditionally: "converges conditionally", affirms: "converges", denies: "diverges"}
	if text, found := words[c.actual]; found {
		return text
	}
	return style.write(c.where)
}

func (c convergence) judge(ctx context.Context, r Reply) Finding {
	said, err := c.readStance(ctx, r, aboutSeries, nil)
	if _, isNumber := readNumber(r.Text); err != nil || isNumber {
		return c.judgeOther(ctx, r, err)
	}
	depends := c.actual&affirms != 0 && c.actual&denies != 0
	switch {
	case said == hedges && (depends || c.actual == affirms):
		return finding(map[bool]Status{true: Unclear, false: Right}[r.student && c.keyed != hedges], "it depends on the parameters: %s", c.answer(ctx, Unicode))
	case depends:
		return finding(Unclear, "there is no single answer: the series converges exactly when %s", c.answer(ctx, Unicode))
	case said&c.actual == 0:
		return finding(Wrong, "the series %s%s", c.answer(ctx, Unicode), c.why)
	case c.actual&^said != 0:
		return finding(Unclear, "the series converges, but whether absolutely depends on the parameters")
	case r.student && said != denies && c.givesSum:
		return finding(Unclear, "the answer is true, but the key gives the sum")
	case r.student && said == affirms && c.keyed&affirms != affirms && c.keyed&affirms != 0:
		return finding(Unclear, "the answer is true, but the key says more: the series %s", c.answer(ctx, Unicode))
	}
	return right()
}

// judgeOther judges an answer that is no verdict: a condition on the parameters, or the sum.
func (c convergence) judgeOther(ctx context.Context, r Reply, noVerdict error) Finding {
	if claimed, err := c.readRegion(ctx, r); errors.Is(err, errContradiction) {
		return r.unreadable(err)
	} else if err == nil && !isEquation(claimed[0]) {
		correct := map[possibilities]string{denies: "never"}[c.actual]
		if c.actual&denies == 0 {
			correct = "always"
		}
		return judgeCondition(ctx, r, claimed, "the series converges", cmp.Or(correct, c.where.Unicode()), func(claimed expr.Condition) (asymptotic.Truth, error) {
			return asymptotic.Equivalent(ctx, c.where, claimed, c.options)
		})
	}
	f := c.sum.judge(ctx, r)
	switch {
	case f.Status == Invalid && noVerdict != nil && !errors.Is(noVerdict, errNoVerdict):
		return r.unreadable(noVerdict)
	case f.Status == Invalid:
		return r.unreadable(errors.New("write converges absolutely, converges conditionally or diverges"))
	case c.sum.report.Kind == asymptotic.Undecided:
		return failure(undecided(c.sum.report.Reason))
	}
	return f
}

const divergesWords = `(?:it )?(?:diverges|is divergent|divergent)`

var divergenceClause = pattern.Lazy(`(?i)(?:[,;.]| and|, and) (?:(?:otherwise|else),? ` + divergesWords + `|` + divergesWords + ` (?:otherwise|((?:if|for|when) .+)))$`)

// readRegion reads where the series converges. An answer may go on to say that it diverges elsewhere.
func (c convergence) readRegion(ctx context.Context, r Reply) ([]expr.Condition, error) {
	read := func(text string) ([]expr.Condition, error) {
		r.Text = text
		return c.readCondition(r, &c.sum.report.Reading, namesOf(c.sum.report.Expr))
	}
	tail := divergenceClause().FindStringSubmatch(r.Text)
	if tail == nil {
		return read(r.Text)
	}
	steps, err := read(strings.TrimSuffix(r.Text, tail[0]))
	if err != nil || tail[1] == "" {
		return steps, err
	}
	others, err := read(tail[1])
	if err != nil || len(steps)+len(others) > 2 {
		return nil, errNotUnderstood
	}
	if apart, _ := asymptotic.Equivalent(ctx, op.Both(steps[0], others[0]), expr.Condition{}, c.options); apart != asymptotic.True {
		return nil, errContradiction
	}
	return steps, nil
}

func isEquation(c expr.Condition) bool {
	return len(c) == 1 && len(c[0]) == 1 && c[0][0].Relation == expr.Equal
}
