package parser

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// piece is a run of tokens that is one terminal of the statement grammar.
type piece struct {
	terminal lexer.TokenType
	from, to int // tokens

	sign    Sign
	negated bool
	joint   Joint
	iff     bool
	pause   pause
}

// pause is how far a joint sets two items apart.
type pause uint8

const (
	noPause    pause = iota // before words such as "for", and at the start
	wordPause               // and, or
	spacePause              // a wide space
	commaPause
	fullPause // a semicolon, a full stop or a new line
	colonPause
)

// cutter cuts tokens into pieces.
type cutter struct {
	*outline
	closers  []int // of each opening bracket; 0 if it has none
	next     piece // the joint that the next item will have
	open     bool  // an item has begun
	worded   bool  // the item has words
	lastSign int   // the item's last sign among the pieces, or 0
}

func (o *outline) cut() {
	from, to := o.trim()
	if from == to {
		return
	}
	if t := &o.tokens[from]; o.condition && from+1 < to && opensRemark(t) && t.text != "never" { // an opening "if" adds nothing
		from++
	}
	c := cutter{outline: o}
	o.pieces = make([]piece, 0, 2)
	c.list(from, to)
}

func (c *cutter) list(from, to int) {
	c.next, c.open = piece{terminal: jointType, from: from, to: from}, false
	for i := from; i < to; {
		i = c.step(i, to)
	}
	if last := &c.tokens[to-1]; !c.open && (c.next.pause == wordPause || len(c.pieces) == 0) {
		c.fail(last.end, "a number, a name or a bracket must follow "+c.show(last), "")
	}
	c.endItem(to)
}

// step cuts the piece that starts at token i, and returns where the next one starts.
func (c *cutter) step(i, to int) int {
	t := &c.tokens[i]
	if joint, pause, isJoint := c.jointAt(i, to); isJoint {
		if len(c.pieces) == 0 && pause == wordPause {
			c.refuseToken(t, "")
		}
		c.endItem(i)
		if c.next.pause == noPause {
			c.next.from = i
		}
		c.next.to, c.next.joint, c.next.pause = i+1, max(c.next.joint, joint), max(c.next.pause, pause)
		c.next.iff = c.next.iff || t.text == "⇔"
		return i + 1
	}
	if end := c.wordsAt(i, to); end > i {
		if opensRemark(t) && c.last().terminal != wordsType {
			c.endItem(i)
		}
		c.add(piece{terminal: wordsType, from: i, to: end})
		c.worded = true
		return end
	}
	if sign, found := c.signAt(i, to); found {
		if !c.inFormula() {
			c.add(piece{terminal: formulaType, from: i, to: i})
		}
		c.add(sign)
		c.lastSign = len(c.pieces) - 1
		return sign.to
	}
	if t.kind == openToken {
		if end := c.bracket(i, to); end > i {
			return end
		}
	}
	if pause := c.pauseBefore(i, to); pause != noPause {
		c.endItem(i)
		c.next.pause = pause
	}
	return c.formula(i, to)
}

// formula adds the token at i, or the whole bracket that it opens, to a formula.
func (c *cutter) formula(i, to int) int {
	end := i + groupSize(c.tokens[i:to])
	switch {
	case c.inFormula():
		c.last().to = end
	case c.tokens[i].is(proseToken, "lim") && c.last().terminal != limType:
		c.add(piece{terminal: limType, from: i, to: end})
	default:
		c.add(piece{terminal: formulaType, from: i, to: end})
	}
	return end
}

func (c *cutter) last() *piece {
	if !c.open {
		return &c.next
	}
	return &c.pieces[len(c.pieces)-1]
}

func (c *cutter) inFormula() bool { return c.last().terminal == formulaType }

func (c *cutter) add(p piece) {
	c.limitParts(c.tokens[min(p.from, len(c.tokens)-1)].at, len(c.pieces)/8)
	if p.terminal != formulaType && p.terminal != limType {
		c.endMember(p.from)
	}
	if !c.open {
		c.pieces, c.open = append(c.pieces, c.next), true
	}
	c.pieces = append(c.pieces, p)
}

// endMember puts an empty formula after a sign or a lim that has none.
func (c *cutter) endMember(at int) {
	if last := c.last().terminal; last == signType || last == limType {
		c.pieces = append(c.pieces, piece{terminal: formulaType, from: at, to: at})
	}
}

func (c *cutter) endItem(at int) {
	if c.endMember(at); c.open {
		c.next = piece{terminal: jointType, from: at, to: at}
	}
	c.open, c.worded, c.lastSign = false, false, 0
}

func (c *cutter) jointAt(i, to int) (Joint, pause, bool) {
	t := &c.tokens[i]
	if !t.isInfix() {
		return And, noPause, false
	}
	switch t.text {
	case ",":
		return And, commaPause, true
	case ";", ".", "?", rowEnd:
		return And, fullPause, true
	case ":":
		return And, colonPause, true
	case "⇒", "⇔", "so", "then", "hence", "thus", "therefore":
		return Implies, fullPause, true
	case "let":
		return And, fullPause, !c.open
	case "and":
		return And, wordPause, true
	case "or":
		return Or, wordPause, true
	case "∧":
		return And, wordPause, c.joinsStatements(i, to)
	case "∨":
		return Or, wordPause, c.joinsStatements(i, to)
	}
	return And, noPause, false
}

// joinsStatements tells ∨ for "or" from the ∨ that is the larger of two numbers.
func (c *cutter) joinsStatements(i, to int) bool {
	if c.condition || !c.open {
		return true
	}
	// Only its own item tells: in nᵃ = O(n) ⇔ a < 1 ∨ a = 1 the n says nothing of the ∨.
	from, end := max(c.next.to, i-maxClauses), i
	for end < min(to, i+maxClauses) && (!c.endsAt(end, to) || c.tokens[end].text == "lim") {
		end += groupSize(c.tokens[end:to])
	}
	if c.lastSign == 0 || !slices.ContainsFunc(c.tokens[i:end], token.isLink) {
		return false
	}
	sign := c.pieces[c.lastSign]
	return c.text[c.tokens[i].at+1] == 'l' || // \lor and \land
		!mention(c.tokens[from:end], c.variable) || sign.sign > GreaterOrEqual || c.tokens[sign.to].isClass()
}

// signAt returns the sign that starts at token i, which may be in words: "is not", "tends to".
func (c *cutter) signAt(i, to int) (piece, bool) {
	t := &c.tokens[i]
	p := piece{terminal: signType, from: i, to: i + 1, sign: t.sign, negated: t.negated}
	accept := func(word string) bool {
		found := p.to < to && c.tokens[p.to].text == word
		if found {
			p.to++
		}
		return found
	}
	if t.kind != badToken || !c.inFormula() {
		return p, t.isLink()
	}
	switch t.text {
	case "is":
		p.sign, p.negated = In, accept("not")
		accept("in")
		return p, p.to < to && (c.tokens[p.to].startsOperand() || c.tokens[p.to].isSign())
	case "tends", "goes", "converges":
		p.sign = TendsTo
		return p, accept("to")
	case "approaches":
		p.sign = TendsTo
		return p, true
	}
	return p, false
}

// pauseBefore says whether space alone starts a new item at token i.
func (c *cutter) pauseBefore(i, to int) pause {
	t := &c.tokens[i]
	if t.gap == noGap || !c.inFormula() || !c.tokens[i-1].endsOperand() || !t.startsOperand() && t.kind != badToken {
		return noPause
	}
	if t.gap == lineGap {
		return fullPause
	}
	if t.gap == wideGap && (isShortStatement(c.tokens[i:to]) || c.lastSign > 0 && isStart(c.tokens[i:to])) {
		return spacePause
	}
	if c.runsIntoSetting(i, to) {
		return commaPause
	}
	return noPause
}

// runsIntoSetting reports whether token i is the c of "α = 0.4 c = 2".
func (c *cutter) runsIntoSetting(i, to int) bool {
	t := &c.tokens[i]
	if c.lastSign < 2 || i+1 == to || t.kind != nameToken || t.mentions(c.variable) || !c.tokens[i+1].is(relationToken, "=") {
		return false
	}
	name, value := c.pieces[c.lastSign-1], c.tokensOf(c.last())
	return c.pieces[c.lastSign].sign == Equals && c.pieces[c.lastSign-2].terminal == jointType && name.to == name.from+1 &&
		!slices.ContainsFunc(value[1:], func(t token) bool { return t.gap != noGap })
}

// isShortStatement reports whether tokens start as n ≥ 2 does.
func isShortStatement(tokens []token) bool {
	return len(tokens) > 2 && tokens[0].kind == nameToken && tokens[1].isLink()
}

// isStart reports whether tokens start as T(1) = 1 does.
func isStart(tokens []token) bool {
	return len(tokens) > 5 && tokens[0].kind == nameToken && tokens[1].kind == openToken && tokens[3].kind == closeToken && tokens[4].isLink()
}
