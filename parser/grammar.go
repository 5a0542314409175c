package parser

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar settles what nests in what. The factors of a row stay side by side and the builder
// ranks the operators between them, because how far "log" or "/" reaches may need a note.
//
//	row    = (Join factor)*
//	factor = atom (Mark suffix)*
//	atom   = Plain | Open row Close | Prefix (Mark script)* factor | Stack atom atom
//	suffix = Plain | Script atom | Caret factor | Bang
//	script = Plain | (Script | Caret) atom
//
// Join announces a factor of a row, and Mark a ^, _ or !. With them each repetition is decided by
// one terminal, which halves participle's work. For the same reason a node captures no tokens: its
// Pos is the index of its first one. Plain stands for what can nest in one way only (plain.go).

type formula struct {
	Row row `parser:"(Join @@)*"`
}

// row is the factors that are still to be read.
type row []*factor

type factor struct {
	atom
	Suffixes []suffix `parser:"(Mark @@)*"`
}

type atom struct {
	Pos      lexer.Position
	Row      row      `parser:"( Plain | Open (Join @@)* Close"`
	Scripts  []script `parser:"| Prefix (Mark @@)*"`
	Argument *factor  `parser:"@@"`
	Top      *atom    `parser:"| Stack @@"`
	Bottom   *atom    `parser:"@@ )"`
}

type suffix struct {
	Pos      lexer.Position
	Braced   *atom   `parser:"Plain | Script @@"`
	Exponent *factor `parser:"| Caret @@ | Bang"`
}

type script struct {
	Pos   lexer.Position
	Value *atom `parser:"Plain | (Script | Caret) @@"`
}

// The grammar's terminals. Each covers the kinds of token that nest alike.
const (
	joinType lexer.TokenType = iota + 1
	markType
	plainType
	prefixType
	stackType
	openType
	closeType
	caretType
	scriptType
	bangType

	// Those of the statement grammar, which has brackets too.
	jointType
	wordsType
	signType
	limType
	formulaType
)

func (k kind) terminal() lexer.TokenType {
	return [badToken + 1]lexer.TokenType{
		functionToken: prefixType, rootToken: prefixType, sumToken: prefixType,
		stackToken: stackType, openToken: openType, closeToken: closeType,
		caretToken: caretType, scriptToken: scriptType, bangToken: bangType,
	}[k]
}

// terminals names the token types for participle. The scanner does the lexing.
type terminals map[string]lexer.TokenType

func (t terminals) Symbols() map[string]lexer.TokenType { return t }

func (terminals) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// terminal is what a grammar sees of the token or the piece at an index.
type terminal struct {
	kind  lexer.TokenType
	index int
}

// stream hands terminals to participle, with each one's index as its offset.
type stream []terminal

func (s *stream) Next() (lexer.Token, error) {
	next := (*s)[0]
	*s = (*s)[1:]
	return lexer.Token{Type: next.kind, Pos: lexer.Position{Offset: next.index}}, nil
}

// parse runs a grammar over the terminals for so many tokens or pieces. If they do not fit, it
// returns nil and the index at which it stopped.
func parse[Tree any](grammar *participle.Parser[Tree], s stream, count int) (tree *Tree, stop int) {
	s = append(s, terminal{lexer.EOF, count})
	peeker, _ := lexer.Upgrade(&s) // a stream never fails
	tree, err := grammar.ParseFromLexer(peeker)
	if err != nil {
		return nil, peeker.Peek().Pos.Offset
	}
	return tree, count
}

var grammar = sync.OnceValue(buildGrammar)

func buildGrammar() *participle.Parser[formula] {
	return participle.MustBuild[formula](participle.UseLookahead(0), participle.Lexer(terminals{
		"Join": joinType, "Mark": markType, "Plain": plainType, "Prefix": prefixType, "Stack": stackType,
		"Open": openType, "Close": closeType, "Caret": caretType, "Script": scriptType, "Bang": bangType,
	}))
}

// nest runs the grammar over tokens.
func (r *reader) nest(tokens []token) row {
	r.refuseBad(tokens)
	r.pairBrackets(tokens)
	measurePlain(tokens)
	shown := formulaStream(tokens)
	if len(shown) == 0 {
		return wholeRow(tokens, 0, nil)
	}
	tree, stop := parse(grammar(), shown, len(tokens))
	if tree == nil {
		r.explain(tokens, stop)
	}
	return wholeRow(tokens, 0, tree.Row)
}

// formulaStream returns the terminals for tokens. Operators have none, since they nest nothing.
func formulaStream(tokens []token) stream {
	s := make(stream, 0, 8)
	for i, size := 0, 0; i < len(tokens); i += size {
		t, kind := &tokens[i], plainType
		if size = t.plain; size == 0 {
			kind, size = t.kind.terminal(), 1
		}
		switch {
		case t.isInfix():
			if i+1 == len(tokens) || isMark(tokens, i+1) || tokens[i+1].kind == closeToken {
				s = append(s, terminal{joinType, i + 1}) // no operand follows, so the grammar stops here
			}
			continue
		case t.inRow && isPlainFactor(tokens, i):
			continue
		case t.inRow, t.kind == closeToken && tokens[i-1].kind == openToken: // it stops in empty brackets too
			s = append(s, terminal{joinType, i})
		case isMark(tokens, i):
			s = append(s, terminal{markType, i})
		}
		s = append(s, terminal{kind, i})
	}
	return s
}

// explain says in the user's terms why the grammar stopped at token i.
func (r *reader) explain(tokens []token, i int) {
	if i == 0 || i < len(tokens) && tokens[i-1].endsOperand() && tokens[i].kind != closeToken {
		r.refuseToken(&tokens[i], "")
	}
	previous, at := &tokens[i-1], tokens[i-1].end
	if i < len(tokens) {
		at = tokens[i].at
	}
	if previous.endsOperand() || previous.isPrefix() || previous.kind == stackToken {
		r.explainArgument(tokens[:i], at)
	}
	if previous.kind == openToken && i < len(tokens) && tokens[i].kind == closeToken {
		r.fail(at, "the brackets are empty", "")
	}
	r.fail(at, "a number, a name or a bracket must follow "+r.show(previous), "")
}

// explainArgument names the command at the end of tokens that is short of an argument.
func (r *reader) explainArgument(tokens []token, at int) {
	depth := 0
	for i := len(tokens) - 1; i >= 0; i-- {
		t := &tokens[i]
		switch depth += t.nesting(); {
		case depth < 0:
		case t.kind == stackToken:
			r.fail(at, r.show(t)+" needs two arguments", `write them in braces, as in \frac{1}{n}`)
		case t.kind == sumToken:
			r.fail(at, t.noun()+" needs a term", t.example())
		case t.isPrefix():
			r.fail(at, r.show(t)+" needs an argument", argumentExample(t.text))
		}
	}
}
