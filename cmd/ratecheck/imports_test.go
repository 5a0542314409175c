package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/ratecheck/ratecheck"

// layer returns the row of a package. It may depend only on the rows before its own, and on the
// folders that share its entry. The first entry that holds it counts.
func layer(pkg string) (row int, entry string) {
	rows := [][]string{
		{"internal/text"},
		{"expr", "internal/maths/interval", "internal/testcases"},
		{"internal/maths/op", "internal/maths/logpower"},
		{"internal/maths/shape"},
		{"parser", "internal/maths/exact"},
		{"internal/maths/envelope"},
		{"internal/maths/certify", "internal/files"},
		{"eval", "asymptotic"},
		{"internal/maths"},
		{"internal/ask"},
		{"stability"},
		{"internal/course/question", "internal/course/points", "internal/course/scan"},
		{"internal/course/records"},
		{"internal/course/keyfile", "internal/course/roster"},
		{"answerkey"},
		{"internal/course/grading"},
		{"internal/show"},
		{"internal/course/exam", "internal/app/flags"},
		{"internal/app/questions", "internal/app/repl"},
		{"internal/app/web"},
		{"internal/app/cli"},
		{"cmd", "bench"},
	}
	for row, entries := range rows {
		if i := slices.IndexFunc(entries, func(e string) bool { return strings.HasPrefix(pkg+"/", e+"/") }); i >= 0 {
			return row, entries[i]
		}
	}
	return -1, ""
}

// dependencies lists which of this module's packages each one imports, directly or not.
func dependencies(t *testing.T, environment string) map[string][]string {
	t.Helper()
	listing, code := shell(t, root, environment+` go list -e -f '{{.ImportPath}} {{join .Deps " "}}' ./... 2>/dev/null`)
	require.Zero(t, code)
	imports := map[string][]string{}
	for line := range strings.Lines(listing) {
		var own []string
		for path := range strings.FieldsSeq(line) {
			if pkg, ok := strings.CutPrefix(path, module+"/"); ok {
				own = append(own, pkg)
			}
		}
		if len(own) > 0 {
			imports[own[0]] = own[1:]
		}
	}
	require.Contains(t, imports, "stability")
	return imports
}

func TestImportsRunOneWay(t *testing.T) {
	for _, platform := range []string{"", "GOOS=js GOARCH=wasm"} {
		for pkg, imports := range dependencies(t, platform) {
			row, entry := layer(pkg)
			assert.NotEqual(t, -1, row, "%s needs a row in the table of layers", pkg)
			for _, imported := range imports {
				importedRow, importedEntry := layer(imported)
				assert.True(t, importedRow < row || importedEntry == entry, "%s must not depend on %s", pkg, imported)
			}
		}
	}
}

// The engine and the evaluator test each other, which works only while they are independent.
func TestEngineAndEvaluatorAreIndependent(t *testing.T) {
	imports := dependencies(t, "")
	assert.NotContains(t, imports["asymptotic"], "eval")
	assert.NotContains(t, imports["eval"], "asymptotic")
}

func TestAnotherModuleCanImportTheLibrary(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	here, err := filepath.Abs(root)
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS("testdata/consumer")))

	output, code := shell(t, folder, `set -e
		go mod init example.org/consumer 2>/dev/null
		go work init . '`+here+`'
		go run . 2>&1 | grep -v '^go: downloading'`)
	assert.Zero(t, code)
	assert.Equal(t, "log(n)/n yes\nlog(n)/sqrt(n) no\n", output)
}
