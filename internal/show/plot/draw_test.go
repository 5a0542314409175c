package plot

import (
	"encoding/xml"
	"io"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readSVG requires well-formed XML, and returns its text and the names of its elements.
func readSVG(t *testing.T, svg string) (text string, elements []string) {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if err != nil {
			require.ErrorIs(t, err, io.EOF)
			return text, elements
		}
		switch token := token.(type) {
		case xml.CharData:
			text += string(token)
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		}
	}
}

func TestTextStaysTextInTheSVG(t *testing.T) {
	const markup = `<b>&"^(<b>)`
	c := chartOf([]float64{0, -1})
	c.Caption, c.Var, c.Ceiling.Label, c.Curves[0].Label = markup+"\x00", markup, markup, markup
	text, elements := readSVG(t, c.Slide())
	assert.Contains(t, text, markup)
	assert.NotContains(t, elements, "b")
}

func TestColourIsOnlyAnAddition(t *testing.T) {
	c := chartOf([]float64{0, -1}, []float64{0, 1})
	assert.NotContains(t, c.Text(Terminal{}), "\x1b")
	coloured := c.Text(Terminal{Colour: true})
	assert.Contains(t, coloured, "\x1b[38;5;166m■")
	plain := strings.NewReplacer("\x1b[38;5;32m", "", "\x1b[38;5;166m", "", "\x1b[0m", "").Replace(coloured)
	assert.Equal(t, c.Text(Terminal{}), plain)
}

func TestAnyCurvesCanBeDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	odd := []float64{math.NaN(), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 0, 1e-300}
	for range 200 {
		curves, length := make([][]float64, 1+random.IntN(MaxCurves)), 2+random.IntN(8)
		for i := range curves {
			scale, offset := math.Pow10(random.IntN(5)), math.Pow10(random.IntN(20))*float64(random.IntN(3)-1)
			for range length {
				height := offset + scale*random.NormFloat64()
				if random.IntN(4) == 0 {
					height = odd[random.IntN(len(odd))]
				}
				curves[i] = append(curves[i], height)
			}
		}
		c, columns := chartOf(curves...), 50+random.IntN(60)
		slide := c.Slide()
		readSVG(t, slide)
		require.NotRegexp(t, `NaN|Inf|%!`, slide, "%v", curves)
		for line := range strings.SplitSeq(c.Text(Terminal{Columns: columns}), "\n") {
			require.LessOrEqual(t, utf8.RuneCountInString(line), columns, "%v", curves)
		}
	}
}

func TestExponentsAreRaisedAndSubscriptsLowered(t *testing.T) {
	plain := strings.NewReplacer(
		`<tspan dy="-4.2" font-size="7.2">`, "[", `</tspan><tspan dy="4.2">&#8202;</tspan>`, "]",
		`<tspan dy="2.2" font-size="7.2">`, "⌊", `</tspan><tspan dy="-2.2">&#8202;</tspan>`, "⌋")
	for text, want := range map[string]string{
		"n^(−3/4)":         "n[−3/4]",
		"log³ n/n^0.51":    "log³ n/n[0.51]",
		"n^α·2^(n^(1/2))":  "n[α]·2[n^(1/2)]",
		"Σ_{t=1}^{2n} 1/t": "Σ⌊t=1⌋[2n] 1/t",
		"n^(cut sho…":      "n^(cut sho…",
	} {
		assert.Equal(t, want, plain.Replace(typeset(text, 10)))
	}
}
