package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/course/grading"
	"github.com/ratecheck/ratecheck/internal/course/roster"
	"github.com/ratecheck/ratecheck/internal/files/outfile"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

func gradeCommand() command {
	return command{
		name:    "grade",
		usage:   "KEY ANSWERS",
		summary: "How many points does each student get?",
		details: `ANSWERS is a table with a row for each student and a column for each id of the
key, or an export of Moodle, Canvas, Google Forms or Microsoft Forms. Any answer
that is equivalent to the right one earns the points. One that cannot be read or
decided is left to you, and the exit code is then 3: write those with --review,
enter their points, and bring them back with --marks. A key that does not validate
is refused, with exit code 1.`,
		examples: []string{`grade key.csv answers.xlsx`, `grade key.csv moodle.csv --review review.csv`, `grade key.csv moodle.csv --marks review.csv --csv`},
		operands: fileOperands,
		flags: flags.List{
			{Name: "csv", Help: "print a table for a spreadsheet"},
			{Name: "review", Value: "FILE", Help: "write each doubtful answer once, for you to give points", Path: true},
			{Name: "marks", Value: "FILE", Help: "apply the points given in such a file; repeatable", Path: true},
			{Name: "columns", Value: "LIST", Help: "the columns of the answers, in the key's order: F:K or J,M,P"},
		}.With("force", "bound", "delta", "M").WithSettings().With("json"),
		run: runGrade,
	}
}

func runGrade(ctx context.Context, in *invocation) error {
	switch {
	case len(in.args) != 2:
		return in.usageError("grade needs two files: the key, then the students' answers")
	case in.has("csv") && in.has("json"):
		return in.usageError("choose one of --csv and --json")
	case in.has("review") && slices.Contains([]string{"", "-"}, in.value("review")), documentKind(in.value("review")) != "":
		return in.usageError("--review needs the name of a CSV file to write")
	}
	keyPath, answersPath := in.args[0], in.args[1]
	grades, err := in.grade(ctx, keyPath, answersPath)
	if invalid, ok := errors.AsType[*answerkey.InvalidKeyError](err); ok {
		return in.refuseKey(keyPath, invalid)
	}
	if err == nil && in.has("review") {
		err = in.writeReview(in.value("review"), grades)
	}
	if err != nil {
		return err
	}
	report := render.Grades{File: answersPath, Grades: grades}
	if !in.has("csv") {
		in.show(report)
		return nil
	}
	in.record(report.Outcome())
	in.print(grading.Results(grades))
	in.complain(report.Remarks().Text(in.errorStyle))
	return nil
}

func (in *invocation) grade(ctx context.Context, keyPath, answersPath string) (grades *answerkey.Grades, err error) {
	settings, err := in.settings()
	if err != nil {
		return nil, err
	}
	key, err := in.readKey(keyPath, settings)
	if err != nil {
		return nil, err
	}
	grader, err := key.Grader(ctx, settings)
	if err != nil {
		return nil, err
	}
	layout := answerkey.Layout{Encoding: in.value("encoding"), Columns: in.value("columns")}
	err = in.readFile(answersPath, func(r io.Reader) (err error) {
		grades, err = grader.GradeWith(ctx, answersPath, r, layout)
		if _, doubtful := errors.AsType[*roster.DoubtError](err); doubtful {
			return fmt.Errorf("%w, with --columns", err)
		}
		return err
	})
	for _, path := range in.values["marks"] {
		if err != nil {
			break
		}
		err = in.readFile(path, func(r io.Reader) error {
			warnings, err := grading.ApplyMarks(grades, path, r, layout.Encoding)
			in.warnAbout(path, warnings)
			return err
		})
	}
	return grades, err
}

func (in *invocation) writeReview(path string, grades *answerkey.Grades) error {
	if err := in.refuseToOverwrite(path); err != nil {
		return err
	}
	doubts := grading.Doubts(grades)
	if err := outfile.Write(path, []byte(grading.Review(doubts)), in.has("force")); err != nil {
		return err
	}
	in.warnAbout(path, []string{fmt.Sprintf("answers to mark: %d; enter their points, then grade again with --marks", len(doubts))})
	return nil
}

func (in *invocation) refuseKey(path string, invalid *answerkey.InvalidKeyError) error {
	in.record(render.KeyNotOK)
	if in.has("json") {
		return render.WriteJSON(in.stdout, render.Failure{Input: path, Err: invalid}.Records()...)
	}
	for _, row := range invalid.Rows {
		in.complain(render.KeyRow{File: path, Result: row}.Document().Text(in.errorStyle))
	}
	refusal := render.Failure{Err: fmt.Errorf("%s does not validate, so nobody was graded", path)}
	in.complain(refusal.Document().Text(in.errorStyle))
	return nil
}
