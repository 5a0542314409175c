package cli

import (
	"slices"

	"github.com/ratecheck/ratecheck/stability"
)

// A flag is an option of a command. Flags of one name agree on whether they take a value.
type flag struct {
	// name has no dashes.
	name string
	// value names the value in help. A flag without one is a switch.
	value string
	help  string
	// choices lists the values that completion offers.
	choices func() []string
	// path says that the value names a file or folder.
	path bool
}

// String returns the flag as help spells it.
func (f flag) String() string {
	if f.name == "M" {
		return "-M"
	}
	return "--" + f.name
}

func findFlag(flags []flag, name string) (flag, bool) {
	i := slices.IndexFunc(flags, func(f flag) bool { return f.name == name })
	if i < 0 {
		return flag{}, false
	}
	return flags[i], true
}

// sharedFlags picks by name from the flags that several commands have. Method settings of an
// invocation passes them on to the library.
func sharedFlags(names ...string) []flag {
	all := [...]flag{
		{name: "algorithm", value: "NAME", help: "take the rate of a known algorithm", choices: algorithmNames},
		{name: "bound", value: "NAME|FORMULA", help: "a known bound, or your own in beta, n, delta and M", choices: boundNames},
		{name: "delta", value: "δ", help: "the bound may fail with this probability (0.05)"},
		{name: "M", value: "M", help: "the loss lies in [0, M] (1)"},
		{name: "set", value: "NAME=EXPR", help: "give a name a value, which may hold n; repeatable"},
		{name: "assume", value: "FACT", help: "narrow a parameter: 'b < 0', 'b real'; repeatable"},
		{name: "var", value: "NAME", help: "the name that tends to infinity (n)"},
		{name: "as", value: "'X -> A'", help: "the variable and where it goes: 'ε -> 0', 'x -> 1-'"},
		{name: "log-base", value: "B", help: "the base of a bare log (e)"},
		{name: "macros", value: "FILE", help: "read LaTeX definitions from this file; repeatable", path: true},
		{name: "encoding", value: "NAME", help: "how text files are encoded, such as windows-1252 (utf-8)"},
		{name: "latex", help: "write the answer and its working as LaTeX"},
		{name: "trace", help: "list each step that the engine took"},
		{name: "digits", value: "D", help: "significant digits, each one proved"},
		{name: "json", help: "print one JSON object a line"},
	}
	picked := make([]flag, len(names))
	for i, name := range names {
		picked[i], _ = findFlag(all[:], name)
	}
	return picked
}

// rateFlags are the flags of every question about a rate, after the command's own.
func rateFlags(own ...flag) []flag {
	return append(own, sharedFlags("algorithm", "bound", "delta", "M", "set", "assume", "var", "log-base", "macros", "encoding", "digits", "json")...)
}

// expressionFlags are the flags of every question about any expression, after the command's own.
func expressionFlags(own ...flag) []flag {
	return append(own, sharedFlags("set", "assume", "var", "log-base", "macros", "encoding", "digits", "json")...)
}

func boundNames() []string {
	return namesOf(stability.Bounds(), func(b stability.Bound) string { return b.Name })
}

func algorithmNames() []string {
	return namesOf(stability.Algorithms(), func(a stability.Algorithm) string { return a.Name })
}
