package ask

import (
	"context"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

// Matches decides whether an answer such as "T = o(n^0.5)", "T²/n → 0", "T ≪ √n", "always" or
// "never" allows the same sequences as the report's schedule. It is Unknown if a second
// reading of the answer fares differently. Its error is an *InputError if the answer cannot be
// read as a schedule.
func (c *Checker) Matches(ctx context.Context, report *SolveReport, answer string) (asymptotic.Truth, error) {
	reader := claimReader{report: report}
	claim, err := reader.read(answer)
	if err != nil {
		return asymptotic.Unknown, err
	}
	same := schedule.Same(ctx, report.problem, report.result, claim)
	for i := range reader.readings {
		other, err := (&claimReader{report: report, choice: i + 1}).read(answer)
		if err == nil && schedule.Same(ctx, report.problem, report.result, other) != same {
			return asymptotic.Unknown, ctx.Err()
		}
	}
	return same, ctx.Err()
}

// claimReader reads an answer to the report's question.
type claimReader struct {
	report *SolveReport
	// readings counts the second readings met so far, and choice says which one to take, from 1.
	readings, choice int
}

// claimSigns spells each sign of a schedule one way, and drops LaTeX's delimiters.
func claimSigns() *strings.Replacer {
	return strings.NewReplacer(
		`\left`, `\left`, `\rightarrow`, "→", `\longrightarrow`, "→", `\infty`, "∞", "infinity", "∞", "inf", "∞", "$", "", `\(`, "", `\)`, "",
		`\to`, "→", "->", "→", "⟶", "→", `\ll`, "≪", "<<", "≪", `\gg`, "≫", ">>", "≫", `\in`, "=", "∈", "=", " in ", "=", " is ", "=",
		`\text{ and }`, ";", `\land`, ";", " and ", ";", "∧", ";", `\;`, " ")
}

func (r *claimReader) read(answer string) (schedule.Result, error) {
	switch catalogueName(answer) {
	case "always", "any":
		return schedule.Result{Kind: schedule.Always}, nil
	case "never", "none":
		return schedule.Result{Kind: schedule.Never}, nil
	}
	claim := schedule.Result{Kind: schedule.Limited}
	for part := range strings.SplitSeq(claimSigns().Replace(answer), ";") {
		limits, err := r.readLimits(part)
		if err != nil {
			return claim, err
		}
		claim.Limits = append(claim.Limits, limits...)
	}
	for _, limit := range claim.Limits {
		if !limit.Left.Has(r.report.Unknown) && !limit.Right.Has(r.report.Unknown) {
			return claim, r.refuse(answer)
		}
	}
	return claim, nil
}

func (r *claimReader) refuse(text string) error {
	return badInput("", text, "%q is not a condition on the growth of %[2]s, such as %[2]s = o(√n)", strings.TrimSpace(text), words.Name(r.report.Unknown))
}

// readLimits reads one statement, which may be a chain such as 1 ≪ T ≪ √n.
func (r *claimReader) readLimits(text string) ([]schedule.Limit, error) {
	sign := "="
	for _, other := range []string{"→", "≪", "≫"} {
		if strings.Contains(text, other) {
			sign = other
		}
	}
	members := strings.Split(text, sign)
	switch {
	case len(members) == 1:
		members = []string{r.report.Unknown, text} // a bare o(√n)
	case sign == "→" && len(members) == 2 && strings.TrimSpace(members[1]) == "0":
		sign, members[1] = "≪", "1"
	case sign == "→" && len(members) == 2 && strings.Trim(members[1], " +") == "∞":
		sign, members[1] = "≫", "1"
	}
	sides := make([]*expr.Expr, len(members))
	for i, member := range members {
		var err error
		if sides[i], err = r.readSide(member); err != nil {
			return nil, err
		}
	}
	var limits []schedule.Limit
	for i, right := range sides[1:] {
		switch {
		case sign == "≪":
			right = expr.New(expr.OpLittleO, right)
		case sign == "≫":
			right = expr.New(expr.OpLittleOmega, right)
		case sign != "=" || !isClass(right) || right.Op() == expr.OpOtilde || sides[i].Any(isClass):
			return nil, r.refuse(text)
		}
		limits = append(limits, schedule.Limit{Left: sides[i], Right: right})
	}
	return limits, nil
}

func (r *claimReader) readSide(text string) (*expr.Expr, error) {
	report := r.report
	side, notes, err := readExpr("", text, report.Var)
	if err != nil {
		return nil, err
	}
	for _, note := range notes {
		if note.Other == nil {
			continue
		}
		if r.readings++; r.readings == r.choice {
			side = note.Other
		}
	}
	side = side.Substitute(definitions{report.Unknown: expr.Symbol(report.Unknown)})
	if !report.problem.Gap.Has(sizeName) {
		side = rename(side, sizeName, report.Var)
	}
	if foreign := without(allNames(side), append(allNames(report.problem.Gap), report.Var)...); len(foreign) > 0 {
		return nil, notInRate(text, foreign)
	}
	return side, nil
}

func notInRate(text string, names []string) error {
	return badInput("", text, "%s %s of the rate", words.Names(names), words.Agree(names, "is not a parameter", "are not parameters"))
}
