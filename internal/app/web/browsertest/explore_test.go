package browsertest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/ratecheck/ratecheck/internal/app/web"
	"github.com/ratecheck/ratecheck/internal/show/plot"
)

const (
	curves    = "#explore-chart .curve"
	alphaTag  = "#curve-alpha + .entry .tag"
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
		assert.Empty(t, p.path(plot.Dashed))
		p.click("#fill-values")
		assert.Equal(t, p.path(0), p.path(plot.Dashed), "α = 1 gives 1/n")

		p.enter("#rate", "1/n)+2")
		assert.Equal(t, ")", p.text("#report mark"))
		assert.Equal(t, []string{"rate"}, p.each("[aria-invalid=true]", "id"))

		assert.Empty(t, value[[]string](p, `performance.getEntriesByType("resource").map((r) => r.name)
			.filter((name) => !name.startsWith(location.origin))`), "the page needs no network")
	})
}

func TestTheSliderCrossesOneHalf(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site+"#alpha=0.52")
		assert.Equal(t, "vanishes further out", p.text(alphaTag))
		p.do(chromedp.Focus(chromedp.CSS("#alpha")))
		p.press(kb.ArrowLeft + kb.ArrowLeft)
		assert.Equal(t, "0.5", p.text("#alpha-value"))
		assert.Equal(t, "does not vanish", p.text(alphaTag))
		assert.Equal(t, p.path(1), p.path(plot.Dotted), "the dotted curve lies on 1/√n")
		p.press(kb.ArrowRight)
		assert.Equal(t, "vanishes further out", p.text(alphaTag))
	})
}

func TestControlsAndTheLinkThatKeepsThem(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		p.enter("#rate", "1/√n")
		p.enter("#delta", "2")
		assert.Equal(t, []string{"delta"}, p.each("[aria-invalid=true]", "id"))
		p.enter("#delta", "0.01")
		p.enter("#M", "3")
		assert.Contains(t, p.text("#explore-chart figcaption"), "δ = 0.01, M = 3")
		assert.Equal(t, "no", p.verdict())

		p.do(chromedp.Focus(chromedp.CSS("#bound")))
		p.press("expected")
		assert.Equal(t, "yes", p.verdict())
		assert.Len(t, p.each(curves, "tagName"), 8)
		p.click("#curve-2")
		assert.Empty(t, p.path(1))

		link, report, shown := p.link("off=2"), p.text("#report"), p.each(curves, "dataset.style")
		shared := open(t, link)
		assert.Equal(t, report, shared.text("#report"))
		assert.Equal(t, shown, shared.each(curves, "dataset.style"))
		assert.Equal(t, []string{"1/√n", "0.01", "3", "expected"}, shared.each("#rate, #delta, #M, #bound", "value"))

		shared.follow("rate=1/n+1&view=nonsense")
		assert.Equal(t, "no", shared.verdict())
	})
}

func TestValuesUnderThePointerAndTheArrowKeys(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site+"#to=10^4")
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
	})
}

func TestTheKeyboardReachesEveryControl(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		p.run(`window.unvisited = new Set([...document.querySelectorAll("button, input, select, .stage")]
				.filter((control) => control.checkVisibility()));
			addEventListener("focusin", (event) => unvisited.delete(event.target))`)
		p.press(strings.Repeat(kb.Tab, value[int](p, "unvisited.size")))
		assert.Zero(t, value[int](p, "unvisited.size"))

		p.do(chromedp.Focus(chromedp.CSS("#curve-1")))
		p.press(" ")
		assert.Empty(t, p.path(0))
		assert.Equal(t, "curve-1", value[string](p, "document.activeElement.id"), "a new legend keeps the focus")
	})
}

func TestAPhoneInTheDark(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		const width = 360
		p := open(t, site)
		const background = "getComputedStyle(document.documentElement).backgroundColor"
		light := value[string](p, background)
		p.emulateDarkness()
		assert.NotEqual(t, light, value[string](p, background))

		p.do(chromedp.EmulateViewport(width, 700))
		p.until(fmt.Sprintf("%s.width.baseVal.value < %d", query(chartArea+" svg"), width))
		for _, view := range []string{"quiz", "key", "explore"} {
			p.click("[data-view=" + view + "]")
			assert.LessOrEqual(t, value[int](p, "document.documentElement.scrollWidth"), width, view)
		}
	})
}

func TestTypedMarkupStaysText(t *testing.T) {
	const markup = `</svg><b id="planted">x</b>`
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site+"#rate="+url.PathEscape(markup))
		assert.Contains(t, p.text("#report"), markup)
		for _, name := range []string{"delta", "to", "alpha", "bound", "set", "view=quiz&seed"} {
			assert.Empty(t, p.each("#planted", "id"), "before %s", name)
			p.follow(name + "=" + url.PathEscape(markup))
		}
		p.click("[data-view=key]")
		p.paste("rate;answer\n" + markup + ";yes\n1/n;" + markup)
		assert.Contains(t, p.text("#key-rows"), "planted")
		assert.Empty(t, p.each("#planted", "id"))
	})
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

func TestAnAnswerThatIsHeldBackNeverShows(t *testing.T) {
	needBrowser(t)
	held, release, sent := make(chan struct{}), make(chan struct{}), make(chan struct{})
	explorer := web.Handler()
	p := open(t, host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if r.URL.Path != "/api/report" || !bytes.Contains(body, []byte(`"rate":"7"`)) {
			explorer.ServeHTTP(w, r)
			return
		}
		defer close(sent)
		answer := httptest.NewRecorder()
		explorer.ServeHTTP(answer, r)
		close(held)
		select {
		case <-release:
		case <-t.Context().Done():
		}
		_, _ = answer.Body.WriteTo(w)
	})))

	p.typeOver("#rate", "7")
	<-held
	p.press("/n")
	assert.Equal(t, "yes", p.verdict(), "7/n does not wait for 7")

	close(release)
	<-sent
	p.run(`await fetch("backend.json")`) // a round trip, by which the late answer has arrived
	assert.Equal(t, "yes", p.verdict())
}
