package scan

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/files/document"
	"github.com/ratecheck/ratecheck/parser"
)

// collector walks through a document, and keeps what it has defined so far.
type collector struct {
	options parser.Options
	names   glossary
	claims  []*claim
	// opening holds the links of a formula that opens its section or part with no word beside it.
	opening []*claim
	// approaches holds where the section last sent each name.
	approaches map[string]*parser.Approach
	tied       map[string]bool
}

func collect(ctx context.Context, options parser.Options, doc *document.Document) []*claim {
	var macros parser.Macros
	if options.Macros != nil {
		macros = *options.Macros
	}
	options.Macros = &macros
	c := collector{options: options, approaches: map[string]*parser.Approach{}, tied: map[string]bool{}}
	pending, previous := doc.Definitions, &document.Formula{Section: -1, Paragraph: -1}
	c.names.at = previous
	dollars := strings.NewReplacer(`\(`, "$", `\)`, "$") // so that the prose has one way to mark a formula
	for i := 0; i < len(doc.Formulas) && ctx.Err() == nil; i++ {
		var source strings.Builder
		for ; len(pending) > 0 && pending[0].Formula <= i; pending = pending[1:] {
			source.WriteString(pending[0].Text + "\n")
		}
		if source.Len() > 0 {
			macros.Read(source.String())
		}
		own := doc.Formulas[i]
		own.Before, own.After = dollars.Replace(own.Before), dollars.Replace(own.After)
		c.formula(joined(previous, &own, options))
		previous = &own
	}
	return c.claims
}

// A passage is a formula as it was read.
type passage struct {
	*document.Formula
	parser.Statement
	// directed is set if the text or the settings say where the variable goes.
	directed bool
	// unclear says why the direction is in doubt, if it is.
	unclear string
	// earlier is where the section last sent the variable, if anywhere.
	earlier *parser.Approach
	// tied holds the names that any formula of the document relates to its variable.
	tied map[string]bool
}

func (c *collector) formula(f *document.Formula) {
	opens := f.Section != c.names.at.Section || f.Part != c.names.at.Part
	if f.Section != c.names.at.Section {
		clear(c.approaches)
	}
	if c.names.enter(f); opens {
		c.opening = nil
	}
	if series := c.series(f); series != nil {
		c.claims = append(c.claims, series)
		return
	}
	if !strings.ContainsFunc(f.Text, func(r rune) bool { return r > '~' || strings.ContainsRune(`=<>~\`, r) }) {
		return
	}
	p, err := c.read(f)
	if fault, bad := errors.AsType[*parser.Error](err); bad {
		if strings.ContainsAny(f.Text, "=<>") {
			c.claims = append(c.claims, &claim{Finding: Finding{f.Line(0), f.Text, Skipped, "it cannot be read: " + fault.Message}})
			c.names.block(f, c.options)
		}
		return
	}
	p.earlier, p.tied = c.approaches[p.Var], c.tied
	for _, a := range approachesIn(p.Statement) {
		c.approaches[a.Var] = a
	}
	if c.opening != nil && p.denies() {
		for _, link := range c.opening {
			link.restated = true
		}
		c.opening = nil
	}
	first := len(c.claims)
	var premises []*claim
	for _, part := range p.Parts {
		if part.Joint == parser.Implies {
			premises = slices.Clip(c.claims[first:])
		}
		for i := range part.Links {
			link := p.claim(part, i, &c.names)
			link.premises = premises
			c.claims = append(c.claims, link)
			if opens && len(wordsOf(p.sentence())) == 0 {
				c.opening = append(c.opening, link)
			}
		}
		c.define(p, part)
	}
	for _, remark := range p.Remarks {
		for _, part := range remark.Parts {
			c.define(p, part)
		}
	}
}

func (c *collector) define(p *passage, part parser.Part) {
	c.names.define(p, part)
	changes := func(m parser.Member) bool { return m.Expr != nil && m.Expr.Has(p.Var) }
	for _, m := range part.Members {
		if m.Expr != nil && m.Expr.Op() == expr.OpSymbol && slices.ContainsFunc(part.Members, changes) {
			c.tied[m.Expr.Name()] = true
		}
	}
}

// denies reports whether a formula, or the text beside it, says that something is not so.
func (p *passage) denies() bool {
	negated := func(part parser.Part) bool {
		return slices.ContainsFunc(part.Links, func(l parser.Link) bool { return l.Negated })
	}
	return slices.ContainsFunc(p.Parts, negated) || hasStem(p.around(), denials)
}

// read parses a formula in the variable that it, or the prose beside it, lets go somewhere.
func (c *collector) read(f *document.Formula) (*passage, error) {
	options := c.options
	options.Sequences = c.names.functions()
	s, err := parser.ParseStatement(f.Text, options)
	written := len(approachesIn(s)) > 0
	p := &passage{Formula: f, Statement: s, directed: options.Var != "" || written}
	if err != nil || written || !slices.ContainsFunc(s.Parts, func(part parser.Part) bool { return part.Links != nil }) {
		return p, err
	}
	names := namesIn(s)
	approach, unclear := directionBeside(f, names, options.Macros)
	variable := cmp.Or(options.Var, likelyVariable(s, names))
	if p.unclear = unclear; approach != nil {
		variable, p.directed = approach.Var, true
	}
	if variable != s.Var {
		options.Var = variable
		if p.Statement, err = parser.ParseStatement(f.Text, options); err != nil {
			return p, err
		}
	}
	if approach != nil {
		said := parser.Span{Text: "as " + ask.Direction{Point: approach.Point, Side: approach.Side}.Format(variable)}
		p.Remarks = append(p.Remarks, parser.Remark{Span: said, Kind: parser.Direction, Limit: approach})
	}
	return p, nil
}

// approachesIn returns each direction that a statement writes out.
func approachesIn(s parser.Statement) []*parser.Approach {
	var all []*parser.Approach
	for _, part := range s.Parts {
		for _, m := range part.Members {
			all = append(all, m.Limit)
		}
		for _, l := range part.Links {
			all = append(all, l.Limit)
		}
	}
	for _, r := range s.Remarks {
		all = append(all, r.Limit)
	}
	return slices.DeleteFunc(all, func(a *parser.Approach) bool { return a == nil || a.Point == nil })
}

// namesIn returns the free names of a statement's members, sorted.
func namesIn(s parser.Statement) []string {
	var names []string
	for _, e := range ask.FormulasIn(s.Parts) {
		names = append(names, e.Names()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// likelyVariable is n, or else the only name that usually counts something, or x, or the only name.
// The a of "a = 2" is none.
func likelyVariable(s parser.Statement, names []string) string {
	inFormula := slices.ContainsFunc(s.Parts, func(part parser.Part) bool {
		return slices.ContainsFunc(part.Members, func(m parser.Member) bool {
			return m.Expr != nil && m.Expr.Op() != expr.OpSymbol && len(m.Expr.Names()) > 0
		})
	})
	if slices.Contains(names, s.Var) || !inFormula {
		return s.Var
	}
	if counts := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isCount(name) }); len(counts) > 0 {
		names = counts
	} else if slices.Contains(names, "x") {
		return "x"
	}
	if len(names) == 1 {
		return names[0]
	}
	return s.Var
}

// isCount reports whether a letter goes to ∞ by custom, where x or ε might go anywhere.
func isCount(name string) bool { return len(name) == 1 && strings.ContainsAny(name, "nNmkdT") }
