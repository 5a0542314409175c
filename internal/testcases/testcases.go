// Package testcases reads the tables of cases in the repository's testdata folder.
package testcases

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Path returns the full path of a file in testdata, from any package's tests.
func Path(name string) string {
	return filepath.Join(moduleRoot, "testdata", filepath.FromSlash(name))
}

// moduleRoot is found before any test can change the working directory.
var moduleRoot = func() string {
	folder, _ := os.Getwd()
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
		folder = filepath.Dir(folder)
	}
	return folder
}()

// Read returns the rows of a tab-separated file in testdata, each keyed by the names in the
// header. Quotes are ordinary text, and a short row's missing cells are empty.
func Read(t testing.TB, name string) []map[string]string {
	t.Helper()
	data, err := os.ReadFile(Path(name))
	require.NoError(t, err)

	lines := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	require.Greater(t, len(lines), 1, "%s holds no cases", name)
	header := strings.Split(lines[0], "\t")
	rows := make([]map[string]string, 0, len(lines)-1)
	for _, line := range lines[1:] {
		cells := strings.Split(line, "\t")
		require.LessOrEqual(t, len(cells), len(header), "too many cells in %s: %q", name, line)
		row := make(map[string]string, len(header))
		for i, cell := range cells {
			row[header[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

// Words splits a cell of options as a shell would: at spaces, except inside single quotes.
func Words(options string) []string {
	quoted := false
	words := strings.FieldsFunc(options, func(r rune) bool {
		quoted = quoted != (r == '\'')
		return r == ' ' && !quoted
	})
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "'", "")
	}
	return words
}
