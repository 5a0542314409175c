package ask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

// Input is what a question is about: a text that has been read, and no more.
type Input struct {
	// Text is what the user wrote, for messages.
	Text string
	// Expr is the formula. Several, as in a comparison, are held as their quotient.
	Expr *expr.Expr
	// Notes tell how it was read. Each second reading among them is answered too.
	Notes []Note

	// quotients counts the divisions in Expr that only hold formulas together.
	quotients int
	// binary is Expr with each bare log to base 2; nil if it has none.
	binary *expr.Expr
	scope  scope
	// chain holds the relations that the formula was cut from, if any.
	chain *Input
	// links join the formulas of a claim.
	links []link
	// conclusion is what a claim says of the values for which its links hold, if anything.
	conclusion *conclusion
	typed      bool
	// algorithm is nil for a typed expression.
	algorithm *algorithm
}

// About makes an input of a tree, under the variable, direction and provisos of another.
func (in Input) About(e *expr.Expr) Input {
	about := Input{Text: e.String(), Expr: e, scope: in.scope}
	about.scope.notes, about.scope.warnings, about.scope.underLim = nil, nil, false
	return about
}

// fromMember makes an input of a member that could be read.
func fromMember(m parser.Member) Input {
	return Input{Text: m.Text, Expr: m.Expr, Notes: notesOf(m.Notes), binary: m.Binary}
}

// together makes one input of several formulas.
func together(inputs ...Input) Input {
	trees, texts := make([]*expr.Expr, len(inputs)), make([]string, len(inputs))
	for i, in := range inputs {
		trees[i], texts[i] = in.Expr, in.Text
	}
	all := Input{Text: strings.Join(texts, " ; "), Expr: fold(trees), quotients: len(inputs) - 1}
	binary := slices.Clone(trees)
	for i, in := range inputs {
		binary[i] = cmp.Or(in.binary, in.Expr)
		for _, note := range in.Notes {
			if note.Other != nil && len(all.Notes) < maxSecondReadings {
				trees[i] = note.Other
				note.whole, trees[i] = fold(trees), in.Expr
			} else {
				note.Other = nil
			}
			all.Notes = withNew(all.Notes, note)
		}
	}
	if !slices.Equal(binary, trees) {
		all.binary = fold(binary)
	}
	return all
}

// changed returns the input with a change made to each of its readings. One that becomes nil is dropped.
func (in Input) changed(change func(*expr.Expr) *expr.Expr) Input {
	in.Expr, in.Notes = change(in.Expr), slices.Clone(in.Notes)
	if in.binary != nil {
		in.binary = change(in.binary)
	}
	for i, note := range in.Notes {
		if note.Other != nil {
			in.Notes[i].Other = change(note.Other)
		}
	}
	return in
}

func fold(trees []*expr.Expr) *expr.Expr {
	whole := trees[0]
	for _, next := range trees[1:] {
		whole = expr.Div(whole, next)
	}
	return whole
}

// unfold takes apart the input's Expr, or what the settings made of it.
func (in Input) unfold(whole *expr.Expr) []*expr.Expr {
	trees := make([]*expr.Expr, in.quotients+1)
	for i := in.quotients; i > 0; i-- {
		whole, trees[i] = whole.Arg(0), whole.Arg(1)
	}
	trees[0] = whole
	return trees
}

// Count returns how many formulas the input holds.
func (in Input) Count() int { return in.quotients + 1 }

// ParserOptions returns the options that the checker reads with.
func (c *Checker) ParserOptions() parser.Options {
	return parser.Options{Var: cmp.Or(c.variable, c.standIn), LogBase: c.logBase, Macros: c.macros, Varying: c.varying()}
}

// ReadStatement parses a text under the settings.
func (c *Checker) ReadStatement(text string) (parser.Statement, error) {
	opts := c.ParserOptions()
	statement, err := parser.ParseStatement(text, opts)
	// The variable decides how a text is read: in m, T(m) is a sequence and no product.
	if err == nil {
		variable, defined := c.variableOf(statement), functionsIn(statement)
		if variable != statement.Var || len(defined) > 0 {
			opts.Var, opts.Sequences = variable, append(opts.Sequences, defined...)
			statement, err = parser.ParseStatement(text, opts)
		}
	}
	return statement, syntaxError(err, "", text)
}

// functionsIn returns the names that one part of a statement defines as f(n), for the others to apply.
func functionsIn(statement parser.Statement) []string {
	parts := slices.Clip(statement.Parts)
	for _, remark := range statement.Remarks {
		parts = append(parts, remark.Parts...)
	}
	var names []string
	for _, part := range parts {
		if name, _ := definitionIn(part, statement.Var); len(parts) > 1 && name != "" && part.Members[0].Expr.Op() != expr.OpSymbol {
			names = append(names, name)
		}
	}
	return names
}

// variableOf returns the variable that a statement is about, which it may not have been read in.
func (c *Checker) variableOf(statement parser.Statement) string {
	if approaches := approachesIn(statement); len(approaches) > 0 {
		return approaches[0].Var
	}
	if c.variable != "" || statement.Var != sizeName {
		return statement.Var
	}
	trees := FormulasIn(statement.Parts)
	for i, tree := range trees {
		if tree.Has(sizeName) && tree.Op() != expr.OpSequence {
			return sizeName
		}
		trees[i] = c.values.applyTo(tree, sizeName)
	}
	if len(trees) == 0 || checkSize("", fold(trees)) != nil {
		return sizeName
	}
	if last := trees[len(trees)-1]; len(statement.Parts) == 1 && findVariable(last) != sizeName {
		return findVariable(last) // whatever the label holds
	}
	return findVariable(fold(trees))
}

// Read parses a text that gives one formula, or takes the algorithm's rate if there is no text.
func (c *Checker) Read(text string) (Input, error) {
	if a := c.algorithm; a != nil && isBlank(text) {
		return Input{Text: a.Name, Expr: rename(a.Rate, sizeName, c.size()), algorithm: a}, nil
	}
	statement, err := c.ReadStatement(text)
	if err != nil {
		return Input{}, err
	}
	in, err := c.FromStatement(text, statement)
	in.typed = true
	return in, err
}

// FromStatement makes an input of a statement that gives one formula.
func (c *Checker) FromStatement(text string, statement parser.Statement) (Input, error) {
	parts, s, err := c.sift(scope{}, text, statement)
	if err != nil {
		return Input{}, err
	}
	for _, extra := range parts[1:] {
		if len(extra.Links) == 0 || extra.Joint == parser.Or || holdsName(extra.Members[len(extra.Members)-1], statement.Var) && !isRestriction(extra) {
			return Input{}, badInputAt("", text, extra.Column, "a second formula starts here; give one formula at a time")
		}
		s.warn("%s is left out", quoted(extra.Text))
	}
	in, err := s.formulaOf(text, parts[0], statement.Var)
	in.Text, in.scope = text, s
	return in, err
}

// ReadList parses a text that gives two or more formulas, as "F ; G" or "f(n) = … and g(n) = …" does.
func (c *Checker) ReadList(text string) (Input, error) {
	statement, err := c.ReadStatement(text)
	if err != nil {
		return Input{}, err
	}
	parts, s, err := c.sift(scope{}, text, statement)
	if err != nil {
		return Input{}, err
	}
	if parts = withDefinedFunctions(statement, parts, s); len(parts) < 2 {
		return Input{}, badInput("", text, "give two expressions to compare, as in: log n/n ; 1/√n")
	}
	inputs := make([]Input, len(parts))
	var chains []parser.Part
	for i, part := range parts {
		if part.Joint != parser.And {
			return Input{}, badInputAt("", text, part.Column, "put a semicolon between the expressions to compare")
		}
		if inputs[i], err = s.formulaOf(text, part, statement.Var); err != nil {
			return Input{}, err
		}
		if inputs[i].chain != nil {
			chains = append(chains, withoutLabel(part, statement.Var))
		}
	}
	all := together(inputs...)
	all.Text, all.scope = text, s
	if len(chains) > 0 {
		all.chain = chainOf(text, chains)
	}
	return all, nil
}

// withDefinedFunctions keeps f in a list such as "f(n) = n and g(n) = f(n)²", where it is given too.
func withDefinedFunctions(statement parser.Statement, asked []parser.Part, s scope) []parser.Part {
	allNamed := !slices.ContainsFunc(asked, func(p parser.Part) bool { return !hasLabel(p, statement.Var) })
	return slices.DeleteFunc(slices.Clone(statement.Parts), func(part parser.Part) bool {
		if name, value := definitionIn(part, statement.Var); s.written[name] != nil && value.Expr.Has(statement.Var) && (allNamed || len(asked) < 2) {
			return false
		}
		return !slices.ContainsFunc(asked, func(p parser.Part) bool { return p.Span == part.Span })
	})
}

// ReadPair reads the two sides of a comparison. If g is empty, f holds both, as "F ; G".
func (c *Checker) ReadPair(f, g string) (Input, error) {
	if !isBlank(g) {
		f += " ; " + g
	}
	pair, err := c.ReadList(f)
	if err == nil && pair.Count() > 2 {
		err = badInput("", f, "give two expressions to compare, not %d", pair.Count())
	}
	return pair, err
}
