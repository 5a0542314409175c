package question

import (
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
)

func (s *Solver) readClaim(text string) (parser.Statement, error) {
	statement, err := s.checker.ReadStatement(text)
	if err == nil && !isClaim(statement) {
		err = errors.New("a claim needs a relation, as in n^2 + n = O(n^2)")
	}
	return statement, err
}

func isClaim(statement parser.Statement) bool {
	return len(statement.Parts) > 0 && !slices.ContainsFunc(statement.Parts, func(p parser.Part) bool { return len(p.Links) == 0 })
}

// solveClaim answers "is this claim true?".
func (p *posed) solveClaim(ctx context.Context) (*solved, error) {
	report, err := p.checker.ClaimStatement(ctx, p.claim)
	switch {
	case err != nil:
		return nil, err
	case report.Truth == ask.TruthUndecided:
		return nil, undecided(report.Reason)
	case report.Ambiguous && slices.ContainsFunc(p.claim.Remarks, func(r parser.Remark) bool { return r.Kind == parser.Prose }):
		return nil, mayBeMisread(&report.Reading)
	}
	answer := fixed(map[ask.Truth]string{ask.Holds: "true", ask.Fails: "false"}[report.Truth])
	judge := func(ctx context.Context, r Reply) Finding {
		said, err := p.readStance(ctx, r, aboutClaims, nil)
		switch actual := map[ask.Truth]possibilities{ask.Holds: affirms, ask.Fails: denies, ask.TruthDepends: hedges}[report.Truth]; {
		case err != nil:
			return r.unreadable(err)
		case said == actual:
			return right()
		case actual == hedges:
			return finding(Unclear, "there is no single answer: %s", report.Reason)
		}
		return finding(Wrong, "%s", report.Reason)
	}
	return &solved{reading: &report.Reading, answer: answer, whyOpen: report.Reason, judge: judge}, nil
}
