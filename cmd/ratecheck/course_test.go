package main

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestFromOwnTasksToFinalMarks goes a lecturer's whole way, with 30 made-up students.
func TestFromOwnTasksToFinalMarks(t *testing.T) {
	folder := t.TempDir()
	run := func(command string, wantCode int) string {
		output, code := shell(t, folder, command)
		require.Equal(t, wantCode, code, "%s\n%s", command, output)
		return output
	}
	parse := func(text string) [][]string {
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
		require.NoError(t, err)
		return rows
	}
	write := func(name string, rows [][]string) {
		var b strings.Builder
		require.NoError(t, csv.NewWriter(&b).WriteAll(rows))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(b.String()), 0o600))
	}

	run("ratecheck exam --init && ratecheck exam --tasks tasks.csv --seed 5 --out midterm", 0)
	assert.Equal(t, "midterm/key.csv: 9 rows: all ok; 10 points\n", run("ratecheck key midterm/key.csv", 0))
	key := parse(run("cat midterm/key.csv", 0))
	answerColumn, pointsColumn := slices.Index(key[0], "answer"), slices.Index(key[0], "points")

	// Each answer is right, labelled as a student would, blank, or one that only a person can mark.
	const doubtful = "see my sheet, page 2"
	export := [][]string{{"Last name", "First name", "Email address", "Status", "Started", "Grade/10.00"}}
	for i := range key[1:] {
		export[0] = append(export[0], fmt.Sprint("Response ", i+1))
	}
	var want []string
	for s := 1; s <= 30; s++ {
		row := []string{"Student", fmt.Sprintf("%02d", s), fmt.Sprintf("s%02d@example.org", s), "Finished", "1 May 2026  10:00 AM", "-"}
		total := new(big.Rat)
		for i, question := range key[1:] {
			worth, _ := new(big.Rat).SetString(strings.TrimPrefix(question[pointsColumn], "'"))
			answer := question[answerColumn]
			switch (s * (i + 2)) % 11 {
			case 1, 2:
				answer = "Answer: " + strings.ReplaceAll(answer, ".", ",")
			case 3:
				answer, worth = "-", new(big.Rat)
			case 4:
				answer, worth = doubtful, big.NewRat(1, 3)
			}
			row, total = append(row, answer), total.Add(total, worth)
		}
		export, want = append(export, row), append(want, strings.TrimSuffix(strings.TrimRight(total.FloatString(4), "0"), "."))
	}
	write("moodle.csv", export)

	assert.Contains(t, run("ratecheck grade midterm/key.csv moodle.csv --review review.csv", 3), "by position, 1a is “Response 1”")
	review := parse(run("cat review.csv", 0))
	require.Len(t, review, len(key), "each question has one doubtful answer, however many gave it")
	for _, row := range review[1:] {
		assert.Equal(t, doubtful, row[1])
		row[2] = "1/3"
	}
	write("review.csv", review)
	assert.Contains(t, run("ratecheck grade midterm/key.csv moodle.csv --review review.csv", 2), "exists", "entered points are not lost")

	marks := parse(run("ratecheck grade midterm/key.csv moodle.csv --marks review.csv --csv 2>/dev/null", 0))
	require.Len(t, marks, 32)
	total := slices.Index(marks[0], "points")
	for s, row := range marks[1:31] {
		assert.Equal(t, []string{want[s], "0", "Student", export[s+1][1], export[s+1][2]}, row[total:])
	}
}

func TestAFilledCopyIsWrittenThoughNobodyReadsTheReport(t *testing.T) {
	output, _ := shell(t, t.TempDir(), `(echo rate,answer; seq 3000 | sed 's|$|/n,|') > draft.csv
		ratecheck key draft.csv --fill --out key.csv | true; grep -c yes key.csv`)
	assert.Equal(t, "3000\n", output)
}
