package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/cli"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

// A row gives a command line, one field of its answer, and what may stand there. Besides a value
// that may be "refused", "warned" or "noted".
func TestAnswers(t *testing.T) {
	for _, file := range []string{"answers-misread.tsv", "answers-growth.tsv"} {
		for _, row := range testcases.Read(t, file) {
			args := testcases.Words(row["args"])
			if i := slices.Index(args, "--macros"); i >= 0 {
				args[i+1] = testcases.Path(args[i+1])
			}
			objects := askJSON(t, args...)
			require.Len(t, objects, 1, row)
			said := whatIsSaid(objects[0], row["field"])
			allowed := func(word string) bool { return slices.Contains(said, word) }
			assert.True(t, slices.ContainsFunc(strings.Split(row["expected"], " or "), allowed), "%s: %v", row["args"], objects[0])
		}
	}
}

func whatIsSaid(answer object, field string) []string {
	said := []string{fmt.Sprint(answer[field])}
	if list, ok := answer[field].([]any); ok {
		said[0] = strings.Trim(fmt.Sprint(list), "[]")
	}
	if answer["error"] != nil || said[0] == "undecided" {
		said = append(said, "refused")
	}
	if answer["warnings"] != nil {
		said = append(said, "warned")
	}
	if answer["warnings"] != nil || answer["notes"] != nil {
		said = append(said, "noted")
	}
	return said
}

// Whatever is added to an input is used, refused or reported: the answer never stays as it was.
func TestNothingIsDroppedInSilence(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 3))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	formula := func() string {
		return pick("1/n", "1/√n", "T/n", "n^(-a)", "2^n", "O(1/n)", "sin(n)/n^2", `\frac{\ln n}{n}`, "1/(n+1)", "3")
	}
	relation := func() string {
		return pick(" = ", " ≤ ", " < ", " ≥ ", " ≠ ", " ≪ ", " ≫ ", " ≲ ", " ≍ ", " ~ ", " ≈ ", ` \in `, ` \notin `, " → ")
	}
	remark := func() string {
		return pick(" for even n", " for odd n", " if n ≤ 100", ", n ≥ 2", " for a > 2", ", where T = n", " with high probability", " as n → 0", " as x → 0",
			" as d → ∞", " (for convex losses)", ", a real", " for integer a", " otherwise", " [12]", ` \text{ at best}`, ", T < 5", " unless n is prime")
	}
	additions := []func(string) string{
		func(s string) string { return s + relation() + formula() },
		func(s string) string { return formula() + relation() + s },
		func(s string) string { return s + remark() },
		func(s string) string { return s + pick(", ", "; ", " and ", " or ", " so ", ` \quad , `) + formula() },
		func(s string) string {
			return s + pick(", ", "; ", " and ", " so ") + formula() + relation() + formula()
		},
	}
	answer := func(args []string, text string) []object {
		objects := askJSON(t, append(slices.Clone(args), "--", text)...)
		for _, o := range objects {
			delete(o, "input")
		}
		return objects
	}
	questions := [][]string{
		{"check"}, {"limit"}, {"parse"}, {"gap", "--n", "100"}, {"eval", "--n", "100"}, {"samples", "--gap", "0.5"},
		{"solve", "--for", "T"}, {"compare"}, {"claim"},
	}
	answered := 0
	for range 800 {
		args, text := questions[random.IntN(len(questions))], formula()
		switch args[0] {
		case "compare":
			text += " ; " + formula()
		case "claim":
			text += pick(" ≪ ", " ≤ ", " ~ ") + formula()
		}
		before := answer(args, text)
		if before[0]["error"] != nil {
			continue
		}
		answered++
		longer := additions[random.IntN(len(additions))](text)
		assert.NotEqual(t, before, answer(args, longer), "%s: %q is answered as %q is", args[0], longer, text)
	}
	assert.Greater(t, answered, 500)
}

func TestJSONEscapesWhatCouldSteerATerminal(t *testing.T) {
	const typed = "1/n\x1b[2J\u009b\u202e\x7f"
	var stdout bytes.Buffer
	cli.Run(t.Context(), []string{"--json", typed}, strings.NewReader(""), &stdout, io.Discard)
	assert.False(t, strings.ContainsAny(stdout.String(), "\x1b\u009b\u202e\x7f"), stdout.String())
	assert.Equal(t, typed, askJSON(t, typed)[0]["input"])
}
