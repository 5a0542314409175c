package cli

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/chars"
	"github.com/ratecheck/ratecheck/stability"
)

// longestLine bounds, in bytes, the memory that one line of a stream may take.
const longestLine = 1 << 20

// enoughToKnow is how many characters of an input a message shows, to know it by.
const enoughToKnow = 40

// An input is the text of one question.
type input struct {
	text string
	// line is its number in a stream, or 0.
	line int
	// err says why it cannot be asked.
	err error
}

func argumentInputs(args []string) iter.Seq[input] {
	return func(yield func(input) bool) {
		for _, arg := range args {
			if !yield(input{text: arg}) {
				return
			}
		}
	}
}

// streamInputs yields each line as soon as it has arrived, except blank lines and comments.
func streamInputs(r io.Reader) iter.Seq[input] {
	return func(yield func(input) bool) {
		var splitter lineSplitter
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, 16<<10), longestLine+1)
		scanner.Split(splitter.split)
		for line := 1; scanner.Scan(); line++ {
			next := input{text: strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff")), line: line}
			if strings.HasPrefix(next.text, "#") || next.text == "" && !splitter.cut {
				continue
			}
			if splitter.cut {
				next.text = chars.Shorten(next.text, enoughToKnow)
				next.err = &stability.InputError{Text: next.text, Message: fmt.Sprintf("the line is longer than %d bytes", longestLine)}
			}
			if !yield(next) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(input{err: err})
		}
	}
}

// A lineSplitter ends lines at LF, CRLF or CR. Of an over-long line it gives only the start.
type lineSplitter struct {
	// cut says that the last line given was over-long, and that its rest is to be skipped.
	cut     bool
	afterCR bool
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	// A Scanner reads again after every call that gives no line, so one call skips all it can.
	if s.cut {
		end := bytes.IndexAny(data, "\r\n")
		if end < 0 {
			return len(data), nil, nil
		}
		s.cut, s.afterCR, advance = false, data[end] == '\r', end+1
	}
	if s.afterCR && advance < len(data) {
		s.afterCR = false
		if data[advance] == '\n' {
			advance++
		}
	}
	rest := data[advance:]
	if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
		s.afterCR = rest[end] == '\r'
		return advance + end + 1, rest[:end], nil
	}
	if s.cut = len(rest) > longestLine; s.cut || atEOF && len(rest) > 0 {
		return len(data), rest, nil
	}
	return advance, nil, nil
}
