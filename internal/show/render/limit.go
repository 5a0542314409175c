package render

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/stability"
)

// Limit shows a limit, the leading term and any expansion.
func Limit(report *stability.LimitReport) Answer { return limitAnswer{report} }

type limitAnswer struct{ *stability.LimitReport }

const undecided = "undecided"

// limitField is a limit as JSON gives it. One that has no closed form counts as undecided.
func limitField(b asymptotic.Behaviour) string {
	switch b.Kind {
	case asymptotic.Zero:
		return "0"
	case asymptotic.Finite:
		if b.Value != nil {
			return ascii(b.Value)
		}
	case asymptotic.PlusInfinity:
		return "+inf"
	case asymptotic.MinusInfinity:
		return "-inf"
	case asymptotic.NoLimit:
		return "none"
	case asymptotic.Depends:
		return "depends"
	}
	return undecided
}

func limitPhrase(b asymptotic.Behaviour) phrase {
	switch b.Kind {
	case asymptotic.Zero:
		return say("tends to 0")
	case asymptotic.Finite:
		if b.Value == nil {
			return say("tends to a constant for which no closed form was found")
		}
		return say("tends to ", b.Value)
	case asymptotic.PlusInfinity:
		return say("tends to +∞")
	case asymptotic.MinusInfinity:
		return say("tends to −∞")
	case asymptotic.NoLimit:
		return say("has no limit")
	case asymptotic.Depends:
		return say("depends on the function meant")
	}
	return say("is undecided")
}

func (a limitAnswer) Outcome() Outcome {
	if a.Summability != nil {
		open := func(c asymptotic.Case[asymptotic.Summability]) bool {
			return c.Result.Convergence == asymptotic.ConvergenceUndecided
		}
		return undecidedIf(a.Summability.Convergence == asymptotic.ConvergenceUndecided || slices.ContainsFunc(a.SummabilityCases, open))
	}
	return undecidedIf(limitField(a.Behaviour) == undecided ||
		slices.ContainsFunc(a.Cases, func(c asymptotic.Case[asymptotic.Behaviour]) bool { return limitField(c.Result) == undecided }) ||
		slices.ContainsFunc(a.Series, func(c asymptotic.Case[asymptotic.Series]) bool { return c.Result.Obstacle != "" }))
}

func (a limitAnswer) Document() Document {
	if a.Summability != nil {
		return a.seriesDocument()
	}
	d := about(&a.Reading, nil)
	d.add(a.headline())
	facts := table{role: roleFacts}
	if a.Leading != nil && a.Kind != asymptotic.Finite {
		facts.addRow("leading term", a.Leading)
	} else if a.Leading == nil && a.Order != nil {
		facts.addRow("order", orderOf(a.Behaviour, a.UpperBound))
	}
	if a.Class != nil {
		facts.addRow("order", a.Class)
	}
	if a.Reason != "" && (a.Kind != asymptotic.Depends || len(a.Cases) == 0) {
		facts.addRow("reason", a.Reason)
	}
	for _, c := range a.Series {
		facts.addRow("expansion", seriesPhrase(c))
	}
	d.addTable(a.cases())
	d.addTable(facts)
	return d.assuming(&a.Reading)
}

func orderOf(b asymptotic.Behaviour, upperBound bool) *expr.Expr {
	if upperBound {
		return expr.New(expr.OpBigO, b.Order)
	}
	return expr.New(expr.OpTheta, b.Order)
}

func (a limitAnswer) headline() (role, phrase) {
	switch {
	case a.Kind == asymptotic.Undecided && a.Order != nil && len(a.Theorems) > 0:
		return roleUndecided, say("It is ", orderOf(a.Behaviour, a.UpperBound), ", which leaves its limit undecided.")
	case a.Kind == asymptotic.Undecided:
		return roleUndecided, say("Undecided: no limit was proved.")
	case a.Kind == asymptotic.Depends && len(a.Cases) > 0:
		return roleDepends, say("The limit depends on the parameters.")
	case a.Kind == asymptotic.Depends:
		return roleDepends, say("The limit depends on which function is meant.")
	}
	approx := ""
	if a.Approx != nil && a.Value != nil && a.Value.Op() != expr.OpNumber &&
		(a.Value.Op() != expr.OpNeg || a.Value.Arg(0).Op() != expr.OpNumber) {
		approx = " ≈ " + a.Approx.String()
	}
	return roleResult, say("As ", a.Towards.Format(a.Var), ", it ", limitPhrase(a.Behaviour), approx, ".")
}

func (a limitAnswer) cases() table {
	t := table{role: roleCases}
	for i, c := range a.Cases {
		result := limitPhrase(c.Result)
		if c.Result.Leading == nil && c.Result.Order != nil && c.Result.Kind != asymptotic.Finite {
			result = say(result, ", and is ", orderOf(c.Result, a.UpperBounds[i]))
		}
		if c.Result.Leading != nil && c.Result.Kind != asymptotic.Finite {
			result = say(result, " like ", c.Result.Leading)
		}
		if c.Result.Reason != "" && c.Result.Reason != a.Reason {
			result = say(result, ": ", c.Result.Reason)
		}
		t.addRow(when(c.When), result)
	}
	return t
}

// seriesPhrase writes an expansion so that it can wrap between terms.
func seriesPhrase(c asymptotic.Case[asymptotic.Series]) phrase {
	var p phrase
	terms := c.Result.Terms
	if rest := restOf(c.Result); rest != nil {
		terms = append(slices.Clip(terms), rest)
	}
	for i, term := range terms {
		size, negative := words.WithoutSign(term)
		switch {
		case i == 0:
			p = say(term)
		case negative:
			p = say(p, " − ", size)
		default:
			p = say(p, " + ", term)
		}
	}
	switch {
	case c.Result.Obstacle != "" && len(terms) == 0:
		p = say("undecided: ", c.Result.Obstacle)
	case c.Result.Obstacle != "":
		p = say(p, " + … (no further term was proved: ", c.Result.Obstacle, ")")
	case len(terms) == 0:
		p = say("0")
	}
	if len(c.When) > 0 {
		p = say(p, " ", when(c.When))
	}
	return p
}

// restOf returns the O(·) term of an expansion, or nil if it is exact or was cut short.
func restOf(s asymptotic.Series) *expr.Expr {
	if s.Rest == nil || s.Obstacle != "" {
		return nil
	}
	return expr.New(expr.OpBigO, s.Rest)
}

// A limitRecord is what always holds, or what holds in one case.
type limitRecord struct {
	When       []string `json:"when,omitzero"`
	Limit      string   `json:"limit"`
	Leading    string   `json:"leading,omitempty"`
	Order      string   `json:"order,omitempty"`
	UpperBound bool     `json:"upper_bound,omitempty"`
	Reason     string   `json:"reason,omitempty"`
}

type seriesRecord struct {
	When   []string `json:"when"`
	Terms  []string `json:"terms"`
	Rest   string   `json:"rest,omitempty"`
	Reason string   `json:"reason,omitempty"`
}

func recordLimit(when []string, b asymptotic.Behaviour, upperBound bool) limitRecord {
	record := limitRecord{when, limitField(b), ascii(b.Leading), ascii(b.Order), upperBound, b.Reason}
	if record.Limit == undecided && record.Reason == "" {
		record.Reason = "it " + limitPhrase(b).String()
	}
	return record
}

func (a limitAnswer) Records() []any {
	record := struct {
		readingRecord
		limitRecord
		summabilityRecord
		Value      string         `json:"value,omitempty"`
		Class      string         `json:"class,omitempty"`
		Cases      []limitRecord  `json:"cases,omitempty"`
		Expansions []seriesRecord `json:"expansions,omitempty"`
		SymPy      sympyRecord    `json:"sympy"`
	}{readingRecord: recordReading(&a.Reading), limitRecord: recordLimit(nil, a.Behaviour, a.UpperBound), summabilityRecord: a.recordSummability()}
	record.SymPy = sympyRecord{sympy(a.Parsed), sympy(a.Value), sympy(a.Leading), sympy(a.Order)}
	if record.Class = ascii(a.Class); a.Approx != nil {
		record.Value = a.Approx.String()
	}
	for i, c := range a.Cases {
		record.Cases = append(record.Cases, recordLimit(recordWhen(c.When), c.Result, a.UpperBounds[i]))
	}
	for _, c := range a.Series {
		terms := each(c.Result.Terms, ascii)
		record.Expansions = append(record.Expansions, seriesRecord{recordWhen(c.When), terms, ascii(restOf(c.Result)), c.Result.Obstacle})
	}
	return []any{record}
}
