package cli

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

const promptHelp = `
A formula needs no quotes there, as in gap log n/n --n 100, and ; separates two.
Tab completes, ↑ and Ctrl-R bring back earlier lines, Ctrl-C drops the line or
stops the work, and Ctrl-D leaves.
`

// promptCommands are the commands that exist only at the prompt.
func promptCommands(s *sitting) []command {
	leave := func(context.Context, *invocation) error {
		s.over = true
		return nil
	}
	return []command{
		{name: "set", usage: "[NAME = VALUE]", summary: "Keep δ, M, n, digits, bound, var or a parameter", choices: settingNames, run: s.set},
		{name: "assume", usage: "FACT", summary: "Keep a fact such as b < 0 or b real", run: s.assume},
		{name: "unset", usage: "NAME…", summary: "Forget a name's value and the facts about it", choices: settingNames, run: s.unset},
		{name: "reset", summary: "Forget all settings", run: s.reset},
		{name: "quit", summary: "Leave", run: leave},
		{name: "exit", summary: "Leave", run: leave},
	}
}

func (in *invocation) printPromptHelp() {
	in.print("At the prompt, settings last until you leave:\n")
	in.printCommands(promptCommands(nil))
	in.print(promptHelp)
}

// settingNames are the flags that "set" stores under their own name. Any other is a parameter.
func settingNames() []string { return []string{"delta", "M", "n", "digits", "bound", "var"} }

// canonical returns one spelling for all of eta, η and \eta.
func canonical(name string) string {
	name = strings.TrimLeft(strings.TrimSpace(name), "-")
	if spelled, err := parser.ParseName(name); err == nil && !slices.Contains(settingNames(), name) {
		return spelled
	}
	return name
}

// isBareSetting reports whether a line such as "δ = 0.01" or "L = 2" leaves out the word set.
// A pasted rate has a label too, but that is some kind of β or its right side holds letters.
func isBareSetting(line string) bool {
	name, value, found := strings.Cut(line, "=")
	name = strings.TrimSpace(name)
	if !found || name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return false
	}
	name = canonical(name)
	isLabel := strings.HasPrefix(name, "beta") || strings.HasPrefix(name, "β") || strings.HasSuffix(name, "_n")
	return slices.Contains(settingNames(), name) || name == "T" || !isLabel && !strings.ContainsFunc(value, unicode.IsLetter)
}

func (s *sitting) set(_ context.Context, in *invocation) error {
	if len(in.args) == 0 {
		s.printSettings(in)
		return nil
	}
	name, value, found := strings.Cut(in.args[0], "=")
	if !found {
		name, value, _ = strings.Cut(in.args[0], " ")
	}
	name, value = strings.TrimSpace(name), strings.Trim(value, ` '"`)
	if value == "" {
		return in.usageError("set needs a name and a value: set %s = …", name)
	}
	return s.change(in, func(settings map[string][]string) error {
		key := canonical(name)
		forgetValue(settings, key)
		switch {
		case key == "n":
			settings[key] = joinAtOperators(strings.Fields(value))
		case slices.Contains(settingNames(), key):
			settings[key] = []string{value}
		default:
			settings["set"] = append(settings["set"], name+" = "+value)
		}
		return nil
	})
}

func forgetValue(settings map[string][]string, key string) {
	if slices.Contains(settingNames(), key) {
		delete(settings, key)
	}
	settings["set"] = slices.DeleteFunc(slices.Clone(settings["set"]), func(definition string) bool {
		name, _, _ := strings.Cut(definition, "=")
		return canonical(name) == key
	})
}

func (s *sitting) assume(_ context.Context, in *invocation) error {
	if len(in.args) == 0 {
		return in.usageError("assume needs a fact: assume b < 0")
	}
	return s.change(in, func(settings map[string][]string) error {
		settings["assume"] = slices.Concat(settings["assume"], in.args)
		return nil
	})
}

func (s *sitting) unset(_ context.Context, in *invocation) error {
	if len(in.args) == 0 {
		return in.usageError("unset needs a name; reset forgets everything")
	}
	return s.change(in, func(settings map[string][]string) error {
		for name := range strings.FieldsSeq(strings.ReplaceAll(in.args[0], ",", " ")) {
			key, before := canonical(name), len(describeSettings(settings))
			forgetValue(settings, key)
			settings["assume"] = slices.DeleteFunc(slices.Clone(settings["assume"]), func(fact string) bool {
				return mentions(fact, key)
			})
			if len(describeSettings(settings)) == before {
				return in.usageError("%s is not set", name)
			}
		}
		return nil
	})
}

// mentions reports whether a fact such as "b < 0" or "a, b real" is about a name.
func mentions(fact, name string) bool {
	condition, err := parser.ParseCondition(fact)
	if err != nil {
		words := strings.Fields(strings.ReplaceAll(fact, ",", " "))
		return slices.Contains(namesOf(words, canonical), name)
	}
	return slices.ContainsFunc(slices.Concat(condition...), func(c expr.Comparison) bool {
		return c.Left.Has(name) || c.Right.Has(name)
	})
}

func (s *sitting) reset(_ context.Context, in *invocation) error {
	return s.change(in, func(settings map[string][]string) error {
		clear(settings)
		return nil
	})
}

func (s *sitting) printSettings(in *invocation) {
	described := describeSettings(s.settings)
	if len(described) == 0 {
		in.print("Nothing is set, so the defaults hold.\n")
		return
	}
	in.print("Settings: " + strings.Join(described, "; ") + "\n")
}

func describeSettings(settings map[string][]string) []string {
	var described []string
	for _, name := range settingNames() {
		if values := settings[name]; len(values) > 0 {
			described = append(described, strings.Replace(name, "delta", "δ", 1)+" = "+strings.Join(values, ", "))
		}
	}
	return slices.Concat(described, settings["set"], settings["assume"])
}
