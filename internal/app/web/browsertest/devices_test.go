package browsertest

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const longKey = "id,rate,answer\nquestion-one,1/n,yes\nquestion-two,1/√n,yes"

// box is where an element lies on the screen.
type box struct{ Top, Bottom, Height float64 }

func (p tab) box(selector string) box {
	p.t.Helper()
	return value[box](p, "(({top, bottom, height}) => ({Top: top, Bottom: bottom, Height: height}))("+query(selector)+".getBoundingClientRect())")
}

func (p tab) tap(selector string) {
	p.t.Helper()
	p.do(chromedp.Tap(chromedp.CSS(selector)))
}

func (p tab) emulate(media emulation.SetEmulatedMediaParams) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, media)
	require.NoError(p.t, err)
}

func darkness() emulation.SetEmulatedMediaParams {
	return emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}}
}

func TestATouchScreen(t *testing.T) {
	const width, height = 360, 700
	p := openServer(t, "#answers=ynyynn")
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.until(fmt.Sprintf("%s.width.baseVal.value < %d", query(chartArea+" svg"), width))
	fits := func() { assert.LessOrEqual(t, value[int](p, "document.documentElement.scrollWidth"), width) }
	assert.Less(t, p.box("#report .verdict").Bottom, float64(height))
	assert.Greater(t, p.box("#set").Top, 0.0, "Values is on the screen with the verdict")
	assert.Less(t, p.box("#set").Top, p.box("#report .verdict").Top)
	assert.GreaterOrEqual(t, p.box("#alpha").Height, 44.0)

	p.tap(chartArea)
	p.until(query(readout) + ".textContent")
	assert.GreaterOrEqual(t, p.box(readout).Top, p.box(chartArea).Bottom)
	fits()

	p.tap("[data-view=quiz]")
	p.until(query("#reveal:enabled"))
	p.tap("#reveal")
	p.until(query("#score") + ".textContent")
	assert.Positive(t, p.box("#score").Top)
	assert.LessOrEqual(t, p.box("#score").Bottom, float64(height))
	fits()

	p.tap("[data-view=key]")
	p.until(anyVisible("#key"))
	p.paste("#key-text", longKey)
	assert.Equal(t, p.box("#results .status").Height, p.box("#results .id").Height, "an id stays on one line")
	fits()

	p.tap("nav [data-view=help]")
	p.until(anyVisible("#help"))
	fits()
}

func TestPaperGetsTheResultInDarkInkAndNoControls(t *testing.T) {
	p := openServer(t, "#view=key")
	const ink = "getComputedStyle(document.documentElement).color"
	dark := value[string](p, ink)
	p.emulate(darkness())
	assert.NotEqual(t, dark, value[string](p, ink))

	p.paste("#key-text", longKey)
	p.run("window.print = () => (window.printed = true)")
	p.click("#print-result")
	assert.True(t, value[bool](p, "window.printed"))

	paper := darkness()
	paper.Media = "print"
	p.emulate(paper)
	for _, c := range [][2]string{{"view=key", "#results .why"}, {"rate=1/n", "#report .verdict"}, {"view=quiz", "#questions math"}} {
		p.follow(c[0] + "&theme=dark")
		assert.Equal(t, dark, value[string](p, ink))
		assert.True(t, value[bool](p, anyVisible(c[1])), c[1])
		assert.False(t, value[bool](p, anyVisible("nav, textarea, button:not(.offer)")), c[0])
	}
}

func TestTheKeyboardReachesEveryControl(t *testing.T) {
	p := openServer(t, "")
	p.run(`window.unvisited = new Set([...document.querySelectorAll("a, button, input, select, summary, [tabindex='0']")]
			.filter((control) => control.checkVisibility()));
		addEventListener("focusin", (event) => unvisited.delete(event.target))`)
	p.press(strings.Repeat(kb.Tab, value[int](p, "unvisited.size")))
	assert.Zero(t, value[int](p, "unvisited.size"))

	p.do(chromedp.Focus(chromedp.CSS("#curve-1")))
	p.press(" ")
	assert.Empty(t, p.path(0))
	assert.Equal(t, "curve-1", value[string](p, "document.activeElement.id"), "a new legend keeps the focus")
}

func TestAxeFindsNoBarrier(t *testing.T) {
	needBrowser(t)
	axe, err := os.ReadFile("../page/node_modules/axe-core/axe.min.js")
	need(t, err == nil, "axe-core, which npm ci installs in internal/app/web/page")
	p := openServer(t, "#view=key&task=grade")
	p.paste("#key-text", longKey)
	p.run(string(axe))
	for _, fragment := range []string{
		"rate=1/√n&bound=bkz20", "rate=1/√n&theme=dark", "view=help",
		"question=auto&rate=n;n^2;(", "question=auto&rate=n;n^2", "question=auto&rate=n=O(1)",
		"view=quiz&answers=yyyyyy&revealed=1", "view=key&task=grade", "view=key&theme=dark",
	} {
		p.follow(fragment)
		// axe takes a heading that holds only MathML for empty.
		assert.Empty(t, value[[]string](p, `axe.run({preload: false, resultTypes: ["violations"], rules: {"empty-table-header": {enabled: false}}}).then(({violations}) =>
			violations.flatMap(({id, nodes}) => nodes.map(({target, failureSummary}) => [id, target, failureSummary].join(": "))))`), fragment)
	}
}
