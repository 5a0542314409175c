package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/cli"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

type object = map[string]any

func askJSON(t *testing.T, args ...string) []object {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cli.Run(t.Context(), append(args, "--json"), strings.NewReader(""), &stdout, &stderr)
	assert.Empty(t, stderr.String(), args)
	var objects []object
	for line := range bytes.Lines(stdout.Bytes()) {
		var o object
		require.NoError(t, json.Unmarshal(line, &o), args)
		objects = append(objects, o)
	}
	return objects
}

// eachLeaf visits every value that is no list or object, with the name of the field that holds it.
func eachLeaf(field string, value any, visit func(field string, value any)) {
	switch value := value.(type) {
	case object:
		for name, member := range value {
			eachLeaf(name, member, visit)
		}
	case []any:
		for _, member := range value {
			eachLeaf(field, member, visit)
		}
	default:
		visit(field, value)
	}
}

// Each case gives one object whose fields are documented, whose numbers are strings, and whose
// formulas are explicit ASCII that reads back unchanged.
func TestJSONKeepsItsContractOnEveryCase(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(root, "docs", "commands.md"))
	require.NoError(t, err)
	checkField := func(field string, value any) {
		assert.True(t, bytes.Contains(manual, []byte(field+"`")), "%s is not documented", field)
		switch field {
		case "vacuous", "undecided":
			assert.IsType(t, true, value)
		case "parsed", "substituted", "leading", "order", "rate", "works", "fails", "f", "g":
			for formula := range strings.SplitSeq(value.(string), " ; ") {
				assert.Equal(t, formula, askJSON(t, "parse", formula)[0]["parsed"])
			}
		default:
			assert.IsType(t, "", value, field)
		}
	}

	answerFields := map[string]string{
		"check": "verdict", "limit": "limit", "compare": "relation", "solve": "condition",
		"gap": "vacuous", "samples": "n", "eval": "value", "parse": "parsed",
	}
	for file, command := range map[string]string{
		"notation": "parse", "verdicts-wide": "check", "verdicts-catalogue": "check", "conditions": "check",
		"limits": "limit", "compare": "compare", "schedules": "solve", "numbers-basic": "", "numbers-catalogue": "",
	} {
		for _, row := range testcases.Read(t, file+".tsv") {
			args := []string{command + row["command"]}
			if text := row["input"] + row["expr"]; text != "" {
				args = append(args, text)
			}
			objects := askJSON(t, append(args, testcases.Words(row["options"])...)...)
			require.Len(t, objects, 1, row)
			_, failed := objects[0]["error"]
			_, parsed := objects[0]["parsed"]
			_, answered := objects[0][answerFields[args[0]]]
			assert.Contains(t, objects[0], "input", row)
			assert.Equal(t, [2]bool{!failed, !failed}, [2]bool{parsed, answered}, row)
			eachLeaf("", objects[0], checkField)
		}
	}
}
