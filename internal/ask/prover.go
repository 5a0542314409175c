package ask

import (
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/parser"
)

// A prover puts questions to the engine, along one way of the variable and in one region of the
// parameters. Trees go in and come out in terms of the user's variable.
type prover struct {
	ctx  context.Context
	q    *question
	way  way
	opts asymptotic.Options
}

// provers returns one prover for each side from which the variable comes. An approach takes the
// place of the question's own direction.
func (q *question) provers(ctx context.Context, a *parser.Approach) []prover {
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
		provers[i] = prover{ctx, q, w, opts}
	}
	return provers
}

// sided lets a positive name come to 0 from above.
func (q *question) sided(variable string, d Direction) Direction {
	if d.Side == 0 && isZero(d.Point) && !slices.Contains(q.checker.premises.real, variable) {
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
	answer, err := asymptotic.Limit(p.ctx, p.way.there(f), p.opts)
	for i := range answer.Steps {
		step := &answer.Steps[i]
		for _, tree := range []**expr.Expr{&step.Of, &step.Gives, &step.Next, &step.Low, &step.High} {
			*tree = p.way.back(*tree)
		}
	}
	return mapCases(answer, p.behaviourBack), p.explained(err)
}

func (p prover) behaviourBack(b asymptotic.Behaviour) asymptotic.Behaviour {
	b.Leading, b.Order, b.Reason = p.way.back(b.Leading), p.way.back(b.Order), p.way.explain(b.Reason)
	return b
}

func (p prover) compare(f, g *expr.Expr) (asymptotic.Answer[asymptotic.Growth], error) {
	answer, err := asymptotic.Compare(p.ctx, p.way.there(f), p.way.there(g), p.opts)
	return mapCases(answer, func(g asymptotic.Growth) asymptotic.Growth {
		g.Ratio, g.Obstacle = p.behaviourBack(g.Ratio), p.way.explain(g.Obstacle)
		return g
	}), p.explained(err)
}

func (p prover) vanishes(f *expr.Expr) (asymptotic.Answer[asymptotic.Vanishing], error) {
	answer, err := asymptotic.Vanishes(p.ctx, p.way.there(f), nil, p.opts)
	return mapCases(answer, func(v asymptotic.Vanishing) asymptotic.Vanishing {
		v.Obstacle, v.No = p.way.explain(v.Obstacle), p.choicesBack(v.No)
		return v
	}), p.explained(err)
}

func (p prover) membership(f, class *expr.Expr) (asymptotic.Answer[asymptotic.Membership], error) {
	answer, err := asymptotic.Belongs(p.ctx, p.way.there(f), p.way.there(class), p.opts)
	return mapCases(answer, func(m asymptotic.Membership) asymptotic.Membership {
		m.Obstacle, m.Counter = p.way.explain(m.Obstacle), p.choicesBack(m.Counter)
		return m
	}), p.explained(err)
}

func (p prover) choicesBack(choices []asymptotic.Choice) []asymptotic.Choice {
	var back []asymptotic.Choice
	for _, c := range choices {
		back = append(back, asymptotic.Choice{Of: p.way.back(c.Of), Member: p.way.back(c.Member)})
	}
	return back
}

func (p prover) eventually(c expr.Comparison) (asymptotic.Answer[asymptotic.Truth], error) {
	c.Left, c.Right = p.way.there(c.Left), p.way.there(c.Right)
	answer, err := asymptotic.Eventually(p.ctx, c, p.opts)
	return answer, p.explained(err)
}

func (p prover) expand(f *expr.Expr, count int) (asymptotic.Answer[asymptotic.Series], error) {
	answer, err := asymptotic.Expand(p.ctx, p.way.there(f), count, p.opts)
	return mapCases(answer, func(s asymptotic.Series) asymptotic.Series {
		for i, term := range s.Terms {
			s.Terms[i] = p.way.back(term)
		}
		s.Rest, s.Obstacle = p.way.back(s.Rest), p.way.explain(s.Obstacle)
		return s
	}), p.explained(err)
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
	if simple := p.way.back(asymptotic.Simplify(p.ctx, p.way.there(f), p.opts)); len(simple.String()) < len(f.String()) {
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
	return refine(below, first, func(below prover, result T) (asymptotic.Answer[T], error) {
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
