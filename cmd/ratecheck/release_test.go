package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// version1 holds what the first release wrote and printed. Nothing in it is ever regenerated.
const version1 = root + "/testdata/released/v1"

func readReleased(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(version1, name))
	require.NoError(t, err)
	return string(data)
}

func TestReleasedCommandsKeepTheirFlags(t *testing.T) {
	for line := range strings.Lines(readReleased(t, "commands.txt")) {
		words := strings.Fields(line)
		help, code := shell(t, version1, "ratecheck help "+words[0])
		require.Zero(t, code, help)
		assert.Subset(t, strings.Fields(help), words[1:], words[0])
	}
}

func TestReleasedJSONKeepsItsFieldsAndExitCodes(t *testing.T) {
	runs := strings.Split("\n"+readReleased(t, "json.txt"), "\n$ ")[1:]
	require.NotEmpty(t, runs)
	for _, run := range runs {
		released := strings.Split(strings.TrimSpace(run), "\n")
		command, objects, exit := released[0], released[1:len(released)-1], released[len(released)-1]
		t.Run(command, func(t *testing.T) {
			output, code := shell(t, version1, command+" 2>/dev/null")
			assert.Equal(t, exit, fmt.Sprint("exit ", code))
			printed := strings.Split(strings.TrimSpace(output), "\n")
			require.Len(t, printed, len(objects))
			for i, object := range objects {
				var then, now any
				require.NoError(t, json.Unmarshal([]byte(object), &then))
				require.NoError(t, json.Unmarshal([]byte(printed[i]), &now))
				assertOnlyAdded(t, then, now, fmt.Sprint("object ", i+1))
			}
		})
	}
}

// assertOnlyAdded requires that a JSON value holds all that it once did. Prose may be reworded.
func assertOnlyAdded(t *testing.T, then, now any, path string) {
	t.Helper()
	prose := []string{"notes", "assumptions", "warnings", "reason", "message", "summary", "source", "caveats"}
	require.IsType(t, then, now, path)
	switch then := then.(type) {
	case map[string]any:
		for name, value := range then {
			if field := now.(map[string]any)[name]; slices.Contains(prose, name) {
				assert.IsType(t, value, field, path+"."+name)
			} else {
				assertOnlyAdded(t, value, field, path+"."+name)
			}
		}
	case []any:
		require.Len(t, now, len(then), path)
		for i, member := range then {
			assertOnlyAdded(t, member, now.([]any)[i], fmt.Sprintf("%s[%d]", path, i))
		}
	default:
		assert.Equal(t, then, now, path)
	}
}

func TestReleasedSeedsKeepTheirTasks(t *testing.T) {
	folder := t.TempDir()
	output, code := shell(t, folder, `set -e
		ratecheck exam --seed 7 --variants 2 --out 7
		ratecheck exam --seed final --out final
		ratecheck exam --seed 2027 --out 2027`)
	require.Zero(t, code, output)
	written := func(name string) string {
		data, err := os.ReadFile(filepath.Join(folder, name))
		require.NoError(t, err)
		return string(data)
	}

	for _, exam := range []string{"7/variant-1", "7/variant-2", "final", "2027"} {
		key := exam + "/key.csv"
		then, now := columns(t, readReleased(t, "exams/"+key)), columns(t, written(key))
		for heading, cells := range then {
			assert.Equal(t, cells, now[heading], "%s, column %s", key, heading)
		}
		output, code := shell(t, version1, "ratecheck key exams/"+key)
		assert.Zero(t, code, output)
	}
	formulas := regexp.MustCompile(`\$\$[^$]+\$\$|\$[^$]+\$`)
	assert.Subset(t, formulas.FindAllString(written("2027/sheet.md"), -1),
		formulas.FindAllString(readReleased(t, "exams/2027/sheet.md"), -1))
}

func columns(t *testing.T, table string) map[string][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	require.NoError(t, err)
	cells := map[string][]string{}
	for _, row := range rows[1:] {
		for i, heading := range rows[0] {
			cells[heading] = append(cells[heading], row[i])
		}
	}
	return cells
}
