package question

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// inSigns rewrites the comparisons that an answer spells out.
func inSigns(answer string, phrases []phrase) string {
	if !mayHaveWords(answer) {
		return answer
	}
	for _, p := range phrases {
		answer = p.pattern.ReplaceAllString(answer, " "+p.sign+" ")
	}
	return strings.TrimSpace(answer)
}

type phrase struct {
	pattern *regexp.Regexp
	sign    string
}

// phrases compiles pairs of words and their sign. A verb such as "must be" may stand before the words.
func phrases(pairs ...string) (all []phrase) {
	const verb = `(?i)\b(?:(?:must|should|may|can|has to|needs to|have to) )?(?:(?:is|be|grows?|growing|increases?) )?(?:(?:strictly|asymptotically) )?`
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, phrase{regexp.MustCompile(verb + `(?:` + pairs[i] + `)\b`), pairs[i+1]})
	}
	return all
}

var growthPhrases = sync.OnceValue(func() []phrase {
	return phrases(
		`(?:no|not) faster than|at most as fast as`, "≲", `(?:no|not) slower than|at least as fast as`, "≳",
		`(?:much )?(?:slower|more slowly) than|much (?:smaller|less) than`, "≪", `(?:much )?(?:faster|more quickly) than|much (?:larger|greater) than`, "≫",
		`as fast as|at the same rate as`, "≍", `(?:goes|tends|go|tend) to`, "→", `(?:must|should|has to|needs to) be`, "=")
})

// growsPhrases are those of growthPhrases that cannot be about decay.
var growsPhrases = sync.OnceValue(func() []phrase {
	return phrases(`grows (?:slower|more slowly) than`, "≪", `grows (?:faster|more quickly) than`, "≫")
})

// What decays faster is smaller.
var decayPhrases = sync.OnceValue(func() []phrase {
	return phrases(`(?:`+decays+` )?faster than`, "≪", `(?:`+decays+` )?(?:slower|more slowly) than`, "≫")
})

const decays = `(?:decay|shrink|fall|decrease)s?`

// direction is what an answer calls faster or slower.
type direction uint8

const (
	noSpeed direction = iota
	unsaid
	growing
	decaying
)

var errSpeed = errors.New("“faster” and “slower” may be about growth or decay here")

var speedPattern = pattern.Lazy(`(?i)(?:(?:(grow\w*|increas\w*)|(` + decays + `)) (?:\w+ ){0,2})?(?:faster|slower|more slowly|more quickly|(?:most|least) as fast)`)

func directionOfSpeed(answer string) direction {
	switch words := speedPattern().FindStringSubmatch(answer); {
	case words == nil:
		return noSpeed
	case words[1] != "":
		return growing
	case words[2] != "":
		return decaying
	}
	return unsaid
}

var classWords = pattern.Lazy(`(?i)(^|[ =∈])((?:big|little|small)[- ]?(?:oh?|omega|theta)|theta|θ)(?: of (.+)$| *\()`)

// withClassSigns rewrites "big Theta of n" and "θ(n)", unless θ is one of the question's names.
func withClassSigns(answer string, names []string) string {
	words := classWords().FindStringSubmatch(answer)
	if words == nil || ClassNamed(words[2]) == 0 || slices.Contains(names, "theta") {
		return answer
	}
	class := words[1] + string(ClassNamed(words[2])) + "("
	if words[3] != "" {
		class += words[3] + ")"
	}
	return strings.Replace(answer, words[0], class, 1)
}
