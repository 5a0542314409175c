// Package flags declares what a command takes besides its operands, and holds what it was given.
// The command line, the prompt and the page all name a setting as its flag does.
package flags

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/stability"
)

// A Flag is an option of a command. Flags of one name agree on whether they take a value.
type Flag struct {
	// Name has no dashes.
	Name string
	// Value names the value in help. A flag without one is a switch.
	Value string
	Help  string
	// Choices lists the values that completion offers.
	Choices func() []string
	// Path says that the value names a file or folder.
	Path bool
}

// String returns the flag as help spells it.
func (f Flag) String() string {
	if f.Name == "M" {
		return "-M"
	}
	return "--" + f.Name
}

// A List is the flags of one command.
type List []Flag

// Find returns the flag of that name.
func (l List) Find(name string) (Flag, bool) {
	i := slices.IndexFunc(l, func(f Flag) bool { return f.Name == name })
	if i < 0 {
		return Flag{}, false
	}
	return l[i], true
}

// Has reports whether there is a flag of that name.
func (l List) Has(name string) bool {
	_, found := l.Find(name)
	return found
}

// Split returns the name in a word that looks like a flag, and any value attached to it.
// After one dash only known names count, and -n is left to mean minus n.
func (l List) Split(word string) (name, value string, attached bool) {
	rest, dashed := strings.CutPrefix(word, "-")
	if !dashed {
		return "", "", false
	}
	if number, ok := strings.CutPrefix(rest, "M"); ok && number != "" && unicode.IsDigit(rune(number[0])) {
		return "M", number, true
	}
	rest, long := strings.CutPrefix(rest, "-")
	name, value, attached = strings.Cut(rest, "=")
	if name == "δ" {
		name = "delta"
	}
	if long && isName(name) || l.Has(name) && (len(name) > 1 || name == "M") {
		return name, value, attached
	}
	return "", "", false
}

func isName(name string) bool {
	other := func(r rune) bool { return r != '-' && r != '_' && !unicode.IsLetter(r) }
	return name != "" && name[0] != '-' && !strings.ContainsFunc(name, other)
}

// IsFlag reports whether a word looks like a flag, or is the "--" that ends them.
func (l List) IsFlag(word string) bool {
	name, _, _ := l.Split(word)
	return name != "" || word == "--"
}

// Awaiting returns the flag that a word is, if its value is still to come.
func (l List) Awaiting(word string) (Flag, bool) {
	name, _, attached := l.Split(word)
	f, _ := l.Find(name)
	return f, f.Value != "" && !attached
}

// Shared picks by name from the flags that several commands have.
func Shared(names ...string) List {
	shared := List{
		{Name: "algorithm", Value: "NAME", Help: "take the rate of a known algorithm", Choices: AlgorithmNames},
		{Name: "bound", Value: "NAME|FORMULA", Help: "a known bound, or your own in beta, n, delta and M", Choices: BoundNames},
		{Name: "delta", Value: "δ", Help: "the bound may fail with this probability (0.05)"},
		{Name: "M", Value: "M", Help: "the loss lies in [0, M] (1)"},
		{Name: "set", Value: "NAME=EXPR", Help: "give a name a value, which may hold n; repeatable"},
		{Name: "assume", Value: "FACT", Help: "narrow a parameter: 'b < 0', 'b real'; repeatable"},
		{Name: "var", Value: "NAME", Help: "the name that tends to infinity (n)"},
		{Name: "as", Value: "'X -> A'", Help: "the variable and where it goes: 'ε -> 0', 'x -> 1-'"},
		{Name: "log-base", Value: "B", Help: "the base of a bare log (e)"},
		{Name: "macros", Value: "FILE", Help: "read LaTeX definitions from this file; repeatable", Path: true},
		{Name: "encoding", Value: "NAME", Help: "how text files are encoded, such as windows-1252 (utf-8)"},
		{Name: "latex", Help: "write the answer and its working as LaTeX"},
		{Name: "trace", Help: "list each step that the engine took"},
		{Name: "digits", Value: "D", Help: "significant digits, each one proved"},
		{Name: "json", Help: "print one JSON object a line"},
		{Name: "force", Help: "replace files that exist"},
	}
	picked := make(List, len(names))
	for i, name := range names {
		picked[i], _ = shared.Find(name)
	}
	return picked
}

// With adds some of the Shared flags.
func (l List) With(names ...string) List { return slices.Concat(l, Shared(names...)) }

// WithSettings adds the flags that say how any formula is meant.
func (l List) WithSettings() List {
	return l.With("set", "assume", "var", "log-base", "macros", "encoding")
}

// BoundNames lists the known bounds.
func BoundNames() (names []string) {
	for _, bound := range stability.Bounds() {
		names = append(names, bound.Name)
	}
	return names
}

// AlgorithmNames lists the known algorithms.
func AlgorithmNames() (names []string) {
	for _, algorithm := range stability.Algorithms() {
		names = append(names, algorithm.Name)
	}
	return names
}
