package question

import (
	"context"
	"fmt"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// verdict answers "does the bound vanish?".
type verdict struct {
	*posed
	report *ask.CheckReport
}

func (p *posed) checkOnce(ctx context.Context) (_ *ask.CheckReport, err error) {
	if p.checked == nil {
		p.checked, err = p.checker.Check(ctx, p.src)
	}
	return p.checked, err
}

func (p *posed) check(ctx context.Context) (*ask.CheckReport, error) {
	report, err := p.checkOnce(ctx)
	if err == nil && report.Verdict == ask.Undecided {
		return nil, undecided(report.Reason)
	}
	return report, err
}

func (p *posed) solveVanishes(ctx context.Context) (*solved, error) {
	report, err := p.check(ctx)
	if err != nil {
		return nil, err
	}
	answer, whyOpen := string(report.Verdict), ""
	if report.Verdict == ask.Depends {
		answer, whyOpen = "", whyItDepends(report)
	}
	return &solved{reading: &report.Reading, answer: fixed(answer), whyOpen: whyOpen, judge: verdict{p, report}.judge}, nil
}

func (v verdict) judge(ctx context.Context, r Reply) Finding {
	about := func(clause string) possibilities {
		if t, found := readTrend(clause); found && v.report.Verdict == ask.No {
			return v.checkTrend(ctx, t)
		}
		return aboutVanishing(clause)
	}
	stance, err := v.readStance(ctx, r, about, v.src.Expr)
	if err != nil {
		return r.unreadable(err)
	}
	said := map[possibilities]ask.Verdict{affirms: ask.Yes, denies: ask.No, hedges: ask.Depends}[stance]
	switch {
	case said == v.report.Verdict:
		return Finding{Status: Right, Reason: v.caveat()}
	case v.report.Verdict == ask.Depends:
		return v.openQuestion(said)
	}
	return v.wrong(ctx)
}

// checkTrend holds "it diverges" or "it tends to 2.45" against the gap. A number may also be the limit of √n·βₙ.
func (v verdict) checkTrend(ctx context.Context, t trend) possibilities {
	gap, err := v.limitOfGap(ctx, v.report)
	switch {
	case err != nil || gap.report.Kind == asymptotic.Undecided || gap.report.Kind == asymptotic.Depends:
		return 0
	case gap.report.Kind != t.kind:
		return untrue
	case t.value == nil:
		return denies
	}
	for _, limit := range []*expr.Expr{gap.report.Value, v.deciding(ctx).Value} {
		if limit == nil {
			continue
		}
		if q, err := newQuantity(ctx, limit); err == nil {
			if same, _ := q.shows(ctx, *t.value); same {
				return denies
			}
		}
	}
	return untrue
}

// product returns what decides the bound for a rate, such as √n·βₙ.
func (v verdict) product(rate *expr.Expr) *expr.Expr {
	return v.report.Bound.Deciding.Substitute(map[string]*expr.Expr{"beta": rate, "n": expr.Symbol(v.report.Var)})
}

// deciding says where that product goes. It is undecided for a bound that has none.
func (v verdict) deciding(ctx context.Context) asymptotic.Behaviour {
	if v.report.Bound.Deciding == nil {
		return asymptotic.Behaviour{}
	}
	return behaviour(ctx, v.product(v.report.Expr), v.report.Var)
}

func (v verdict) caveat() string {
	if v.report.Verdict != ask.Yes {
		return ""
	}
	for _, s := range v.report.Schedules {
		if s.Kind == ask.Limited {
			return fmt.Sprintf("for constant %s; in general it takes %s", words.Unknown(s.Unknown, v.report.Var).Unicode(), s.Format((*expr.Expr).Unicode))
		}
	}
	return ""
}

func (v verdict) openQuestion(said ask.Verdict) Finding {
	f := finding(Unclear, "there is no single answer: %s", whyItDepends(v.report))
	if said == ask.Yes && v.report.Expr.Op() == expr.OpBigO {
		f.Slip = "O for o"
	}
	return f
}

func whyItDepends(report *ask.CheckReport) string {
	switch {
	case ask.SettledByCases(report):
		return "the bound vanishes exactly when " + report.Condition().Unicode()
	case len(report.Schedules) > 0 && report.Schedules[0].Kind == ask.Limited:
		return "the bound vanishes exactly when " + report.Schedules[0].Format((*expr.Expr).Unicode)
	case len(report.Witnesses) == 2:
		return fmt.Sprintf("the bound vanishes for %s, but not for %s", report.Witnesses[0].Rate.Unicode(), report.Witnesses[1].Rate.Unicode())
	}
	return "the bound vanishes for some such rates, and not for others"
}

// wrong says in a line where the deciding product goes, or else the gap.
func (v verdict) wrong(ctx context.Context) Finding {
	r := v.report
	f := Finding{Status: Wrong, Reason: "the bound vanishes"}
	if r.Verdict == ask.No {
		f.Reason = "the bound does not vanish"
	}
	product := v.deciding(ctx)
	if product.Kind == asymptotic.Undecided || (product.Kind == asymptotic.Zero) != (r.Verdict == ask.Yes) {
		return f // δ or M moves with n, and decides
	}
	f.Reason = describeLimit(v.product(expr.Symbol("beta_"+r.Var)).Unicode(), product) + ", so " + f.Reason
	if r.Verdict == ask.No && behaviour(ctx, r.Expr, r.Var).Kind == asymptotic.Zero {
		f.Slip = "took βₙ → 0 to be enough"
	}
	return f
}

// behaviour is undecided unless f does one thing for all values of its parameters.
func behaviour(ctx context.Context, f *expr.Expr, variable string) asymptotic.Behaviour {
	answer, err := asymptotic.Limit(ctx, f, asymptotic.Options{Var: variable})
	if err != nil || len(answer.Cases) != 1 {
		return asymptotic.Behaviour{}
	}
	return answer.Cases[0].Result
}

// describeLimit writes "name ~ log n → ∞", or else that it does not tend to 0.
func describeLimit(name string, b asymptotic.Behaviour) string {
	limit := writeLimit(b, Unicode)
	switch {
	case limit == "" || b.Kind == asymptotic.NoLimit:
		return name + " does not tend to 0"
	case b.Leading == nil || b.Leading.Unicode() == limit:
		return name + " → " + limit
	}
	return name + " ~ " + b.Leading.Unicode() + " → " + limit
}
