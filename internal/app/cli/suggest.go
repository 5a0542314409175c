package cli

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/text/spelling"
)

// mistypedCommand returns the command that a first word was meant to be, or "" if it may be a rate.
func mistypedCommand(word string) string {
	if len(word) < 3 || strings.TrimFunc(word, isASCIILetter) != "" {
		return ""
	}
	return spelling.Closest(word, commandNames())
}

func isASCIILetter(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }

// unknownFlag complains of a flag that the command lacks, and says what may have been meant.
func (in *invocation) unknownFlag(name string) error {
	var owners []string
	for _, c := range commands() {
		if c.flags.Has(name) {
			owners = append(owners, c.name)
		}
	}
	if len(owners) > 0 {
		return in.usageError("%s has no flag %s, which belongs to %s", in.command.name, flags.Flag{Name: name}, listed(owners, "and"))
	}
	names := append(namesOf(in.command.flags, func(f flags.Flag) string { return f.Name }), "help", "version")
	if meant := spelling.Closest(name, names); meant != "" {
		return in.usageError("there is no flag --%s; did you mean %s?", name, flags.Flag{Name: meant})
	}
	return in.usageError("there is no flag --%s", name)
}

// listed writes names as "a, b and c".
func listed(names []string, conjunction string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

// oneOf complains unless word is among the names of some kind of thing.
func (in *invocation) oneOf(kind, word string, names []string) error {
	if slices.Contains(names, word) {
		return nil
	}
	if meant := spelling.Closest(word, names); meant != "" {
		return in.usageError("there is no %s %q; did you mean %q?", kind, word, meant)
	}
	return in.usageError("there is no %s %q; try %s", kind, word, listed(names, "or"))
}
