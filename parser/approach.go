package parser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

const approachExample = "write it as in x → 0 or n → ∞"

// ParseApproach reads where a variable goes, such as "ε → 0", "x -> 1-" or `n \to \infty`.
func ParseApproach(text string) (Approach, error) {
	return guarded(text, Options{}, func(r *reader) Approach {
		tokens := r.scan()
		if len(tokens) > 0 && tokens[0].is(proseToken, "as") {
			tokens = tokens[1:]
		}
		approach := r.approach(tokens)
		if approach == nil {
			r.refuseBad(tokens)
			r.fail(0, "this does not say where a variable goes", approachExample)
		}
		return *approach
	})
}

// approach reads "x → a", and returns nil for tokens of another form.
func (r *reader) approach(tokens []token) *Approach {
	if len(tokens) < 3 || tokens[0].kind != nameToken || tokens[1].kind != arrowToken || tokens[1].negated {
		return nil
	}
	return r.approachTo(&tokens[0], &tokens[1], tokens[2:])
}

func (r *reader) approachTo(name, arrow *token, point []token) *Approach {
	point, side := cutSide(point)
	approach := &Approach{Var: name.spelling(), Point: r.value(point), Side: cmp.Or(sideOf(arrow), side)}
	if approach.Point.Has(approach.Var) {
		r.fail(point[0].at, "the point of a limit cannot hold its variable", approachExample)
	}
	if isInfinite(approach.Point) {
		approach.Side = 0
	}
	return approach
}

// sideOf returns the side from which a slanted arrow comes, or 0.
func sideOf(arrow *token) int {
	switch arrow.text {
	case "searrow", "downarrow":
		return 1
	case "nearrow", "uparrow":
		return -1
	}
	return 0
}

// cutSide cuts the sign off 0+, 0^+, 0^{+}, +0 and 1−0.
func cutSide(point []token) (rest []token, side int) {
	if len(point) == 2 && point[0].isSign() && point[1].is(numberToken, "0") {
		point = []token{point[1], point[0]}
	}
	rest = point
	if n := len(rest); n > 2 && rest[n-1].is(numberToken, "0") && rest[n-2].isSign() {
		rest = rest[:n-1]
	}
	n := len(rest)
	if n < 2 || !rest[n-1].isSign() {
		return point, 0
	}
	if side = 1; rest[n-1].text == "-" {
		side = -1
	}
	if n > 2 && (rest[n-2].kind == caretToken || rest[n-2].kind == scriptToken) {
		n--
	}
	return rest[:n-1], side
}

// value builds a whole member, which may be infinite.
func (r *reader) value(tokens []token) *expr.Expr {
	if last := len(tokens) - 1; tokens[last].kind == infinityToken && (last == 0 || last == 1 && tokens[0].isSign()) {
		if tokens[0].text == "-" {
			return expr.Neg(expr.New(expr.OpInfinity))
		}
		return expr.New(expr.OpInfinity)
	}
	b := builder{reader: r, tokens: tokens}
	if nameEllipses(tokens) {
		return b.fillIn(b.expression(r.nest(tokens)))
	}
	return b.expression(r.nest(tokens))
}

func isInfinite(e *expr.Expr) bool {
	return e.Op() == expr.OpInfinity || e.Op() == expr.OpNeg && e.Arg(0).Op() == expr.OpInfinity
}

// captionOf scans what is written under a lim or on a sign.
func (r *reader) captionOf(t *token) []token {
	if t.parts == nil || t.parts.caption == (extent{}) {
		return nil
	}
	inner := &reader{source: r.source, setting: r.setting}
	tokens := inner.scanPart(t.parts.caption)
	if n := len(tokens); n > 2 && tokens[0].kind == openToken && groupSize(tokens) == n {
		return tokens[1 : n-1]
	}
	return tokens
}

// limitUnder reads the subscript of a lim. That of lim_n is n → ∞.
func (r *reader) limitUnder(lim *token) *Approach {
	caption := r.captionOf(lim)
	switch {
	case len(caption) == 0:
		return &Approach{}
	case len(caption) == 1 && caption[0].kind == nameToken:
		return &Approach{Var: caption[0].spelling(), Point: expr.New(expr.OpInfinity)}
	}
	approach := r.approach(caption)
	if approach == nil {
		r.fail(caption[0].at, "this does not say where one variable goes", approachExample)
	}
	return approach
}

// lim scans lim with its subscript, which in plain text may stand on the line: lim x→0 sin x/x.
func (s *scanner) lim() {
	rest := skipBlanks(s.rest())
	for _, layout := range [...]string{`\limits`, `\nolimits`} {
		rest = skipBlanks(strings.TrimPrefix(rest, layout))
	}
	from, caption := len(s.text)-len(rest), s.caption
	rest = rest[:min(len(rest), maxQuotedFormula)]
	word, _, _ := strings.Cut(rest, " ")
	switch bracket, _, _ := strings.Cut(rest, ")"); {
	case strings.HasPrefix(rest, "_("), first(rest) == '(' && holdsArrow(bracket):
		s.pos = from + strings.IndexByte(rest, '(')
		caption = s.extentOf(func() { s.balanced('(', ')') })
	case first(rest) == '_' && (first(word[1:]) == '{' || !holdsArrow(word)):
		s.pos = from + 1
		caption = s.extentOf(func() { s.argument() })
	case holdsArrow(word) && !s.tex:
		s.pos = from + len(word)
		caption = extent{s.pos - len(strings.TrimPrefix(word, "_")), s.pos}
	case !s.tex:
		if words := strings.SplitN(rest, " ", 4); len(words) == 4 && holdsArrow(words[1]) { // lim x -> 0 f
			s.pos = from + len(rest) - len(words[3]) - 1
			caption = extent{from, s.pos}
		}
	}
	s.caption = extent{}
	s.emit(proseToken, "lim").details().caption = caption
}

func holdsArrow(text string) bool {
	return strings.Contains(text, "->") || strings.Contains(text, `\to`) || strings.Contains(text, "arrow")
}

// extent is a stretch of the spelled-out text.
type extent struct{ from, to int }

// extentOf returns the text that skip moves past.
func (s *scanner) extentOf(skip func()) extent {
	from := s.pos
	skip()
	return extent{from, s.pos}
}

// limitVariables returns the names that go somewhere: under a lim or on a sign, and after "as".
func (o *outline) limitVariables() (written, remarked []string) {
	for i := range o.pieces {
		p := &o.pieces[i]
		if p.terminal != limType && p.terminal != signType {
			continue
		}
		caption := o.captionOf(&o.tokens[p.from])
		if len(caption) > 0 && caption[0].kind == nameToken && (len(caption) == 1 && p.terminal == limType || isShortStatement(caption)) {
			written = append(written, caption[0].spelling())
		}
		if p.terminal == signType && p.sign == TendsTo && o.isDirection(i) {
			if before := o.pieces[max(0, i-3)]; o.pieces[i-2].terminal == jointType && before.to == before.from+1 && o.tokens[before.from].isName(o.variable) {
				remarked = append(remarked, o.variable) // as n, d → ∞
			}
			remarked = append(remarked, o.tokens[p.from-1].spelling())
		}
	}
	return written, remarked
}

// isDirection reports whether the arrow that is piece i says where a variable goes, as in
// "as x → 0" and "f ~ g, x → 0". In "T/n → 0, T → ∞" it is a second claim.
func (o *outline) isDirection(i int) bool {
	subject, before := o.tokensOf(&o.pieces[i-1]), &o.pieces[i-2]
	if len(subject) != 1 || subject[0].kind != nameToken || o.pieces[i].negated || o.pieces[i+1].from == o.pieces[i+1].to ||
		i+2 < len(o.pieces) && o.pieces[i+2].terminal == signType || mention(o.tokensOf(&o.pieces[i+1]), subject[0].spelling()) {
		return false
	}
	name, earlier := subject[0].spelling(), o.tokens[:before.from]
	switch {
	case subject[0].parts != nil && subject[0].mentions(o.variable):
		return false
	case before.terminal == wordsType:
		return o.tokens[before.from].text != "since"
	case before.terminal != jointType || before.joint != And || i == 2:
		return false
	case o.pieces[i-3].terminal == openType:
		return i > 4
	}
	continues := slices.ContainsFunc(earlier, func(t token) bool { return t.is(proseToken, "as") })
	return continues || before.pause != wordPause && (name == o.variable || mention(earlier, name) && !mention(earlier, o.variable))
}
