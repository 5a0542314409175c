package question

import (
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
)

// truth answers "is this claim true?".
type truth struct {
	*Solver
	report *ask.ClaimReport
}

func (s *Solver) readClaim(text string) (parser.Statement, error) {
	statement, err := s.checker.ReadStatement(text)
	if err == nil && (len(statement.Parts) == 0 || slices.ContainsFunc(statement.Parts, func(p parser.Part) bool { return len(p.Links) == 0 })) {
		err = errors.New("a claim needs a relation, as in n^2 + n = O(n^2)")
	}
	return statement, err
}

func (s *Solver) solveClaim(ctx context.Context, p posed) (solved, *ask.Reading, error) {
	report, err := s.checker.ClaimStatement(ctx, p.claim)
	switch {
	case err != nil:
		return nil, nil, inCell(p.Question, err)
	case report.Truth == ask.TruthUndecided:
		return nil, nil, undecided(report.Reason)
	case report.Ambiguous && slices.ContainsFunc(p.claim.Remarks, func(r parser.Remark) bool { return r.Kind == parser.Prose }):
		return nil, nil, mayBeMisread(&report.Reading)
	}
	return truth{s, report}, &report.Reading, nil
}

func (t truth) answer(context.Context, Style) string {
	return map[ask.Truth]string{ask.Holds: "true", ask.Fails: "false"}[t.report.Truth]
}

func (t truth) whyOpen() string { return t.report.Reason }

func (t truth) judge(ctx context.Context, r reply) Finding {
	said, err := t.readStance(ctx, r, aboutClaims, nil)
	switch actual := map[ask.Truth]possibilities{ask.Holds: affirms, ask.Fails: denies, ask.TruthDepends: hedges}[t.report.Truth]; {
	case err != nil:
		return unreadable(r.text, err)
	case said == actual:
		return right()
	case actual == hedges:
		return finding(Unclear, "there is no single answer: %s", t.report.Reason)
	}
	return finding(Wrong, "%s", t.report.Reason)
}
