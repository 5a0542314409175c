package scan

import (
	"context"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
)

const verbs = `((?:converges|diverges|is (?:con|di)vergent)(?: absolutely| conditionally)?)`

var (
	verbInProse   = pattern.Lazy(`^(?:[*_]*|\\(?:emph|textbf|textit)\{)` + verbs + `\b`)
	verbInFormula = pattern.Lazy(`(?:\\q?quad|\\[ ,;]|[ =~])*\\(?:text|textrm|mbox) ?\{ *` + verbs + `[ .]*\}$`)
)

// series returns the claim that a formula makes if it is a series, and is said to converge or diverge.
func (c *collector) series(f *document.Formula) *claim {
	if !strings.Contains(f.Text+f.After[:min(len(f.After), len(`\textbf{is convergent`))], "verge") {
		return nil
	}
	text, said := f.Text, verbInProse().FindStringSubmatch(f.After)
	if within := verbInFormula().FindStringSubmatch(text); within != nil {
		text, said = strings.TrimSuffix(text, within[0]), within
	}
	if said == nil {
		return nil
	}
	s, err := parser.ParseStatement(text, c.options)
	if err != nil || len(s.Parts) != 1 || s.Parts[0].Links != nil || s.Remarks != nil {
		return nil
	}
	m := s.Parts[0].Members[0]
	if m.Expr == nil || m.Limit != nil || !op.IsSeries(m.Expr) || len(op.AllNames(m.Expr)) > 0 {
		return nil
	}
	finding := Finding{Line: f.Line(0), Input: strings.Join(strings.Fields(text+" "+said[1]), " ")}
	return &claim{Finding: finding, passage: &passage{Formula: f, Statement: s}, verb: said[1]}
}

func (c *claim) judgeSeries(ctx context.Context, checker *ask.Checker) (ask.Truth, string) {
	var report *ask.LimitReport
	input, err := checker.FromStatement(c.Text, c.Statement)
	if err == nil {
		report, err = checker.Limit(ctx, input)
	}
	if err != nil {
		return Skipped, withoutFlags(err)
	}
	found := report.Summability
	if found == nil || found.Convergence == asymptotic.ConvergenceUndecided || found.Convergence == asymptotic.ConvergenceDepends {
		return ask.TruthUndecided, "no test settles whether it converges"
	}
	truth := "converges " + found.Convergence.String()
	if found.Convergence == asymptotic.Divergent {
		truth = "diverges"
	}
	reason := "it " + truth
	if found.Test != 0 {
		reason += " by " + found.Test.String()
	}
	if strings.HasPrefix(truth, strings.NewReplacer("is ", "", "vergent", "verges").Replace(c.verb)) {
		return ask.Holds, reason
	}
	if !isSubject(c.Before) {
		return Skipped, "the sentence may be about another series"
	}
	if excuse := c.notAsserted(); excuse != "" {
		return Skipped, excuse
	}
	return ask.Fails, reason
}
