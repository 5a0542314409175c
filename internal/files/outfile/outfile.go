// Package outfile writes the files that commands produce, whole or not at all.
package outfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
)

// ExistsError is the refusal to replace the file with this path.
type ExistsError string

func (e ExistsError) Error() string { return string(e) + " exists: add --force to replace it" }

// File is a file to write.
type File struct {
	Path    string
	Content []byte
}

// Write writes a file. One that exists is an ExistsError unless replace is set, and then stays as
// it is until its successor is complete.
func Write(path string, content []byte, replace bool) error {
	var t transaction
	return t.run([]File{{path, content}}, replace)
}

// WriteAll writes files that belong together, with their folders: all of them, or none. One that
// exists with the same content is left alone.
func WriteAll(files []File, replace bool) error {
	t := transaction{makesFolders: true}
	return t.run(slices.DeleteFunc(slices.Clone(files), File.isWritten), replace)
}

func (f File) isWritten() bool {
	if info, err := os.Stat(f.Path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(f.Content)) {
		return false
	}
	existing, err := os.ReadFile(f.Path)
	return err == nil && bytes.Equal(existing, f.Content)
}

// transaction first does all that needs space, and only then puts drafts in the place of old files.
type transaction struct {
	makesFolders bool
	made         []string // files and folders, in the order in which they were made
	swaps        []swap
}

// swap is a draft that is to replace the file at path, which waits as old until all are in place.
type swap struct{ draft, path, old string }

func (t *transaction) run(files []File, replace bool) (err error) {
	for _, file := range files {
		if _, err := os.Stat(file.Path); err == nil && !replace {
			return ExistsError(file.Path)
		}
	}
	defer func() {
		for i := len(t.made) - 1; err != nil && i >= 0; i-- {
			_ = os.Remove(t.made[i]) // the first error is the one to report
		}
	}()
	for _, file := range files {
		if err := t.prepare(file); err != nil {
			return cannotWrite(file.Path, err)
		}
	}
	return t.commit()
}

func cannotWrite(path string, err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err
	} else if system, ok := errors.AsType[*os.LinkError](err); ok {
		err = system.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

func (t *transaction) prepare(file File) error {
	existing, err := os.Stat(file.Path)
	if err != nil {
		if err := t.makeFolder(filepath.Dir(file.Path)); err != nil {
			return err
		}
		return t.create(file.Path, file.Content)
	}
	if !existing.Mode().IsRegular() {
		return os.WriteFile(file.Path, file.Content, 0) // a device or a pipe is written to, never swapped for a file
	}
	path, err := filepath.EvalSymlinks(file.Path)
	if err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".ratecheck-%x", rand.Uint64()))
	if err := t.create(draft, file.Content); err != nil {
		return err
	}
	t.swaps = append(t.swaps, swap{draft, path, draft + "-old"})
	return os.Chmod(draft, existing.Mode().Perm())
}

func (t *transaction) makeFolder(folder string) error {
	if _, err := os.Stat(folder); !t.makesFolders || !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return nil // creating the file will say what is wrong
	}
	if err := t.makeFolder(filepath.Dir(folder)); err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return err
	}
	t.made = append(t.made, folder)
	return nil
}

func (t *transaction) create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	t.made = append(t.made, path)
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

func (t *transaction) commit() error {
	for i, s := range t.swaps {
		var err error
		if i < len(t.swaps)-1 { // nothing can fail after the last
			err = os.Rename(s.path, s.old)
		}
		if err == nil {
			err = os.Rename(s.draft, s.path)
		}
		if err != nil {
			for _, done := range t.swaps[:i+1] {
				_ = os.Rename(done.old, done.path)
			}
			return cannotWrite(s.path, err)
		}
	}
	for _, s := range t.swaps {
		_ = os.Remove(s.old) // the last has none
	}
	return nil
}
