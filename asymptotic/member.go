package asymptotic

import (
	"iter"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// membersTried is the length of the longest list of candidates.
const membersTried = 9

// selection replaces each class and unknown sequence by one of its members.
type selection struct {
	region  region
	first   int // the candidate that the first unknown takes
	stride  int // how far each further unknown moves on
	choices []Choice
	names   []string
	indices []string // of all the sums met so far, and the variable, which is the index of a series
}

// selections yields ways to pick members. After a split the extreme members come first,
// since they are witnesses in the neighbouring regions too.
func (g region) selections() iter.Seq[*selection] {
	return func(yield func(*selection) bool) {
		for i := range 2 * membersTried {
			s := &selection{region: g, first: i % membersTried, stride: i / membersTried}
			if g.Split {
				s.first = membersTried - 1 - s.first
			}
			if !yield(s) || len(s.names) == 1 && i+1 == membersTried {
				return
			}
		}
	}
}

// tryMembers runs work for one selection after another, until it returns true. A member for
// which the work fails, or would split the parameters, is passed over.
func (g region) tryMembers(e *expr.Expr, work func(*selection) (done bool)) {
	if !g.Irregular {
		return
	}
	defer g.Untraced()()
	for s := range g.selections() {
		if s.apply(e) == e {
			return
		}
		done := false
		if exact.Try(func() { done = work(s) }) == nil && done {
			return
		}
	}
}

func (s *selection) apply(e *expr.Expr) *expr.Expr {
	if e == nil {
		return nil
	}
	s.indices = slices.Concat(s.indices, op.Indices(e), []string{s.region.Variable})
	return s.applyWithin(e, nil)
}

func (s *selection) applyWithin(e *expr.Expr, indices []string) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if at := slices.IndexFunc(s.choices, func(c Choice) bool { return c.Of == node }); at >= 0 {
			return s.choices[at].Member
		}
		switch {
		case op.IsRun(node):
			args := slices.Clone(node.Args())
			args[0] = s.applyWithin(args[0], append(slices.Clip(indices), args[1].Name()))
			args[2], args[3] = s.applyWithin(args[2], indices), s.applyWithin(args[3], indices)
			if slices.Equal(args, node.Args()) {
				return node
			}
			return expr.New(node.Op(), args...)
		case node.Op().IsClass():
			return s.choose(node, "", s.classMembers(node.Op(), s.applyWithin(node.Arg(0), indices)), indices)
		case node.Op() == expr.OpSequence:
			family, _ := shape.Family(node.Name(), append(slices.Clip(indices), s.region.Variable))
			return s.chooseTerm(node, family, s.applyWithin(node.Arg(0), indices), indices)
		}
		if family, index := shape.Family(node.Name(), indices); index != "" {
			return s.chooseTerm(node, family, expr.Symbol(index), indices)
		}
		return nil
	})
}

// choose gives all occurrences of a named sequence the same candidate.
func (s *selection) choose(node *expr.Expr, name string, candidates []*expr.Expr, indices []string) *expr.Expr {
	place := slices.Index(s.names, name)
	if name == "" || place < 0 {
		place, s.names = len(s.names), append(s.names, name)
	}
	member := candidates[min((s.first+place*s.stride)%membersTried, len(candidates)-1)]
	if len(indices) == 0 && !s.region.Split {
		member = s.region.simplify(member)
	}
	s.choices = append(s.choices, Choice{node, member})
	return member
}

func (s *selection) classMembers(class expr.Op, order *expr.Expr) []*expr.Expr {
	g, n := op.Abs(order), expr.Symbol(s.region.Variable)
	_ = exact.Try(func() { // The bars do no harm.
		if s.region.eventually(order, expr.GreaterOrEqual) == True {
			g = order
		}
	})
	zero, one, two := expr.Int(0), expr.Int(1), expr.Int(2)
	root, log := expr.New(expr.OpSqrt, n), op.Log(n)
	logLog := op.Log(log)
	timesLogs := func(k int64) *expr.Expr { return expr.Mul(g, expr.Pow(log, expr.Int(k))) }
	switch class {
	case expr.OpBigO:
		return []*expr.Expr{g, expr.Div(g, root), expr.Div(g, n), expr.Mul(two, g), expr.Neg(g), expr.Mul(expr.Int(-100), g), expr.Mul(expr.Int(1000), g), g, zero}
	case expr.OpLittleO:
		slowest := expr.Div(g, op.Log(logLog))
		return []*expr.Expr{expr.Div(g, log), expr.Div(g, root), expr.Div(g, n), expr.Div(g, logLog), slowest, expr.Neg(expr.Div(g, logLog)), expr.Div(g, log), zero}
	case expr.OpTheta:
		return []*expr.Expr{g, expr.Mul(two, g), expr.Div(g, two), expr.Mul(expr.Int(100), g), expr.Div(g, expr.Int(100)), expr.Mul(two, g), g}
	case expr.OpBigOmega:
		return []*expr.Expr{g, expr.Mul(root, g), expr.Mul(n, g), expr.Mul(two, g), expr.Add(g, one), expr.Div(g, expr.Int(100)), expr.Add(g, op.Exp(n)), g}
	case expr.OpLittleOmega:
		slowest := expr.Mul(g, op.Log(logLog))
		return []*expr.Expr{expr.Mul(g, log), expr.Mul(root, g), expr.Mul(n, g), expr.Mul(g, logLog), expr.Add(expr.Mul(n, g), one), slowest, expr.Add(expr.Mul(n, g), op.Exp(n)), slowest}
	case expr.OpThetaTilde:
		return []*expr.Expr{g, timesLogs(1), timesLogs(-1), timesLogs(10), timesLogs(-10), timesLogs(1e6), timesLogs(-1e6), g}
	case expr.OpOmegaTilde:
		return []*expr.Expr{g, expr.Mul(root, g), timesLogs(-1), expr.Mul(n, g), timesLogs(-10), timesLogs(-1e6), expr.Add(g, op.Exp(n)), g}
	}
	return []*expr.Expr{g, expr.Div(g, root), timesLogs(1), timesLogs(10), timesLogs(1e6), expr.Neg(g), g, zero}
}

func (s *selection) sequenceMembers(sequence, x *expr.Expr) []*expr.Expr {
	one, up := expr.Int(1), op.Exp(x)
	if slices.Contains(s.region.Counts, sequence.Name()) {
		return []*expr.Expr{one, x, expr.Int(2), expr.Pow(x, expr.Int(2)), expr.Pow(x, x), op.Exp(up), up, one}
	}
	return []*expr.Expr{one, x, expr.Div(one, x), expr.Int(2), up, op.Exp(up), expr.Pow(x, x), expr.Div(one, up)}
}

func (g region) noteMembers(lists ...[]Choice) {
	for _, c := range slices.Concat(lists...) {
		g.NoteMember(c.Of, c.Member)
	}
}
