package question

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
)

// possibilities is the set of answers that a verdict leaves open. Only a series has two ways to say yes.
type possibilities uint8

const (
	absolutely possibilities = 1 << iota
	conditionally
	denies
	hedges

	affirms  = absolutely | conditionally
	anything = affirms | denies | hedges
)

var errNoVerdict = errors.New("write yes or no")

// A topic reads a clause, less its filler words and its negation. It returns 0 for one that it does not know.
type topic func(words string) possibilities

func aboutVanishing(words string) possibilities {
	switch words {
	case "vanishes", "vanish", "vanishing", "verschwindet", "disappears", "→ 0", "fast enough", "decays fast enough", "shrinks fast enough",
		"limit 0", "limit = 0", "lim = 0":
		return affirms
	case "constant", "stays constant", "remains constant", "stays positive", "remains positive", "→ constant", "→ const", "→ positive constant", "→ ∞",
		"diverges", "grows", "blows up", "levels off", "too slow", "too slowly", "decays too slowly", "bounded away from 0", "stays bounded away from 0",
		"→ nonzero constant", "→ non-zero constant", "non-vanishing", "nonvanishing", "limit positive", "limit constant", "stays same",
		"borderline", "borderline case", "boundary case", "on boundary", "at boundary", "at threshold":
		return denies
	}
	if n, ok := readNumber(withoutWords(words, "→", "stays at", "settles at", "levels off at", "about")); ok && n.value.IsPositive() && !isDigit(rune(words[0])) {
		return denies
	}
	return 0
}

func aboutSeries(words string) possibilities {
	for _, verb := range []string{"converges", "converge", "convergent", "convergence", "konvergiert", "konvergent", "conv"} {
		if words == verb {
			return affirms
		}
		words = strings.TrimSuffix(strings.TrimPrefix(words, verb+" "), " "+verb)
	}
	switch words {
	case "absolutely", "absolute", "absolut", "abs", "ac":
		return absolutely
	case "conditionally", "conditional", "only conditionally", "bedingt", "cond", "cc":
		return conditionally
	case "diverges", "diverge", "divergent", "divergence", "divergiert", "div":
		return denies
	}
	return 0
}

func aboutClaims(words string) possibilities {
	switch words {
	case "holds", "hold", "correct", "right", "richtig", "valid":
		return affirms
	case "fails", "incorrect", "wrong", "untrue", "invalid":
		return denies
	}
	return 0
}

// readStance reads a verdict with its reasons, as in "No, it stays constant". Each clause must agree
// with the others. One with formulas must be true, with βₙ standing for rate, which may be nil.
func (s *Solver) readStance(ctx context.Context, r reply, about topic, rate *expr.Expr) (possibilities, error) {
	switch {
	case r.text == "1":
		return affirms, nil
	case r.text == "0":
		return denies, nil
	case readWord(r.text) == cross:
		return 0, errors.New("a cross is a tick to some and “no” to others; write yes or no")
	case readWord(r.text).isVerdict():
		return stanceOfWord(readWord(r.text)), nil
	}
	open := anything
	clauses := clausesOf(r.text)
	for i, c := range clauses {
		said, known := stanceOf(c.text, about), true
		if said == 0 {
			var err error
			if known, err = s.isTrue(ctx, c.text, rate); err != nil {
				return 0, err
			}
			said = anything
		}
		switch {
		case !known && open == anything:
			return 0, errNoVerdict
		case !known && (r.student || !onlyExplains(clauses[1:i+1])):
			return 0, fmt.Errorf("“%s” is not understood", shorten(c.text))
		case open&said == 0:
			return 0, errContradiction
		}
		open &= said
	}
	if !slices.Contains([]possibilities{absolutely, conditionally, affirms, denies, hedges}, open) {
		return 0, errNoVerdict
	}
	return open, nil
}

func stanceOfWord(w word) possibilities {
	return map[word]possibilities{yes: affirms, no: denies, never: denies, depends: hedges}[w]
}

// stanceOf returns what a clause leaves open; 0 if it is not understood.
func stanceOf(clause string, about topic) possibilities {
	text := plainWords(strings.NewReplacer("Δ", "gap", `\Delta`, "gap").Replace(clause))
	for _, pair := range [][2]string{{"->", " → "}, {`\to`, " → "}, {"→", " → "}, {"won't", "will not"}, {"n't", " not"}, {"doesnt", "does not"}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	var kept []string
	negated, emphatic := false, false
	for _, w := range strings.Fields(text) {
		last := len(kept) - 1
		switch {
		case slices.Contains([]string{"it", "it's", "the", "this", "a", "bound", "gap", "exactly", "is", "series", "sum", "claim", "statement", "still", "indeed", "just", "eventually"}, w):
		case w == "does", w == "will":
			emphatic = true
		case !negated && (w == "not" || w == "never" || w == "nicht"):
			negated = true
		case w == "to" && last >= 0 && slices.Contains([]string{"goes", "go", "tends", "tend", "converges", "converge", "shrinks", "decays"}, kept[last]):
			kept[last] = "→"
		case w == "approaches", w == "approach":
			kept = append(kept, "→")
		case w == "zero":
			kept = append(kept, "0")
		case meaning(w) == plusInfinity:
			kept = append(kept, "∞")
		default:
			kept = append(kept, w)
		}
	}
	words := strings.Join(kept, " ")
	said := about(words)
	if w := meaning(words); said == 0 && len(words) > 1 {
		said = stanceOfWord(w)
	}
	// Of the rate itself only its speed is a verdict: that it tends to 0 is none.
	if subject, speed, _ := strings.Cut(words, " "); said == 0 && (subject == "rate" || IsRate(subject) || isFormula(subject) && strings.ContainsAny(subject, "βb")) &&
		(strings.Contains(speed, "fast") || strings.Contains(speed, "slow")) {
		said = about(speed)
	}
	if words == "" && emphatic {
		said = affirms
	}
	switch {
	case !negated || said == 0:
		return said
	case said == affirms, said == absolutely, said == conditionally:
		return (affirms | denies) &^ said
	}
	return 0 // what does not stay constant need not vanish
}

// isTrue checks a reason such as "√n·βₙ → 0". It reports false for one that is no claim or is not decided.
func (s *Solver) isTrue(ctx context.Context, clause string, rate *expr.Expr) (bool, error) {
	if slices.Contains([]string{"for large n", "for large enough n", "asymptotically", "in the limit"}, plainWords(clause)) {
		return true, nil
	}
	if rate != nil {
		clause = inSigns(clause, decayPhrases())
		if rest := withoutWords(clause, "it", "the rate"); strings.HasPrefix(rest, "≪") || strings.HasPrefix(rest, "≫") {
			clause = "beta_n " + rest
		}
	}
	statement, unread := s.readAnswer(clause, "")
	if unread == nil && rate != nil {
		statement = mapMembers(statement, func(e *expr.Expr) *expr.Expr {
			return e.Substitute(map[string]*expr.Expr{"beta": rate, "beta_n": rate})
		})
	}
	if unread == nil && !slices.ContainsFunc(statement.Parts, func(p parser.Part) bool { return len(p.Links) == 0 }) {
		if report, err := s.checker.ClaimStatement(ctx, statement); err == nil && report.Truth == ask.Fails {
			return false, fmt.Errorf("its reason “%s” is false", shorten(clause))
		} else if err == nil {
			return report.Truth == ask.Holds, nil
		}
	}
	return false, nil
}

// clause is a piece of an answer, with the word or sign before it.
type clause struct{ joint, text string }

var tightComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\pL),(\pL)`) })

// clausesOf splits an answer, whose opening yes or no is a clause of its own, as in "yes it does".
func clausesOf(answer string) []clause {
	answer = withoutAside(answer)
	if end := strings.IndexAny(answer, " ,.:;(–—"); end > 1 && readWord(answer[:end]).isVerdict() {
		return append([]clause{{text: answer[:end]}}, splitClauses(strings.TrimLeft(answer[end:], " ,.:;–—"))...)
	}
	return splitClauses(answer)
}

// splitClauses splits an answer at the punctuation and the conjunctions that stand outside formulas.
func splitClauses(answer string) []clause {
	clauses := []clause{{}}
	start := func(joint string) {
		if last := &clauses[len(clauses)-1]; last.text != "" {
			clauses = append(clauses, clause{joint: joint})
		} else if joint != "," {
			last.joint = joint
		}
	}
	depth, aside := 0, false
	for _, w := range strings.Fields(tightComma().ReplaceAllString(answer, "$1, $2")) {
		if last := clauses[len(clauses)-1]; depth == 0 && !aside && w[0] == '(' && !strings.ContainsAny(last.text, "=→<>~/") {
			start("(")
			w, aside = w[1:], true
		}
		if depth == 0 && isConjunction(strings.ToLower(w)) {
			start(strings.ToLower(w))
			continue
		}
		depth += strings.Count(w, "(") - strings.Count(w, ")")
		bare := w
		if depth <= 0 {
			bare = strings.TrimRight(w, ",;:.")
		}
		if depth < 0 && aside {
			bare, depth, aside = strings.TrimSuffix(bare, ")"), 0, false
		}
		last := &clauses[len(clauses)-1]
		if last.text = strings.TrimSpace(last.text + " " + bare); bare != w {
			start(",")
		}
	}
	return slices.DeleteFunc(clauses, func(c clause) bool { return c.text == "" })
}

func isConjunction(w string) bool {
	return givesReason(w) || slices.Contains([]string{"so", "therefore", "thus", "hence", "and", "but", "although", "i.e.", "-", "–", "—", "⇒", "=>"}, w)
}

func givesReason(joint string) bool {
	return slices.Contains([]string{"since", "because", "as", "weil", "da", "denn", "car", "porque"}, joint)
}

// onlyExplains reports whether the clauses after a key's verdict give its reason, and do not qualify it.
func onlyExplains(clauses []clause) bool {
	for _, c := range clauses {
		qualifies := slices.ContainsFunc(strings.Fields(plainWords(c.text)), func(w string) bool {
			return slices.Contains([]string{"if", "iff", "when", "whenever", "for", "only", "provided", "or", "unless", "yes", "no", "maybe", "sure",
				"aber", "falls", "wenn", "für", "si"}, w)
		})
		if qualifies || c.joint == "but" || strings.ContainsAny(c.text, "?<>≤≥") {
			return false
		}
	}
	return givesReason(clauses[0].joint) || clauses[0].joint == "(" || strings.Contains(clauses[0].text, "→")
}
