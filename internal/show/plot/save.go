package plot

import (
	"io"
	"os"

	"github.com/ratecheck/ratecheck/internal/files/outfile"
)

// Save writes the chart's slide to a file, whole or not at all. It replaces an earlier slide,
// and any other file only if forced.
func (c Chart) Save(path string, force bool) error {
	return outfile.Write(path, []byte(c.Slide()), force || isSlide(path))
}

func isSlide(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false // opening a pipe would block
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(svgOpening))
	_, err = io.ReadFull(file, head)
	return err == nil && string(head) == svgOpening
}
