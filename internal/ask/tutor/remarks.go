package tutor

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// tellSchedule says what happens if a step count or a sequence changes with n.
func (t *tutor) tellSchedule(s ask.Schedule) string {
	unknown := words.Unknown(s.Unknown, t.Var)
	name := unknown.Unicode()
	switch s.Kind {
	case ask.Always:
		return "The bound vanishes however " + name + " changes with " + words.Name(t.Var) + "."
	case ask.Never:
		return "No choice of " + name + " makes the bound vanish."
	case ask.Unsolved:
		return "If " + name + " changes with " + words.Name(t.Var) + " the verdict may differ, and no condition was proved: " + words.Sentence(s.Reason)
	}
	remark := "If " + name + " changes with " + words.Name(t.Var) + ", the bound vanishes exactly when " + s.Format((*expr.Expr).Unicode)
	if s.Works != nil && s.Fails != nil {
		remark += ": " + words.Equation(unknown, s.Works) + " works, and " + words.Equation(unknown, s.Fails) + " does not"
	}
	if s.Reason != "" {
		remark += "; " + s.Reason
	}
	return remark + "."
}

// littleO corrects a common slip: that O(1/√n) is enough.
func (t *tutor) littleO() string {
	if t.Expr.Op() != expr.OpBigO || t.report.Verdict != ask.Depends || len(t.report.Cases) > 0 {
		return ""
	}
	strict := expr.New(expr.OpLittleO, t.Expr.Arg(0))
	if !t.VanishesFor(strict) {
		return ""
	}
	return t.Expr.Unicode() + " is not enough, but " + strict.Unicode() + " would be."
}

// sharperBound names the best bound that vanishes where a classical one does not.
func (t *tutor) sharperBound() string {
	if t.report.Verdict != ask.No && t.report.Verdict != ask.Depends {
		return ""
	}
	scope := ""
	if t.report.Verdict == ask.Depends {
		scope = " in every case"
	}
	switch setting, onAverage := t.SharperBound(); {
	case setting == "":
		return ""
	case onAverage:
		return "The expected gap does vanish" + scope + ": try " + setting + "."
	default:
		return "A sharper bound does vanish" + scope + ": try " + setting + "."
	}
}
