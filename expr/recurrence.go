package expr

import "slices"

// A Recurrence defines a sequence by its own earlier values, as T(n) = 2T(n/2) + n does.
type Recurrence struct {
	// Left holds the sequence that is defined, such as T(n) or a(t+1). Right holds it too.
	Left, Right *Expr
	// Relation is Equal, or an inequality where the recurrence only bounds the sequence.
	Relation Relation
	// Index is the name that runs in Left and Right.
	Index string
	// At says which member of the sequence is meant. As written by a user, it is the index itself.
	At     *Expr
	Starts []Start
}

// A Start is a given member of a sequence, such as T(1) = 1.
type Start struct{ At, Value *Expr }

// Name returns the name of the sequence that is defined, or "" if Left holds none.
func (r Recurrence) Name() string {
	var name string
	r.Left.Any(func(e *Expr) bool {
		if e.op == OpSequence {
			name = e.name
		}
		return name != ""
	})
	return name
}

// Expr returns the member At of the sequence, as a node that may stand wherever a value may.
func (r Recurrence) Expr() *Expr {
	args := []*Expr{Sub(r.Left, r.Right), Symbol(r.Index), r.At}
	for _, start := range r.Starts {
		args = append(args, start.At, start.Value)
	}
	return &Expr{op: OpRecurrence, relation: r.Relation, args: args}
}

// Recurrence returns the parts of a node whose Op is OpRecurrence.
func (e *Expr) Recurrence() Recurrence {
	sides := e.args[0].args
	r := Recurrence{Left: sides[0], Right: sides[1], Relation: e.relation, Index: e.args[1].name, At: e.args[2]}
	for start := range slices.Chunk(e.args[3:], 2) {
		r.Starts = append(r.Starts, Start{At: start[0], Value: start[1]})
	}
	return r
}

// comparisons returns the recurrence and then its starting values, as they are written.
func (r Recurrence) comparisons() Clause {
	clause := Clause{{r.Left, r.Relation, r.Right}}
	for _, start := range r.Starts {
		clause = append(clause, Comparison{Sequence(r.Name(), start.At), Equal, start.Value})
	}
	return clause
}
