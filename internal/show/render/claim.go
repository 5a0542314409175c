package render

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

// Claim shows whether a statement is true, link by link.
func Claim(report *stability.ClaimReport) Answer { return claimAnswer{report} }

type claimAnswer struct{ *stability.ClaimReport }

func (a claimAnswer) Outcome() Outcome {
	switch a.Truth {
	case stability.Holds:
		return Answered
	case stability.TruthUndecided:
		return Undecided
	}
	return KeyNotOK
}

// A notation is a way to write the signs of a claim.
type notation uint8

const (
	inASCII notation = iota
	inUnicode
)

func (n notation) sign(l stability.ClaimLink) string {
	typed, listed := map[parser.Sign]string{
		parser.Less: "<", parser.LessOrEqual: "<=", parser.Greater: ">", parser.GreaterOrEqual: ">=",
		parser.MuchLess: "<<", parser.MuchGreater: ">>", parser.AtMostOrder: `\lesssim`, parser.AtLeastOrder: `\gtrsim`,
		parser.SameOrder: `\asymp`, parser.Asymptotic: "~", parser.Approximately: `\approx`, parser.TendsTo: "->",
	}[l.Sign]
	sign := [...]string{typed, l.Sign.String()}
	switch {
	case !listed && l.Negated:
		return [...]string{"!=", "≠"}[n]
	case !listed:
		return "="
	case l.Negated && l.Sign == parser.TendsTo && n == inUnicode:
		return "↛"
	case l.Negated:
		return [...]string{`\not`, "not "}[n] + sign[n]
	}
	return sign[n]
}

func (n notation) member(e *expr.Expr, limit *parser.Approach) phrase {
	var p phrase
	switch {
	case limit == nil:
	case limit.Point == nil:
		p = say("lim ")
	case n == inASCII:
		p = say("lim_{", stability.Direction{Point: limit.Point, Side: limit.Side}.ASCII(limit.Var), "} ")
	default:
		p = say("lim(", stability.Direction{Point: limit.Point, Side: limit.Side}.Format(limit.Var), ") ")
	}
	if n == inASCII {
		return say(p, e.String())
	}
	return say(p, e)
}

func (n notation) chain(links ...stability.ClaimLink) phrase {
	var p phrase
	for i, l := range links {
		if i > 0 && !l.Continues {
			p = say(p, " and ")
		}
		if i == 0 || !l.Continues {
			p = say(p, n.member(l.Left, l.Limits[0]))
		}
		p = say(p, " ", n.sign(l), " ", n.member(l.Right, l.Limits[1]))
	}
	return p
}

func (a claimAnswer) Document() Document {
	var d Document
	reading := inUnicode.chain(a.Links...)
	if a.Towards.Point != nil && a.Links[0].Limits[0] == nil {
		reading = say(reading, ", as ", a.Towards.Format(a.Var))
	}
	d.add(roleReading, reading)
	if !a.Expr.Equal(a.Parsed) && len(a.Theorems) == 0 {
		d.add(roleReading, "that is, ", inUnicode.chain(a.substituted()...))
	}
	d.addNotes(&a.Reading)
	tone := map[stability.Truth]role{stability.Holds: roleYes, stability.Fails: roleNo, stability.TruthDepends: roleDepends, stability.TruthUndecided: roleUndecided}[a.Truth]
	verdict := map[stability.Truth]string{stability.Holds: "True", stability.Fails: "False", stability.TruthDepends: "It depends", stability.TruthUndecided: "Undecided"}[a.Truth]
	if len(a.Links) == 1 || !slices.ContainsFunc(a.Links, func(l stability.ClaimLink) bool { return l.Reason == a.Reason }) {
		d.add(tone, verdict, ": ", sentence(a.Reason))
	} else {
		d.add(tone, verdict, ".")
	}
	if len(a.Links) > 1 {
		links := table{role: roleSteps}
		for _, l := range a.Links {
			links.addRow(l.Truth, inUnicode.chain(l), l.Reason)
		}
		d.addTable(links)
	}
	return d.assuming(&a.Reading)
}

func (a claimAnswer) substituted() []stability.ClaimLink {
	links := slices.Clone(a.Links)
	for i, l := range links {
		links[i].Left, links[i].Right = l.Sides[0], l.Sides[1]
	}
	return links
}

type truthRecord struct {
	Truth  stability.Truth   `json:"truth"`
	Reason string            `json:"reason"`
	Cases  []truthCaseRecord `json:"cases,omitempty"`
}

type truthCaseRecord struct {
	When  []string        `json:"when"`
	Truth stability.Truth `json:"truth"`
}

func recordTruth(truth stability.Truth, reason string, cases []stability.TruthCase) truthRecord {
	record := truthRecord{Truth: truth, Reason: reason}
	for _, c := range cases {
		record.Cases = append(record.Cases, truthCaseRecord{recordWhen(c.When), c.Truth})
	}
	return record
}

type linkRecord struct {
	Input  string `json:"input"`
	Parsed string `json:"parsed"`
	truthRecord
}

func (a claimAnswer) Records() []any {
	record := struct {
		readingRecord
		truthRecord
		Links []linkRecord `json:"links"`
	}{readingRecord: recordReading(&a.Reading), truthRecord: recordTruth(a.Truth, a.Reason, a.Cases)}
	// In a chain, a starting value would read as the next member.
	hasStarts := func(e *expr.Expr) bool { return e.Op() == expr.OpRecurrence && len(e.Recurrence().Starts) > 0 }
	if record.Parsed = inASCII.chain(a.Links...).String(); a.Expr.Any(hasStarts) {
		record.Substituted = ""
	} else if record.Substituted != "" {
		record.Substituted = inASCII.chain(a.substituted()...).String()
	}
	for _, l := range a.Links {
		record.Links = append(record.Links, linkRecord{l.Text, inASCII.chain(l).String(), recordTruth(l.Truth, l.Reason, l.Cases)})
	}
	return []any{record}
}
