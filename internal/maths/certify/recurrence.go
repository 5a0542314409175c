package certify

import (
	"fmt"
	"math/big"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxMembers bounds the members of a sequence that are worked out for one value, and with them the memory.
const maxMembers = 250_000

// sequence is a compiled recurrence, with the members that are known so far.
type sequence struct {
	name   string
	source *expr.Expr
	uses   uint64 // the variables from outside on which it depends
	// The member at slope·index + offset is top/bottom.
	index, slope, offset, top, bottom *node
	starts                            [][2]*node

	members map[string]value
	least   *big.Int // the position of the first start
	prec    interval.Prec
	time    uint64
	// working is the position of the member being worked out, or nil.
	working *big.Int
}

// wanted is the panic of a rule that needs a member which is not known yet.
type wanted struct {
	of       *sequence
	position *big.Int
}

func (q *sequence) member(source *expr.Expr, position *node) *node {
	n := newNode(expr.OpSequence, source, position)
	n.sequence, n.uses = q, n.uses|q.uses
	return n
}

func (q *sequence) fail(kind exact.FailureKind, format string, args ...any) {
	fail(kind, q.source, fmt.Sprintf(format, args...))
}

func (c *compiler) recurrence(e *expr.Expr, in *scope) *node {
	r := e.Recurrence()
	q := &sequence{name: r.Name(), source: e}
	switch {
	case r.Relation != expr.Equal:
		q.fail(exact.Undefined, "an inequality only bounds %s, and gives it no one value", q.name)
	case len(r.Starts) == 0:
		q.fail(exact.Undefined, "%s has no starting value: give one, as in %[1]s(1) = 1", q.name)
	}
	// Each member within the rule depends on what the rule does, which is known only afterwards.
	if c.define(q, r, in); q.uses != 0 {
		c.define(q, r, in)
	}
	return q.member(e, c.compile(r.At, in))
}

func (c *compiler) define(q *sequence, r expr.Recurrence, in *scope) {
	inside := in.with(r.Index, expr.Symbol(r.Index))
	inside.sequence, q.index, q.starts = q, inside.variable, nil
	head, plain := c.latest(q, r.Left, inside), shape.Plain()
	slope, offset, linear := plain.Linear(plain.Of(head.Arg(0)), r.Index)
	if !linear {
		fail(exact.Undefined, head, "the index of %s, on the left of a recurrence, must rise in equal steps")
	}
	top, bottom := r.Right, expr.Int(1)
	if r.Left != head || r.Right.Any(head.Equal) {
		top, bottom = solved(expr.Sub(r.Left, r.Right), head)
	}
	q.slope, q.offset = c.compile(slope.Expr(), inside), c.compile(offset.Expr(), inside)
	q.top, q.bottom = c.compile(top, inside), c.compile(bottom, inside)
	uses := q.slope.uses | q.offset.uses | q.top.uses | q.bottom.uses
	for _, start := range r.Starts {
		position, given := c.compile(start.At, in), c.compile(start.Value, in)
		q.starts, uses = append(q.starts, [2]*node{position, given}), uses|position.uses|given.uses
	}
	q.uses = uses & (q.index.uses - 1)
}

// solved returns the value of member at which difference is 0, as a quotient.
func solved(difference, member *expr.Expr) (top, bottom *expr.Expr) {
	const unknown = "?" // no user can write it
	slope, offset, linear := shape.Plain().Linear(shape.Plain().Of(op.Replaced(difference, member, expr.Symbol(unknown))), unknown)
	if !linear {
		fail(exact.Undefined, member, "the recurrence must be solved for %s")
	}
	return offset.Neg().Expr(), slope.Expr()
}

// latest returns the member in left that lies furthest on.
func (c *compiler) latest(q *sequence, left *expr.Expr, inside *scope) (head *expr.Expr) {
	const farOut = 1 << 20
	var furthest *big.Rat
	left.Replace(func(e *expr.Expr) *expr.Expr {
		switch {
		case e.Op() == expr.OpSequence && e.Name() == q.name:
			position := c.compile(e.Arg(0), inside)
			if position.uses != q.index.uses {
				return e
			}
			if at := c.machine.at(position, q.index, small(farOut)).rat; at != nil && (furthest == nil || at.Cmp(furthest) > 0) {
				head, furthest = e, at
			}
		case !e.Op().IsBinder():
			return nil
		}
		return e
	})
	if head == nil {
		q.fail(exact.Undefined, "the left side of %%s defines no member of %s", q.name)
	}
	return head
}

// member evaluates a member of a sequence. Members wait for earlier ones on a list and not on the
// stack, so a chain may be long.
func (m *Machine) member(n *node) value {
	q, position := n.sequence, m.positionOf(n.sequence, n.args[0])
	if q.working == nil && (q.prec < m.prec || !m.unchanged(q.uses, q.time)) {
		m.start(q)
	}
	if known, found := q.members[position.String()]; found {
		return known
	}
	switch {
	case position.Cmp(q.least) < 0:
		q.fail(exact.Undefined, "%s(%v) is needed, and is not among the starting values", q.name, position)
	case q.working != nil && position.Cmp(q.working) >= 0:
		q.fail(exact.Undefined, "%s(%v) needs a starting value, since the recurrence gives it in terms of %[1]s(%[3]v)", q.name, q.working, position)
	case q.working != nil:
		panic(wanted{q, position})
	}
	for waiting := []*big.Int{position}; len(waiting) > 0; {
		if len(waiting)+len(q.members) > maxMembers {
			q.fail(exact.TooLarge, "%s(%v) needs more than %d earlier members", q.name, position, maxMembers)
		}
		if earlier := m.workOut(q, waiting[len(waiting)-1]); earlier != nil {
			waiting = append(waiting, earlier)
		} else {
			waiting = waiting[:len(waiting)-1]
		}
	}
	return q.members[position.String()]
}

func (m *Machine) positionOf(q *sequence, position *node) *big.Int {
	v := m.tighten(position)
	switch {
	case v.integer() != nil:
	case v.rat != nil:
		q.fail(exact.Undefined, "%s(%s) is needed, but a sequence has whole indices only: round them with floor or ceil", q.name, v.rat.RatString())
	case !mayBeInteger(v.box):
		fail(exact.Undefined, position.source, "the index %s is not a whole number: round it with floor or ceil")
	default:
		fail(exact.Obstacle, position.source, "the index %s cannot be told from an integer")
	}
	return v.integer()
}

// start forgets all members but the given ones.
func (m *Machine) start(q *sequence) {
	q.members, q.least, q.time = map[string]value{}, nil, 0
	for _, start := range q.starts {
		position, given := m.positionOf(q, start[0]), m.eval(start[1])
		if other, found := q.members[position.String()]; found && !other.equals(given) {
			q.fail(exact.Undefined, "%s(%v) is given twice", q.name, position)
		}
		if q.members[position.String()] = given; q.least == nil || position.Cmp(q.least) < 0 {
			q.least = position
		}
	}
	q.prec, q.time = m.prec, m.clock
}

// workOut stores the member at position, or returns the position of an earlier one that is needed first.
func (m *Machine) workOut(q *sequence, position *big.Int) (earlier *big.Int) {
	defer func() {
		q.working = nil
		cause := recover()
		if want, ok := cause.(wanted); ok && want.of == q {
			earlier = want.position
		} else if cause != nil {
			panic(cause)
		}
	}()
	q.working = position
	index := m.sub(integer(position), m.eval(q.offset))
	if slope := m.eval(q.slope); !slope.is(1) {
		index = m.div(index, m.nonZero(q.slope, q.slope))
	}
	if index.integer() == nil || m.at(q.bottom, q.index, index).is(0) {
		q.fail(exact.Undefined, "%s(%v) is needed, and the recurrence does not define it", q.name, position)
	}
	member := m.eval(q.top)
	if bottom := m.eval(q.bottom); !bottom.is(1) {
		member = m.div(member, bottom)
	}
	q.members[position.String()] = member
	return nil
}
