package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

type flagValues = flags.Values

type parsedLine struct {
	line, command string
	args          []string
	values        flagValues
}

func (want parsedLine) check(t *testing.T, in *invocation) {
	t.Helper()
	assert.Equal(t, want.command, in.command.name, want.line)
	assert.Equal(t, want.args, in.args, want.line)
	if want.values == nil {
		assert.Empty(t, in.values, want.line)
	} else {
		assert.Equal(t, want.values, in.values, want.line)
	}
}

func TestCommandLines(t *testing.T) {
	for _, want := range []parsedLine{
		{"", "check", nil, nil},
		{"1/n logn cn", "check", []string{"1/n", "logn", "cn"}, nil},
		{"--json check 1/n", "check", []string{"1/n"}, flagValues{"json": {"", ""}}},
		{"--delta 0.1 gap --n=5 1/n", "gap", []string{"1/n"}, flagValues{"delta": {"0.1"}, "n": {"5"}}},
		{"--var limit 1/n", "check", []string{"1/n"}, flagValues{"var": {"limit"}}},
		{"1/n -M 2 -M3 -M=4 --M 5", "check", []string{"1/n"}, flagValues{"M": {"2", "3", "4", "5"}}},
		{"1/n --set=T=n --set L=-1 -delta -1", "check", []string{"1/n"}, flagValues{"set": {"T=n", "L=-1"}, "delta": {"-1"}}},
		{"1/n --δ 0.1", "check", []string{"1/n"}, flagValues{"delta": {"0.1"}}},

		// An expression may begin with a minus sign.
		{"-1/n", "check", []string{"-1/n"}, nil},
		{"limit -n -n^2 -M/n --1/n --n^2 '-log n'", "limit", []string{"-n", "-n^2", "-M/n", "--1/n", "--n^2", "-log n"}, nil},
		{"limit -- --n -h --json", "limit", []string{"--n", "-h", "--json"}, nil},
		{"eval -n --n 5", "eval", []string{"-n"}, flagValues{"n": {"5"}}},
		{"eval n -n 5", "eval", []string{"n"}, flagValues{"n": {"5"}}},

		// --n takes several values, but not the rate.
		{"gap 1/n --n 10 e^9 --n 7", "gap", []string{"1/n"}, flagValues{"n": {"10", "e^9", "7"}}},
		{"gap --n 10 10^4 1e100 1/n", "gap", []string{"1/n"}, flagValues{"n": {"10", "10^4", "1e100"}}},
		{"gap --n 1 2 3 1/n", "gap", []string{"1/n"}, flagValues{"n": {"1", "2", "3"}}},
		{"gap --n 10 100", "gap", nil, flagValues{"n": {"10", "100"}}},
		{"gap --n 10 1 -M 2", "gap", []string{"1"}, flagValues{"n": {"10"}, "M": {"2"}}},
		{"eval --n 10 20 n", "eval", []string{"n"}, flagValues{"n": {"10", "20"}}},
		{"gap --n 10 0.01", "gap", []string{"0.01"}, flagValues{"n": {"10"}}},
		{"gap --n 10 1e-3", "gap", []string{"1e-3"}, flagValues{"n": {"10"}}},
		{"eval --n 10 2^10", "eval", []string{"2^10"}, flagValues{"n": {"10"}}},

		{"gap 1/n -h", "help", []string{"gap"}, nil},
		{"--version", "version", nil, nil},
	} {
		var in invocation
		require.NoError(t, in.parseArgs(testcases.Words(want.line)), want.line)
		want.check(t, &in)
	}
}

func TestListsOfSizes(t *testing.T) {
	for given, want := range map[string][]string{
		"100,1000":          {"100", "1000"},
		"10, 10^4,":         {"10", "10^4"},
		"10,000":            {"10000"},
		"1,250,000":         {"1250000"},
		"binomial(10,3),20": {"binomial(10,3)", "20"},
		`10\,000`:           {`10\,000`},
	} {
		sizes, err := flagValues{"n": {given}}.Sizes()
		require.NoError(t, err)
		assert.Equal(t, want, sizes)
	}
}

func TestEveryCommandHasHelpWhoseExamplesParse(t *testing.T) {
	for _, c := range commands() {
		assert.NotEmpty(t, c.summary, c.name)
		assert.NotEmpty(t, c.examples, c.name)
		for _, example := range c.examples {
			var in invocation
			require.NoError(t, in.parseArgs(testcases.Words(example)), example)
			assert.Equal(t, c.name, in.command.name, example)
		}
	}
}

// A flag may stand before its command, where only its name can say whether a value follows.
func TestFlagsOfOneNameAgreeOnTakingAValue(t *testing.T) {
	all := everyFlag(commands())
	for _, f := range all {
		first, _ := all.Find(f.Name)
		assert.Equal(t, first.Value == "", f.Value == "", f.Name)
	}
}

func TestShortRatesAreNotTakenForMistypedCommands(t *testing.T) {
	for _, rate := range []string{"logn", "lnn", "lgn", "sqrtn", "expn", "sinn", "cosn", "nlogn", "cLn", "eta", "beta", "exp"} {
		assert.Empty(t, mistypedCommand(rate), rate)
	}
}

func TestCompletion(t *testing.T) {
	table := append(commands(), command{name: "open", operands: fileOperands, flags: flags.List{{Name: "to", Value: "F", Path: true}}})
	for _, c := range []struct{ words, want []string }{
		{[]string{"com"}, []string{"compare", "completion"}},
		{[]string{"--json", "li"}, []string{"limit", "list"}},
		{[]string{"gap", "1/n", "--d"}, []string{"--delta", "--digits"}},
		{[]string{"1/n", "--bound", "fv"}, []string{"fv18", "fv19"}},
		{[]string{"solve", "--algorithm", "mean"}, []string{"mean-squared", "mean-absolute"}},
		{[]string{"help", "n"}, []string{"notation"}},
		{[]string{"gap", "--delta", ""}, nil},
		{[]string{"1/n", "li"}, nil},
		{[]string{"open", ""}, []string{filesMark}},
		{[]string{"open", "--t"}, []string{"--to"}},
		{[]string{"open", "--to", ""}, []string{filesMark}},
	} {
		assert.Equal(t, c.want, complete(table, c.words), c.words)
	}
}
