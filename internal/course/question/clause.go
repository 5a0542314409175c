package question

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// clause is a piece of an answer, with the word or sign before it.
type clause struct{ joint, text string }

var tightComma = pattern.Lazy(`(\pL),(\pL)`)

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
			return slices.Contains([]string{"if", "iff", "when", "whenever", "for", "only", "provided", "or", "unless", "except", "wrong", "yes", "no", "maybe", "sure",
				"aber", "falls", "wenn", "für", "si"}, w)
		})
		if qualifies || c.joint == "but" || strings.ContainsAny(c.text, "?<>≤≥") {
			return false
		}
	}
	return givesReason(clauses[0].joint) || clauses[0].joint == "(" || strings.Contains(clauses[0].text, "→")
}
