package parser

import "strings"

// The texts of the tokens that a cases environment leaves.
const (
	casesBracket = "cases"
	cellEnd      = "&"
	rowEnd       = `\\`
)

func (s *scanner) environment(name string) {
	begins := strings.HasPrefix(s.text[s.start:], `\begin`)
	switch name {
	case "cases", "dcases", "array", "matrix", "aligned":
		if s.casesEnvironment(name, begins) {
			return
		}
	}
	switch name {
	case "equation", "align", "aligned", "gather", "gathered", "multline", "split", "eqnarray", "displaymath", "math":
		s.widen(lineGap)
	case "array":
		if s.widen(lineGap); !begins {
			return
		}
		if s.sawArray || strings.Contains(s.rest(), rowEnd) {
			s.fail(s.start, "an array of several rows is not supported", "give one formula at a time")
		}
		s.sawArray = true
		s.argument() // the columns
	default:
		s.fail(s.start, "the environment "+quote(name)+" is not supported", "give one formula at a time")
	}
}

// casesEnvironment opens or closes cases, which may also be an array after \left\{.
func (s *scanner) casesEnvironment(name string, begins bool) bool {
	switch braced := s.back(1).is(openToken, `\{`); {
	case !begins && s.inCases():
		s.close(casesBracket)
	case begins && strings.HasSuffix(name, "cases"):
		s.open(casesBracket)
	case begins && braced:
		if s.back(1).text = casesBracket; name == "array" {
			s.argument()
		}
	default:
		return false
	}
	return true
}

func (s *scanner) inCases() bool {
	i := s.innermost().index
	return i >= 0 && s.tokens[i].text == casesBracket
}

// ampersand scans &, which in cases stands for "if", unless it only aligns a sign.
func (s *scanner) ampersand() {
	if !s.inCases() {
		s.emit(proseToken, "and")
		return
	}
	next := skipBlanks(s.rest())
	aligns := isOneOf(first(next), "=<>") || strings.HasPrefix(next, `\le`) && !strings.HasPrefix(next, `\left`) || strings.HasPrefix(next, `\ge`)
	if t := s.back(1); t.text == "," || t.kind == stopToken && t.text != rowEnd {
		s.tokens = s.tokens[:len(s.tokens)-1]
	}
	if t := s.back(1); !aligns && (t.endsOperand() || t.kind == barToken) {
		s.emit(proseToken, cellEnd)
	}
}
