package ask

import (
	"context"
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/inverse"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	overFlag     = "--over"
	trainingFlag = "--training"
)

// Goal says what to make least.
type Goal struct {
	// Over lists the unknowns, as in "eta" or "eta, T".
	Over string
	// OfGap takes the expression for a stability rate, and makes its gap least. An algorithm, another
	// bound than the default, or a training error implies it.
	OfGap bool
	// Training is an error that is added to the gap.
	Training string
}

// Choice is a value for each unknown, with what they give.
type Choice struct {
	// At holds 0 or ∞ for an unknown that has no best value. The others may then hold its name.
	At []*expr.Expr
	// Minimum is nil if it is undecided.
	Minimum *expr.Expr
}

// MinimizeReport says which values of some unknowns are best.
type MinimizeReport struct {
	Reading
	// Over names the unknowns, and Counts those among them that are whole numbers.
	Over, Counts []string
	// Objective is what was made least: the expression, or the training error plus the gap.
	Objective *expr.Expr
	// OfGap is set in the second case, and then Training is nil if there is no training error.
	OfGap    bool
	Training *expr.Expr
	Bound    Bound
	Choice
	// Exact is unset if the choice is best only up to a constant factor. Attained is unset if the
	// minimum is only approached.
	Exact, Attained bool
	// Balanced holds the terms that decide the choice.
	Balanced []*expr.Expr
	// Pivot, unless nil, proves an order: on each side of it, one of the balanced terms is too large.
	Pivot *expr.Expr
	// Uniform, unless nil, is best up to a constant factor for all values of the other names, where
	// Choice is so only as the variable grows.
	Uniform *Choice
	// Reason names the obstacle if the minimum is undecided.
	Reason string

	// forLarge is set if even an exact minimum holds only once the variable is large.
	forLarge bool
}

// Minimize finds the values of some unknowns that make an expression least. Beside an algorithm, a
// typed expression is the training error.
func (c *Checker) Minimize(ctx context.Context, src Input, goal Goal) (*MinimizeReport, error) {
	if len(c.others) > 0 {
		return nil, badInput(varFlag, "", "a best choice is found as one name grows; only compare and claim take several variables")
	}
	training, err := c.readTraining(src, goal)
	if err != nil {
		return nil, err
	}
	if c.algorithm != nil && src.algorithm == nil {
		if src, err = c.Read(""); err != nil {
			return nil, err
		}
	}
	goal.OfGap = goal.OfGap || training != nil || c.algorithm != nil || c.bound.Name != defaultBound
	return answerEachReading(ctx, c, src, func(q *question) (*MinimizeReport, error) {
		report := &MinimizeReport{OfGap: goal.OfGap}
		if err := report.pose(q, goal.Over, training); err != nil {
			return nil, err
		}
		return report, report.minimize(q)
	})
}

func (r *MinimizeReport) outcome() string {
	if r.Minimum == nil {
		return ""
	}
	return "the minimum changes to " + r.Minimum.Unicode()
}

func (r *MinimizeReport) minimize(q *question) error {
	f := q.asSymbols(r.Objective, r.Over...)
	q.gap = f
	given := q.takeBounds(r.Over)
	unknowns := make([]posynomial.Unknown, len(r.Over))
	for i, name := range r.Over {
		unknowns[i] = posynomial.Unknown{Name: name, Whole: q.domainOf(name) == schedule.Count}
		if unknowns[i].Whole {
			r.Counts = append(r.Counts, name)
		}
		q.Assumptions = slices.Insert(q.Assumptions, i, words.Name(name)+[...]string{
			schedule.Positive: " is positive", schedule.Count: " is a count of at least 1", schedule.Probability: " lies in (0, 1)",
		}[q.domainOf(name)])
	}
	for _, c := range given {
		i := slices.IndexFunc(r.Over, func(name string) bool { return mentions(c, name) })
		bound, ok := boundOn(c, r.Over[i], q.opts.Real)
		if !ok || slices.ContainsFunc(r.Over, bound.Right.Has) {
			return badInput(assumeFlag, c.String(), "%s is no bound on one unknown alone, such as η ≤ 1/L", c.Unicode())
		}
		bounds := expr.Clause{bound}
		if unknowns[i].Whole {
			bounds = asWholeBound(bound)
		}
		unknowns[i].Bounds = append(unknowns[i].Bounds, bounds...)
	}
	if open := openSequences(f, r.Over); open != nil {
		r.Reason = "the best choice depends on " + open.Unicode() + ", which has no value"
		return nil
	}
	if inside := withoutClasses(f); inside != f {
		q.note("each class such as O(·) is taken for the bound inside it")
		f = inside
		defer func() { r.Exact = false }()
	}
	if op.HasClass(f) {
		r.Reason = "a class such as O(·) stands for many functions, which have no one best choice; give one of them"
		return nil
	}
	if q.growsBySteps(f, r.Over) {
		q.opts.Var = stepsName
	}
	q.narrow(q.awayFromZero(f, q.opts, r.Over...))
	if err := q.checkFixedParts(f, r.Over); err != nil {
		return err
	}
	err := r.search(q, f, unknowns)
	if r.Minimum != nil && !r.Exact && r.Attained {
		r.noteEdges(q, unknowns)
	}
	switch large := r.Minimum != nil && (r.forLarge || !r.Exact && f.Has(q.opts.Var)); {
	case large && q.Var != q.opts.Var:
		q.Var = stepsName
		q.note("there is no n, so T takes its place")
		fallthrough
	case large:
		q.assume(words.Name(q.Var) + " is large")
	case q.Var != q.opts.Var:
		q.assume("T is positive")
	}
	return err
}

// search takes powers by their algebra, and anything else in one unknown by balancing.
func (r *MinimizeReport) search(q *question, f *expr.Expr, unknowns []posynomial.Unknown) error {
	first := unknowns[0]
	p := schedule.Problem{Unknown: first.Name, Domain: q.domainOf(first.Name), Given: first.Bounds, Options: q.opts}
	for i, u := range unknowns {
		unknowns[i].Bounds = slices.Concat(u.Bounds, domainBounds(u.Name, q.domainOf(u.Name)))
		if err := q.checkRoom(unknowns[i]); err != nil {
			return err
		}
	}
	powers, err := posynomial.Minimize(q.ctx, f, unknowns, q.opts)
	if err != nil || powers.Minimum != nil || len(unknowns) > 1 {
		r.Choice, r.Exact, r.Attained, r.Reason = Choice(powers.Choice), powers.Exact, powers.Attained, powers.Obstacle
		r.forLarge = powers.ForLarge
		for _, term := range powers.Balanced {
			r.Balanced = append(r.Balanced, q.tidy(term))
		}
		if r.Uniform = (*Choice)(powers.Uniform); r.Minimum != nil && !r.Exact && r.Uniform == nil && r.Attained {
			r.keepLeadingTerms(q, f)
		}
		return translate(err, "", q.Input, "the expression")
	}
	var logs definitions
	p.Gap, logs = q.withWholeLogs(f, first.Name)
	best, err := schedule.Balance(q.ctx, p)
	if p.Gap = f; err != nil && len(logs) > 0 {
		best, err = schedule.Balance(q.ctx, p) // Their values may matter.
	}
	if err != nil {
		if r.Reason = err.Error(); powers.ByParameters {
			r.Reason = powers.Obstacle
		}
		return q.ctx.Err()
	}
	tidy := func(e *expr.Expr) *expr.Expr { return q.tidy(e.Substitute(logs)) }
	if !best.Exact {
		best.Minimum = q.withoutNumbers(best.Minimum.Substitute(logs))
	}
	r.Choice, r.Exact, r.Attained = Choice{[]*expr.Expr{tidy(best.At)}, tidy(best.Minimum)}, best.Exact, best.Attained
	r.forLarge = f.Has(q.opts.Var)
	for _, term := range best.Balanced {
		r.Balanced = append(r.Balanced, tidy(term))
	}
	if best.Pivot != nil {
		r.Pivot = tidy(best.Pivot)
	}
	if best.Provided != nil {
		q.assume(expr.Comparison{Left: best.Provided.Left.Substitute(logs), Relation: best.Provided.Relation, Right: best.Provided.Right.Substitute(logs)}.Unicode() + wherePositive)
		if first.Whole {
			q.warnOfOneStep(f, first.Name, r.Minimum)
		}
	}
	return nil
}

// noteEdges says what to do with a choice that a bound may just leave out.
func (r *MinimizeReport) noteEdges(q *question, unknowns []posynomial.Unknown) {
	for i, u := range unknowns {
		for _, bound := range u.Bounds {
			meets := func(value *expr.Expr) bool {
				return holdsAlways(q.ctx, expr.Comparison{Left: value, Relation: bound.Relation, Right: bound.Right}, q.opts)
			}
			switch {
			case bound.Relation&expr.Equal == 0 && !meets(r.At[i]):
				q.note("if the choice is at the edge of %s, take a value just inside, which does as well", bound.Unicode())
			case u.Whole && bound.Relation&expr.Greater == 0 && bound.Right.Op() != expr.OpNumber && !meets(expr.New(expr.OpCeil, r.At[i])):
				q.note("if rounding up breaks %s, round down, which does as well", bound.Unicode())
			}
		}
	}
}

// warnOfOneStep speaks up if the count 1, which was left out because log 1 is 0, beats the best order.
func (q *question) warnOfOneStep(f *expr.Expr, count string, best *expr.Expr) {
	value := op.With(f, count, expr.Int(1))
	if answer, err := asymptotic.Vanishes(q.ctx, expr.Div(value, best), nil, q.opts); err == nil && overallVerdict(answer) == Yes {
		q.warn("%s = 1 is left out, and gives less: %s", words.Name(count), asymptotic.Simplify(q.ctx, value, q.opts).Unicode())
	}
}

// keepLeadingTerms shortens a choice that is only claimed up to a constant factor. A value under a
// bound stays whole, since its leading term may break that; and all do, unless f then keeps its order.
func (r *MinimizeReport) keepLeadingTerms(q *question, f *expr.Expr) {
	lead := func(e *expr.Expr) *expr.Expr {
		whole, logs := q.withWholeLogs(e)
		short := q.tidy(inverse.Leading(q.ctx, whole, q.opts).Substitute(logs))
		if len(short.String()) < len(e.String()) {
			return short
		}
		return e
	}
	r.Minimum = lead(r.Minimum)
	if bare := q.tidy(q.withoutNumbers(r.Minimum)); 2*len(bare.String()) < len(r.Minimum.String()) && r.Minimum.Has(q.opts.Var) {
		r.Minimum = bare
	}
	short, values := slices.Clone(r.At), definitions{}
	for i, at := range r.At {
		if !constrains(slices.Concat(q.checker.premises.comparisons, q.checker.premises.moving), r.Over[i]) {
			short[i] = lead(at)
		}
		values[r.Over[i]] = short[i]
	}
	if slices.Equal(short, r.At) {
		return
	}
	if answer, err := asymptotic.Compare(q.ctx, f.Substitute(values), r.Minimum, q.opts); err == nil && overallGrowth(answer.Cases).Relation == asymptotic.Theta {
		r.At = short
	}
}

// withoutNumbers drops from an order its numbers and its sums of constants, which tell nothing.
func (q *question) withoutNumbers(order *expr.Expr) *expr.Expr {
	t := shape.AllBut(q.opts.Real...).Of(order).Product()
	t.Coef = big.NewRat(int64(t.Coef.Sign()), 1)
	t.Factors = slices.DeleteFunc(slices.Clone(t.Factors), func(f shape.Factor) bool {
		return !f.Depends(q.opts.Var) && (len(f.Base.Names()) == 0 || f.Base.Op() == expr.OpAdd) &&
			holdsAlways(q.ctx, positive(f.Base), q.opts)
	})
	return t.Expr()
}

// checkRoom makes sure that the bounds on an unknown leave it some value, for all the parameters.
func (q *question) checkRoom(u posynomial.Unknown) error {
	for _, low := range u.Bounds {
		if !holdsAlways(q.ctx, positive(low.Right), q.opts) {
			return badInput(assumeFlag, low.String(), "%s is positive, so a bound on it must be too", words.Name(u.Name))
		}
		for _, high := range u.Bounds {
			if low.Relation&expr.Less != 0 || high.Relation&expr.Greater != 0 {
				continue
			}
			room := expr.Comparison{Left: low.Right, Relation: expr.Less | low.Relation&high.Relation&expr.Equal, Right: high.Right}
			answer, err := asymptotic.Eventually(q.ctx, room, q.opts)
			switch {
			case err != nil:
				return translate(err, assumeFlag, "", "a bound")
			case everywhere(answer, asymptotic.False):
				return badInput(assumeFlag, "", "no %s has both %s and %s", words.Name(u.Name), low.Unicode(), high.Unicode())
			case !everywhere(answer, asymptotic.True):
				q.assume(room.Unicode() + ", since otherwise " + words.Name(u.Name) + " has no value")
			}
		}
	}
	return nil
}

// tidy lays a result out as a person would.
func (q *question) tidy(e *expr.Expr) *expr.Expr {
	return posynomial.Tidy(q.ctx, e, posynomial.Growing, q.opts)
}
