// Package outfile writes the files that commands produce, whole or not at all.
package outfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// ExistsError is the refusal to replace the file with this path.
type ExistsError string

func (e ExistsError) Error() string { return string(e) + " exists: add --force to replace it" }

// Write writes a file. One that exists is an ExistsError unless replace is set, and then stays as
// it is until its successor is complete.
func Write(path string, content []byte, replace bool) error {
	existing, err := os.Stat(path)
	switch {
	case err != nil:
		err = create(path, content)
	case !replace:
		return ExistsError(path)
	case !existing.Mode().IsRegular():
		err = os.WriteFile(path, content, 0) // a device or a pipe is written to, never swapped for a file
	default:
		err = swap(path, content, existing.Mode().Perm())
	}
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, system.Err)
	}
	return err
}

func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // the first error is the one to report
	}
	return err
}

func swap(path string, content []byte, mode fs.FileMode) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".ratecheck-%x", rand.Uint64()))
	if err := create(draft, content); err != nil {
		return err
	}
	defer os.Remove(draft)
	if err := os.Chmod(draft, mode); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
