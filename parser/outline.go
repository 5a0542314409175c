package parser

import (
	"slices"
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
	return participle.MustBuild[list](participle.UseLookahead(0), participle.Lexer(terminals{
		"Joint": jointType, "Open": openType, "Close": closeType, "Words": wordsType, "Sign": signType, "Lim": limType, "Formula": formulaType,
	}))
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
	switch {
	case len(o.pieces) == 0 || len(o.pieces) == 2 && o.pieces[1].terminal == formulaType:
	case slices.ContainsFunc(o.pieces[1:], func(p piece) bool { return p.terminal != formulaType && p.terminal != signType }):
		o.list = o.parseList()
	default: // a lone chain has one outline only
		start := lexer.Position{Offset: 1}
		only := &phrase{Pos: start}
		for i := 1; i < len(o.pieces); i += 2 {
			only.Chain = append(only.Chain, &member{Pos: lexer.Position{Offset: i}})
		}
		o.list = &list{Items: []*item{{Pos: start, Phrases: []*phrase{only}}}}
	}
	return o
}

func (o *outline) parseList() *list {
	shown := make(stream, len(o.pieces), len(o.pieces)+1)
	for i, p := range o.pieces {
		shown[i] = terminal{p.terminal, i}
	}
	tree, stop := parse(statementGrammar(), shown, len(o.pieces))
	if tree == nil {
		o.refuseToken(&o.tokens[min(o.pieces[min(stop, len(o.pieces)-1)].from, len(o.tokens)-1)], "")
	}
	return tree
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
