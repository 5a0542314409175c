package ask

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
	"github.com/ratecheck/ratecheck/parser"
)

// Several says how F stands to G however several variables grow.
type Several struct {
	// Relation is what holds for all parameter values.
	Relation asymptotic.Relation
	// Obstacle says what stopped the proof, if the relation is undecided.
	Obstacle string
	// Cases is empty unless parameters decide.
	Cases []asymptotic.Case[asymptotic.Growth]
	// UpToLogs is set if powers of the logarithms of the variables were not counted.
	UpToLogs bool
	// Inside is the relation of the bounds, where F or G is an O(·) and so leaves more open.
	Inside asymptotic.Relation
	// Smaller, Alike and Larger are paths, such as d = n², along which F is o(G), Θ(G) and ω(G).
	Smaller, Alike, Larger expr.Clause
	// SmallerWhen and LargerWhen hold exactly where F is o(G) and ω(G), if that has a short form.
	SmallerWhen, LargerWhen expr.Condition
}

// problem says how the variables move, and sorts the assumptions into side conditions and the rest.
func (q *question) problem(variables []string) (posynomial.Problem, error) {
	if len(variables) > posynomial.MaxVariables {
		return posynomial.Problem{}, badInput(varFlag, "", "at most %d names may grow at once", posynomial.MaxVariables)
	}
	p := posynomial.Problem{Options: q.opts}
	p.Options.Assume, p.Options.Real = nil, without(q.opts.Real, variables...)
	for _, c := range q.opts.Assume {
		if mentionsAny(c, variables) || holdsClass(c) {
			p.Given = append(p.Given, c)
		} else {
			p.Options.Assume = append(p.Options.Assume, c)
		}
	}
	var growing, vanishing []string
	for _, name := range variables {
		course := posynomial.Growing
		if name == deltaName || slices.ContainsFunc(p.Given, func(c expr.Comparison) bool { return keepsBelowOne(c, name) }) {
			course, vanishing = posynomial.Vanishing, append(vanishing, name)
		} else if growing = append(growing, name); name == "epsilon" {
			q.warn("ε grows here; to send it to 0, add %v", Mention{assumeFlag, "epsilon < 1"})
		}
		p.Variables = append(p.Variables, posynomial.Variable{Name: name, Course: course})
	}
	if len(growing) > 0 && len(variables) > 1 {
		q.assume(words.Names(growing) + words.Agree(growing, " tends", " tend") + " to infinity")
	}
	if len(vanishing) > 0 {
		q.assume(words.Names(vanishing) + words.Agree(vanishing, " tends", " tend") + " to 0")
	}
	return p, nil
}

// keepsBelowOne reports whether c bounds the name by a number that is at most 1.
func keepsBelowOne(c expr.Comparison, name string) bool {
	bound, ok := boundOn(c, name, nil)
	if !ok || bound.Relation&expr.Greater != 0 || len(bound.Right.Names()) > 0 {
		return false
	}
	return holdsAlways(context.Background(), expr.Comparison{Left: bound.Right, Relation: expr.LessOrEqual, Right: expr.Int(1)}, asymptotic.Options{})
}

func holdsAlways(ctx context.Context, c expr.Comparison, opts asymptotic.Options) bool {
	answer, err := asymptotic.Eventually(ctx, c, opts)
	return err == nil && answer.Domain == nil && everywhere(answer, asymptotic.True)
}

// compareSeveral compares f with g however the variables grow. If either is an Õ, it compares the two
// bounds up to logarithms.
func (q *question) compareSeveral(ctx context.Context, variables []string, f, g *expr.Expr) (*Several, error) {
	p, err := q.problem(variables)
	if err != nil {
		return nil, err
	}
	several := &Several{UpToLogs: op.HidesLogs(f) || op.HidesLogs(g)}
	sides := [2]*expr.Expr{f, g}
	var open [2]bool
	for i, side := range sides {
		if op.HidesLogs(side) || side.Op() == expr.OpBigO || side.Op() == expr.OpTheta {
			sides[i], open[i] = side.Arg(0), side.Op() == expr.OpBigO && !several.UpToLogs
		}
	}
	if several.UpToLogs {
		q.note("the two bounds are compared up to logarithms: any power of the logarithm of %s counts as a constant", words.Names(variables))
	}
	cases, err := posynomial.Compare(ctx, p, sides[0], sides[1], several.UpToLogs)
	if err != nil {
		return nil, translate(err, "", q.Input, "one side")
	}
	for _, c := range cases {
		growth := asymptotic.Growth{Relation: forMembers(c.Result.Relation, open), Obstacle: c.Result.Obstacle}
		several.Cases = append(several.Cases, asymptotic.Case[asymptotic.Growth]{When: c.When, Result: growth})
	}
	overall := overallGrowth(several.Cases)
	several.Relation, several.Obstacle = overall.Relation, overall.Obstacle
	if len(cases) == 1 {
		r := cases[0].Result
		several.Cases, several.SmallerWhen, several.LargerWhen = nil, r.SmallerWhen, r.LargerWhen
		several.Smaller, several.Alike, several.Larger = tiesOf(r.Smaller), tiesOf(r.Alike), tiesOf(r.Larger)
		if open[0] || open[1] {
			several.Inside = r.Relation
		}
	}
	return several, nil
}

// forMembers turns the relation of two bounds into that of their members, where a side is an O(·).
func forMembers(bounds asymptotic.Relation, open [2]bool) asymptotic.Relation {
	smaller, atMost := asymptotic.LittleO, asymptotic.BigO
	if open[1] {
		smaller, atMost = asymptotic.LittleOmega, asymptotic.BigOmega
	}
	switch {
	case bounds == asymptotic.RelationUndecided || !open[0] && !open[1]:
		return bounds
	case open[0] && open[1]:
	case bounds == smaller:
		return smaller
	case bounds == atMost || bounds == asymptotic.Theta:
		return atMost
	}
	return asymptotic.RelationDepends
}

func tiesOf(path *posynomial.Path) expr.Clause {
	if path == nil {
		return nil
	}
	return path.Ties
}

// memberSeveral decides left ∈ right however the variables grow. Its reason is a clause.
func (q *question) memberSeveral(ctx context.Context, variables []string, left, right *expr.Expr) (asymptotic.Answer[asymptotic.Truth], string, error) {
	if right.Any(func(e *expr.Expr) bool { return op.HidesLogs(e) || e.Op() == expr.OpOmegaTilde }) {
		q.note("a tilde hides any power of the logarithms of %s", words.Names(variables))
	}
	return q.decideSeveral(variables, func(p posynomial.Problem) ([]asymptotic.Case[posynomial.Verdict], error) {
		return posynomial.Member(ctx, p, left, right)
	})
}

// eventuallySeveral decides whether a comparison holds once all the variables are large.
func (q *question) eventuallySeveral(ctx context.Context, variables []string, claim expr.Comparison) (asymptotic.Answer[asymptotic.Truth], string, error) {
	return q.decideSeveral(variables, func(p posynomial.Problem) ([]asymptotic.Case[posynomial.Verdict], error) {
		return posynomial.Eventually(ctx, p, claim)
	})
}

func (q *question) decideSeveral(variables []string, decide func(posynomial.Problem) ([]asymptotic.Case[posynomial.Verdict], error)) (answer asymptotic.Answer[asymptotic.Truth], reason string, err error) {
	p, err := q.problem(variables)
	if err != nil {
		return answer, "", err
	}
	cases, err := decide(p)
	for _, c := range cases {
		answer.Cases = append(answer.Cases, asymptotic.Case[asymptotic.Truth]{When: c.When, Result: c.Result.Truth})
		switch {
		case c.Result.Obstacle != "":
			reason = c.Result.Obstacle
		case len(cases) > 1:
		case c.Result.Against != nil:
			reason = "it fails along " + c.Result.Against.Unicode()
		case c.Result.Truth == asymptotic.True:
			reason = "it holds however " + words.Names(variables) + " move"
		}
	}
	return answer, reason, translate(err, "", q.Input, "one side")
}

// decideInSeveral decides a link however several variables grow.
func (q *question) decideInSeveral(ctx context.Context, l link, left, right *expr.Expr, given expr.Clause) (findings, error) {
	outer := q.opts.Assume
	q.opts.Assume = slices.Concat(outer, given)
	defer func() { q.opts.Assume = outer }()

	relation, plain := relationOfSign(l.Sign)
	small := func(e *expr.Expr) *expr.Expr { return expr.New(expr.OpLittleO, e) }
	isPositive := func() bool {
		answer, _, err := q.eventuallySeveral(ctx, q.variables(), positive(left))
		return err == nil && everywhere(answer, asymptotic.True)
	}
	var class *expr.Expr
	switch op, ofOrder := l.Sign.Class(); {
	case l.limits != [2]*parser.Approach{} || isInfinite(left):
	case ofOrder && !isInfinite(right):
		class = expr.New(op, right)
	case l.Sign == parser.TendsTo && isZero(right):
		class = small(expr.Int(1))
	case l.Sign == parser.TendsTo && infinitySign(right) > 0 && isPositive():
		class = expr.New(expr.OpLittleOmega, expr.Int(1))
	case isInfinite(right):
	case l.Sign == parser.TendsTo && !slices.ContainsFunc(q.variables(), right.Has):
		class = expr.Add(right, small(expr.Int(1)))
	case l.Sign == parser.Asymptotic && !right.Any(isClass):
		class = expr.Add(right, small(right))
	case relation == expr.Equal && right.Any(isClass), plain && isClass(right) && boundsFrom(right.Op(), relation) && !boundsFrom(right.Op(), relation^expr.NotEqual) && isPositive():
		class = right
	}
	var answer asymptotic.Answer[asymptotic.Truth]
	var reason string
	var err error
	switch {
	case class != nil:
		answer, reason, err = q.memberSeveral(ctx, q.variables(), left, class)
	case plain && !expr.Div(left, right).Any(isClass) && !isInfinite(left) && !isInfinite(right) && l.limits == [2]*parser.Approach{}:
		if l.Negated {
			relation ^= anyRelation
		}
		l.Negated = false
		answer, reason, err = q.eventuallySeveral(ctx, q.variables(), expr.Comparison{Left: left, Relation: relation, Right: right})
	default:
		return found(TruthUndecided, "this kind of link is decided in one variable only")
	}
	return mapCases(answer, func(truth asymptotic.Truth) finding {
		f := finding{cmp.Or(map[asymptotic.Truth]Truth{asymptotic.True: Holds, asymptotic.False: Fails}[truth], TruthUndecided), reason}
		if l.Negated && f.truth != TruthUndecided {
			f.reason = "without the negation, " + f.reason
			return f.negated()
		}
		return f
	}), err
}
