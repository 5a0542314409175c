package cli

import (
	goflag "flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/repl"
)

var update = goflag.Bool("update", false, "rewrite the sittings in the docs with the true output")

func TestTypedLinesNeedNoQuotes(t *testing.T) {
	for _, want := range []parsedLine{
		{"log n / √n", "check", []string{"log n / √n"}, nil},
		{`\frac{\log n}{n} \; + 1 ; 1/n`, "check", []string{`\frac{\log n}{n} \; + 1`, "1/n"}, nil},
		{`check 'log n/n' "1 / n" 2/n`, "check", []string{"log n/n", "1 / n", "2/n"}, nil},
		{"β_n = 1/n", "check", []string{"β_n = 1/n"}, nil},
		{"β = 0", "check", []string{"β = 0"}, nil},
		{"limit - n + 1", "limit", []string{"- n + 1"}, nil},
		{"compare n log n ; n^2", "compare", []string{"n log n", "n^2"}, nil},
		{"gap log n/n --n 100 10 ^ 4", "gap", []string{"log n/n"}, flagValues{"n": {"100", "10 ^ 4"}}},
		{"gap log n/n -n 100", "gap", []string{"log n/n"}, flagValues{"n": {"100"}}},
		{"gap --n 100 1000 log n/n", "gap", []string{"log n/n"}, flagValues{"n": {"100", "1000"}}},
		{"gap --n 100 2 log n/n", "gap", []string{"2 log n/n"}, flagValues{"n": {"100"}}},
		{"T / n --set T = log n --brief", "check", []string{"T / n"}, flagValues{"set": {"T = log n"}, "brief": {""}}},
		{"--assume b < -1 --assume b real log^b n", "check", []string{"log^b n"}, flagValues{"assume": {"b < -1", "b real"}}},
		{"--set='T = log n' T / n", "check", []string{"T / n"}, flagValues{"set": {"T = log n"}}},
		{"--algorithm gd --set T = n log n", "check", nil, flagValues{"algorithm": {"gd"}, "set": {"T = n log n"}}},
		{"list sgd erm", "list", []string{"sgd", "erm"}, nil},
		{"gap 1/n n=10^4 delta=0.05", "gap", []string{"1/n"}, flagValues{"n": {"10^4"}, "delta": {"0.05"}}},
		{"gap L log n/n at n = 100, δ = 0.01, L=2", "gap", []string{"L log n/n"}, flagValues{"n": {"100"}, "delta": {"0.01"}, "set": {"L=2"}}},
		{"samples 1/n gap=0.01", "samples", []string{"1/n"}, flagValues{"gap": {"0.01"}}},
		{"4L²/n L=2 M=3", "check", []string{"4L²/n"}, flagValues{"set": {"L=2"}, "M": {"3"}}},
		{"1/n, 1/√n, max(1/n, 1/n²)", "check", []string{"1/n", "1/√n", "max(1/n, 1/n²)"}, nil},
		{"n log n=O(n^2)", "claim", []string{"n log n=O(n^2)"}, nil},
		{"n ≪ n log n ; 2^n = O(n!)", "claim", []string{"n ≪ n log n", "2^n = O(n!)"}, nil},
		{`\lim_{x\to 0} sin x/x`, "limit", []string{`\lim_{x\to 0} sin x/x`}, nil},
		{"limit T(n) = 2T(n-1) - 1; T(1) = 1", "limit", []string{"T(n) = 2T(n-1) - 1; T(1) = 1"}, nil},
		{"T(n) = 2T(n/2) + n", "limit", []string{"T(n) = 2T(n/2) + n"}, nil},
		{"f(n) = n and g(n) = n^2", "compare", []string{"f(n) = n and g(n) = n^2"}, nil},
	} {
		in := invocation{console: console{atPrompt: true}}
		require.NoError(t, in.readTyped(repl.Words(want.line), nil), want.line)
		want.check(t, &in)
	}
}

func TestCompletionAtThePrompt(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("exam.csv", nil, 0o600))
	for text, want := range map[string][]string{
		"sam":              {"samples "},
		"uns":              {"unset "},
		"set d":            {"delta ", "digits "},
		"set bound b":      {"bkz20 "},
		"gap log n/n --de": {"--delta "},
		"1/sq":             {"sqrt("},
		"gap n^-al":        {"alpha"},
		"key ex":           {"exam.csv"},
	} {
		_, candidates := repl.New(prompted{}, nil).Complete(text)
		assert.Equal(t, want, candidates, text)
	}
}

// A sitting in a transcript or in the manual is a text block that starts at the prompt.
func TestSittings(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"testdata/*.md", "../../../*.md", "../../../docs/*.md"} {
		found, err := filepath.Glob(pattern)
		require.NoError(t, err)
		paths = append(paths, found...)
	}
	require.NotEmpty(t, paths)
	const lead = "ratecheck> "
	block := regexp.MustCompile("(?ms)^```text\n" + lead + ".*?^```")
	for _, path := range paths {
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		actual := block.ReplaceAllStringFunc(string(page), func(fenced string) string {
			var screen strings.Builder
			s := repl.New(newPrompted(&screen, &screen), nil)
			for line := range strings.Lines(fenced) {
				if typed, ok := strings.CutPrefix(line, lead); ok {
					screen.WriteString(line)
					s.Execute(t.Context(), typed, new(repl.Replies))
				}
			}
			return "```text\n" + screen.String() + "```"
		})
		if *update && actual != string(page) {
			require.NoError(t, os.WriteFile(path, []byte(actual), 0o644))
			continue
		}
		assert.Equal(t, string(page), actual, "if the change to %s is right, rerun with -update", path)
	}
}
