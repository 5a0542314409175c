package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

const alsoDepends = "the condition also depends on the unknown "

// Schedule is the condition on an unknown under which the bound vanishes. It is necessary
// and sufficient.
type Schedule struct {
	// Unknown is its explicit ASCII name. Several are joined by commas.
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

// Solve finds how the unknowns, a list such as "d, ε", may grow with n, or must, for the bound to
// vanish. An empty list means the rate's step count or unknown sequence, or else its only parameter.
func (c *Checker) Solve(ctx context.Context, src Input, unknowns string) (*SolveReport, error) {
	return answerEachReading(ctx, c, c.afterSteps(src), func(q *question) (*SolveReport, error) { return q.solve(unknowns) })
}

func (q *question) solve(list string) (*SolveReport, error) {
	if err := q.poseUnknowns(list); err != nil {
		return nil, err
	}
	unknowns := q.unknowns
	q.describeRate(unknowns...)
	if err := q.checkRate(unknowns); err != nil {
		return nil, err
	}
	for i, unknown := range unknowns {
		q.Assumptions = slices.Insert(q.Assumptions, i, q.describeUnknown(unknown))
		if slices.Contains(indexedNames(q.gap), unknown) {
			q.note("%s is taken to be the same at every step", words.Name(unknown))
		}
	}
	if len(unknowns) > 1 {
		return q.solveJointly(unknowns)
	}
	if op.Occurs(q.gap, expr.OpBigO) {
		q.note("the condition is the one under which the bound vanishes for every member of the O(·)")
	}
	given := q.opts // The working is shown under what the user assumed.
	report := q.solveFor(unknowns[0])
	if q.opts = given; report.Kind == Unsolved {
		report.Reason += q.asConstant(unknowns[0])
	}
	return report, nil
}

// asConstant tells what is known of an unknown that does not change with n, such as an exponent.
func (q *question) asConstant(unknown string) string {
	report, err := q.again().check()
	if err != nil || !SettledByCases(report) || !constrains(report.Cases[0].When, unknown) {
		return ""
	}
	return "; for constant " + words.Name(unknown) + ", the bound vanishes exactly when " + report.Condition().Unicode()
}

func restrictsOnlyOthers(domain expr.Condition, unknowns ...string) bool {
	return len(domain) == 1 && !constrains(domain[0], unknowns...)
}

// checkRate refuses a rate that is negative or undefined wherever the unknowns are constant. It
// also notes the values that the other parameters cannot take.
func (q *question) checkRate(unknowns []string) error {
	rate, fast := q.asSymbols(q.unrolled(q.Expr), unknowns...), definitions{}
	for _, unknown := range unknowns {
		if q.domainOf(unknown) == schedule.Count {
			fast[unknown] = op.Exp(expr.Symbol(q.Var))
		}
	}
	answer, err := asymptotic.Vanishes(q.ctx, rate, rate, q.opts)
	if err != nil && len(fast) > 0 {
		// A rate such as (T − n)/n² makes sense only if T grows.
		if _, still := asymptotic.Vanishes(q.ctx, rate.Substitute(fast), rate.Substitute(fast), q.opts); still == nil {
			return nil
		}
	}
	if restrictsOnlyOthers(answer.Domain, unknowns...) {
		q.domain = answer.Domain
	}
	return translate(err, "", q.Input, "the rate")
}

// narrow assumes the comparisons, which keep logarithms and powers away from 0, and lists what else the rate needs.
func (q *question) narrow(clause expr.Clause) {
	q.opts.Assume = slices.Concat(q.opts.Assume, clause)
	for _, c := range clause {
		q.assume(c.Unicode() + map[bool]string{true: ", so that its powers are positive", false: ", so that its logarithm is not 0"}[op.IsZero(c.Right)])
	}
	if len(q.domain) == 1 && slices.ContainsFunc(q.domain[0], func(c expr.Comparison) bool { return !holdsAlways(q.ctx, c, q.opts) }) {
		q.restrict(q.domain, "the rate is negative or undefined")
	}
}

// solveFor finds the condition on one unknown.
func (q *question) solveFor(unknown string) *SolveReport {
	given := q.takeBounds([]string{unknown})
	p := schedule.Problem{
		Gap: q.asSymbols(q.unrolled(q.gap), unknown), Rate: q.asSymbols(q.unrolled(q.Expr), unknown),
		Unknown: unknown, Domain: q.domainOf(unknown), Options: q.opts,
	}
	for _, c := range given {
		if bound, ok := boundOn(c, unknown, q.opts.Real); ok {
			p.Given = append(p.Given, bound)
		} else {
			q.warn("%s is no bound on %s alone, so the condition does without it", c.Unicode(), words.Name(unknown))
		}
	}
	if restrictsOnlyOthers(q.domain, unknown) {
		p.Options.Assume = slices.Concat(q.opts.Assume, q.domain[0])
	}
	report := &SolveReport{Bound: q.bound.Bound, Schedule: Schedule{Unknown: unknown}, problem: p}
	var narrowed expr.Clause
	switch open := openSequences(p.Gap, []string{unknown}); {
	case open == nil:
		narrowed = report.solveForOne(q)
	case open.Op() == expr.OpSymbol:
		report.solveForTotal(q.ctx, open.Name())
	default:
		report.Reason = alsoDepends + open.Unicode()
	}
	q.narrow(narrowed)
	if provided := report.result.Provided; provided != nil {
		q.assume(provided.Unicode() + wherePositive)
	}
	return report
}

// solveForOne returns what it had to assume of the parameters.
func (r *SolveReport) solveForOne(q *question) (narrowed expr.Clause) {
	if r.result = schedule.Solve(q.ctx, r.problem); r.result.Kind == schedule.Unsolved {
		p := r.problem
		clause := q.awayFromZero(p.Gap, p.Options, p.Unknown)
		if p.Options.Assume = slices.Concat(p.Options.Assume, clause); clause != nil {
			if result := schedule.Solve(q.ctx, p); result.Kind != schedule.Unsolved {
				r.problem, r.result, narrowed = p, result, clause
			}
		}
	}
	r.take(r.result, q.spellings(r.Unknown))
	if provided := r.result.Provided; provided != nil {
		r.Reason = words.Join("; ", "this is for "+provided.Unicode(), r.Reason)
	}
	if narrowed != nil {
		r.Reason = words.Join("; ", "this is for "+narrowed.Unicode(), r.Reason)
	}
	if !q.checker.noExamples {
		r.Works, r.Fails = schedule.Examples(q.ctx, r.problem, r.result)
	}
	return narrowed
}

// solveJointly finds the condition on several unknowns. If a logarithm such as log d may be negative,
// it tries again with d > 1.
func (q *question) solveJointly(unknowns []string) (*SolveReport, error) {
	gap := q.asSymbols(q.unrolled(q.gap), unknowns...)
	p := posynomial.Problem{Variables: []posynomial.Variable{{Name: q.Var, Course: posynomial.Growing}}, Given: q.takeBounds(unknowns)}
	for _, unknown := range unknowns {
		p.Variables = append(p.Variables, posynomial.Variable{Name: unknown})
		p.Given = append(p.Given, domainBounds(unknown, q.domainOf(unknown))...)
	}
	p.Options = q.opts
	report := &SolveReport{
		Bound: q.bound.Bound, Schedule: Schedule{Unknown: strings.Join(unknowns, ",")},
		problem: schedule.Problem{Gap: gap, Unknown: unknowns[0], Options: q.opts},
	}
	if open := openSequences(gap, unknowns); open != nil {
		report.Reason = alsoDepends + open.Unicode()
		return report, nil
	}
	joint, err := posynomial.Solve(q.ctx, p, gap)
	var narrowed expr.Clause
	if err == nil && joint.Obstacle != "" {
		clause := q.awayFromZero(gap, q.opts)
		for _, c := range clause {
			if mentions(c, unknowns...) {
				p.Given = append(p.Given, c)
			} else {
				p.Options.Assume = append(slices.Clip(p.Options.Assume), c)
			}
		}
		if clause != nil {
			if again, err := posynomial.Solve(q.ctx, p, gap); err == nil && again.Obstacle == "" {
				joint, narrowed = again, clause
			}
		}
	}
	if err != nil {
		return nil, translate(err, "", q.Input, "the gap")
	}
	q.narrow(narrowed)
	report.Kind = Limited
	switch {
	case joint.Obstacle != "":
		report.Kind, report.Reason = Unsolved, joint.Obstacle
	case joint.Never && joint.Limits == nil:
		report.Kind, report.Reason = Never, "one term of the gap stays away from 0 whatever they are"
	case joint.Never:
		report.Kind, report.Reason = Never, "each term of the gap would have to vanish, and no sequences meet all that this takes"
	case joint.Limits == nil:
		report.Kind, report.Reason = Always, "even the worst of them leave a gap that vanishes"
	default:
		for _, limit := range joint.Limits {
			report.Limits = append(report.Limits, Constraint{limit.Left.Substitute(q.spellings(unknowns...)), limit.Right})
		}
	}
	return report, nil
}

// spellings gives each unknown the form in which a condition shows it.
func (q *question) spellings(unknowns ...string) definitions {
	spelled := definitions{}
	for _, name := range unknowns {
		spelled[name] = words.Unknown(name, q.Var)
	}
	return spelled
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
	sum := op.Find(p.Gap, func(node *expr.Expr) bool { return node.Op() == expr.OpSum && node.Arg(0).Name() == step })
	if sum != nil {
		p.Gap = op.Replaced(p.Gap, sum, expr.Symbol(total))
	}
	if sum != nil && !p.Gap.Has(p.Unknown) && len(indexedNames(p.Gap)) == 0 {
		p.Unknown, p.Domain, p.Alias, p.Given, p.Rate = total, schedule.Positive, sum, nil, nil
		if result := schedule.Solve(ctx, p); result.Kind == schedule.Limited {
			r.take(result, definitions{total: sum})
			p.Gap = r.problem.Gap // A claim may speak of all its names.
			r.problem, r.result = p, result
			return
		}
	}
	r.Reason = "the condition depends on " + words.Name(step) + "; set it, as in " + step + "=c"
}

// SolveReport says how an unknown may grow, or must.
type SolveReport struct {
	Reading
	Bound Bound
	Schedule

	problem schedule.Problem
	result  schedule.Result
}

func (r *SolveReport) outcome() string {
	if r.Kind == Unsolved {
		return ""
	}
	return "the answer changes to " + r.Format((*expr.Expr).Unicode)
}

// String returns "unsolved", "always", "never" or "limited".
func (k ScheduleKind) String() string {
	if names := [...]string{Unsolved: "unsolved", Always: "always", Never: "never", Limited: "limited"}; int(k) < len(names) {
		return names[k]
	}
	return fmt.Sprintf("ScheduleKind(%d)", uint8(k))
}
