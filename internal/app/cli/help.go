package cli

import (
	"context"
	"fmt"
	"runtime/debug"
	"strings"
	"text/tabwriter"

	"github.com/ratecheck/ratecheck/internal/app/flags"
)

const overview = `ratecheck tells whether a stability bound on the generalisation gap vanishes.

  ratecheck 'log n/√n'     the verdict, the reasons and the gap
  ratecheck                the prompt, or a verdict for each line of a pipe
`

const closingHelp = `
Write a rate in plain text, Unicode or LaTeX. 'ratecheck help COMMAND' gives the
flags and examples, and 'ratecheck help notation' says how a formula is read.

Exit codes: 0 answered, 1 a key or a claim is wrong, 2 bad input, 3 undecided.
`

const notationHelp = `Plain text, Unicode, LaTeX and Python may be mixed. 'parse' shows how one is read.

  Roots, powers    sqrt(n)   √n   \sqrt{n}   n^(-3/4)   n**0.5   n⁻²   e^-n
  Logarithms       log n and ln n are natural; log2 n, log_2 n, log10 n
                   log n/√n is (log n)/√n; log^2 n is (log n)²; log n^2 is log(n²)
  Products         2Ln   4L²/μn is 4L²/(μn)   1/2n is 1/(2n), with a note
  Names            alpha, α and \alpha are one name; eta_t; T(n) is an unknown sequence
                   n tends to infinity, and every other name is a positive constant
  Functions        exp abs min max floor ceil n! gamma binomial H_n sin cos tan atan
                   sinh cosh tanh n!! log* lambertw
  Sums             sum(c/t, t, 1, T)   \sum_{t=1}^T \frac{c}{t}   prod(…)   sum(…, inf)
  Classes          O(1/n)   o(1/√n)   Θ(…)   Ω(…)   ω(…)   Õ(…)   Θ̃(…)   poly(n)
  Statements       f = O(g)   f ≪ g   f ~ g   f → 0   \lim_{x\to 0} f   T(n) = 2T(n/2) + n
`

func helpCommand() command {
	return command{
		name:     "help",
		usage:    "[COMMAND]",
		summary:  "How is a command used?",
		examples: []string{`help gap`, `help notation`},
		choices:  helpTopics,
		run:      runHelp,
	}
}

func helpTopics() []string { return append(commandNames(), "notation", "prompt") }

func runHelp(_ context.Context, in *invocation) error {
	if len(in.args) == 0 {
		in.printOverview()
		return nil
	}
	topic := in.args[0]
	c, isCommand := findCommand(commands(), topic)
	_, isPromptCommand := findCommand(promptCommands(), topic)
	switch {
	case isCommand:
		in.printUsage(c)
	case topic == "notation":
		in.print(notationHelp)
	case topic == "prompt" || isPromptCommand:
		in.printPromptHelp()
	default:
		return in.oneOf("help on", topic, helpTopics())
	}
	return nil
}

func (in *invocation) printOverview() {
	if in.atPrompt {
		in.print("Type a rate, such as log n/√n, or a command. 'help COMMAND' gives its flags and\n" +
			"examples, and 'help notation' says how a formula is read.\n")
		in.printGroups()
		in.print("\n")
		in.printPromptHelp()
		return
	}
	in.print(overview)
	in.printGroups()
	in.print(closingHelp)
}

func (in *invocation) printGroups() {
	var rows []string
	for _, g := range commandGroups() {
		rows = append(append(rows, "\t", g.heading+":\t"), namesOf(g.commands, command.row)...)
	}
	in.printColumns(rows)
}

func (c command) row() string { return "  " + c.name + " " + c.usage + "\t" + c.summary }

func (in *invocation) printUsage(c command) {
	program := "ratecheck "
	if in.atPrompt {
		program = ""
	}
	in.print(c.summary + "\n\n" + strings.TrimSpace("Usage: "+program+c.name+" "+c.usage) + "\n")
	if c.details != "" {
		in.print("\n" + c.details + "\n")
	}
	if len(c.flags) > 0 {
		in.print("\nFlags:\n")
		in.printColumns(namesOf(c.flags, func(f flags.Flag) string { return "  " + f.String() + " " + f.Value + "\t" + f.Help }))
	}
	in.print("\nExamples:\n")
	for _, example := range c.examples {
		in.print("  " + program + example + "\n")
	}
}

// printColumns lines up the text after the rows' tabs.
func (c *console) printColumns(rows []string) {
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, strings.Join(rows, "\n"))
	_ = w.Flush() // a Builder does not fail
	for line := range strings.Lines(table.String()) {
		c.print(strings.TrimRight(line, " \n") + "\n")
	}
}

func versionCommand() command {
	return command{
		name:     "version",
		summary:  "Which version is this?",
		examples: []string{`version`, `--version`},
		run: func(_ context.Context, in *invocation) error {
			in.print("ratecheck " + version() + "\n")
			return nil
		},
	}
}

// releaseVersion is set by the linker in a release, and never at run time.
var releaseVersion string

// version is that of the release, or else what the go command stamped into the binary.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
