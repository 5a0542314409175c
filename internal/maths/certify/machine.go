// Package certify encloses the values of expressions. It is the machinery behind eval and threshold.
//
// A value is an exact rational while that stays short, and an interval otherwise. Where an
// interval cannot settle a question (is this 0? which side of an integer?), package exact is
// asked for an identity, and failing that the precision is doubled. All of it draws on a budget
// that counts operations, weighted by their precision, so every computer gives the same answer.
package certify

import (
	"context"
	"math/big"
	"math/bits"
	"sync/atomic"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

const (
	// cancellationBits is how far the precision may rise above what was asked for.
	cancellationBits = 40000
	// hopelessBits takes its place once a magnitude is out of range, which no precision mends.
	hopelessBits = 1000
)

// Machine evaluates expressions on one budget. It is not safe for concurrent use.
type Machine struct {
	ctx  context.Context
	work int64 // what is left
	// shared is what is left to all the machines of the context; nil if there is no such limit.
	shared *atomic.Int64

	prec        interval.Prec
	productCost int64
	clock       uint64
	boundAt     []uint64 // for each variable
	ranging     uint64   // the variables that stand for a whole interval
	obstacle    *Failure // why some enclosure at this precision is wide
	stalled     bool     // the obstacle is one that no precision mends

	memory
}

// memory holds what is dear to work out and is asked for again.
type memory struct {
	rules          map[int]quadratureRule
	eulerGammaPaid interval.Prec
	lastZeta       *knownZeta
}

// New returns a machine with the budget for one question that needs about prec bits.
func New(ctx context.Context, prec interval.Prec) *Machine {
	shared, _ := ctx.Value(sharedKey{}).(*atomic.Int64)
	return &Machine{ctx: ctx, work: budget(prec), shared: shared, clock: 1}
}

// Estimate is what is known of a value at one precision. It lasts only for the call that is given it.
type Estimate struct {
	machine *Machine
	root    *node
}

// Prec returns the working precision.
func (e Estimate) Prec() interval.Prec { return e.machine.prec }

// Box encloses the value.
func (e Estimate) Box() interval.Interval { return e.machine.box(e.machine.eval(e.root)) }

// Tighten looks for identities that narrow the Box.
func (e Estimate) Tighten() { e.machine.tighten(e.root) }

// Exact returns the value if it is proved to be rational, and else nil. It must not be changed.
func (e Estimate) Exact() *big.Rat { return e.machine.tighten(e.root).rat }

// Compare returns the sign of the value minus r, if it can be proved at this precision.
func (e Estimate) Compare(r *big.Rat) (sign int, known bool) {
	m := e.machine
	if exact := m.eval(e.root).rat; exact != nil {
		return exact.Cmp(r), true
	}
	return m.sign(newNode(expr.OpSub, e.root.source, e.root, literal(value{rat: r}, nil)))
}

// Refine evaluates e at precisions from prec upwards until enough is satisfied. The error is
// a *Failure, whose text is doubt if no part of e is to blame, or that of the context.
func (m *Machine) Refine(e *expr.Expr, values map[string]*expr.Expr, prec interval.Prec, doubt string, enough func(Estimate) bool) (err error) {
	defer guard(&err)
	m.refine(m.compile(e, values, newScope()), prec, doubt, enough)
	return nil
}

func (m *Machine) refine(root *node, start interval.Prec, doubt string, enough func(Estimate) bool) {
	var last *Failure
	defer func() {
		// Work that runs out on a retry is less to the point than the reason for the retry.
		if cause := recover(); cause != nil {
			if failure, ok := cause.(*Failure); ok && failure.Cause == Exhausted && last != nil {
				cause = last
			}
			panic(cause)
		}
	}()
	for prec, ceiling := start, start+cancellationBits; ; prec = min(2*prec, ceiling) {
		m.setPrec(prec)
		m.obstacle, m.stalled = nil, false
		done := false
		failure := attempt(func() { done = enough(Estimate{m, root}) })
		switch {
		case done:
			return
		case failure != nil && failure.Cause != Unproved:
			panic(failure)
		case m.obstacle != nil && (failure == nil || m.obstacle.Cause == TooLarge):
			last = m.obstacle
		case failure != nil:
			last = failure
		default:
			last = &Failure{Cause: Unproved, at: root.source, text: doubt}
		}
		if m.stalled {
			panic(m.obstacle)
		}
		if prec >= ceiling || last.Cause == TooLarge && prec >= start+hopelessBits {
			panic(last)
		}
	}
}

// note records why an enclosure is wide, in case that turns out to matter.
func (m *Machine) note(cause Cause, at *node, text string) {
	if m.obstacle == nil || cause == TooLarge && m.obstacle.Cause != TooLarge {
		m.obstacle = &Failure{Cause: cause, at: at.source, text: text}
	}
}

// stall records why an enclosure is wide, where a higher precision would not narrow it.
func (m *Machine) stall(at *node, text string) {
	m.obstacle, m.stalled = &Failure{Cause: Unproved, at: at.source, text: text}, true
}

// bind gives a variable a value. A value that is not exact stands for all of its interval.
func (m *Machine) bind(variable *node, v value) {
	m.clock++
	variable.value = v
	if m.boundAt == nil {
		m.boundAt = make([]uint64, maxVariables)
	}
	m.boundAt[bits.TrailingZeros64(variable.uses)] = m.clock
	m.ranging &^= variable.uses
	if v.rat == nil {
		m.ranging |= variable.uses
	}
}

// unchanged reports whether some variables have kept their values since a time, which is 0 for never.
// The innermost one tells, as it is always bound again after an outer one.
func (m *Machine) unchanged(variables, since uint64) bool {
	return since != 0 && (variables == 0 || since >= m.boundAt[bits.Len64(variables)-1])
}

// eval returns the value of n. It is computed again only if the precision has risen or a variable has changed.
func (m *Machine) eval(n *node) value {
	if n.op == expr.OpNumber || n.op == expr.OpSymbol {
		return n.value
	}
	if !m.unchanged(n.uses, n.time) || n.prec < m.prec && n.value.rat == nil {
		n.value = m.compute(n)
		n.prec, n.time, n.tightened = m.prec, m.clock, false
	}
	return n.value
}

// at returns the value of n where variable is v.
func (m *Machine) at(n, variable *node, v value) value {
	m.bind(variable, v)
	return m.eval(n)
}
