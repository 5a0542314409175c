package answerkey

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/stability"
)

func openCase(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.Open(testcases.Path(name))
	require.NoError(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

func TestStoredKeys(t *testing.T) {
	for _, list := range []string{"keys.tsv", "keys-saved.tsv", "keys-growth.tsv", "keys-series.tsv"} {
		for _, row := range testcases.Read(t, list) {
			key, err := ReadWith(row["file"], openCase(t, row["file"]), Options{Encoding: row["encoding"]})
			require.NoError(t, err, row["file"])
			all := results(t, key)
			assert.Equal(t, row["statuses"], statuses(all), "%s: %+v", row["file"], all)
		}
	}
}

func oneRowKey(t *testing.T, row map[string]string) *Key {
	t.Helper()
	return readText(t, "key.tsv", fmt.Sprintf("id\task\trate\tn\tanswer\n1\t%s\t%s\t%s\t%s\n", row["ask"], row["rate"], row["n"], row["answer"]))
}

func TestRowsThatAreEasilyMisread(t *testing.T) {
	for _, row := range testcases.Read(t, "rows-misread.tsv") {
		r := results(t, oneRowKey(t, row))[0]
		assert.Contains(t, strings.Split(row["status"], " or "), string(r.Status), "%v: %s", row, r.Reason)
	}
}

func TestAnswersAsStudentsTypeThem(t *testing.T) {
	for _, row := range testcases.Read(t, "marks.tsv") {
		g, err := oneRowKey(t, row).Grader(t.Context(), stability.Settings{})
		if !assert.NoError(t, err, "%v", row) {
			continue
		}
		grades, err := g.Grade(t.Context(), "answers.tsv", strings.NewReader("student\t1\ns01\t"+row["student"]))
		require.NoError(t, err)
		mark := grades.Students[0].Marks[0]
		said := map[Status]string{OK: "right", Wrong: "wrong", Unclear: "review", Error: "review"}[mark.Status]
		assert.Contains(t, strings.Split(row["mark"], " or "), said, "%s for %s: %s", row["student"], row["rate"], mark.Reason)
		assert.NotContains(t, mark.Reason, "one letter")
	}
}

func TestStoredExports(t *testing.T) {
	for _, row := range testcases.Read(t, "exports.tsv") {
		key, err := Open(testcases.Path(row["key"]))
		require.NoError(t, err)
		g, err := key.Grader(t.Context(), stability.Settings{})
		require.NoError(t, err)
		grades, err := g.Grade(t.Context(), row["answers"], openCase(t, row["answers"]))
		require.NoError(t, err, row["answers"])
		wanted := strings.Fields(row["points"])
		require.Len(t, grades.Students, len(wanted))
		for i, s := range grades.Students {
			who, points, _ := strings.Cut(wanted[i], "=")
			assert.Contains(t, s.Identity, who)
			assert.Equal(t, points+"+0", s.Points.String()+"+"+s.Pending.String(), row["answers"])
		}
	}
}
