package question

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// order answers "of what order is this expression?".
type order struct {
	*posed
	report *ask.LimitReport
	// class is the answer, proved: a Θ, or the O of what is only bounded from above. It is nil if
	// the expression has no single order that we know.
	class *expr.Expr
}

func (p *posed) solveOrder(ctx context.Context) (*solved, error) {
	report, err := p.checker.Limit(ctx, p.src)
	if err != nil {
		return nil, err
	}
	o := order{posed: p, report: report}
	o.class = o.provedClass(ctx)
	return &solved{reading: &report.Reading, answer: o.answer, whyOpen: o.whyOpen(), judge: o.judge}, nil
}

func (o order) provedClass(ctx context.Context) *expr.Expr {
	if o.report.Order == nil {
		return nil
	}
	// Without a leading term, or with one that oscillates, Order is only an upper bound.
	if growth, err := o.against(ctx, o.report.Order); err == nil && growth.Relation == asymptotic.Theta {
		return expr.New(expr.OpTheta, o.report.Order)
	}
	if o.report.UpperBound && op.Occurs(o.src.Expr, expr.OpRecurrence) {
		return expr.New(expr.OpBigO, o.report.Order)
	}
	return nil
}

func (o order) whyOpen() string {
	return cmp.Or(o.report.Reason, "none could be proved for all its values")
}

func (o order) against(ctx context.Context, g *expr.Expr) (*ask.CompareReport, error) {
	return o.checker.Compare(ctx, o.src.About(expr.Div(o.src.Expr, g)))
}

func (o order) answer(_ context.Context, style Style) string {
	if o.class == nil {
		return ""
	}
	return style.write(o.class)
}

func (o order) judge(ctx context.Context, r Reply) Finding {
	if readWord(r.Text) != noWord && r.Text != o.report.Var {
		return r.unreadable(errors.New("write an order such as Θ(1/n)"))
	}
	text := withoutWords(r.Text, "case 1", "case 2", "case 3", "the order is", "it is", "of order", "order")
	part, err := o.readChain(withClassSigns(text, namesOf(o.src.Expr)), o.report.Var)
	if err != nil {
		return r.unreadable(err)
	}
	// Each member after the label must be right, so that Θ(n) = Θ(n log n) is neither.
	links, members := append([]parser.Link{{Sign: parser.Equals}}, part.Links...), part.Members
	if len(members) > 1 && o.names(members[0]) {
		links, members = links[1:], members[1:]
	}
	return judgeSteps(members, func(i int, m parser.Member) Finding { return o.judgeMember(ctx, r, links[i], m) })
}

// names reports whether a member is a label or the expression itself.
func (o order) names(m parser.Member) bool {
	return m.Expr != nil && m.Expr.Equal(o.src.Expr) || isLabel(m) && (m.Expr == nil || m.Expr.Op() != expr.OpSymbol || m.Expr.Name() != o.report.Var)
}

func (o order) judgeMember(ctx context.Context, r Reply, link parser.Link, m parser.Member) Finding {
	if m.Expr == nil {
		return r.unreadable(m.Err)
	}
	if m.Limit != nil {
		return r.unreadable(errors.New("write an order, and no limit"))
	}
	names := append(op.AllNames(o.src.Expr), o.report.Var)
	judge := func(e *expr.Expr) Finding { return o.judgeFormula(ctx, r, link, e) }
	readings := readingsOf(m)
	if capital := strings.ToUpper(o.report.Var); r.student && !slices.Contains(names, capital) && !m.Expr.Has(o.report.Var) {
		for i := range readings {
			readings[i] = renaming(capital, o.report.Var)(readings[i])
		}
	}
	f := judgeReadings(r, readings, names, judge)
	switch {
	case f.Status != Wrong:
	case m.Binary != nil && judge(m.Binary).Status == Right:
		f.Slip = "log is the natural logarithm here; with base 2 the answer is right"
	case o.roundsAnExponent(ctx, m.Expr):
		f.Slip = "the exponent is rounded"
	default:
		return f
	}
	// Courses differ on both, so a student is not held to them.
	if r.student && f.Status == Wrong {
		f.Status = Unclear
	}
	return f
}

// roundsAnExponent reports whether an answer has a decimal of several digits, and the order lies
// between the answers with its last digit one less and one more, as n^(log₂3) does for n^1.585.
func (o order) roundsAnExponent(ctx context.Context, answer *expr.Expr) bool {
	if answer.Op().IsClass() {
		answer = answer.Arg(0)
	}
	isRounded := func(e *expr.Expr) bool {
		return isDecimal(e) && (number{value: e.Decimal()}).significantDigits() >= defaultDigits
	}
	relation := func(steps int64) asymptotic.Relation {
		growth, err := o.against(ctx, answer.Replace(func(e *expr.Expr) *expr.Expr {
			if !isRounded(e) {
				return nil
			}
			return expr.Number(e.Decimal().Add(decimal.New(steps, e.Decimal().Exponent())))
		}))
		if err != nil {
			return asymptotic.RelationUndecided
		}
		return growth.Relation
	}
	if !answer.Any(isRounded) {
		return false
	}
	ends := []asymptotic.Relation{relation(-1), relation(1)}
	return slices.Contains(ends, asymptotic.LittleO) && slices.Contains(ends, asymptotic.LittleOmega)
}

func (o order) judgeFormula(ctx context.Context, r Reply, link parser.Link, e *expr.Expr) Finding {
	class, g, ok := classOf(link, e)
	switch {
	case !ok || link.Negated || op.HasClass(g) || g.Op() == expr.OpMul && g.Arg(0).Equal(expr.Int(0)): // 0(n) is a slip for O(n)
		return r.unreadable(errors.New("write one order, such as Θ(1/n)"))
	case r.student && (holdsOperator(g) || g.Equal(o.src.Expr) && o.class != nil && op.Size(g) > op.Size(o.class)):
		return r.unreadable(errNotWorkedOut)
	case o.class != nil && o.class.Op() == expr.OpBigO:
		return o.judgeBound(ctx, class, g)
	}
	growth, err := o.against(ctx, g)
	if err != nil {
		return failure(err)
	}
	if link.Sign == parser.Asymptotic && g == e && growth.Relation == asymptotic.Theta {
		return o.judgeLeadingTerm(ctx, g)
	}
	return o.judgeClass(class, g, growth)
}

// classOf finds the class that a link and its right member put the left member into.
func classOf(link parser.Link, right *expr.Expr) (class expr.Op, of *expr.Expr, ok bool) {
	if class = right.Op(); class.IsClass() {
		switch link.Sign {
		case parser.LessOrEqual:
			ok = class == expr.OpBigO || class == expr.OpLittleO
		case parser.GreaterOrEqual:
			ok = class == expr.OpBigOmega || class == expr.OpLittleOmega
		case parser.Equals, parser.In, parser.Approximately, parser.Asymptotic:
			ok = true
		}
		return class, right.Arg(0), ok
	}
	if slices.Contains([]parser.Sign{parser.Equals, parser.Approximately, parser.Asymptotic}, link.Sign) {
		return expr.OpTheta, right, true
	}
	class, ok = link.Sign.Class()
	return class, right, ok
}

// judgeBound judges an order for a recurrence with ≤, of which nothing is known from below.
func (o order) judgeBound(ctx context.Context, class expr.Op, g *expr.Expr) Finding {
	growth, err := o.checker.Compare(ctx, o.src.About(expr.Div(o.report.Order, g)))
	switch {
	case err != nil:
		return failure(err)
	case class == expr.OpBigO && growth.Relation == asymptotic.Theta:
		return right()
	}
	return finding(Unclear, "only an upper bound is proved: %s", o.class.Unicode())
}

func (o order) judgeClass(class expr.Op, g *expr.Expr, growth *ask.CompareReport) Finding {
	switch relation := growth.Relation; {
	case relation == asymptotic.RelationUndecided:
		return failure(undecided(growth.Obstacle))
	case relation == asymptotic.Theta && class == expr.OpTheta:
		return right()
	case relation == asymptotic.Theta && class == expr.OpBigO:
		return finding(Right, "O is true and sharp here; Θ would say so")
	case o.class == nil:
		return finding(Unclear, "the expression has no single order: %s", o.whyOpen())
	case class == expr.OpOtilde, class == expr.OpThetaTilde, class == expr.OpOmegaTilde:
		return finding(Unclear, "a tilde hides logarithms, so it names no single order; the order is %s", o.class.Unicode())
	}
	f := finding(Wrong, "the order is %s", o.class.Unicode())
	switch relation := growth.Relation; {
	case relation == asymptotic.Theta:
		f.Slip = map[expr.Op]string{expr.OpLittleO: "o", expr.OpBigOmega: "Ω", expr.OpLittleOmega: "ω"}[class] + " for Θ"
	case relation == asymptotic.LittleO && (class == expr.OpBigO || class == expr.OpLittleO),
		relation == asymptotic.LittleOmega && (class == expr.OpBigOmega || class == expr.OpLittleOmega):
		f.Slip = "a true bound, but not the order"
	case relation == asymptotic.LittleO:
		f.Reason += ", which is smaller than " + g.Unicode()
	case relation == asymptotic.LittleOmega:
		f.Reason += ", which is larger than " + g.Unicode()
	}
	return f
}

// judgeLeadingTerm judges "~ g", which claims the constant factor too.
func (o order) judgeLeadingTerm(ctx context.Context, g *expr.Expr) Finding {
	excess, err := o.checker.Limit(ctx, o.src.About(expr.Sub(expr.Div(o.src.Expr, g), expr.Int(1))))
	switch {
	case err != nil:
		return failure(err)
	case excess.Kind == asymptotic.Zero:
		return right()
	case o.report.Leading != nil && excess.Kind == asymptotic.Finite && o.isNotZero(ctx, excess.Value):
		return Finding{Status: Wrong, Reason: "the leading term is " + o.report.Leading.Unicode(), Slip: "the right order with the wrong constant"}
	}
	return finding(Unclear, "the order is right, but the constant could not be proved")
}
