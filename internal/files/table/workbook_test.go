package table

import (
	"archive/zip"
	"bytes"
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func archive(t testing.TB, parts map[string]string) []byte {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range parts {
		part, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		require.NoError(t, err)
		_, err = part.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return data.Bytes()
}

const (
	sharedStrings = `<sst><si><t>rate</t></si><si><r><t>n</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>-1</t></r>` +
		`<r><rPr><b/><vertAlign val="superscript"/></rPr><t>/2</t></r><r><rPr><strike/></rPr><t>old</t></r><rPh><t>guide</t></rPh></si></sst>`
	styles = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.000"/></numFmts><fonts><font/><font><strike/></font></fonts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>` +
		`<cellXfs><xf numFmtId="0"/><xf numFmtId="164"><alignment/></xf><xf numFmtId="16"/><xf fontId="1"/></cellXfs></styleSheet>`
	sheet = `<worksheet><sheetData><row r="2"><c r="A2" t="s"><v>0</v></c><c r="C2" t="inlineStr"><is><t>a &lt; b</t></is></c></row>` +
		`<row><c t="s"><v>1</v></c><c s="1"/><c t="b"><v>1</v></c><c t="str"><f>A1</f><v>text</v></c></row>` +
		`<row r="7"><c r="A7" s="1"><f>1/27</f><v>3.7037037037037035E-2</v></c></row>` +
		`<row r="8"><c r="C8" s="2"><v>45293</v></c><c r="D8"><f>1/n</f></c><c r="E8" t="e"><v>#NAME?</v></c></row>` +
		`</sheetData><mergeCells><mergeCell ref="A7:A8"/></mergeCells></worksheet>`
)

func workbookOf(t testing.TB, sheet, sharedStrings, styles string) string {
	t.Helper()
	return workbookListing(t, `<sheet name="Chart" r:id="c"/><sheet name="Module" r:id=""/><sheet name="Key" state="hidden" r:id="a"/>`, sheet, sharedStrings, styles)
}

func workbookListing(t testing.TB, sheets, sheet, sharedStrings, styles string) string {
	t.Helper()
	return string(archive(t, map[string]string{
		"xl/workbook.xml": `<workbook><sheets>` + sheets + `</sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="x/worksheet" Target="/xl/worksheets/One.xml"/>` +
			`<Relationship Id="c" Type="x/chartsheet" Target="chart.xml"/>` +
			`<Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/><Relationship Id="t" Type="x/styles" Target="styles.xml"/></Relationships>`,
		"xl/worksheets/One.xml": sheet, "xl/strings.xml": sharedStrings, "xl/styles.xml": styles,
	}))
}

func TestWorkbook(t *testing.T) {
	file := read(t, "", workbookOf(t, sheet, sharedStrings, styles))
	assert.Equal(t, "2: rate¦¦a < b\n3: n^(-1/2)¦¦TRUE¦text\n7: 0.037037037037037\n8: 0.037037037037037¦¦2024-01-02¦¦#NAME?", dump(file))
	rows := file.Tables[0].Rows
	assert.Equal(t, "Key", file.Tables[0].Sheet)
	assert.Equal(t, "0.037", rows[2].Cell(0).Shown)
	assert.ErrorContains(t, rows[3].Cell(2).Damage(), "into a date")
	assert.ErrorContains(t, rows[3].Cell(3).Damage(), "no stored value")
	assert.ErrorContains(t, rows[3].Cell(4).Damage(), "spreadsheet error")
}

func TestWhatAWorkbookHidesOrMerges(t *testing.T) {
	const sheet = `<worksheet><row><c t="s"><v>0</v></c><c><v>1</v></c><c><v>2</v></c></row>` +
		`<row hidden="1"><c s="3"><v>3</v></c><c><v>4</v></c></row><row hidden="1"><c t="s"><v>1</v></c></row><row hidden="1"/>` +
		`<mergeCell ref="B2:D2"/><mergeCell ref="A3:C3"/></worksheet>`
	file := read(t, "", workbookOf(t, sheet, sharedStrings, styles))
	assert.Equal(t, "1: rate¦1¦2\n2: 3¦4¦4\n3: n^(-1/2)", dump(file))
	assert.Equal(t, []string{
		`sheet "Key" is hidden, but was read`,
		`sheet "Key", row 2: a cell is struck out, but was read`,
		`sheet "Key", rows 2, 3: hidden, but read`,
		`sheet "Key", row 3: text that is struck out was left out`,
	}, file.Warnings)
}

func TestNoFormatChangesTheStoredValue(t *testing.T) {
	for _, format := range []string{"General", "0", "0.0", "0%", "0.00E+00", "# ?/?"} {
		assert.Equal(t, "0.0516", parseNumberFormat(format).cell("5.16E-2").Stored(), format)
	}
	assert.Equal(t, "5%", Cell{Text: "5%"}.Stored(), "text stays as it was typed")
}

func TestShownDigits(t *testing.T) {
	for _, c := range []struct{ format, stored, text, shown string }{
		{"General", "3.6999999999999998E-2", "0.037", ""},
		{"General", "3.6816202461212245E-2", "0.0368162024612122", "0.03681620246"},
		{"General", "123456789012", "123456789012", ""},
		{"0.000", "0.04", "0.04", "0.040"},
		{"0.00", "0.125", "0.125", "0.13"},
		{"0.0##", "0.25", "0.25", ""},
		{`#,##0.0 "days";[Red]-0`, "1234.56", "1234.56", "1234.6"},
		{"0.0%", "0.03681", "3.681%", "3.7%"},
		{"0.00E+00", "135008", "135008", "1.35e+05"},
		{"# ?/?", "0.5", "0.5", ""},
	} {
		cell := parseNumberFormat(c.format).cell(c.stored)
		assert.Equal(t, Cell{Text: c.text, Shown: cmp.Or(c.shown, c.text)}, cell, c.format)
	}
	for _, format := range []string{"d-mmm", `dd\.mm\.yyyy`, "[$-407]mmm yy;@"} {
		assert.True(t, parseNumberFormat(format).date, format)
	}
}

func TestEditedWorkbook(t *testing.T) {
	file := read(t, "", workbookOf(t, sheet, sharedStrings, styles))
	edited, err := file.Edited([]Edit{{0, 0, 1, "between"}, {0, 1, 1, "=α < 1"}, {0, 2, 27, "after"}})
	require.NoError(t, err)
	rows := read(t, "", string(edited)).Tables[0].Rows
	assert.Equal(t, []string{"between", "a < b", "=α < 1", "TRUE", "after"},
		[]string{rows[0].Cell(1).Text, rows[0].Cell(2).Text, rows[1].Cell(1).Text, rows[1].Cell(2).Text, rows[2].Cell(27).Text})
}

func TestAnEditTouchesOnlyItsRowOfTwoWithOneNumber(t *testing.T) {
	const twice = `<worksheet><row r="1"><c><v>1</v></c></row><row r="1"><c><v>2</v></c><c><v>3</v></c></row></worksheet>`
	edited, err := read(t, "", workbookOf(t, twice, sharedStrings, styles)).Edited([]Edit{{0, 0, 1, "new"}})
	require.NoError(t, err)
	assert.Equal(t, "1: 1¦new\n1: 2¦3", dump(read(t, "", string(edited))))
}

func TestAWorkbookThatUnpacksTooFarIsRefusedUnread(t *testing.T) {
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", Method: zip.Deflate, UncompressedSize64: maxUnpackedBytes + 1})
	require.NoError(t, err)
	require.NoError(t, w.Close())
	_, err = Options{IsHeading: isHeading}.Read("key.xlsx", &data)
	assert.ErrorIs(t, err, errUnpackedSize)
}

func TestOutsizeXMLIsRefused(t *testing.T) {
	for want, sheet := range map[string]string{
		"longer than any":  "<row " + strings.Repeat(`a="" `, maxTagBytes) + "/>",
		"nested more than": strings.Repeat("<a>", 100),
		"2000000 cells":    strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 200),
	} {
		_, err := Options{IsHeading: isHeading}.Read("", strings.NewReader(workbookOf(t, sheet, sharedStrings, styles)))
		assert.ErrorContains(t, err, want)
	}
}

func TestDamageThatWouldHideOrRepeatRowsIsRefused(t *testing.T) {
	const key, cell = `<sheet name="Key" r:id="a"/>`, `<c><v>1</v></c>`
	for _, c := range []struct{ content, want string }{
		{workbookOf(t, "", sharedStrings, styles), `sheet "Key": the workbook is damaged: its part holds no worksheet`},
		{workbookOf(t, `<worksheet><row>`+cell+`</c>`+cell+`</row></worksheet>`, sharedStrings, styles), "</c> out of place"},
		{workbookOf(t, `<worksheet/></row><row>`+cell+`</row>`, sharedStrings, styles), "</row> out of place"},
		{odsOf(t, `<spreadsheet><table></table-row><table-row/></table></spreadsheet>`), "</table-row> out of place"},
		{workbookListing(t, key+`<sheet name="Lost" r:id="b"/>`, sheet, sharedStrings, styles), `it lacks sheet "Lost"`},
		{workbookListing(t, key+key, sheet, sharedStrings, styles), "it names xl/worksheets/One.xml twice"},
	} {
		_, err := Options{IsHeading: isHeading}.Read("", strings.NewReader(c.content))
		assert.ErrorContains(t, err, c.want)
	}
}

// FuzzWorkbook varies the XML, since changes to a packed file would only ever fail its checksum.
func FuzzWorkbook(f *testing.F) {
	f.Add(sheet, sharedStrings, styles)
	f.Fuzz(func(t *testing.T, sheet, sharedStrings, styles string) {
		if file, err := (Options{IsHeading: isHeading}).Read("", strings.NewReader(workbookOf(t, sheet, sharedStrings, styles))); err == nil {
			editEveryRow(t, file)
		}
	})
}

func TestHiddenColumnsThatHoldAnythingAreNamed(t *testing.T) {
	const sheet = `<worksheet><cols><col min="1" max="1"/><col min="2" max="16384" hidden="1"/></cols><row><c><v>1</v></c><c><v>2</v></c><c r="D1"><v>3</v></c></row></worksheet>`
	assert.Contains(t, read(t, "", workbookOf(t, sheet, sharedStrings, styles)).Warnings, `sheet "Key", column B, D: hidden, but read`)

	const content = `<document><spreadsheet><table name="Key"><table-column number-columns-repeated="2"/><table-column visibility="collapse"/>` +
		`<table-row><table-cell number-columns-repeated="4"><p>a</p></table-cell></table-row></table></spreadsheet></document>`
	assert.Equal(t, []string{`sheet "Key", column C: hidden, but read`}, read(t, "", odsOf(t, content)).Warnings)
}
