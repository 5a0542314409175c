package scan

import (
	"cmp"
	"slices"
	"strings"
)

// The words that keep a false formula from being a false claim. Each is the start of a word.
const (
	// Anywhere in its paragraph, or in its heading.
	denials = "false untrue wrong incorrect mistak erroneous fallac flaw bogus spurious contradict counterexample counter-example " +
		"disprov refut absurd impossib pitfall misconception tempting invalid regulari ramanujan cesàro falsch widerleg widerspruch faux fausse fals неверн 错 ✗ ✘ ❌"
	// Before it in its sentence. These are whole words.
	hedges = "if iff whether unless when whenever until suppose supposing assume assuming assumption hypothesis pretend imagine would could might " +
		"not no never nor neither cannot can't isn't doesn't don't won't didn't fail fails need needs needed require requires required " +
		"must want wants wish hope guess guessed try trying attempt check test decide determine find solve condition conditions " +
		"provided either or conjecture seems appears think believe say says claims claimed instead rather " +
		"map maps sends replace replaces formally soon"
	// Anywhere in its sentence.
	loosenings = "dropping ignoring neglecting omitting roughly approximately practice practical practically regime mod modulo"
	// After it in its sentence.
	restrictions = "if iff unless when whenever provided only would fails or implies imply sense"
	// Before a list whose items are for the reader to judge.
	quizzes = "true or false|true/false|t/f|false|disprov|which of|whether|decide|determine|indicate|correct|are true|is true|yes or no|wahr oder|vrai ou"
)

// notAsserted says why the text around a formula may not assert it, or returns "".
func (c *claim) notAsserted() string {
	sentence := c.sentence()
	if word := wordIn(c.Heading+" "+c.Before+" "+c.Aside+" "+c.After, denials, strings.HasPrefix); word != "" {
		return `the text around it says "` + word + `"`
	}
	before := strings.NewReplacer("want to prove", "", "want to show", "", "need to prove", "", "need to show", "").Replace(sentenceBefore(c.Before))
	if word := cmp.Or(wordIn(before+" "+c.Aside, hedges, isSame), wordIn(sentenceAfter(c.After), restrictions, isSame), wordIn(sentence, loosenings, isSame), negationAfter(c.After)); word != "" {
		return `its sentence says "` + word + `", so it may not be asserted`
	}
	switch answer := wordsOf(c.After + " " + c.Sequel); {
	case strings.Contains(sentence, "?") || strings.Contains(c.Text, "?"):
		return "it is a question"
	case isDenial(answer) || isDenial(wordsOf(c.Sequel)) || isDenial(wordsOf(c.Before)):
		return "the text beside it denies it"
	case argues(c.Lead[max(0, len(c.Lead)-maxArgumentBytes):]) || argues(beforeNextArgument(c.Sequel)):
		return "it may be a step in a proof by contradiction"
	case slices.ContainsFunc(c.Environments, isChoice) || strings.HasSuffix(c.Before, "[ ]"):
		return "it is one of several choices"
	case slices.ContainsFunc(c.Environments, isTable) || strings.HasPrefix(c.After, "|"):
		return "it stands in a table, where another column may judge it"
	case len(wordsOf(sentence)) < minSentenceWords && isQuiz(c.Heading+" "+c.Lead):
		return "it is set for the reader to judge"
	}
	return ""
}

func isSame(a, b string) bool { return a == b }

// negationAfter returns the "not" of "… does not hold" or "…, which is not so".
func negationAfter(text string) string {
	words := wordsOf(sentenceAfter(text))
	if len(words) > 0 && slices.Contains([]string{"so", "hence", "thus", "and", "therefore"}, words[0]) { // it is a reason for what follows
		return ""
	}
	return wordIn(strings.Join(words, " "), "not no never cannot can't isn't doesn't don't won't", isSame)
}

// minSentenceWords tells a sentence from an item that is little more than its formula.
const minSentenceWords = 5

func isQuiz(text string) bool {
	text = strings.ToLower(strings.Join(strings.Fields(text), " "))
	return slices.ContainsFunc(strings.Split(quizzes, "|"), func(phrase string) bool { return strings.Contains(text, phrase) })
}

// maxArgumentBytes is how far back the start of a proof by contradiction is looked for.
const maxArgumentBytes = 1000

func argues(text string) bool {
	return wordIn(text, "contradict contrary absurd widerspruch", strings.HasPrefix) != "" || strings.Contains(strings.ToLower(text), "suppose not")
}

// beforeNextArgument cuts a text where a new section or supposition starts, whose contradiction is its own.
func beforeNextArgument(text string) string {
	for _, start := range [...]string{`\section`, `\subsection`, `\begin{problem}`, `\begin{exercise}`, `\question`, "\n# ", "\n## ", "Suppose ", "Assume "} {
		text, _, _ = strings.Cut(text, start)
	}
	return text
}

func isTable(environment string) bool {
	return strings.Contains(environment, "tabu") || strings.Contains(environment, "table") || strings.Contains(environment, "tblr")
}

func isChoice(environment string) bool {
	return strings.Contains(environment, "choices") || strings.Contains(environment, "checkboxes")
}

// isDenial reports whether words start as "Solution: No." does.
func isDenial(words []string) bool {
	words = slices.DeleteFunc(slices.Clone(words[:min(len(words), 2*minSentenceWords)]), func(word string) bool {
		return slices.Contains([]string{"solution", "answer", "proof", "this", "the", "statement", "claim", "it", "is"}, word)
	})
	return len(words) > 0 && slices.Contains([]string{"no", "nope", "not", "false", "wrong", "incorrect", "nein", "non"}, words[0])
}

// isMarked reports whether a comment says "ratecheck: false" or "ratecheck: skip".
func isMarked(comments []string) bool {
	return slices.ContainsFunc(comments, func(comment string) bool {
		words := wordsOf(comment)
		i := slices.Index(words, "ratecheck")
		return i >= 0 && i+1 < len(words) && slices.Contains([]string{"false", "skip", "ignore"}, words[i+1]) ||
			strings.Contains(strings.ToLower(comment), "on purpose")
	})
}

func speaksOfSmall(text string) bool {
	return wordIn(text, "small near zero taylor maclaurin expan", strings.HasPrefix) != ""
}

func saysConstant(text string) bool { return wordIn(text, "constant fixed", strings.HasPrefix) != "" }

// isUniversal reports whether a remark is as "for all n" is.
func isUniversal(remark string) bool {
	words := wordsOf(remark)
	return !slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains([]string{"for", "all", "every", "any", "each"}, word)
	}) && (len(words) > 0 || strings.Contains(remark, "forall") || strings.Contains(remark, "∀")) && !strings.ContainsAny(remark, "=<>≤≥") && !strings.Contains(remark, `\le`)
}

// bounds reports whether a text gives the variable a value or an upper bound, or calls it fixed.
func bounds(text, variable string) bool {
	packed := strings.NewReplacer(" ", "", `\(`, "$", `\)`, "$", `\left`, "").Replace(text)
	for _, sign := range [...]string{"=", "<", `\le`, `\lt`, "≤"} {
		for _, rest := range strings.Split(packed, "$"+variable+sign)[1:] {
			if bound, _, _ := strings.Cut(rest, "$"); !strings.Contains(bound, variable) && (sign != "=" || strings.Trim(bound, "0123456789") == "") {
				return true
			}
		}
	}
	packed, name := strings.ToLower(packed), "$"+strings.ToLower(variable)+"$"
	return containsAny(packed, "basecase", "smallinput") || slices.ContainsFunc([]string{"fix", "fixed", "constant", "constantsize", "bounded", "small", "atmost"}, func(word string) bool {
		return containsAny(packed, word+name, name+"is"+word, name+"isa"+word, name+"a"+word, name+"as"+word, name+"asa"+word, name+"be"+word, name+"bea"+word)
	})
}

// hidesLogs reports whether a text may use O as others use Õ.
func hidesLogs(text string) bool {
	return containsAny(strings.Join(wordsOf(text), " "), "logarithmic factor", "log factor", "logarithmic term", "up to log", "up to polylog")
}

// turnsAway reports whether the text from a definition to a claim may move on to another function
// of the same name, as "With memoisation, T(n) = O(n)" does.
func turnsAway(text string) bool {
	const turns = "memoi average expected amorti best improv optimi save replac modif instead however whereas faster better another variant"
	opening := wordsOf(sentenceBefore(text))
	return wordIn(text, turns, strings.HasPrefix) != "" || len(opening) > 1 && sentenceBefore(text) != text &&
		slices.Contains([]string{"for", "with", "using"}, opening[0]) &&
		wordIn(sentenceBefore(text), "master akra theorem tree substitution induction large this these", strings.HasPrefix) == ""
}

// restricts reports whether a text gives the variable a form, as "n is even" and "n = 2^k" do.
func restricts(text, variable string) bool {
	return strings.Contains(strings.ReplaceAll(text, " ", ""), "$"+variable+"=") ||
		wordIn(text, "even odd power multiple divisible prime base", strings.HasPrefix) != ""
}
