// Package certify encloses the values of expressions. It is the machinery behind eval and threshold.
//
// A value is an exact rational while that stays short, and an interval otherwise. Where an
// interval cannot settle a question (is this 0? which side of an integer?), package exact is
// asked for an identity, and failing that the precision is doubled. All of it draws on a budget
// that counts operations, weighted by their precision, so every computer gives the same answer.
//
// Where there is no enclosure, an [exact.Failure] unwinds to the caller. An Obstacle may go away at a
// higher precision or on a narrower range, and Spent is the end of the budget or of the context.
package certify

import (
	"context"
	"math/big"
	"math/bits"
	"sync/atomic"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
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
	*resources

	prec        interval.Prec
	productCost int64
	clock       uint64
	boundAt     []uint64       // for each variable
	ranging     uint64         // the variables that stand for a whole interval
	obstacle    *exact.Failure // why some enclosure at this precision is wide
	stalled     bool           // the obstacle is one that no precision mends
}

// resources is a budget, and what was dear to work out on it and is asked for again.
type resources struct {
	ctx  context.Context
	work int64 // what is left
	// shared is what is left to all the machines of the context; nil if there is no such limit.
	shared *atomic.Int64

	rules          map[int]quadratureRule
	eulerGammaPaid interval.Prec
	lastZeta       *knownZeta
}

// New returns a machine with the budget for one question that needs about prec bits.
func New(ctx context.Context, prec interval.Prec) *Machine {
	shared, _ := ctx.Value(sharedKey{}).(*atomic.Int64)
	return &Machine{resources: &resources{ctx: ctx, work: budget(prec), shared: shared}, clock: 1}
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

// Tighten looks for identities that narrow the Box. It returns the value if that is proved to be
// rational, which must not be changed, and else nil.
func (e Estimate) Tighten() *big.Rat { return e.machine.tighten(e.root).rat }

// Compare returns the sign of the value minus r, if it can be proved at this precision.
func (e Estimate) Compare(r *big.Rat) (sign int, known bool) {
	m := e.machine
	if rat := m.eval(e.root).rat; rat != nil {
		return rat.Cmp(r), true
	}
	return m.sign(newNode(expr.OpSub, e.root.source, e.root, literal(value{rat: r}, nil)))
}

// Refine evaluates e at precisions from prec upwards until enough is satisfied. If it never is, and no
// part of e is to blame, doubt is the reason of the failure.
func (m *Machine) Refine(e *expr.Expr, values map[string]*expr.Expr, prec interval.Prec, doubt string, enough func(Estimate) bool) {
	m.refine(m.compile(e, values, newScope()), prec, doubt, enough)
}

func (m *Machine) refine(root *node, start interval.Prec, doubt string, enough func(Estimate) bool) {
	var last *exact.Failure
	for prec, ceiling := start, start+cancellationBits; ; prec = min(2*prec, ceiling) {
		m.setPrec(prec)
		m.obstacle, m.stalled = nil, false
		done := false
		failure := exact.Try(func() { done = enough(Estimate{m, root}) })
		switch {
		case done:
			return
		case failure != nil && failure.Kind == exact.Spent && last != nil:
			// Work that runs out on a retry is less to the point than the reason for the retry.
			panic(last)
		case failure != nil && failure.Kind != exact.Obstacle:
			panic(failure)
		case m.obstacle != nil && (failure == nil || m.obstacle.Kind == exact.TooLarge):
			last = m.obstacle
		case failure != nil:
			last = failure
		default:
			last = &exact.Failure{Kind: exact.Obstacle, About: root.source, Reason: doubt}
		}
		if m.stalled {
			panic(m.obstacle)
		}
		if prec >= ceiling || last.Kind == exact.TooLarge && prec >= start+hopelessBits {
			panic(last)
		}
	}
}

// note records why an enclosure is wide, in case that turns out to matter.
func (m *Machine) note(kind exact.FailureKind, at *node, text string) {
	if m.obstacle == nil || kind == exact.TooLarge && m.obstacle.Kind != exact.TooLarge {
		m.obstacle = &exact.Failure{Kind: kind, About: at.source, Reason: text}
	}
}

// stall records why an enclosure is wide, where a higher precision would not narrow it.
func (m *Machine) stall(at *node, text string) {
	m.obstacle, m.stalled = &exact.Failure{Kind: exact.Obstacle, About: at.source, Reason: text}, true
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
