package browsertest

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/ratecheck/ratecheck/internal/show/plot"
)

const (
	curves    = "#explore-chart .curve"
	alphaTag  = "#curve-alpha + .entry .tag"
	ownTag    = "#curve-own + .entry .tag"
	readout   = "#explore-chart .readout"
	chartArea = "#explore-chart .stage"
)

func (p tab) verdict() string {
	p.t.Helper()
	return value[string](p, query("#report")+".dataset.verdict")
}

// path returns the path data of the curve in a style.
func (p tab) path(style plot.Style) []string {
	p.t.Helper()
	return p.each(fmt.Sprintf("%s[data-style='%d'] path:first-child", curves, style), `getAttribute("d")`)
}

func TestTypingARate(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		assert.Equal(t, []string{"vanishes", "does not vanish", "vanishes", "vanishes", "does not vanish", "does not vanish"},
			p.each("#legend .tag", "textContent")[:6])

		p.enter("#rate", "log n/√n")
		assert.Contains(t, p.text("#report .verdict"), "does not vanish")
		assert.NotEmpty(t, p.each("#report .reading mfrac msqrt", "tagName"))
		assert.Contains(t, p.text("#report .gaps"), "22.6")
		assert.Equal(t, p.path(5), p.path(plot.Dashed), "the dashed curve lies on the sixth exam rate")

		p.enter("#rate", "n^-α")
		assert.Equal(t, "depends", p.verdict())
		assert.Contains(t, p.text("#report"), "α > 1/2")
		assert.Equal(t, p.path(plot.Dotted), p.path(plot.Dashed), "α comes from the slider")

		p.enter("#rate", "c/n")
		assert.Empty(t, p.path(plot.Dashed))
		p.click("#fill-values")
		assert.Equal(t, p.path(0), p.path(plot.Dashed), "c = 1 gives 1/n")

		p.enter("#rate", " ")
		assert.Contains(t, p.text("#report"), "Type a rate")

		p.enter("#rate", "1/n)+2")
		assert.Equal(t, ")", p.text("#report mark"))
		assert.Equal(t, []string{"rate"}, p.each("[aria-invalid=true]", "id"))

		assert.Empty(t, value[[]string](p, `performance.getEntriesByType("resource").map((r) => r.name)
			.filter((name) => !name.startsWith(location.origin))`), "the page needs no network")
	})
}

func TestTheSliderCrossesOneHalf(t *testing.T) {
	p := openServer(t, "#alpha=0.52&rate=n^-α")
	assert.Equal(t, "vanishes further out", p.text(alphaTag))
	p.do(chromedp.Focus(chromedp.CSS("#alpha")))
	p.press(kb.ArrowLeft + kb.ArrowLeft)
	assert.Equal(t, "0.5", p.text("#alpha-value"))
	assert.Equal(t, "does not vanish", p.text(alphaTag))
	assert.Equal(t, p.path(1), p.path(plot.Dotted), "the dotted curve lies on 1/√n")
	assert.Equal(t, p.path(1), p.path(plot.Dashed), "and so does the typed rate")
	p.press(kb.ArrowRight)
	assert.Equal(t, "vanishes further out", p.text(alphaTag))
}

func TestControlsAndTheLinkThatKeepsThem(t *testing.T) {
	p := openServer(t, "")
	p.enter("#rate", "1/√n")
	p.enter("#delta", "2")
	assert.Equal(t, []string{"delta"}, p.each("[aria-invalid=true]", "id"))
	p.enter("#delta", "0.01")
	p.enter("#M", "3")
	assert.Contains(t, p.text("#explore-chart figcaption"), "δ = 0.01, M = 3")
	assert.Equal(t, "no", p.verdict())

	p.do(chromedp.Focus(chromedp.CSS("#bound")))
	p.press("e")
	assert.Equal(t, "yes", p.verdict())
	assert.Len(t, p.each(curves, "tagName"), 8)
	p.click("#curve-2")
	assert.Empty(t, p.path(1))

	link, report, shown := p.link("off=2"), p.text("#report"), p.each(curves, "dataset.style")
	shared := open(t, link)
	assert.Equal(t, report, shared.text("#report"))
	assert.Equal(t, shown, shared.each(curves, "dataset.style"))
	assert.Equal(t, []string{"1/√n", "expected", "0.01", "3"}, shared.each("#rate, #bound, #delta, #M", "value"))
}

func TestValuesUnderThePointerAndTheArrowKeys(t *testing.T) {
	p := openServer(t, "#to=10^4")
	corner := value[[]float64](p, "(({right, top}) => [right, top])("+query(chartArea)+".getBoundingClientRect())")
	p.do(chromedp.MouseEvent("mouseMoved", corner[0]-5, corner[1]+100))
	p.until(query(readout) + ".textContent")
	assert.Equal(t, "n = 10⁴", p.text(readout+" b"))
	assert.Contains(t, p.each(readout+" .gap", "textContent"), "0.03682")

	p.do(chromedp.MouseEvent("mouseMoved", 1, 1), chromedp.Focus(chromedp.CSS(chartArea)))
	p.press(kb.Home)
	assert.Equal(t, "n = 10", p.text(readout+" b"))
	p.press(kb.Escape)
	assert.Empty(t, p.text(readout))
}

func TestTypedMarkupStaysText(t *testing.T) {
	const markup = `</svg><b id="planted">x</b>`
	p := openServer(t, "#rate="+url.PathEscape(markup))
	assert.Contains(t, p.text("#report"), markup)
	for _, name := range []string{"delta", "to", "alpha", "bound", "set", "gap", "var", "question", "rate=1/n&set=gap", "view=quiz&seed"} {
		assert.Empty(t, p.each("#planted", "id"), "before %s", name)
		p.follow(name + "=" + url.PathEscape(markup))
	}
	p.click("[data-view=key]")
	p.paste("#key-text", "rate;answer\n"+markup+";yes\n1/n;"+markup)
	assert.Contains(t, p.text("#results"), "planted")
	assert.Empty(t, p.each("#planted", "id"))
}

func TestTheNewestAnswerStays(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		p.run(`const field = ` + query("#rate") + `;
			for (field.value of ["sum(sin(t)^2/t^2, t, 1, n)/√n", "1/log n", "1/(", "1/n^2"]) field.dispatchEvent(new Event("input"))`)
		p.settle()
		assert.Equal(t, "yes", p.verdict())
		assert.Equal(t, []string{"1/n²: vanishes"}, p.each("#curve-own", "ariaLabel"))
	})
}

func TestEveryExampleIsAnswered(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site+"#set=k=1&assume=b<0")
		kinds := []struct {
			name, question, says string
			curves               int
		}{
			{"sample size", "samples", "0.01", 8}, {"claim", "claim", "rue", 0}, {"comparison", "compare", "o", 2},
			{"ranking", "compare", "smallest", 4}, {"limit", "limit", "e", 0}, {"limit at a point", "limit", "0.5", 0},
			{"series", "limit", "1.6449", 0}, {"recurrence", "limit", "log", 0}, {"best parameter", "minimize", "minimum", 0},
		}
		for i, kind := range kinds {
			button := fmt.Sprintf("#kinds button:nth-child(%d)", i+1)
			assert.Equal(t, kind.name, p.text(button))
			p.click(button)
			assert.Equal(t, kind.question, value[string](p, query("#report")+".dataset.question"), kind.name)
			assert.Contains(t, p.text("#report"), kind.says, kind.name)
			assert.Empty(t, p.each("#report :is(.error, .undecided, .warning)", "textContent"), kind.name)
			assert.Len(t, p.each(curves, "tagName"), kind.curves, kind.name)
		}
	})
}

func TestEveryExampleOfTheHelpIsAnswered(t *testing.T) {
	p := openServer(t, "#off=1.2.3.4.5.6.alpha&to=100")
	p.click(".rate-label a")
	for i, example := range p.each("#help button", "textContent") {
		p.run(fmt.Sprintf(`document.querySelectorAll("#help button")[%d].click()`, i))
		p.settle()
		assert.Equal(t, []string{example}, p.each("#rate", "value"))
		assert.NotEmpty(t, p.each("#report .verdict:not(.undecided)", "tagName"), "%s: %s", example, p.text("#report"))
	}
}

func TestWhatAMessageProposesIsAButton(t *testing.T) {
	p := openServer(t, "#rate=1/√n")
	assert.NotContains(t, p.text("#report"), "--")
	p.click("#report .offer")
	assert.Equal(t, "yes", p.verdict())
	assert.Contains(t, p.text("#bound-source"), "Bousquet, Klochkov")
	assert.Len(t, p.each(curves, "tagName"), 8)
	assert.Contains(t, p.text("#chart-note"), "C = 1")

	p.follow("rate=n^-α&assume=α<1/2")
	p.click("#fill-values")
	assert.Equal(t, "no", p.verdict())
	assert.NotEmpty(t, p.path(plot.Dashed))

	p.follow("rate=1/n&set=gap = 0.01")
	p.click("#report .offer")
	assert.Equal(t, []string{"", "0.01"}, p.each("#set, #gap", "value"))
	assert.Equal(t, "samples", value[string](p, query("#report")+".dataset.question"))

	p.follow("rate=1/T")
	p.click("#report .offer")
	assert.Equal(t, "yes", p.verdict())
	assert.True(t, value[bool](p, anyVisible("#var")), "a control that is in use is on show")

	p.follow("bound=own&formula=")
	assert.Equal(t, []string{"formula"}, p.each("[aria-invalid=true]", "id"))
}
