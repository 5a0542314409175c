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
	cli.Run(t.Context(), append([]string{"--json"}, args...), strings.NewReader(""), &stdout, &stderr)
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

// readsBack requires that a formula of an answer is read as it is written.
func readsBack(t *testing.T, answer object, field, text string) {
	t.Helper()
	variable := []string{"--var", answer["var"].(string)}
	if answer["truth"] != nil {
		// A claim about names that it defines stands alone only once they are put in.
		if field == "substituted" || answer["substituted"] == nil {
			assert.Equal(t, text, askJSON(t, append([]string{"claim", text}, variable...)...)[0]["parsed"], answer["input"])
		}
		return
	}
	for formula := range strings.SplitSeq(text, " ; ") {
		assert.Equal(t, formula, askJSON(t, append([]string{"parse", formula}, variable...)...)[0]["parsed"], answer["input"])
	}
}

// Each case gives one object, which is an error only if the case expects one. Its fields are
// documented, its numbers are strings, and its formulas are explicit ASCII that reads back unchanged.
func TestJSONKeepsItsContractOnEveryCase(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(root, "docs", "commands.md"))
	require.NoError(t, err)
	answerFields := map[string]string{
		"check": "verdict", "limit": "limit", "compare": "relation", "solve": "condition", "claim": "truth",
		"gap": "vacuous", "samples": "n", "eval": "value", "parse": "parsed",
	}
	for file, command := range map[string]string{
		"notation": "parse", "verdicts-wide": "check", "verdicts-catalogue": "check", "conditions": "check",
		"limits": "limit", "limits-points": "limit", "orders": "limit", "compare": "compare", "claims": "claim",
		"schedules": "solve", "numbers-basic": "", "numbers-catalogue": "",
	} {
		for _, row := range testcases.Read(t, file+".tsv") {
			args := []string{command + row["command"]}
			if text := row["input"] + row["expr"]; text != "" {
				args = append(args, text)
			}
			objects := askJSON(t, append(args, testcases.Words(row["options"])...)...)
			require.Len(t, objects, 1, row)
			answer := objects[0]
			assert.Contains(t, answer, "input", row)
			for _, field := range []string{"parsed", "var", answerFields[args[0]]} {
				assert.Equal(t, row["verdict"] != "error", answer[field] != nil, "%s in %v", field, answer)
			}
			assert.Equal(t, row["verdict"] == "error", answer["error"] != nil, answer)
			delete(answer, "sympy") // its formulas are in another notation
			eachLeaf("", answer, func(field string, value any) {
				assert.True(t, bytes.Contains(manual, []byte(field+"`")), "%s is not documented", field)
				switch field {
				case "vacuous", "undecided", "upper_bound", "up_to_logs":
					assert.IsType(t, true, value)
				case "parsed", "substituted", "leading", "order", "rate", "works", "fails", "f", "g":
					readsBack(t, answer, field, value.(string))
				default:
					assert.IsType(t, "", value, field)
				}
			})
		}
	}
}
