package question

import (
	"errors"
	"html"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// reply is an answer under one reading of its commas.
type reply struct {
	text string
	// student is false for a key's answer. See Reply for stored.
	student, stored bool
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
