package source

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 16 << 20

// ReadAll reads a file of at most MaxBytes.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", MaxBytes>>20)
	}
	return data, err
}

// ReadText reads a file and decodes it as [Decode] does.
func ReadText(r io.Reader, encodingName string) (string, error) {
	data, err := ReadAll(r)
	if err != nil {
		return "", err
	}
	return Decode(data, encodingName)
}

// EncodingError says that a file is not text in the encoding that it was read with.
type EncodingError struct {
	Line int
	// Name is empty if no encoding was named.
	Name string
}

func (e *EncodingError) Error() string {
	if e.Name != "" {
		return fmt.Sprintf("line %d is not text in the encoding %s: save the file as UTF-8", e.Line, e.Name)
	}
	return fmt.Sprintf("line %d is not UTF-8 text: save the file as UTF-8 (in Excel, as “CSV UTF-8” or .xlsx), "+
		"or name its encoding, as in --encoding windows-1252", e.Line)
}

// Decode reads text in the encoding of its byte-order mark, or else in the named one, or else in UTF-8.
func Decode(data []byte, encodingName string) (string, error) {
	if kind := otherKind(data); kind != "" {
		return "", fmt.Errorf("this is %s, which cannot be read: use the file that it was made from", kind)
	}
	named, err := encodingNamed(encodingName)
	if err != nil {
		return "", err
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(named.NewDecoder()), data)
	if err != nil {
		return "", err
	}
	text := string(decoded)
	if bad := strings.IndexFunc(text, func(r rune) bool { return r == utf8.RuneError || r == 0 }); bad >= 0 {
		return "", &EncodingError{1 + LineBreaks(text[:bad]), encodingName}
	}
	return text, nil
}

// otherKind names a file that is no text in any encoding.
func otherKind(data []byte) string {
	starts := func(offset int, marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(data[min(offset, len(data)):], []byte(mark)) })
	}
	switch {
	case starts(0, "%PDF-"):
		return "a PDF"
	case starts(0, "\x89PNG", "\xff\xd8\xff", "GIF87a", "GIF89a", "II*\x00", "MM\x00*"),
		starts(0, "RIFF") && starts(8, "WEBP"), starts(0, "BM") && starts(6, "\x00\x00\x00\x00"),
		starts(4, "ftypheic", "ftypmif1", "ftypavif"):
		return "a picture"
	case starts(0, "PK\x03\x04", "\xd0\xcf\x11\xe0", `{\rtf`):
		return "an office document or an archive"
	}
	return ""
}

// EncodingOf returns the encoding in which [Decode] reads data, with its byte-order mark.
func EncodingOf(data []byte, encodingName string) (encoding.Encoding, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM, nil
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), nil
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), nil
	}
	return encodingNamed(encodingName)
}

// NamesLaTeX reports whether a file's extension is one of LaTeX's.
func NamesLaTeX(name string) bool { return HasExtension(name, ".tex", ".latex", ".ltx") }

// NamesMarkdown reports whether a file's extension is one of Markdown's.
func NamesMarkdown(name string) bool {
	return HasExtension(name, ".md", ".markdown", ".mdx", ".rmd", ".qmd")
}

// HasExtension reports whether a file's name ends in one of the extensions, in any letter case.
func HasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}
