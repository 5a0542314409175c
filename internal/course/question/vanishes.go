package question

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
)

// verdict answers "does the bound vanish?".
type verdict struct {
	*Solver
	posed  posed
	report *ask.CheckReport
}

func (s *Solver) check(ctx context.Context, p posed) (*ask.CheckReport, error) {
	report, err := s.checker.Check(ctx, p.src)
	if err != nil {
		return nil, inCell(p.Question, err)
	}
	if report.Verdict == ask.Undecided {
		return nil, undecided(report.Reason)
	}
	return report, nil
}

func (s *Solver) solveVanishes(ctx context.Context, p posed) (solved, *ask.Reading, error) {
	report, err := s.check(ctx, p)
	if err != nil {
		return nil, nil, err
	}
	return verdict{s, p, report}, &report.Reading, nil
}

func (v verdict) answer(context.Context, Style) string {
	if v.report.Verdict == ask.Depends {
		return ""
	}
	return string(v.report.Verdict)
}

func (v verdict) judge(ctx context.Context, r reply) Finding {
	about := func(words string) possibilities {
		if t, found := readTrend(words); found && v.report.Verdict == ask.No {
			return v.checkTrend(ctx, t)
		}
		return aboutVanishing(words)
	}
	stance, err := v.readStance(ctx, r, about, v.posed.src.Expr)
	if err != nil {
		return unreadable(r.text, err)
	}
	said := map[possibilities]ask.Verdict{affirms: ask.Yes, denies: ask.No, hedges: ask.Depends}[stance]
	switch {
	case said == v.report.Verdict:
		return Finding{Status: Right, Reason: v.caveat()}
	case v.report.Verdict == ask.Depends:
		return v.openQuestion(said)
	}
	reason, slip := v.explain(ctx)
	return Finding{Status: Wrong, Reason: reason, Slip: slip}
}

// checkTrend holds "it diverges" or "it tends to 2.45" against the gap. A number may also be the limit of √n·βₙ.
func (v verdict) checkTrend(ctx context.Context, t trend) possibilities {
	gap, err := v.limitOfGap(ctx, v.posed, v.report)
	switch {
	case err != nil || gap.report.Kind == asymptotic.Undecided || gap.report.Kind == asymptotic.Depends:
		return 0
	case gap.report.Kind != t.kind:
		return untrue
	case t.value == nil:
		return denies
	}
	limits := []*expr.Expr{gap.report.Value}
	if v.report.Bound.Deciding != nil {
		product, _ := v.deciding(ctx)
		limits = append(limits, product.Value)
	}
	for _, limit := range limits {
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

// deciding says where the product goes that decides the bound.
func (v verdict) deciding(ctx context.Context) (asymptotic.Behaviour, bool) {
	r := v.report
	return behaviour(ctx, r.Bound.Deciding.Substitute(map[string]*expr.Expr{"beta": r.Expr, "n": expr.Symbol(r.Var)}), r.Var)
}

func (v verdict) whyOpen() string { return whyItDepends(v.report) }

func (v verdict) caveat() string {
	if v.report.Verdict != ask.Yes {
		return ""
	}
	for _, s := range v.report.Schedules {
		if s.Kind == ask.Limited {
			return fmt.Sprintf("for constant %s; in general it takes %s", expr.Symbol(s.Unknown).Unicode(), s.Format((*expr.Expr).Unicode))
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

// explain says in a line where the deciding product goes, or else the gap.
func (v verdict) explain(ctx context.Context) (reason, slip string) {
	r := v.report
	reason = "the bound vanishes"
	if r.Verdict == ask.No {
		reason = "the bound does not vanish"
	}
	if r.Bound.Deciding == nil {
		return reason, ""
	}
	product, ok := v.deciding(ctx)
	if !ok || (product.Kind == asymptotic.Zero) != (r.Verdict == ask.Yes) {
		return reason, "" // δ or M moves with n, and decides
	}
	name := r.Bound.Deciding.Substitute(map[string]*expr.Expr{"beta": expr.Symbol("beta_" + r.Var), "n": expr.Symbol(r.Var)})
	reason = cmp.Or(describeLimit(name.Unicode(), product), name.Unicode()+" does not tend to 0") + ", so " + reason
	if rate, _ := behaviour(ctx, r.Expr, r.Var); r.Verdict == ask.No && rate.Kind == asymptotic.Zero {
		slip = "took βₙ → 0 to be enough"
	}
	return reason, slip
}

func behaviour(ctx context.Context, f *expr.Expr, variable string) (asymptotic.Behaviour, bool) {
	answer, err := asymptotic.Limit(ctx, f, asymptotic.Options{Var: variable})
	if err != nil || len(answer.Cases) != 1 || answer.Cases[0].Result.Kind == asymptotic.Undecided {
		return asymptotic.Behaviour{}, false
	}
	return answer.Cases[0].Result, true
}

// describeLimit writes "name ~ log n → ∞", or nothing if there is no limit to state.
func describeLimit(name string, b asymptotic.Behaviour) string {
	limit := writeLimit(b, Unicode)
	switch {
	case limit == "" || b.Kind == asymptotic.NoLimit:
		return ""
	case b.Leading == nil || b.Leading.Unicode() == limit:
		return name + " → " + limit
	}
	return name + " ~ " + b.Leading.Unicode() + " → " + limit
}
