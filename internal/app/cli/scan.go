package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/course/scan"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

func scanCommand() command {
	return command{
		name:    "scan",
		usage:   "FILE…",
		summary: "Which claims in this LaTeX or Markdown document are false?",
		details: `Each link of each chain is tested if it stands on its own; "-" is standard input.
Conditions, definitions, questions and claims about unknown names are skipped.
The comment "ratecheck: false" marks a formula as false on purpose. The exit code
is 1 only if a claim is false.`,
		examples: []string{`scan solutions.tex`, `scan notes/week1.md notes/week2.md --log-base 2 --all`},
		operands: fileOperands,
		flags: flags.List{{Name: "all", Help: "list every link, with the reason for skipping it"}}.
			With("var", "as", "log-base", "macros", "set", "assume", "encoding", "json"),
		run: runScan,
	}
}

func runScan(ctx context.Context, in *invocation) error {
	if len(in.args) == 0 {
		return in.usageError("scan needs a LaTeX or Markdown file")
	}
	in.standing = true // no setting concerns every formula
	checker, err := in.checker()
	if err != nil {
		return err
	}
	for _, path := range in.args {
		doc, err := in.readDocument(path)
		if err != nil {
			in.show(render.Failure{Input: path, Err: err})
			continue
		}
		report, err := scan.Check(ctx, (*ask.Checker)(checker), doc)
		if err != nil {
			break // finish reports it
		}
		if in.has("json") { // its objects are links only
			for _, warning := range report.Warnings {
				in.complain(render.Printable(fmt.Sprintf("%s:%d: warning: %s", path, warning.Line, warning.Text)) + "\n")
			}
		}
		in.show(render.Scan(path, report, in.has("all")))
	}
	return nil
}

func (in *invocation) readDocument(path string) (doc *document.Document, err error) {
	name, options := path, document.Options{Encoding: in.value("encoding")}
	if path == "-" {
		name = ""
	} else if root, err := os.OpenRoot(filepath.Dir(path)); err == nil {
		// Without its folder a document can still be read, and each \input is then a warning.
		defer root.Close()
		options.Folder = root.FS()
	}
	err = in.readFile(path, func(r io.Reader) (err error) {
		doc, err = document.Read(name, r, options)
		return err
	})
	return doc, err
}
