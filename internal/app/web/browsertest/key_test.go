package browsertest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (p tab) paste(key string) {
	p.t.Helper()
	p.run(query("#key-text") + fmt.Sprintf(`.select(); document.execCommand("insertText", false, %q)`, key))
	p.settle()
}

// drop drops a file, whose content is an expression in JavaScript.
func (p tab) drop(name, content string) {
	p.t.Helper()
	p.run(fmt.Sprintf(`const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%s], %q));
		document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`, content, name))
	p.settle()
}

func (p tab) statuses() []string {
	p.t.Helper()
	return p.each("#key-rows .mark", "classList[1]")
}

func TestCheckingAKey(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		p.drop("week3.md", `"| rate | answer |\n|---|---|\n| 1/n | no |\n"`)
		assert.Equal(t, []string{"wrong"}, p.statuses())

		p.paste("rate\tanswer\n1/n\tyes\n1/√n\tyes\nO(1/√n)\tyes\n1/(n\tno\n")
		assert.Equal(t, []string{"ok", "wrong", "unclear", "error"}, p.statuses())
		assert.Contains(t, p.text("#key-rows tr:nth-child(2)"), "Right answer: no")
		assert.NotContains(t, p.link("view=key"), "yes", "the key stays out of the link")

		for _, name := range []string{"testdata/keys/excel-german.csv", "testdata/keys/draft.xlsx"} {
			file, err := filepath.Abs("../../../../" + name)
			require.NoError(t, err)
			p.do(chromedp.SetUploadFiles(chromedp.CSS("#key-file"), []string{file}))
			p.until(query("#key-summary") + fmt.Sprintf(".textContent.includes(%q)", filepath.Base(name)))
			assert.Contains(t, p.statuses(), "ok", name)
		}

		p.paste("Dear colleagues")
		assert.Empty(t, p.statuses())
		assert.Equal(t, []string{"score wrong"}, p.each("#key-summary", "className"))

		p.drop("large.csv", "new Uint8Array(2 ** 20 + 1)")
		assert.Contains(t, p.text("#key-summary"), "up to 1 MiB")
	})
}
