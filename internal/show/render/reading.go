package render

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/stability"
)

// readingRecord holds the JSON fields that every answer has.
type readingRecord struct {
	Input       string   `json:"input"`
	Parsed      string   `json:"parsed"`
	Var         string   `json:"var"`
	As          string   `json:"as,omitempty"`
	Substituted string   `json:"substituted,omitempty"`
	Notes       []string `json:"notes,omitempty"`
	Assumptions []string `json:"assumptions,omitempty"`
	Warnings    []string `json:"warnings,omitempty"`
	Trace       []string `json:"trace,omitempty"`
	Theorems    []string `json:"theorems,omitempty"`
}

func recordReading(r *stability.Reading) readingRecord {
	record := readingRecord{Input: r.Input, Parsed: ascii(r.Parsed), Assumptions: r.Assumptions, Warnings: r.Warnings, Theorems: r.Theorems}
	if record.Var = strings.Join(append([]string{r.Var}, r.Others...), ","); r.Towards.Point != nil {
		record.As = r.Towards.ASCII(r.Var)
	}
	if r.Expr != r.Parsed {
		record.Substituted = ascii(r.Expr)
	}
	record.Trace = each(r.Trace, asymptotic.Step.String)
	for _, note := range r.Notes {
		record.Notes = append(record.Notes, note.Text)
		if note.ChangesVerdict {
			record.Warnings = append(slices.Clip(record.Warnings), note.Text)
		}
	}
	return record
}

// ascii prints an expression that may be absent.
func ascii(e *expr.Expr) string {
	if e == nil {
		return ""
	}
	return e.String()
}

// asRead is the expression as it was read, and what the settings made of it.
func asRead(r *stability.Reading) phrase {
	if r.Expr.Equal(r.Parsed) || words.ByName(r.Expr).Equal(r.Parsed) {
		return say(r.Parsed)
	}
	return say(r.Parsed, " = ", words.ByName(r.Expr))
}

// rateName is βₙ, with the reading's own variable.
func rateName(r *stability.Reading) phrase {
	if ask.IsWholeGap(r) {
		return say("gap")
	}
	return say(expr.Symbol("beta_" + r.Var))
}

// aboutRate opens a document with the rate, and with what must be seen before its answer.
func aboutRate(r *stability.Reading) Document { return about(r, say(rateName(r), " = ")) }

// about opens a document with the expression, after a label that may be empty.
func about(r *stability.Reading, label phrase) Document {
	var d Document
	if r.Parsed.Op() == expr.OpRecurrence {
		label = nil // it names its sequence itself
	}
	if whole := asRead(r); len(whole) == 1 || utf8.RuneCountInString(whole.String()) <= widestCell {
		d.add(roleReading, label, whole)
	} else {
		d.add(roleReading, label, r.Parsed)
		d.add(roleReading, unbroken(indent+" = "), r.Expr)
	}
	d.addNotes(r)
	return d
}

func (d *Document) addNotes(r *stability.Reading) {
	for _, note := range r.Notes {
		if note.ChangesVerdict {
			d.add(roleWarning, "Warning: ", sentence(note.Text))
		} else {
			d.add(roleNote, "Note: ", sentence(note.Text))
		}
	}
	for _, warning := range r.Warnings {
		d.add(roleWarning, "Warning: ", sentence(warning))
	}
}

// assuming closes a document with what the answer took for granted.
func (d Document) assuming(r *stability.Reading) Document {
	for _, theorem := range r.Theorems {
		d.add(roleRemark, "Proof: ", sentence(theorem))
	}
	d.addTrace(r)
	if len(r.Assumptions) > 0 {
		d.add(roleAside, "Assumed: ", sentence(strings.Join(r.Assumptions, "; ")))
	}
	return d
}

func (d *Document) addTrace(r *stability.Reading) {
	for _, step := range r.Trace {
		d.add(roleAside, unbroken("trace: "+step.String()))
	}
}

// sentence ends a clause with a full stop.
func sentence(clause string) string {
	if clause == "" || strings.HasSuffix(clause, ".") || strings.HasSuffix(clause, "?") {
		return clause
	}
	return clause + "."
}

// when is the condition of a case, for people.
func when(clause expr.Clause) phrase { return say("if ", clause.Unicode()) }

// recordWhen is the condition of a case, for programs.
func recordWhen(clause expr.Clause) []string { return each(clause, expr.Comparison.String) }

// Parse shows how an input was read, in each notation.
func Parse(r *stability.Reading) Answer { return parseAnswer{r} }

type parseAnswer struct{ *stability.Reading }

func (parseAnswer) Outcome() Outcome { return Answered }

func (a parseAnswer) Document() Document {
	var d Document
	d.add(roleResult, asRead(a.Reading))
	forms := table{role: roleFacts}
	forms.addRow("ASCII", unbroken(a.Expr.String()))
	forms.addRow("LaTeX", unbroken(a.Expr.LaTeX()))
	if a.Towards.Point != nil {
		forms.addRow("as", a.Towards.Format(a.Var))
	}
	d.addTable(forms)
	d.addNotes(a.Reading)
	return d.assuming(a.Reading)
}

func (a parseAnswer) Records() []any {
	return []any{struct {
		readingRecord
		Unicode string      `json:"unicode"`
		LaTeX   string      `json:"latex"`
		SymPy   sympyRecord `json:"sympy"`
	}{recordReading(a.Reading), a.Parsed.Unicode(), a.Parsed.LaTeX(), sympyRecord{Parsed: sympy(a.Parsed)}}}
}
