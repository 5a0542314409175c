package browsertest

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func (p tab) tick(question int, answer rune) {
	p.t.Helper()
	p.click(fmt.Sprintf("[name=question-%d][value=%c]", question, answer))
}

func TestTakingTheQuiz(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		p.click("[data-view=quiz]")
		for question, answer := range "yyyynn" { // the second, 1/√n, is wrong
			assert.Equal(t, []string{"true"}, p.each("#reveal", "disabled"))
			p.tick(question, answer)
			assert.Empty(t, p.each("#quiz .tag, #quiz .curve", "tagName"))
		}
		p.click("#reveal")
		assert.Equal(t, "5 of 6 right.", p.text("#score"))
		assert.Equal(t, []string{"✓ right", "✗ wrong", "✓ right", "✓ right", "✓ right", "✓ right"}, p.each("#quiz .mark", "textContent"))
		assert.Len(t, p.each("#quiz .curve", "tagName"), 6)

		exam := p.each("#questions .formula", "textContent")
		p.click("#draw")
		drawn := p.each("#questions .formula", "textContent")
		assert.NotEqual(t, exam, drawn)
		assert.Empty(t, p.each("#quiz .tag, #quiz .curve, #quiz :checked", "tagName"))
		assert.Equal(t, drawn, open(t, p.link("seed=")).each("#questions .formula", "textContent"))
	})
}

func TestTakingTheQuizByKeyboard(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site+"#view=quiz")
		p.do(chromedp.Focus(chromedp.CSS("[name=question-0]")))
		const yes, no = " " + kb.Tab, kb.ArrowRight + kb.Tab
		p.press(yes + no + yes + yes + no + no + kb.Enter)
		assert.Equal(t, "6 of 6 right.", p.text("#score"))
	})
}
