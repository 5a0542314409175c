package scan

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/files/document"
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
		return found[0], ""
	}
	return nil, ""
}

// directionsIn finds each phrase such as "as $x \to 0$" and "when h tends to zero".
func directionsIn(text string, macros *parser.Macros) []*parser.Approach {
	if !slices.ContainsFunc([]string{"to", "arrow", "→", "->", "approaches", "↓", `\ra`}, func(sign string) bool { return strings.Contains(text, sign) }) {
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
	text = strings.NewReplacer(`\(`, "$", `\)`, "$", "$$", "$").Replace(text[:min(len(text), 16*maxDirectionWords)])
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
