// Command buildsite writes the explorer as static files, with the engine as WebAssembly:
//
//	go run ./internal/app/web/buildsite DIR
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ratecheck/ratecheck/internal/app/web/page"
)

const (
	enginePackage = "github.com/ratecheck/ratecheck/internal/app/web/wasm"
	engineFile    = "engine.wasm"
	// loaderFile comes with Go, and must be of the version that compiled the engine.
	loaderFile = "wasm_exec.js"
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/app/web/buildsite DIR")
		os.Exit(2)
	}
	if err := build(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "buildsite:", err)
		os.Exit(1)
	}
	fmt.Printf("Wrote the site to %s. Copy that folder to any web server.\n", os.Args[1])
}

func build(dir string) error {
	if err := claim(dir); err != nil {
		return err
	}
	// Only those who bring a key or a document download the engine for it.
	for tag, name := range map[string]string{"": engineFile, "keys": "keys.wasm", "scan": "scan.wasm"} {
		if err := compile(enginePackage, tag, filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	files, err := pageFiles()
	if err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func compile(pkg, tags, path string) error {
	version, err := runGo("env", "GOVERSION")
	if err != nil {
		return err
	}
	// Without inlining, the download is a seventh smaller.
	flags, edit := "all=-l", func([]byte) error { return nil }
	if strings.HasPrefix(version, knownGo) {
		// "qn" is a quiet no to the code that starts each slice on the stack.
		flags, edit = flags+" -d=variablemakehash=qn", dropTracebacks
	}
	if _, err := runGo("build", "-trimpath", "-ldflags=-s -w", "-gcflags="+flags, "-tags="+tags, "-o", path, pkg); err != nil {
		return err
	}
	module, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if module, err = shrink(module, edit); err != nil {
		return err
	}
	return os.WriteFile(path, module, 0o644)
}

// claim makes the folder. It refuses one that holds anything but an earlier build, because a
// course's own index.html must not be replaced.
func claim(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) == 0 {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, engineFile)); err != nil {
		return fmt.Errorf("%s holds other files; name a new or empty folder", dir)
	}
	return nil
}

// pageFiles returns every file of the site but the engines, by name.
func pageFiles() (map[string][]byte, error) {
	root, err := runGo("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", loaderFile))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{loaderFile: loader}
	err = fs.WalkDir(page.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(page.Files(), name)
		}
		return err
	})
	files[page.BackendFile] = []byte(`{"backend": "wasm"}` + "\n")
	return files, err
}

func runGo(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("go %s: %s", args[0], failed.Stderr)
	}
	return strings.TrimSpace(string(output)), err
}
