package ask

import (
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

// problem says how the variables move, and sorts the assumptions, with any more that are given, into
// side conditions and the rest.
func (q *question) problem(given expr.Clause) (posynomial.Problem, error) {
	variables := q.variables()
	if len(variables) > posynomial.MaxVariables {
		return posynomial.Problem{}, badInput(varFlag, "", "at most %d names may grow at once", posynomial.MaxVariables)
	}
	p := posynomial.Problem{Options: q.opts}
	p.Options.Assume, p.Options.Real = nil, without(q.opts.Real, variables...)
	for _, c := range slices.Concat(q.opts.Assume, given) {
		if mentions(c, variables...) || holdsClass(c) {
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

// compareSeveral compares f with g however the variables grow. If either is an Õ, it compares the two
// bounds up to logarithms.
func (q *question) compareSeveral(f, g *expr.Expr) ([]asymptotic.Case[asymptotic.Growth], *Several, error) {
	p, err := q.problem(nil)
	if err != nil {
		return nil, nil, err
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
		q.note("the two bounds are compared up to logarithms: any power of the logarithm of %s counts as a constant", words.Names(q.variables()))
	}
	cases, err := posynomial.Compare(q.ctx, p, sides[0], sides[1], several.UpToLogs)
	if err != nil {
		return nil, nil, err
	}
	var growths []asymptotic.Case[asymptotic.Growth]
	for _, c := range cases {
		growth := asymptotic.Growth{Relation: forMembers(c.Result.Relation, open), Obstacle: c.Result.Obstacle}
		growths = append(growths, asymptotic.Case[asymptotic.Growth]{When: c.When, Result: growth})
	}
	whole := overallGrowth(growths)
	several.Relation, several.Obstacle, several.Cases = whole.Relation, whole.Obstacle, splitCases(growths)
	if len(cases) == 1 {
		r := cases[0].Result
		several.SmallerWhen, several.LargerWhen = r.SmallerWhen, r.LargerWhen
		several.Smaller, several.Alike, several.Larger = tiesOf(r.Smaller), tiesOf(r.Alike), tiesOf(r.Larger)
		if open[0] || open[1] {
			several.Inside = r.Relation
		}
	}
	return growths, several, nil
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

// decideInSeveral decides a link however several variables grow.
func (q *question) decideInSeveral(l link, left, right *expr.Expr, given expr.Clause) (findings, error) {
	p, err := q.problem(given)
	if err != nil {
		return findings{}, err
	}
	class := q.classAsked(p, l, left, right)
	var cases []asymptotic.Case[posynomial.Verdict]
	switch relation, plain := relationOfSign(l.Sign); {
	case class != nil:
		if class.Any(func(e *expr.Expr) bool { return isUpToLogs(e.Op()) }) {
			q.note("a tilde hides any power of the logarithms of %s", words.Names(q.variables()))
		}
		cases, err = posynomial.Member(q.ctx, p, left, class)
	case plain && !op.HasClass(expr.Div(left, right)) && !isInfinite(left) && !isInfinite(right) && l.limits == [2]*parser.Approach{}:
		if l.Negated {
			relation, l.Negated = relation^op.AnySign, false
		}
		cases, err = posynomial.Eventually(q.ctx, p, expr.Comparison{Left: left, Relation: relation, Right: right})
	default:
		return found(TruthUndecided, "this kind of link is decided in one variable only")
	}
	return mapCases(asymptotic.Answer[posynomial.Verdict]{Cases: cases}, func(v posynomial.Verdict) finding {
		f := finding{truthOf(v.Truth), v.Obstacle}
		switch {
		case f.truth == TruthUndecided:
			return f
		case v.Against != nil:
			f.reason = "it fails along " + v.Against.Unicode()
		case f.truth == Holds:
			f.reason = "it holds however " + words.Names(q.variables()) + " move"
		}
		if l.Negated {
			return finding{f.negated().truth, "without the negation, " + f.reason}
		}
		return f
	}), err
}

// classAsked returns the class that a link puts its left member in; nil if it says something else.
func (q *question) classAsked(p posynomial.Problem, l link, left, right *expr.Expr) *expr.Expr {
	relation, plain := relationOfSign(l.Sign)
	small := func(e *expr.Expr) *expr.Expr { return expr.New(expr.OpLittleO, e) }
	isPositive := func() bool {
		cases, err := posynomial.Eventually(q.ctx, p, positive(left))
		return err == nil && !slices.ContainsFunc(cases, func(c asymptotic.Case[posynomial.Verdict]) bool { return c.Result.Truth != asymptotic.True })
	}
	switch class, ofOrder := l.Sign.Class(); {
	case l.limits != [2]*parser.Approach{} || isInfinite(left):
	case ofOrder && !isInfinite(right):
		return expr.New(class, right)
	case l.Sign == parser.TendsTo && op.IsZero(right):
		return small(expr.Int(1))
	case l.Sign == parser.TendsTo && infinitySign(right) > 0 && isPositive():
		return expr.New(expr.OpLittleOmega, expr.Int(1))
	case isInfinite(right):
	case l.Sign == parser.TendsTo && !slices.ContainsFunc(q.variables(), right.Has):
		return expr.Add(right, small(expr.Int(1)))
	case l.Sign == parser.Asymptotic && !op.HasClass(right):
		return expr.Add(right, small(right))
	case relation == expr.Equal && op.HasClass(right), plain && op.IsClass(right) && boundsFrom(right.Op(), relation) && !boundsFrom(right.Op(), relation^expr.NotEqual) && isPositive():
		return right
	}
	return nil
}
