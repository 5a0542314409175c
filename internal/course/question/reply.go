package question

import (
	"errors"
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/ratecheck/ratecheck/internal/files/table"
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

type markupPatterns struct{ tag, raised, lowered, heading *regexp.Regexp }

var markup = sync.OnceValue(func() markupPatterns {
	return markupPatterns{
		tag:     regexp.MustCompile(`(?i)</?(?:p|br|div|span|strong|em)(?: [a-z-]+="[^"]*")* ?/?>`),
		raised:  regexp.MustCompile(`(?i)<sup>([^<]*)</sup>`),
		lowered: regexp.MustCompile(`(?i)<sub>([^<]*)</sub>`),
		heading: regexp.MustCompile(`(?i)^(?:(?:the |my |final )?(?:answer|result|solution|ans|antwort)(?: is:?| ?[:=])) *`),
	}
})

// tidied drops what a quiz system or good manners put round an answer.
func tidied(text string) string {
	if strings.Contains(text, "<") {
		text = markup().tag.ReplaceAllString(text, " ")
		text = markup().lowered.ReplaceAllString(markup().raised.ReplaceAllString(text, "^($1)"), "_{$1}")
	}
	// Text that went through two systems is escaped twice.
	text = table.Plain(html.UnescapeString(html.UnescapeString(text)))
	if inner := strings.Trim(text, `"“”„`); inner != text && !strings.ContainsAny(inner, `"“”„`) {
		text = inner
	}
	if len(text) > len("ans:") && strings.ContainsAny(text, ": ") {
		text = markup().heading.ReplaceAllString(text, "")
	}
	if !strings.HasSuffix(text, "..") && len(text) > 1 {
		text = strings.TrimSuffix(text, ".")
	}
	return strings.Join(strings.Fields(text), " ")
}
