package answerkey

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/stability"
)

func TestFillWritesTheFileAsItsFormatWould(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"a.csv": {
			"rate,answer,n,gap,ask\n1/n,,,,\n1/n,,10^4\n1/n,,,0.01\nn^-α\n1/√n,yes\nO(1/√n),\n1/2+1/n,,,,limit\n",
			"rate,answer,n,gap,ask\n1/n,yes,,,\n1/n,0.0368,10^4\n1/n,135008,,0.01\nn^-α,alpha > 1/2\n1/√n,yes\nO(1/√n),\n1/2+1/n,'1/2,,,limit\n",
		},
		"german.csv": {"\ufeffRate;N;Answer\r\n1/n;10000;\r\n", "\ufeffRate;N;Answer\r\n1/n;10000;0,0368\r\n"},
		"turned.md":  {"|βₙ|T/n|1/√n|\n|-|-|-|\n|answer|\n", "|βₙ|T/n|1/√n|\n|-|-|-|\n|answer| T = o(√n) | no |\n"},
		"binary.csv": {"rate,answer\n1/n,1\n1/√n,\n", "rate,answer\n1/n,1\n1/√n,0\n"},
		"digits.csv": {"rate,answer,n,digits\n1/n,,10000,5\n", "rate,answer,n,digits\n1/n,0.036816,10000,5\n"},
		"growth.csv": {
			"rate,f,g,claim,answer\n,n,n^2,,\n,,,n = o(n),\nT(n) = 4T(n/2) + n\n\"sum(1/k,k,1,inf)\"\n",
			"rate,f,g,claim,answer\n,n,n^2,,f = o(g)\n,,,n = o(n),false\nT(n) = 4T(n/2) + n,,,,Theta(n^2)\n\"sum(1/k,k,1,inf)\",,,,diverges\n",
		},
		"grid.csv":  {"f,g,O,o,Θ\nn,2n\nn,n^2,yes,,\nn,n^2,no,,\n", "f,g,O,o,Θ\nn,2n,yes,no,yes\nn,n^2,yes,yes,no\nn,n^2,no,,\n"},
		"ticks.csv": {"f,g,O,o,Θ\nn,2n,,,\nn,n^2,x,x,\n", "f,g,O,o,Θ\nn,2n,x,,x\nn,n^2,x,x,\n"},
		"a.tex": {
			`\begin{tabular}{ll} rate & key \\ $q^n$ & \\ \end{tabular}`,
			`\begin{tabular}{ll} rate & key \\ $q^n$ & $q < 1$ \\ \end{tabular}`,
		},
	} {
		filled, err := readText(t, name, c.before).Fill(t.Context(), stability.Settings{}, nil)
		require.NoError(t, err)
		assert.Equal(t, c.after, string(filled), name)
	}
}

func TestWhateverIsFilledChecksAsRight(t *testing.T) {
	rates := []string{"sum(eta_t,t,1,T)/n", "e_n/n", "pi_n/n", "T(n)/n", "1/(λn)", "q^n", "n^-a + n^-b", "T log(T+1)/n", "1/T + T/n", "T^2/n + 1/(T sqrt(n))",
		"sum(1/k^p,k,1,inf)", "sum((-1)^k/k,k,1,inf)", "T(n) = 2T(n/2) + n", "T(n) <= 2T(n/2) + n", "m^-a", "n^-0.5 log(n)^b", "O(1/√n)"}
	for name, layout := range map[string][2]string{
		"a.csv": {"rate;answer\n", "%s;\n"},
		"a.md":  {"rate|answer\n-|-\n", "%s| |\n"},
		"a.tex": {`\begin{tabular}{ll} rate & answer \\`, ` $%s$ & \\`},
	} {
		content := layout[0]
		for _, rate := range rates {
			content += fmt.Sprintf(layout[1], rate)
		}
		if name == "a.tex" {
			content += `\end{tabular}`
		}
		var blank []string
		copied, err := readText(t, name, content).Fill(t.Context(), stability.Settings{}, func(r Result, filled bool) error {
			if !filled {
				blank = append(blank, r.Rate+": "+r.Reason)
			}
			return nil
		})
		require.NoError(t, err)
		assert.Equal(t, []string{"O(1/√n): left blank: the question has no single answer: the bound vanishes for 1/n, but not for 1/√n"}, blank, name)
		assert.Equal(t, strings.Repeat("ok ", len(rates)-1)+"error", statuses(results(t, readText(t, name, string(copied)))), string(copied))
	}
}

func TestFillAWorkbook(t *testing.T) {
	key, err := Open(testcases.Path("keys/draft.xlsx"))
	require.NoError(t, err)
	filled, err := key.Fill(t.Context(), stability.Settings{Digits: 2}, nil)
	require.NoError(t, err)

	key, err = Read("", bytes.NewReader(filled))
	require.NoError(t, err)
	all := results(t, key)
	assert.Equal(t, "ok ok ok ok", statuses(all))
	assert.Equal(t, "0.037", all[1].Answer)
}
