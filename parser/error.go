package parser

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/internal/text/chars"
	"github.com/ratecheck/ratecheck/internal/text/spelling"
)

// The limits lie far above what people write. They keep time and stack small on any input.
const (
	maxBytes    = 300_000
	maxTokens   = 60_000
	maxDepth    = 250
	maxDigits   = 20_000
	maxExponent = 100_000 // of a literal such as 1e300
	maxCopied   = 100_000 // nodes that regrouping and rewriting may build twice
	maxClauses  = 256
	maxBadWords = 64
	maxNotes    = 8

	maxQuotedText    = 40
	maxQuotedFormula = 200
)

// Error says why a text cannot be read.
type Error struct {
	Message    string
	Column     int    // counted from 1, in characters of the text as it was given
	Suggestion string // what to write instead; may be empty
}

// Error returns the message with its column and suggestion.
func (e *Error) Error() string {
	text := fmt.Sprintf("column %d: %s", e.Column, e.Message)
	if e.Suggestion != "" {
		text += "; " + e.Suggestion
	}
	return text
}

func tooLong() *Error {
	return &Error{Message: fmt.Sprintf("the formula is too long: the limit is %d bytes and %d symbols", maxBytes, maxTokens), Column: 1}
}

// fail ends the pass with an error at an offset of the spelled-out text.
func (r *reader) fail(at int, message, suggestion string) {
	panic(&Error{message, r.column(at), suggestion})
}

func (r *reader) refuseToken(t *token, suggestion string) {
	r.fail(t.at, r.show(t)+" cannot stand here", suggestion)
}

func (r *reader) limitDepth(at, depth int) {
	if depth > maxDepth {
		r.fail(at, fmt.Sprintf("the formula is nested too deeply: the limit is %d levels", maxDepth), "")
	}
}

func (r *reader) limitParts(at, count int) {
	if count > maxClauses {
		r.fail(at, fmt.Sprintf("the statement has too many parts: the limit is %d", maxClauses), "")
	}
}

// catch hands over the *Error that a pass ended with. Any other panic is a fault, and goes on.
func catch(handle func(*Error)) {
	switch cause := recover().(type) {
	case nil:
	case *Error:
		handle(cause)
	default:
		panic(cause)
	}
}

// quote shows a piece of the user's text, without the characters that a terminal would obey.
func quote(text string) string {
	return `"` + strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		} else if !unicode.IsGraphic(r) {
			return utf8.RuneError
		}
		return r
	}, chars.Shorten(text, maxQuotedText)) + `"`
}

// nearest returns the candidate that word is most likely a slip for, or "".
func nearest(word string, candidates ...[]string) string {
	best, least := "", 2
	if len(word) > 5 {
		least = 3
	}
	for _, list := range candidates {
		for _, candidate := range list {
			if len(word) > len(candidate)+2 {
				continue
			}
			if d := spelling.Distance(word, candidate); d < least {
				best, least = candidate, d
			}
		}
	}
	return best
}
