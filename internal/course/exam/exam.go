// Package exam draws exam tasks from a seed, built-in ones or a lecturer's own, and writes them as
// a sheet, worked solutions, a Moodle quiz and a key.
//
// The seed picks only the numbers of a question. Each answer is worked out by the engine, through
// the same code that checks a key.
package exam

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/points"
	"github.com/ratecheck/ratecheck/internal/course/question"
)

// Exam is one variant of an exam.
type Exam struct {
	// Title heads the sheet, and names the category in Moodle.
	Title string
	// Warnings tell what a task file could not get, such as rates that all differ.
	Warnings []string

	seed uint64
	// variant counts from 1. It is shown only if there are others.
	variant  int
	numbered bool
	// preamble is empty if no task uses the bound.
	preamble Text
	bound    piece
	tasks    []task
	own      bool // the tasks are from a file
}

type task struct {
	label, title string
	intro        Text
	parts        []Part
	// ticked is set if the parts are a table of rates, to be ticked yes or no.
	ticked bool
}

func (t task) heading() string { return strings.TrimSpace(t.label + ". " + t.title) }

// Part is one question.
type Part struct {
	id, letter string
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
	// number is the answer in decimal digits, if it is a number.
	number string
	// accepted holds the least and the greatest number that earn the points.
	accepted [2]decimal.Decimal
}

// Judge marks a reply as grading would.
func (p Part) Judge(ctx context.Context, reply string) question.Finding {
	return p.solution.Mark(ctx, question.Reply{Text: reply, Commas: question.DecimalCommas})
}

// row is a question as a key states it.
type row struct {
	question.Question
	question.Settings
	// model is an answer that shows the digits, and the kind of question if the row names none. It may be empty.
	model  string
	points string
	// topic tells the reader of a key what a formula stands for.
	topic string
	// room is the number of lines that the sheet leaves for working; −1 for as many as the points suggest.
	room int
}

// Draw draws one of several variants of the built-in exam, counted from 1. A variant does not
// depend on how many there are.
func Draw(ctx context.Context, seed uint64, variant, variants int) (*Exam, error) {
	d := drafter{ctx: ctx, random: streamOf(seed, variant), avoidsTwins: avoidsTwins(seed)}
	e := &Exam{Title: "Algorithmic stability", seed: seed, variant: variant, numbered: variants > 1}
	d.stateBound(e)
	for i, draw := range []func() task{d.rateTable, d.numericGap, d.schedule, d.meanRule, d.ermConstants} {
		t := draw()
		t.label = strconv.Itoa(i + 1)
		for j := range t.parts {
			p := &t.parts[j]
			p.letter, p.Intro, p.row.room = string(rune('a'+j)), t.intro, -1
			p.id = t.label + p.letter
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
		return fmt.Sprintf("%s, variant %d", e.Title, e.variant)
	}
	return e.Title
}

// Preamble states the bound that the tasks use, if any does.
func (e *Exam) Preamble() Text {
	if e.preamble == nil {
		return nil
	}
	return slices.Concat(e.preamble, Text{{unicode: " "}, e.bound})
}

// Practice returns all parts of a task file. Of the built-in exam it picks three rates and one
// part of each other task, since the working of one part gives away the next.
func (e *Exam) Practice() []Part {
	if e.own {
		return e.parts()
	}
	r := &random{e.seed + uint64(e.variant)}
	parts := e.tasks[0].parts[:3:3]
	for _, t := range e.tasks[1:] {
		parts = append(parts, pick(r, t.parts...))
	}
	shuffle(r, parts[1:])
	return parts
}

func (e *Exam) parts() []Part {
	var all []Part
	for _, t := range e.tasks {
		all = append(all, t.parts...)
	}
	return all
}

func (p Part) worth() points.Amount {
	worth, _ := points.Parse(p.row.points) // it was written from an amount
	return worth
}

// linesForWorking is the room under a part on the sheet.
func (p Part) linesForWorking() int {
	if p.row.room >= 0 {
		return p.row.room
	}
	const linesForPoint, most = 3, 12
	return int(min(p.worth().Decimal().Ceil().IntPart(), most/linesForPoint)) * linesForPoint
}

func pointsOf(parts ...Part) string {
	var total points.Amount
	for _, p := range parts {
		total = total.Add(p.worth())
	}
	if total.String() == "1" {
		return "1 point"
	}
	return total.String() + " points"
}

// drafter draws tasks. It keeps the first error, after which its results mean nothing.
type drafter struct {
	ctx    context.Context
	random *random
	// avoidsTwins is set if rates are drawn again until no two are of one order.
	avoidsTwins bool
	err         error
}

func (d *drafter) failed(err error) bool {
	if d.err == nil {
		d.err = err
	}
	return d.err != nil
}
