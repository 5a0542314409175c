package cli

import (
	"context"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/ratecheck/ratecheck/internal/show/render"
)

// widestText keeps sentences readable on a very wide terminal.
const widestText = 110

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// styleOf allows colour and wrapping only on a terminal, and follows https://no-color.org.
func styleOf(w io.Writer) render.Style {
	file, ok := w.(*os.File)
	if !ok {
		return render.Style{}
	}
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil {
		return render.Style{}
	}
	return render.Style{
		Colour: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && understandsEscapes(file),
		Width:  min(width, widestText),
	}
}

// interruptible is a reader whose blocked Read ends when the context does.
type interruptible struct {
	ctx    context.Context
	source io.Reader
	start  sync.Once
	pipe   *io.PipeReader
}

func (r *interruptible) Read(p []byte) (int, error) {
	r.start.Do(func() {
		var w *io.PipeWriter
		r.pipe, w = io.Pipe()
		context.AfterFunc(r.ctx, func() { w.CloseWithError(r.ctx.Err()) })
		go func() {
			_, err := io.Copy(w, r.source)
			w.CloseWithError(err)
		}()
	})
	return r.pipe.Read(p)
}
