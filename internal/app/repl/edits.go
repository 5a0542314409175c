package repl

import (
	"slices"
	"unicode"

	"github.com/chzyer/readline"
)

// deleteKey is a code point that no text holds.
const deleteKey = '\uFDD0'

// edits carries out the keys that move by words or remove text. The editor's own words end at
// every letter outside ASCII. It lets no filter see the line, so such a key reaches it as an idle
// one, and takes effect when the editor reports that key.
type edits struct {
	pending rune
	cut     []rune
}

func (e *edits) intercept(key rune) (rune, bool) {
	e.pending = 0
	switch key {
	case deleteKey, readline.MetaBackward, readline.MetaForward, readline.MetaDelete, readline.MetaBackspace,
		readline.CharCtrlW, readline.CharCtrlU, readline.CharKill, readline.CharCtrlY:
		e.pending = key
		return readline.CharBell, true
	}
	return key, true
}

// OnChange implements readline.Listener.
func (e *edits) OnChange(line []rune, cursor int, key rune) (edited []rune, newCursor int, changed bool) {
	if key != readline.CharBell {
		return nil, 0, false
	}
	cut := func(from, to int) ([]rune, int, bool) {
		e.cut = slices.Clone(line[from:to])
		return slices.Delete(line, from, to), from, true
	}
	switch e.pending {
	case deleteKey:
		return slices.Delete(line, cursor, min(cursor+1, len(line))), cursor, true
	case readline.MetaBackward:
		return line, wordStart(line, cursor), true
	case readline.MetaForward:
		return line, wordEnd(line, cursor), true
	case readline.MetaDelete:
		return cut(cursor, wordEnd(line, cursor))
	case readline.MetaBackspace, readline.CharCtrlW:
		return cut(wordStart(line, cursor), cursor)
	case readline.CharCtrlU:
		return cut(0, cursor)
	case readline.CharKill:
		return cut(cursor, len(line))
	case readline.CharCtrlY:
		return slices.Insert(line, cursor, e.cut...), cursor + len(e.cut), true
	}
	return nil, 0, false
}

func inWord(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }

func wordStart(line []rune, at int) int {
	for at > 0 && !inWord(line[at-1]) {
		at--
	}
	for at > 0 && inWord(line[at-1]) {
		at--
	}
	return at
}

func wordEnd(line []rune, at int) int {
	for at < len(line) && !inWord(line[at]) {
		at++
	}
	for at < len(line) && inWord(line[at]) {
		at++
	}
	return at
}
