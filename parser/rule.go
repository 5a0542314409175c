package parser

import "slices"

// rule is the sequence that a recurrence defines, with the name that runs in it. It is found
// among the tokens, because it decides how they are read: T(n/2) is otherwise a product.
type rule struct{ name, index string }

// use is a name with a subscript or a bracket, which may be a member of a sequence.
type use struct {
	name      string
	index     []string // its names, numbers and signs
	bracketed bool     // and no subscript
	nested    bool     // it stands inside brackets that show, or bars
}

func (o *outline) rules() []rule {
	var rules []rule
	var left []token
	for _, chain := range o.list.chains(nil) {
		right := o.tokensOf(o.formulaOf(chain[0])) // a further case has the left side of the one before
		if len(chain) > 1 {
			if o.signBefore(chain[1]).sign == TendsTo || chain[0].Limited || len(o.uses(right)) == 0 {
				continue
			}
			left, right = right, o.tokensOf(o.formulaOf(chain[1]))
		}
		found, ok := o.ruleOf(left, right)
		if ok && !slices.ContainsFunc(rules, func(r rule) bool { return r.name == found.name }) {
			rules = append(rules, found)
		}
	}
	return rules
}

// ruleOf looks for a name that stands at one index on the left, and at another beside it or on the right.
func (o *outline) ruleOf(left, right []token) (rule, bool) {
	lefts := o.uses(left)
	if len(lefts) == 0 {
		return rule{}, false
	}
	rights := o.uses(right)
	summed := slices.ContainsFunc(right, func(t token) bool { return t.kind == sumToken })
	for _, u := range lefts[:min(len(lefts), maxNameParts)] {
		index := u.runningName()
		// H_n is the harmonic number, unless it is defined in so many words.
		if index == "" || index == u.name || u.name == o.variable || u.name == "H" && len(left) > 1 && !slices.Equal(u.index, []string{index, "plus", "1"}) {
			continue
		}
		steps := func(other use) bool {
			factor := u.bracketed && (u.name == "c" || u.name == "k") && u.isFormula() && other.isFormula() // c(n + 1) ≤ c(2n)
			return other.name == u.name && !factor && !slices.Equal(other.index, u.index) &&
				(summed || slices.Contains(other.index, index) && (other.isFormula() || u.isFormula()))
		}
		onLeft := !u.nested && slices.ContainsFunc(lefts, func(other use) bool { return !other.nested && steps(other) })
		if (onLeft || slices.ContainsFunc(rights, steps)) && !standsAlone(left, u.name) && !standsAlone(right, u.name) {
			return rule{u.name, index}, true
		}
	}
	return rule{}, false
}

// uses lists each way in which a name among the tokens could be a member of a sequence.
func (o *outline) uses(tokens []token) []use {
	var uses []use
	depth, barred := 0, false
	for i := range tokens {
		t := &tokens[i]
		if t.text != "{" && t.text != "}" {
			depth += t.nesting()
		}
		if barred = barred || t.kind == barToken; t.kind != nameToken {
			continue
		}
		nested := depth > 0 || barred
		if words := t.subscripts(); len(words) > 0 && t.parts.called {
			uses = append(uses, use{t.spellingWith(words[:len(words)-1]), words[len(words)-1:], true, nested})
		} else if len(words) > 0 {
			uses = append(uses, use{t.spellingWith(nil), words, false, nested})
		}
		if index := indexAfter(tokens[i+1:]); index != nil {
			uses = append(uses, use{t.spelling(), indexWords(index), tokens[i+1].kind == openToken, nested})
		}
	}
	return uses
}

// indexAfter returns what the subscript or the bracket at the start of tokens holds, or nil.
func indexAfter(tokens []token) []token {
	if len(tokens) > 1 && tokens[0].is(scriptToken, "_") {
		if tokens = tokens[1:]; tokens[0].kind != openToken {
			return tokens[:1]
		}
	} else if len(tokens) == 0 || !tokens[0].is(openToken, "(") && !tokens[0].is(openToken, "[") {
		return nil
	}
	// A longer index is of no use to a recurrence, and nested ones would take quadratic time.
	tokens = tokens[:min(len(tokens), 4*maxNameParts)]
	if size := groupSize(tokens); size > 2 {
		return tokens[1 : size-1]
	}
	return nil
}

func indexWords(tokens []token) []string {
	words := make([]string, len(tokens))
	depth := 0
	for i := range tokens {
		t := &tokens[i]
		switch depth += t.nesting(); {
		case t.text == "," && depth > 0: // that of max(n − 1, 1) makes no list of the index
			words[i] = "(inner comma)"
		case t.kind == nameToken:
			words[i] = t.spelling()
		case t.isSign():
			words[i] = signWord(t.text[0])
		case t.kind == numberToken:
			words[i] = t.text
		default:
			words[i] = "(" + t.text + ")"
		}
	}
	return words
}

// runningName returns the one name in an index, or "".
func (u use) runningName() string {
	name := ""
	for _, word := range u.index {
		switch {
		case !isNameWord(word) || word == name:
		case name != "" || len(word) > 1 && greekNamed(word) == "":
			return ""
		default:
			name = word
		}
	}
	return name
}

func isNameWord(word string) bool {
	return isLetter(word[0]) && word != "plus" && word != "minus" && word != "over"
}

// isFormula tells an index such as n − 1 from a list of names or a marked one, such as S′.
func (u use) isFormula() bool {
	return !slices.Contains(u.index, "(,)") && !slices.Contains(u.index, "setminus") &&
		slices.ContainsFunc(u.index, func(word string) bool { return !isNameWord(word) })
}

// standsAlone reports whether a name has no index somewhere, as the c of c(n + 1) = cn + c.
func standsAlone(tokens []token, name string) bool {
	for i := range tokens {
		if rest := tokens[i+1:]; tokens[i].isName(name) && indexAfter(rest) == nil && (len(rest) == 0 || rest[0].text != "^") {
			return true
		}
	}
	return false
}
