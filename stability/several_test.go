package stability_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/testcases"
)

func TestComparisonsInSeveralVariables(t *testing.T) {
	names := [...]string{
		asymptotic.RelationUndecided: "undecided", asymptotic.LittleO: "o", asymptotic.Theta: "Theta", asymptotic.LittleOmega: "omega",
		asymptotic.BigO: "O", asymptotic.BigOmega: "Omega", asymptotic.Incomparable: "incomparable", asymptotic.RelationDepends: "depends",
	}
	for _, row := range testcases.Read(t, "compare-several.tsv") {
		report, err := checker(t, row["options"]).Compare(t.Context(), row["input"], "")
		require.NoError(t, err, row["input"])
		assert.Equal(t, row["relation"], names[report.Relation], "%s: %s", row["input"], report.Obstacle)
	}
}

func TestClaimsInSeveralVariables(t *testing.T) {
	for _, c := range [][4]string{
		{"n + d = O(n)", "", "false", "along d = n²"},
		{"n + d = O(n)", "--assume d<=n", "true"},
		{"(n+d)^2 = n^2 + O(n*d)", "--assume d<=n", "true"},
		{"n + d ~ n", "--assume d=o(n)", "true"},
		{"n + d ~ n", "--assume d<=n", "false", "along d = n"},
		{"n - d = Theta(n)", "--assume d<=n", "false"},
		{"d = o(n)", "--assume d<=n/3", "false", "along d = n/3"},
		{"d*log(n) = O(n)", "--assume d*log(d)<=n", "true"},
		{"n + d <= n*d", "", "true"},
		{"n*d < n^2", "--assume d<=n", "false", "along d = n"},
		{"O(n) + O(d) = O(max(n, d))", "", "true"},
		{"O(n*d) = O(n^2)", "", "false", "along d = n²"},
		{"O(n*d) = Omega(n)", "", "false"},
		{"Otilde(n*d) = Otilde(n^2 + d^2)", "", "true"},
		{"Otilde(n*d) = O(n*d*log(n)^2)", "", "false"},
		{"sum(d/sqrt(t), t, 1, n) = Theta(d*sqrt(n))", "", "true"},
		{"log(factorial(n)) + d = Theta(n*log(n) + d)", "", "true"},
		{"n^a*d = O(n*d)", "", "depends"},
		{"binomial(n, d) = O(n^d)", "", "undecided", "not made of sums"},
	} {
		report, err := checker(t, "--var n,d "+c[1]).Claim(t.Context(), c[0])
		require.NoError(t, err, c[0])
		assert.Equal(t, c[2], string(report.Truth), "%s: %s", c[0], report.Links[0].Reason)
		assert.Contains(t, report.Links[0].Reason, c[3], c[0])
	}
}

func TestWhereOneBoundBeatsAnother(t *testing.T) {
	for _, c := range [][4]string{
		{"kappa*d ; kappa^1.5*sqrt(d) + kappa*d", "--var kappa,d", "kappa = omega(d)", "never"},
		{"n + n^(3/4)*sqrt(kappa) ; n + kappa", "--var n,kappa", "n = o(kappa^(2/3))", "n = o(kappa^2) and n = omega(kappa^(2/3))"},
		{"H^3*S*A + sqrt(H^2*S*A*T) ; sqrt(H^3*S*A*T)", "--var H,S,A,T", "S = o(T/(H^3*A))", "S = omega(T/(H^3*A))"},
		{"d*sqrt(T) ; sqrt(d*T*log(K))", "--var d,T,K", "d = o(log(K))", "d = omega(log(K))"},
		{"2^d ; n", "--var n,d", "n = omega(2^d)", "n = o(2^d)"},
	} {
		report, err := checker(t, c[1]).Compare(t.Context(), c[0], "")
		require.NoError(t, err, c[0])
		assert.Equal(t, c[2], report.Several.SmallerWhen.String(), c[0])
		assert.Equal(t, c[3], report.Several.LargerWhen.String(), c[0])
	}
}
