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

// runs joins the pieces of a cell's text. A raised one is an exponent: without its ^, n to the −1
// would read as n − 1.
type runs struct {
	text   strings.Builder
	open   string // the closing bracket that is due
	strike strike
}

// runStyle is what matters of the look of a piece of text.
type runStyle struct{ raised, lowered, struck bool }

func (r *runs) add(text string, style runStyle) {
	opening, closing := "", ""
	switch {
	case text == "":
		return
	case style.struck:
		r.strike = struckAndLeftOut
		return
	case style.raised:
		opening, closing = "^(", ")"
	case style.lowered:
		opening, closing = "_{", "}"
	}
	if closing != r.open {
		r.text.WriteString(r.open + opening)
		r.open = closing
	}
	r.text.WriteString(text)
}

func (r *runs) cell() Cell {
	cell := textCell(r.text.String()+r.open, 0, 0)
	cell.strike = r.strike
	return cell
}

// richText reads a string of an xlsx file.
func (r *xmlReader) richText() (Cell, error) {
	var text runs
	var style runStyle
	err := r.eachInside(func(e xml.StartElement) error {
		switch value := attribute(e, "val"); e.Name.Local {
		case "r":
			style = runStyle{}
		case "vertAlign":
			style.raised, style.lowered = value == "superscript", value == "subscript"
		case "strike":
			style.struck = value == "" || isTrue(value)
		case "rPh": // a phonetic guide
			_, err := r.text()
			return err
		case "t":
			run, err := r.text()
			text.add(strings.ReplaceAll(run, "_x000D_", ""), style)
			return err
		}
		return nil
	})
	return text.cell(), err
}

func isTrue(value string) bool { return value == "1" || value == "true" }

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
