package source

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	gtext "github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

const (
	maxMarkdownLines  = 1_000_000
	maxMarkdownBlocks = 500_000
	maxMarkdownDepth  = 32 // past it, the mark of a quote or a list is text
)

// Markdown is a Markdown file in blocks.
type Markdown struct {
	// Visible is the file without fenced code, comments, and the marks of quotes.
	Visible string
	// Blocks are in order. Quotes and lists are not among them, but what they hold is.
	Blocks []Block
	// Comments include their <!-- and -->.
	Comments []Span
	// CodeSpans include their backticks. They stay visible.
	CodeSpans []Span
}

// BlockKind is what a block is.
type BlockKind uint8

// The kinds of block. Maths is a fence that is marked as such.
const (
	Paragraph BlockKind = iota
	Heading
	HTML
	Indented
	Maths
)

// Block is a run of lines, without the marks that open it.
type Block struct {
	Span
	Kind BlockKind
	// Level is that of a heading.
	Level  int
	Quoted bool
	// Item is the number of the innermost numbered list item that holds the block, or 0.
	Item int
}

// ReadMarkdown finds the blocks of a file as CommonMark defines them. It leaves their content as
// source, since to Markdown a formula's stars are emphasis and its bars part cells.
func ReadMarkdown(text string) (Markdown, error) {
	if LineBreaks(text) > maxMarkdownLines {
		return Markdown{}, fmt.Errorf("the file has more than the limit of %d lines", maxMarkdownLines)
	}
	data := []byte(text)
	for i, c := range data {
		if c == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			data[i] = '\n'
		}
	}
	opened := 0
	var parsers []util.PrioritizedValue[parser.BlockParser]
	for rank, p := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		parser.NewBlockquoteParser(), parser.NewHTMLBlockParser(), parser.NewParagraphParser(),
	} {
		parsers = append(parsers, util.Prioritized[parser.BlockParser](limited{p, &opened}, rank))
	}
	root := parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(parsers...)).Parse(data)
	if opened >= maxMarkdownBlocks {
		return Markdown{}, fmt.Errorf("the file has more than the limit of %d blocks", maxMarkdownBlocks)
	}
	r := markdownReader{text: string(data)}
	r.children(root, Block{})
	r.Visible = Without(text, append(r.hidden, r.Comments...))
	return r.Markdown, nil
}

// limited keeps a block parser within the limits.
type limited struct {
	parser.BlockParser
	opened *int
}

func (l limited) Open(parent ast.Node, reader gtext.Reader, context parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent; above != nil; above = above.Parent() {
		depth++
	}
	// A list that has been opened needs its item.
	if parent.Kind() != ast.KindList && (*l.opened >= maxMarkdownBlocks || depth > maxMarkdownDepth && l.Trigger() != nil) {
		return nil, parser.NoChildren
	}
	node, state := l.BlockParser.Open(parent, reader, context)
	if node != nil {
		*l.opened++
	}
	return node, state
}

type markdownReader struct {
	Markdown
	text   string
	hidden []Span
}

func (r *markdownReader) children(parent ast.Node, within Block) {
	number := 0
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		block := within
		if list, ok := parent.(*ast.List); ok && list.IsOrdered() {
			block.Item = list.Start + number
			number++
		}
		if node.Kind() == ast.KindBlockquote {
			if block.Quoted = true; !within.Quoted {
				r.hideQuoteMarks(node)
			}
		}
		if lines := linesOf(node); len(lines) > 0 {
			block.Span = Span{lines[0].Start, lines[len(lines)-1].Stop}
			r.leaf(node, block)
		} else {
			r.children(node, block)
		}
	}
}

// hideQuoteMarks hides each > that starts a line of a quote, up to the line of the next block.
func (r *markdownReader) hideQuoteMarks(quote ast.Node) {
	end := len(r.text)
	for above := quote; above != nil; above = above.Parent() {
		if next := above.NextSibling(); next != nil {
			end = strings.LastIndexByte(r.text[:r.position(next)], '\n') + 1
			break
		}
	}
	for i := r.position(quote); i < end; i = After(r.text, i, "\n") {
		r.hidden = append(r.hidden, Span{i, len(r.text) - len(strings.TrimLeft(r.text[i:], "> \t"))})
	}
}

// position returns an offset on a node's first line, at or before its mark.
func (r *markdownReader) position(node ast.Node) int { return min(max(node.Pos(), 0), len(r.text)) }

// linesOf returns the source of a block that holds no others.
func linesOf(node ast.Node) []gtext.Segment {
	switch node := node.(type) {
	case *ast.CodeBlock:
		return node.Value.Segments()
	case *ast.HTMLBlock:
		return node.Value.Segments()
	case ast.BlockNode:
		return node.Source()
	}
	return nil
}

func (r *markdownReader) leaf(node ast.Node, block Block) {
	switch node := node.(type) {
	case *ast.CodeBlock:
		switch info := node.Info.Index(); {
		case node.CodeBlockKind == ast.CodeBlockKindIndented:
			block.Kind = Indented
		case strings.Trim(r.text[info.Start:info.Stop], "{} ") == "math":
			block.Kind = Maths
		default:
			r.hidden = append(r.hidden, block.Span)
			return
		}
	case *ast.Heading:
		block.Kind, block.Level = Heading, node.Level
	case *ast.HTMLBlock:
		block.Kind = HTML
	}
	if block.Kind != Maths {
		r.inline(block.Span)
	}
	r.Blocks = append(r.Blocks, block)
}

// inline finds a block's code spans and comments, of which the one that opens first hides the other.
func (r *markdownReader) inline(block Span) {
	text := r.text[:block.End]
	unclosed := map[string]bool{}
	for i := block.Start; i < len(text); {
		opening, closing, into := "", "", &r.CodeSpans
		switch rest := text[i:]; {
		case rest[0] == '\\':
			i++
		case rest[0] == '`':
			opening = rest[:len(rest)-len(strings.TrimLeft(rest, "`"))]
			closing = opening
		case strings.HasPrefix(rest, "<!--"):
			opening, closing, into = "<!--", "-->", &r.Comments
		}
		start := i
		if i += max(len(opening), 1); opening == "" || unclosed[closing] {
			continue
		}
		if end := afterClosing(text, i, closing); end < 0 {
			unclosed[closing] = true
		} else {
			*into, i = append(*into, Span{start, end}), end
		}
	}
}

// afterClosing returns the offset after a closing that no more backticks prolong, or −1.
func afterClosing(text string, i int, closing string) int {
	for {
		found := strings.Index(text[i:], closing)
		if found < 0 {
			return -1
		}
		end := i + found + len(closing)
		if i = len(text) - len(strings.TrimLeft(text[end:], "`")); i == end || closing[0] != '`' {
			return end
		}
	}
}
