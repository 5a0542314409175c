package render

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// Samples shows from which n on the gap stays small.
func Samples(report *stability.SamplesReport) Answer { return samplesAnswer{report} }

type samplesAnswer struct{ *stability.SamplesReport }

func (a samplesAnswer) Outcome() Outcome { return undecidedIf(a.N == "undecided") }

func (a samplesAnswer) Document() Document {
	d := aboutRate(&a.Reading)
	setting := ""
	if a.Setting != "" {
		setting = " " + inBrackets(a.Setting)
	}
	n := expr.Symbol(a.Var)
	switch a.N {
	case "":
		d.add(roleResult, "As ", symbols(a.Target.Names()), " → 0, a gap of ", a.Target, " takes ", n, " ~ ", a.Leading, setting, ".")
		if a.Formula != nil {
			d.add(roleResult, "Exactly: ", n, " ≥ ", a.Formula, ", once the target is small.")
		}
	case "never":
		d.add(roleNo, "Never: no ", n, " is large enough to keep the gap at or below ", a.Target, setting, ".")
	case "undecided":
		wanted := say(n)
		if len(a.Target.Names()) == 0 {
			wanted = say("exact ", n)
		}
		d.add(roleUndecided, "Undecided: no ", wanted, " was proved for a gap of ", a.Target, setting, ".")
	default:
		d.add(roleResult, "The gap stays at or below ", a.Target, " from ", n, " = ", a.N, " on", setting, ".")
		if len(a.N) > len("1000000000") {
			d.add(roleRemark, "That number has ", len(a.N), " digits.")
		}
	}
	d.addReason(a.Reason)
	return d.assuming(&a.Reading)
}

func (a samplesAnswer) Records() []any {
	if a.Outcome() == Undecided {
		// A script may take n to be a number or "never".
		return Failure{Input: a.Input, Err: &stability.UndecidedError{Reason: a.Reason}}.Records()
	}
	return []any{struct {
		readingRecord
		Bound   string `json:"bound"`
		Target  string `json:"target"`
		N       string `json:"n,omitempty"`
		Leading string `json:"leading,omitempty"`
		Formula string `json:"formula,omitempty"`
		Reason  string `json:"reason,omitempty"`
	}{recordReading(&a.Reading), a.Bound.Name, ascii(a.Target), a.N, ascii(a.Leading), ascii(a.Formula), a.Reason}}
}
