package parser

// bracket cuts the bracket at token i if it holds statements and no formula, and returns its end.
func (c *cutter) bracket(i, to int) int {
	t := &c.tokens[i]
	aside := c.inFormula() && c.tokens[i-1].endsOperand() && t.gap != noGap && t.text == "("
	cases := t.text == casesBracket || (t.text == "{" || t.text == `\{`) && c.last().terminal == signType
	if !aside && !cases && (c.open || t.text != "(") {
		return i
	}
	end := c.closer(i)
	if end >= to || end+1 < to && (!c.tokens[end+1].isInfix() || c.tokens[end+1].isLink() || c.tokens[end+1].isArithmetic()) {
		return i
	}
	switch {
	case cases && (t.text == casesBracket || c.holds(i, opensRemark)) && !c.inFormula():
		// The rows read as they do in a sentence: T(n) = 1 if n = 1; 2T(n/2) + n otherwise.
		c.cases = t
		for next := i + 1; next < end; {
			next = c.step(next, end)
		}
		c.endItem(end)
		c.next.pause = fullPause
	case !cases && c.holdsStatement(i):
		c.endItem(i)
		c.add(piece{terminal: openType, from: i, to: i + 1})
		c.list(i+1, end)
		c.pieces = append(c.pieces, piece{terminal: closeType, from: end, to: end + 1})
		c.next = piece{terminal: jointType, from: end + 1, to: end + 1}
	default:
		return i
	}
	return end + 1
}

// closer returns the index of the bracket that closes the one at i, or one past the last token.
func (c *cutter) closer(i int) int {
	if c.closers == nil {
		c.closers = make([]int, len(c.tokens))
		var open []int
		for j := range c.tokens {
			if c.closers[j] = len(c.tokens); c.tokens[j].kind == openToken {
				open = append(open, j)
			} else if c.tokens[j].kind == closeToken && len(open) > 0 {
				c.closers[open[len(open)-1]], open = j, open[:len(open)-1]
			}
		}
	}
	return c.closers[i]
}

// holds reports whether the bracket at i has a matching token that lies in no further bracket.
func (c *cutter) holds(i int, match func(*token) bool) bool {
	for j := i + 1; j < c.closer(i); j++ {
		if match(&c.tokens[j]) {
			return true
		}
		if c.tokens[j].kind == openToken {
			j = c.closer(j)
		}
	}
	return false
}

func (c *cutter) holdsStatement(i int) bool {
	if c.holds(i, func(t *token) bool { return t.isLink() || t.kind == proseToken || propertyNamed(t) != Prose }) {
		return true
	}
	return c.tokens[i+1].is(openToken, "(") && c.holdsStatement(i+1)
}
