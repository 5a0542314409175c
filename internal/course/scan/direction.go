package scan

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// maxDirectionWords is the length of the longest phrase that is tried after "as".
const maxDirectionWords = 8

// directionBeside returns where the prose sends one of the names: in the formula's own sentence,
// or else earlier in its paragraph. If it says two things, the second result tells so.
func directionBeside(f *document.Formula, names []string, macros *parser.Macros) (*parser.Approach, string) {
	sentence := sentenceBefore(f.Before) + " , " + f.Aside + " , " + sentenceAfter(f.After)
	for _, text := range [...]string{sentence, f.Before} {
		found := slices.DeleteFunc(directionsIn(text, macros), func(a *parser.Approach) bool { return !slices.Contains(names, a.Var) })
		if len(found) == 0 {
			continue
		}
		for _, other := range found[1:] {
			if a := found[0]; other.Var != a.Var || other.Side != a.Side || !other.Point.Equal(a.Point) {
				return nil, "the text gives several directions, for " + words.Names(slices.Compact([]string{a.Var, other.Var}))
			}
		}
		if phraseIn(sentenceBefore(f.Before), elsewhere) && !strings.Contains(sentenceAfter(f.After), "to") {
			return nil, "the text may have turned to another point"
		}
		return found[0], ""
	}
	return nil, ""
}

// directionsIn finds each phrase such as "as $x \to 0$" and "when h tends to zero".
func directionsIn(text string, macros *parser.Macros) []*parser.Approach {
	if !containsAny(text, "to", "arrow", "→", "->", "approaches", "↓", `\ra`) {
		return nil
	}
	var found []*parser.Approach
	for rest := text; rest != ""; {
		var word string
		word, rest, _ = strings.Cut(strings.TrimLeft(strings.Replace(rest, "~", " ", 1), " "), " ")
		switch strings.ToLower(strings.TrimLeft(word, "(*_")) {
		case "as", "when", "for", "limit", "letting", "let", "taking", "with", "für", "quand", "lorsque":
			if approach := directionAt(rest, macros); approach != nil {
				found = append(found, approach)
			}
		}
	}
	return found
}

// directionAt reads the direction that a text starts with, as one formula or in words.
func directionAt(text string, macros *parser.Macros) *parser.Approach {
	text = strings.ReplaceAll(text[:min(len(text), 16*maxDirectionWords)], "$$", "$")
	if formula, inMath := strings.CutPrefix(text, "$"); inMath {
		formula, _, _ = strings.Cut(formula, "$")
		if approach := parseDirection(formula, macros); approach != nil {
			return approach
		}
	}
	fields := strings.Fields(strings.NewReplacer("$", " ", " zero", " 0").Replace(text))
	for size := 1; size <= min(len(fields), 4); size++ {
		if approach := parseDirection(strings.TrimRight(strings.Join(fields[:size], " "), ",.;:)"), macros); approach != nil {
			return approach
		}
	}
	return nil
}

func parseDirection(text string, macros *parser.Macros) *parser.Approach {
	s, err := parser.ParseStatement("as "+text, parser.Options{Macros: macros})
	if err != nil || len(s.Parts) > 0 || len(s.Remarks) == 0 {
		return nil
	}
	return s.Remarks[0].Limit
}

// needsDirection reports whether the variable might as well go to 0 as to ∞.
func (c *claim) needsDirection() bool {
	if c.directed || !c.both().Has(c.Var) {
		return false
	}
	return !isCount(c.Var) || c.Var != "n" && (speaksOfSmall(c.around()) || errorTerm(c.trees[1], c.Var) != nil)
}

// directions returns the link with the direction that it most likely has, if any, and with those
// that may be meant as well. atInfinity is its truth there.
func (c *claim) directions(ctx context.Context, checker *ask.Checker, written version, atInfinity ask.Truth) (likely version, others []version) {
	towards := func(point *expr.Expr, side int) version {
		v := written
		v.towards, v.how = &parser.Approach{Var: c.Var, Point: point, Side: side}, ask.Direction{Point: point, Side: side}.Format(c.Var)
		return v
	}
	isTrue := func(v version) bool {
		truth, _ := c.test(ctx, checker, v)
		return truth == ask.Holds
	}
	if !isAsymptotic(c.link, c.sides) {
		return written, nil
	}
	zero, infinity := towards(expr.Int(0), 0), towards(expr.New(expr.OpInfinity), 0)
	earlier := c.earlier
	if strings.Contains(c.sentence(), "small $"+c.Var+"$") {
		earlier = zero.towards
	} else if hasWord(c.sentence(), "near around") {
		earlier = nil
	}
	// An expansion says something only where its error is smaller than its terms.
	if bound := errorTerm(c.trees[1], c.Var); bound != nil && (atInfinity != ask.Holds || !isCount(c.Var) && !isPolynomial(c.trees[0])) {
		terms := c.trees[1].Arg(0)
		for _, v := range []version{zero, infinity} {
			smaller := version{trees: [2]*expr.Expr{bound, terms}, sign: parser.MuchLess, towards: v.towards}
			if (terms.Has(c.Var) || earlier != nil && earlier.Point.Equal(v.towards.Point)) && isTrue(smaller) {
				return v, nil
			}
		}
	}
	switch {
	case earlier != nil: // but it may recall a fact about another point
		likely = towards(earlier.Point, earlier.Side)
		zero.how, infinity.how = "so as "+zero.how, "so as "+infinity.how
		return likely, []version{zero, infinity}
	case atInfinity == ask.Holds:
		return infinity, nil
	case isTrue(zero):
		return zero, nil
	}
	return written, nil
}

func isPolynomial(e *expr.Expr) bool {
	return !e.Any(func(node *expr.Expr) bool {
		if node.Op() == expr.OpDiv || node.Op() == expr.OpPow {
			return node.Arg(1).Op() != expr.OpNumber
		}
		return !slices.Contains([]expr.Op{expr.OpNumber, expr.OpSymbol, expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpNeg}, node.Op())
	})
}

// errorTerm returns the x³ of 1 + x + O(x³), if it is a plain power, or else nil.
func errorTerm(e *expr.Expr, variable string) *expr.Expr {
	if e.Op() != expr.OpAdd || op.HasClass(e.Arg(0)) || e.Arg(1).Op() != expr.OpBigO && e.Arg(1).Op() != expr.OpLittleO {
		return nil
	}
	bound := e.Arg(1).Arg(0)
	if !bound.Has(variable) || bound.Any(op.IsSum) {
		return nil
	}
	return bound
}
