package table

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// xmlReader streams a part of a workbook, ignoring namespaces.
type xmlReader struct {
	decoder *xml.Decoder
	depth   int
	start   int // the offset of the last token
}

func newXMLReader(data []byte) *xmlReader {
	return &xmlReader{decoder: xml.NewDecoder(bytes.NewReader(data))}
}

func (r *xmlReader) offset() int { return int(r.decoder.InputOffset()) }

// walk passes on each token up to the end of the open element, or of the part.
func (r *xmlReader) walk(visit func(xml.Token) error) error {
	for depth := r.depth; ; {
		r.start = r.offset()
		token, err := r.decoder.RawToken()
		if errors.Is(err, io.EOF) && r.depth == 0 {
			return nil
		}
		if err != nil {
			return fmt.Errorf("the workbook is damaged: %w", err)
		}
		switch token.(type) {
		case xml.StartElement:
			if r.depth++; r.depth > maxNesting {
				return fmt.Errorf("the workbook is damaged: its XML is nested more than %d deep", maxNesting)
			}
		case xml.EndElement:
			if r.depth--; r.depth < depth {
				return nil
			}
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

// eachInside calls visit at the start of each element inside the open one, at any depth.
func (r *xmlReader) eachInside(visit func(xml.StartElement) error) error {
	return r.walk(func(token xml.Token) error {
		if e, ok := token.(xml.StartElement); ok {
			return visit(e)
		}
		return nil
	})
}

// text reads the characters of the open element.
func (r *xmlReader) text() (string, error) {
	var text strings.Builder
	err := r.walk(func(token xml.Token) error {
		if characters, ok := token.(xml.CharData); ok {
			text.Write(characters)
		}
		return nil
	})
	return text.String(), err
}

// richText reads a string whose runs may be raised, lowered or struck out. A raised run is an
// exponent: without its ^, n to the −1 would read as n − 1.
func (r *xmlReader) richText() (string, error) {
	var text strings.Builder
	var style, open string
	moveTo := func(position string) {
		if position == open {
			return
		}
		text.WriteString(map[string]string{"superscript": ")", "subscript": "}"}[open])
		text.WriteString(map[string]string{"superscript": "^(", "subscript": "_{"}[position])
		open = position
	}
	struck := false
	err := r.eachInside(func(e xml.StartElement) error {
		switch e.Name.Local {
		case "r":
			style, struck = "", false
		case "vertAlign":
			style = attribute(e, "val")
		case "strike":
			struck = attribute(e, "val") != "0" && attribute(e, "val") != "false"
		case "rPh": // a phonetic guide
			_, err := r.text()
			return err
		case "t":
			run, err := r.text()
			if !struck && run != "" {
				moveTo(style)
				text.WriteString(strings.ReplaceAll(run, "_x000D_", ""))
			}
			return err
		}
		return nil
	})
	moveTo("")
	return text.String(), err
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
