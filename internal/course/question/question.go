// Package question solves the seven kinds of exam question, and judges written answers to them.
//
// Keys, grading, generated exams and the quiz all go through it, so that they cannot disagree.
// An answer is right or wrong only by proof. Whatever cannot be read or decided is said to be so.
package question

import (
	"context"
	"errors"
	"fmt"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// Kind is what a question asks for.
type Kind string

// The kinds of question, as the ask column of a key names them.
const (
	Vanishes  Kind = "vanishes"
	Gap       Kind = "gap"
	Samples   Kind = "samples"
	Condition Kind = "condition"
	Schedule  Kind = "schedule"
	Limit     Kind = "limit"
	Order     Kind = "order"
)

// Question is one question, as it was written. Decimal marks are points.
type Question struct {
	// Kind follows from the answer if it is empty.
	Kind Kind
	Rate string
	// N is where a gap is asked for, and Target is the gap that a sample size must reach.
	N, Target string
	// Tolerance is a number or a percentage.
	Tolerance string
}

// Status is what became of an answer.
type Status uint8

// Invalid means that the question or the answer cannot be read.
const (
	Invalid Status = iota
	Unclear
	Wrong
	Right
)

// Finding is the judgement on one answer.
type Finding struct {
	Status Status
	// Reason is one line. A right answer has one only if there is a caveat.
	Reason string
	// Slip names the mistake that would explain a wrong answer, if one does.
	Slip string
}

func right() Finding { return Finding{Status: Right} }

func finding(status Status, format string, args ...any) Finding {
	return Finding{Status: status, Reason: fmt.Sprintf(format, args...)}
}

// obstacle is the error of a question that is well formed, but has no single answer that we can prove.
type obstacle string

func (o obstacle) Error() string { return string(o) }

func undecided(reason string) error { return obstacle("undecided: " + reason) }

// failure turns an error into the finding on every answer that it concerns.
func failure(err error) Finding {
	if _, ok := errors.AsType[obstacle](err); ok || isUnproved(err) {
		return finding(Unclear, "%v", err)
	}
	return finding(Invalid, "%v", err)
}

// Solver solves questions under fixed settings. It is safe for concurrent use.
type Solver struct {
	checker  *stability.Checker
	settings stability.Settings
}

// NewSolver validates the settings. Their Digits are those of a gap that no written answer sets.
func NewSolver(settings stability.Settings) (*Solver, error) {
	working := settings
	working.Digits, working.Terms, working.Algorithm = workingDigits, 0, ""
	checker, err := stability.New(working)
	if err != nil {
		return nil, inCell(Question{}, err)
	}
	return &Solver{checker, settings}, nil
}

// solved is the answer to a question under one reading of its rate.
type solved interface {
	// answer writes the right answer, or nothing if there is no single one.
	answer(ctx context.Context, style Style) string
	judge(ctx context.Context, answer string) Finding
}

// Solution is a solved question, against which any number of answers can be judged concurrently.
type Solution struct {
	// Kind is empty if the question does not say and the answer does not show it.
	Kind Kind
	// Rate is the rate as it was read; nil if the question cannot be read.
	Rate *expr.Expr

	solved solved   // nil if the question has no answer
	flaw   *Finding // the finding on every answer, if the question is at fault
}

// Solve solves a question. The model answer, which may be empty, shows the kind of question, the
// unknown of a schedule and the digits of a gap. It has no say in what is right.
func (s *Solver) Solve(ctx context.Context, q Question, model string) *Solution {
	solution := &Solution{Kind: q.Kind}
	err := contained(func() (err error) {
		solution, err = s.solve(ctx, q, model)
		return err
	})
	if err != nil {
		flaw := failure(err)
		solution.flaw = &flaw
		if flaw.Status == Unclear {
			solution.Rate, _ = parse(q.Rate)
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

func (s *Solver) solve(ctx context.Context, q Question, model string) (*Solution, error) {
	if q.Rate == "" {
		return &Solution{Kind: q.Kind}, errors.New("the rate is missing")
	}
	if q.Kind == "" {
		return s.solveUnnamed(ctx, q, model)
	}
	first, reading, err := s.solveReading(ctx, q, model)
	solution := &Solution{Kind: q.Kind, solved: first}
	if err != nil {
		return solution, err
	}
	solution.Rate = reading.Parsed
	for _, note := range reading.Notes {
		if note.Other == nil && note.ChangesVerdict {
			return solution, obstacle("two readings disagree: " + note.Text)
		}
		if note.Other == nil {
			continue
		}
		q.Rate = note.Other.String()
		second, _, err := s.solveReading(ctx, q, model)
		if err != nil && failure(err).Status == Invalid {
			continue // nobody means a reading that makes no sense
		}
		if err != nil || !agree(ctx, first, second, model) {
			return solution, obstacle(fmt.Sprintf("two readings disagree: %s gives %s, but %s gives %s; add brackets",
				reading.Parsed.Unicode(), describe(ctx, first), note.Other.Unicode(), describe(ctx, second)))
		}
	}
	return solution, nil
}

func agree(ctx context.Context, first, second solved, model string) bool {
	answer := first.answer(ctx, ASCII)
	sameAnswer := answer == second.answer(ctx, ASCII) || second.judge(ctx, answer).Status == Right
	return sameAnswer && first.judge(ctx, model).Status == second.judge(ctx, model).Status
}

func describe(ctx context.Context, s solved) string {
	if s == nil || s.answer(ctx, ASCII) == "" {
		return "no single answer"
	}
	return "“" + s.answer(ctx, Unicode) + "”"
}

func (s *Solver) solveReading(ctx context.Context, q Question, model string) (solved, *stability.Reading, error) {
	switch q.Kind {
	case Vanishes:
		return s.solveVanishes(ctx, q)
	case Condition:
		return s.solveCondition(ctx, q)
	case Schedule:
		return s.solveSchedule(ctx, q, model)
	case Gap:
		return s.solveGap(ctx, q, model)
	case Samples:
		return s.solveSamples(ctx, q)
	case Limit:
		return s.solveLimit(ctx, q, model)
	case Order:
		return s.solveOrder(ctx, q)
	}
	return nil, nil, fmt.Errorf("ask is %q, but must be vanishes, gap, samples, condition, schedule, limit or order", q.Kind)
}

// Answer writes the right answer; nothing if the question has no single one.
func (s *Solution) Answer(ctx context.Context, style Style) string {
	if s.flaw != nil {
		return ""
	}
	return s.solved.answer(ctx, style)
}

// Judge says whether a written answer is right.
func (s *Solution) Judge(ctx context.Context, answer string) Finding {
	switch {
	case s.flaw != nil && s.flaw.Status == Invalid:
		return *s.flaw
	case answer == "":
		return finding(Invalid, "the answer is blank")
	case s.flaw != nil:
		return *s.flaw
	}
	var f Finding
	if err := contained(func() error { f = s.solved.judge(ctx, answer); return nil }); err != nil {
		return failure(err)
	}
	return f
}

// Flaw says why the question has no single answer, if that is so.
func (s *Solution) Flaw(ctx context.Context) (flaw Finding, found bool) {
	switch {
	case s.flaw != nil:
		return *s.flaw, true
	case s.solved.answer(ctx, ASCII) == "":
		return finding(Unclear, "the question has no single answer"), true
	}
	return Finding{}, false
}
