package api

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/course/scan"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

func scanDocuments(ctx context.Context, request filesRequest) filesAnswer {
	answer := filesAnswer{Findings: []finding{}}
	for _, f := range request.Files {
		answer.Findings = append(answer.Findings, scanDocument(ctx, f))
	}
	return answer
}

func scanDocument(ctx context.Context, f file) finding {
	f = f.named("Pasted document")
	text, err := document.Read(f.Name, bytes.NewReader(f.Data), document.Options{})
	if err != nil {
		return unreadable(f, err)
	}
	checker, err := ask.NewNaming(ask.Settings{}, ask.Mention.Setting)
	if err != nil {
		return unreadable(f, err)
	}
	report, err := scan.Check(ctx, checker, text)
	if err != nil {
		return unreadable(f, err)
	}
	var listed listing
	for _, claim := range report.Findings {
		listed.add(row{Line: strconv.Itoa(claim.Line), Rate: claim.Input, Status: string(claim.Truth), Reason: claim.Reason}, claim.Truth != ask.Fails)
	}
	found := listed.finding(render.ScanSummary(f.Name, report), "scan")
	found.Passed = report.Count(ask.Fails) == 0
	for _, warning := range report.Warnings {
		found.Warnings = append(found.Warnings, fmt.Sprintf("line %d: %s", warning.Line, warning.Text))
	}
	if found.Tested = len(report.Findings) - report.Count(scan.Skipped); found.Tested == 0 {
		found.Warnings = append(found.Warnings, "no claim was tested; only mathematics between $ signs or in a display is read")
	}
	return found
}
