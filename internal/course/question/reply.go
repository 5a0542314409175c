package question

import (
	"errors"
	"html"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
)

// Reply is a written answer.
type Reply struct {
	Text   string
	Commas Commas
	// Stored is set for a number that a program has stored, and so stripped of its trailing zeros.
	Stored bool

	student bool // false for a key's answer
}

var (
	errNotUnderstood = errors.New("it is not understood")
	errContradiction = errors.New("it contradicts itself")
	errNotWorkedOut  = errors.New("it is not worked out")
)

var (
	htmlTag       = pattern.Lazy(`(?i)</?(?:p|br|div|span|strong|em)(?: [a-z-]+="[^"]*")* ?/?>`)
	htmlRaised    = pattern.Lazy(`(?i)<sup>([^<]*)</sup>`)
	htmlLowered   = pattern.Lazy(`(?i)<sub>([^<]*)</sub>`)
	answerHeading = pattern.Lazy(`(?i)^(?:(?:the |my |final )?(?:answer|result|solution|ans|antwort)(?: is:?| ?[:=])) *`)
)

// tidied drops what a quiz system or good manners put round an answer.
func tidied(text string) string {
	if strings.Contains(text, "<") {
		text = htmlTag().ReplaceAllString(text, " ")
		text = htmlLowered().ReplaceAllString(htmlRaised().ReplaceAllString(text, "^($1)"), "_{$1}")
	}
	// Text that went through two systems is escaped twice.
	text = table.Plain(html.UnescapeString(html.UnescapeString(text)))
	if inner := strings.Trim(text, `"“”„`); inner != text && !strings.ContainsAny(inner, `"“”„`) {
		text = inner
	}
	if len(text) > len("ans:") && strings.ContainsAny(text, ": ") {
		text = answerHeading().ReplaceAllString(text, "")
	}
	if !strings.HasSuffix(text, "..") && len(text) > 1 {
		text = strings.TrimSuffix(text, ".")
	}
	return strings.Join(strings.Fields(text), " ")
}

var wordPattern = pattern.Lazy(`[\\_]?\pL{2,}`)

// unreadable is the finding on an answer that is not understood. The parser's advice on how to
// spell a name is no help to someone who wrote a sentence.
func (r Reply) unreadable(cause error) Finding {
	_, fromParser := errors.AsType[*parser.Error](cause)
	if input, ok := errors.AsType[*ask.InputError](cause); fromParser || ok && input.Column > 0 {
		for _, word := range wordPattern().FindAllString(r.Text, -1) {
			if isWords(word) && !slices.Contains([]string{"and", "or", "in", "inf"}, word) && !isFormula(word) && !isFormula(word+" n") {
				return finding(Invalid, "cannot read the answer “%s”: its words are not understood", shorten(r.Text))
			}
		}
	}
	return finding(Invalid, "cannot read the answer “%s”: %v", shorten(r.Text), cause)
}
