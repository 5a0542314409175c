package repl

import (
	"io"
	"strings"
)

// keyboard respells the keys that the editor knows under another escape sequence. No new spelling
// is longer than the old one.
type keyboard struct {
	source    io.Reader
	spellings *strings.Replacer
}

func newKeyboard(source io.Reader) keyboard {
	const home, end, wordLeft, wordRight = "\x1b[H", "\x1b[F", "\x1bb", "\x1bf"
	return keyboard{source, strings.NewReplacer(
		"\x1b[1~", home, "\x1b[4~", end, // tmux, screen, PuTTY and the Linux console
		"\x1b[7~", home, "\x1b[8~", end, // rxvt
		"\x1b[1;5D", wordLeft, "\x1b[1;5C", wordRight, // Ctrl with an arrow
		"\x1b[1;3D", wordLeft, "\x1b[1;3C", wordRight, // Alt with an arrow
		"\x1b[3~", string(deleteKey), // or the editor takes it for Ctrl-D
		"\x00", "\a", // Ctrl-Space, which the editor takes for the end of input
	)}
}

func (k keyboard) Read(p []byte) (int, error) {
	n, err := k.source.Read(p)
	return copy(p, k.spellings.Replace(string(p[:n]))), err
}
