package answerkey

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/stability"
)

func readText(t testing.TB, name, content string) *Key {
	t.Helper()
	key, err := Read(name, strings.NewReader(content))
	require.NoError(t, err)
	return key
}

func results(t testing.TB, key *Key) []Result {
	t.Helper()
	var all []Result
	_, err := key.Check(t.Context(), stability.Settings{}, func(r Result) error {
		all = append(all, r)
		return nil
	})
	require.NoError(t, err)
	return all
}

func statuses(all []Result) string {
	var words []string
	for _, r := range all {
		words = append(words, string(r.Status))
	}
	return strings.Join(words, " ")
}

func TestLayouts(t *testing.T) {
	for name, c := range map[string]struct{ content, want string }{
		"any case and order":     {"KEY,m,N,Expression,DELTA\n0.26,2,800,2/n,5%", "ok"},
		"answer beside solution": {"solution,rate,answer\nthe powers cancel,1/√n,no", "ok"},
		"headings with remarks":  {"Rate (βₙ),Answer (old),Answer,n (samples)\n1/n,0.5,0.037,10000", "ok"},
		"comments and ids":       {"id,rate,answer\n#a3,1/n,no\n# 4,1/n,no\n# old,1/n,no\n#new for 2027", "wrong wrong"},
		"a broken rate alone":    {"rate,answer\nlog n/(n,\n#NAME?,\n#1/n,no", "error error"},
		"turned":                 {"| βₙ | 1/n | 1/√n | 1/log n |\n|-|-|-|-|\n| bound → 0? | yes | no | yes |", "ok ok wrong"},
		"side by side":           {"rate,answer,rate,answer\n1/n,yes,1/√n,yes\n1/n²,yes,,", "ok wrong ok"},
		"a second header":        {"rate,answer\n1/n,yes\n\nanswer,n,rate\n0.037,10000,1/n", "ok ok"},
		"captions and totals":    {"rate;answer;points\nPart A;;\n# checked; twice\n1/n;yes;1\nTotal;;1\nSaved by the exam office", "ok"},
		"a row with no rate":     {"id,rate,answer,points\n1,,yes,1\n2,,,1\n3,1/n,yes,1\nSum,,,3", "error error ok"},
		"another separator":      {"id;rate;answer\n1,1/n,yes\n2;1/n;yes", "error ok"},
		"ones and zeros":         {"rate,answer\n1/n,1\n1/√n,0\n1/n,0", "ok ok wrong"},
		"a lone zero":            {"rate,answer\n1/n,0\n1/n,yes", "error ok"},
		"dashes for blanks":      {"rate,answer,n,delta,points\n1/n,yes,-,–,—", "ok"},
		"bounds":                 {"rate,answer,bound\n1/√n,yes,Expected\n1/n,no,n*beta\n1/n,yes,bkz21", "ok ok error"},
		"δ that moves":           {"rate,answer,delta\n1/√(n log n),no,1/n\n1/n,yes,2", "ok error"},
		"unquoted comma":         {"rate,answer\n1/n,0,037\n\"min(1,1/n)\",yes", "error ok"},
		"decimal commas":         {"rate;answer;n\nn^-0,6;ja\nmin(1,1/n);ja\nn^-α;α > 0,5\n1/n;3,7E-02;10.000", "ok ok ok ok"},
		"quoted decimal commas":  {"rate,answer,n\n\"n^-0,6\",yes\n1/n,\"0,037\",\"10,000\"\n1/n,\"1,234\",10", "ok ok error"},
		"groups of digits":       {"rate\tanswer\tn\tgap\n1/n\t135,008\t\t0,01\n1/n\t0.037\t10 000\n1/n\t0.037\t10,000", "ok ok error"},
		"dates":                  {"rate,answer,M\n1/2/2024,no\n1/n,01. Feb\n1/n,yes,2-Jan", "error error error"},
		"bad points":             {"rate,answer,points\n1/n,yes,many\n1/n,yes,-1\n1/n,yes,2 pts\n1/n,yes,2.5E-01\n1/n,yes,２\n1/n,yes,1e999999", "error error ok ok ok error"},
		"a comma either way":     {"rate;answer\nmax(1/n^2,1/√n,1/n);no\nmax(1/n^2, 1/√n);no\nmin(0,5,1/n);yes", "unclear ok ok"},
		"f and g":                {"f(n),g(n),answer\nn,n^2,O\nn,2n,O\nn^a,n,o\nn,,o\nn,n^(1+(-1)^n),incomparable", "ok wrong unclear error ok"},
		"a grid of ticks":        {"A,B,O,Ω,Θ,solution\nn,n^2,x,,,clear\nn,2n,x,x,\nn^2,n,,X,", "ok wrong ok"},
		"a grid with a gap":      {"f;g;f = O(g);$\\omega$\nn;n^2;yes;\nn;n^2;ja;nein", "error ok"},
		"three kinds of row":     {"rate,f,g,claim,answer\n1/n,,,,yes\n,n,n^2,,o\n-,,,n = O(1),true", "ok ok wrong"},
		"a and b beside a rate":  {"rate,answer,a,b,A\n1/n,yes,1,2,3", "ok"},
		"digits":                 {"rate,answer,n,digits\n1/n,0.04,10000,3\n1/n,0.037,10000,many", "ok error"},
		"an endless cell":        {"rate,answer\n" + strings.Repeat("(", 1e6) + ",yes\n1/n,yes", "error ok"},
	} {
		t.Run(name, func(t *testing.T) {
			all := results(t, readText(t, "", c.content))
			assert.Equal(t, c.want, statuses(all), "%+v", all)
		})
	}
}

func TestAFileWithNoKeyIsAnError(t *testing.T) {
	for content, want := range map[string]string{
		"":                             "columns rate and answer",
		"1/n,yes\n":                    "line 1 looks like a row of a key",
		"\nrate,result\n1/n,yes":       "line 2 has a rate column, but none headed answer",
		"formula,answer\n1/n,yes":      "none headed rate",
		"rate,answer\n,\n":             "no rows under it",
		"rate,answer,n,N\n1/n,yes,1,2": "names a column twice",
		"rate,answer,answer\n1/n,y,n":  "names a column twice",
	} {
		_, err := Read("key.csv", strings.NewReader(content))
		assert.ErrorContains(t, err, want, content)
	}
}

func TestATableThatIsHalfAKeyIsNotSkippedInSilence(t *testing.T) {
	key := readText(t, "a.md", "rate|answer\n-|-\n1/n|yes\n\nrate|anwser\n-|-\n1/n|no\n\nroom|time\n-|-\nA|9")
	assert.Equal(t, 1, key.Len())
	require.Len(t, key.Skipped(), 1)
	assert.Contains(t, key.Skipped()[0], "line 5")
}

func TestRowsWithNoHeaderAreNotSkippedInSilence(t *testing.T) {
	const key = "rate|answer\n-|-\n1/n|yes\n\n"
	for _, content := range []string{
		key + "1/√n|yes\n-|-\n1/log n|yes",
		key + "x|y\n-|-\nT/n|T = o(n)",
		key + "1/√n|1/n\n-|-\nyes|yes",
		"1/√n,yes\nrate,answer\n1/n,yes",
	} {
		warnings := readText(t, "", content).Warnings()
		require.Len(t, warnings, 1, content)
		assert.Contains(t, warnings[0], "no header")
	}
	assert.Empty(t, readText(t, "", key+"date|room\n-|-\n1/2/2027|A\nn/a|1").Warnings())
}

func TestThreeThirdsMakeOne(t *testing.T) {
	key := readText(t, "", "rate,answer,points\n1/n,yes,1/3\n2/n,yes,⅓\n3/n,yes,0.333333333333333")
	summary, err := key.Check(t.Context(), stability.Settings{}, nil)
	require.NoError(t, err)
	assert.Equal(t, "3 rows: all ok; 1 point", summary.String())
}

func TestAResultSaysWhereAndWhy(t *testing.T) {
	r := results(t, readText(t, "", "Final\n\nid,rate,answer\nc,T/n,T = O(√n)"))[0]
	assert.Equal(t, []any{4, "c", "schedule", Wrong, "T = o(√n)", "O for o"}, []any{r.Line, r.ID, r.Ask, r.Status, r.CorrectUnicode, r.Slip})
	assert.Regexp(t, `^T = o\([ -~]+\)$`, r.Correct)
}

func TestSummary(t *testing.T) {
	key := readText(t, "", "rate;answer;points\n1/n;yes;0,1\n1/n;no;0,2\n1/n;;½")
	summary, err := key.Check(t.Context(), stability.Settings{}, nil)
	require.NoError(t, err)
	assert.Equal(t, "3 rows: 1 ok, 1 wrong, 1 error; 0.8 points", summary.String())
	assert.False(t, summary.Passed())
	assert.False(t, Summary{}.Passed())
}

func TestSettingsHoldWhereARowIsSilent(t *testing.T) {
	key := readText(t, "", "rate,answer,n,M\n2/n,0.26,800,\n1/n,0.037,10000,1")
	summary, err := key.Check(t.Context(), stability.Settings{M: "2"}, nil)
	require.NoError(t, err)
	assert.True(t, summary.Passed())

	_, err = key.Check(t.Context(), stability.Settings{Delta: "7"}, nil)
	assert.Error(t, err)
}

func manyRows(count int) string {
	var b strings.Builder
	b.WriteString("rate,answer\n")
	for i := range count {
		fmt.Fprintf(&b, "%d/n,yes\n", i+1)
	}
	return b.String()
}

func TestResultsComeInOrder(t *testing.T) {
	for i, r := range results(t, readText(t, "", manyRows(1000))) {
		require.Equal(t, i+2, r.Line)
	}
}

func TestCheckStops(t *testing.T) {
	key := readText(t, "", manyRows(1000))
	enough := errors.New("enough")
	summary, err := key.Check(t.Context(), stability.Settings{}, func(Result) error { return enough })
	assert.ErrorIs(t, err, enough)
	assert.Equal(t, 1, summary.Rows())

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	summary, err = key.Check(ctx, stability.Settings{}, func(Result) error { cancel(); return nil })
	assert.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, 1, summary.Rows())
}

// FuzzKey holds that any file is refused or has a result for each row, and that no filled-in answer fails.
func FuzzKey(f *testing.F) {
	f.Add("id,rate,answer,n,delta,points\n1,1/n,0.037,10^4,5%,½\n2,T/n,T = o(√n)\n3,n^-α,\n")
	f.Add("rate;ask;answer;gap;tolerance\n1/n;samples;135.008;0,01;1%\n(1+1/n)^n;limit;\n1/n;order;~ 1/n")
	f.Add("| βₙ | $1/n$ | 1/√n |\n|-|-|-|\n| bound → 0? | **yes** | |")
	f.Add(`\begin{tabular}{ll} $\beta_n$ & key \\ $\frac1n$ & \\ $q^n$ & $q \le 1$ \end{tabular}`)
	f.Fuzz(func(t *testing.T, content string) {
		key, err := Read("", strings.NewReader(content))
		if err != nil {
			return
		}
		var filledIn []bool
		copied, err := key.Fill(t.Context(), stability.Settings{}, func(_ Result, filled bool) error {
			filledIn = append(filledIn, filled)
			return nil
		})
		require.NoError(t, err)
		require.Len(t, filledIn, key.Len())
		again := results(t, readText(t, "", string(copied)))
		require.Len(t, again, key.Len())
		for i, r := range again {
			assert.True(t, r.Status == OK || r.Reason != "" && !filledIn[i], "%+v", r)
		}
	})
}

func TestAFormulaInBracketsIsNoHint(t *testing.T) {
	key := readText(t, "", "rate,answer\n(formula),[yes/no]\n(log n/n),(no)\n(n+1)/(n),(n+1)/(n)")
	assert.Len(t, results(t, key), 2)
}
