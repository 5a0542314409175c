package spelling_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ratecheck/ratecheck/internal/text/spelling"
)

func TestDistanceCountsASwapAsOneSlip(t *testing.T) {
	for word, want := range map[string]int{
		"lambda": 0, "lamda": 1, "lambdaa": 1, "lambad": 1, "lmabad": 2, "lmabd": 2, "almbad": 2, "λambda": 1, "": 6,
	} {
		assert.Equal(t, want, spelling.Distance(word, "lambda"), word)
	}
}
