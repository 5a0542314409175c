package cli

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/questions"
)

// looksLikeSize reports whether a word is a number such as 800, 1e6 or 10⁴, and not a rate.
func looksLikeSize(word string) bool {
	return word != "" && '1' <= word[0] && word[0] <= '9' && !strings.Contains(word, "e-") &&
		strings.Trim(word, "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹.,_eE+^*·×{}") == ""
}

func (in *invocation) sizes() ([]string, error) { return questions.Sizes(in.values["n"]) }

func splitOutsideBrackets(text string, separator byte) []string {
	return questions.Split(text, separator)
}
