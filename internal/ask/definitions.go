package ask

import (
	"maps"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// maxNodes bounds an expression after definitions are put in, since a chain of them can double
// its size at each link.
const maxNodes = 100_000

// definitions gives names their values.
type definitions map[string]*expr.Expr

func (c *Checker) readDefinitions(settings Settings) (err error) {
	c.written = definitions{}
	for _, given := range []struct{ name, flag, text string }{{deltaName, deltaFlag, settings.Delta}, {rangeName, rangeFlag, settings.M}} {
		if isBlank(given.text) {
			continue
		}
		if c.written[given.name], err = c.readSetting(given.flag, given.text, c.variable, given.name); err != nil {
			return err
		}
	}
	for _, text := range settings.Set {
		if err := c.readDefinition(text); err != nil {
			return err
		}
	}
	c.values, err = c.written.expanded(c.size())
	return err
}

func (c *Checker) readDefinition(text string) error {
	left, right, found := strings.Cut(text, "=")
	if !found || isBlank(left) || isBlank(right) {
		return badInput(setFlag, text, "%q is not of the form NAME=EXPR, as in T=n^(1/4)", text)
	}
	name, err := readName(setFlag, strings.TrimSuffix(left, ":"))
	if err != nil {
		return err
	}
	if name == c.size() {
		return badInput(setFlag, text, "%s tends to infinity, so it cannot be set; for one value of it, use --n", words.Name(name))
	}
	c.written[name], err = c.readSetting(setFlag, right, c.variable, name)
	return err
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
		if d[name].Equal(expr.Symbol(name)) {
			done[name] = d[name] // --delta δ asks for a parameter in place of the default
			return nil
		}
		if start := slices.Index(path, name); start < len(path)-1 {
			return badInput(setFlag, "", "%s is defined in terms of itself: %s", words.Name(name), strings.Join(path[start:], " → "))
		}
		for _, used := range allNames(d[name]) {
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
		return d[node.Name()].Substitute(map[string]*expr.Expr{variable: index})
	}).Substitute(d)
}

// forNamesIn lets a definition of η serve for the η_t of a sum over t, if e holds no η.
func (d definitions) forNamesIn(e *expr.Expr) definitions {
	if len(d) == 0 {
		return d
	}
	extended := d
	for _, name := range indexedNames(e) {
		if stem, _, _ := strings.Cut(name, "_"); d[name] == nil && d[stem] != nil && !e.Has(stem) {
			extended = maps.Clone(extended)
			extended[name] = d[stem]
			delete(extended, stem)
		}
	}
	return extended
}

// indexedNames returns the names, such as η_t, that change with the index of a sum around them.
func indexedNames(e *expr.Expr) []string {
	var names []string
	e.Any(func(node *expr.Expr) bool {
		if node.Op() == expr.OpSum {
			for _, name := range without(node.Arg(0).Names(), names...) {
				if strings.HasSuffix(name, "_"+node.Arg(1).Name()) {
					names = append(names, name)
				}
			}
		}
		return false
	})
	return names
}

// sequencesIn returns the terms of unknown sequences in e, one for each name.
func sequencesIn(e *expr.Expr) []*expr.Expr {
	var found []*expr.Expr
	e.Any(func(node *expr.Expr) bool {
		if node.Op() == expr.OpSequence && !slices.ContainsFunc(found, func(s *expr.Expr) bool { return s.Name() == node.Name() }) {
			found = append(found, node)
		}
		return false
	})
	return found
}

// allNames returns the free symbols of e and the names of its sequences.
func allNames(e *expr.Expr) []string {
	names := e.Names()
	for _, sequence := range sequencesIn(e) {
		if !slices.Contains(names, sequence.Name()) {
			names = append(names, sequence.Name())
		}
	}
	return names
}

func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

func rename(e *expr.Expr, from, to string) *expr.Expr {
	if from == to || !e.Has(from) {
		return e
	}
	return e.Substitute(map[string]*expr.Expr{from: expr.Symbol(to)})
}

// findVariable returns the name that tends to infinity in e, if the user chose none.
func findVariable(e *expr.Expr) string {
	for _, name := range []string{sizeName, "N", "m"} {
		if e.Has(name) {
			return name
		}
	}
	return sizeName
}

func isClass(e *expr.Expr) bool { return e.Op().IsClass() }
