package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

func isHeading(text string) bool { return slices.Contains([]string{"rate", "answer"}, text) }

func read(t *testing.T, name, content string) *File {
	t.Helper()
	file, err := Options{IsHeading: isHeading}.Read(name, strings.NewReader(content))
	require.NoError(t, err)
	return file
}

// dump writes each row as "line: cell¦cell", with a blank line between tables.
func dump(file *File) string {
	var tables []string
	for _, table := range file.Tables {
		var rows []string
		for _, row := range table.Rows {
			var cells []string
			for _, cell := range row.Cells {
				cells = append(cells, cell.Text)
			}
			rows = append(rows, fmt.Sprintf("%d: %s", row.Line, strings.Join(cells, "¦")))
		}
		tables = append(tables, strings.Join(rows, "\n"))
	}
	return strings.Join(tables, "\n\n")
}

func utf16(t *testing.T, order unicode.Endianness, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestDelimitedText(t *testing.T) {
	const plain = "1: rate¦answer\n2: 1/√n¦no"
	for name, c := range map[string]struct{ content, want string }{
		"commas":             {"rate,answer\n1/√n,no\n", plain},
		"semicolons, CRLF":   {"rate;answer\r\n1/√n;no", plain},
		"tabs, lone CR":      {"rate\tanswer\r1/√n\tno\r", plain},
		"bars":               {"rate | answer\n1/√n | no", plain},
		"byte-order mark":    {"\ufeff\"rate\",answer\n1/√n,no", plain},
		"UTF-16":             {utf16(t, unicode.LittleEndian, "rate\tanswer\r\n1/√n\tno\r\n"), plain},
		"big-endian UTF-16":  {utf16(t, unicode.BigEndian, "rate,answer\n1/√n,no"), plain},
		"spaces and markup":  {" rate , \"answer\" \n$1/√n$\u00a0,**no**\u200b", plain},
		"guards for Excel":   {"rate,answer\n'1/√n,=\"no\"", plain},
		"declared separator": {"sep=;\nrate;answer\n1,5;no", "2: rate¦answer\n3: 1,5¦no"},
		"commas in a title":  {"Exam, part 1, 2, 3, 4\n\nrate;answer\n;\n0,5;no", "1: Exam, part 1, 2, 3, 4\n3: rate¦answer\n5: 0,5¦no"},
		"quoted":             {"rate,answer\n\"min(1,\n\"\"n\"\")\",a\nb,c", "1: rate¦answer\n2: min(1, \"n\")¦a\n4: b¦c"},
		"in a code fence":    {"```csv\nrate,answer\n```", "2: rate¦answer"},
		"stray quote":        {"rate,answer\n\"1/n,yes\nn,\"no\"\n", "1: rate¦answer\n2: \"1/n¦yes\n3: n¦no"},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, dump(read(t, "key.csv", c.content))) })
	}
}

func TestMarkdown(t *testing.T) {
	const document = "# Title\n\n| rate | answer |\n|:--|--:|\n| $|a-1|/n$ | **yes** |\n" +
		"<!-- | old | row | -->\n| \\|x\\| | ~~yes~~ no |\n| n**-2 | `a|b|` |\n| $1/n | $yes |\n| n<sup>-1</sup> | a &gt; 1 |\n" +
		"\n```\n| not | this |\n```\n\n> rate | answer\n> --- | ---\n> 1/n | ✔️\n"
	want := "3: rate¦answer\n5: |a-1|/n¦yes\n7: |x|¦no\n8: n**-2¦a|b|\n9: 1/n¦yes\n10: n^(-1)¦a > 1\n\n16: rate¦answer\n18: 1/n¦✔"
	assert.Equal(t, want, dump(read(t, "notes.md", document)))
	assert.Equal(t, want, dump(read(t, "", document)), "pasted text has no name")
}

func TestLaTeX(t *testing.T) {
	const document = `\begin{center} % \begin{tabular}{l} not & this \end{tabular}
\begin{tabularx}{\linewidth}{|l|>{\bfseries}c|}
\hline \rowcolor[gray]{0.9}
\textbf{rate} & \makecell{the\\answer} \\[2pt] \cmidrule(lr){1-2}
\multicolumn{2}{c}{Part A} \\
% 1/n & old \\
$\frac{1}{n}$ &
  {\color{red} 5\%} \tabularnewline
\multirow{2}{*}{\(0{,}5\)} & \textcolor{red}{\textbf{no}} \\
 & $\mathbf{a}+\mathbf{b}$ \\
\frac{1}{n & A \& B \\
last & row\footnote{see above}
\end{tabularx}
\iffalse \begin{tabular}{l} hidden \end{tabular} \fi
\[ \begin{array}[t]{cc} a & b \end{array} \]`
	want := `4: rate¦the answer
5: Part A¦
7: \frac{1}{n}¦5%
9: 0,5¦no
10: 0,5¦\mathbf{a}+\mathbf{b}
11: \frac{1}{n¦A & B
12: last¦row

15: a¦b`
	assert.Equal(t, want, dump(read(t, "exam.tex", document)))
	assert.Equal(t, want, dump(read(t, "", document)))
}

func TestATableInsideALayoutTableIsRead(t *testing.T) {
	file := read(t, "a.tex", "\\begin{tabular}{ll}\n\\begin{tabular}{ll} a & b \\\\\n c & d \\end{tabular} & e \\end{tabular}")
	assert.Contains(t, dump(file), "2: a¦b\n3: c¦d\n\n")
}

func TestDates(t *testing.T) {
	for _, text := range []string{"2-Jan", "01-Feb", "Jan-02", "01. Feb", "02. Mrz", "Mär 25", "1-févr.", "1/2/2024", "01/02/24",
		"01.02.2024", "2024-01-02", "2024-01-02 00:00:00", "2 January 2024", "Jan 2, 2024", "1月2日"} {
		assert.ErrorContains(t, Cell{Text: text}.Damage(), "into a date", text)
	}
	for _, text := range []string{"1/2", "0.037", "10000", "1/2/n", "1/n", "1e-05", "135.008", "1.000.000", "2 max n", "n-1/2"} {
		assert.NoError(t, Cell{Text: text}.Damage(), text)
	}
	assert.ErrorContains(t, Cell{Text: "#NAME?"}.Damage(), "spreadsheet error")
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	for want, content := range map[string]string{
		"line 2 is not UTF-8":            "rate,answer\n1/n\xb2,yes",
		"--encoding windows-1252":        "r\x00a\x00t\x00e\x00",
		"this is a PDF":                  "%PDF-1.7\n",
		"this is a picture":              "\x89PNG\r\n",
		"a Word document":                string(archive(t, map[string]string{"word/document.xml": ""})),
		"old .xls":                       "\xd0\xcf\x11\xe0\xa1\xb1",
		"damaged":                        "PK\x03\x04 and no more",
		"not an xlsx":                    string(archive(t, map[string]string{"content.xml": ""})),
		`line 2: \begin{tabular} has no`: "\n\\begin{tabular}{l} a \\\\ b",
		"limit of 20000 tables":          strings.Repeat(`\begin{tabular}{l}x\end{tabular}`, maxLaTeXTables+1),
		"nested more than":               strings.Repeat(`\begin{tabular}{l}`, 100),
		"limit of 16 MiB":                strings.Repeat(" ", source.MaxBytes+1),
		"16384 columns":                  `\begin{tabular}{l}` + `\multicolumn{20000}{c}{a} \\`,
	} {
		_, err := Options{IsHeading: isHeading}.Read("", strings.NewReader(content))
		assert.ErrorContains(t, err, want)
	}
}

func TestEditsChangeNothingElse(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"quoted.csv": {"\ufeffrate,answer,x\r\n\"a\",\"\", b\r\n", "\ufeffrate,answer,x\r\n\"a\",\"|1,2|\", b\r\n"},
		"short.csv":  {"rate;answer\na", "rate;answer\na;|1,2|"},
		"wide.tsv":   {utf16(t, unicode.LittleEndian, "rate\tanswer\n√\t\n"), utf16(t, unicode.LittleEndian, "rate\tanswer\n√\t|1,2|\n")},
		"a.md":       {"text\n\n|rate|answer|\n|-|-|\n| a |   |\n", "text\n\n|rate|answer|\n|-|-|\n| a | \\|1,2\\| |\n"},
		"a.tex":      {"\\begin{tabular}{ll}rate & answer\\\\ a & % to do\n\\end{tabular}", "\\begin{tabular}{ll}rate & answer\\\\ a & |1,2|  % to do\n\\end{tabular}"},
		"fillin.tex": {`\begin{tabular}{ll}rate & answer\\ a & \fillin[][1in] \end{tabular}`, `\begin{tabular}{ll}rate & answer\\ a & \fillin[{|1,2|}][1in] \end{tabular}`},
		"switch.tex": {`\begin{tabular}{ll}rate & answer\\ a & \ifprintanswers\else X\fi\end{tabular}`, `\begin{tabular}{ll}rate & answer\\ a & \ifprintanswers |1,2| \else X\fi\end{tabular}`},
		"column.tex": {`\begin{tabular}{ll}rate & answer\\ a & \multicolumn{1}{c}{}\end{tabular}`, `\begin{tabular}{ll}rate & answer\\ a & \multicolumn{1}{c}{|1,2|}\end{tabular}`},
		"simple.md":  {"rate  answer\n----  ------\n√\n", "rate  answer\n----  ------\n√     |1,2|\n"},
		"middle.md":  {"rate  answer  n\n----  ------  -\n√             5\n", "rate  answer  n\n----  ------  -\n√     |1,2|   5\n"},
		"grid.md":    {"+---+--------+\n| r | answer |\n+===+========+\n| √ |        |\n", "+---+--------+\n| r | answer |\n+===+========+\n| √ | |1,2|  |\n"},
		"short.tex":  {"\\begin{tabular}{ll}rate & answer\\\\ a \\\\\\end{tabular}", "\\begin{tabular}{ll}rate & answer\\\\ a & |1,2| \\\\\\end{tabular}"},
	} {
		edited, err := read(t, name, c.before).Edited([]Edit{{Row: 1, Column: 1, Text: "|1,2|"}})
		require.NoError(t, err)
		assert.Equal(t, c.after, string(edited), name)
	}
}

// FuzzRead holds that no text makes the readers panic, and that an empty edit changes no cell.
func FuzzRead(f *testing.F) {
	f.Add("sep=;\nrate;answer\n\"1;n\";2-Jan\n")
	f.Add("| rate | answer |\n|-|-|\n| $|x|$ | **y** | <!-- c -->\n```\n")
	f.Add(`\begin{tabular}{l} \hline \multicolumn{2}{c}{\textbf{a}} & \multirow{2}{*}{b} \\[1pt] % c` + "\n" + `\iffalse x \fi \end{tabular}`)
	for _, c := range append(markdownCases(), latexCases()...) {
		f.Add(c.content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		file, err := Options{IsHeading: isHeading}.Read("", strings.NewReader(content))
		if err != nil {
			return
		}
		copied, err := file.Edited(nil)
		require.NoError(t, err)
		again, err := Options{IsHeading: isHeading}.Read("", bytes.NewReader(copied))
		require.NoError(t, err)
		assert.Equal(t, dump(file), dump(again))
		editEveryRow(t, file)
	})
}

func editEveryRow(t *testing.T, file *File) {
	t.Helper()
	var edits []Edit
	for i, table := range file.Tables {
		for j, row := range table.Rows {
			if row.Cell(1).Blank() {
				edits = append(edits, Edit{i, j, 1, "yes"})
			}
		}
	}
	if _, err := file.Edited(edits); err != nil {
		assert.Regexp(t, "has no room|cannot be filled in", err.Error())
	}
}

func TestANamedEncodingIsReadAndWrittenBack(t *testing.T) {
	options := Options{Encoding: "Windows-1252", IsHeading: isHeading}
	file, err := options.Read("a.md", strings.NewReader("rate|answer\n-|-\n1/n\xb2| |"))
	require.NoError(t, err)
	assert.Equal(t, "1: rate¦answer\n3: 1/n²¦", dump(file))
	edited, err := file.Edited([]Edit{{Row: 1, Column: 1, Text: "½√"}})
	require.NoError(t, err)
	assert.Equal(t, "rate|answer\n-|-\n1/n\xb2| \xbd&#8730; |", string(edited))

	options.Encoding = "ansi"
	_, err = options.Read("a.csv", strings.NewReader("rate"))
	assert.ErrorContains(t, err, "no known encoding")
}

func TestAnEditThatHasNoPlaceIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"rate  key  n\n----  ---  -\n1/n        5\n":                           "line 3: the column has no room",
		`\begin{tabular}{lll} a & b \\ \multicolumn{2}{c}{} & c \end{tabular}`: "merged",
	} {
		_, err := read(t, "", content).Edited([]Edit{{Row: 1, Column: 1, Text: "T = o(√n)"}})
		assert.ErrorContains(t, err, want)
	}
}

func TestACellKeepsWhatWasTyped(t *testing.T) {
	for _, content := range []string{"a,\"Is $x$ **so**?\"", "a | Is $x$ **so**?\n-|-", `\begin{tabular}{ll} a & Is $x$ **so**? \end{tabular}`} {
		assert.Equal(t, "Is $x$ **so**?", read(t, "", content).Tables[0].Rows[0].Cell(1).Typed())
	}
}
