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
//	atom   = Leaf | Open row Close | Prefix (Mark script)* Join factor | Stack Join atom Join atom
//	suffix = Script Join atom | Caret Join factor | Bang
//	script = (Script | Caret) Join atom
//
// Join is the operators before an operand, of which there may be none, and Mark announces ^, _
// or !. With them each repetition is decided by one terminal, which halves participle's work.
// For the same reason a node captures no tokens: its Pos is the index of its first one. And a
// number or name that is a whole factor of a row nests nothing, so the grammar is not shown it;
// a bracket of only such factors, or a function of one, is shown as a Leaf.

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
	Row      row      `parser:"( Leaf | Open (Join @@)* Close"`
	Scripts  []script `parser:"| Prefix (Mark @@)*"`
	Argument *factor  `parser:"Join @@"`
	Top      *atom    `parser:"| Stack Join @@"`
	Bottom   *atom    `parser:"Join @@ )"`
}

type suffix struct {
	Pos      lexer.Position
	Braced   *atom   `parser:"Script Join @@"`
	Exponent *factor `parser:"| Caret Join @@ | Bang"`
}

type script struct {
	Pos   lexer.Position
	Value *atom `parser:"(Script | Caret) Join @@"`
}

// The grammar's terminals. Each covers the kinds of token that nest alike.
const (
	joinType lexer.TokenType = iota + 1
	markType
	leafType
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
	return [...]lexer.TokenType{
		numberToken: leafType, nameToken: leafType, infinityToken: leafType,
		functionToken: prefixType, rootToken: prefixType, sumToken: prefixType,
		stackToken: stackType, openToken: openType, closeToken: closeType,
		caretToken: caretType, scriptToken: scriptType, bangToken: bangType,
	}[k]
}

// terminals names the token types for participle. The scanner does the lexing.
type terminals struct{}

func (terminals) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"EOF": lexer.EOF, "Leaf": leafType, "Prefix": prefixType, "Stack": stackType, "Open": openType,
		"Close": closeType, "Caret": caretType, "Script": scriptType, "Bang": bangType,
		"Join": joinType, "Mark": markType,
		"Joint": jointType, "Words": wordsType, "Sign": signType, "Lim": limType, "Formula": formulaType,
	}
}

func (terminals) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

// stream hands tokens to participle, with each one's index as its offset.
type stream struct {
	tokens    []token
	next      int
	announced bool // the Join or Mark of the next token has been sent
}

func (s *stream) Next() (lexer.Token, error) {
	var from int
	from, s.next = passBare(s.tokens, s.next)
	terminal := lexer.Token{Type: joinType, Pos: lexer.Position{Offset: s.next}}
	if s.next > from && (s.next == len(s.tokens) || !s.tokens[s.next].startsOperand()) {
		return terminal, nil // no operand follows, so the grammar stops here
	}
	if s.next == len(s.tokens) {
		return lexer.EOFToken(terminal.Pos), nil
	}
	switch t := &s.tokens[s.next]; {
	case t.kind == closeToken && !s.announced && s.tokens[s.next-1].kind == openToken:
		s.announced = true // nor does one here
	case s.announced || t.kind == closeToken:
		terminal.Type, s.announced = t.kind.terminal(), false
		size := plainSize(s.tokens, s.next)
		if size > 0 {
			terminal.Type = leafType
		}
		s.next += max(size, 1)
	case t.startsOperand():
		t.operators, s.announced = s.next-from, true
	default:
		terminal.Type, s.announced = markType, true
	}
	return terminal, nil
}

// passBare steps over operators and bare factors, and counts the operators before each factor. It
// returns where the last operators start, and where they end.
func passBare(tokens []token, i int) (operators, end int) {
	for operators = i; i < len(tokens) && (tokens[i].isInfix() || isBare(tokens, i)); i++ {
		if t := &tokens[i]; !t.isInfix() {
			t.operators, operators = i-operators, i+1
		}
	}
	return operators, i
}

// isBare reports whether token i is a number or a name that is a whole factor of a row.
func isBare(tokens []token, i int) bool {
	return tokens[i].inRow && tokens[i].endsOperand() && !isMark(tokens, i+1)
}

func isMark(tokens []token, i int) bool {
	return i < len(tokens) && tokens[i].kind >= caretToken && tokens[i].kind <= bangToken
}

// plainSize returns the length of the atom at token i if it can nest in only one way, and else 0.
func plainSize(tokens []token, i int) int {
	switch t := &tokens[i]; {
	case t.startsOperand() && t.endsOperand():
		return 1
	case t.kind == openToken:
		if operators, end := passBare(tokens, i+1); operators == end && end > i+1 && end < len(tokens) && tokens[end].kind == closeToken {
			return end + 1 - i
		}
	case t.isPrefix() && i+1 < len(tokens) && !tokens[i+1].isPrefix():
		if size := plainSize(tokens, i+1); size > 0 && !isMark(tokens, i+1+size) {
			tokens[i+1].operators = 0
			return 1 + size
		}
	}
	return 0
}

var grammar = sync.OnceValue(buildGrammar)

func buildGrammar() *participle.Parser[formula] {
	return participle.MustBuild[formula](participle.Lexer(terminals{}), participle.UseLookahead(0))
}

// nest runs the grammar over tokens.
func (r *reader) nest(tokens []token) row {
	r.refuseBad(tokens)
	r.pairBrackets(tokens)
	peeker, _ := lexer.Upgrade(&stream{tokens: tokens}) // a stream never fails
	if peeker.Peek().EOF() {
		return withBare(tokens, 0, nil)
	}
	tree, err := grammar().ParseFromLexer(peeker)
	if err != nil {
		r.explain(tokens, peeker.Peek().Pos.Offset)
	}
	return withBare(tokens, 0, tree.Row)
}

// withBare returns the row that starts at a token, given the factors of it that the grammar has seen.
func withBare(tokens []token, from int, seen row) row {
	whole := make(row, 0, len(seen)+2)
	for i := from; i < len(tokens) && tokens[i].kind != closeToken; i += groupSize(tokens[i:]) {
		if isBare(tokens, i) {
			whole = append(whole, &factor{atom: atom{Pos: lexer.Position{Offset: i}}})
		} else if tokens[i].inRow {
			whole = append(whole, seen.pop().withBare(tokens))
		}
	}
	return whole
}

func (f *factor) withBare(tokens []token) *factor {
	if f != nil {
		f.atom.withBare(tokens)
		for _, s := range f.Suffixes {
			s.Braced.withBare(tokens)
			s.Exponent.withBare(tokens)
		}
	}
	return f
}

func (a *atom) withBare(tokens []token) {
	if a == nil {
		return
	}
	if tokens[a.Pos.Offset].kind == openToken {
		a.Row = withBare(tokens, a.Pos.Offset+1, a.Row)
	}
	if tokens[a.Pos.Offset].isPrefix() && a.Argument == nil {
		a.Argument = &factor{atom: atom{Pos: lexer.Position{Offset: a.Pos.Offset + 1}}}
	}
	for _, s := range a.Scripts {
		s.Value.withBare(tokens)
	}
	a.Argument.withBare(tokens)
	a.Top.withBare(tokens)
	a.Bottom.withBare(tokens)
}

// explain says in the user's terms why the grammar stopped at token i.
func (r *reader) explain(tokens []token, i int) {
	if i == 0 || i < len(tokens) && tokens[i-1].endsOperand() && tokens[i].kind != closeToken {
		r.fail(tokens[i].at, r.show(&tokens[i])+" cannot stand here", "")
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
