//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The keys of a terminal.
const (
	ctrlC, ctrlD, ctrlR = "\x03", "\x04", "\x12"
	up, left, home      = "\x1b[A", "\x1b[D", "\x1b[H"
	tmuxHome, tmuxEnd   = "\x1b[1~", "\x1b[4~"
	backspace, enter    = "\x7f", "\r"
	ctrlSpace, del      = "\x00", "\x1b[3~"
	ctrlW, ctrlY        = "\x17", "\x19"
	wordLeft            = "\x1b[1;5D"
)

const (
	promptText = "ratecheck> "
	yes, no    = "Yes", "No:"
)

// withDeadline turns a hang into a failure.
func withDeadline(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx
}

// A terminal is a program running on a pseudo-terminal.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	keys   *os.File
	screen *bufio.Reader
}

func openTerminal(t *testing.T, environment []string, command ...string) *terminal {
	t.Helper()
	cmd := exec.CommandContext(withDeadline(t), command[0], command[1:]...)
	cmd.Dir = scratch(t)
	cmd.Env = append(append(os.Environ(), "TERM=xterm", "NO_COLOR=", "HOME="+cmd.Dir), environment...)
	keys, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	require.NoError(t, err)
	t.Cleanup(func() {
		keys.Close()
		_ = cmd.Wait() // the test's context has ended it
	})
	return &terminal{t, cmd, keys, bufio.NewReader(keys)}
}

func openPrompt(t *testing.T, environment ...string) *terminal {
	t.Helper()
	term := openTerminal(t, environment, "ratecheck")
	term.press("", promptText)
	return term
}

// press types the keys, waits for each text in turn, and returns all that was shown meanwhile.
func (term *terminal) press(keys string, texts ...string) string {
	term.t.Helper()
	_, err := term.keys.WriteString(keys)
	require.NoError(term.t, err)
	var shown []byte
	for _, text := range texts {
		for found := false; !found; found = bytes.HasSuffix(shown, []byte(text)) {
			b, err := term.screen.ReadByte()
			require.NoError(term.t, err, "waiting for %q after %q", text, shown)
			shown = append(shown, b)
		}
	}
	return string(shown)
}

func (term *terminal) leave() {
	term.t.Helper()
	term.press(ctrlD)
	assert.NoError(term.t, term.cmd.Wait())
}

func TestPromptEditsUnicode(t *testing.T) {
	term := openPrompt(t)
	term.press("1/√n"+enter, no, promptText)
	term.press(up+left+backspace+enter, "βₙ = 1/n", yes, promptText)
	term.press("/√n"+home+"η"+enter, "βₙ = η/√n", no, promptText)
	term.press("/n"+tmuxHome+"μ"+tmuxEnd+"²"+enter, "βₙ = μ/n²", yes, promptText)
	term.press(ctrlR+"1/√"+enter, "βₙ = 1/√n", no, promptText)
	term.leave()
}

func TestIdleKeysOnAnEmptyLineDoNothing(t *testing.T) {
	term := openPrompt(t)
	term.press(ctrlSpace+del+del+ctrlW+"21/n"+home+del+ctrlSpace+enter, "βₙ = 1/n", yes, promptText)
	term.leave()
}

func TestGreekLettersAreLettersToTheEditor(t *testing.T) {
	term := openPrompt(t)
	term.press("1/n + ημ"+ctrlW+"1/√n"+enter, "βₙ = 1/n + 1/√n", no, promptText)
	term.press("n^-2 + η"+wordLeft+"1/n^3 + "+enter, "1/n³ + η", no, promptText)
	term.press("λ"+ctrlW+"1/n + "+ctrlY+enter, "βₙ = 1/n + λ", no, promptText)
	term.leave()
}

func TestPromptCompletesWithTab(t *testing.T) {
	term := openPrompt(t)
	term.press("sam\t1/n --g\t0.01"+enter, "135008", promptText)
	term.press("1/sq\tn)"+enter, no, promptText)
	term.leave()
}

func TestPromptOutlivesErrorsAndCtrlC(t *testing.T) {
	term := openPrompt(t)
	term.press("1/(n"+enter, "error", promptText)
	term.press("gap --nonsense"+enter, "error", promptText)
	term.press("n^2 + "+ctrlC, "^C", promptText)
	term.press("1/n"+enter, "βₙ = 1/n", yes, promptText)
	term.leave()
}

func TestCtrlCStopsWorkAndReturnsToThePrompt(t *testing.T) {
	term := openPrompt(t)
	term.press("serve --addr 127.0.0.1:0"+enter, "http://")
	term.press(ctrlC, promptText)
	term.press("1/n"+enter, yes, promptText)
	term.leave()
}

func TestPromptTakesPastedLines(t *testing.T) {
	term := openPrompt(t)
	term.press("set δ = 0.01\r$ ratecheck gap 1/n --n 10^4 --digits 3\r# a comment\r1/√n\rquit\r", "0.0456", no)
	assert.NoError(t, term.cmd.Wait())
}

func TestHistoryOutlivesTheSitting(t *testing.T) {
	history := "RATECHECK_HISTORY=" + filepath.Join(t.TempDir(), "history")
	first := openPrompt(t, history)
	first.press("log n/√n"+enter, no, promptText)
	first.leave()
	openPrompt(t, history).press(up+enter, no)
}

func TestRedirectedOutputOfThePromptHoldsOnlyAnswers(t *testing.T) {
	term := openTerminal(t, nil, "sh", "-c", "ratecheck --brief >answers")
	term.press("", promptText)
	term.press("1/n"+enter+"quit"+enter, "quit")
	require.NoError(t, term.cmd.Wait())
	answers, err := os.ReadFile(filepath.Join(term.cmd.Dir, "answers"))
	require.NoError(t, err)
	assert.Equal(t, "yes       1/n\n", string(answers))
}

func TestColourOnlyOnATerminalThatWantsIt(t *testing.T) {
	const escape = "\x1b["
	assert.Contains(t, openTerminal(t, nil, "ratecheck", "1/n").press("", yes), escape)
	assert.NotContains(t, openTerminal(t, []string{"NO_COLOR=1"}, "ratecheck", "1/n").press("", yes), escape)
	assert.NotContains(t, openTerminal(t, nil, "sh", "-c", "ratecheck 1/n | cat").press("", yes), escape)
}

func TestShellsComplete(t *testing.T) {
	for _, c := range []struct {
		command []string
		setup   string
	}{
		{[]string{"bash", "--norc"}, `eval "$(ratecheck completion bash)"`},
		{[]string{"zsh", "-f"}, `autoload compinit; compinit -u -D; eval "$(ratecheck completion zsh)"`},
		{[]string{"fish", "--no-config"}, `ratecheck completion fish | source`},
	} {
		t.Run(c.command[0], func(t *testing.T) {
			needs(t, c.command[0])
			t.Parallel()
			term := openTerminal(t, nil, c.command...)
			term.press(c.setup+"; printf 'rea%s' dy"+enter, "ready")
			term.press("ratecheck che\t1/log\\(n\\) --js\t--bou\texp\t"+enter, `"bound":"expected"`)
			term.press("ratecheck key --json testdata/keys/lec\t"+enter, `"status":"ok"`)
		})
	}
}
