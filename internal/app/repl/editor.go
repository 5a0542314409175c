package repl

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/chzyer/readline"
)

const (
	promptText   = "ratecheck> "
	historyLines = 1000
)

// Run reads lines from the process's terminal until the user leaves, with editing, history and completion.
func (s *Sitting) Run(ctx context.Context) error {
	// Ctrl-C between two commands must not end the sitting.
	strays := make(chan os.Signal, 1)
	signal.Notify(strays, os.Interrupt)
	defer signal.Stop(strays)

	edits := new(edits)
	editor, err := readline.NewEx(&readline.Config{
		Prompt:                 promptText,
		Stdin:                  readline.NewCancelableStdin(newKeyboard(readline.Stdin)),
		Stdout:                 readline.Stderr, // as in a shell, so that redirected output holds only answers
		HistoryFile:            historyFile(),
		HistoryLimit:           historyLines,
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true, // replies to a quiz stay out of it
		AutoComplete:           completer{s},
		FuncFilterInputRune:    edits.intercept,
		Listener:               edits,
		InterruptPrompt:        "^C",
		EOFPrompt:              "\n", // which stands for nothing
	})
	if err != nil {
		return err
	}
	defer editor.Close()

	for ctx.Err() == nil && !s.over {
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
		s.Execute(ctx, line, &Replies{editor: editor})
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

type completer struct{ *Sitting }

// Do returns the rest of each candidate, and the length of the word that they continue.
func (c completer) Do(line []rune, cursor int) (endings [][]rune, length int) {
	word, candidates := c.Complete(string(line[:cursor]))
	for _, candidate := range candidates {
		endings = append(endings, []rune(strings.TrimPrefix(candidate, word)))
	}
	return endings, len([]rune(word))
}
