package ask

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
	"github.com/ratecheck/ratecheck/parser"
)

// maxNodes bounds an expression after definitions are put in, since a chain of them can double
// its size at each link.
const maxNodes = 100_000

// definitions gives names their values.
type definitions map[string]*expr.Expr

// readDefinitions reads twice if some name turns out to vary, since η_T is then no constant.
func (c *Checker) readDefinitions() error {
	notes := slices.Clip(c.notes)
	c.values = nil
	if err := c.readEachDefinition(); err != nil || len(c.varying()) == len(c.others) {
		return err
	}
	c.notes = notes
	return c.readEachDefinition()
}

func (c *Checker) readEachDefinition() (err error) {
	c.written, c.warnings = definitions{}, nil
	for _, given := range []struct{ name, flag, text string }{{deltaName, deltaFlag, c.settings.Delta}, {rangeName, rangeFlag, c.settings.M}} {
		if isBlank(given.text) {
			continue
		}
		if c.written[given.name], err = c.readSetting(given.flag, given.text, c.ParserOptions(), given.name); err != nil {
			return err
		}
	}
	for _, text := range c.settings.Set {
		if err := c.readDefinition(text); err != nil {
			return err
		}
	}
	return c.define(nil)
}

// define adds definitions, or overrules them. It leaves alone the maps that it shares with other checkers.
func (c *Checker) define(more definitions) (err error) {
	c.written = maps.Clone(c.written)
	maps.Copy(c.written, more)
	c.values, err = c.written.expanded(c.size())
	return err
}

// varying returns the names beside the variable that do not stay fixed.
func (c *Checker) varying() []string {
	names := slices.Clone(c.others)
	for name, value := range c.values {
		if value.Has(cmp.Or(c.standIn, c.size())) {
			names = append(names, name)
		}
	}
	return names
}

// readDefinition reads "T = √n", or several such, as in "L = η = 1, T = √n".
func (c *Checker) readDefinition(text string) error {
	malformed := badInput(setFlag, text, "%q is not of the form NAME=EXPR, as in T=n^(1/4)", text)
	if left, right, found := strings.Cut(text, "="); !found || isBlank(left) || isBlank(right) {
		return malformed
	}
	statement, err := readBare(setFlag, text, c.ParserOptions())
	if err != nil {
		return err
	}
	for _, part := range statement.Parts {
		value := part.Members[len(part.Links)]
		if err := needValue(setFlag, text, value); err != nil {
			return err
		}
		var names []string
		if value.Expr.Op() == expr.OpRecurrence {
			names = append(names, value.Expr.Recurrence().Name())
		}
		for i, l := range part.Links {
			name, err := c.definedName(part.Members[i])
			switch {
			case !isNaming(l.Sign) || l.Negated:
				return malformed
			case err != nil && i > 0:
				return badInputAt(setFlag, text, l.Column, "two definitions run together here; put a comma between them")
			case err != nil:
				return err
			}
			names = append(names, name)
		}
		if len(names) == 0 || part.Joint != parser.And {
			return malformed
		}
		for _, name := range names {
			if name == c.size() {
				return badInput(setFlag, text, "%s tends to infinity, so it cannot be set; for one value of it, use %v", words.Name(name), Mention{Flag: sizeFlag})
			}
			c.warnOfOverruling(name, value.Expr)
			c.written[name] = value.Expr
			c.keepNotes(setFlag, name, notesOf(value.Notes))
		}
	}
	return nil
}

func (c *Checker) warnOfOverruling(name string, value *expr.Expr) {
	own := map[string]Mention{deltaName: {deltaFlag, c.settings.Delta}, rangeName: {rangeFlag, c.settings.M}}[name]
	if !isBlank(own.Value) && !c.written[name].Equal(value) {
		c.warnings = append(c.warnings, fmt.Sprintf("%s gives %s, which takes the place of %s",
			c.mention(setFlag, ""), words.Equation(expr.Symbol(name), value), c.naming(own)))
	}
}

// definedName returns the name on the left of a definition. T(n) and Tₙ define T, but η_T only itself.
func (c *Checker) definedName(m parser.Member) (string, error) {
	name := nameOf(m)
	switch {
	case name == "":
		return readName(setFlag, m.Text)
	case m.Expr.Op() == expr.OpSequence && m.Expr.Arg(0).Name() != c.size():
		return subscripted(m.Expr), nil
	}
	return name, nil
}

// subscripted returns the name that a term such as η(T) has as a symbol: eta_T.
func subscripted(term *expr.Expr) string { return term.Name() + "_" + term.Arg(0).Name() }

func subscriptedNames(e *expr.Expr) []string {
	var names []string
	for _, term := range op.Sequences(e) {
		names = append(names, subscripted(term))
	}
	return names
}

// expanded returns the definitions with no defined name left in any value.
func (d definitions) expanded(variable string) (definitions, error) {
	done := definitions{}
	var expand func(path []string) error
	expand = func(path []string) error {
		name := path[len(path)-1]
		if done[name] != nil {
			return nil
		}
		if d[name].Name() == name {
			done[name] = d[name] // --delta δ asks for a parameter in place of the default
			return nil
		}
		if start := slices.Index(path, name); start < len(path)-1 {
			return badInput(setFlag, "", "%s is defined in terms of itself: %s", words.Name(name), strings.Join(path[start:], " → "))
		}
		for _, used := range append(op.AllNames(d[name]), subscriptedNames(d[name])...) {
			if d[used] == nil {
				continue
			}
			if err := expand(append(path, used)); err != nil {
				return err
			}
		}
		value := done.applyTo(d[name], variable)
		done[name] = value
		return checkSize(setFlag, value)
	}
	for _, name := range slices.Sorted(maps.Keys(d)) {
		if err := expand([]string{name}); err != nil {
			return nil, err
		}
	}
	return done, nil
}

func checkSize(flag string, e *expr.Expr) error {
	nodes := 0
	if e.Any(func(*expr.Expr) bool { nodes++; return nodes > maxNodes }) {
		return badInput(flag, "", "with the definitions put in, the expression has more than %d parts", maxNodes)
	}
	return nil
}

// applyTo puts the definitions into e. With T = √n, the term T(2n) of a sequence is √(2n).
func (d definitions) applyTo(e *expr.Expr, variable string) *expr.Expr {
	if len(d) == 0 {
		return e
	}
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch {
		case node.Op() == expr.OpSequence && d[subscripted(node)] != nil:
			return expr.Symbol(subscripted(node))
		case node.Op() == expr.OpRecurrence && d[node.Recurrence().Name()] != nil:
			return node // its own terms are not the ones that are defined
		case node.Op() == expr.OpSequence && slices.ContainsFunc(op.Indices(e), node.Arg(0).Has):
			if value, index := d.stepOf(node.Name(), op.Indices(e)); value != nil {
				return op.With(value, index, node.Arg(0))
			}
		}
		if node.Op() != expr.OpSequence || d[node.Name()] == nil || node.Arg(0).Op() == expr.OpSymbol && node.Arg(0).Name() == variable {
			return nil
		}
		index := d.applyTo(node.Arg(0), variable)
		if checkSize("", index) != nil {
			return index // too large already, and refused by the caller
		}
		if !index.Has(variable) && index.Op() == expr.OpSymbol && !d[node.Name()].Has(index.Name()) {
			return nil
		}
		return op.With(d[node.Name()], variable, index)
	}).Substitute(d)
}

func (d definitions) applyToBoth(c expr.Comparison, variable string) expr.Comparison {
	c.Left, c.Right = d.applyTo(c.Left, variable), d.applyTo(c.Right, variable)
	return c
}

// stem returns a name without its subscript.
func stem(name string) string {
	before, _, _ := strings.Cut(name, "_")
	return before
}

// forNamesIn lets a definition of η serve for the η_t of a sum over t, if e holds no η, and one of η_t
// for the η_k of another sum. A formula in t does not serve for η_{2t}, which is another of its values.
func (d definitions) forNamesIn(e *expr.Expr) definitions {
	if len(d) == 0 {
		return d
	}
	extended, indices := d, op.Indices(e)
	for _, name := range indexedNames(e) {
		if d[name] != nil {
			continue
		}
		stem, own, _ := strings.Cut(name, "_")
		value, index := d.stepOf(stem, append([]string{own}, indices...))
		if !slices.Contains(indicesOf(name, e), own) {
			value = nil
		}
		serves := d[stem] != nil && !e.Has(stem) && (!isComputed(own) || !slices.ContainsFunc(indices, d[stem].Has))
		if serves && (value == nil || !d[stem].Has(index)) {
			value, index = d[stem], own
		}
		if value == nil {
			continue
		}
		extended = maps.Clone(extended)
		if extended[name] = rename(value, index, own); serves {
			delete(extended, stem)
		}
	}
	return extended
}

// isComputed reports subscripts with a number or a sign, as those of η_{2t} and η_{t+s,i} have.
func isComputed(subscripts string) bool {
	return slices.ContainsFunc(strings.Split(subscripts, "_"), func(word string) bool {
		return strings.ContainsAny(word, "0123456789") || slices.Contains([]string{"plus", "minus", "over", "sqrt", "log", "ln"}, word)
	})
}

// stepOf returns the term of a sequence as a formula in one of the indices, or nil.
func (d definitions) stepOf(stem string, indices []string) (value *expr.Expr, index string) {
	for _, index := range indices {
		if value = d[stem+"_"+index]; value == nil && d[stem] != nil && d[stem].Has(index) {
			value = d[stem]
		}
		// An index that is part of a name cannot be replaced.
		if value != nil && !value.Any(func(node *expr.Expr) bool { return shape.Subscripted(node.Name(), index) }) {
			return value, index
		}
	}
	return nil, ""
}

// shiftedNames returns the names, such as η_t, of which e holds a term such as η_{t+1}.
func shiftedNames(e *expr.Expr) (names []string) {
	for _, term := range op.Sequences(e) {
		for _, index := range op.Indices(e) {
			if term.Arg(0).Has(index) {
				names = append(names, term.Name()+"_"+index)
			}
		}
	}
	return names
}

// indexedNames returns the names, such as η_t, that change with the index of a sum around them.
func indexedNames(e *expr.Expr) []string {
	return slices.DeleteFunc(e.Names(), func(name string) bool { return indicesOf(name, e) == nil })
}

// indicesOf returns the subscripts of a name that a sum around it runs over.
func indicesOf(name string, e *expr.Expr) (indices []string) {
	e.Any(func(node *expr.Expr) bool {
		if node.Op().IsBinder() && shape.Subscripted(name, node.Arg(1).Name()) && node.Arg(0).Has(name) {
			indices = withNew(indices, node.Arg(1).Name())
		}
		return false
	})
	return indices
}

// countsIn returns the names that a sum or product runs up to, which the engine takes for integers.
func countsIn(e *expr.Expr) []string {
	var names []string
	e.Any(func(node *expr.Expr) bool {
		if op.IsRun(node) {
			if upper := node.Arg(3); upper.Op() == expr.OpSymbol && e.Has(upper.Name()) {
				names = withNew(names, upper.Name())
			}
		}
		return false
	})
	return names
}

func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

// withNew appends the items that the list lacks.
func withNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

func rename(e *expr.Expr, from, to string) *expr.Expr {
	if from == to {
		return e
	}
	return op.With(e, from, expr.Symbol(to))
}

// findVariable returns the name that tends to infinity in e if the user chose none: n, or a stand-in for it.
func findVariable(e *expr.Expr) string {
	for _, name := range [...]string{sizeName, "N", "m"} {
		if e.Has(name) {
			return name
		}
	}
	return sizeName
}
