package repl

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/parser"
)

// A Command is one that exists only at the prompt.
type Command struct {
	Name, Usage, Summary string
	// Choices lists the operands that completion offers.
	Choices func() []string
	run     func(s *Sitting, operand string) (reply string, err error)
}

// Commands returns the prompt's own commands.
func Commands() []Command {
	leave := func(s *Sitting, _ string) (string, error) {
		s.over = true
		return "", nil
	}
	return []Command{
		{"set", "[NAME = VALUE]", "Keep δ, M, n, digits, bound, var, as, log-base or a parameter", settingNames, (*Sitting).set},
		{"assume", "FACT", "Keep a fact such as b < 0 or b real", nil, (*Sitting).assume},
		{"unset", "NAME…", "Forget a name's value and the facts about it", settingNames, (*Sitting).unset},
		{"reset", "", "Forget all settings", nil, (*Sitting).reset},
		{"quit", "", "Leave", nil, leave},
		{"exit", "", "Leave", nil, leave},
	}
}

// settingNames are the flags that "set" stores under their own name. Any other is a parameter.
func settingNames() []string {
	return []string{"delta", "M", "n", "digits", "bound", "var", "as", "log-base"}
}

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
	if name == "n" && strings.ContainsFunc(strings.ToLower(value), func(r rune) bool { return r != 'e' && unicode.IsLetter(r) }) {
		return false // n = O(n²) is a claim
	}
	isLabel := strings.HasPrefix(name, "beta") || strings.HasPrefix(name, "β") || strings.HasSuffix(name, "_n")
	return slices.Contains(settingNames(), name) || name == "T" || !isLabel && !strings.ContainsFunc(value, unicode.IsLetter)
}

// change applies an edit to the settings, unless the program rejects the result.
func (s *Sitting) change(edit func(settings flags.Values) error) (string, error) {
	trial := maps.Clone(s.settings)
	if err := edit(trial); err != nil {
		return "", err
	}
	if err := s.program.Validate(trial); err != nil {
		return "", err
	}
	s.settings = trial
	return s.summary(), nil
}

func (s *Sitting) set(operand string) (string, error) {
	if operand == "" {
		return s.summary(), nil
	}
	name, value, found := strings.Cut(operand, "=")
	if !found {
		name, value, _ = strings.Cut(operand, " ")
	}
	name, value = strings.TrimSpace(name), strings.Trim(value, ` '"`)
	if value == "" {
		return "", fmt.Errorf("set needs a name and a value: set %s = … (see 'help set')", name)
	}
	return s.change(func(settings flags.Values) error {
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

func forgetValue(settings flags.Values, key string) {
	if slices.Contains(settingNames(), key) {
		delete(settings, key)
	}
	settings["set"] = slices.DeleteFunc(slices.Clone(settings["set"]), func(definition string) bool {
		name, _, _ := strings.Cut(definition, "=")
		return canonical(name) == key
	})
}

func (s *Sitting) assume(fact string) (string, error) {
	if fact == "" {
		return "", errors.New("assume needs a fact: assume b < 0 (see 'help assume')")
	}
	return s.change(func(settings flags.Values) error {
		settings["assume"] = append(slices.Clone(settings["assume"]), fact)
		return nil
	})
}

func (s *Sitting) unset(names string) (string, error) {
	if names == "" {
		return "", errors.New("unset needs a name; reset forgets everything (see 'help unset')")
	}
	return s.change(func(settings flags.Values) error {
		for name := range strings.FieldsSeq(strings.ReplaceAll(names, ",", " ")) {
			key, before := canonical(name), len(describeSettings(settings))
			forgetValue(settings, key)
			settings["assume"] = slices.DeleteFunc(slices.Clone(settings["assume"]), func(fact string) bool {
				return mentions(fact, key)
			})
			if len(describeSettings(settings)) == before {
				return fmt.Errorf("%s is not set (see 'help unset')", name)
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
		return slices.Contains(each(words, canonical), name)
	}
	return slices.ContainsFunc(slices.Concat(condition...), func(c expr.Comparison) bool {
		return c.Left.Has(name) || c.Right.Has(name)
	})
}

func (s *Sitting) reset(string) (string, error) {
	clear(s.settings)
	return s.summary(), nil
}

func (s *Sitting) summary() string {
	described := describeSettings(s.settings)
	if len(described) == 0 {
		return "Nothing is set, so the defaults hold.\n"
	}
	return "Settings: " + strings.Join(described, "; ") + "\n"
}

func describeSettings(settings flags.Values) []string {
	var described []string
	for _, name := range settingNames() {
		if values := settings[name]; len(values) > 0 {
			described = append(described, strings.Replace(name, "delta", "δ", 1)+" = "+strings.Join(values, ", "))
		}
	}
	return slices.Concat(described, settings["set"], settings["assume"])
}
