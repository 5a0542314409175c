package exam

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/stability"
)

const (
	askedDigits = 3 // what a sheet asks for
	exactDigits = 9 // more than any constant of a task has
)

// part solves a row, and makes sure that a key would pass with the answer.
func (d *drafter) part(r row, prompt Text) Part {
	p := Part{row: r, Prompt: prompt}
	solver, err := question.NewSolver(stability.Settings{Digits: askedDigits, Delta: r.Delta, M: r.M, Bound: r.Bound})
	if d.failed(err) {
		return p
	}
	solution := solver.Solve(d.ctx, r.Question, r.model)
	if flaw, found := solution.Flaw(d.ctx); found {
		d.failed(fmt.Errorf("%s: %s", r.Rate, flaw.Reason))
		return p
	}
	p.row.Kind, p.answer, p.number = solution.Kind, solution.Answer(d.ctx, question.ASCII), solution.Decimal(d.ctx)
	p.Answer = d.answer(p.answer)
	// Replies are marked by the key as it will be written, with its digits and its kind of convergence.
	if p.solution = solution; p.number != "" || solution.Kind == question.Series {
		p.solution = solver.Solve(d.ctx, p.row.Question, p.keyAnswer())
	}
	if f := p.solution.Judge(d.ctx, p.keyAnswer()); f.Status != question.Right {
		d.failed(fmt.Errorf("%s: %s", r.Rate, f.Reason))
	}
	if p.accepted = p.solution.Accepted(d.ctx); p.needsTolerance() {
		p.row.Tolerance = decimal.New(5, decimal.RequireFromString(p.number).Exponent()-1).String()
		p.solution = solver.Solve(d.ctx, p.row.Question, p.keyAnswer())
		p.accepted = p.solution.Accepted(d.ctx)
	}
	return p
}

// needsTolerance reports whether Moodle could not mark a rounded number by its digits. It sees no
// difference between 0.35 and 0.350, and its range reaches as far below 0.1 as above.
func (p Part) needsTolerance() bool {
	if p.number == "" || p.row.Tolerance != "" || p.accepted[0].Equal(p.accepted[1]) {
		return false
	}
	digits := strings.TrimPrefix(decimal.RequireFromString(p.number).Coefficient().String(), "-")
	return digits == "1" || strings.HasSuffix(digits, "0")
}

func (p Part) keyAnswer() string { return cmp.Or(p.number, p.answer) }

// answer typesets an answer in explicit ASCII, which is words, or formulas joined by "and" and "or".
func (d *drafter) answer(ascii string) Text {
	if len(ascii) > 1 && strings.Trim(ascii, "abcdefghijklmnopqrstuvwxyz, ") == "" {
		return prose(ascii)
	}
	return d.say("$%s$", strings.NewReplacer(", or ", "$, or $", " or ", "$ or $", " and ", "$ and $").Replace(ascii))
}

// offer keeps as wrong choices the first three candidates that the engine proves wrong.
func (d *drafter) offer(p *Part, candidates ...string) {
	for _, candidate := range candidates {
		if d.err != nil || len(p.choices) == 3 {
			return
		}
		if p.Judge(d.ctx, candidate).Status != question.Wrong {
			continue
		}
		if choice := d.answer(candidate); !slices.ContainsFunc(p.choices, func(c Text) bool { return c.String() == choice.String() }) {
			p.choices = append(p.choices, choice)
		}
	}
}

// value rounds a constant.
func (d *drafter) value(formula string, digits int) (value string, exact bool) {
	checker, err := stability.New(stability.Settings{Digits: digits})
	if d.failed(err) {
		return "", false
	}
	report, err := checker.Eval(d.ctx, formula, "")
	if d.failed(err) {
		return "", false
	}
	number, _ := report.Value.Decimal()
	if report.Value.Exact() {
		return number.String(), true
	}
	return number.StringFixed(int32(digits-1) - int32(report.Value.Exponent().Int64())), false
}

// equals writes "= 0.0025" or "≈ 0.00921" for a constant.
func (d *drafter) equals(formula string) string {
	value, exact := d.value(formula, askedDigits+2)
	if exact {
		return "= " + value
	}
	return "≈ " + value
}

// algorithm returns the rate of a catalogue entry with some of its names set.
func (d *drafter) algorithm(name string, set ...string) string {
	checker, err := stability.New(stability.Settings{Algorithm: name, Set: set})
	if d.failed(err) {
		return ""
	}
	report, err := checker.Check(d.ctx, "")
	if d.failed(err) {
		return ""
	}
	return report.Expr.String()
}

// with replaces a name in a formula.
func (d *drafter) with(formula, name, value string) string {
	return op.With(d.parse(formula), name, d.parse(value)).String()
}

// simplified collects like terms.
func (d *drafter) simplified(formula string) string {
	return asymptotic.Simplify(d.ctx, d.parse(formula), asymptotic.Options{}).String()
}

// trend returns the leading term and the limit of a positive formula, as variable grows.
func (d *drafter) trend(formula, variable string) (leading, limit string) {
	answer, err := asymptotic.Limit(d.ctx, d.parse(formula), asymptotic.Options{Var: variable})
	if d.failed(err) {
		return "", ""
	}
	b := answer.Cases[0].Result
	switch {
	case len(answer.Cases) > 1 || b.Leading == nil:
		d.failed(fmt.Errorf("%s has no single leading term", formula))
		return "", ""
	case b.Value != nil:
		return b.Leading.String(), b.Value.String()
	}
	return b.Leading.String(), "+inf"
}
