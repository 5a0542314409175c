// Package page holds the explorer's files, which are the same for the server and the static site.
package page

import (
	"embed"
	"io/fs"
)

//go:embed static
var static embed.FS

// BackendFile tells the page who answers its questions. The static site replaces it.
const BackendFile = "backend.json"

// Files returns the page, with index.html at the root.
func Files() fs.FS {
	files, _ := fs.Sub(static, "static") // fails only for a malformed name
	return files
}
