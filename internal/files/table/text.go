package table

import (
	"bytes"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// decode reads UTF-8, or the encoding that a byte-order mark names.
func decode(data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	text := string(decoded)
	if bad := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 }); bad >= 0 {
		return "", fmt.Errorf("line %d is not text in an encoding that can be read: save the file as UTF-8 "+
			"(in Excel, as “CSV UTF-8” or .xlsx)", 1+lineBreaks(text[:bad]))
	}
	return text, nil
}

// encodeLike writes text with the byte-order mark and the encoding of original.
func encodeLike(original []byte, text string) ([]byte, error) {
	encoding := unicode.UTF8
	switch {
	case bytes.HasPrefix(original, []byte("\xef\xbb\xbf")):
		encoding = unicode.UTF8BOM
	case bytes.HasPrefix(original, []byte("\xff\xfe")):
		encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.NewEncoder().Bytes([]byte(text))
}

// lineBreaks counts LF, CRLF and lone CR.
func lineBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// afterLineBreak returns the offset after the line break at offset i.
func afterLineBreak(text string, i int) int {
	if strings.HasPrefix(text[i:], "\r\n") {
		return i + 2
	}
	return min(i+1, len(text))
}

// lineEnd returns the offset of the first line break from offset i on.
func lineEnd(text string, i int) int {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

type line struct {
	text          string
	number, start int
}

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		for number, start := 1, 0; start < len(text); number++ {
			end := lineEnd(text, start)
			if !yield(line{text[start:end], number, start}) {
				return
			}
			start = afterLineBreak(text, end)
		}
	}
}

// blankOut overwrites text with spaces, so that offsets and lines stay as they are.
func blankOut(text []byte) {
	for i, c := range text {
		if c != '\n' && c != '\r' {
			text[i] = ' '
		}
	}
}

// after returns the offset after the first closing from offset i on, or else the end of text.
func after(text string, i int, closing string) int {
	if found := strings.Index(text[i:], closing); found >= 0 {
		return i + found + len(closing)
	}
	return len(text)
}
