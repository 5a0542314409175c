package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/files/outfile"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func keyCommand() command {
	return command{
		name:    "key",
		usage:   "FILE…",
		summary: "Is this answer key right?",
		details: `A key is a table with the columns rate and answer, in a CSV, TSV, xlsx or ods file
or inside a Markdown or LaTeX file; "-" is standard input. The columns f and g, or
claim, may take the place of rate. Optional columns are id, ask, n, delta, M, gap,
bound, points, digits and tolerance. The flags hold wherever a row leaves a cell
blank. The exit code is 1 unless every row is right.`,
		examples: []string{`key exam.xlsx`, `key sheets/week1.tex sheets/week2.md --json`, `key draft.csv --fill --out key.csv`},
		operands: fileOperands,
		flags: flags.List{
			{Name: "fill", Help: "write a copy with the blank answers filled in"},
			{Name: "out", Value: "FILE", Help: "where that copy goes, or - (FILE-filled.EXT)", Path: true},
			flags.Shared("force")[0],
			{Name: "all", Help: "list the rows that are right too"},
		}.With("bound", "delta", "M").WithSettings().With("digits", "json"),
		run: runKey,
	}
}

func runKey(ctx context.Context, in *invocation) error {
	switch {
	case len(in.args) == 0:
		return in.usageError("key needs a file to check")
	case in.has("out") && !in.has("fill"):
		return in.usageError("--out names the copy that --fill writes")
	case in.has("out") && len(in.args) > 1:
		return in.usageError("--out names one copy, but there are %d keys", len(in.args))
	case in.value("out") == "-" && in.has("json"):
		return in.usageError("--json and --out - would both write to standard output")
	}
	settings, err := in.settings()
	if err == nil {
		_, err = stability.New(settings)
	}
	if err != nil {
		return err
	}
	for _, path := range in.args {
		if err := in.checkKey(ctx, path, settings); ctx.Err() != nil || !in.has("fill") && in.stdout.Flush() != nil {
			break // finish reports it
		} else if err != nil {
			in.show(render.Failure{Input: path, Err: err})
		}
	}
	return nil
}

func (in *invocation) readKey(path string, settings stability.Settings) (key *answerkey.Key, err error) {
	err = in.readFile(path, func(r io.Reader) (err error) {
		key, err = answerkey.ReadWith(path, r, answerkey.Options{Encoding: in.value("encoding"), Macros: settings.Macros})
		return err
	})
	if err == nil {
		in.warnAbout(path, key.Warnings())
	}
	return key, err
}

func (in *invocation) checkKey(ctx context.Context, path string, settings stability.Settings) error {
	key, err := in.readKey(path, settings)
	if err != nil {
		return err
	}
	report := newKeyReport(in, path, key)
	defer report.progress.clear()
	if in.has("fill") {
		return in.fillKey(ctx, key, settings, report)
	}
	if _, err = key.Check(ctx, settings, func(r answerkey.Result) error { return report.add(r, false) }); err == nil {
		report.end("")
	}
	return err
}

func (in *invocation) fillKey(ctx context.Context, key *answerkey.Key, settings stability.Settings, report *keyReport) error {
	target := in.value("out")
	if extension := filepath.Ext(report.path); target == "" && report.path != "-" {
		target = strings.TrimSuffix(report.path, extension) + "-filled" + extension
	} else if target != "" && target != "-" && documentKind(target) != documentKind(report.path) && report.path != "-" {
		return fmt.Errorf("%s: the copy keeps the format of %s, so give it the same extension", target, report.path)
	}
	toStdout := target == "" || target == "-"
	if toStdout {
		report.print = in.complain
	} else if err := in.refuseToOverwrite(target); err != nil {
		return err
	}
	// The report waits for the copy, since writing to a closed pipe ends the program.
	var rows []render.KeyRow
	copied, err := key.Fill(ctx, settings, func(r answerkey.Result, filled bool) error {
		rows = append(rows, render.KeyRow{Result: r, Filled: filled})
		report.progress.show(len(rows))
		return nil
	})
	if err == nil && !toStdout {
		err = outfile.Write(target, copied, in.has("force"))
	}
	for i := 0; err == nil && i < len(rows); i++ {
		err = report.add(rows[i].Result, rows[i].Filled)
	}
	if err != nil {
		return err
	}
	if toStdout {
		in.print(string(copied))
		target = "standard output"
	}
	report.end(fmt.Sprintf("; %d filled in, written to %s", report.filled, target))
	return nil
}
