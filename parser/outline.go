package parser

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The statement grammar gives a text its outline. Its terminals are the pieces of piece.go, and
// to it a whole formula is one terminal, because a label may hold anything.
//
//	list   = (Joint item)+
//	item   = Open list Close | phrase+
//	phrase = Words | chain
//	chain  = member (Sign member)*
//	member = Lim Formula | Formula
//
// The first item of a list has a Joint too, and a member that is left out is an empty Formula.
// A node's Pos is the index of its first piece.

type list struct {
	Items []*item `parser:"(Joint @@)+"`
}

type item struct {
	Pos     lexer.Position
	Group   *list     `parser:"Open @@ Close"`
	Phrases []*phrase `parser:"| @@+"`
}

type phrase struct {
	Pos   lexer.Position
	Chain []*member `parser:"Words | @@ (Sign @@)*"`
}

type member struct {
	Pos     lexer.Position
	Limited bool `parser:"@Lim? Formula"`
}

var statementGrammar = sync.OnceValue(buildStatementGrammar)

func buildStatementGrammar() *participle.Parser[list] {
	return participle.MustBuild[list](participle.Lexer(terminals{}), participle.UseLookahead(0))
}

// pieceStream hands pieces to participle.
type pieceStream struct {
	pieces []piece
	next   int
}

func (s *pieceStream) Next() (lexer.Token, error) {
	at := lexer.Position{Offset: s.next}
	if s.next == len(s.pieces) {
		return lexer.EOFToken(at), nil
	}
	s.next++
	return lexer.Token{Type: s.pieces[at.Offset].terminal, Pos: at}, nil
}

// outline is a text cut into pieces, with what the grammar makes of them.
type outline struct {
	*reader
	tokens []token
	pieces []piece
	list   *list // nil for a lone formula, which needs no grammar
	cases  *token

	references []Remark
}

func (r *reader) outline() *outline {
	o := &outline{reader: r, tokens: r.scan()}
	o.cut()
	if len(o.pieces) == 0 || len(o.pieces) == 2 && o.pieces[1].terminal == formulaType {
		return o
	}
	peeker, _ := lexer.Upgrade(&pieceStream{pieces: o.pieces}) // a stream never fails
	var err error
	if o.list, err = statementGrammar().ParseFromLexer(peeker); err != nil {
		p := o.pieces[min(peeker.Peek().Pos.Offset, len(o.pieces)-1)]
		t := &o.tokens[min(p.from, len(o.tokens)-1)]
		r.fail(t.at, r.show(t)+" cannot stand here", "")
	}
	return o
}

func (o *outline) tokensOf(p *piece) []token { return o.tokens[p.from:p.to] }

func (o *outline) formulaOf(m *member) *piece {
	if m.Limited {
		return &o.pieces[m.Pos.Offset+1]
	}
	return &o.pieces[m.Pos.Offset]
}

func (o *outline) signBefore(m *member) *piece { return &o.pieces[m.Pos.Offset-1] }

func (o *outline) jointBefore(it *item) *piece { return &o.pieces[it.Pos.Offset-1] }

// lastPiece returns the piece that ends an item.
func (o *outline) lastPiece(it *item) *piece {
	if it.Group != nil {
		return o.lastPiece(it.Group.Items[len(it.Group.Items)-1])
	}
	last := it.Phrases[len(it.Phrases)-1]
	if last.Chain == nil {
		return &o.pieces[last.Pos.Offset]
	}
	return o.formulaOf(last.Chain[len(last.Chain)-1])
}

// chain returns the members of an item that is one chain and has no words.
func (it *item) chain() []*member {
	if len(it.Phrases) != 1 {
		return nil
	}
	return it.Phrases[0].Chain
}

// chains appends all the chains of a list, those in remarks and brackets too.
func (l *list) chains(all [][]*member) [][]*member {
	for _, it := range l.Items {
		if it.Group != nil {
			all = it.Group.chains(all)
		}
		for _, p := range it.Phrases {
			if p.Chain != nil {
				all = append(all, p.Chain)
			}
		}
	}
	return all
}

// soleName returns the name that is a whole member, or nil. T(n) and a_n are none.
func (o *outline) soleName(m *member) *token {
	tokens := o.tokensOf(o.formulaOf(m))
	if m.Limited || len(tokens) != 1 || tokens[0].kind != nameToken || tokens[0].parts != nil && tokens[0].mentions(o.variable) {
		return nil
	}
	return &tokens[0]
}
