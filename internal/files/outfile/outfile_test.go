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

func TestFilesThatBelongTogetherAreWrittenAllOrNone(t *testing.T) {
	folder := t.TempDir()
	sheet, key, extra := filepath.Join(folder, "sheet"), filepath.Join(folder, "key"), filepath.Join(folder, "new", "deep", "extra")
	state := func() map[string]string {
		all := map[string]string{}
		entries, err := os.ReadDir(folder)
		require.NoError(t, err)
		for _, entry := range entries {
			content, _ := os.ReadFile(filepath.Join(folder, entry.Name())) // a folder has none
			all[entry.Name()] = string(content)
		}
		return all
	}
	old := []File{{sheet, []byte("old")}, {key, []byte("old")}}
	require.NoError(t, WriteAll(old, false))
	require.NoError(t, WriteAll(old, false), "the same content replaces nothing")

	next := []File{{extra, []byte("new")}, {sheet, []byte("new")}, {key, []byte("new")}}
	assert.ErrorIs(t, WriteAll(next, false), ExistsError(sheet))
	assert.ErrorContains(t, WriteAll(append(next, File{filepath.Join(sheet, "inside"), nil}), true), "cannot write")
	assert.Equal(t, map[string]string{"sheet": "old", "key": "old"}, state())

	require.NoError(t, WriteAll(next, true))
	assert.Equal(t, map[string]string{"sheet": "new", "key": "new", "new": ""}, state())
}
