package parser

import "slices"

// The scanner refuses a word that is no function, but keeps its text, so that it can be part of a
// remark. Only the words of proseWords start one wherever they stand.

// proseWords start a remark beside the formula, or join the parts of a statement.
var proseWords = [...]string{
	"and", "or", "for", "as", "if", "iff", "when", "whenever", "where", "with", "whp", "provided", "since",
	"assuming", "uniformly", "always", "never", "otherwise", "else", "eventually",
}

// plainWords add nothing to what the rest of a remark says.
var plainWords = [...]string{
	"for", "as", "if", "iff", "when", "whenever", "where", "with", "provided", "assuming", "that", "all", "any", "every",
	"each", "a", "an", "the", "is", "are", "be", "in", "number", "numbers", "sufficiently", "enough", "initial",
	"starting", "value", "values", "base", "case", "condition", "conditions", "some", "absolute", "universal", "numerical", "suitable", cellEnd,
}

// spacedWords are products of letters unless spaces set them apart.
var spacedWords = [...]string{"all", "any", "are", "big", "let", "not", "odd", "so", "the"}

// propertyNamed returns what a word says of the names beside it, or Prose.
func propertyNamed(t *token) RemarkKind {
	if t.kind != badToken && t.kind != proseToken {
		return Prose
	}
	switch t.text {
	case "real", "reals", "ℝ":
		return Real
	case "integer", "integers", "natural", "ℕ", "ℤ":
		return Integer
	case "positive", "constant", "constants", "fixed":
		return Positive
	case "even":
		return Even
	case "odd":
		return Odd
	case "large", "big", "eventually":
		return Eventually
	}
	return Prose
}

// sideNamed returns the side of a point that "from" and the word name, or 0.
func sideNamed(word string) int {
	switch word {
	case "above", "right":
		return 1
	case "below", "left":
		return -1
	}
	return 0
}

func opensRemark(t *token) bool {
	return t.kind == proseToken && t.text != "lim" && t.text != "and" && t.text != "or"
}

// wordsAt returns the end of the words that start at token i, which is i if there are none.
func (c *cutter) wordsAt(i, to int) int {
	t := &c.tokens[i]
	if opensRemark(t) {
		return i + 1
	}
	if c.last().terminal == wordsType && t.isName("a") && i+2 < to && c.tokens[i+1].kind == badToken && !c.endsAt(i+2, to) {
		return i + 1 // for a constant c
	}
	if t.kind != badToken && !t.is(relationToken, "in") {
		return i
	}
	if _, isSign := c.signAt(i, to); c.worded && !isSign && t.kind == badToken && t.text != "" {
		return i + 1
	}
	// Elsewhere words must say what a name is: "b is real", "k ∈ ℕ", "even n".
	end := i
	for end < min(to, i+maxNameParts) && c.isPlainWord(end) {
		end++
	}
	if end == to || t.negated {
		return i
	}
	if t.kind == relationToken && c.tokens[end].isName("R") && c.endsAt(end+1, to) {
		c.tokens[end].kind, c.tokens[end].text = badToken, "ℝ"
	}
	if propertyNamed(&c.tokens[end]) == Prose {
		return i
	}
	afterName := c.inFormula() && c.last().to-c.last().from == 1 && c.tokens[i-1].kind == nameToken && (c.lastSign == 0 || c.worded)
	beforeName := !c.open && end == i && end+1 < to && c.tokens[end+1].kind == nameToken && c.endsAt(end+2, to)
	if afterName && (t.kind != relationToken || c.endsAt(end+1, to)) || beforeName {
		return end + 1
	}
	return i
}

func (c *cutter) isPlainWord(i int) bool {
	t := &c.tokens[i]
	article := t.isName("a") && c.tokens[i-1].is(badToken, "is")
	return article || (t.kind == badToken || t.kind == relationToken) && slices.Contains(plainWords[:], t.text)
}

// endsAt reports whether an item ends before token i.
func (c *cutter) endsAt(i, to int) bool {
	return i == to || c.tokens[i].kind == stopToken || c.tokens[i].kind == proseToken || c.tokens[i].is(operatorToken, ",")
}
