package stability_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

// settings reads options as the command line has them. It also returns every flag's last value.
func settings(t testing.TB, options string) (stability.Settings, map[string]string) {
	t.Helper()
	var s stability.Settings
	flags := map[string]string{}
	words := testcases.Words(options)
	for i := 0; i < len(words); i += 2 {
		switch flag, value := words[i], words[i+1]; flag {
		case "--set":
			s.Set = append(s.Set, value)
		case "--assume":
			s.Assume = append(s.Assume, value)
		default:
			flags[flag] = value
		}
	}
	s.Var, s.Bound, s.Algorithm, s.Delta, s.M = flags["--var"], flags["--bound"], flags["--algorithm"], flags["--delta"], flags["-M"]
	s.As, s.LogBase = flags["--as"], flags["--log-base"]
	for flag, number := range map[string]*int{"--digits": &s.Digits, "--terms": &s.Terms} {
		if text, given := flags[flag]; given {
			var err error
			*number, err = strconv.Atoi(text)
			require.NoError(t, err)
		}
	}
	return s, flags
}

func checker(t testing.TB, options string) *stability.Checker {
	t.Helper()
	s, _ := settings(t, options)
	c, err := stability.New(s)
	require.NoError(t, err, options)
	return c
}

func check(t testing.TB, rate, options string) *stability.CheckReport {
	t.Helper()
	report, err := checker(t, options).Check(t.Context(), rate)
	require.NoError(t, err, "%s %s", rate, options)
	return report
}

func solve(t testing.TB, rate, options string) *stability.SolveReport {
	t.Helper()
	_, flags := settings(t, options)
	report, err := checker(t, options).Solve(t.Context(), rate, flags["--for"])
	require.NoError(t, err, "%s %s", rate, options)
	return report
}

func parse(t testing.TB, text string) *expr.Expr {
	t.Helper()
	reading, err := parser.Parse(text)
	require.NoError(t, err, text)
	return reading.Expr
}
