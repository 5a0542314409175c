package exam

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/course/keyfile"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/parser"
)

// A row is drawn at most this often to avoid a twin of an earlier rate.
const maxRedraws = 60

// ownDrafter draws one variant of a task file.
type ownDrafter struct {
	drafter
	options parser.Options
	exam    *Exam
	// drawn holds the names of the task so far, and shown those that its wording has given away.
	drawn values
	shown map[string]bool
	// rates are those that were drawn, by the kind of their question.
	rates map[question.Kind][]*expr.Expr
}

// Draw draws one of several variants, counted from 1. A variant does not depend on how many there are.
func (t *Tasks) Draw(ctx context.Context, seed uint64, variant, variants int) (*Exam, error) {
	e := &Exam{Title: t.title, seed: seed, variant: variant, numbered: variants > 1, own: true}
	d := ownDrafter{drafter: drafter{ctx: ctx, random: streamOf(seed, variant)}, options: t.options, exam: e, rates: map[question.Kind][]*expr.Expr{}}
	for i, r := range t.rows {
		if i == 0 || r.label != t.rows[i-1].label {
			e.tasks, d.drawn, d.shown = append(e.tasks, task{label: r.label, ticked: true}), nil, map[string]bool{}
		}
		if d.add(&e.tasks[len(e.tasks)-1], r); d.err != nil {
			return nil, fmt.Errorf("%s: %w", r.Where(), d.err)
		}
	}
	for i := range e.tasks {
		d.finish(&e.tasks[i])
	}
	if slices.ContainsFunc(e.parts(), func(p Part) bool { return p.row.usesBound() }) {
		d.stateBound(e)
	}
	return e, d.err
}

// usesBound reports whether a question is about the default bound.
func (r row) usesBound() bool { return r.isAboutBound() && r.Bound == "" }

func (r row) isAboutBound() bool {
	return slices.Contains([]question.Kind{question.Vanishes, question.Gap, question.Samples, question.Condition, question.Schedule}, r.Kind)
}

func (d *ownDrafter) warn(r taskRow, format string, args ...any) {
	d.exam.Warnings = append(d.exam.Warnings, r.Where()+": "+fmt.Sprintf(format, args...))
}

func (d *ownDrafter) add(t *task, r taskRow) {
	t.title = strings.TrimSpace(t.title + " " + r.Text(keyfile.Title))
	if r.isIntro() {
		d.drawn = d.drawAnew(d.drawn, r.draws)
		t.intro = d.wording(r, keyfile.Text, nil)
		return
	}
	q := d.drawQuestion(r)
	if d.err != nil {
		return
	}
	p := d.part(q.row, nil)
	if d.err != nil {
		return
	}
	p.id, p.letter, q.Kind = r.id, r.letter, p.row.Kind
	if f := p.solution.Judge(d.ctx, r.model); r.model != "" && f.Status != question.Right {
		if len(q.uses) == 0 {
			d.failed(fmt.Errorf("the answer “%.40s” is not right: %s", r.model, f.Reason))
			return
		}
		d.warn(r, "the answer is worked out for each variant; the cell only shows its kind and digits")
	}
	if p.Prompt = d.prompt(r, q, p, t.intro); d.err != nil {
		return
	}
	// The working may show what the sheet must not.
	shown := d.shown
	d.shown, q.cells["answer"] = map[string]bool{}, cell{text: p.Answer}
	if p.Working = d.wording(r, keyfile.Working, q.cells); p.Working == nil {
		p.Working = d.usualWorking(p)
	}
	d.shown = shown
	d.offer(&p, nearMisses(p)...)
	t.ticked = t.ticked && p.row.Kind == question.Vanishes && r.Text(keyfile.Text)+r.Delta+r.M+r.Bound == "" && r.room < 0
	t.parts = append(t.parts, p)
}

// finish makes a table of a task that asks only whether bounds vanish.
func (d *ownDrafter) finish(t *task) {
	if t.ticked = t.ticked && len(t.parts) > 1; t.ticked {
		if t.intro != nil {
			t.intro = append(t.intro, piece{unicode: " "})
		}
		t.intro = append(t.intro, d.say("Does the bound tend to $0$ as $n → +inf$?")...)
	}
	for i := range t.parts {
		p := &t.parts[i]
		if p.Intro = t.intro; t.ticked {
			p.Prompt = d.say("$beta_n = %s$", p.row.Rate)
		}
	}
}

// drawQuestion draws a row's names, again and again while that gives a twin of an earlier rate.
func (d *ownDrafter) drawQuestion(r taskRow) (q drawnQuestion) {
	before := d.drawn
	mayHaveTwin := !slices.Contains([]question.Kind{question.Limit, question.Series, question.Compare, question.Grid, question.Claim}, r.Kind)
	for attempt := 0; d.err == nil; attempt++ {
		d.drawn = d.drawAnew(before, r.draws)
		if q = d.substitute(r); q.rate == nil || len(q.cells["rate"].uses) == 0 || !mayHaveTwin {
			break
		}
		twin := slices.ContainsFunc(d.rates[r.Kind], func(earlier *expr.Expr) bool { return areTwins(d.ctx, q.rate, earlier) })
		if twin && attempt < maxRedraws && len(r.draws) > 0 {
			continue
		}
		if twin {
			d.warn(r, "no draw was found for which the rate differs from the earlier ones by more than a constant")
		}
		d.rates[r.Kind] = append(d.rates[r.Kind], q.rate)
		break
	}
	for _, note := range q.notes {
		d.warn(r, "%s", note)
	}
	return q
}

// usualWorking explains the two commonest questions, as the built-in exam does; nothing where it cannot.
func (d *ownDrafter) usualWorking(p Part) (working Text) {
	r, trial := p.row, drafter{ctx: d.ctx}
	switch {
	case !r.usesBound():
	case r.Kind == question.Gap:
		working = trial.howTheGapComes(r.Rate, r.N, cmp.Or(r.Delta, "0.05"), cmp.Or(r.M, "1"))
	case r.Kind == question.Vanishes && r.Delta+r.M == "" && slices.Equal(trial.parse(r.Rate).Names(), []string{"n"}):
		working = trial.whyItVanishes(r.Rate, p.answer)
	}
	if trial.err != nil {
		return nil
	}
	return working
}

// nearMisses returns answers that may be wrong, for multiple choice.
func nearMisses(p Part) []string {
	swapped := func(pairs ...string) (all []string) {
		for i := 0; i < len(pairs); i += 2 {
			all = append(all, strings.Replace(p.answer, pairs[i], pairs[i+1], 1))
		}
		return all
	}
	switch p.row.Kind {
	case question.Vanishes:
		return []string{"yes", "no"}
	case question.Claim:
		return []string{"true", "false"}
	case question.Series:
		return []string{"converges absolutely", "converges conditionally", "diverges"}
	case question.Compare:
		return []string{"f = o(g)", "f = Theta(g)", "f = omega(g)"}
	case question.Condition:
		return append(swapped(" > ", " >= ", " >= ", " > ", " < ", " <= ", " <= ", " < ", " > ", " < ", " < ", " > "), "always", "never")
	case question.Schedule:
		return append(swapped("= o(", "= O(", "= omega(", "= Omega(", "= o(", "= omega(", "= omega(", "= o("), "always", "never")
	case question.Limit:
		return []string{"0", "1", "+inf", "none"}
	}
	return nil
}
