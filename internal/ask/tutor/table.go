package tutor

import (
	"context"
	"errors"
	"math"
	"sort"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/certify"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Sample sizes are powers of ten here, and an int is the exponent.
const (
	tableDigits = 3
	tableLength = 3
	tableStride = 2
	tableReach  = 20
	scanReach   = 1 << 16
	scanDigits  = 15
	// tableBits bounds the exponent of a gap that is worth printing.
	tableBits = 32
	// tableShare is the part of one evaluation's budget that all the numbers of an explanation
	// may spend. No verdict rests on them.
	tableShare = 0.3
)

// tabulate adds the table of gaps, and what there is to say of it.
func (t *tutor) tabulate(why *Explanation) {
	ctx := certify.WithShare(t.ctx, tableShare)
	numeric, curve := t.WithNumbers(ctx, tableDigits)
	if curve == nil {
		return
	}
	if why.Table = table(ctx, curve); why.Table == nil {
		return
	}
	why.Setting, why.TableRemark = curve.Setting, tableRemark(why.Table)
	if why.TableRemark != "" && !t.Bound.Formula.Has(ask.RangeName) {
		why.Setting = words.Join(", ", why.Setting, words.Equation(expr.Symbol(ask.RangeName), curve.M))
	}
	if t.Expr.Any(func(e *expr.Expr) bool { return e.Op().IsBinder() && e.Has(t.Var) }) {
		// Far out a sum is slow to evaluate, and its leading term is as good.
		lead := t.Behaviour(numeric.Expr).Leading
		if lead == nil {
			return
		}
		curve.Gap = numeric.Fill(t.Bound.Formula, lead)
	}
	why.Remarks = append(why.Remarks, t.smallSizes(&scan{ctx: ctx, curve: curve}, why.Table))
}

func powerOfTen(k int) *expr.Expr { return expr.Pow(expr.Int(10), expr.Int(int64(k))) }

// table gives the gap at 10², 10⁴ and 10⁶, or further out if the rate starts late.
func table(ctx context.Context, curve *ask.Curve) []ask.Point {
	var points []ask.Point
	for k := tableStride; k <= tableReach; k += tableStride {
		point, err := curve.At(ctx, powerOfTen(k))
		if _, undefined := errors.AsType[*ask.InputError](err); undefined && len(points) == 0 {
			continue
		}
		if err != nil || point.Gap.Exponent().BitLen() > tableBits {
			break
		}
		if points = append(points, point); len(points) == tableLength {
			break
		}
	}
	return points
}

func tableRemark(points []ask.Point) string {
	vacuous := 0
	for _, p := range points {
		if p.Vacuous {
			vacuous++
		}
	}
	switch {
	case vacuous == 0:
		return ""
	case vacuous == len(points):
		return "all at least M, so the bound says nothing"
	}
	return "a gap of M or more says nothing"
}

// oscillates reports whether a few samples of e may give a false idea of its course.
func oscillates(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool {
		return op.IsWave(node) || node.Op() == expr.OpTan || node.Op() == expr.OpPow && node.Arg(0).Op() == expr.OpNeg
	})
}

// scan samples a gap at powers of ten. It serves remarks that say "about", and never a verdict.
type scan struct {
	ctx   context.Context
	curve *ask.Curve
	// failed is set once a value could not be had, which spoils whatever was being looked for.
	failed bool
}

func (s *scan) log10(e *expr.Expr, k int) float64 {
	if s.failed {
		return math.NaN()
	}
	value, err := eval.Value(s.ctx, e, map[string]*expr.Expr{s.curve.Var: powerOfTen(k)}, scanDigits)
	s.failed = err != nil
	return value.Log10()
}

func (s *scan) rises(k int) bool { return s.log10(s.curve.Gap, k+1) > s.log10(s.curve.Gap, k) }
func (s *scan) falls(k int) bool { return s.log10(s.curve.Gap, k+1) < s.log10(s.curve.Gap, k) }
func (s *scan) informs(k int) bool {
	return s.log10(s.curve.Gap, k) < s.log10(s.curve.M, k)
}

// first looks past start for where a test begins to hold. Failing that, it returns how far it saw.
func (s *scan) first(start int, test func(k int) bool) (k int, found bool) {
	low := start
	for ; low < scanReach; low *= 2 {
		if test(2 * low) {
			if k = low + sort.Search(low, func(i int) bool { return test(low + i) }); !s.failed {
				return k, true
			}
		}
		if s.failed {
			break
		}
	}
	return low, false
}

// smallSizes warns where the table's course is not the one that the gap takes in the end.
func (t *tutor) smallSizes(s *scan, points []ask.Point) string {
	if len(points) < tableLength || oscillates(s.curve.Gap) {
		return ""
	}
	last := points[len(points)-1]
	start := int(last.N.Exponent().Int64())
	size := func(k int) string { return words.Equation(expr.Symbol(t.Var), powerOfTen(k)) }
	turn := func(course string, ends func(int) bool) string {
		k, found := s.first(start, ends)
		if start = k; found {
			return course + " until about " + size(k)
		}
		return course + " until beyond " + size(k)
	}
	var clauses []string
	switch {
	case t.report.Verdict == ask.No && t.behaviour.Kind == asymptotic.PlusInfinity && s.falls(start):
		clauses = append(clauses, turn("falls", s.rises), "only then grows")
	case t.report.Verdict == ask.Yes:
		if s.rises(start) {
			clauses = append(clauses, turn("rises", s.falls))
		}
		if last.Vacuous && !s.curve.M.Has(t.Var) {
			clauses = append(clauses, turn("stays above M", s.informs))
		}
	}
	if len(clauses) == 0 {
		return ""
	}
	return "Small " + words.Name(t.Var) + " misleads: the gap " + words.List(clauses) + "."
}
