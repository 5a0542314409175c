package parser

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// cell is one of TeX's tokens: a command, a parameter such as #1, or a character.
type cell struct {
	text  string
	at    int32 // in the user's text
	final bool  // it keeps LaTeX's own meaning
}

func (c cell) isSpace() bool { return strings.TrimSpace(c.text) == "" }

func (c cell) isCommand() bool { return len(c.text) > 1 && c.text[0] == '\\' }

func (c cell) isParameter() bool { return len(c.text) == 2 && c.text[0] == '#' }

// cells cuts a text into cells, comments and all.
func cells(text string) []cell {
	all := make([]cell, 0, len(text)/2)
	for at := 0; at < len(text); {
		rest := text[at:]
		_, size := utf8.DecodeRuneInString(rest)
		if rest[0] == '\\' {
			_, escaped := utf8.DecodeRuneInString(rest[1:])
			size += max(escaped, span(rest[1:], isLetter))
		} else if rest[0] == '#' && isDigit(first(rest[1:])) {
			size++
		}
		all = append(all, cell{text: rest[:size], at: int32(at)})
		at += size
	}
	return all
}

func spell(cells []cell) string {
	var text strings.Builder
	for _, c := range cells {
		text.WriteString(c.text)
	}
	return text.String()
}

// input is the cells that are still to be read, the next one last.
type input struct{ stack []cell }

// newInput returns LaTeX source without its comments.
func newInput(source string) *input {
	comment := false
	kept := slices.DeleteFunc(cells(source), func(c cell) bool {
		inside := comment || c.text == "%"
		comment = inside && c.text != "\n"
		return inside
	})
	slices.Reverse(kept)
	return &input{kept}
}

func (in *input) empty() bool { return len(in.stack) == 0 }

func (in *input) peek() string {
	if in.empty() {
		return ""
	}
	return in.stack[len(in.stack)-1].text
}

func (in *input) pop() cell {
	c := in.stack[len(in.stack)-1]
	in.stack = in.stack[:len(in.stack)-1]
	return c
}

func (in *input) push(cells []cell) {
	for _, c := range slices.Backward(cells) {
		in.stack = append(in.stack, c)
	}
}

func (in *input) skipSpaces() {
	for !in.empty() && in.stack[len(in.stack)-1].isSpace() {
		in.pop()
	}
}

func (in *input) accept(text string) bool {
	in.skipSpaces()
	found := in.peek() == text
	if found {
		in.pop()
	}
	return found
}

// argument takes one cell, or what a pair of braces holds. It returns nil if there is neither.
func (in *input) argument() []cell {
	if in.accept("{") {
		return in.upTo("}")
	}
	if in.empty() || in.peek() == "}" {
		return nil
	}
	return []cell{in.pop()}
}

func (in *input) optional() (inside []cell, found bool) {
	if !in.accept("[") {
		return nil, false
	}
	return in.upTo("]"), true
}

// upTo takes the cells before a closing bracket that lies in no braces. It returns nil if none comes.
func (in *input) upTo(closer string) []cell {
	inside := []cell{}
	for depth := 0; !in.empty(); {
		c := in.pop()
		switch {
		case c.text == closer && depth == 0:
			return inside
		case c.text == "{":
			depth++
		case c.text == "}":
			depth--
		}
		inside = append(inside, c)
	}
	return nil
}
