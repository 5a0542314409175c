package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/app/repl"
)

// parseArgs reads a command line into in. Flags may stand anywhere, and a word that starts with a
// minus sign is an expression unless it looks like a flag. Even after an error, in.has("json")
// says how the error should be shown.
func (in *invocation) parseArgs(words []string) error {
	in.values = flags.Values{}
	options := words
	if end := slices.Index(words, "--"); end >= 0 {
		options = words[:end]
	}
	if slices.Contains(options, "--json") {
		in.values["json"] = []string{""}
	}

	table := commands()
	at := firstOperand(table, options)
	if at >= 0 {
		in.command, in.named = findCommand(table, strings.ToLower(words[at]))
	}
	switch {
	case slices.ContainsFunc(options, asksForHelp):
		if in.named {
			in.args = []string{in.command.name}
		}
		in.command = helpCommand()
		return nil
	case slices.Contains(options, "--version") || slices.Equal(words, []string{"-v"}):
		in.command = versionCommand()
		return nil
	case in.named:
		words = slices.Concat(words[:at], words[at+1:])
	case at >= 0 && mistypedCommand(words[at]) != "":
		return in.usageError("there is no command %q; did you mean %q?", words[at], mistypedCommand(words[at]))
	default:
		in.command, _ = findCommand(table, "check")
	}
	if in.atPrompt { // where no shell has told a formula's words from the next argument
		words = repl.Group(in.command.syntax(), words)
	}
	return in.readWords(words)
}

func asksForHelp(word string) bool { return word == "--help" || word == "-h" || word == "-help" }

// firstOperand returns the index of the first word that is neither a flag nor its value, or -1.
func firstOperand(table []command, words []string) int {
	for i := 0; i < len(words); i++ {
		if !strings.HasPrefix(words[i], "-") {
			return i
		}
		all := everyFlag(table)
		if name, _, _ := all.Split(words[i]); name == "" {
			return i
		}
		if _, awaited := all.Awaiting(words[i]); awaited {
			i++
		}
	}
	return -1
}

func everyFlag(table []command) flags.List {
	var all flags.List
	for _, c := range table {
		all = append(all, c.flags...)
	}
	return all
}

func (in *invocation) readWords(words []string) error {
	words = in.withShortN(words)
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		if word == "--" {
			in.args = append(in.args, words...)
			break
		}
		name, value, attached := in.command.flags.Split(word)
		if name == "" {
			in.args = append(in.args, word)
			continue
		}
		f, known := in.command.flags.Find(name)
		switch {
		case !known:
			return in.unknownFlag(name)
		case f.Value == "" && attached:
			return in.usageError("%s takes no value", f)
		case f.Value != "" && !attached && len(words) > 0 && !in.isOwnFlag(words[0]):
			value, words = words[0], words[1:]
		}
		if f.Value != "" && strings.TrimSpace(value) == "" {
			return in.usageError("%s needs a value: %[1]s %s", f, f.Value)
		}
		in.values[name] = append(in.values[name], value)
		for name == "n" && len(words) > 0 && in.continuesSizes(words) {
			in.values[name] = append(in.values[name], words[0])
			words = words[1:]
		}
	}
	return nil
}

func (in *invocation) isOwnFlag(word string) bool {
	name, _, _ := in.command.flags.Split(word)
	return in.command.flags.Has(name)
}

// withShortN reads "-n 100" as "--n 100", where the command has that flag and it is not given.
func (in *invocation) withShortN(words []string) []string {
	i := slices.Index(words, "-n")
	given := slices.ContainsFunc(words, func(w string) bool { return w == "--n" || strings.HasPrefix(w, "--n=") })
	if !in.command.flags.Has("n") || given || i < 0 || i+1 == len(words) || !flags.LooksLikeSize(words[i+1]) {
		return words
	}
	words = slices.Clone(words)
	words[i] = "--n"
	return words
}

// continuesSizes says whether the first of the words after "--n 100" is one more n. Before the
// formula has been given, it must look like a sample size. Even then the last word is the formula
// if it could be one: any number for eval, and for gap a constant rate such as 1.
func (in *invocation) continuesSizes(words []string) bool {
	switch word := words[0]; {
	case in.command.flags.IsFlag(word):
		return false
	case len(in.args) > 0 || in.has("algorithm"):
		return true
	case len(words) > 1 && !in.command.flags.IsFlag(words[1]):
		return flags.LooksLikeSize(word)
	default:
		value, err := strconv.ParseFloat(word, 64)
		return flags.LooksLikeSize(word) && in.command.name == "gap" && (err != nil || value >= 10)
	}
}
