package question

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/internal/ask"
)

// Status is what became of an answer.
type Status uint8

// Invalid means that the question or the answer cannot be read.
const (
	Invalid Status = iota
	Unclear
	Wrong
	Right
)

func (s Status) String() string { return [...]string{"invalid", "unclear", "wrong", "right"}[s] }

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
	_, open := errors.AsType[obstacle](err)
	_, undecided := errors.AsType[*ask.UndecidedError](err)
	_, unproved := errors.AsType[*eval.UnprovedError](err)
	_, pastLimit := errors.AsType[*eval.LimitError](err)
	if open || undecided || unproved || pastLimit {
		return finding(Unclear, "%v", err)
	}
	return finding(Invalid, "%v", err)
}

// Solution is a solved question, against which any number of answers can be judged concurrently.
type Solution struct {
	// Kind is empty if the question does not say and the answer does not show it.
	Kind Kind
	// Parsed is what the question is about in explicit ASCII; empty if it cannot be read.
	Parsed string

	commas Commas
	solved *solved  // nil if the question has no answer
	flaw   *Finding // the finding on every answer, if the question is at fault
}

// Answer writes the right answer; nothing if the question has no single one.
func (s *Solution) Answer(ctx context.Context, style Style) string {
	if s.flaw != nil {
		return ""
	}
	return s.solved.answer(ctx, style)
}

// Decimal writes the right answer in digits, as a key would; nothing if it is no number.
func (s *Solution) Decimal(ctx context.Context) string {
	if s.flaw == nil && s.solved.number != nil {
		return s.solved.number.inDigits(ctx)
	}
	return ""
}

// Accepted returns the least and the greatest number for which a student gets the points.
func (s *Solution) Accepted(ctx context.Context) (ends [2]decimal.Decimal) {
	if s.flaw == nil && s.solved.number != nil {
		return s.solved.number.accepted(ctx)
	}
	return ends
}

// Flaw says why the question has no single answer, if that is so.
func (s *Solution) Flaw(ctx context.Context) (flaw Finding, found bool) {
	switch {
	case s.flaw != nil:
		return *s.flaw, true
	case s.solved.answer(ctx, ASCII) == "":
		return finding(Unclear, "the question has no single answer: %s", s.solved.whyOpen), true
	}
	return Finding{}, false
}

// Judge says whether a key's answer is right. Warnings on how the question was read, such as the
// base of its logarithms, go with the finding, unless a right number confirms the reading.
func (s *Solution) Judge(ctx context.Context, answer string) Finding {
	f := s.judge(ctx, Reply{Text: answer, Commas: s.commas})
	if s.flaw == nil && len(s.solved.reading.Warnings) > 0 && (f.Status != Right || s.solved.number == nil) {
		reasons := slices.Concat([]string{f.Reason}, s.solved.reading.Warnings)
		f.Reason = strings.TrimPrefix(strings.Join(reasons, "; "), "; ")
	}
	return f
}

// Mark says whether a student's answer is right. Unlike a key's, its number must have the digits
// that are asked for, its reasons must be understood, and it may call the only parameter otherwise.
func (s *Solution) Mark(ctx context.Context, r Reply) Finding {
	r.student = true
	return s.judge(ctx, r)
}

func (s *Solution) judge(ctx context.Context, r Reply) Finding {
	switch r.Text = tidied(r.Text); {
	case s.flaw != nil && s.flaw.Status == Invalid:
		return *s.flaw
	case r.Text == "":
		return finding(Invalid, "the answer is blank")
	case s.flaw != nil:
		return *s.flaw
	}
	typed := r.Text
	findings, err := sensible(r.Commas, typed, func(text string) (f Finding, err error) {
		r.Text = text
		if err := contained(func() error { f = s.solved.judge(ctx, r); return nil }); err != nil {
			return failure(err), nil
		}
		if f.Status == Invalid {
			return f, errors.New(f.Reason)
		}
		return f, nil
	})
	switch {
	case err != nil:
		return failure(err)
	case slices.ContainsFunc(findings, func(f Finding) bool { return f.Status != findings[0].Status }):
		return finding(Unclear, "a comma in “%s” may be a decimal mark or not, and that matters", shorten(typed))
	}
	return findings[0]
}
