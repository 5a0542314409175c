package outfile

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFileIsReplacedOnlyWhenAsked(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "key.csv")
	content := func() string {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(data)
	}
	require.NoError(t, Write(path, []byte("first"), false))
	assert.ErrorIs(t, Write(path, []byte("second"), false), ExistsError(path))
	assert.Equal(t, "first", content())

	require.NoError(t, Write(path, []byte("third"), true))
	assert.Equal(t, "third", content())
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, left, 1, "no draft stays behind")
}

func TestAFailureNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "key.csv")
	assert.ErrorContains(t, Write(path, nil, false), "cannot write "+path)
}
