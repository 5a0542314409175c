package expr

import "strings"

// markup is a language for formulas in two dimensions.
type markup interface {
	number(text string) string
	name(s spelling) string
	function(name string) string
	relation(r Relation) string
	// layout returns the text before, between and after the parts of a shape.
	layout(s shape) []string
}

// shape is what a markup draws round some parts. A sign is a shape that has none.
type shape uint8

const (
	plusSign shape = iota
	minusSign
	negativeSign
	dotSign
	unwrittenProduct
	application // between a function and an argument with no brackets
	slashSign
	commaSign
	equalsSign
	factorialSign
	infinitySign
	starSign

	fractionShape
	powerShape
	subscriptShape
	binomialShape
	sumShape
	productShape
	scriptsShape // a subscript and a superscript on one base
	rootShape
	roundShape
	smallRoundShape
	barsShape
	floorShape
	ceilShape
)

// typesetter makes the choices that LaTeX and MathML share.
type typesetter struct {
	markup
	out     strings.Builder
	defined string // the sequence of the recurrence being written
}

func typeset(e *Expr, m markup) string {
	t := typesetter{markup: m}
	if e.isDefinition() {
		t.definition(e.Recurrence())
	} else {
		t.write(e, false)
	}
	return t.out.String()
}

func (t *typesetter) put(text string) { t.out.WriteString(text) }

// part returns the step that writes e as a closed part of a shape.
func (t *typesetter) part(e *Expr) func() { return func() { t.write(e, false) } }

func (t *typesetter) text(text string) func() { return func() { t.put(text) } }

func (t *typesetter) draw(s shape, parts ...func()) {
	layout := t.layout(s)
	for i, part := range parts {
		t.put(layout[i])
		part()
	}
	t.put(layout[len(layout)-1])
}

// write writes e; followed says that more of the same row comes after it.
func (t *typesetter) write(e *Expr, followed bool) {
	if !e.isNegated() {
		t.unsigned(e, followed)
		return
	}
	rest := e.unsigned()
	t.draw(negativeSign)
	t.bracketIf(rest.isAdditive() || rest.isNegated(), rest, followed)
}

// unsigned writes e, which is known not to start with a minus sign. Asking again at each
// level of a long quotient would take quadratic time.
func (t *typesetter) unsigned(e *Expr, followed bool) {
	switch e.op {
	case OpNumber:
		t.put(t.number(numberText(e.number)))
	case OpSymbol:
		t.put(t.name(spell(e.name)))
	case OpSequence:
		t.sequence(e)
	case OpE, OpPi:
		t.put(t.name(spell(e.op.String())))
	case OpEulerGamma:
		t.put(t.name(spell(eulerName)))
	case OpAdd, OpSub:
		t.terms(e, followed)
	case OpMul:
		t.product(e.appendFactors(nil), followed)
	case OpDiv:
		t.draw(fractionShape, func() { t.unsigned(e.args[0], false) }, t.part(e.args[1]))
	case OpPow:
		t.power(e)
	case OpInfinity:
		t.draw(infinitySign)
	case OpSum:
		t.large(sumShape, e, followed)
	case OpProd:
		t.large(productShape, e, followed)
	case OpRecurrence:
		t.put(t.function(e.op.String()))
		t.draw(roundShape, func() { t.definition(e.Recurrence()) })
		t.list(e.args[2])
	default:
		t.call(e)
	}
}

func (t *typesetter) definition(r Recurrence) {
	outer := t.defined
	t.defined = r.Name()
	for i, c := range r.comparisons() {
		if i > 0 {
			t.draw(commaSign)
		}
		t.write(c.Left, false)
		t.put(t.relation(c.Relation))
		t.write(c.Right, false)
	}
	t.defined = outer
}

func (t *typesetter) call(e *Expr) {
	arg := e.args[0]
	name, lettered := e.op.functionLetter()
	switch {
	case lettered:
		t.put(t.name(spell(name)))
		t.list(arg)
	case e.op == OpSqrt:
		t.draw(rootShape, t.part(arg))
	case e.op == OpAbs:
		t.draw(barsShape, t.part(arg))
	case e.op == OpFloor:
		t.draw(floorShape, t.part(arg))
	case e.op == OpCeil:
		t.draw(ceilShape, t.part(arg))
	case e.op == OpBinomial:
		t.draw(binomialShape, t.part(arg), t.part(e.args[1]))
	case e.op.isFactorial():
		t.base(arg)
		if t.draw(factorialSign); e.op == OpDoubleFactorial {
			t.draw(factorialSign)
		}
	case e.isStarred():
		if log, star := t.text(t.function("log")), func() { t.draw(starSign) }; e.args[1].op == OpE {
			t.draw(powerShape, log, star)
		} else {
			t.draw(scriptsShape, log, t.part(e.args[1]), star)
		}
		t.argument(e)
	case e.op.isLogOrTrig():
		t.put(t.function(e.op.String()))
		t.argument(e)
	case e.op == OpHarmonic && arg.isSymbol("n"):
		t.put(t.name(spell("H_n")))
	default:
		name, args := e.asCall()
		t.put(t.function(name))
		t.list(args...)
	}
}

func (t *typesetter) argument(call *Expr) {
	if call.takesBareArgument() {
		t.draw(application)
		t.write(call.args[0], true)
	} else {
		t.list(call.args[0])
	}
}

// list writes its arguments in one pair of brackets.
func (t *typesetter) list(args ...*Expr) {
	brackets := roundShape
	if len(args) == 1 && args[0].isLow(3) {
		brackets = smallRoundShape
	}
	t.draw(brackets, func() {
		for i, arg := range args {
			if i > 0 {
				t.draw(commaSign)
			}
			t.write(arg, false)
		}
	})
}

// isLow reports whether e is sure to fit in brackets of ordinary height, looking depth levels down.
func (e *Expr) isLow(depth int) bool {
	if e.isLeaf() {
		return true
	}
	flat := e.isAdditive() || e.op == OpMul || e.op == OpNeg || e.op == OpLog
	return depth > 0 && flat && e.args[0].isLow(depth-1) && (len(e.args) == 1 || e.args[1].isLow(depth-1))
}

func (t *typesetter) bracketIf(needed bool, e *Expr, followed bool) {
	if needed {
		t.list(e)
	} else {
		t.write(e, followed)
	}
}

func (t *typesetter) sequence(e *Expr) {
	name, plain := e.sequenceSymbol()
	switch {
	case e.isCalledSequence(t.defined):
		t.put(t.name(spell(e.name)))
		t.list(e.args[0])
	case plain:
		t.put(t.name(spell(name)))
	default:
		t.draw(subscriptShape, t.text(t.name(spell(e.name))), t.part(e.args[0]))
	}
}

func (t *typesetter) terms(e *Expr, followed bool) {
	t.write(e.args[0], true)
	if e.op == OpAdd {
		t.draw(plusSign)
	} else {
		t.draw(minusSign)
	}
	t.bracketIf(e.args[1].isAdditive() || e.args[1].isNegated(), e.args[1], followed)
}

func (t *typesetter) product(factors []*Expr, followed bool) {
	for i, factor := range factors {
		switch {
		case i == 0 && !factor.isAdditive():
			t.unsigned(factor, true)
			continue
		case i == 0:
		case needsDot(factors[i-1], factor):
			t.draw(dotSign)
		default:
			t.draw(unwrittenProduct)
		}
		t.bracketIf(factor.isAdditive() || factor.isNegated(), factor, followed || i < len(factors)-1)
	}
}

// needsDot reports whether two factors side by side would read as something other than a product.
func needsDot(left, right *Expr) bool {
	if left.isFunctionPower() {
		left = left.args[0]
	}
	if left.takesBareArgument() {
		return true
	}
	if left.op == OpPow && left.args[0].name != "" && left.args[1].op == OpSymbol && left.args[1].name == "T" { // no transpose
		return true
	}
	closed := left.op == OpNumber || left.op == OpDiv || left.isAdditive()
	if right.op == OpPow && !right.isFunctionPower() || right.op.isFactorial() {
		if right = right.args[0]; right.isOpenBase() {
			return !closed
		}
	}
	if right.isAdditive() || right.isNegated() || right.op.isLarge() {
		return !closed && !right.op.isLarge() || left.op != OpDiv && right.op.isLarge()
	}
	return right.op == OpNumber || right.op == OpDiv
}

func (t *typesetter) power(e *Expr) {
	base, exponent := e.args[0], e.args[1]
	if e.isFunctionPower() {
		t.draw(powerShape, t.text(t.function(base.op.String())), t.part(exponent))
		t.argument(base)
		return
	}
	if e.looksLikeTwoIndices() {
		t.draw(powerShape, func() { t.list(base) }, func() { t.exponent(exponent) })
		return
	}
	t.draw(powerShape, func() { t.base(base) }, func() { t.exponent(exponent) })
}

// exponent writes a simple fraction with a slash, which is easier to read in small type.
func (t *typesetter) exponent(e *Expr) {
	if e.op == OpDiv && e.args[1].isLeaf() && (e.args[0].isLeaf() || e.args[0].op == OpNeg && e.args[0].args[0].isLeaf()) {
		t.write(e.args[0], true)
		t.draw(slashSign)
		e = e.args[1]
	}
	t.write(e, false)
}

func (t *typesetter) base(e *Expr) {
	t.bracketIf(e.isOpenBase() || e.looksLikeBinomial(t.defined), e, true)
}

// isOpenBase reports whether e needs brackets under a power or a factorial sign.
func (e *Expr) isOpenBase() bool {
	switch e.op {
	case OpNumber:
		return !e.isPlain()
	case OpSymbol, OpSequence:
		return strings.Contains(e.name, "_prime") || strings.Contains(e.name, "_star")
	}
	return e.op.isArithmetic() || e.isOpenFunction()
}

func (t *typesetter) large(s shape, e *Expr, followed bool) {
	if followed {
		t.list(e)
		return
	}
	term := e.args[0]
	t.draw(s, func() {
		t.write(e.args[1], true)
		t.draw(equalsSign)
		t.write(e.args[2], false)
	}, t.part(e.args[3]))
	t.bracketIf(e.hasOpenTerm(), term, false)
}
