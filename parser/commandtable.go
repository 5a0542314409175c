package parser

import "slices"

// simpleCommands each stand for one token, and do no more.
var simpleCommands = [...]struct {
	kind  kind
	text  string
	names []string
}{
	{stackToken, "frac", []string{"frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"}},
	{stackToken, "binom", []string{"binom", "dbinom", "tbinom"}},
	{rootToken, "sqrt", []string{"surd"}},
	{rootToken, "cbrt", []string{"cbrt"}},
	{rootToken, "fourthroot", []string{"fourthroot"}},
	{operatorToken, "*", []string{"cdot", "times", "ast", "cdotp", "bullet"}},
	{operatorToken, "/", []string{"div", "slash"}},
	{operatorToken, "over", []string{"over"}},
	{operatorToken, `\choose`, []string{"choose"}},
	{operatorToken, "∨", []string{"vee", "lor"}},
	{operatorToken, "∧", []string{"wedge", "land"}},
	{operatorToken, "...", []string{"dots", "ldots", "cdots", "dotsc", "dotsb", "dotsm"}},
	{infinityToken, "", []string{"infty"}},
	{stopToken, "⇒", []string{"implies", "Rightarrow", "Longrightarrow", "therefore"}},
	{stopToken, "⇔", []string{"iff", "Leftrightarrow", "Longleftrightarrow"}},
	{stopToken, ":", []string{"colon"}},
	{proseToken, "for", []string{"forall"}},
	{barToken, "|", []string{"vert", "mid"}},
	{barToken, "‖", []string{"Vert", "parallel"}},
}

// simpleCommand returns the token that a command stands for, if that is all it does.
func simpleCommand(name string) (kind, string) {
	for i := range simpleCommands {
		if c := &simpleCommands[i]; slices.Contains(c.names, name) {
			return c.kind, c.text
		}
	}
	for _, pair := range &bracketPairs {
		if name[0] == 'l' && pair.command == name[1:] {
			return openToken, pair.open
		} else if name[0] == 'r' && pair.command == name[1:] {
			return closeToken, pair.close
		}
	}
	return noToken, ""
}
