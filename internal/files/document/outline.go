package document

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// outline is where the reader is in the structure of a document.
type outline struct {
	paragraph, section int
	paragraphStart     int
	sectionStart       int
	heading            string
	environments       []string // replaced, never changed, since formulas share it
	lists              []list
	label              string // one that was typed, such as (a), within the innermost item
	ends               []int  // of the last formulas, which wait for the end of their paragraph
	displayEnd         int
}

// list is a numbered list that is open.
type list struct {
	depth int  // of its environment
	style byte // 1, a or i
	count int
	label string
}

func (o *outline) place(f *Formula) {
	var labels []string
	for _, l := range o.lists {
		labels = append(labels, l.label)
	}
	labels = slices.DeleteFunc(append(labels, o.label), func(label string) bool { return label == "" })
	f.Paragraph, f.Section, f.Heading = o.paragraph, o.section, o.heading
	f.Part, f.Environments = strings.Join(labels, "."), o.environments
}

func (r *reader) endParagraph(offset int) {
	waiting := r.Formulas[len(r.Formulas)-len(r.ends):]
	for i, end := range r.ends {
		waiting[i].After = r.around(end, offset, false)
		waiting[i].Sequel = r.text[offset:min(len(r.text), offset+maxProseBytes)]
	}
	r.paragraph, r.paragraphStart, r.ends = r.paragraph+1, offset, r.ends[:0]
}

const (
	emphasis       = `(?:\s|[*_{]|\\(?:noindent|textbf|textit|emph|bf|it|bfseries|medskip|bigskip|smallskip)\b|<b>|<strong>)*`
	ordinal        = `([a-z]|[ivx]{2,4}|\d{1,2})`
	maxLeadInBytes = 80
)

var (
	labelPattern   = pattern.Lazy(`(?i)^` + emphasis + `(?:part[ ~]\(?` + ordinal + `\b|\( ?` + ordinal + ` ?\)|` + ordinal + `(?:\)|\.(?:$|[\s*_}<])))`)
	problemPattern = pattern.Lazy(`(?i)^` + emphasis + `((?:problem|exercise|question|task|aufgabe)[ ~]\d[\d.-]*)`)
)

// labelOf returns "a" for text that starts with "(a)", "**a.**" or "Part A".
func labelOf(text string) string {
	text = text[:min(len(text), maxLeadInBytes)]
	if match := labelPattern().FindStringSubmatch(text); match != nil {
		return strings.ToLower(strings.Join(match[1:], ""))
	}
	return ""
}

// lineStart looks at how a line begins. A display belongs to the sentence around it, whatever blank
// lines set it off.
func (r *reader) lineStart(afterBlank bool) {
	rest := r.text[r.offset:min(len(r.text), r.offset+maxLeadInBytes)]
	label := labelOf(rest)
	if !afterBlank && (label == "" || isDigit(label[0])) {
		return
	}
	o, opens := r.openingAt(r.offset)
	resumes := 'a' <= r.at(r.offset) && r.at(r.offset) <= 'z' && r.displayEnd > r.paragraphStart && source.SkipSpace(r.text, r.displayEnd) == r.offset
	if label == "" && (opens && o.display || strings.HasPrefix(rest, "$$") || resumes) {
		return
	}
	r.endParagraph(r.offset)
	if problem := problemPattern().FindStringSubmatch(rest); problem != nil {
		r.newSection(problem[1])
	} else if label != "" {
		r.label = label
	}
}

func (o *outline) newSection(heading string) {
	o.section, o.heading, o.label = o.section+1, heading, ""
	o.sectionStart = o.paragraphStart
}

// head takes in a heading. That of a part or of a solution stays within its problem.
func (o *outline) head(title string) {
	title = strings.ToValidUTF8(strings.Join(strings.Fields(title[:min(len(title), maxProseBytes)]), " "), "")
	switch label := labelOf(title + " "); {
	case label != "" && !isDigit(label[0]) && (strings.Contains(strings.ToLower(title), "part") || len(title) <= len("**(viii)**") || title[0] == '('):
		o.label = label
	case slices.Contains([]string{"solution", "answer", "proof", "lösung"}, strings.ToLower(strings.Trim(title, "*_.: "))):
	default:
		o.newSection(title)
	}
}

// structure follows a macro that starts a section, a paragraph or an item.
func (r *reader) structure(macro string, start int) {
	switch macro {
	case "par":
		r.endParagraph(start)
	case "chapter", "section", "subsection", "subsubsection", "paragraph", "frametitle":
		title, _ := source.Argument(r.text, source.SkipOptions(r.text, r.offset))
		r.endParagraph(start)
		r.head(title)
	case "question", "titledquestion", "problem", "exercise":
		r.endParagraph(start)
		r.newSection("")
	case "item", "part", "subpart", "task", "choice", "CorrectChoice", "correctchoice":
		r.endParagraph(start)
		r.item(macro)
	}
}

func (r *reader) item(macro string) {
	given, _ := source.Option(r.text, source.SkipSpace(r.text, r.offset), "[]")
	label := labelOf(given + ") ")
	if macro != "item" { // the exam class has the points there
		label = ""
	}
	last := len(r.lists) - 1
	if last < 0 || r.lists[last].depth != len(r.environments) {
		if label != "" {
			r.label = label
		}
		return
	}
	l := &r.lists[last]
	if r.label = ""; label == "" {
		l.count++
		label = numeral(l.style, l.count)
	}
	l.label = label
}

func numeral(style byte, n int) string {
	roman := strings.Fields("i ii iii iv v vi vii viii ix x xi xii")
	switch {
	case style == 'a' && n <= 26:
		return string(rune('a' + n - 1))
	case style == 'i' && n <= len(roman):
		return roman[n-1]
	}
	return strconv.Itoa(n)
}

func (r *reader) enter(environment string, start int) {
	if environment == "document" {
		r.endParagraph(r.offset)
		return
	}
	if len(r.environments) == maxNesting {
		return
	}
	r.environments = append(slices.Clip(r.environments), environment)
	if !interruptsParagraph(environment) {
		return
	}
	r.endParagraph(start)
	switch strings.ToLower(strings.TrimSuffix(environment, "*")) {
	case "problem", "exercise", "question", "prob", "homeworkproblem", "aufgabe":
		r.newSection("")
	case "enumerate", "compactenum", "inparaenum":
		options, _ := source.Option(r.text, source.SkipSpace(r.text, r.offset), "[]")
		r.openList(listStyle(options, len(r.lists)))
	case "parts", "tasks":
		r.openList('a')
	case "subparts":
		r.openList('i')
	}
}

// interruptsParagraph is false for the environments that only arrange a display.
func interruptsParagraph(environment string) bool {
	return environment != "subequations" && environment != "center" && environment != "small"
}

func (o *outline) openList(style byte) {
	if o.label != "" { // the list is within the part that was typed
		o.lists = append(o.lists, list{depth: len(o.environments), label: o.label})
	}
	o.lists, o.label = append(o.lists, list{depth: len(o.environments), style: style}), ""
}

func listStyle(options string, depth int) byte {
	switch typed := strings.ToLower(strings.Trim(options, "(){}. ")); {
	case strings.Contains(typed, `\alph`), typed == "a":
		return 'a'
	case strings.Contains(typed, `\roman`), typed == "i":
		return 'i'
	case strings.Contains(typed, `\arabic`), typed == "1":
		return '1'
	}
	return "1aia"[depth%4]
}

func (r *reader) leave(environment string, start int) {
	for depth := len(r.environments) - 1; depth >= 0; depth-- {
		if r.environments[depth] != environment {
			continue
		}
		if interruptsParagraph(environment) {
			r.endParagraph(start)
			r.paragraphStart = r.offset
		}
		r.environments = r.environments[:depth]
		for last := len(r.lists) - 1; last >= 0 && r.lists[last].depth > depth; last-- {
			if r.label = ""; r.lists[last].style == 0 {
				r.label = r.lists[last].label
			}
			r.lists = r.lists[:last]
		}
		return
	}
}
