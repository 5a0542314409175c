package ask

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func asField(m Mention) string { return strings.TrimSpace("the field " + m.Setting() + " " + m.Value) }

func TestAFrontEndNamesTheSettingsItsOwnWay(t *testing.T) {
	_, err := NewNaming(Settings{Set: []string{"n=5"}}, asField)
	assert.Equal(t, "the field set: n tends to infinity, so it cannot be set; for one value of it, use the field n", Reword(err, asField))

	c, err := NewNaming(Settings{Set: []string{"x=1"}}, asField)
	require.NoError(t, err)
	in, err := c.Read("c/n")
	require.NoError(t, err)
	report, err := c.Check(t.Context(), in)
	require.NoError(t, err)
	assert.Equal(t, []string{"x occurs nowhere, so the field set has no effect on it"}, report.Warnings)

	reading, err := c.Parse(t.Context(), in)
	require.NoError(t, err)
	values, ok := AllowedValues(t.Context(), reading, []string{"c"})
	require.True(t, ok)
	assert.Equal(t, "1", values["c"].String())
}
