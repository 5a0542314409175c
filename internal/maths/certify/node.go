package certify

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxVariables bounds the nesting of binders: each variable in scope has a bit of node.uses.
const maxVariables = 64

// node is an expression with its names resolved, and the value that it last had.
// An OpSymbol is a variable, and an OpNumber has its value from the start.
type node struct {
	op     expr.Op
	args   []*node
	source *expr.Expr
	uses   uint64 // the variables on which it depends

	value     value
	prec      interval.Prec
	time      uint64 // when value was set; 0 if never
	tightened bool

	binding  *binding  // of a sum or product
	sequence *sequence // of a member of one
}

func newNode(kind expr.Op, source *expr.Expr, args ...*node) *node {
	n := &node{op: kind, source: source, args: args}
	for _, arg := range args {
		n.uses |= arg.uses
	}
	if kind.IsBinder() {
		n.uses &^= args[1].uses
	}
	return n
}

func literal(v value, source *expr.Expr) *node {
	return &node{op: expr.OpNumber, source: source, value: v}
}

func (n *node) dependsOn(variable *node) bool { return n.uses&variable.uses != 0 }

// scope is where a tree is compiled. It has one variable more than its parent.
type scope struct {
	parent   *scope
	name     string
	variable *node
	sequence *sequence // whose index the variable is, if it is one
	compiled map[*expr.Expr]*node
}

func (s *scope) with(name string, source *expr.Expr) *scope {
	bit := uint64(1)
	if s.variable != nil {
		bit = s.variable.uses << 1
	}
	if bit == 0 {
		fail(exact.TooLarge, nil, "sums, products and recurrences are nested too deeply")
	}
	variable := &node{op: expr.OpSymbol, source: source, uses: bit}
	return &scope{parent: s, name: name, variable: variable, compiled: map[*expr.Expr]*node{}}
}

// compiler resolves names. A node that the tree shares is compiled, and so evaluated, once.
type compiler struct {
	machine   *Machine
	values    map[string]*expr.Expr
	expanding map[string]bool
}

func (m *Machine) compile(e *expr.Expr, values map[string]*expr.Expr, in *scope) *node {
	c := compiler{machine: m, values: values, expanding: map[string]bool{}}
	return c.compile(e, in)
}

func newScope() *scope { return &scope{compiled: make(map[*expr.Expr]*node, 28)} }

func (c *compiler) compile(e *expr.Expr, in *scope) *node {
	n := in.compiled[e]
	if n == nil {
		c.machine.charge(nodeCost)
		n = c.build(e, in)
		in.compiled[e] = n
	}
	return n
}

func (c *compiler) build(e *expr.Expr, in *scope) *node {
	if err := op.CheckNode(e); err != nil {
		fail(exact.Undefined, nil, err.Error())
	}
	switch kind := e.Op(); {
	case kind == expr.OpNumber:
		return decimalNode(e)
	case kind == expr.OpSymbol, kind == expr.OpSequence:
		return c.resolve(e, in)
	case kind.IsClass():
		fail(exact.Undefined, e, "%s stands for a whole class of functions, and has no one value")
	case kind == expr.OpRecurrence:
		return c.recurrence(e, in)
	case kind.IsBinder():
		return c.binder(e, in)
	case kind == expr.OpDoubleFactorial:
		return newNode(kind, e, c.compile(e.Arg(0), in), c.compile(shape.DoubleFactorial(e.Arg(0)), in))
	}
	args := make([]*node, len(e.Args()))
	for i, arg := range e.Args() {
		args[i] = c.compile(arg, in)
	}
	return newNode(e.Op(), e, args...)
}

// binder compiles a sum or a product, with its limits rounded inwards.
func (c *compiler) binder(e *expr.Expr, in *scope) *node {
	inside, upper := in.with(e.Arg(1).Name(), e.Arg(1)), newNode(expr.OpInfinity, e.Arg(3))
	if e.Arg(3).Op() != expr.OpInfinity {
		upper = newNode(expr.OpFloor, e.Arg(3), c.compile(e.Arg(3), in))
	}
	n := newNode(e.Op(), e, c.compile(e.Arg(0), inside), inside.variable, newNode(expr.OpCeil, e.Arg(2), c.compile(e.Arg(2), in)), upper)
	n.binding = &binding{compiler: c, scope: inside}
	return n
}

func (c *compiler) resolve(e *expr.Expr, in *scope) *node {
	name := e.Name()
	for s := in; s != nil; s = s.parent {
		switch {
		case e.Op() == expr.OpSymbol && s.name == name:
			return s.variable
		case e.Op() == expr.OpSequence && s.sequence != nil && s.sequence.name == name:
			return s.sequence.member(e, c.compile(e.Arg(0), in))
		}
	}
	switch {
	case c.values[name] == nil && e.Op() == expr.OpSequence:
		fail(exact.Undefined, e, "%s is an unknown sequence, and has no value")
	case c.values[name] == nil:
		fail(exact.Undefined, e, "%s has no value")
	case c.expanding[name]:
		fail(exact.Undefined, e, "the value of %s refers to itself")
	}
	c.expanding[name] = true
	defer delete(c.expanding, name)
	return c.compile(c.values[name], in)
}

// decimalNode writes out a literal, unless it is one like 1e999999999.
func decimalNode(e *expr.Expr) *node {
	const mostZeros = 1200
	digits, zeros := e.Decimal().Coefficient(), int64(e.Decimal().Exponent())
	if zeros == 0 {
		return literal(integer(digits), e)
	}
	if max(zeros, -zeros) > mostZeros {
		scale := newNode(expr.OpPow, e, literal(small(10), e), literal(small(zeros), e))
		return newNode(expr.OpMul, e, literal(integer(digits), e), scale)
	}
	return literal(value{rat: e.Decimal().Rat()}, e)
}
