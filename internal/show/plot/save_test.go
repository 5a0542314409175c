package plot

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSaveReplacesOnlyPlotsUnlessForced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "gap.svg")
	first, second := chartOf([]float64{0, -1}), chartOf([]float64{0, -2})
	content := func() string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	const logo = `<svg xmlns="http://www.w3.org/2000/svg" class="the university's logo"/>`
	require.NoError(t, os.WriteFile(path, []byte(logo), 0o600))

	require.ErrorContains(t, first.Save(path, false), "--force")
	assert.Equal(t, logo, content())

	require.NoError(t, first.Save(path, true))
	require.NoError(t, second.Save(path, false))
	assert.Equal(t, second.Slide(), content())
}
