package question

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// Style is a way to write an answer. Each of them reads back as the same answer.
type Style uint8

// LaTeX is for running text: its formulas stand between dollar signs.
const (
	ASCII Style = iota
	Unicode
	LaTeX
)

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
