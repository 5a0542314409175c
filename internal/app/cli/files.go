package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/outfile"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

// readFile hands a file to read, or standard input if path is "-". Its error names the file.
func (in *invocation) readFile(path string, read func(io.Reader) error) error {
	if path == "-" {
		return inFile(path, read(in.stdin))
	}
	return readNamedFile(path, read)
}

func readNamedFile(path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return inFile(path, err)
	}
	defer file.Close()
	return inFile(path, read(file))
}

// inFile puts the name of a file before an error, once.
func inFile(path string, err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		err = system.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", path, err)
}

func (in *invocation) warnAbout(path string, warnings []string) {
	if len(warnings) > 0 {
		in.complain(render.FileRemarks(path, warnings...).Text(in.errorStyle))
	}
}

// documentKind returns the extension of a path, unless it suits any delimited text.
func documentKind(path string) string {
	if extension := strings.ToLower(filepath.Ext(path)); slices.Contains([]string{".xlsx", ".ods", ".md", ".tex"}, extension) {
		return extension
	}
	return ""
}

// refuseToOverwrite says early what writing would say only after all the work.
func (in *invocation) refuseToOverwrite(target string) error {
	if err := in.refuseToOverwriteInput(target); err != nil {
		return err
	}
	if _, err := os.Stat(target); err == nil && !in.has("force") {
		return outfile.ExistsError(target)
	}
	return nil
}

// refuseToOverwriteInput guards the inputs, which not even --force replaces.
func (in *invocation) refuseToOverwriteInput(target string) error {
	existing, err := os.Stat(target)
	if err != nil {
		return nil // writing will say what else is wrong
	}
	for _, path := range slices.Concat(in.args, in.values["marks"], in.values["tasks"], in.values["macros"]) {
		if input, err := os.Stat(path); err == nil && os.SameFile(existing, input) {
			return fmt.Errorf("%s is an input, which is never changed: choose another name", target)
		}
	}
	return nil
}
