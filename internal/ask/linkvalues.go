package ask

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// isSeriesValue reports whether e is a constant that rests on a series, which may diverge.
func (q *question) isSeriesValue(e *expr.Expr) bool {
	return !e.Has(q.Var) && e.Any(op.IsSeries)
}

// decideValues decides a link with a limit or a series on some side, by finding its value first.
func (q *question) decideValues(p prover, l link, sides [2]*expr.Expr, open [2]bool) (findings, error) {
	side := slices.Index(open[:], true)
	if side < 0 {
		return p.compareValues(l.Sign, sides[0], sides[1])
	}
	provers := q.provers(l.limits[side])
	for i := range provers {
		provers[i].opts.Assume = p.opts.Assume
	}
	answer, err := limitOnEachSide(provers, sides[side])
	open[side] = false
	return refine(p, answer, err, func(p prover, b asymptotic.Behaviour) (findings, error) {
		values, subject := sides, "the "+[...]string{"left", "right"}[side]+" side"
		switch infinity := expr.New(expr.OpInfinity); {
		case b.Kind == asymptotic.PlusInfinity:
			values[side] = infinity
		case b.Kind == asymptotic.MinusInfinity:
			values[side] = expr.Neg(infinity)
		case b.Value != nil:
			values[side] = b.Value
		case b.Kind == asymptotic.NoLimit && !slices.Contains(open[:], true):
			return found(Fails, "%s", p.tell(subject, nil, b))
		default:
			return found(TruthUndecided, "%s", cmp.Or(p.tell(subject, nil, b), b.Reason))
		}
		rest, err := q.decideValues(p, l, values, open)
		return mapCases(rest, func(f finding) finding {
			f.reason = words.Join("; ", subject+" is "+values[side].Unicode(), f.reason)
			return f
		}), err
	})
}

func (p prover) compareValues(sign parser.Sign, left, right *expr.Expr) (findings, error) {
	if sign == parser.TendsTo {
		sign = parser.Equals
	}
	relation, plain := relationOfSign(sign)
	switch order := cmp.Compare(infinitySign(left), infinitySign(right)); {
	case left.Has(p.way.name) || right.Has(p.way.name):
		return found(TruthUndecided, "a limit is a constant, and the other side holds %s", words.Name(p.way.name))
	case plain && (isInfinite(left) || isInfinite(right)):
		return found(truthIf(relation&exact.SignSet(order) != 0), "")
	}
	return p.decide(sign, left, right)
}
