package cli

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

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
		details: `Draws five tasks with their own numbers, and writes the sheet and the worked
solutions in Markdown and LaTeX, a Moodle XML quiz and key.csv. One seed always
gives the same files, so keep it from the students.`,
		examples: []string{`exam --seed 2027 --out final`, `exam --seed 2027 --out final --variants 4`},
		flags: append([]flag{
			seedFlag(),
			{name: "out", value: "DIR", help: "the folder to write to", path: true},
			{name: "variants", value: "K", help: "write K versions, each in a folder of its own"},
			forceFlag(),
		}, sharedFlags("json")...),
		run: runExam,
	}
}

func seedFlag() flag {
	return flag{name: "seed", value: "S", help: "a number or a word that fixes the tasks (random)"}
}

func (in *invocation) seed() uint64 {
	if !in.has("seed") {
		return rand.Uint64N(1e9)
	}
	text := in.value("seed")
	if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
		return seed
	}
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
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
	case len(in.args) > 0:
		return in.usageError("exam takes only flags, but was given %q", in.args[0])
	case in.value("out") == "":
		return in.missing("out")
	case variants > maxVariants:
		return fmt.Errorf("--variants: %d is more than the limit of %d", variants, maxVariants)
	}
	records, files, err := drawExams(ctx, in.seed(), variants, in.value("out"))
	if err == nil {
		err = writeNewFiles(files, in.has("force"))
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

// drawExams returns the files of all variants, named by their paths.
func drawExams(ctx context.Context, seed uint64, variants int, folder string) ([]examRecord, []exam.File, error) {
	var records []examRecord
	var files []exam.File
	for variant := 1; variant <= variants; variant++ {
		drawn, err := exam.Draw(ctx, seed, variant, variants)
		if err != nil {
			return nil, nil, err
		}
		record := examRecord{Seed: seed, Variant: variant, Folder: folder}
		if variants > 1 {
			record.Folder = filepath.Join(folder, fmt.Sprint("variant-", variant))
		}
		for _, file := range drawn.Files() {
			record.Files = append(record.Files, file.Name)
			files = append(files, exam.File{Name: filepath.Join(record.Folder, file.Name), Content: file.Content})
		}
		records = append(records, record)
	}
	return records, files, nil
}

// writeNewFiles writes all the files or, if one would replace other content unasked, none.
func writeNewFiles(files []exam.File, replace bool) error {
	var changed []exam.File
	for _, file := range files {
		existing, err := os.ReadFile(file.Name)
		if err == nil && string(existing) == file.Content {
			continue
		}
		if err == nil && !replace {
			return outfile.ExistsError(file.Name)
		}
		changed = append(changed, file)
	}
	for _, file := range changed {
		if err := os.MkdirAll(filepath.Dir(file.Name), 0o777); err != nil {
			return err
		}
		if err := outfile.Write(file.Name, []byte(file.Content), replace); err != nil {
			return err
		}
	}
	return nil
}
