package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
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
	*File
	parts   map[string]*zip.File // by lower-case path
	tags    int                  // read so far
	strings []Cell
	styles  []cellStyle
}

type cellStyle struct {
	format numberFormat
	struck bool
}

// part is a file in a workbook's archive.
type part struct {
	*xmlReader
	packed *zip.File
}

var errNoWorkbook = errors.New("this archive is not an xlsx or ods workbook: save the table as .xlsx or CSV")

var errUnpackedSize = fmt.Errorf("the workbook unpacks to more than the limit of %d MiB", maxUnpackedBytes>>20)

func (f *File) readWorkbook() {
	archive, err := zip.NewReader(bytes.NewReader(f.data), int64(len(f.data)))
	if err != nil {
		f.damaged("%w", err)
		return
	}
	f.Format, f.archive, f.unpacked = Workbook, archive.File, map[*zip.File][]byte{}
	b := workbook{File: f, parts: map[string]*zip.File{}}
	var size uint64
	for _, packed := range archive.File {
		b.parts[strings.ToLower(packed.Name)] = packed
		// archive/zip fails on a part that is longer than it claims to be.
		size += min(packed.UncompressedSize64, maxUnpackedBytes+1)
	}
	switch {
	case size > maxUnpackedBytes:
		f.fail(errUnpackedSize)
	case b.parts[odsContent] != nil:
		f.readOpenDocument(b.open(odsContent))
	case b.parts["word/document.xml"] != nil:
		f.fail(errors.New("this is a Word document: copy the table into a spreadsheet, and save that as .xlsx or CSV"))
	case b.parts["xl/workbook.xml"] == nil:
		f.fail(errNoWorkbook)
	default:
		b.readSheets()
	}
}

// readSheets reads an xlsx file.
func (b *workbook) readSheets() {
	sheetParts := map[string]string{}
	var stringsPart, stylesPart string
	for _, e := range b.open("xl/_rels/workbook.xml.rels").elements {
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
		default: // such as a chart, which has no cells
			sheetParts[attribute(e, "Id")] = ""
		}
	}
	if stringsPart != "" {
		b.readStrings(b.open(stringsPart))
	}
	if stylesPart != "" {
		b.readStyles(b.open(stylesPart))
	}
	for name, e := range b.open("xl/workbook.xml").elements {
		id := attribute(e, "id")
		switch target, listed := sheetParts[id]; {
		case name != "sheet" || id == "": // an old module of macros has no part
		case !listed:
			b.damaged("it lacks sheet %q", attribute(e, "name"))
		case target != "":
			state := attribute(e, "state")
			b.readSheet(b.open(target), Table{Sheet: attribute(e, "name"), hidden: state == "hidden" || state == "veryHidden"})
		}
	}
}

func (b *workbook) readStrings(p *part) {
	for name := range p.elements {
		if name == "si" {
			b.strings = append(b.strings, p.richText())
		}
		if len(b.strings) > maxCells {
			b.fail(errTooManyCells)
		}
	}
}

func (b *workbook) readStyles(p *part) {
	custom := map[string]numberFormat{}
	var struckFonts []bool
	for list := range p.elements {
		if list != "numFmts" && list != "fonts" && list != "cellXfs" {
			continue
		}
		for name, e := range p.elements {
			switch id := attribute(e, "numFmtId"); {
			case list == "numFmts":
				custom[id] = parseNumberFormat(attribute(e, "formatCode"))
			case list == "fonts" && name == "font":
				struckFonts = append(struckFonts, false)
			case list == "fonts" && name == "strike" && len(struckFonts) > 0:
				struckFonts[len(struckFonts)-1] = isOn(e)
			case list == "cellXfs" && name == "xf":
				format, found := custom[id]
				if !found {
					format = builtInFormat(id)
				}
				b.styles = append(b.styles, cellStyle{format, numbered(struckFonts, attribute(e, "fontId"))})
			}
		}
	}
}

// numbered returns the entry that an attribute refers to, which is the first if the attribute is missing.
func numbered[Entry any](entries []Entry, attribute string) (entry Entry) {
	if i, _ := strconv.Atoi(attribute); 0 <= i && i < len(entries) {
		return entries[i]
	}
	return entry
}

// open unpacks a part, which has no elements if that fails.
func (b *workbook) open(name string) *part {
	packed := b.parts[strings.ToLower(name)]
	if packed == nil {
		b.damaged("it lacks %s", name)
	} else if b.unpacked[packed] != nil { // which would also get round the limit on size
		b.damaged("it names %s twice", name)
	} else if err := b.unpack(packed); err != nil {
		b.damaged("%s: %w", name, err)
	}
	b.spendTags(b.unpacked[packed])
	return &part{newXMLReader(b.unpacked[packed], &b.fault), packed}
}

func (b *workbook) unpack(packed *zip.File) error {
	content, err := packed.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	data := bytes.NewBuffer(make([]byte, 0, packed.UncompressedSize64+bytes.MinRead))
	_, err = data.ReadFrom(content)
	b.unpacked[packed] = data.Bytes()
	return err
}

// spendTags refuses at once the XML that would be slow to read, or large in memory.
func (b *workbook) spendTags(data []byte) {
	if b.tags += bytes.Count(data, []byte("<")); b.tags > maxTags {
		b.fail(fmt.Errorf("the workbook has more than the limit of %d XML tags", maxTags))
	}
	for stretch := range slices.Chunk(data, maxTagBytes) {
		if len(stretch) == maxTagBytes && bytes.IndexByte(stretch, '<') < 0 {
			b.damaged("a tag or a text in it is longer than any that a spreadsheet writes")
		}
	}
}
