package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/course/exam"
	"github.com/ratecheck/ratecheck/internal/files/outfile"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

const maxVariants = 1000

func examCommand() command {
	return command{
		name:    "exam",
		usage:   "--seed S --out DIR",
		summary: "Write a new exam, with its solutions and key",
		details: `Draws five tasks with their own numbers, or yours with --tasks, and writes the
sheet and the worked solutions in Markdown and LaTeX, a Moodle XML quiz and
key.csv. One seed always gives the same tasks, so keep it from the students.`,
		examples: []string{`exam --seed 2027 --out final`, `exam --init`, `exam --tasks tasks.csv --out final --variants 4`},
		operands: fileOperands,
		flags: slices.Concat(flags.List{
			{Name: "out", Value: "DIR", Help: "the folder to write to", Path: true},
			{Name: "variants", Value: "K", Help: "write K versions, each in a folder of its own"},
			{Name: "title", Value: "TEXT", Help: "the heading of the sheet"},
			{Name: "init", Help: "write a task file to start from, to --out (tasks.csv)"},
		}.With("force"), drawingFlags()).With("json"),
		run: runExam,
	}
}

// drawingFlags are those that pick the tasks, for exam and quiz.
func drawingFlags() flags.List {
	return flags.List{
		{Name: "seed", Value: "S", Help: "a number or a word that fixes the tasks (random)"},
		{Name: "tasks", Value: "FILE", Help: "draw your own tasks", Path: true},
	}.With("log-base", "macros", "encoding")
}

// drawer draws the variants of one exam.
type drawer struct {
	in     *invocation
	seed   uint64
	tasks  *exam.Tasks // nil for the built-in ones
	warned map[string]bool
}

func (in *invocation) drawer() (*drawer, error) {
	d := &drawer{in: in, seed: exam.NewSeed(), warned: map[string]bool{}}
	if in.has("seed") {
		d.seed = exam.Seed(in.value("seed"))
	}
	if !in.has("tasks") {
		if in.has("log-base") || in.has("macros") || in.has("encoding") {
			return nil, in.usageError("--log-base, --macros and --encoding say how to read --tasks, which is not given")
		}
		return d, nil
	}
	settings, err := in.settings()
	if err != nil {
		return nil, err
	}
	return d, in.readFile(in.value("tasks"), func(r io.Reader) (err error) {
		if d.tasks, err = exam.ReadTasks(in.value("tasks"), r, in.value("encoding"), settings); err == nil {
			in.warnAbout(in.value("tasks"), d.tasks.Warnings)
		}
		return err
	})
}

func (d *drawer) draw(ctx context.Context, variant, variants int) (*exam.Exam, error) {
	if d.tasks == nil {
		return exam.Draw(ctx, d.seed, variant, variants)
	}
	drawn, err := d.tasks.Draw(ctx, d.seed, variant, variants)
	if err != nil {
		return nil, inFile(d.in.value("tasks"), err)
	}
	for _, warning := range drawn.Warnings {
		if !d.warned[warning] {
			d.in.warnAbout(d.in.value("tasks"), []string{warning})
		}
		d.warned[warning] = true
	}
	return drawn, nil
}

type examRecord struct {
	Seed    uint64   `json:"seed,string"`
	Variant int      `json:"variant,string"`
	Folder  string   `json:"folder"`
	Files   []string `json:"files"`
}

func runExam(ctx context.Context, in *invocation) error {
	variants, err := in.count("variants", 1)
	switch {
	case err != nil:
		return err
	case in.has("init"):
		return in.writeStarter()
	case len(in.args) > 0:
		return in.usageError("exam takes only flags, but was given %q", in.args[0])
	case in.value("out") == "":
		return in.missing("out")
	case variants > maxVariants:
		return fmt.Errorf("--variants: %d is more than the limit of %d", variants, maxVariants)
	}
	records, files, err := in.drawExams(ctx, variants)
	if err == nil {
		err = outfile.WriteAll(files, in.has("force"))
	}
	if err != nil {
		return err
	}
	for _, record := range records {
		if in.has("json") {
			_ = render.WriteJSON(in.stdout, record) // finish reports the error
		} else {
			in.print(render.Printable(record.Folder) + ": " + strings.Join(record.Files, ", ") + "\n")
		}
	}
	if !in.has("seed") && !in.has("json") {
		in.print(fmt.Sprintf("To write the same files again, add --seed %d\n", records[0].Seed))
	}
	return nil
}

// drawExams returns the files of all variants.
func (in *invocation) drawExams(ctx context.Context, variants int) (records []examRecord, files []outfile.File, err error) {
	d, err := in.drawer()
	if err != nil {
		return nil, nil, err
	}
	for variant := 1; variant <= variants; variant++ {
		drawn, err := d.draw(ctx, variant, variants)
		if err != nil {
			return nil, nil, err
		}
		drawn.Title = cmp.Or(render.Printable(in.value("title")), drawn.Title)
		record := examRecord{Seed: d.seed, Variant: variant, Folder: in.value("out")}
		if variants > 1 {
			record.Folder = filepath.Join(record.Folder, fmt.Sprint("variant-", variant))
		}
		for _, file := range drawn.Files() {
			path := filepath.Join(record.Folder, file.Name)
			if err := in.refuseToOverwriteInput(path); err != nil {
				return nil, nil, err
			}
			record.Files, files = append(record.Files, file.Name), append(files, outfile.File{Path: path, Content: []byte(file.Content)})
		}
		records = append(records, record)
	}
	return records, files, nil
}

// writeStarter takes the file's name from an operand or from --out, which may name its folder.
func (in *invocation) writeStarter() error {
	const usualName = "tasks.csv"
	names := slices.Concat(in.args, in.values["out"], in.values["tasks"])
	if len(names) > 1 || in.has("seed") || in.has("variants") || in.has("title") {
		return in.usageError("--init writes one task file, and takes only its name")
	}
	path := append(names, usualName)[0]
	if path == "-" {
		in.print(exam.Starter())
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || err != nil && filepath.Ext(path) == "" {
		path = filepath.Join(path, usualName)
	}
	if documentKind(path) != "" {
		return in.usageError("--init writes CSV, so %s needs another extension", path)
	}
	if err := outfile.WriteAll([]outfile.File{{Path: path, Content: []byte(exam.Starter())}}, in.has("force")); err != nil {
		return err
	}
	if in.has("json") {
		return render.WriteJSON(in.stdout, map[string]string{"file": path})
	}
	in.print(render.Printable(fmt.Sprintf("%s: edit it, then run: ratecheck exam --tasks %[1]s --out DIR", path)) + "\n")
	return nil
}
