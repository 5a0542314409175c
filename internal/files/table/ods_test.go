package table

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const odsSheets = `<o:document><s:style s:name="up"><s:text-properties s:text-position="super 58%"/></s:style>` +
	`<s:style s:name="out"><s:text-properties s:text-line-through-style="solid"/></s:style>` +
	`<s:style s:name="off"><s:table-properties t:display="false"/></s:style><o:spreadsheet>` +
	`<t:table t:name="Old" t:style-name="off"><t:table-row><t:table-cell o:value-type="date" o:date-value="2024-01-02"><x:p>2. Jan</x:p></t:table-cell></t:table-row></t:table>` +
	`<t:table t:name="Key"><t:table-row t:number-rows-repeated="2"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>` +
	`<t:table-row t:number-rows-repeated="3"><t:table-cell><o:annotation><x:p>note</x:p></o:annotation>` +
	`<x:p>n<x:span x:style-name="up">-1</x:span><x:span x:style-name="out">old</x:span></x:p></t:table-cell><t:table-cell t:number-columns-repeated="99"/></t:table-row>` +
	`<t:table-row t:visibility="collapse"><t:table-cell t:style-name="out" o:value-type="float" o:value="1"><x:p>WAHR</x:p></t:table-cell>` +
	`<t:table-cell t:number-columns-spanned="2" o:value-type="percentage" o:value="0.03681"><x:p>3,7 %</x:p></t:table-cell><t:covered-table-cell/>` +
	`<t:table-cell o:value-type="float" o:value="1234.56"><x:p>1.234,6</x:p></t:table-cell></t:table-row>` +
	`<t:table-row t:number-rows-repeated="1048570"><t:table-cell t:number-columns-repeated="16384"/></t:table-row></t:table></o:spreadsheet></o:document>`

func odsOf(t testing.TB, content string) string {
	t.Helper()
	return string(archive(t, map[string]string{odsContent: content}))
}

func TestOpenDocument(t *testing.T) {
	file := read(t, "", odsOf(t, odsSheets))
	assert.Equal(t, "1: 2024-01-02\n\n3: n^(-1)\n4: n^(-1)\n5: n^(-1)\n6: TRUE¦3.681%¦3.681%¦1234.56", dump(file))
	assert.ErrorContains(t, file.Tables[0].Rows[0].Cell(0).Damage(), "into a date")
	last := file.Tables[1].Rows[3]
	assert.Equal(t, []string{"3.7%", "0.03681", "1234.6"}, []string{last.Cell(1).Shown, last.Cell(1).Stored(), last.Cell(3).Shown})
	assert.Equal(t, []string{
		`sheet "Old" is hidden, but was read`,
		`sheet "Key", rows 3, 4, 5: ` + struckText,
		`sheet "Key", row 6: ` + struckCell,
		`sheet "Key", row 6: ` + hiddenRow,
	}, file.Warnings)
}

func TestAnEditPartsTheRowsAndCellsThatAreStoredOnce(t *testing.T) {
	edited, err := read(t, "", odsOf(t, odsSheets)).Edited([]Edit{{0, 0, 2, "after"}, {1, 1, 2, "a < 1"}, {1, 1, 4, "b"}})
	require.NoError(t, err)
	assert.Equal(t, "1: 2024-01-02¦¦after\n\n3: n^(-1)\n4: n^(-1)¦¦a < 1¦¦b\n5: n^(-1)\n6: TRUE¦3.681%¦3.681%¦1234.56", dump(read(t, "", string(edited))))
}

func TestRepeatsCountAgainstTheLimits(t *testing.T) {
	content := `<spreadsheet><table><table-row number-rows-repeated="999999"><table-cell number-columns-repeated="9999"><p>a</p></table-cell></table-row></table></spreadsheet>`
	_, err := Options{IsHeading: isHeading}.Read("", strings.NewReader(odsOf(t, content)))
	assert.ErrorIs(t, err, errTooManyCells)
}

func FuzzOpenDocument(f *testing.F) {
	f.Add(odsSheets)
	f.Fuzz(func(t *testing.T, content string) {
		if file, err := (Options{IsHeading: isHeading}).Read("", strings.NewReader(odsOf(t, content))); err == nil {
			editEveryRow(t, file)
		}
	})
}
