package cli

import (
	"context"
	"embed"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/flags"
)

// The scripts only pass the words typed so far to "completion --words", so they never go stale.
//
//go:embed completion
var completionScripts embed.FS

// filesMark is printed in place of candidates where the shell should offer file names.
const filesMark = ":files"

func shells() []string { return []string{"bash", "zsh", "fish"} }

func completionCommand() command {
	return command{
		name:    "completion",
		usage:   "SHELL",
		summary: "Print the tab completion for bash, zsh or fish",
		details: `To switch it on, add one line to the shell's start-up file:

  ~/.bashrc                     eval "$(ratecheck completion bash)"
  ~/.zshrc, after compinit      eval "$(ratecheck completion zsh)"
  ~/.config/fish/config.fish    ratecheck completion fish | source`,
		examples: []string{`completion bash`},
		choices:  shells,
		flags:    flags.List{{Name: "words", Help: "print what may complete the last of the words after --"}},
		run:      runCompletion,
	}
}

func runCompletion(_ context.Context, in *invocation) error {
	if in.has("words") {
		for _, candidate := range complete(commands(), in.args) {
			in.print(candidate + "\n")
		}
		return nil
	}
	if len(in.args) != 1 {
		return in.usageError("completion needs one shell: %s", listed(shells(), "or"))
	}
	if err := in.oneOf("completion for", in.args[0], shells()); err != nil {
		return err
	}
	script, err := completionScripts.ReadFile("completion/ratecheck." + in.args[0])
	in.print(string(script))
	return err
}

// complete returns what the last word may become, or filesMark alone.
func complete(table []command, words []string) []string {
	if len(words) == 0 {
		words = []string{""}
	}
	before, word := words[:len(words)-1], words[len(words)-1]
	c, named := command{}, false
	at := firstOperand(table, before)
	if at >= 0 {
		c, named = findCommand(table, before[at])
	}
	if !named {
		c, _ = findCommand(table, "check")
	}
	previous := ""
	if len(before) > 0 {
		previous = before[len(before)-1]
	}

	var choices func() []string
	switch f, awaited := c.flags.Awaiting(previous); {
	case awaited && f.Path, !awaited && c.operands == fileOperands && !strings.HasPrefix(word, "-"):
		return []string{filesMark}
	case awaited:
		choices = f.Choices
	case strings.HasPrefix(word, "-"):
		return withPrefix(append(namesOf(c.flags, flags.Flag.String), "--help"), word)
	case named:
		choices = c.choices
	case at < 0:
		return withPrefix(namesOf(table, func(c command) string { return c.name }), word)
	}
	if choices == nil {
		return nil
	}
	return withPrefix(choices(), word)
}

func withPrefix(names []string, prefix string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) })
}
