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
	var edits []table.Edit
	err := k.checkAll(ctx, settings, k.fill, func(row checked) error {
		if edits = append(edits, row.edits...); each == nil {
			return nil
		}
		return each(row.Result, len(row.edits) > 0)
	})
	if err != nil {
		return nil, err
	}
	return k.file.Tables.Edited(edits)
}

// fill checks a row again with its answer in place, so that the copy holds nothing that would fail.
func (k *Key) fill(ctx context.Context, row keyfile.Row, solver *question.Solver) checked {
	before := check(ctx, row, solver)
	if !row.HasBlank() || before.solution == nil {
		return before
	}
	if flaw, found := before.solution.Flaw(ctx); found {
		before.Reason = "left blank: " + flaw.Reason
		return before
	}
	filled, edits := k.file.Fill(row, before.solution.Answer(ctx, k.file.Style()))
	after := check(ctx, filled, solver)
	if after.Status != OK {
		before.Reason = "left blank: " + after.Reason
		return before
	}
	after.edits = edits
	return after
}
