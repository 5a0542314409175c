package question

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
)

// possibilities is the set of answers that a verdict leaves open. Only a series has two ways to say yes.
type possibilities uint8

const (
	absolutely possibilities = 1 << iota
	conditionally
	denies
	hedges
	// untrue is left by a clause that is understood, and says what is not so.
	untrue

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
	case "stays positive", "remains positive", "too slow", "too slowly", "decays too slowly", "bounded away from 0", "stays bounded away from 0",
		"non-vanishing", "nonvanishing", "limit positive":
		return denies
	}
	if _, found := readTrend(words); found {
		return denies
	}
	return 0
}

// trend is where a clause says that the gap goes instead of 0: to infinity, or to a constant, which it may name.
type trend struct {
	kind  asymptotic.Kind
	value *number
}

func readTrend(words string) (trend, bool) {
	switch words {
	case "→ ∞", "diverges", "grows", "blows up":
		return trend{kind: asymptotic.PlusInfinity}, true
	case "constant", "stays constant", "remains constant", "→ constant", "→ const", "→ positive constant", "levels off", "→ nonzero constant",
		"→ non-zero constant", "limit constant", "stays same", "borderline", "borderline case", "boundary case", "on boundary", "at boundary", "at threshold":
		return trend{kind: asymptotic.Finite}, true
	}
	rest, goesTo := cutWords(words, "→", "stays at", "settles at", "levels off at")
	n, ok := readNumber(withoutWords(rest, "about"))
	return trend{asymptotic.Finite, &n}, goesTo && ok && n.value.IsPositive()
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
	case "holds", "hold", "stimmt", "correct", "right", "richtig", "valid":
		return affirms
	case "fails", "incorrect", "wrong", "untrue", "invalid":
		return denies
	}
	return 0
}

// readStance reads a verdict with its reasons, as in "No, it stays constant". Each clause must agree
// with the others. One with formulas must be true, with βₙ standing for rate, which may be nil.
func (s *Solver) readStance(ctx context.Context, r Reply, about topic, rate *expr.Expr) (possibilities, error) {
	switch w := readWord(r.Text); {
	case r.Text == "1":
		return affirms, nil
	case r.Text == "0":
		return denies, nil
	case w == cross:
		return 0, errors.New("a cross is a tick to some and “no” to others; write yes or no")
	case w.isVerdict():
		return stanceOfWord(w), nil
	}
	open := anything
	clauses := clausesOf(r.Text)
	for i, c := range clauses {
		said := stanceOf(c.text, about)
		if said == 0 {
			said = s.checkReason(ctx, c.text, rate)
		}
		switch {
		case said == 0 && open == anything:
			return 0, errNoVerdict
		case said == 0 && (r.student || !onlyExplains(clauses[1:i+1])):
			return 0, fmt.Errorf("“%s” is not understood", shorten(c.text))
		case said == 0:
			continue
		case said == untrue:
			return 0, fmt.Errorf("its reason “%s” is false", shorten(c.text))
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
	text := plainWords(strings.ReplaceAll(strings.ReplaceAll(clause, "Δ", "gap"), `\Delta`, "gap"))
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

// checkReason returns what a reason such as "√n·βₙ → 0" leaves open, which is anything if it is
// true; 0 for one that is no claim or is not decided.
func (s *Solver) checkReason(ctx context.Context, clause string, rate *expr.Expr) possibilities {
	if slices.Contains([]string{"for large n", "for large enough n", "asymptotically", "in the limit"}, plainWords(clause)) {
		return anything
	}
	if rate != nil {
		clause = aboutTheRate(clause)
	}
	statement, err := s.readAnswer(clause, "")
	if err != nil || !isClaim(statement) {
		return 0
	}
	if rate != nil {
		statement = mapMembers(statement, func(e *expr.Expr) *expr.Expr {
			return e.Substitute(map[string]*expr.Expr{"beta": rate, "beta_n": rate})
		})
	}
	report, err := s.checker.ClaimStatement(ctx, statement)
	if err != nil {
		return 0
	}
	return map[ask.Truth]possibilities{ask.Holds: anything, ask.Fails: untrue}[report.Truth]
}

// aboutTheRate writes a reason in signs, with βₙ where it says "it" or leaves its subject out.
func aboutTheRate(clause string) string {
	clause = inSigns(inSigns(clause, growsPhrases()), decayPhrases())
	rest := withoutWords(clause, "it", "it's", "the rate", "is")
	switch class, _, _ := strings.Cut(rest, "("); {
	case strings.HasPrefix(rest, "≪"), strings.HasPrefix(rest, "≫"):
		return "beta_n " + rest
	case ClassNamed(class) != 0:
		return "beta_n = " + rest
	}
	return strings.ReplaceAll(clause, "βn ", "βₙ ")
}
