package expr

import "strings"

// Relation is one of the six comparisons. Its bits are the signs of left − right that satisfy it.
type Relation uint8

// The relations.
const (
	Less           Relation = 1
	Equal          Relation = 2
	Greater        Relation = 4
	LessOrEqual             = Less | Equal
	GreaterOrEqual          = Greater | Equal
	NotEqual                = Less | Greater
)

// Comparison is a statement such as alpha > 1/2.
type Comparison struct {
	Left     *Expr
	Relation Relation
	Right    *Expr
}

// Clause holds when all of its comparisons do. The empty clause always holds.
type Clause []Comparison

// Condition holds when any of its clauses does. The empty condition never holds.
type Condition []Clause

// String returns the relation in ASCII, such as ">=".
func (r Relation) String() string { return r.oneOf("<", "=", "<=", ">", "!=", ">=") }

// MarshalText returns the relation in ASCII.
func (r Relation) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// Unicode returns the relation's sign, such as "≥".
func (r Relation) Unicode() string { return r.oneOf("<", "=", "≤", ">", "≠", "≥") }

// LaTeX returns the relation for math mode, such as `\ge`.
func (r Relation) LaTeX() string { return r.oneOf("<", "=", `\le`, ">", `\ne`, `\ge`) }

func (r Relation) oneOf(signs ...string) string {
	if r < Less || r > GreaterOrEqual {
		return "?"
	}
	return signs[r-Less]
}

// String returns the comparison in explicit ASCII.
func (c Comparison) String() string {
	return c.Left.String() + " " + c.Relation.String() + " " + c.Right.String()
}

// Unicode returns the comparison as a person would write it.
func (c Comparison) Unicode() string {
	return c.Left.Unicode() + " " + c.Relation.Unicode() + " " + c.Right.Unicode()
}

// LaTeX returns the comparison for math mode.
func (c Comparison) LaTeX() string {
	return c.Left.LaTeX() + " " + c.Relation.LaTeX() + " " + c.Right.LaTeX()
}

// String returns the clause in explicit ASCII, or "always" if it is empty.
func (c Clause) String() string { return join(c, Comparison.String, " and ", "always") }

// Unicode returns the clause as a person would write it.
func (c Clause) Unicode() string { return join(c, Comparison.Unicode, " and ", "always") }

// LaTeX returns the clause for math mode.
func (c Clause) LaTeX() string { return join(c, Comparison.LaTeX, ` \text{ and } `, `\text{always}`) }

// String returns the condition in explicit ASCII, or "never" if it is empty.
func (c Condition) String() string {
	return join(c, func(clause Clause) string {
		if len(c) > 1 && len(clause) > 1 {
			return "(" + clause.String() + ")"
		}
		return clause.String()
	}, " or ", "never")
}

// Unicode returns the condition as a person would write it: "α > 1/2, or α = 1/2 and b < 0".
func (c Condition) Unicode() string { return join(c, Clause.Unicode, c.comma()+" or ", "never") }

// LaTeX returns the condition for math mode.
func (c Condition) LaTeX() string {
	return join(c, Clause.LaTeX, c.comma()+` \text{ or } `, `\text{never}`)
}

// comma sets "or" apart where an "and" stands near it.
func (c Condition) comma() string {
	for _, clause := range c {
		if len(clause) > 1 {
			return ","
		}
	}
	return ""
}

func join[T any](items []T, show func(T) string, separator, empty string) string {
	if len(items) == 0 {
		return empty
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = show(item)
	}
	return strings.Join(texts, separator)
}
