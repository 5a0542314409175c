// Package scan tests the asymptotic claims of a LaTeX or Markdown document.
//
// A false alarm is the worst outcome. So a link is tested only if it stands on its own (claim.go),
// and is called false only if it fails however charitably it is read (judge.go, excuse.go) and the words
// around it assert it (prose.go).
package scan

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/files/document"
)

// Skipped is the truth of a link that is no claim, or cannot be tested as it stands.
const Skipped ask.Truth = "skipped"

// Finding is what became of one link of a chain.
type Finding struct {
	Line  int    // where its sign stands
	Input string // as it was typed
	// Truth is Holds, Fails, TruthUndecided or Skipped.
	Truth  ask.Truth
	Reason string
}

// Report has a finding for each link of a document, in order.
type Report struct {
	Findings []Finding
	Warnings []document.Warning
}

// Count returns how many findings have a truth.
func (r *Report) Count(truth ask.Truth) int {
	count := 0
	for _, f := range r.Findings {
		if f.Truth == truth {
			count++
		}
	}
	return count
}

// Check tests a document under the checker's settings. Its only error is the context's.
func Check(ctx context.Context, checker *ask.Checker, doc *document.Document) (*Report, error) {
	claims := collect(ctx, checker.ParserOptions(), doc)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(claims)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				if c := claims[i]; c.Truth == "" {
					c.Truth, c.Reason = c.judge(ctx, checker)
				}
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	report := &Report{Warnings: doc.Warnings, Findings: make([]Finding, len(claims))}
	var supposed *claim // the last false link that the text takes as given
	for i, c := range claims {
		if c.refuted && c.isSupposed() {
			supposed = c
		}
		if c.Truth == ask.Fails && (c.restsOnDoubt() || supposed != nil && c.continues(supposed.Formula)) {
			c.Truth, c.Reason = Skipped, "it is drawn from a premise that is not shown to hold"
		}
		report.Findings[i] = c.Finding
	}
	return report, nil
}
