package parser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/text/chars"
)

// member builds a formula with its notes.
func (s *statementReader) member(p *piece) Member {
	tokens := s.tokensOf(p)
	if len(tokens) == 0 {
		return s.missing(p.from)
	}
	m := Member{Span: s.span(tokens), changes: mention(tokens, s.variable)}
	place := extent{tokens[0].at, tokens[len(tokens)-1].end}
	s.bareLogs = s.bareLogs[:0]
	if m.Expr, m.Err = s.try(tokens); m.Err != nil {
		return m
	}
	if len(s.bareLogs) > 0 && slices.ContainsFunc(tokens, token.isEllipsis) { // its terms have been rebuilt
		binary := reader{source: s.source, setting: s.setting}
		binary.logBase = expr.Int(2)
		m.Binary = binary.reread(doubt{}, place)
	} else if len(s.bareLogs) > 0 {
		m.Binary = s.toBaseTwo(m.Expr)
	}
	m.Notes = s.notes(m.Expr, place)
	return m
}

// missing returns the member that is left out before token i.
func (s *statementReader) missing(i int) Member {
	var fault *Error
	if i > 0 && (s.tokens[i-1].isLink() || i == len(s.tokens) || !s.tokens[i].isLink()) {
		fault = &Error{Message: "a formula must follow " + s.show(&s.tokens[i-1]), Column: s.column(s.tokens[i-1].end)}
	} else {
		fault = &Error{Message: "a formula must stand before " + s.show(&s.tokens[i]), Column: s.column(s.tokens[i].at)}
	}
	return Member{Span: Span{Column: fault.Column}, Err: fault, absent: true}
}

func (r *reader) try(tokens []token) (tree *expr.Expr, fault *Error) {
	defer catch(func(err *Error) { fault = err })
	return r.value(tokens), nil
}

// notes reads a member once more for each doubt in it, to find what else it could mean.
func (s *statementReader) notes(tree *expr.Expr, place extent) []Note {
	var notes []Note
	tried := 0
	for _, d := range s.doubts {
		if d.at < place.from || d.at >= place.to {
			continue
		}
		if tried == maxNotes || s.rereads*len(s.tokens) > maxTokens {
			notes = append(notes, Note{Text: "more places could be read in two ways; brackets would settle them"})
			break
		}
		tried, s.rereads = tried+1, s.rereads+1
		if other := s.reread(d, place); other != nil && !other.Equal(tree) {
			notes = append(notes, Note{d.rule + "; the other reading is " + chars.Shorten(other.Unicode(), maxQuotedFormula), other})
		}
	}
	limit := len(notes) + maxNotes
	for _, remark := range s.remarks {
		if note := (Note{Text: remark.rule}); remark.at >= place.from && remark.at < place.to && len(notes) < limit && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// reread builds the formula at a place with one doubt settled the other way, or returns nil.
func (r *reader) reread(d doubt, place extent) *expr.Expr {
	defer catch(func(*Error) {})
	again := &reader{source: r.source, setting: r.setting, flipped: d}
	tokens := again.scan()
	index := func(at int) int {
		i, _ := slices.BinarySearchFunc(tokens, at, func(t token, at int) int { return cmp.Compare(t.at, at) })
		return i
	}
	if tokens = tokens[index(place.from):index(place.to)]; len(tokens) == 0 {
		return nil
	}
	return again.value(tokens)
}

// span returns what was typed for tokens, with the commands and braces that belong to them.
func (r *reader) span(tokens []token) Span {
	if len(tokens) == 0 {
		return Span{}
	}
	from, to := tokens[0].lead, tokens[len(tokens)-1].end
	text := r.text[from:to]
	for open := strings.Count(text, "{") - strings.Count(text, "}"); open > 0 && first(skipBlanks(r.text[to:])) == '}'; open-- {
		to += span(r.text[to:], isBlank) + 1
	}
	return Span{r.typed(from, to), r.column(from)}
}
