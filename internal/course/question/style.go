package question

import (
	"context"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

// Style is a way to write an answer. Each of them reads back as the same answer.
type Style uint8

// LaTeX is for running text: its formulas stand between dollar signs.
const (
	ASCII Style = iota
	Unicode
	LaTeX
)

// fixed is an answer that is written alike in every style.
func fixed(answer string) func(context.Context, Style) string {
	return func(context.Context, Style) string { return answer }
}

type printable interface {
	String() string
	Unicode() string
	LaTeX() string
}

func (s Style) write(p printable) string {
	switch s {
	case Unicode:
		return p.Unicode()
	case LaTeX:
		return "$" + p.LaTeX() + "$"
	}
	return p.String()
}

func (s Style) expression(e *expr.Expr) string { return s.write(e) }

func (s Style) infinity(sign string) string {
	if s == ASCII {
		return sign + "inf"
	}
	sign = strings.TrimPrefix(sign, "+")
	if s == LaTeX {
		return "$" + sign + `\infty$`
	}
	return strings.Replace(sign, "-", "−", 1) + "∞"
}

func (s Style) bare(e *expr.Expr) string { return strings.Trim(s.write(e), "$") }

// sign writes a link. Each entry holds the sign in the three styles.
func (s Style) sign(link parser.Link) string {
	signs := [...]string{
		parser.Equals: `= = =`, parser.Defines: `:= := :=`, parser.DefinedAs: `=: =: =:`, parser.In: `in ∈ \in`,
		parser.Less: `< < <`, parser.LessOrEqual: `<= ≤ \le`, parser.Greater: `> > >`, parser.GreaterOrEqual: `>= ≥ \ge`,
		parser.MuchLess: `<< ≪ \ll`, parser.MuchGreater: `>> ≫ \gg`, parser.AtMostOrder: `\lesssim ≲ \lesssim`, parser.AtLeastOrder: `\gtrsim ≳ \gtrsim`,
		parser.SameOrder: `\asymp ≍ \asymp`, parser.Asymptotic: `~ ~ \sim`, parser.Approximately: `\approx ≈ \approx`, parser.TendsTo: `-> → \to`,
	}
	switch spellings := strings.Fields(signs[link.Sign]); {
	case !link.Negated:
		return spellings[s]
	case link.Sign == parser.Equals:
		return [...]string{"!=", "≠", `\ne`}[s]
	case s == Unicode:
		return spellings[s] + "\u0338"
	default:
		return `\not` + spellings[LaTeX]
	}
}

// Part writes a chain, without dollar signs.
func (s Style) Part(part parser.Part) string {
	var b strings.Builder
	for i, m := range part.Members {
		if i > 0 {
			b.WriteString(" " + s.sign(part.Links[i-1]) + " ")
		}
		switch {
		case m.Expr == nil:
			b.WriteString(m.Text)
		case m.Limit == nil:
			b.WriteString(s.bare(m.Expr))
		default:
			b.WriteString(s.limit(m))
		}
	}
	return b.String()
}

func (s Style) limit(m parser.Member) string {
	a, under := m.Limit, ""
	if a.Point != nil {
		side := [...]string{"^-", "", "^+"}[a.Side+1]
		under = "_{" + s.bare(expr.Symbol(a.Var)) + " " + s.sign(parser.Link{Sign: parser.TendsTo}) + " " + s.bare(a.Point) + side + "}"
	}
	if s == LaTeX {
		return `\lim` + under + ` \left(` + s.bare(m.Expr) + `\right)`
	}
	return "lim" + under + " (" + s.bare(m.Expr) + ")"
}

// WalkStatement passes on the chains of a statement, and the words before, between and after them.
func WalkStatement(statement parser.Statement, words func(string), chain func(parser.Part)) {
	for i := -1; i < len(statement.Parts); i++ {
		if i > 0 && statement.Parts[i].Iff {
			words(" ⇔ ")
		} else if i > 0 {
			words([...]string{parser.And: ", ", parser.Or: " or ", parser.Implies: " so "}[statement.Parts[i].Joint])
		}
		if i >= 0 {
			chain(statement.Parts[i])
		}
		for _, remark := range statement.Remarks {
			if remark.Part == i && i < 0 {
				words(remark.Text + " ")
			} else if remark.Part == i {
				words(" " + remark.Text)
			}
		}
	}
}

// WriteStatement writes a statement with its formulas in explicit ASCII.
func WriteStatement(statement parser.Statement) string {
	var b strings.Builder
	WalkStatement(statement, func(words string) { b.WriteString(words) }, func(part parser.Part) { b.WriteString(ASCII.Part(part)) })
	return strings.ReplaceAll(b.String(), "⇔", "<=>")
}
