package render

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// Catalogue shows bounds and algorithms.
type Catalogue struct {
	Bounds     []stability.Bound
	Algorithms []stability.Algorithm
}

// Outcome implements Answer.
func (Catalogue) Outcome() Outcome { return Answered }

// Document implements Answer.
func (c Catalogue) Document() Document {
	var d Document
	for _, b := range c.Bounds {
		facts := table{role: roleFacts}
		facts.addRow("gap", b.Formula)
		facts.addRow("vanishes", say("when ", b.Deciding, " → 0"))
		d.addEntry("--bound "+b.Name, b.Summary, facts, provenance{b.Assumptions, b.Caveats, b.Source})
	}
	for _, a := range c.Algorithms {
		rate := say(a.Rate)
		if a.M != nil {
			rate = say(rate, ", with M = ", a.M)
		}
		facts := table{role: roleFacts}
		facts.addRow(expr.Symbol("beta_n"), rate)
		facts.addRow("bound", a.Bound)
		d.addEntry("--algorithm "+a.Name, a.Summary, facts, provenance{a.Assumptions, a.Caveats, a.Source})
	}
	return d
}

// provenance says when an entry holds, and where it is from.
type provenance struct {
	Assumptions []string `json:"assumptions,omitempty"`
	Caveats     []string `json:"caveats,omitempty"`
	Source      string   `json:"source,omitempty"`
}

func (d *Document) addEntry(name, summary string, facts table, p provenance) {
	if len(*d) > 0 {
		d.add(roleAside)
	}
	d.add(roleHeading, name, ": ", summary)
	if len(p.Assumptions) > 0 {
		facts.addRow("assumes", strings.Join(p.Assumptions, "; "))
	}
	for _, caveat := range p.Caveats {
		facts.addRow("caveat", caveat)
	}
	if p.Source != "" {
		facts.addRow("source", p.Source)
	}
	d.addTable(facts)
}

type entryRecord struct {
	Input    string `json:"input"`
	Parsed   string `json:"parsed"`
	Kind     string `json:"kind"`
	Name     string `json:"name"`
	Summary  string `json:"summary"`
	Deciding string `json:"deciding,omitempty"`
	M        string `json:"M,omitempty"`
	Bound    string `json:"bound,omitempty"`
	provenance
}

// Records implements Answer.
func (c Catalogue) Records() []any {
	var records []any
	for _, b := range c.Bounds {
		records = append(records, entryRecord{
			Input: b.Name, Parsed: ascii(b.Formula), Kind: "bound", Name: b.Name, Summary: b.Summary,
			Deciding: ascii(b.Deciding), provenance: provenance{b.Assumptions, b.Caveats, b.Source},
		})
	}
	for _, a := range c.Algorithms {
		records = append(records, entryRecord{
			Input: a.Name, Parsed: ascii(a.Rate), Kind: "algorithm", Name: a.Name, Summary: a.Summary,
			M: ascii(a.M), Bound: a.Bound, provenance: provenance{a.Assumptions, a.Caveats, a.Source},
		})
	}
	return records
}
