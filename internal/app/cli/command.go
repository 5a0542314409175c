package cli

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/app/questions"
	"github.com/ratecheck/ratecheck/internal/app/repl"
)

// A group holds the commands that one kind of user needs.
type group struct {
	heading  string
	commands []command
}

// commandGroups is the table of commands, in the order in which help lists them.
func commandGroups() []group {
	return []group{
		{"Stability bounds", append(questionCommands(true), plotCommand())},
		{"Any formula", questionCommands(false)},
		{"Teaching and practice", []command{keyCommand(), scanCommand(), gradeCommand(), examCommand(), quizCommand()}},
		{"The program", []command{listCommand(), serveCommand(), completionCommand(), versionCommand(), helpCommand()}},
	}
}

func commands() []command {
	var all []command
	for _, g := range commandGroups() {
		all = append(all, g.commands...)
	}
	return all
}

// A command is one row of the table.
type command struct {
	name string
	// usage follows the name in help, as in "RATE --n N…".
	usage string
	// summary is the question that it answers, in one line.
	summary string
	// details is a paragraph or two for its own page of help, broken into lines.
	details string
	// examples are command lines without the program's name.
	examples []string
	operands operandKind
	// choices lists the operands that completion offers, if they are words.
	choices func() []string
	flags   flags.List
	// question is the one that it asks, if it is in the table of questions.
	question questions.Question
	// run returns an error only for what ends the whole command, which counts as bad input.
	run func(context.Context, *invocation) error
	// runsUntilStopped makes Ctrl-C its ordinary end.
	runsUntilStopped bool
}

// An operandKind says what a command's arguments are, for completion and for the prompt.
type operandKind uint8

const (
	wordOperands operandKind = iota
	fileOperands
	formulaOperands // at the prompt these hold spaces without quotes
)

func (c command) syntax() repl.Syntax {
	return repl.Syntax{List: c.flags, TakesFormulas: c.operands == formulaOperands, TakesStatements: c.name == "claim"}
}

func findCommand(table []command, name string) (command, bool) {
	i := slices.IndexFunc(table, func(c command) bool { return c.name == name })
	if i < 0 {
		return command{}, false
	}
	return table[i], true
}

func commandNames() []string {
	return namesOf(commands(), func(c command) string { return c.name })
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
