// Package pattern declares regular expressions that cost nothing at start-up.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that compiles the expression when it is first called.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
