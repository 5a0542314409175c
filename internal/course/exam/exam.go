// Package exam draws exam tasks from a seed, and writes them as a sheet, worked solutions, a
// Moodle quiz and a key.
//
// The seed picks only the numbers of a question. Each answer is worked out by the engine, through
// the same code that checks a key.
package exam

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/stability"
)

// Exam is one variant of an exam.
type Exam struct {
	seed uint64
	// variant counts from 1. It is shown only if there are others.
	variant  int
	numbered bool
	preamble Text
	bound    piece
	tasks    []task
}

type task struct {
	title string
	intro Text
	parts []Part
	// ticked is set if the parts are a table of rates, to be ticked yes or no.
	ticked bool
}

// Part is one question.
type Part struct {
	id string
	// Intro is the setting that the parts of a task share, and Prompt is what this part asks.
	Intro, Prompt Text
	// Answer is the right answer, and Working the way to it.
	Answer  Text
	Working Text

	solution *question.Solution
	row      row
	answer   string // in explicit ASCII
	// choices are wrong answers, for a quiz system that cannot judge a formula.
	choices []Text
	// number is the answer in decimal digits, if it is a number. It is rounded unless exact is set.
	number string
	exact  bool
}

// Judge says whether a reply is right. A comma in it can only be a decimal mark.
func (p Part) Judge(ctx context.Context, reply string) question.Finding {
	// A constant may be given with its name, as in "μ = 2".
	if name, value, found := strings.Cut(reply, "="); found && p.number != "" && len(strings.TrimSpace(name)) <= len("gap") {
		reply = strings.TrimSpace(value)
	}
	return p.solution.Judge(ctx, question.WithDecimalPoints(reply))
}

// row is a question as a key states it.
type row struct {
	question.Question
	delta, m, points string
	// topic tells the reader of a key what a formula stands for.
	topic string
}

// Draw draws one of several variants, counted from 1. A variant does not depend on how many there are.
func Draw(ctx context.Context, seed uint64, variant, variants int) (*Exam, error) {
	// Neighbouring seeds and variants must not share stretches of one stream.
	scrambled := random{seed}
	scrambled.state = scrambled.next() + uint64(variant)
	d := drafter{ctx: ctx, random: &random{scrambled.next()}}
	e := &Exam{seed: seed, variant: variant, numbered: variants > 1, preamble: d.preamble()}
	e.bound = d.chain("gap = " + d.bound("beta_n", "n", "delta", "M"))
	for i, draw := range []func() task{d.rateTable, d.numericGap, d.schedule, d.meanRule, d.ermConstants} {
		t := draw()
		for j := range t.parts {
			t.parts[j].id, t.parts[j].Intro = fmt.Sprintf("%d%c", i+1, 'a'+j), t.intro
		}
		e.tasks = append(e.tasks, t)
	}
	if d.err != nil {
		return nil, fmt.Errorf("drawing an exam from seed %d: %w", seed, d.err)
	}
	return e, nil
}

func (e *Exam) title() string {
	if e.numbered {
		return fmt.Sprintf("Algorithmic stability, variant %d", e.variant)
	}
	return "Algorithmic stability"
}

// Preamble states the bound that all tasks use.
func (e *Exam) Preamble() Text { return slices.Concat(e.preamble, Text{{unicode: " "}, e.bound}) }

// Practice picks three rates and one part of each other task. It takes no more of one task, since
// the working of one part gives away the next.
func (e *Exam) Practice() []Part {
	r := &random{e.seed + uint64(e.variant)}
	parts := e.tasks[0].parts[:3:3]
	for _, t := range e.tasks[1:] {
		parts = append(parts, pick(r, t.parts...))
	}
	shuffle(r, parts[1:])
	return parts
}

func pointsOf(tasks ...task) string {
	total := decimal.Zero
	for _, t := range tasks {
		for _, p := range t.parts {
			total = total.Add(decimal.RequireFromString(p.row.points))
		}
	}
	return countPoints(total.String())
}

func countPoints(points string) string {
	if points == "1" {
		return "1 point"
	}
	return points + " points"
}

// drafter draws tasks. It keeps the first error, after which its results mean nothing.
type drafter struct {
	ctx    context.Context
	random *random
	err    error
}

func (d *drafter) failed(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return d.err != nil
}

func (d *drafter) checker(settings stability.Settings) *stability.Checker {
	checker, err := stability.New(settings)
	d.failed(err)
	return checker
}
