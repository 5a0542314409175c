package reading

import (
	"maps"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// digitsInWord is the number of decimal digits that always fit an int64.
const digitsInWord = 18

// Scene is a subsequence of the integers: a residue class and, if point is positive, those of
// its members along which the dense wobbles tend to that point.
type Scene struct {
	Modulus, residue int
	Point            int
	skipped          int  // dense wobbles that are left free before the first is held
	Continuous       bool // it is drawn from the reals, not from the integers
}

// Reader turns syntax trees into forms that equal them for all large n of one scene.
type Reader struct {
	*Region
	Scene
	Indices    []Index
	Pins       []Pinning
	divisibles []divisible
	classes    map[*expr.Expr]*series.Form
}

// Index is the value of a sum's index.
type Index struct {
	Name  string
	Value *series.Form
}

func (r *Reader) Read(e *expr.Expr) *series.Form {
	if e != r.Shared || r.Scene != r.everything() || len(r.Indices) > 0 {
		return r.readAfresh(e)
	}
	if r.sharedForm == nil || r.sharedForm.Wobbles {
		r.sharedForm = r.readAfresh(e)
	}
	return r.sharedForm
}

func (r *Reader) readAfresh(e *expr.Expr) *series.Form {
	r.Spend(2)
	if c, ok := r.literal(e); ok {
		return series.Constant(c)
	}
	switch e.Op() {
	case expr.OpSymbol:
		return r.symbol(e)
	case expr.OpE:
		return series.Constant(r.Field.Exp(exact.Int(1)))
	case expr.OpPi:
		return series.Constant(r.Field.Pi())
	case expr.OpEulerGamma:
		return series.Constant(r.Field.EulerGamma())
	case expr.OpSequence:
		return r.sequence(e)
	case expr.OpAdd, expr.OpSub:
		return r.readSum(e)
	case expr.OpMul:
		if c, ok := r.literal(e.Arg(0)); ok {
			return r.Scale(r.Read(e.Arg(1)), c)
		}
		return r.CompactProduct(r.Read(e.Arg(0)), r.Read(e.Arg(1)))
	case expr.OpDiv:
		if c, ok := r.literal(e.Arg(0)); ok {
			return r.Scale(r.reciprocal(e.Arg(1), e), c)
		}
		return r.CompactProduct(r.Read(e.Arg(0)), r.reciprocal(e.Arg(1), e))
	case expr.OpPow, expr.OpLog:
		return r.powerOrLog(e)
	case expr.OpSum, expr.OpProd:
		return r.Binders.FormOf(r, e)
	}
	if e.Op().IsClass() {
		return r.class(e)
	}
	return r.function(e)
}

// literal reads a number such as −3/4. Most leaves are such, and need no forms for their parts.
func (r *Reader) literal(e *expr.Expr) (c exact.Const, ok bool) {
	switch {
	case e.Op() == expr.OpNumber:
		return r.number(e), true
	case e.Op() == expr.OpNeg && e.Arg(0).Op() != expr.OpNeg:
		c, ok = r.literal(e.Arg(0))
		return c.Neg(), ok
	case e.Op() == expr.OpDiv && e.Arg(1).Op() == expr.OpNumber && e.Arg(0).Op() != expr.OpDiv:
		if c, ok = r.literal(e.Arg(0)); ok {
			r.Current = e
			c = r.Field.Div(c, r.number(e.Arg(1)))
		}
	}
	return c, ok
}

func (r *Reader) number(e *expr.Expr) exact.Const {
	d := e.Decimal()
	var digits exact.Const
	if d.NumDigits() <= digitsInWord {
		digits = exact.Rational(exact.Frac(d.CoefficientInt64(), 1))
	} else {
		digits = exact.Rational(exact.FromBig(d.Shift(-d.Exponent()).Rat()))
	}
	if d.Exponent() == 0 {
		return digits
	}
	return r.Field.Mul(digits, r.Field.Pow(exact.Int(10), exact.Int(int(d.Exponent()))))
}

func (r *Reader) readSum(e *expr.Expr) *series.Form {
	terms := r.appendSummands(make([]series.Term, 0, 3), e, 1)
	r.noteSum(e, terms)
	return r.Collect(terms)
}

// appendSummands flattens a chain of sums, so that it costs one sort.
func (r *Reader) appendSummands(terms []series.Term, e *expr.Expr, sign int) []series.Term {
	switch e.Op() {
	case expr.OpAdd:
		return r.appendSummands(r.appendSummands(terms, e.Arg(0), sign), e.Arg(1), sign)
	case expr.OpSub:
		return r.appendSummands(r.appendSummands(terms, e.Arg(0), sign), e.Arg(1), -sign)
	}
	if c, ok := r.literal(e); ok {
		return append(terms, series.Term{Coef: r.Field.Mul(c, exact.Int(sign))})
	}
	return r.AppendProducts(terms, r.Read(e), series.Term{Coef: exact.Int(sign)})
}

// reciprocal inverts a product factor by factor, which keeps the atoms simple.
func (r *Reader) reciprocal(e, quotient *expr.Expr) *series.Form {
	if e.Op() == expr.OpMul {
		if c, ok := r.literal(e.Arg(0)); ok && !c.Is(0) {
			return r.Scale(r.reciprocal(e.Arg(1), quotient), r.Field.Inv(c))
		}
		return r.Mul(r.reciprocal(e.Arg(0), quotient), r.reciprocal(e.Arg(1), quotient))
	}
	power := exact.Int(-1)
	if e.Op() == expr.OpPow && e.Arg(1).Op() == expr.OpNumber {
		if k, whole := r.number(e.Arg(1)).Int(); whole {
			e, power = e.Arg(0), exact.Int(-k)
		}
	}
	f := r.Read(e)
	r.Current = quotient
	return r.Power(f, power)
}

func (r *Reader) symbol(e *expr.Expr) *series.Form {
	name := e.Name()
	for _, i := range slices.Backward(r.Indices) {
		if name == i.Name {
			return i.Value
		}
	}
	if slices.ContainsFunc(r.Indices, func(i Index) bool { return shape.Subscripted(name, i.Name) }) {
		return r.sequence(e)
	}
	if name == r.Variable {
		return r.N.Form()
	}
	for _, bound := range r.bindings {
		if bound.Name == name {
			return r.outside().Read(bound.Value)
		}
	}
	return series.Constant(r.Field.Parameter(name, !slices.Contains(r.Real, name)))
}

// outside returns a reader for which no index is bound.
func (r *Reader) outside() *Reader { return &Reader{Region: r.Region, Scene: r.Scene} }

// sequence returns a member of an unknown sequence, which is told from the others by its
// argument and by the indices among its subscripts. Finitely many members are bounded.
func (r *Reader) sequence(e *expr.Expr) *series.Form {
	places := map[string]*series.Form{}
	if e.Op() == expr.OpSequence {
		places[""] = r.Read(e.Arg(0))
	}
	for _, i := range r.Indices {
		if shape.Subscripted(e.Name(), i.Name) {
			places[i.Name] = i.Value
		}
	}
	names := slices.Sorted(maps.Keys(places))
	w := Wobble{Kind: PositiveValue, Of: places[names[0]], From: places[names[len(names)-1]], Source: e, Variable: strings.Join(names, " ")}
	if w.Of.Top != nil || w.From.Top != nil || len(names) > 2 {
		r.Irregular = true
		exact.Stuck("nothing is known of the sequence %s", e.Unicode())
	}
	switch moves, signed := w.Of.Wobbles || w.From.Wobbles, slices.Contains(r.Real, e.Name()); {
	case moves && signed:
		w.Kind = BoundedRest
	case moves:
		w.Kind = PositiveRest
	case signed:
		w.Kind = UnknownValue
	}
	return series.Constant(r.Remainder(w))
}

// class returns g times a bounded sequence, for the classes that allow it.
func (r *Reader) class(e *expr.Expr) *series.Form {
	if known := r.classes[e]; known != nil && len(r.Indices) == 0 {
		return known
	}
	r.Irregular = true
	var factor exact.Const
	switch e.Op() {
	case expr.OpBigO, expr.OpTheta:
		factor = r.Field.Bounded(e.Op() == expr.OpTheta)
	case expr.OpLittleO:
		factor = r.Field.Fading()
	default:
		exact.Stuck("the members of %s have no common order", e.Unicode())
	}
	if r.classes == nil {
		r.classes = map[*expr.Expr]*series.Form{}
	}
	order := r.Read(e.Arg(0))
	if e.Op() == expr.OpTheta {
		order = r.Abs(order)
	}
	r.classes[e] = r.Scale(order, factor)
	r.Note(Step{Rule: RuleClass, Of: e}, nil)
	return r.classes[e]
}

// WholeValued reports whether the structure of e makes it an integer.
func (r *Reader) WholeValued(e *expr.Expr) bool {
	return shape.Integer(e, func(name string) bool {
		return name == r.Variable && !r.Continuous || slices.ContainsFunc(r.Indices, func(i Index) bool { return i.Name == name })
	}, func(exponent *expr.Expr) bool { return r.Sign(r.Read(exponent)) >= 0 })
}
