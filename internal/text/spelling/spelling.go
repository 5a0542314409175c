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
		distance := Distance(word, strings.ToLower(name))
		if len(word) >= 3 && strings.HasPrefix(name, word) {
			distance = min(distance, 1)
		}
		if distance < bestDistance {
			best, bestDistance = name, distance
		}
	}
	return best
}

// Distance counts the insertions, deletions, changes and swaps of neighbours that turn word into
// name. Each swap that could help is tried, so name must be short.
func Distance(word, name string) int {
	distance := levenshtein.ComputeDistance(word, name)
	for i := 1; i < len(word) && distance > 1; i++ {
		if before, after, found := strings.Cut(name, word[i:i+1]+word[i-1:i]); found {
			distance = min(distance, levenshtein.ComputeDistance(word[:i-1], before)+1+Distance(word[i+1:], after))
		}
	}
	return distance
}
