package scan

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// joined returns the claim that two formulas make with the words between them, as "$n^2$ is $O(n)$"
// and "$T(n) = 2T(n/2) + n$ solves to $Θ(n)$" do. If they make none, it returns the second.
func joined(first, second *document.Formula, options parser.Options) *document.Formula {
	at := strings.LastIndex(second.Before, first.Text)
	if at < 0 || first.Paragraph != second.Paragraph {
		return second
	}
	subject := func(e *expr.Expr) bool {
		return e.Op() == expr.OpRecurrence || isSubject(first.Before) && !startsWith(wordsOf(sentenceAfter(second.After)), costs+" to")
	}
	var sign string
	var fits func(*expr.Expr) bool
	switch strings.Join(strings.Fields(strings.Trim(second.Before[at+len(first.Text):], "$\\()[], \n")), " ") {
	case "is", "is in":
		sign, fits = ` \in `, subject
	case "is not", "is not in":
		sign, fits = ` \notin `, subject
	case "solves to", "which solves to", "has solution", "has the solution":
		sign, fits = " = ", func(e *expr.Expr) bool { return e.Op() == expr.OpRecurrence }
	default:
		return second
	}
	if left, right := soleFormula(first.Text, options), soleFormula(second.Text, options); left == nil || right == nil || !op.IsClass(right) || !fits(left) {
		return second
	}
	both := *second
	both.Text, both.Before = first.Text+sign+second.Text, first.Before
	return &both
}

func soleFormula(text string, options parser.Options) *expr.Expr {
	s, err := parser.ParseStatement(text, options)
	if err != nil || len(s.Parts) != 1 || len(s.Parts[0].Links) > 0 || len(s.Remarks) > 0 {
		return nil
	}
	return s.Parts[0].Members[0].Expr
}
