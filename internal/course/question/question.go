// Package question solves exam questions, and judges written answers to them.
//
// Keys, grading, generated exams and the quiz all go through it, so that they cannot disagree.
// An answer is right or wrong only by proof. Whatever cannot be read or decided is said to be so.
package question

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

// Kind is what a question asks for.
type Kind string

// The kinds of question, as the ask column of a key names them. Grid is a comparison that is
// answered with yes or no for each class.
const (
	Vanishes  Kind = "vanishes"
	Gap       Kind = "gap"
	Samples   Kind = "samples"
	Condition Kind = "condition"
	Schedule  Kind = "schedule"
	Limit     Kind = "limit"
	Order     Kind = "order"
	Series    Kind = "series"
	Compare   Kind = "compare"
	Grid      Kind = "grid"
	Claim     Kind = "claim"
)

// Question is one question, as it was written.
type Question struct {
	// Kind follows from the answer if it is empty.
	Kind Kind
	// Rate is what the question is about: a formula, a claim, or the first of two functions.
	Rate string
	// Against is the second function of a comparison, and Classes are the columns of its grid, as in "OoΩωΘ".
	Against, Classes string
	// Commas holds for Rate, Against and the model answer. Elsewhere decimal marks are points.
	Commas Commas
	// N is where a gap is asked for, and Target is the gap that a sample size must reach.
	N, Target string
	// Tolerance is a number or a percentage, and Digits is how many a student must show.
	Tolerance, Digits string
}

// Solver solves questions under fixed settings. It is safe for concurrent use.
type Solver struct {
	checker  *ask.Checker
	settings stability.Settings
	// answers keeps the first ones that were read, since a key repeats them, and reads each for its kind too.
	answers     sync.Map
	answersKept atomic.Int64
}

// NewSolver validates the settings. Their Digits are those of a gap that no written answer sets.
func NewSolver(settings stability.Settings) (*Solver, error) {
	working := settings
	working.Digits, working.Terms, working.Algorithm, working.MayGoUnused = workingDigits, 0, "", true
	checker, err := ask.NewNaming(ask.Settings(working), settingName)
	if err != nil {
		return nil, inCell(Question{}, err)
	}
	return &Solver{checker: checker, settings: settings}, nil
}

// posed is a question under one reading of its text.
type posed struct {
	Question
	// src is what it is about, unless that is a claim.
	src   ask.Input
	claim parser.Statement
	// model is the key's answer, which may be empty. It shows the kind of question, the unknown of
	// a schedule and the digits of a number, but has no say in what is right.
	model string
}

// solved is the answer to a posed question.
type solved interface {
	// answer writes the right answer, or nothing if there is no single one.
	answer(ctx context.Context, style Style) string
	judge(ctx context.Context, r reply) Finding
}

// Solve solves a question, for which a key may give a model answer.
func (s *Solver) Solve(ctx context.Context, q Question, model string) *Solution {
	solution := &Solution{Kind: q.Kind, commas: q.Commas}
	if err := contained(func() error { return s.solve(ctx, q, model, solution) }); err != nil {
		flaw := failure(err)
		if solution.flaw = &flaw; flaw.Status == Invalid {
			solution.parsed = ""
		}
	}
	return solution
}

// contained keeps a fault in the engine to the one row that meets it. Rows are checked in
// goroutines of their own, where no caller could recover from it.
func contained(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = undecided(fmt.Sprint("internal error: ", fault))
		}
	}()
	return work()
}

func (s *Solver) solve(ctx context.Context, q Question, model string, solution *Solution) error {
	if model = tidied(model); len(digitCommas(model)) > 0 {
		model = append(q.Commas.answers(model), model)[0]
	}
	all, err := s.pose(q, model)
	if err != nil {
		if solution.Kind == "" && readWord(model).isVerdict() {
			solution.Kind = Vanishes
		}
		return inCell(q, err)
	}
	p := all[0]
	solution.parsed = p.parsed()
	if p.Kind == "" {
		if p.Kind, err = s.kindOf(ctx, p); err != nil {
			return err
		}
	}
	solution.Kind = p.Kind
	first, reading, err := s.solveReading(ctx, p)
	if err != nil {
		return err
	}
	solution.solved, solution.warnings = first, reading.Warnings
	if len(reading.Warnings) > 0 && p.Kind != Claim && slices.ContainsFunc(p.cells(), s.saysMore) {
		return mayBeMisread(reading)
	}
	return s.compareReadings(ctx, p, first, reading, all[1:])
}

// cells returns the one formula or the two that a question is about.
func (p posed) cells() []string {
	if p.Against == "" && (p.Kind == Compare || p.Kind == Grid) {
		return strings.Split(p.Rate, ";")
	}
	return []string{p.Rate, p.Against}
}

// saysMore reports whether a cell holds more than a formula with its label.
func (s *Solver) saysMore(cell string) bool {
	_, err := s.readFormula(cell)
	return cell != "" && err != nil
}

func mayBeMisread(reading *ask.Reading) error {
	return obstacle("the question may be meant otherwise: " + strings.Join(reading.Warnings, "; "))
}

// compareReadings fails unless all readings of a question agree. Others are those of its commas.
func (s *Solver) compareReadings(ctx context.Context, p posed, first solved, reading *ask.Reading, others []posed) error {
	commas := len(others)
	for _, note := range reading.Notes {
		switch whole := note.Other != nil && !slices.Contains([]Kind{Compare, Grid, Claim}, p.Kind); {
		case whole:
			other := p
			other.src = p.src.About(note.Other)
			others = append(others, other)
		case note.ChangesVerdict:
			return obstacle("two readings disagree: " + note.Text)
		}
	}
	for i, other := range others {
		other.Kind = p.Kind
		second, _, err := s.solveReading(ctx, other)
		if err != nil && failure(err).Status == Invalid {
			continue // nobody means a reading that makes no sense
		}
		if err != nil || !agree(ctx, first, second, p.model) {
			advice := "add brackets"
			if i < commas {
				advice = "put a space after each comma that parts arguments"
			}
			return obstacle(fmt.Sprintf("two readings disagree: %s gives %s, but %s gives %s; %s",
				p.shown(), describe(ctx, first), other.shown(), describe(ctx, second), advice))
		}
	}
	return nil
}

// pose reads a question, once for each way to read its commas.
func (s *Solver) pose(q Question, model string) ([]posed, error) {
	isPair := q.Kind == Compare || q.Kind == Grid
	text := q.Rate
	switch {
	case q.Rate == "" && q.Against == "":
		return nil, errors.New("the rate is missing")
	case q.Against != "":
		text += "\x00" + q.Against
	}
	return sensible(q.Commas, text, func(text string) (p posed, err error) {
		p = posed{Question: q, model: model}
		switch p.Rate, p.Against, _ = strings.Cut(text, "\x00"); {
		case isPair:
			p.src, err = s.checker.ReadPair(p.Rate, p.Against)
		case q.Kind == Claim:
			p.claim, err = s.readClaim(p.Rate)
		default:
			p.src, err = s.checker.Read(p.Rate)
		}
		return p, err
	})
}

func (p posed) parsed() string { return p.written((*expr.Expr).String) }

func (p posed) shown() string { return p.written((*expr.Expr).Unicode) }

func (p posed) written(write func(*expr.Expr) string) string {
	switch p.Kind {
	case Claim:
		return WriteStatement(p.claim)
	case Compare, Grid:
		return write(p.src.Expr.Arg(0)) + " ; " + write(p.src.Expr.Arg(1))
	}
	return write(p.src.Expr)
}

func agree(ctx context.Context, first, second solved, model string) bool {
	answer := first.answer(ctx, ASCII)
	sameAnswer := answer == second.answer(ctx, ASCII) || second.judge(ctx, reply{text: answer}).Status == Right
	return sameAnswer && first.judge(ctx, reply{text: model}).Status == second.judge(ctx, reply{text: model}).Status
}

func describe(ctx context.Context, s solved) string {
	if s == nil || s.answer(ctx, ASCII) == "" {
		return "no single answer"
	}
	return "“" + s.answer(ctx, Unicode) + "”"
}

func (s *Solver) solveReading(ctx context.Context, p posed) (solved, *ask.Reading, error) {
	switch p.Kind {
	case Vanishes:
		return s.solveVanishes(ctx, p)
	case Condition:
		return s.solveCondition(ctx, p)
	case Schedule:
		return s.solveSchedule(ctx, p)
	case Gap:
		return s.solveGap(ctx, p)
	case Samples:
		return s.solveSamples(ctx, p)
	case Limit:
		return s.solveLimit(ctx, p)
	case Order:
		return s.solveOrder(ctx, p)
	case Compare, Grid:
		return s.solveComparison(ctx, p)
	case Series:
		return s.solveSeries(ctx, p)
	case Claim:
		return s.solveClaim(ctx, p)
	}
	return nil, nil, fmt.Errorf("ask is %q, but must be vanishes, gap, samples, condition, schedule, limit, order, series, compare, grid or claim", p.Kind)
}
