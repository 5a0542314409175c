package parser_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// outlined shows all that a text was read as: members in ⟨…⟩, remarks in […].
func outlined(text string, options parser.Options) string {
	s, err := parser.ParseStatement(text, options)
	if err != nil {
		return err.Error()
	}
	shown := []string{s.Var + ":", showParts(s.Parts)}
	kinds := strings.Fields("prose heading citation direction eventually proviso real integer positive even odd")
	for _, r := range s.Remarks {
		detail := r.Text
		switch {
		case r.Limit != nil:
			detail = showApproach(r.Limit)
		case r.Kind == parser.Proviso:
			detail = showParts(r.Parts)
		case r.Names != nil:
			detail = strings.Join(r.Names, ", ")
		}
		shown = append(shown, fmt.Sprintf("[%s %d: %s]", kinds[r.Kind], r.Part, detail))
	}
	return strings.Join(strings.Fields(strings.Join(shown, " ")), " ")
}

func showParts(parts []parser.Part) string {
	var shown []string
	for i, part := range parts {
		if i > 0 {
			shown = append(shown, [...]string{"and", "or", "so"}[part.Joint])
		}
		for j, m := range part.Members {
			if j > 0 {
				shown = append(shown, showLink(part.Links[j-1]))
			}
			shown = append(shown, showMember(m))
		}
	}
	return strings.Join(shown, " ")
}

func showLink(link parser.Link) string {
	text := link.Sign.String()
	if link.Negated {
		text = "not " + text
	}
	if link.Limit != nil {
		text += "(" + showApproach(link.Limit) + ")"
	}
	return text
}

func showMember(m parser.Member) string {
	if m.Expr == nil {
		return "⟨?" + m.Text + "⟩"
	}
	text := "⟨" + m.Expr.String()
	for _, note := range m.Notes {
		if note.Other != nil {
			text += " | " + note.Other.String()
		}
	}
	if m.Limit != nil {
		text = "lim(" + showApproach(m.Limit) + ")" + text
	}
	return text + "⟩"
}

func showApproach(a *parser.Approach) string {
	if a.Point == nil {
		return ""
	}
	return a.Var + " → " + a.Point.String() + [...]string{"-", "", "+"}[a.Side+1]
}

func TestStatements(t *testing.T) {
	for _, name := range []string{"statements.tsv", "recurrences.tsv"} {
		for _, row := range table(t, name) {
			assert.Equal(t, row[1], outlined(row[0], parser.Options{}), row[0])
		}
	}
}

func TestRecurrencesPrintAndReadBack(t *testing.T) {
	for _, row := range table(t, "recurrences.tsv") {
		reading, err := parser.Parse(row[0])
		if err != nil || reading.Expr.Op() != expr.OpRecurrence {
			continue
		}
		requireRoundTrip(t, reading.Expr)
		later := reading.Expr.Recurrence()
		later.At = expr.Mul(expr.Int(2), expr.Symbol("n"))
		requireRoundTrip(t, expr.Div(later.Expr(), expr.Symbol("n")))
	}
}

func TestSpansPointIntoTheText(t *testing.T) {
	const text = `α: \hat{w}_t ≤ \mathrm{log}\,n = \left(1+n\right)^{2}, \text{ for even } n`
	s, err := parser.ParseStatement(text[len("α: "):], parser.Options{})
	require.NoError(t, err)
	part := s.Parts[0]
	assert.Equal(t, []parser.Span{{Text: `\hat{w}_t`, Column: 1}, {Text: `\mathrm{log}\,n`, Column: 13}, {Text: `\left(1+n\right)^{2}`, Column: 31}},
		[]parser.Span{part.Members[0].Span, part.Members[1].Span, part.Members[2].Span})
	assert.Equal(t, parser.Span{Text: "≤", Column: 11}, part.Links[0].Span)
	assert.Equal(t, `\text{ for even } n`, s.Remarks[0].Text)
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		text    string
		options parser.Options
		want    string
	}{
		{"log n + ln n + np.log(n)", parser.Options{}, "n: ⟨log(n) + log(n) + log(n)⟩"},
		{"log n + ln n + log* n", parser.Options{LogBase: expr.Int(2)}, "n: ⟨log(n)/log(2) + log(n) + logstar(n, 2)⟩"},
		{"g(2n) = O(g(n))", parser.Options{Sequences: []string{"g"}}, "n: ⟨g_(2*n)⟩ = ⟨O(g_n)⟩"},
		{"h(n+1) → 0", parser.Options{Sequences: []string{"h"}}, "n: ⟨h_(n + 1)⟩ → ⟨0⟩"},
		{"x → 0 as ε → 0", parser.Options{Var: "k"}, "k: ⟨x⟩ → ⟨0⟩ [direction 0: epsilon → 0]"},
	} {
		assert.Equal(t, c.want, outlined(c.text, c.options))
	}
}

func TestWhatDependsOnAVaryingNameIsASequence(t *testing.T) {
	for _, text := range []string{`\eta_T`, `\mathcal N(\lambda)`, `N(T)`, `f(\sqrt T)`, `C(d, T)`} {
		s, err := parser.ParseStatement(text, parser.Options{Varying: []string{"T", "lambda"}})
		require.NoError(t, err)
		assert.Equal(t, expr.OpSequence, s.Parts[0].Members[0].Expr.Op(), text)
	}
}

func TestBinaryReading(t *testing.T) {
	s, err := parser.ParseStatement("2^(log log n) + ln n = ln n", parser.Options{})
	require.NoError(t, err)
	assert.Equal(t, "2^(log(log(n)/log(2))/log(2)) + log(n)", s.Parts[0].Members[0].Binary.String())
	assert.Nil(t, s.Parts[0].Members[1].Binary)
}

func TestParseApproach(t *testing.T) {
	for text, want := range map[string]string{
		"epsilon -> 0": "epsilon → 0", "as x → 1⁻": "x → 1-", `n \to +\infty`: "n → inf", "x->-inf": "x → -inf", "h ↓ 0": "h → 0+", "x -> pi/2+": "x → pi/2+",
	} {
		approach, err := parser.ParseApproach(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, showApproach(&approach))
	}
	for _, text := range []string{"", "x", "x = 0", "2 → 0", "x → x", "x → 0 → 1", "x →"} {
		_, err := parser.ParseApproach(text)
		assert.Error(t, err, text)
	}
}

// requireStatement checks that any text gives an error with a place, or a statement that is whole.
func requireStatement(t *testing.T, text string, options parser.Options) {
	t.Helper()
	s, err := parser.ParseStatement(text, options)
	if err != nil {
		requirePlaced(t, text, err)
		return
	}
	parts := s.Parts
	for _, remark := range s.Remarks {
		require.Less(t, remark.Part, max(1, len(s.Parts)), text)
		parts = append(slices.Clip(parts), remark.Parts...)
	}
	for _, part := range parts {
		require.Len(t, part.Members, len(part.Links)+1, text)
		for _, m := range part.Members {
			require.Contains(t, text, m.Text)
			if m.Err != nil {
				requirePlaced(t, text, m.Err)
			} else if !strings.HasSuffix(m.Expr.String(), "inf") {
				require.NoError(t, op.Check(m.Expr), text)
			}
		}
	}
	_, err = s.Formula()
	requirePlaced(t, text, err)
	_, err = s.Condition()
	requirePlaced(t, text, err)
}

func TestRandomStatements(t *testing.T) {
	pieces := strings.Split(`n#n#1#0#2#a#x#T(n)#T(n-1)#T(1)#a_n#a_{n+1}#O(n)#∞#+#-#…#=#=#≤#>#≠#∈#→#~#:#,#, #;#.#(#)#[#]#{#}# # and # or #∨# for # if # as `+
		`# is # real# even # otherwise# so # large #\lim#\lim_{x\to0}#_#^#\not#\quad #\\#&#$#\begin{cases}#\end{cases}#\overset{?}#\sum#\prod_{k\ge1}#recurrence(#(0,1)#ℝ`, "#")
	rng := rand.New(rand.NewPCG(5, 6))
	for range 20_000 {
		var text strings.Builder
		for range 1 + rng.IntN(9) {
			text.WriteString(pieces[rng.IntN(len(pieces))])
		}
		require.NotPanics(t, func() { requireStatement(t, text.String(), parser.Options{}) }, text.String())
	}
}

func FuzzStatement(f *testing.F) {
	for _, file := range []string{"statements.tsv", "recurrences.tsv"} {
		for _, fields := range table(f, file) {
			f.Add(fields[0])
		}
	}
	f.Add("1·3·5⋯(2n−1) + 1 + 1/2 + … + 1/n")
	f.Fuzz(func(t *testing.T, text string) { requireStatement(t, text, parser.Options{}) })
}
