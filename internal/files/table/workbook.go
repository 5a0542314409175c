package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	maxTags     = 6_000_000
	maxTagBytes = 256 << 10
)

// workbook is what the worksheets of an xlsx or ods file share.
type workbook struct {
	parts   map[string]*zip.File // by lower-case path
	left    int64                // bytes that may still be unpacked
	tags    int                  // read so far
	strings []Cell
	styles  []cellStyle
}

type cellStyle struct {
	format numberFormat
	struck bool
}

func openWorkbook(data []byte) (*workbook, *zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, fmt.Errorf("the workbook is damaged: %w", err)
	}
	book := &workbook{parts: map[string]*zip.File{}, left: maxUnpackedBytes}
	var size uint64
	for _, part := range archive.File {
		book.parts[strings.ToLower(part.Name)] = part
		// archive/zip fails on a part that is longer than it claims to be.
		if size += min(part.UncompressedSize64, maxUnpackedBytes+1); size > maxUnpackedBytes {
			return nil, nil, errUnpackedSize
		}
	}
	return book, archive, nil
}

var errNoWorkbook = errors.New("this archive is not an xlsx or ods workbook: save the table as .xlsx or CSV")

var errUnpackedSize = fmt.Errorf("the workbook unpacks to more than the limit of %d MiB", maxUnpackedBytes>>20)

func (f *File) readWorkbook() error {
	f.Format = Workbook
	book, _, err := openWorkbook(f.data)
	if err != nil {
		return err
	}
	switch {
	case book.parts[odsContent] != nil:
		return f.readOpenDocument(book)
	case book.parts["word/document.xml"] != nil:
		return errors.New("this is a Word document: copy the table into a spreadsheet, and save that as .xlsx or CSV")
	case book.parts["xl/workbook.xml"] == nil:
		return errNoWorkbook
	}
	sheets, err := book.readIndex()
	if err != nil {
		return err
	}
	for _, sheet := range sheets {
		if err := f.readSheet(book, &sheet); err != nil {
			return fmt.Errorf("sheet %q: %w", sheet.Sheet, err)
		}
		f.keep(sheet)
	}
	return nil
}

// readIndex reads the shared strings and the styles, and returns the worksheets, still empty.
func (b *workbook) readIndex() ([]Table, error) {
	sheetParts := map[string]string{}
	var stringsPart, stylesPart string
	err := b.eachElement("xl/_rels/workbook.xml.rels", func(_ *xmlReader, e xml.StartElement) error {
		target, absolute := strings.CutPrefix(attribute(e, "Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		switch path.Base(attribute(e, "Type")) {
		case "worksheet":
			sheetParts[attribute(e, "Id")] = target
		case "sharedStrings":
			stringsPart = target
		case "styles":
			stylesPart = target
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	var sheets []Table
	err = b.eachElement("xl/workbook.xml", func(_ *xmlReader, e xml.StartElement) error {
		if part := sheetParts[attribute(e, "id")]; e.Name.Local == "sheet" && part != "" {
			state := attribute(e, "state")
			sheets = append(sheets, Table{Sheet: attribute(e, "name"), part: part, hidden: state == "hidden" || state == "veryHidden"})
		}
		return nil
	})
	if err == nil && stringsPart != "" {
		err = b.readStrings(stringsPart)
	}
	if err == nil && stylesPart != "" {
		err = b.readStyles(stylesPart)
	}
	return sheets, err
}

func (b *workbook) readStrings(part string) error {
	return b.eachElement(part, func(r *xmlReader, e xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		if len(b.strings) == maxCells {
			return errTooManyCells
		}
		text, err := r.richText()
		b.strings = append(b.strings, text)
		return err
	})
}

func (b *workbook) readStyles(part string) error {
	custom := map[string]numberFormat{}
	var struckFonts []bool
	return b.eachElement(part, func(r *xmlReader, e xml.StartElement) error {
		switch e.Name.Local {
		case "numFmts":
			return r.eachInside(func(e xml.StartElement) error {
				custom[attribute(e, "numFmtId")] = parseNumberFormat(attribute(e, "formatCode"))
				return nil
			})
		case "fonts":
			return r.eachInside(func(e xml.StartElement) error {
				if value := attribute(e, "val"); e.Name.Local == "font" {
					struckFonts = append(struckFonts, false)
				} else if e.Name.Local == "strike" && len(struckFonts) > 0 {
					struckFonts[len(struckFonts)-1] = value == "" || isTrue(value)
				}
				return nil
			})
		case "cellXfs":
			return r.eachInside(func(e xml.StartElement) error {
				if e.Name.Local == "xf" {
					format, found := custom[attribute(e, "numFmtId")]
					if !found {
						format = builtInFormat(attribute(e, "numFmtId"))
					}
					font, _ := strconv.Atoi(attribute(e, "fontId"))
					b.styles = append(b.styles, cellStyle{format, font >= 0 && font < len(struckFonts) && struckFonts[font]})
				}
				return nil
			})
		}
		return nil
	})
}

func (b *workbook) unpack(name string) ([]byte, error) {
	part := b.parts[strings.ToLower(name)]
	if part == nil {
		return nil, fmt.Errorf("the workbook is damaged: it lacks %s", name)
	}
	// Counted again here, since many sheets may name one part.
	if b.left -= int64(part.UncompressedSize64); b.left < 0 {
		return nil, errUnpackedSize
	}
	content, err := part.Open()
	if err == nil {
		defer content.Close()
		data := bytes.NewBuffer(make([]byte, 0, part.UncompressedSize64+bytes.MinRead))
		if _, err = io.Copy(data, content); err == nil {
			return data.Bytes(), b.spendTags(data.Bytes())
		}
	}
	return nil, fmt.Errorf("the workbook is damaged: %s: %w", name, err)
}

// spendTags refuses at once the XML that would be slow to read, or large in memory.
func (b *workbook) spendTags(data []byte) error {
	if b.tags += bytes.Count(data, []byte("<")); b.tags > maxTags {
		return fmt.Errorf("the workbook has more than the limit of %d XML tags", maxTags)
	}
	for stretch := range slices.Chunk(data, maxTagBytes) {
		if len(stretch) == maxTagBytes && bytes.IndexByte(stretch, '<') < 0 {
			return errors.New("the workbook is damaged: a tag or a text in it is longer than any that a spreadsheet writes")
		}
	}
	return nil
}

// eachElement calls visit at the start of each element of a part that visit has not itself read.
func (b *workbook) eachElement(part string, visit func(*xmlReader, xml.StartElement) error) error {
	data, err := b.unpack(part)
	if err != nil {
		return err
	}
	r := newXMLReader(data)
	return r.eachInside(func(e xml.StartElement) error { return visit(r, e) })
}
