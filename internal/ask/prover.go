package ask

import (
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
	"github.com/ratecheck/ratecheck/parser"
)

// A prover puts questions to the engine, along one way of the variable and in one region of the
// parameters. Trees go in and come out in terms of the user's variable.
type prover struct {
	q    *question
	way  way
	opts asymptotic.Options
}

// provers returns one prover for each side from which the variable comes. An approach takes the
// place of the question's own direction.
func (q *question) provers(a *parser.Approach) []prover {
	variable, towards := q.Var, q.Towards
	if a != nil && a.Point != nil && a.Var != "" && (q.source.scope.towards == nil || !q.source.scope.goesAs(a)) {
		variable, towards = a.Var, q.sided(a.Var, directionOf(a))
	}
	ways := towards.ways(variable, "")
	if residue := q.source.scope.residue; towards.Point != nil || residue != nil {
		far := freshName(expr.Add(q.Expr, towards.point()), "u", "v", "w")
		if ways = towards.ways(variable, far); towards.Point == nil && len(q.source.links) > 0 {
			ways = []way{inResidue(variable, far, residue.Kind)}
		}
	}
	provers := make([]prover, len(ways))
	for i, w := range ways {
		opts := q.opts
		opts.Var, opts.Continuous = w.far, towards.isFinite() || slices.Contains(q.checker.premises.real, variable)
		provers[i] = prover{q, w, opts}
	}
	return provers
}

// prover returns the prover of the first side, which is the only one at infinity.
func (q *question) prover() prover { return q.provers(nil)[0] }

// sided lets a positive name come to 0 from above.
func (q *question) sided(variable string, d Direction) Direction {
	if d.Side == 0 && op.IsZero(d.Point) && !slices.Contains(q.checker.premises.real, variable) {
		d.Side = 1
	}
	return d
}

func (p prover) given(clause expr.Clause) prover {
	if len(clause) > 0 {
		p.opts.Assume = slices.Concat(p.opts.Assume, clause)
	}
	return p
}

// explained adds to an error of the engine what its variable is.
func (p prover) explained(err error) error {
	if undefined, ok := errors.AsType[*asymptotic.UndefinedError](err); ok {
		return &asymptotic.UndefinedError{Reason: p.way.explain(undefined.Reason), Negative: undefined.Negative}
	}
	return err
}

func isUndefined(err error) bool {
	_, undefined := errors.AsType[*asymptotic.UndefinedError](err)
	return undefined
}

func (p prover) limit(f *expr.Expr) (asymptotic.Answer[asymptotic.Behaviour], error) {
	undecided := func(obstacle string) asymptotic.Behaviour { return asymptotic.Behaviour{Reason: obstacle} }
	return solved(p, f, undecided, func(p prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Behaviour], error) {
		find := asymptotic.Limit
		if recurrence.In(f) {
			find = asymptotic.Leading // of a recurrence people want the growth
		}
		answer, err := find(p.q.ctx, so.Form, p.opts)
		for i := range answer.Steps {
			step := &answer.Steps[i]
			for _, tree := range []**expr.Expr{&step.Of, &step.Gives, &step.Next, &step.Low, &step.High} {
				*tree = p.way.back(*tree)
			}
		}
		return mapCases(answer, func(b asymptotic.Behaviour) asymptotic.Behaviour { return p.behaviourBack(b, so) }), err
	})
}

func (p prover) behaviourBack(b asymptotic.Behaviour, so recurrence.Solution) asymptotic.Behaviour {
	b.Leading, b.Order, b.Reason = p.way.back(b.Leading), p.way.back(b.Order), p.way.explain(b.Reason)
	if !so.Exact && (b.Kind == asymptotic.Depends || b.Kind == asymptotic.Undecided) {
		if b.Kind, b.Reason = asymptotic.Undecided, unsettled; so.Extreme != nil {
			b.Reason = "an inequality bounds the sequence from one side only"
		}
	}
	return b
}

func (p prover) compare(f, g *expr.Expr) (asymptotic.Answer[asymptotic.Growth], error) {
	undecided := func(obstacle string) asymptotic.Growth { return asymptotic.Growth{Obstacle: obstacle} }
	return solved(p, expr.Div(f, g), undecided, func(p prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Growth], error) {
		answer, err := asymptotic.Compare(p.q.ctx, so.Form.Arg(0), so.Form.Arg(1), p.opts)
		return mapCases(answer, func(g asymptotic.Growth) asymptotic.Growth {
			// An inequality allows many sequences, so O is the most that can be said of it.
			if !so.Exact && !isOrdered(g.Relation) && (so.Extreme == nil || !isAtMost(g.Relation) && !isAtLeast(g.Relation)) {
				return undecided(unsettled)
			}
			g.Ratio, g.Obstacle = p.behaviourBack(g.Ratio, so), p.way.explain(g.Obstacle)
			return g
		}), err
	})
}

// vanishes asks whether an expression in f tends to 0. If f is a rate, it must not be negative.
func (p prover) vanishes(f *expr.Expr, inRate func(*expr.Expr) *expr.Expr) (asymptotic.Answer[asymptotic.Vanishing], error) {
	undecided := func(obstacle string) asymptotic.Vanishing { return asymptotic.Vanishing{Obstacle: obstacle} }
	return solved(p, f, undecided, func(p prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Vanishing], error) {
		subject, rate := so.Form, (*expr.Expr)(nil)
		if inRate != nil {
			subject, rate = inRate(so.Form), so.Form
		}
		answer, err := asymptotic.Vanishes(p.q.ctx, subject, rate, p.opts)
		if so.Exact && p.way.out == nil {
			return answer, err
		}
		return refine(p, answer, err, func(p prover, v asymptotic.Vanishing) (asymptotic.Answer[asymptotic.Vanishing], error) {
			// Both outcomes occur if an upper bound allows the rate 0, and its case of equality fails.
			if !so.Exact && v.Truth == asymptotic.Varies && (inRate == nil || so.Extreme == nil || !p.allowsZeroSequence(f) ||
				alone(asymptotic.Vanishes(p.q.ctx, inRate(so.Extreme), so.Extreme, p.opts)).Truth != asymptotic.False) {
				return only(undecided(unsettled)), nil
			}
			v.Obstacle, v.No = p.way.explain(v.Obstacle), p.choicesBack(v.No)
			return only(v), nil
		})
	})
}

func (p prover) membership(f, class *expr.Expr) (asymptotic.Answer[asymptotic.Membership], error) {
	undecided := func(obstacle string) asymptotic.Membership { return asymptotic.Membership{Obstacle: obstacle} }
	return solved(p, expr.Div(f, class), undecided, func(p prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Membership], error) {
		if !so.Exact && recurrence.In(class) {
			if !op.IsClass(class) || op.HasClass(class.Arg(0)) {
				return only(undecided(unsettled)), nil
			}
			answer, err := asymptotic.Compare(p.q.ctx, so.Form.Arg(0), so.Form.Arg(1).Arg(0), p.opts)
			return mapCases(answer, func(g asymptotic.Growth) asymptotic.Membership { return membershipByGrowth(class.Op(), g.Relation) }), err
		}
		answer, err := asymptotic.Belongs(p.q.ctx, so.Form.Arg(0), so.Form.Arg(1), p.opts)
		return mapCases(answer, func(m asymptotic.Membership) asymptotic.Membership {
			m = p.settledMembership(m, so)
			m.Obstacle, m.Counter = p.way.explain(m.Obstacle), p.choicesBack(m.Counter)
			if m.Solved, m.Class = p.way.back(m.Solved), p.way.back(m.Class); !so.Exact {
				m.Solved, m.Class = nil, nil
			}
			return m
		}), err
	})
}

func (p prover) choicesBack(choices []asymptotic.Choice) []asymptotic.Choice {
	var back []asymptotic.Choice
	for _, c := range choices {
		back = append(back, asymptotic.Choice{Of: p.way.back(c.Of), Member: p.way.back(c.Member)})
	}
	return back
}

func (p prover) eventually(c expr.Comparison) (asymptotic.Answer[asymptotic.Truth], error) {
	undecided := func(string) asymptotic.Truth { return asymptotic.Unknown }
	return solved(p, expr.Div(c.Left, c.Right), undecided, func(p prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Truth], error) {
		return asymptotic.Eventually(p.q.ctx, expr.Comparison{Left: so.Form.Arg(0), Relation: c.Relation, Right: so.Form.Arg(1)}, p.opts)
	})
}

func (p prover) expand(f *expr.Expr, count int) (asymptotic.Answer[asymptotic.Series], error) {
	undecided := func(obstacle string) asymptotic.Series { return asymptotic.Series{Obstacle: obstacle} }
	return solved(p, f, undecided, func(p prover, so recurrence.Solution) (asymptotic.Answer[asymptotic.Series], error) {
		answer, err := asymptotic.Expand(p.q.ctx, so.Form, count, p.opts)
		return mapCases(answer, func(s asymptotic.Series) asymptotic.Series {
			for i, term := range s.Terms {
				s.Terms[i] = p.way.back(term)
			}
			s.Rest, s.Obstacle = p.way.back(s.Rest), p.way.explain(s.Obstacle)
			return s
		}), err
	})
}

// proves reports whether a comparison holds in the end, for all values of the parameters.
func (p prover) proves(c expr.Comparison) bool {
	answer, err := p.eventually(c)
	return err == nil && answer.Domain == nil && everywhere(answer, asymptotic.True)
}

// behaviour returns what f does for all values of the parameters; undecided if they differ.
func (p prover) behaviour(f *expr.Expr) asymptotic.Behaviour { return alone(p.limit(f)) }

// relation returns how f grows against g for all values of the parameters.
func (p prover) relation(f, g *expr.Expr) asymptotic.Relation { return alone(p.compare(f, g)).Relation }

// simplify returns f in a simpler form, if it has one.
func (p prover) simplify(f *expr.Expr) *expr.Expr {
	if recurrence.In(f) {
		return f
	}
	if simple := p.way.back(asymptotic.Simplify(p.q.ctx, p.way.there(f), p.opts)); len(simple.String()) < len(f.String()) {
		return simple
	}
	return f
}

// onEachSide asks on each side on which the question has a value, and joins the two results.
func onEachSide[T any](provers []prover, ask func(prover) (asymptotic.Answer[T], error), join func(below prover, first, second T) T) (asymptotic.Answer[T], error) {
	first, err := ask(provers[0])
	if len(provers) == 1 || err != nil && !isUndefined(err) {
		return first, err
	}
	above, below := provers[0], provers[1]
	if err != nil {
		second, secondErr := ask(below)
		if secondErr == nil {
			below.noteOnlySide()
			return second, nil
		}
		return first, err
	}
	return refine(below, first, err, func(below prover, result T) (asymptotic.Answer[T], error) {
		second, err := ask(below)
		if isUndefined(err) {
			above.noteOnlySide()
			return only(result), nil
		}
		return mapCases(second, func(other T) T { return join(below, result, other) }), err
	})
}

func (p prover) noteOnlySide() {
	p.q.note("there is no value on the other side, so %s comes %s only", words.Name(p.way.name), p.way.sideName())
}

// holdsAlways is proves for a comparison that needs no way and holds no recurrence.
func holdsAlways(ctx context.Context, c expr.Comparison, opts asymptotic.Options) bool {
	answer, err := asymptotic.Eventually(ctx, c, opts)
	return err == nil && answer.Domain == nil && everywhere(answer, asymptotic.True)
}

// holds reports whether a comparison of two constants is proved.
func holds(ctx context.Context, left *expr.Expr, relation expr.Relation, right *expr.Expr) bool {
	sign, err := eval.Sign(ctx, expr.Sub(left, right), nil)
	return err == nil && relation&exact.SignSet(sign) != 0
}

// holdsAt is holds for a comparison whose names have values.
func holdsAt(ctx context.Context, c expr.Comparison, at definitions) bool {
	return holds(ctx, c.Left.Substitute(at), c.Relation, c.Right.Substitute(at))
}
