package api

import (
	"bytes"
	"context"
	"fmt"
	"strconv"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/course/scan"
	"github.com/ratecheck/ratecheck/internal/files/document"
)

// scanDocument also returns how many claims it could test.
func scanDocument(ctx context.Context, f file) (found finding, tested int) {
	f = f.named("Pasted document")
	text, err := document.Read(f.Name, bytes.NewReader(f.Data), document.Options{})
	if err != nil {
		return unreadable(f, err), 0
	}
	checker, err := ask.NewNaming(ask.Settings{}, ask.Mention.Setting)
	if err != nil {
		return unreadable(f, err), 0
	}
	report, err := scan.Check(ctx, checker, text)
	if err != nil {
		return unreadable(f, err), 0
	}
	var listed listing
	for _, claim := range report.Findings {
		listed.add(row{Line: strconv.Itoa(claim.Line), Rate: claim.Input, Status: string(claim.Truth), Reason: claim.Reason}, claim.Truth != ask.Fails)
	}
	found = listed.finding(fmt.Sprintf("%s: %d true, %d false, %d undecided, %d skipped", f.Name,
		report.Count(ask.Holds), report.Count(ask.Fails), report.Count(ask.TruthUndecided), report.Count(scan.Skipped)), "scan")
	found.Passed = report.Count(ask.Fails) == 0
	for _, warning := range report.Warnings {
		found.Warnings = append(found.Warnings, fmt.Sprintf("line %d: %s", warning.Line, warning.Text))
	}
	if tested = len(report.Findings) - report.Count(scan.Skipped); tested == 0 {
		found.Warnings = append(found.Warnings, "no claim was tested; only mathematics between $ signs or in a display is read")
	}
	return found, tested
}
