package repl

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Complete returns the word that ends the text before the cursor, and what it may become.
func (s *Sitting) Complete(text string) (word string, candidates []string) {
	words := strings.Fields(text)
	if len(words) == 0 || strings.HasSuffix(text, " ") {
		words = append(words, "")
	}
	if len(words) == 3 && words[0] == "set" {
		words = []string{"--" + words[1], words[2]} // as the flag's value would be
	}
	word = words[len(words)-1]
	found, file := s.program.Complete(words)
	if file {
		return word, filesStartingWith(word)
	}
	if len(found) == 0 {
		return completeFormula(word)
	}
	return word, each(found, func(candidate string) string { return candidate + " " })
}

func filesStartingWith(prefix string) []string {
	folder, start := filepath.Split(prefix)
	entries, _ := os.ReadDir(cmp.Or(folder, ".")) // an unreadable folder offers nothing
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, start) || start == "" && name[0] == '.' {
			continue
		}
		if entry.IsDir() {
			name += string(filepath.Separator)
		}
		paths = append(paths, folder+name)
	}
	return paths
}

// completeFormula offers the functions and Greek letters that the end of a word may become.
func completeFormula(word string) (ending string, candidates []string) {
	const names = `sqrt( exp( log( abs( min( max( floor( ceil( factorial( binomial( harmonic( sin( cos( tan(
		atan( sinh( cosh( tanh( sum( prod( logstar( lambertw( Theta( Omega( Otilde( alpha beta gamma delta epsilon eta kappa lambda mu sigma`
	ending = word[len(strings.TrimRightFunc(word, func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) })):]
	if ending == "" || strings.HasPrefix(word, "--") {
		return "", nil
	}
	return ending, slices.DeleteFunc(strings.Fields(names), func(name string) bool { return !strings.HasPrefix(name, ending) })
}
