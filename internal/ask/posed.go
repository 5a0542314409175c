package ask

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
	"github.com/ratecheck/ratecheck/parser"
)

// The names in a bound's formula that the tutor speaks of.
const (
	RateName  = rateName
	SizeName  = sizeName
	RangeName = rangeName
)

// Posed is a question as the engine saw it, for those who explain its answer.
type Posed struct {
	Reading
	Options asymptotic.Options

	// The rest is set for a rate only.
	Bound Bound
	Gap   *expr.Expr
	// BlindSpot says why the algorithm does better than its rate, if it does.
	BlindSpot string
}

// Resume returns the question behind a report, or nil if the report was not made here. Several may
// explain one report at once.
func Resume(ctx context.Context, r *Reading) *Posed {
	q := r.question
	if q == nil {
		return nil
	}
	p := &Posed{Reading: *r, Options: q.opts, Gap: q.gap}
	if p.question = q.resume(ctx); q.bound != nil {
		p.Bound = q.bound.Bound
	}
	if a := q.source.algorithm; a != nil {
		p.BlindSpot = a.blindSpot
	}
	return p
}

// Fill puts a rate, and the settings, into a formula of the bound.
func (p *Posed) Fill(formula, rate *expr.Expr) *expr.Expr {
	return p.question.instantiate(formula, rate)
}

// Tail returns what the gap is asymptotic to if the bound's deciding expression does not vanish.
// The name D stands for that expression, in the last factor only.
func (p *Posed) Tail() *expr.Expr { return formula(p.question.bound.tail) }

// WithNumbers returns the question with δ and M at their values, and its curve. Both are nil if
// the gap is not one number for each n.
func (p *Posed) WithNumbers(ctx context.Context, digits int) (*Posed, *Curve) {
	q := p.question.checker.question(ctx, p.question.source)
	if q.poseRate(noneOpen) != nil || q.needValues(expr.Add(q.gap, q.m)) != nil {
		return nil, nil
	}
	return Resume(ctx, &q.Reading), q.curve(digits)
}

// VanishesFor reports whether the bound is proved to vanish for another rate.
func (p *Posed) VanishesFor(rate *expr.Expr) bool {
	return p.question.vanishesUnder(p.Bound.Formula, rate)
}

// SharperBound gives the setting for the best known bound that vanishes where the default one need not, if any.
func (p *Posed) SharperBound() (setting string, onAverage bool) {
	q := p.question
	if q.bound.Name != defaultBound {
		return "", false
	}
	table := boundTable()
	for _, name := range []string{"bkz20", "fv18", expectedBound} {
		sharper := table[slices.IndexFunc(table, func(b bound) bool { return b.Name == name })]
		if slices.Contains(sharper.requires, unitLoss()) && q.m.Has(q.Var) {
			continue // no rescaling brings a growing loss into [0, 1]
		}
		criterion := sharper.formula
		if q.onlyTheRateCounts() {
			criterion = sharper.deciding
		}
		if q.vanishesUnder(formula(criterion), q.Expr) {
			return q.checker.mention(boundFlag, name), name == expectedBound
		}
	}
	return "", false
}

func (q *question) vanishesUnder(criterion, rate *expr.Expr) bool {
	answer, err := q.prover().vanishes(rate, func(rate *expr.Expr) *expr.Expr { return q.instantiate(criterion, rate) })
	return err == nil && overallVerdict(answer) == Yes
}

// WithConstants puts the values of δ and C into e.
func (p *Posed) WithConstants(e *expr.Expr) *expr.Expr {
	values := definitions{deltaName: p.question.delta}
	if c := p.question.values[constantName]; c != nil {
		values[constantName] = c
	}
	return e.Substitute(values)
}

// Derive returns what f does for all values of the parameters, with the steps by which the engine
// found that. Both are empty if the parameters decide. An approach takes the place of the
// question's own direction. At a point only the steps are kept that hold on both sides.
func (p *Posed) Derive(f *expr.Expr, a *parser.Approach) (asymptotic.Behaviour, []asymptotic.Step) {
	if isInfinite(f) || p.question.source.scope.residue != nil {
		return asymptotic.Behaviour{}, nil
	}
	provers := p.question.provers(a)
	prover := provers[0]
	prover.opts.Trace = true
	answer, err := prover.limit(f)
	if err != nil || len(answer.Cases) != 1 {
		return asymptotic.Behaviour{}, nil
	}
	if recurrence.In(f) {
		return answer.Cases[0].Result, nil // the steps are about what encloses it
	}
	if below := provers[len(provers)-1]; len(provers) > 1 {
		answer.Steps = slices.DeleteFunc(answer.Steps, func(s asymptotic.Step) bool {
			return s.Gives == nil || s.Next != nil && s.Of.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpAbs || e.Op() == expr.OpSqrt }) ||
				below.relation(expr.Sub(s.Of, s.Gives), s.Gives) != asymptotic.LittleO
		})
	}
	return answer.Cases[0].Result, answer.Steps
}

// Formulas returns each formula of the input, with the settings put in.
func (p *Posed) Formulas() []*expr.Expr { return p.question.source.unfold(p.Expr) }

// Behaviour returns what f does for all values of the parameters; undecided if they differ.
func (p *Posed) Behaviour(f *expr.Expr) asymptotic.Behaviour {
	return p.question.prover().behaviour(f)
}

// Relation returns how f grows against g for all values of the parameters.
func (p *Posed) Relation(f, g *expr.Expr) asymptotic.Relation {
	return p.question.prover().relation(f, g)
}
