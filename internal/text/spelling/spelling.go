// Package spelling guesses which name a mistyped word was meant to be.
package spelling

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest returns the name that word is most likely a slip for, or "" if none is near.
func Closest(word string, names []string) string {
	word = strings.ToLower(word)
	best, bestDistance := "", 1+min(2, len(word)/3)
	if len(word) > 32 {
		return ""
	}
	for _, name := range names {
		distance := levenshtein.ComputeDistance(word, strings.ToLower(name))
		if len(word) >= 3 && strings.HasPrefix(name, word) || swapsTwoLetters(word, name) {
			distance = min(distance, 1)
		}
		if distance < bestDistance {
			best, bestDistance = name, distance
		}
	}
	return best
}

func swapsTwoLetters(word, name string) bool {
	for i := 1; i < len(word); i++ {
		if word[:i-1]+word[i:i+1]+word[i-1:i]+word[i+1:] == name {
			return true
		}
	}
	return false
}
