// Package prompt reads lines at a terminal, with editing, history and completion, and hands
// them to a Shell.
package prompt

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/chzyer/readline"
)

const (
	promptText   = "ratecheck> "
	historyLines = 1000
)

// Shell is what the prompt stands in front of.
type Shell interface {
	// Execute carries out a line, and says whether to ask for another. A command that has
	// questions of its own reads the user's replies from replies.
	Execute(ctx context.Context, line string, replies *Replies) (more bool)
	// Complete returns the word that ends the text before the cursor, and what it may become.
	Complete(text string) (word string, candidates []string)
}

// Run reads lines from the process's terminal until Ctrl-D, or until the shell has had enough.
func Run(ctx context.Context, shell Shell) error {
	edits := new(edits)
	editor, err := readline.NewEx(&readline.Config{
		Prompt:                 promptText,
		Stdin:                  readline.NewCancelableStdin(newKeyboard(readline.Stdin)),
		Stdout:                 readline.Stderr, // as in a shell, so that redirected output holds only answers
		HistoryFile:            historyFile(),
		HistoryLimit:           historyLines,
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true, // replies to a quiz stay out of it
		AutoComplete:           completer{shell},
		FuncFilterInputRune:    edits.intercept,
		Listener:               edits,
		InterruptPrompt:        "^C",
		EOFPrompt:              "\n", // which stands for nothing
	})
	if err != nil {
		return err
	}
	defer editor.Close()

	for ctx.Err() == nil {
		editor.SetPrompt(promptText)
		line, err := editor.Readline()
		switch {
		case errors.Is(err, readline.ErrInterrupt):
			continue
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case strings.TrimSpace(line) == "":
			continue
		}
		_ = editor.SaveHistory(line) // the sitting goes on without a history file
		if !shell.Execute(ctx, line, &Replies{editor: editor}) {
			return nil
		}
	}
	return nil
}

// historyFile returns where lines are kept between sittings, or "" for nowhere.
func historyFile() string {
	if path, set := os.LookupEnv("RATECHECK_HISTORY"); set {
		return path
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	folder := filepath.Join(cache, "ratecheck")
	if os.MkdirAll(folder, 0o700) != nil {
		return ""
	}
	return filepath.Join(folder, "history")
}

type completer struct{ shell Shell }

// Do returns the rest of each candidate, and the length of the word that they continue.
func (c completer) Do(line []rune, cursor int) (endings [][]rune, length int) {
	word, candidates := c.shell.Complete(string(line[:cursor]))
	for _, candidate := range candidates {
		endings = append(endings, []rune(strings.TrimPrefix(candidate, word)))
	}
	return endings, len([]rune(word))
}
