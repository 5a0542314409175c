package repl

import (
	"bytes"
	"errors"
	"io"

	"github.com/chzyer/readline"
)

// Replies lets a command that was started at the prompt read lines through the same editor.
// Ctrl-C and Ctrl-D both end its input, and so lead back to the prompt.
type Replies struct {
	editor *readline.Instance
	// question is the unfinished last line of the command's output, which the editor redraws.
	question []byte
	unread   bytes.Buffer
}

// Watch returns a writer to w that notes the question which the next reply will follow.
func (r *Replies) Watch(w io.Writer) io.Writer { return io.MultiWriter(w, watcher{r}) }

type watcher struct{ *Replies }

func (w watcher) Write(p []byte) (int, error) {
	end := bytes.LastIndexByte(p, '\n')
	if end >= 0 {
		w.question = nil
	}
	w.question = append(w.question, p[end+1:]...)
	return len(p), nil
}

func (r *Replies) Read(p []byte) (int, error) {
	if r.unread.Len() == 0 {
		r.editor.SetPrompt(string(r.question))
		r.question = nil
		line, err := r.editor.Readline()
		if errors.Is(err, readline.ErrInterrupt) {
			return 0, io.EOF
		}
		if err != nil {
			return 0, err
		}
		r.unread.WriteString(line + "\n")
	}
	return r.unread.Read(p)
}
