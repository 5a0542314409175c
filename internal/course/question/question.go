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

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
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

func (k Kind) isPair() bool { return k == Compare || k == Grid }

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

// posed is a question under one reading of its text.
type posed struct {
	*Solver
	Question
	// src is what it is about, unless that is a claim.
	src   ask.Input
	claim parser.Statement
	// model is the key's answer, which may be empty. It shows the kind of question, the unknown of
	// a schedule and the digits of a number, but has no say in what is right.
	model string
	// checked is the check of src, which both finding the kind and solving may need.
	checked *ask.CheckReport
}

// as returns the question as one of another kind.
func (p posed) as(kind Kind) *posed {
	p.Kind = kind
	return &p
}

// about returns the same question about another formula.
func (p posed) about(e *expr.Expr) *posed {
	p.src, p.checked = p.src.About(e), nil
	return &p
}

// solved is the answer to a posed question.
type solved struct {
	reading *ask.Reading
	// answer writes the right answer, or nothing if there is no single one. Then whyOpen says why.
	answer  func(context.Context, Style) string
	whyOpen string
	judge   func(context.Context, Reply) Finding
	// number is nil unless the answer is one.
	number *numeric
}

// Solve solves a question, for which a key may give a model answer.
func (s *Solver) Solve(ctx context.Context, q Question, model string) *Solution {
	solution := &Solution{Kind: q.Kind, commas: q.Commas}
	if err := contained(func() error { return s.solve(ctx, q, model, solution) }); err != nil {
		flaw := failure(err)
		if solution.flaw = &flaw; flaw.Status == Invalid {
			solution.Parsed = ""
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
	solution.Parsed = p.written(ASCII)
	if p.Kind == "" {
		if p.Kind, err = p.kindOf(ctx); err != nil {
			return inCell(p.Question, err)
		}
	}
	solution.Kind = p.Kind
	if solution.solved, err = p.solveReading(ctx); err != nil {
		return inCell(p.Question, err)
	}
	if reading := solution.solved.reading; len(reading.Warnings) > 0 && p.Kind != Claim && slices.ContainsFunc(p.cells(), s.saysMore) {
		return mayBeMisread(reading)
	}
	return p.compareReadings(ctx, solution.solved, all[1:])
}

// cells returns the one formula or the two that a question is about.
func (p *posed) cells() []string {
	if p.Against == "" && p.Kind.isPair() {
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
func (p *posed) compareReadings(ctx context.Context, first *solved, others []*posed) error {
	commas := len(others)
	for _, note := range first.reading.Notes {
		switch whole := note.Other != nil && !p.Kind.isPair() && p.Kind != Claim; {
		case whole:
			others = append(others, p.about(note.Other))
		case note.ChangesVerdict:
			return obstacle("two readings disagree: " + note.Text)
		}
	}
	for i, other := range others {
		other = other.as(p.Kind)
		second, err := other.solveReading(ctx)
		if err != nil && failure(err).Status == Invalid {
			continue // nobody means a reading that makes no sense
		}
		if err != nil || !agree(ctx, first, second, p.model) {
			advice := "add brackets"
			if i < commas {
				advice = "put a space after each comma that parts arguments"
			}
			return obstacle(fmt.Sprintf("two readings disagree: %s gives %s, but %s gives %s; %s",
				p.written(Unicode), describe(ctx, first), other.written(Unicode), describe(ctx, second), advice))
		}
	}
	return nil
}

// pose reads a question, once for each way to read its commas.
func (s *Solver) pose(q Question, model string) ([]*posed, error) {
	text := q.Rate
	switch {
	case q.Rate == "" && q.Against == "":
		return nil, errors.New("the rate is missing")
	case q.Against != "":
		text += "\x00" + q.Against
	}
	return sensible(q.Commas, text, func(text string) (p *posed, err error) {
		p = &posed{Solver: s, Question: q, model: model}
		switch p.Rate, p.Against, _ = strings.Cut(text, "\x00"); {
		case q.Kind.isPair():
			p.src, err = s.checker.ReadPair(p.Rate, p.Against)
		case q.Kind == Claim:
			p.claim, err = s.readClaim(p.Rate)
		default:
			p.src, err = s.checker.Read(p.Rate)
		}
		return p, err
	})
}

func (p *posed) written(style Style) string {
	switch p.Kind {
	case Claim:
		return WriteStatement(p.claim)
	case Compare, Grid:
		return style.write(p.src.Expr.Arg(0)) + " ; " + style.write(p.src.Expr.Arg(1))
	}
	return style.write(p.src.Expr)
}

func agree(ctx context.Context, first, second *solved, model string) bool {
	answer := first.answer(ctx, ASCII)
	sameAnswer := answer == second.answer(ctx, ASCII) || second.judge(ctx, Reply{Text: answer}).Status == Right
	return sameAnswer && first.judge(ctx, Reply{Text: model}).Status == second.judge(ctx, Reply{Text: model}).Status
}

func describe(ctx context.Context, s *solved) string {
	if s == nil || s.answer(ctx, ASCII) == "" {
		return "no single answer"
	}
	return "“" + s.answer(ctx, Unicode) + "”"
}

func (p *posed) solveReading(ctx context.Context) (*solved, error) {
	switch p.Kind {
	case Vanishes:
		return p.solveVanishes(ctx)
	case Condition:
		return p.solveCondition(ctx)
	case Schedule:
		return p.solveSchedule(ctx)
	case Gap:
		return p.solveGap(ctx)
	case Samples:
		return p.solveSamples(ctx)
	case Limit:
		return p.solveLimit(ctx)
	case Order:
		return p.solveOrder(ctx)
	case Compare, Grid:
		return p.solveComparison(ctx)
	case Series:
		return p.solveSeries(ctx)
	case Claim:
		return p.solveClaim(ctx)
	}
	return nil, fmt.Errorf("ask is %q, but must be vanishes, gap, samples, condition, schedule, limit, order, series, compare, grid or claim", p.Kind)
}
