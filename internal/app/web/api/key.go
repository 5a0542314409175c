package api

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/course/grading"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

const pastedKey = "Pasted key"

func checkOrGrade(ctx context.Context, request filesRequest) filesAnswer {
	if request.Task == "grade" {
		return grade(ctx, request)
	}
	answer := filesAnswer{Findings: []finding{}}
	for _, f := range request.Files {
		found := checkKey(ctx, f)
		// Every way into mathematics has one of these signs. A half-typed key seldom does, and so
		// costs no download of another engine.
		found.WorthScanning = len(found.Rows) == 0 && bytes.ContainsAny(f.Data, "$\\`~")
		answer.Findings = append(answer.Findings, found)
	}
	return answer
}

func checkKey(ctx context.Context, f file) finding {
	f = f.named(pastedKey)
	key, err := answerkey.Read(f.Name, bytes.NewReader(f.Data))
	if err != nil {
		return unreadable(f, err)
	}
	var listed listing
	summary, err := key.Check(ctx, stability.Settings{}, func(r answerkey.Result) error {
		line := strconv.Itoa(r.Line)
		if r.Sheet != "" {
			line = r.Sheet + ", " + line
		}
		listed.add(row{line, r.ID, r.Rate, r.Answer, string(r.Status), r.CorrectUnicode, r.Reason}, r.Status == answerkey.OK)
		return nil
	})
	if err != nil {
		return unreadable(f, err)
	}
	found := listed.finding(f.Name+", "+summary.String(), "key")
	found.Passed, found.Warnings = summary.Passed(), key.Warnings()
	return found
}

// grade gives the points or, until it can, the finding on the key.
func grade(ctx context.Context, request filesRequest) filesAnswer {
	only := func(findings ...finding) filesAnswer { return filesAnswer{Findings: findings} }
	if len(request.Files) != 1 || len(request.Answers) > 1 {
		return only(refusal("Grading takes one key and one table of answers."))
	}
	keyFile := request.Files[0].named(pastedKey)
	if len(request.Answers) == 0 {
		return only(refusal("Nobody is graded yet: give the students' answers."), checkKey(ctx, keyFile))
	}
	key, err := answerkey.Read(keyFile.Name, bytes.NewReader(keyFile.Data))
	if err != nil {
		return only(unreadable(keyFile, err))
	}
	grader, err := key.Grader(ctx, stability.Settings{})
	if _, invalid := errors.AsType[*answerkey.InvalidKeyError](err); invalid {
		return only(refusal("Nobody is graded, because the key is not right."), checkKey(ctx, keyFile))
	} else if err != nil {
		return only(unreadable(keyFile, err))
	}
	answers := request.Answers[0].named("Pasted answers")
	grades, err := grader.GradeWith(ctx, answers.Name, bytes.NewReader(answers.Data), answerkey.Layout{Columns: request.Columns})
	if err != nil {
		found := unreadable(answers, err)
		if found.Fault != "" {
			found.Fault = "answers-" + found.Fault
		}
		return only(found)
	}
	report := render.Grades{File: answers.Name, Grades: grades}
	found := finding{Summary: "Graded: " + answers.Name, Passed: true, Rows: []row{}, HTML: report.Document().HTML()}
	for _, warning := range key.Warnings() {
		found.Warnings = append(found.Warnings, keyFile.Name+": "+warning)
	}
	if report.Outcome() != render.Answered {
		found.Warnings = append(found.Warnings, "some answers are left for you to mark; they are listed below the tables")
	}
	return filesAnswer{[]finding{found}, grading.Results(grades)}
}
