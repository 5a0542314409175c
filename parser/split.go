package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/chars"
	"github.com/ratecheck/ratecheck/internal/text/glyph"
)

// split scans a run such as nlogn as a product, unless it looks like a word of English.
func (s *scanner) split(word string) bool {
	if len(word) > longestWord || slices.Contains(shortWords[:], word) {
		return false
	}
	var pieces []string
	for rest := word; rest != ""; rest = rest[len(pieces[len(pieces)-1]):] {
		pieces = append(pieces, s.firstPiece(rest))
	}
	if s.looksLikeWord(word, pieces) {
		return false
	}
	if s.python {
		s.remark(s.start, quote(word)+" is read as "+strings.Join(pieces, " ")+", not as one name")
	}
	for _, piece := range pieces {
		s.pos = s.start + len(piece)
		if len(piece) == 1 {
			s.emitName(piece)
		} else {
			s.wholeWord(piece)
		}
		s.start += len(piece)
	}
	return true
}

func (s *scanner) firstPiece(run string) string {
	for size := len(run); size > 1; size-- {
		piece := run[:size]
		if _, greek := glyph.Greek(piece); greek && (!s.tex || size > 2) || slices.Contains(joiningFunctions[:], piece) {
			return piece
		}
	}
	return run[:1]
}

// strays counts the letters of a run that no function or Greek name accounts for.
type strays struct {
	letters int
	lower   int
	vowels  int
	longest int // the most lower-case ones in a row
}

func countStrays(pieces []string) strays {
	var count strays
	inRow := 0
	for i, piece := range pieces {
		if len(piece) > 1 {
			inRow = 0
			continue
		}
		count.letters++
		if isLower(piece[0]) {
			count.lower, inRow = count.lower+1, inRow+1
			count.longest = max(count.longest, inRow)
		}
		// A leading a is a common coefficient.
		if isOneOf(piece[0], "eiouy") || piece == "a" && i > 0 && len(pieces[i-1]) == 1 {
			count.vowels++
		}
	}
	return count
}

// looksLikeWord tells a word or an unknown function from a product. TeX gets more credit, since
// its writers mark their words as such.
func (s *scanner) looksLikeWord(word string, pieces []string) bool {
	stray := countStrays(pieces)
	called := isOneOf(first(s.rest()), "([")
	switch {
	case !s.tex && stray.lower == len(word) && first(s.rest()) == '_' && span(s.rest()[1:], isLower) > 2: // lr_init
		return true
	case len(word) == 2:
		scaled := isOneOf(word[0], "abcdkC") && isOneOf(word[1], "fgh")                                           // cg(n)
		return !scaled && isLower(word[1]) && len(pieces) == 2 && strings.HasPrefix(s.rest(), "("+s.variable+")") // Ei(n)
	case stray.longest > 4 || stray.letters > 5 || stray.longest > 3 && (stray.vowels > 0 || !s.tex):
		return true
	case stray.lower == len(word) && isNearFunction(word):
		return true
	case called && len(pieces[len(pieces)-1]) == 1: // erf(n), sinc(n)
		afterFunction := functionNamed(pieces[len(pieces)-2]) != ""
		return afterFunction || stray.vowels > 0 || !s.tex && stray.letters == len(word)
	}
	return stray.vowels > 0 && (!s.tex || len(word) > 3) && (stray.lower > 1 || stray.letters < len(pieces))
}

func isNearFunction(word string) bool { return nearest(word, []string{"log", "sqrt", "exp"}) != "" }

func (s *scanner) refuseWord(word string) {
	suggestion := "a name is one letter with an optional subscript, such as c_" + chars.Shorten(word, longestWord)
	if known := nearest(strings.ToLower(word), functionNames[:], longGreekNames[:]); word == "In" {
		suggestion = "did you mean ln?"
	} else if known != "" && first(s.rest()) != '_' {
		suggestion = "did you mean " + known + "?"
	} else if first(s.rest()) == '(' {
		s.refuse("unknown function "+s.quoted(), "for a product, write * between the letters")
		return
	}
	s.refuse("unknown word "+s.quoted(), suggestion).text = strings.ToLower(word)
}

var longGreekNames = [...]string{"alpha", "beta", "gamma", "delta", "epsilon", "theta", "kappa", "lambda", "sigma", "omega"}
