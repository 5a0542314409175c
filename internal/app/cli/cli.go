// Package cli is the command line: it reads flags and inputs, asks the library, and shows the
// answers. Help, completion and the prompt all come from one table of commands.
package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/signal"
	"runtime/debug"

	"github.com/ratecheck/ratecheck/internal/show/render"
)

// exitInterrupted is the exit code by which a shell reports SIGINT. Method finish has the others.
const exitInterrupted = 130

// Run carries out a command line, given without the program's name, and returns its exit code.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	// Answers keep little alive, so the collector would run all the time. Let garbage pile up
	// further, but not where a large key or one hard line fills the memory.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(220 << 20)

	in := &invocation{console: newConsole(stdin, stdout, stderr), said: map[string]bool{}}
	err := in.parseArgs(args)
	if err == nil && in.opensPrompt() {
		return in.finish(ctx, runPrompt(ctx, in, stdout))
	}
	return in.execute(ctx, err)
}

// execute runs the command until it ends or Ctrl-C cancels it, unless its usage was wrong.
func (in *invocation) execute(ctx context.Context, usage error) int {
	if usage != nil {
		return in.finish(ctx, usage)
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills
	if !in.atPrompt {
		in.stdin = &interruptible{ctx: ctx, source: in.stdin}
	}
	return in.finish(ctx, in.command.run(ctx, in))
}

// finish reports the error that ended a command, if any, and works out the exit code.
func (in *invocation) finish(ctx context.Context, err error) int {
	written := in.stdout.Flush()
	switch {
	case ctx.Err() != nil && !in.command.runsUntilStopped:
		return exitInterrupted
	case isClosedPipe(written):
		// The reader has seen enough.
	case written != nil:
		in.complain(render.Failure{Err: written}.Document().Text(in.errorStyle))
		in.record(render.BadInput)
	case err != nil:
		in.show(render.Failure{Err: err})
		_ = in.stdout.Flush() // the exit code already says that something failed
	}
	return [...]int{render.Answered: 0, render.KeyNotOK: 1, render.BadInput: 2, render.Undecided: 3}[in.outcome]
}

// A console is where a command reads and writes.
type console struct {
	stdin io.Reader
	// stdout is flushed when the command ends. It keeps its first error, which finish reports.
	stdout *bufio.Writer
	stderr io.Writer

	stdinIsTerminal, stderrIsTerminal bool
	// style and errorStyle suit stdout and stderr. Their Width is 0 unless they are terminals.
	style, errorStyle render.Style
	// atPrompt is set for a command typed at the prompt, whose stdin is the line editor.
	atPrompt bool
}

func newConsole(stdin io.Reader, stdout, stderr io.Writer) console {
	return console{
		stdin:            stdin,
		stdout:           bufio.NewWriterSize(stdout, 32<<10),
		stderr:           stderr,
		stdinIsTerminal:  isTerminal(stdin),
		stderrIsTerminal: isTerminal(stderr),
		style:            styleOf(stdout),
		errorStyle:       styleOf(stderr),
	}
}

// complain writes to stderr, after whatever is waiting to go to stdout.
func (c *console) complain(text string) {
	_ = c.stdout.Flush() // finish reports the error
	_, _ = io.WriteString(c.stderr, text)
}
