package browsertest

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

const (
	ticks    = "#quiz :checked"
	spoilers = "#quiz .tag, #quiz .curve"
)

func (p tab) tick(answers string) {
	p.t.Helper()
	for question, answer := range answers {
		p.click(fmt.Sprintf("[name=question-%d][value=%c]", question, answer))
	}
}

func (p tab) rates() []string {
	p.t.Helper()
	rates := p.each("#questions .choices", "ariaLabel")
	for i, label := range rates {
		rates[i] = strings.TrimSuffix(strings.TrimPrefix(label, "Does the bound vanish for "), "?")
	}
	return rates
}

func TestTakingTheQuiz(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		p.click("[data-view=quiz]")
		assert.Contains(t, p.text("#quiz .hint"), "√n·βₙ → 0")
		drawn := p.rates()
		p.click("#restart")
		exam := p.rates()
		assert.NotEqual(t, exam, drawn, "the first view has shown the verdicts of the exam rates")

		p.tick("yyyyn") // the second, 1/√n, is wrong
		assert.Equal(t, []string{"true"}, p.each("#reveal", "disabled"))
		p.tick("yyyynn")
		assert.Empty(t, p.each(spoilers, "tagName"))
		p.do(chromedp.Click(chromedp.CSS("#reveal")), chromedp.DoubleClick(chromedp.CSS("#clear")))
		p.settle()
		assert.Equal(t, "5 of 6 right.", p.text("#score"), "the second click of a double click does nothing, wherever it lands")
		assert.Equal(t, []string{"✓ right", "✗ wrong", "✓ right", "✓ right", "✓ right", "✓ right"}, p.each("#quiz .mark", "textContent"))
		assert.Len(t, p.each("#quiz .curve", "tagName"), 6)

		p.click("#draw")
		assert.NotEqual(t, exam, p.rates())
		assert.NotEqual(t, drawn, p.rates())
		assert.Empty(t, p.each(spoilers+", "+ticks, "tagName"))
		p.travel(-1)
		assert.Equal(t, "5 of 6 right.", p.text("#score"))
	})
}

func TestTakingTheQuizByKeyboard(t *testing.T) {
	p := openServer(t, "#view=quiz")
	p.do(chromedp.Focus(chromedp.CSS("[name=question-0]")))
	const yes, no = " " + kb.Tab, kb.ArrowRight + kb.Tab
	p.press(yes + no + yes + yes + no + no + kb.Enter)
	p.press(kb.Enter)
	assert.Equal(t, "6 of 6 right.", p.text("#score"))
}

func TestALinkToAQuizCarriesItsSeedAlone(t *testing.T) {
	p := openServer(t, "#view=quiz&answers=yyyyyy&revealed=0")
	assert.Empty(t, p.each(spoilers, "tagName"))
	exam := p.rates()

	p.follow("view=quiz&seed=week3&rate=1/n")
	drawn := p.rates()
	assert.NotEqual(t, exam, drawn)
	p.tick("ynynyn")
	p.click("#reveal")
	p.reloadAfter("")
	assert.Contains(t, p.text("#score"), "of 6 right")
	assert.Equal(t, "#view=quiz&rate=1%2Fn&question=check&seed=week3", value[string](p, "location.hash"))

	link := p.copied("#copy-link")
	assert.True(t, strings.HasSuffix(link, "/#view=quiz&seed=week3"), link)
	shared := open(t, link)
	assert.Equal(t, drawn, shared.rates())
	assert.Empty(t, shared.each(spoilers+", "+ticks, "tagName"))

	shared.run(`delete Navigator.prototype.clipboard`) // as on a lecture hall's plain HTTP
	shared.click("#copy-link")
	assert.Equal(t, link, value[string](shared, "document.activeElement.value"))
}

func TestTicksBelongToTheirRates(t *testing.T) {
	p, n := openBehindNetwork(t, "#view=quiz&answers=yyyyyy")
	arrived, release := n.hold("/api/quiz")
	p.push("#draw")
	<-arrived
	assert.Empty(t, p.rates(), "there is nothing to tick until the new rates have come")
	assert.Equal(t, []string{"true"}, p.each("#reveal", "disabled"))
	release()
	p.settle()
	assert.Len(t, p.rates(), 6)
	assert.Empty(t, p.each(ticks, "tagName"))
}

func TestTryingAgainKeepsTheTicks(t *testing.T) {
	p, n := openBehindNetwork(t, "#view=quiz&answers=ynyynn")
	n.refuse("/api/quiz", http.StatusInternalServerError, 1)
	p.click("#reveal")
	assert.Empty(t, p.text("#score"))
	assert.Len(t, p.each(ticks, "tagName"), 6)
	p.click(tryAgain)
	assert.Equal(t, "6 of 6 right.", p.text("#score"))
}
