package table

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// xmlReader streams a part of a workbook, ignoring namespaces.
type xmlReader struct {
	*fault
	decoder *xml.Decoder
	open    []xml.Name // the elements around the next token
	start   int        // the offset of the last token
}

func newXMLReader(data []byte, fault *fault) *xmlReader {
	return &xmlReader{fault: fault, decoder: xml.NewDecoder(bytes.NewReader(data))}
}

func (r *xmlReader) offset() int { return int(r.decoder.InputOffset()) }

func (f *fault) damaged(format string, arguments ...any) {
	f.fail(fmt.Errorf("the workbook is damaged: "+format, arguments...))
}

// tokens yields each token up to the end of the open element, or of the part.
func (r *xmlReader) tokens(yield func(xml.Token) bool) {
	for depth := len(r.open); r.err == nil; {
		r.start = r.offset()
		token, err := r.decoder.RawToken()
		if errors.Is(err, io.EOF) && len(r.open) == 0 {
			return
		}
		switch token := token.(type) {
		case nil:
			r.damaged("%w", err)
		case xml.StartElement:
			if r.open = append(r.open, token.Name); len(r.open) > maxNesting {
				r.damaged("its XML is nested more than %d deep", maxNesting)
			}
		case xml.EndElement:
			// RawToken does not match tags, and one that is out of place would hide cells or rows.
			if last := len(r.open) - 1; last >= 0 && r.open[last] == token.Name {
				r.open = r.open[:last]
			} else {
				r.damaged("its XML has </%.40s> out of place", token.Name.Local)
			}
		}
		if r.err != nil || len(r.open) < depth || !yield(token) {
			return
		}
	}
}

// elements yields the start of each element inside the open one, at any depth, and its name. It goes
// on from wherever the loop's body has read to.
func (r *xmlReader) elements(yield func(string, xml.StartElement) bool) {
	for token := range r.tokens {
		if e, ok := token.(xml.StartElement); ok && !yield(e.Name.Local, e) {
			return
		}
	}
}

// text reads the characters of the open element.
func (r *xmlReader) text() string {
	var text strings.Builder
	for token := range r.tokens {
		if characters, ok := token.(xml.CharData); ok {
			text.Write(characters)
		}
	}
	return text.String()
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
func (r *xmlReader) richText() Cell {
	var text runs
	var style runStyle
	for name, e := range r.elements {
		switch name {
		case "r":
			style = runStyle{}
		case "vertAlign":
			style.raised, style.lowered = attribute(e, "val") == "superscript", attribute(e, "val") == "subscript"
		case "strike":
			style.struck = isOn(e)
		case "rPh": // a phonetic guide
			r.text()
		case "t":
			text.add(strings.ReplaceAll(r.text(), "_x000D_", ""), style)
		}
	}
	return text.cell()
}

// isOn reads a switch of a font, such as <strike/>.
func isOn(e xml.StartElement) bool { return isTrue(cmp.Or(attribute(e, "val"), "1")) }

func truthText(value bool) string { return strings.ToUpper(strconv.FormatBool(value)) }

func isTrue(value string) bool { return value == "1" || value == "true" }

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
