package render

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestScriptsAndRootsInProseAreSet(t *testing.T) {
	for text, want := range map[string]string{
		"so 2^(log n) grows": `so 2\ensuremath{{}^{\text{log n}}} grows`,
		"it is n^0.5.":       `it is n\ensuremath{{}^{\text{0.5}}}.`,
		"√(a_b)":             `\ensuremath{\sqrt{\text{a\ensuremath{{}_{\text{b}}}}}}`,
		`"x^(\input"`:        `"x\ensuremath{\wedge}(\ensuremath{\backslash}input"`,
	} {
		assert.Equal(t, want, latexProse(text))
	}
}
