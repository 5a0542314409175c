package tutor

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// WorkLimit gives the steps that lead to a limit.
func WorkLimit(ctx context.Context, report *ask.LimitReport) []Step {
	if report.Summability != nil {
		return nil // the test is the working
	}
	return work(ask.Resume(ctx, &report.Reading), nil, report.Expr)
}

// WorkCompare gives the steps that lead to the ratio of two functions.
func WorkCompare(ctx context.Context, report *ask.CompareReport) []Step {
	if report.Several != nil {
		return nil
	}
	return work(ask.Resume(ctx, &report.Reading), nil, report.Expr)
}

// WorkRank gives the leading term of each function that is not its own.
func WorkRank(ctx context.Context, report *ask.RankReport) []Step {
	posed := ask.Resume(ctx, &report.Reading)
	if len(posed.Others) > 0 {
		return nil
	}
	var steps []Step
	for _, f := range posed.Formulas() {
		if b, log := posed.Derive(f, nil); b.Leading != nil && !b.Leading.Equal(f) && f.Op() != expr.OpRecurrence && isShort(f) && isShort(b.Leading) && !op.IsZero(b.Leading) {
			steps = append(steps, claim(f, like(), b.Leading).since(words.List(outermostMethods(f, log))))
		}
	}
	return steps
}

// WorkClaim gives the steps for the left side of a claim with one link. An identity has none, since
// leading terms do not prove it.
func WorkClaim(ctx context.Context, report *ask.ClaimReport) []Step {
	link := report.Links[0]
	exact := link.Limits[0] == nil && link.Sign == parser.Equals && !op.HasClass(link.Right)
	if len(report.Links) > 1 || report.Truth == ask.TruthUndecided || exact || op.IsSeries(link.Left) {
		return nil
	}
	posed := ask.Resume(ctx, &report.Reading)
	return work(posed, link.Limits[0], posed.Formulas()[0])
}

func work(posed *ask.Posed, approach *parser.Approach, f *expr.Expr) []Step {
	if len(posed.Others) > 0 {
		return nil
	}
	b, log := posed.Derive(f, approach)
	if b.Kind == asymptotic.Undecided {
		return nil
	}
	return wordLog(log)
}

// WorkGap puts the numbers into the bound, if there is just one sample size.
func WorkGap(ctx context.Context, report *ask.GapReport) []Step {
	t, point := newTutor(ctx, &report.Reading), report.Points[0]
	if len(report.Points) > 1 || t.formula() == t.beta || len(point.Gap.String()) > longestFormula/2 {
		return nil
	}
	rate := words.ByName(op.With(t.Expr, t.Var, point.At))
	if value, ok := point.Beta.Decimal(); ok && point.Beta.Exact() {
		rate = expr.Number(value)
	}
	steps := []Step{claim(theGap(), equals(), t.formula())}
	if !isShort(rate) {
		return steps
	}
	return append(steps, claim(theGap(), equals(), op.With(t.Fill(t.Bound.Formula, rate), t.Var, point.At)).then(valued(point.Gap)...))
}

// WorkSamples gives the inequality, and the gap on each side of the sample size that was found.
func WorkSamples(ctx context.Context, report *ask.SamplesReport) []Step {
	if report.Leading != nil {
		return workComplexity(report)
	}
	size, found := new(big.Int).SetString(report.N, 10)
	if !found || len(report.N) > longestFormula/3 {
		return nil
	}
	t := newTutor(ctx, &report.Reading)
	var steps []Step
	if gap := words.ByName(t.Gap); isShort(gap) {
		steps = append(steps, claim(theGap(), equals(), gap, atMost(), report.Target))
	}
	before := new(big.Int).Sub(size, big.NewInt(1))
	for i, n := range []*big.Int{before, size} {
		at := expr.Rat(new(big.Rat).SetInt(n))
		value, err := eval.Value(certify.WithShare(ctx, tableShare), t.Gap, map[string]*expr.Expr{t.Var: at}, len(report.N)+tableDigits)
		if err == nil && n.Sign() > 0 {
			steps = append(steps, claim(theGap(), sign{"(", "("}, at, sign{")", ")"}).then(valued(value)...).
				since([...]string{"still too large", "small enough, and it stays so"}[i]))
		}
	}
	return steps
}

// WorkSolve says what has to vanish, and so what the unknown must do.
func WorkSolve(ctx context.Context, report *ask.SolveReport) []Step {
	if report.Kind != ask.Limited {
		return nil
	}
	t := newTutor(ctx, &report.Reading)
	// The shortcut takes δ and M to be fixed, which they are not while they are solved for.
	if t.subject == t.Gap || slices.ContainsFunc(strings.Split(report.Unknown, ","), t.Fill(t.Bound.Formula, expr.Int(1)).Has) {
		return nil
	}
	steps := t.criterion()
	if whole := t.simplify(t.subject); isShort(whole) && t.subject != t.Expr && !whole.Equal(t.subject) && !t.Expr.Any(isPiecewiseOrSum) {
		steps = append(steps, claim(t.label, equals(), whole))
	}
	last := claim(t.label, tendsTo(), zero(), exactlyIf())
	for i, limit := range report.Limits {
		if i > 0 {
			last = last.then(word(" and "))
		}
		last = last.then(limit.Left, equals(), limit.Right)
	}
	return append(steps, last.since("constant factors do not matter"))
}

// isPiecewiseOrSum marks what simplifies only while the unknown is taken for a constant.
func isPiecewiseOrSum(e *expr.Expr) bool {
	return e.Op().IsBinder() || slices.Contains([]expr.Op{expr.OpMin, expr.OpMax, expr.OpAbs, expr.OpFloor, expr.OpCeil}, e.Op())
}
