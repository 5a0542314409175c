package scan

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// notAsserted says why the text around a formula may not assert it, or returns "".
func (c *claim) notAsserted() string {
	if word := c.denial(); word != "" {
		return `the text around it says "` + word + `"`
	}
	if word := cmp.Or(c.hedge(), wordIn(c.sentence(), loosenings), restriction(sentenceAfter(c.After))); word != "" {
		return `its sentence says "` + word + `", so it may not be asserted`
	}
	sentence, lead := c.sentence(), c.Lead[max(0, len(c.Lead)-maxArgumentBytes):]
	switch {
	case strings.Contains(sentence, "?") || strings.Contains(c.Text, "?") || startsWith(wordsOf(sentence), "is are does do can"):
		return "it is a question"
	case strings.ContainsAny(sentence, chineseDoubts), strings.Trim(c.After, "()[]*_.:-— ") == "F",
		isDenial(wordsOf(c.After+" "+c.Sequel)) || isDenial(wordsOf(c.Sequel)) || isDenial(wordsOf(withoutIdioms(c.Before))) && !c.justifies():
		return "the text beside it denies it"
	case argues(lead) || argues(beforeNextArgument(c.Sequel)), hasWord(c.Before, "suppose assume") && c.isOpposed():
		return "it may be a step in a proof by contradiction"
	case hasStem(lead, faults) && strings.Contains(lead, "?") || phraseIn(lead+" "+c.around(), hunts):
		return "the reader is to find what is wrong"
	case slices.ContainsFunc(c.Environments, isChoice) || strings.HasSuffix(c.Before, "[ ]"):
		return "it is one of several choices"
	case slices.ContainsFunc(c.Environments, isTable) || strings.HasPrefix(c.After, "|"):
		return "it stands in a table, where another column may judge it"
	case c.isQuizItem():
		return "it is set for the reader to judge"
	}
	return ""
}

// denial returns a word of the paragraph that denies something. In "False. We have …" that is the question.
func (c *claim) denial() string {
	before := wordsOf(c.Before)
	if startsWith(before, "false") && c.justifies() {
		before = before[1:]
	}
	return stemIn(c.Heading+" "+strings.Join(before, " ")+" "+c.Aside+" "+c.After, denials)
}

// justifies reports whether the formula is given as a reason, at the start of an answer.
func (c *claim) justifies() bool {
	return justification().MatchString(c.Before)
}

var (
	justification = pattern.Lazy(`(?i)^\W*(?:\w\W+)?(?:textbf\W)?(?:false|no|true|yes)\W+(?:we have|since|because|in fact|indeed)\W*$`)
	conclusion    = pattern.Lazy(`[,;] (?:and )?(?:so|hence|thus|therefore)\b`)
	nextClause    = pattern.Lazy(`\b(?:since|because)\b|(?:^|[,;] )(?:and|so|hence|thus|therefore)\b`)
)

// hedge returns a word before the formula that keeps it from being asserted.
func (c *claim) hedge() string {
	before := withoutIdioms(sentenceBefore(c.Before))
	if word := wordIn(before+" "+c.Aside, suppositions); word != "" {
		return word
	}
	clauses := conclusion().Split(before, -1)
	clause := wordsOf(clauses[len(clauses)-1] + " " + c.Aside)
	if startsWith(wordsOf(sentenceAfter(c.After)), costs) {
		clause = slices.DeleteFunc(clause, func(word string) bool { return isOneOf(word, demands) })
	}
	return cmp.Or(wordIn(strings.Join(clause, " "), hedges+" condition conditions"), wordIn(c.lastWord(), "let write writes writing compute computing"))
}

// lastWord returns the word that comes just before the formula, if there is one.
func (c *claim) lastWord() string {
	before := strings.TrimRight(withoutIdioms(sentenceBefore(c.Before)), ":*_} ")
	return before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
}

// isSubject reports whether a formula after a text opens its clause, so that "is" or "converges" speaks of it.
func isSubject(before string) bool {
	before = sentenceBefore(before)
	words := wordsOf(before)
	last := words[max(0, len(words)-1):]
	switch {
	case strings.Contains(before, "$") && len(wordsOf(before[strings.LastIndex(before, "$")+1:])) == 0 && !strings.HasSuffix(before, ",") || slices.Contains(words[max(0, len(words)-3):], "of"):
		return false
	case len(words) == 0 || startsWith(last, openers):
		return true
	}
	return strings.HasSuffix(before, ",") && startsWith(words, "by since as")
}

// isPiece reports whether the words after a formula confine it, as "if n is even" does and "for n ≥ 1" does not.
func (p *passage) isPiece() bool {
	first, rest, _ := strings.Cut(p.After, " ")
	if first == "for" {
		return !slices.ContainsFunc([]string{"all ", "every ", "some constant", `$n \ge`, `$n\ge`, "$n >", "$n>"}, func(s string) bool { return strings.HasPrefix(rest, s) })
	}
	return isOneOf(first, "if when on")
}

// isOpposed reports whether the paragraph goes on with a "but".
func (c *claim) isOpposed() bool { return hasWord(c.After, "but however yet") }

// isSupposed reports whether the text takes the formula as given.
func (c *claim) isSupposed() bool {
	return hasWord(c.lastWord(), "let if") || hasWord(sentenceBefore(c.Before), "suppose supposing assume assuming pretend imagine")
}

// continues reports whether the formula is in the paragraph of an earlier one, or in the next.
func (c *claim) continues(f *document.Formula) bool {
	return c.Section == f.Section && c.Part == f.Part && c.Paragraph <= f.Paragraph+1
}

// restriction returns what takes a formula back in the rest of its sentence, as "… does not hold" does.
func restriction(rest string) string {
	if phraseIn(rest, rebuttals) {
		return "not"
	}
	clause := nextClause().Split(withoutIdioms(rest), 2)[0]
	if first, _, _ := strings.Cut(clause, " "); isOneOf(first, predicates) {
		return first
	}
	return cmp.Or(wordIn(clause, restrictions+" "+negations), wordIn(rest, "would"))
}

func withoutIdioms(text string) string {
	text = strings.ToLower(text)
	for idiom := range strings.SplitSeq(idioms, "|") {
		text = strings.ReplaceAll(text, idiom, "")
	}
	return text
}

// minSentenceWords tells a sentence from an item that is little more than its formula.
const minSentenceWords = 5

// isQuizItem reports whether the formula is set for the reader to judge, and is not an answer.
func (c *claim) isQuizItem() bool {
	words := wordsOf(c.sentence())
	if len(words) >= minSentenceWords || startsWith(words, "so hence thus therefore") || startsWith(wordsOf(c.After), "true yes") || c.justifies() {
		return false
	}
	return phraseIn(c.Heading+" "+c.Lead+" "+c.Before, quizzes) || len(wordsOf(c.Before)) == 0 && !c.Display && phraseIn(c.Lead, prompts)
}

// maxArgumentBytes is how far back the start of a proof by contradiction is looked for.
const maxArgumentBytes = 1000

func argues(text string) bool {
	return hasStem(text, "contradict contrary absurd widerspruch") || phraseIn(text, "suppose not")
}

// beforeNextArgument cuts a text where a new section or supposition starts, whose contradiction is its own.
func beforeNextArgument(text string) string {
	for _, start := range [...]string{`\section`, `\subsection`, `\begin{problem}`, `\begin{exercise}`, `\question`, "\n# ", "\n## ", "Suppose ", "Assume "} {
		text, _, _ = strings.Cut(text, start)
	}
	return text
}

func isTable(environment string) bool {
	return containsAny(environment, "tabu", "table", "tblr")
}

func isChoice(environment string) bool {
	return containsAny(environment, "choices", "checkboxes")
}

// isDenial reports whether words start as "Solution: No." does.
func isDenial(words []string) bool {
	words = slices.DeleteFunc(slices.Clone(words[:min(len(words), 2*minSentenceWords)]), func(word string) bool {
		return isOneOf(word, "solution answer proof this the statement claim it is")
	})
	return startsWith(words, "no nope not false wrong incorrect nein non")
}

// isMarked reports whether a comment says "ratecheck: false" or "ratecheck: skip".
func isMarked(comments []string) bool {
	return slices.ContainsFunc(comments, func(comment string) bool {
		words := wordsOf(comment)
		i := slices.Index(words, "ratecheck")
		return i >= 0 && i+1 < len(words) && isOneOf(words[i+1], "false skip ignore") ||
			strings.Contains(strings.ToLower(comment), "on purpose")
	})
}

func speaksOfSmall(text string) bool {
	return hasStem(text, "small near zero taylor maclaurin expan temperature local mesh width")
}

// callsConstant reports whether a sentence calls a name constant, as "constant time" does not.
func callsConstant(sentence, name string) bool {
	listed := strings.ReplaceAll(strings.Join(constantNames().FindAllString(sentence, -1), " "), "varepsilon", "epsilon")
	return slices.Contains(strings.FieldsFunc(listed, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }), name)
}

const nameList = `(?:\$[^$]{1,20}\$(?:,? and |, )?)+`

var constantNames = pattern.Lazy(`(?i)(?:constants?|fixed) (?:\w+ )?` + nameList + `|` + nameList + ` (?:(?:is|are|be) )?(?:(?:an?|any|some|positive) )*(?:constant|fixed)`)

func saysConstant(text string) bool { return hasStem(text, "constant fixed") }

// namesHopital reports whether a remark is the H on a sign that cites l'Hôpital's rule.
func namesHopital(remark string) bool {
	return strings.Contains(remark, "pital") || slices.Contains([]string{"H", "LH", "L'H", "l'H"}, strings.Trim(strings.TrimPrefix(strings.Trim(remark, "{"), `\text`), "{}. "))
}

// isUniversal reports whether a remark is as "for all n" is.
func isUniversal(remark string) bool {
	words := wordsOf(remark)
	return !slices.ContainsFunc(words, func(word string) bool {
		return !isOneOf(word, "for all every any each")
	}) && (len(words) > 0 || strings.Contains(remark, "forall") || strings.Contains(remark, "∀")) && !strings.ContainsAny(remark, "=<>≤≥") && !strings.Contains(remark, `\le`)
}

// bounds reports whether a text gives the variable a value or an upper bound, or calls it fixed.
func bounds(text, variable string) bool {
	packed := strings.NewReplacer(" ", "", `\left`, "").Replace(text)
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
	opening := wordsOf(sentenceBefore(text))
	return hasStem(text, turns) || len(opening) > 1 && sentenceBefore(text) != text &&
		isOneOf(opening[0], "for with using") &&
		!hasStem(sentenceBefore(text), "master akra theorem tree substitution induction large this these")
}

// restricts reports whether a text gives the variable a form, as "n is even" and "n = 2^k" do.
func restricts(text, variable string) bool {
	return strings.Contains(strings.ReplaceAll(text, " ", ""), "$"+variable+"=") ||
		hasStem(text, "even odd multiple divisible prime base") || phraseIn(text, "power of|powers of|exact power")
}
