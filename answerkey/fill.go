package answerkey

import (
	"context"

	"github.com/ratecheck/ratecheck/internal/course/keyfile"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/stability"
)

// Fill returns a copy of the key's file, in its own format, in which each blank answer that has a
// single right value is filled in. Everything else stays as it is, wrong answers included.
//
// It passes each, which may be nil, the result of every row of the copy, and whether that row was
// filled. A gap gets the row's digits, or settings.Digits, or 3. Errors are those of [Key.Check].
func (k *Key) Fill(ctx context.Context, settings stability.Settings, each func(r Result, filled bool) error) ([]byte, error) {
	solver, err := question.NewSolver(settings)
	if err != nil {
		return nil, err
	}
	var edits []table.Edit
	work := func(ctx context.Context, row keyfile.Row) filling { return k.fill(ctx, row, solver) }
	err = inOrder(ctx, k.file.Rows, work, func(f filling) error {
		if edits = append(edits, f.edits...); each == nil {
			return nil
		}
		return each(f.Result, len(f.edits) > 0)
	})
	if err != nil {
		return nil, err
	}
	return k.file.Tables.Edited(edits)
}

type filling struct {
	Result
	edits []table.Edit
}

// fill checks a row again with its answer in place, so that the copy holds nothing that would fail.
func (k *Key) fill(ctx context.Context, row keyfile.Row, solver *question.Solver) filling {
	before := check(ctx, row, solver)
	if !row.HasBlank() || before.solution == nil {
		return filling{Result: before.Result}
	}
	if flaw, found := before.solution.Flaw(ctx); found {
		before.Reason = "left blank: " + flaw.Reason
		return filling{Result: before.Result}
	}
	filled, edits := k.file.Fill(row, before.solution.Answer(ctx, k.file.Style()))
	after := check(ctx, filled, solver)
	if after.Status != OK {
		before.Reason = "left blank: " + after.Reason
		return filling{Result: before.Result}
	}
	return filling{after.Result, edits}
}
