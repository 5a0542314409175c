package browsertest

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/testcases"
)

const summaries = "#results .score"

func (p tab) paste(box, text string) {
	p.t.Helper()
	p.run(query(box) + fmt.Sprintf(`.focus(); document.activeElement.select();
		document.activeElement.dispatchEvent(new InputEvent("beforeinput")); document.execCommand("insertText", false, %q)`, text))
	p.settle()
}

type file struct{ name, content string }

func (p tab) drop(target string, files ...file) {
	p.t.Helper()
	script := "const dataTransfer = new DataTransfer();"
	for _, f := range files {
		script += fmt.Sprintf("dataTransfer.items.add(new File([Uint8Array.from(atob(%q), (c) => c.charCodeAt(0))], %q));",
			base64.StdEncoding.EncodeToString([]byte(f.content)), f.name)
	}
	p.run(script + query(target) + `.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}))`)
	p.settle()
}

func (p tab) choose(name string) {
	p.t.Helper()
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#key-file"), []string{testcases.Path("keys/" + name)}))
	p.until(query(summaries) + fmt.Sprintf("?.textContent.includes(%q)", name))
	p.settle()
}

// saved presses Save, and returns the name and the text of what the browser is given.
func (p tab) saved() []string {
	p.t.Helper()
	return value[[]string](p, `new Promise((resolve) => {
		let blob;
		URL.createObjectURL = (given) => (blob = given, "");
		HTMLAnchorElement.prototype.click = async function () { resolve([this.download, await blob.text()]) };
		`+query("#save-result")+`.click()})`)
}

func (p tab) statuses() []string {
	p.t.Helper()
	return p.each("#results .mark", "classList[1]")
}

// workbook makes an xlsx file with a sheet for each table, whose cells are parted by commas.
func workbook(t *testing.T, tables ...string) string {
	t.Helper()
	const relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	parts := map[string]string{}
	var sheets, targets string
	for i, table := range tables {
		sheets += fmt.Sprintf(`<sheet name="Sheet%d" sheetId="%[1]d" r:id="s%[1]d"/>`, i+1)
		targets += fmt.Sprintf(`<Relationship Id="s%d" Type="%s/worksheet" Target="sheet%[1]d.xml"/>`, i+1, relations)
		const open, shut = `<c t="inlineStr"><is><t>`, `</t></is></c>`
		cells := strings.NewReplacer(",", shut+open, "\n", shut+"</row><row>"+open).Replace(table)
		parts[fmt.Sprintf("xl/sheet%d.xml", i+1)] = "<worksheet><sheetData><row>" + open + cells + shut + "</row></sheetData></worksheet>"
	}
	parts["xl/workbook.xml"] = `<workbook xmlns:r="` + relations + `"><sheets>` + sheets + "</sheets></workbook>"
	parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + targets + "</Relationships>"
	parts["_rels/.rels"] = `<Relationships><Relationship Id="w" Type="` + relations + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = part.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.String()
}

func TestCheckingKeys(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site)
		p.drop("body", file{"week3.md", "| rate | answer |\n|---|---|\n| 1/n | no |\n"},
			file{"week4.xlsx", workbook(t, "rate,answer\n1/n,yes", "rate,anwser\n1/√n,yes")})
		assert.Equal(t, []string{"wrong", "ok"}, p.statuses())
		assert.Equal(t, []string{"score wrong", "score unclear"}, p.each(summaries, "className"))
		assert.Contains(t, p.text("#results .warning"), "a table is not checked")

		p.do(chromedp.SendKeys(chromedp.CSS("#key-text"), "| 1/n | yes |"))
		p.settle()
		assert.Equal(t, []string{"wrong", "ok", "ok"}, p.statuses(), "a text file is edited in the box")

		p.paste("#key-text", "rate\tanswer\n1/n\tyes\nO(1/√n)\tyes\n1/(n\tno\n1/√n\tyes\n")
		assert.Equal(t, []string{"wrong", "error", "unclear", "ok"}, p.statuses())
		assert.Contains(t, p.text("#results tbody tr"), "Right answer: no")
		assert.Equal(t, "#view=key", value[string](p, "location.hash"), "the key stays out of the link")
		text := p.copied("#copy-result")
		assert.Contains(t, text, "\nLine 5: wrong: 1/√n: yes; Right answer: no")
		assert.Equal(t, []string{"ratecheck.txt", text}, p.saved())

		for _, name := range []string{"excel-german.csv", "draft.xlsx", "sheet.ods"} {
			p.choose(name)
			assert.Contains(t, p.statuses(), "ok", name)
		}

		p.choose("windows-1252.csv")
		assert.Contains(t, p.text(summaries), "“Encoding”")
		p.do(chromedp.Focus(chromedp.CSS("#key-encoding")))
		p.press("W")
		assert.Contains(t, p.statuses(), "ok")

		p.paste("#key-text", "Dear colleagues")
		assert.Equal(t, []string{"score wrong"}, p.each(summaries, "className"))
		p.drop("body", file{"large.csv", strings.Repeat("x", 1<<20+1)})
		assert.Contains(t, p.text(summaries), "up to 1 MiB")
	})
}

func TestScanningAndGrading(t *testing.T) {
	onBothSites(t, func(t *testing.T, site string) {
		p := open(t, site+"#view=key")
		p.drop("body", file{"notes.tex", "We have $n = O(n^2)$.\n\nAlso $2^{2n} = O(2^n)$.\n"})
		assert.Equal(t, []string{"false", "true"}, p.statuses())
		assert.Contains(t, p.text("#results .warning"), "so it was scanned as a document")
		p.click("[value=scan]")
		assert.Equal(t, []string{"3", "1"}, p.each("#results .line", "textContent"))
		assert.Empty(t, p.each("#results .warning", "textContent"))

		p.click("[value=grade]")
		p.paste("#key-text", "id,rate,answer\nq1,1/n,yes\nq2,n^-α,α > 1/2\n")
		p.paste("#answers-text", "student,q1,q2\nStudent 03,yes,see my sheet\n")
		assert.Contains(t, p.text("#results .finding"), "mark by hand")
		p.drop("#answers-text", file{"class.csv", "student,q1,q2\nStudent 01,yes,2α > 1\nStudent 02,no,α > 1/2\n"})
		assert.Equal(t, []string{"Student 01", "2", "", "Student 02", "1", ""}, p.each("#results table:first-child td", "textContent"))
		saved := p.saved()
		assert.Equal(t, "grades.csv", saved[0])
		assert.Contains(t, saved[1], "Student 02,0,1,1")
	})
}
