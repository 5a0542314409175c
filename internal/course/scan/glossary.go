package scan

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// maxDefinitions bounds those that one paragraph or part keeps, and maxNodes a formula with them put in.
const (
	maxDefinitions = 64
	maxNodes       = 5000
)

// A definition gives a name a formula or a recurrence. One that cannot be used has no value, but
// still counts as a candidate.
type definition struct {
	name     string
	variable string // that the value changes with, if any
	called   bool   // it was written as a function, so that a bracket after it is no factor
	value    parser.Member
	source   string // the part that gives it
	// hearsay is set for a number given in passing, as in "for k = 1", which may not hold for long.
	hearsay bool
}

// glossary holds the definitions of the paragraph, and of each part of the section.
type glossary struct {
	at        *document.Formula
	paragraph []definition
	parts     map[string][]definition
}

func (g *glossary) enter(f *document.Formula) {
	if f.Section != g.at.Section {
		g.parts = map[string][]definition{}
	}
	if f.Paragraph != g.at.Paragraph {
		g.paragraph = nil
	}
	g.at = f
}

func (g *glossary) inScope() []definition { return slices.Concat(g.paragraph, g.parts[g.at.Part]) }

// functions returns the names that a bracket applies.
func (g *glossary) functions() []string {
	var names []string
	for _, d := range g.inScope() {
		if d.called && !slices.Contains(names, d.name) {
			names = append(names, d.name)
		}
	}
	return names
}

func (g *glossary) add(d definition) {
	keep := func(all []definition) []definition {
		switch {
		case slices.ContainsFunc(all, d.same):
			return all
		case len(all) < maxDefinitions:
			return append(all, d)
		}
		// There is no room for a rival, so its name is left without a value.
		all = slices.Clone(all)
		for i := range all {
			if all[i].name == d.name {
				all[i].value = parser.Member{}
			}
		}
		return all
	}
	if g.paragraph = keep(g.paragraph); g.at.Part != "" {
		g.parts[g.at.Part] = keep(g.parts[g.at.Part])
	}
}

func (d definition) same(other definition) bool {
	return d.name == other.name && op.SameTree(d.value.Expr, other.value.Expr)
}

// define takes in a part such as g(n) = n log n, T = √n or a recurrence.
func (g *glossary) define(p *passage, part parser.Part) {
	head := part.Members[0]
	if head.Expr != nil && head.Expr.Op() == expr.OpRecurrence {
		r := head.Expr.Recurrence()
		g.add(definition{name: r.Name(), variable: r.Index, called: true, value: head, source: part.Text})
		return
	}
	if !isDefinition(part, 0, p.Var) {
		return
	}
	d := definition{name: head.Expr.Name(), value: part.Members[1], source: part.Text}
	if d.called = head.Expr.Op() == expr.OpSequence; d.called || d.value.Expr != nil && d.value.Expr.Has(p.Var) {
		d.variable = p.Var
	}
	if value := d.value.Expr; value != nil {
		d.hearsay = d.variable == "" && part.Links[0].Sign != parser.Defines
		if d.value.Limit != nil || d.variable != "" && (!p.isPlain() || p.isPiece()) {
			d.value = parser.Member{}
		}
	}
	g.add(d)
}

// block notes that a formula which cannot be read may define the name that it starts with.
func (g *glossary) block(f *document.Formula, options parser.Options) {
	label, _, _ := strings.Cut(f.Text, "=")
	if s, err := parser.ParseStatement(label, options); err == nil && len(s.Parts) == 1 && isLabel(s.Parts[0].Members[0].Expr, s.Var) {
		g.add(definition{name: s.Parts[0].Members[0].Expr.Name()})
	}
}

// isDefinition reports whether link i of a part gives the name on its left a value.
func isDefinition(part parser.Part, i int, variable string) bool {
	if i > 0 || len(part.Links) == 0 || part.Links[0].Negated || part.Members[0].Limit != nil || !isLabel(part.Members[0].Expr, variable) {
		return false
	}
	sign, value := part.Links[0].Sign, part.Members[1].Expr
	return sign == parser.Defines || sign == parser.Equals && (value == nil || !op.HasClass(value) && !value.Has(part.Members[0].Expr.Name()))
}

// isLabel reports whether e is a name, or a sequence at the variable.
func isLabel(e *expr.Expr, variable string) bool {
	return e != nil && (e.Op() == expr.OpSymbol && e.Name() != variable || e.Op() == expr.OpSequence && e.Arg(0).Name() == variable)
}

// uses returns the definitions that some trees need, directly or not, or else why they are not all known.
func (g *glossary) uses(variable string, trees ...*expr.Expr) (used []definition, obstacle string) {
	scope := g.inScope()
	for i := 0; i < len(trees); i++ {
		var names []string
		for _, sequence := range op.Sequences(trees[i]) {
			names = append(names, sequence.Name())
		}
		bare := trees[i].Names()
		for _, name := range append(names, bare...) {
			candidates := candidatesFor(name, scope)
			function := !slices.Contains(bare, name)
			switch {
			case name == variable || slices.ContainsFunc(used, func(d definition) bool { return d.name == name }):
			case len(candidates) == 1 && candidates[0].serves(function, variable):
				used, trees = append(used, candidates[0]), append(trees, candidates[0].value.Expr)
			case len(candidates) > 1:
				return nil, words.Name(name) + " has several definitions"
			case len(candidates) == 1:
				return nil, "the definition of " + words.Name(name) + " cannot be used"
			case function:
				return nil, words.Name(name) + " is not defined here"
			}
		}
	}
	return used, ""
}

// serves reports whether a definition gives a value to its name, used as a function or bare.
func (d definition) serves(function bool, variable string) bool {
	if function {
		return d.value.Expr != nil && d.variable != ""
	}
	return d.value.Expr != nil && (d.variable == "" || d.variable == variable)
}

func candidatesFor(name string, scope []definition) []definition {
	var candidates []definition
	for _, d := range scope {
		if d.name == name && !slices.ContainsFunc(candidates, d.same) {
			candidates = append(candidates, d)
		}
	}
	return candidates
}
