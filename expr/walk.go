package expr

import (
	"maps"
	"slices"
)

// Any reports whether match holds for e or for any node below it.
func (e *Expr) Any(match func(*Expr) bool) bool {
	if match(e) {
		return true
	}
	for _, arg := range e.args {
		if arg.Any(match) {
			return true
		}
	}
	return false
}

// Has reports whether name occurs in e as a sequence, or as a symbol that nothing binds.
func (e *Expr) Has(name string) bool {
	if e.name == name {
		return true
	}
	for _, arg := range e.argsSeeing(name) {
		if arg.Has(name) {
			return true
		}
	}
	return false
}

// argsSeeing returns the arguments in which name keeps its outer meaning.
func (e *Expr) argsSeeing(name string) []*Expr {
	if slices.Contains(e.bound(), name) {
		return e.args[2:]
	}
	return e.args
}

// bound returns the names to which e gives a meaning of its own in its first two arguments.
func (e *Expr) bound() []string {
	switch {
	case e.op == OpRecurrence:
		return []string{e.args[1].name, e.Recurrence().Name()}
	case e.op.IsBinder():
		return []string{e.args[1].name}
	}
	return nil
}

// Names returns, sorted, the symbols that nothing binds. Names of sequences are not among them.
func (e *Expr) Names() []string {
	names := e.appendNames(nil, nil)
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *Expr) appendNames(names, bound []string) []string {
	args := e.args
	switch {
	case e.op == OpSymbol && !slices.Contains(bound, e.name):
		return append(names, e.name)
	case e.op.IsBinder():
		names = args[0].appendNames(names, append(bound, args[1].name))
		args = args[2:]
	}
	for _, arg := range args {
		names = arg.appendNames(names, bound)
	}
	return names
}

// Replace returns e with each outermost node for which replacement returns a tree swapped
// for that tree. Parts that do not change are shared with e.
func (e *Expr) Replace(replacement func(*Expr) *Expr) *Expr {
	if replaced := replacement(e); replaced != nil {
		return replaced
	}
	return e.mapArgs(func(_ int, arg *Expr) *Expr { return arg.Replace(replacement) })
}

// Substitute replaces, all at once, the free symbols and the sequences that values names.
// A value may hold the index of a sum around the symbol, which is how eta_t becomes c/t.
func (e *Expr) Substitute(values map[string]*Expr) *Expr {
	if value, found := values[e.name]; found && e.name != "" {
		return value
	}
	inside := values
	for _, name := range e.bound() {
		if values[name] != nil {
			inside = maps.Clone(inside)
			delete(inside, name)
		}
	}
	return e.mapArgs(func(i int, arg *Expr) *Expr {
		if i < 2 {
			return arg.Substitute(inside)
		}
		return arg.Substitute(values)
	})
}

func (e *Expr) mapArgs(change func(int, *Expr) *Expr) *Expr {
	result := e
	for i, arg := range e.args {
		changed := change(i, arg)
		if changed == arg {
			continue
		}
		if result == e {
			result = &Expr{op: e.op, relation: e.relation, name: e.name, args: slices.Clone(e.args)}
		}
		result.args[i] = changed
	}
	return result
}
