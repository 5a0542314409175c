package roster

import (
	"strings"
	"unicode"
)

// Index finds a question by the heading of its column.
type Index struct {
	ids            []string
	exact, relaxed map[string]int
}

// NewIndex indexes the ids of the questions, which must differ.
func NewIndex(ids []string) Index {
	index := Index{ids: ids, exact: map[string]int{}, relaxed: map[string]int{}}
	for i, id := range ids {
		index.exact[id] = i
		if _, taken := index.relaxed[relaxedID(id)]; taken {
			i = -1
		}
		index.relaxed[relaxedID(id)] = i
	}
	return index
}

// relaxedID makes one of "1a", "Q1a" and "Task 1 (a)", and of "2" and an exported "2.0".
func relaxedID(id string) string {
	id = strings.Map(func(r rune) rune {
		switch r {
		case ' ', '(', ')', '[', ']', '_':
			return -1
		case ',':
			return '.'
		}
		return unicode.ToLower(r)
	}, id)
	for _, prefix := range []string{"question", "response", "answer", "task", "problem", "exercise", "aufgabe", "frage", "q"} {
		if rest, found := strings.CutPrefix(id, prefix); found && rest != "" && '0' <= rest[0] && rest[0] <= '9' {
			id = rest
			break
		}
	}
	return strings.TrimSuffix(strings.TrimRight(id, ".:"), ".0")
}

// find returns −1 for a heading that is no question's id.
func (x Index) find(heading string) int {
	if i, found := x.exact[heading]; found {
		return i
	}
	if i, found := x.relaxed[relaxedID(heading)]; found {
		return i
	}
	return -1
}

// findAtStart finds the id that opens a question's wording, as in "2b. How large is the gap?". The
// longest counts, so that "1 (a) Does it" is 1a. A bare number must be set off: "2 steps" is prose.
func (x Index) findAtStart(wording string) int {
	words := strings.Fields(wording)
	for length := min(len(words)-1, 3); length > 0; length-- {
		start := strings.Join(words[:length], " ")
		setOff := strings.ContainsAny(start[len(start)-1:], ".:)]") || strings.ContainsAny(words[length], "-–—")
		labelled := strings.ContainsFunc(start, unicode.IsDigit) && strings.ContainsFunc(start, unicode.IsLetter)
		if i := x.find(start); i >= 0 && (setOff || labelled) {
			return i
		}
	}
	return -1
}
