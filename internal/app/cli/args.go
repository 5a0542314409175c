package cli

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A grouping turns the words that follow a command's name into arguments.
type grouping func(c command, words []string) []string

// separateWords is the grouping of a shell, which has already done the work.
func separateWords(_ command, words []string) []string { return words }

// parseArgs reads a command line into in. Flags may stand anywhere, and a word that starts with a
// minus sign is an expression unless it looks like a flag. Even after an error, in.has("json")
// says how the error should be shown.
func (in *invocation) parseArgs(words []string, group grouping) error {
	in.values = map[string][]string{}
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
	default:
		if at >= 0 {
			if meant := mistypedCommand(words[at]); meant != "" {
				return in.usageError("there is no command %q; did you mean %q?", words[at], meant)
			}
		}
		in.command = checkCommand()
	}
	return in.readWords(table, group(in.command, words))
}

func asksForHelp(word string) bool { return word == "--help" || word == "-h" || word == "-help" }

// firstOperand returns the index of the first word that is neither a flag nor its value, or -1.
func firstOperand(table []command, words []string) int {
	for i := 0; i < len(words); i++ {
		if !strings.HasPrefix(words[i], "-") {
			return i
		}
		all := everyFlag(table)
		name, _, attached := splitFlag(all, words[i])
		if name == "" {
			return i
		}
		if f, _ := findFlag(all, name); f.value != "" && !attached {
			i++
		}
	}
	return -1
}

func everyFlag(table []command) []flag {
	var all []flag
	for _, c := range table {
		all = append(all, c.flags...)
	}
	return all
}

// splitFlag returns the name in a word that looks like a flag, and any value attached to it.
// After one dash only known names count, and -n is left to mean minus n.
func splitFlag(known []flag, word string) (name, value string, attached bool) {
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
	_, isKnown := findFlag(known, name)
	if long && isFlagName(name) || isKnown && (len(name) > 1 || name == "M") {
		return name, value, attached
	}
	return "", "", false
}

func isFlagName(name string) bool {
	other := func(r rune) bool { return r != '-' && r != '_' && !unicode.IsLetter(r) }
	return name != "" && name[0] != '-' && !strings.ContainsFunc(name, other)
}

func (in *invocation) readWords(table []command, words []string) error {
	words = in.withShortN(words)
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		if word == "--" {
			in.args = append(in.args, words...)
			break
		}
		name, value, attached := splitFlag(in.command.flags, word)
		if name == "" {
			in.args = append(in.args, word)
			continue
		}
		f, known := findFlag(in.command.flags, name)
		switch {
		case !known:
			return in.unknownFlag(table, name)
		case f.value == "" && attached:
			return in.usageError("%s takes no value", f)
		case f.value != "" && !attached && len(words) > 0 && !in.isOwnFlag(words[0]):
			value, words = words[0], words[1:]
		}
		if f.value != "" && strings.TrimSpace(value) == "" {
			return in.usageError("%s needs a value: %[1]s %s", f, f.value)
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
	name, _, _ := splitFlag(in.command.flags, word)
	_, known := findFlag(in.command.flags, name)
	return known
}

// withShortN reads "-n 100" as "--n 100", where the command has that flag and it is not given.
func (in *invocation) withShortN(words []string) []string {
	i := slices.Index(words, "-n")
	_, hasN := findFlag(in.command.flags, "n")
	given := slices.ContainsFunc(words, func(w string) bool { return w == "--n" || strings.HasPrefix(w, "--n=") })
	if !hasN || given || i < 0 || i+1 == len(words) || !looksLikeSize(words[i+1]) {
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
	isOperand := func(word string) bool {
		name, _, _ := splitFlag(in.command.flags, word)
		return name == "" && word != "--"
	}
	switch word := words[0]; {
	case !isOperand(word):
		return false
	case len(in.args) > 0 || in.has("algorithm"):
		return true
	case len(words) > 1 && isOperand(words[1]):
		return looksLikeSize(word)
	default:
		value, err := strconv.ParseFloat(word, 64)
		return looksLikeSize(word) && in.command.name == "gap" && (err != nil || value >= 10)
	}
}
