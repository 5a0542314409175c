package api

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheChartSaysWhatItLacksOrChose(t *testing.T) {
	for _, c := range []struct {
		query            query
		note, suggestion string
		curves           int
	}{
		{typed("1/n", settings{}), "", "", 8},
		{typed("1/(n", settings{}), "", "", 7},
		{typed("1/T", settings{Var: "T"}), "", "", 8},
		{typed("4L²/(μn)", settings{}), "needs a value for L, μ", "L = 1; μ = 1", 7},
		{typed("O(1/n)", settings{}), "No curve for O(1/n)", "", 7},
		{typed("1/n", settings{Bound: "bkz20"}), "the curves take C = 1", "C = 1", 8},
		{typed("1/n", settings{Bound: "bkz20", Assume: "C > 1"}), "the curves take C = 2", "C = 2", 8},
		{typed("1/n", settings{Bound: "bkz20", Set: "C = 1"}), "", "", 8},
		{typed("n^-α", settings{}), "α = 0.6 from the slider", "α = 0.6", 8},
		{typed("n^-α", settings{Set: "α = 1"}), "only the dotted curve", "", 8},
		{typed("n^-α", settings{Assume: "α < 1/2"}), "0.6 is not allowed", "α = 1/4", 7},
		{typed("n ; n² ; 2^n", settings{}), "", "", 3},
		{typed("x ; x²", settings{As: "x → 0"}), "", "", 2},
		{typed("n^a ; n", settings{Set: "a = 2"}), "", "", 2},
		{typed("n^a ; n", settings{Assume: "a > 1"}), "needs a value for a", "a = 2", 0},
		{typed("T(n) = 2T(n/2) + n ; n²", settings{}), "has no values", "", 2},
		{typed("O(n) ; n", settings{}), "no one curve", "", 0},
		{typed("x ; x²", settings{As: "x → 1"}), "to 0 from above", "", 0},
		{typed("n = O(n²)", settings{}), "", "", 0},
		{typed("1/n", settings{Delta: "2"}), "No chart: “δ”", "", 0},
	} {
		answer := post[chartAnswer](t, "chart", chartRequest{query: c.query, Alpha: "0.6"})
		assert.Contains(t, answer.Note, c.note)
		assert.Equal(t, c.note == "", answer.Note == "", answer.Note)
		assert.Equal(t, c.suggestion, answer.Suggestion, c.query.Rate)
		if assert.Equal(t, c.curves > 0, answer.Chart != nil, c.query.Rate) && c.curves > 0 {
			assert.Equal(t, c.curves, strings.Count(answer.Chart.SVG, `class="curve"`), "%+v", c.query)
		}
	}
}

func TestTheLegendOfARankingGivesWhatIsProvedAndNotWhatIsSeen(t *testing.T) {
	answer := post[chartAnswer](t, "chart", chartRequest{query: typed("(log n)^9 ; n^0.1 ; n^0.01", settings{}), Off: []string{"f2"}})
	require.NotNil(t, answer.Chart, answer.Note)
	var words []string
	for _, entry := range answer.Chart.Legend {
		words = append(words, entry.Words)
	}
	assert.Equal(t, []string{"smallest order", "largest order", "rank 2"}, words)
	assert.Equal(t, 2, strings.Count(answer.Chart.SVG, `class="curve"`))
}
