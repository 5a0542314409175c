package api

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each line of the file holds a request, and what the first release answered. Markup and prose may
// change, so "…" stands for any text that is not empty.
func TestReleasedRequestsKeepTheirAnswers(t *testing.T) {
	stored, err := os.ReadFile("testdata/released.jsonl")
	require.NoError(t, err)
	for line := range strings.Lines(string(stored)) {
		var released struct {
			Route           string
			Request, Answer any
		}
		require.NoError(t, json.Unmarshal([]byte(line), &released))
		assertHolds(t, post[any](t, released.Route, released.Request), released.Answer, line[:min(len(line), 120)])
	}
}

// assertHolds allows fields, and entries at the end of a list, to be added.
func assertHolds(t *testing.T, got, want any, place string) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		require.IsType(t, want, got, place)
		for name, value := range want {
			assertHolds(t, got.(map[string]any)[name], value, place+" ."+name)
		}
	case []any:
		require.IsType(t, want, got, place)
		require.GreaterOrEqual(t, len(got.([]any)), len(want), place)
		for i, value := range want {
			assertHolds(t, got.([]any)[i], value, place)
		}
	default:
		if want == "…" {
			assert.NotEmpty(t, got, place)
		} else {
			assert.Equal(t, want, got, place)
		}
	}
}
