package browsertest

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBackAndReloadKeepWhatWasTyped(t *testing.T) {
	p := openServer(t, "")
	// Each change is followed at once by what could lose it.
	p.run(typing("#rate", "3/n") + query("#examples button") + ".click();" + query("[data-view=quiz]") + ".click()")
	p.settle()
	drawn := p.rates()
	p.travel(-1)
	assert.Equal(t, []string{"log n/√n"}, p.each("#rate", "value"))
	p.travel(-1)
	assert.Equal(t, []string{"3/n"}, p.each("#rate", "value"))
	assert.Equal(t, "yes", p.verdict())

	p.run(typing("#rate", "4/n") + "history.forward()")
	p.until(query("#rate") + `.value === "log n/√n"`)
	p.travel(1)
	assert.Equal(t, drawn, p.rates())
	p.travel(-2)
	assert.Equal(t, []string{"4/n"}, p.each("#rate", "value"))

	p.reloadAfter(typing("#rate", "5/n"))
	assert.Equal(t, []string{"5/n"}, p.each("#rate", "value"))
	p.link("5%2Fn")

	p.click("[data-view=key]")
	p.reloadAfter(typing("#key-text", "rate,answer\n1/n,no"))
	assert.Equal(t, []string{"wrong"}, p.statuses())
}

// These links were made by the first release, or stand in its manual.
func TestReleasedLinksOpenAsTheyDid(t *testing.T) {
	p := openServer(t, "#rate=1/√n&bound=bkz20&set=C=1")
	assert.Equal(t, "yes", p.verdict())
	assert.Len(t, p.each(curves, "tagName"), 8)

	p.follow("theme=dark&rate=2L%C2%B2%CE%B7T%2Fn%20%2B%20n%5Eb&alpha=0.75&delta=0.01&M=3&to=10%5E4&bound=own" +
		"&formula=%CE%B2%20%2B%20M%2Fn&set=L%20%3D%201%3B%20%CE%B7%20%3D%201%2C%20T%20%3D%20%E2%88%9An&assume=b%20%3C%200&off=2.alpha")
	assert.Equal(t, []string{"dark", "2L²ηT/n + n^b", "L = 1; η = 1, T = √n", "b < 0", "0.75", "own", "0.01", "3", "10^4", "β + M/n"},
		p.each("#theme, #rate, #set, #assume, #alpha, #bound, #delta, #M, #to, #formula", "value"))
	assert.Equal(t, "yes", p.verdict())
	assert.Equal(t, []string{"curve-2", "curve-alpha"}, p.each("#legend input:not(:checked)", "id"))

	p.follow("rate=1/n+1&view=nonsense")
	assert.Equal(t, "no", p.verdict())

	for rate, verdict := range map[string]string{"1/√n → 0": "no", "Δ ≤ 1/n": "yes"} {
		p.follow("rate=" + url.PathEscape(rate) + "&delta=0.01&M=3")
		assert.Equal(t, verdict, p.verdict(), rate)
		assert.Contains(t, p.text("#report"), "δ = 0.01, M = 3")
		assert.Len(t, p.each(curves, "tagName"), 8)
	}

	p.follow("view=quiz&seed=7")
	assert.Equal(t, []string{"3/log n", "1/(√n·log n)", "√n/(n + 8)", "log n/n^0.51", "8·log n/n", "log n/(3√n)"}, p.rates())
	p.follow("view=quiz&answers=ynyynn&revealed=1")
	assert.Equal(t, "6 of 6 right.", p.text("#score"))
	p.follow("view=key")
	assert.True(t, value[bool](p, anyVisible("#key-text")))
}

func TestALinkSaysWhichQuestionItAsks(t *testing.T) {
	p := openServer(t, "")
	p.enter("#rate", "1/√n → 0")
	shared := open(t, p.link("%E2%86%92%200&question=auto"))
	assert.Equal(t, []string{"claim"}, shared.each("#report", "dataset.question"))

	p.follow("rate=1/n&gap=0.01")
	assert.Equal(t, []string{"samples"}, p.each("#report", "dataset.question"), "no released link has a target gap")
}
