package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

func gradeCommand() command {
	return command{
		name:    "grade",
		usage:   "KEY ANSWERS",
		summary: "How many points does each student get?",
		details: `ANSWERS is a table with a row for each student and a column for each id of the
key. Any answer that is equivalent to the right one earns the points. One that
cannot be read or decided is listed for you to mark, and the exit code is then 3.
A key that does not validate is refused, with exit code 1.`,
		examples: []string{`grade key.csv answers.xlsx`, `grade key.csv answers.csv --csv`},
		operands: fileOperands,
		flags:    append([]flag{{name: "csv", help: "print a table for a spreadsheet"}}, keySettingFlags("json")...),
		run:      runGrade,
	}
}

func runGrade(ctx context.Context, in *invocation) error {
	switch {
	case len(in.args) != 2:
		return in.usageError("grade needs two files: the key, then the students' answers")
	case in.has("csv") && in.has("json"):
		return in.usageError("choose one of --csv and --json")
	}
	keyPath, answersPath := in.args[0], in.args[1]
	grader, err := in.grader(ctx, keyPath)
	if invalid, ok := errors.AsType[*answerkey.InvalidKeyError](err); ok {
		return in.refuseKey(keyPath, invalid)
	}
	if err != nil {
		return err
	}
	grades, err := in.gradeFile(ctx, grader, answersPath)
	if err != nil {
		return inFile(answersPath, err)
	}
	for _, q := range grades.Questions {
		if q.Review > 0 {
			in.record(render.Undecided)
		}
	}
	switch {
	case in.has("json"):
		return render.WriteJSON(in.stdout, gradeRecords(answersPath, grades)...)
	case in.has("csv"):
		in.print(gradesAsCSV(grades))
		in.complain(reviewList(answersPath, grades))
	default:
		in.print(gradesAsText(grades) + reviewList(answersPath, grades))
	}
	return nil
}

func (in *invocation) grader(ctx context.Context, path string) (*answerkey.Grader, error) {
	settings, err := in.settings()
	if err != nil {
		return nil, err
	}
	key, err := in.readKey(path)
	if err != nil {
		return nil, err
	}
	return key.Grader(ctx, settings)
}

func (in *invocation) gradeFile(ctx context.Context, grader *answerkey.Grader, path string) (*answerkey.Grades, error) {
	answers := in.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		answers = file
	}
	return grader.Grade(ctx, path, answers)
}

func (in *invocation) refuseKey(path string, invalid *answerkey.InvalidKeyError) error {
	in.record(render.KeyNotOK)
	if in.has("json") {
		return render.WriteJSON(in.stdout, render.Failure{Input: path, Err: invalid}.Records()...)
	}
	for _, row := range invalid.Rows {
		in.complain(describeRow(in.errorStyle, path, row, false))
	}
	refusal := render.Failure{Err: fmt.Errorf("%s does not validate, so nobody was graded", path)}
	in.complain(refusal.Document().Text(in.errorStyle))
	return nil
}
