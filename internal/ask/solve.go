package ask

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

// Schedule is the condition on an unknown under which the bound vanishes. It is necessary
// and sufficient.
type Schedule struct {
	// Unknown is its explicit ASCII name.
	Unknown string
	Kind    ScheduleKind
	// Limits must all hold, if Kind is Limited. Most schedules have one.
	Limits []Constraint
	// Works and Fails are values of the unknown for which the engine has proved that the bound
	// vanishes, and that it does not. Either may be nil.
	Works, Fails *expr.Expr
	// Reason names the obstacle if Kind is Unsolved, and explains Always and Never. If Kind is
	// Limited, it names what the limits take for granted, and any values of the parameters for
	// which they cannot be met.
	Reason string
}

// ScheduleKind says what sort of answer a Schedule is.
type ScheduleKind uint8

// The kinds of schedule.
const (
	Unsolved ScheduleKind = iota
	Always
	Never
	Limited
)

// Constraint is a statement such as log(T) = o(√n).
type Constraint struct {
	// Left is the unknown, or a function of it.
	Left *expr.Expr
	// Right is a class: o(·) or ω(·).
	Right *expr.Expr
}

// Format returns "always", "never", "undecided", or the limits joined by " and ", with each
// expression written by show.
func (s Schedule) Format(show func(*expr.Expr) string) string {
	result := schedule.Result{Kind: schedule.Kind(s.Kind)}
	for _, limit := range s.Limits {
		result.Limits = append(result.Limits, schedule.Limit{Left: limit.Left, Right: limit.Right})
	}
	return result.Format(show)
}

// Solve finds how unknown may grow with n, or must, for the bound to vanish. An empty unknown
// means the rate's step count or unknown sequence, or else its only parameter.
func (c *Checker) Solve(ctx context.Context, src Input, unknown string) (*SolveReport, error) {
	return answerEachReading(ctx, c, src, tellCondition, func(c *Checker, src Input) (*SolveReport, error) {
		return c.solveFor(ctx, src, unknown)
	})
}

func (c *Checker) solveFor(ctx context.Context, src Input, unknown string) (*SolveReport, error) {
	q, unknown, err := c.poseUnknown(src, unknown)
	if err != nil {
		return nil, err
	}
	c.describeRate(ctx, q, unknown)
	if err := q.checkRate(ctx, unknown); err != nil {
		return nil, err
	}
	q.Assumptions = slices.Insert(q.Assumptions, 0, words.Name(unknown)+[...]string{
		schedule.Positive:    " is any positive sequence",
		schedule.Count:       " is a count of at least 1",
		schedule.Probability: " is any sequence in (0, 1)",
	}[q.domainOf(unknown)])
	if q.gap.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpBigO }) {
		q.note("the condition is the one under which the bound vanishes for every member of the O(·)")
	}
	if slices.Contains(indexedNames(q.gap), unknown) {
		q.note("%s is taken to be the same at every step", words.Name(unknown))
	}
	report := q.solve(ctx, unknown)
	if report.Kind == Unsolved {
		report.Reason += c.asConstant(ctx, src, unknown)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return report, nil
}

// asConstant tells what is known of an unknown that does not change with n, such as an exponent.
func (c *Checker) asConstant(ctx context.Context, src Input, unknown string) string {
	report, _, err := c.decide(ctx, src)
	if err != nil || !SettledByCases(report) || !slices.ContainsFunc(report.Cases[0].When, func(c expr.Comparison) bool { return mentions(c, unknown) }) {
		return ""
	}
	return "; for constant " + words.Name(unknown) + ", the bound vanishes exactly when " + report.Condition().Unicode()
}

func restrictsOnlyOthers(domain expr.Condition, unknown string) bool {
	return len(domain) == 1 && !slices.ContainsFunc(domain[0], func(c expr.Comparison) bool { return mentions(c, unknown) })
}

// checkRate refuses a rate that is negative or undefined wherever the unknown is constant. It
// also notes the values that the other parameters cannot take.
func (q *question) checkRate(ctx context.Context, unknown string) error {
	rate := q.asSymbol(q.Expr, unknown)
	answer, err := asymptotic.Vanishes(ctx, rate, rate, q.opts)
	if err != nil && q.domainOf(unknown) == schedule.Count {
		// A rate such as (T − n)/n² makes sense only if T grows.
		fast := rate.Substitute(definitions{unknown: expr.New(expr.OpExp, expr.Symbol(q.Var))})
		if _, still := asymptotic.Vanishes(ctx, fast, fast, q.opts); still == nil {
			return nil
		}
	}
	if restrictsOnlyOthers(answer.Domain, unknown) {
		q.restrict(answer.Domain, "the rate is negative or undefined")
	}
	return translate(err, "", q.Input, "the rate")
}

func (q *question) solve(ctx context.Context, unknown string) *SolveReport {
	report := &SolveReport{Reading: q.Reading, Bound: q.bound.Bound, Schedule: Schedule{Unknown: unknown}}
	p := schedule.Problem{
		Gap: q.asSymbol(q.gap, unknown), Rate: q.asSymbol(q.Expr, unknown),
		Unknown: unknown, Domain: q.domainOf(unknown), Options: q.opts,
	}
	if restrictsOnlyOthers(q.domain, unknown) {
		p.Options.Assume = slices.Concat(q.opts.Assume, q.domain[0])
	}
	report.problem = p
	if others := sequencesIn(p.Gap); len(others) > 0 {
		report.Reason = "the condition also depends on the unknown " + others[0].Unicode()
		return report
	}
	if steps := without(indexedNames(p.Gap), unknown); len(steps) > 0 {
		report.solveForTotal(ctx, steps[0])
		return report
	}
	report.result = schedule.Solve(ctx, p)
	var spelled definitions
	if unknown == "e" || unknown == "pi" { // without its index, the name would be the constant
		spelled = definitions{unknown: expr.Sequence(unknown, expr.Symbol(q.Var))}
	}
	report.take(report.result, spelled)
	if provided := report.result.Provided; provided != nil {
		report.Reason = strings.TrimSuffix("this is for "+provided.Unicode()+", where the logarithm stays away from 0; "+report.Reason, "; ")
	}
	report.Works, report.Fails = schedule.Examples(ctx, p, report.result)
	return report
}

// take records a result, with values put into the left sides of its limits.
func (s *Schedule) take(result schedule.Result, values definitions) {
	s.Kind, s.Reason = ScheduleKind(result.Kind), result.Reason
	for _, limit := range result.Limits {
		s.Limits = append(s.Limits, Constraint{limit.Left.Substitute(values), limit.Right})
	}
}

// solveForTotal answers with a limit on the whole sum of unknown step sizes, if the unknown occurs
// only there.
func (r *SolveReport) solveForTotal(ctx context.Context, step string) {
	const total = "Σ" // no name that a user can type
	p := r.problem
	var sum *expr.Expr
	p.Gap = p.Gap.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() != expr.OpSum || node.Arg(0).Name() != step || sum != nil && !node.Equal(sum) {
			return nil
		}
		sum = node
		return expr.Symbol(total)
	})
	if sum != nil && !p.Gap.Has(p.Unknown) && len(indexedNames(p.Gap)) == 0 {
		p.Unknown, p.Domain = total, schedule.Positive
		if result := schedule.Solve(ctx, p); result.Kind == schedule.Limited {
			r.take(result, definitions{total: sum})
			return
		}
	}
	r.Reason = "the condition depends on " + words.Name(step) + "; give it with --set, as in " + step + "=c"
}

// SolveReport says how an unknown may grow, or must.
type SolveReport struct {
	Reading
	Bound Bound
	Schedule

	problem schedule.Problem
	result  schedule.Result
}
