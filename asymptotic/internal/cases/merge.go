package cases

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// anyGroup marks a region that may be counted with any group, since the question makes no sense there.
const anyGroup = -1

// cube holds, for each comparison that was split on, the relations that it allows.
type cube []expr.Relation

// merger restates a partition of the parameters with few and short clauses.
type merger struct {
	Oracle
	tests  []expr.Comparison
	leaves []cube
	known  map[string]bool // whether a cube is possible
}

func newMerger(oracle Oracle, regions []expr.Clause) *merger {
	m := &merger{Oracle: oracle, known: map[string]bool{}}
	place := func(c expr.Comparison) int {
		return slices.IndexFunc(m.tests, func(test expr.Comparison) bool { return SameSides(test, c) })
	}
	for _, c := range slices.Concat(regions...) {
		if place(c) < 0 {
			m.tests = append(m.tests, c)
		}
	}
	for _, clause := range regions {
		leaf := cube(slices.Repeat([]expr.Relation{op.AnySign}, len(m.tests)))
		for _, c := range clause {
			leaf[place(c)] &= c.Relation
		}
		// With what follows for the other comparisons, a > b and b > 1/2 can become a > 1/2 and b > 1/2.
		m.Imply(m.clause(leaf), m.tests, leaf)
		m.leaves = append(m.leaves, leaf)
	}
	return m
}

// inhabited reports false only if no values lie in the cube.
func (m *merger) inhabited(c cube) bool {
	key := make([]byte, len(c))
	for i, allowed := range c {
		key[i] = byte(allowed)
	}
	possible, seen := m.known[string(key)]
	if !seen {
		possible = m.Possible(m.clause(c))
		m.known[string(key)] = possible
	}
	return possible
}

func (m *merger) clause(c cube) expr.Clause {
	var result expr.Clause
	for i, test := range m.tests {
		if test.Relation = c[i]; c[i] != op.AnySign {
			result = append(result, test)
		}
	}
	return result
}

func (c cube) with(test int, allowed expr.Relation) cube {
	changed := slices.Clone(c)
	changed[test] = allowed
	return changed
}

func (c cube) inside(outer cube) bool {
	for i := range c {
		if c[i]&^outer[i] != 0 {
			return false
		}
	}
	return true
}

// meetsAny reports false only if no values lie both in c and in one of the others.
func (m *merger) meetsAny(c cube, others []cube) bool {
	if slices.ContainsFunc(others, func(other cube) bool { return other.inside(c) }) {
		return true
	}
	return slices.ContainsFunc(others, func(other cube) bool {
		both := slices.Clone(c)
		for i := range both {
			if both[i] &= other[i]; both[i] == 0 {
				return false
			}
		}
		return m.inhabited(both)
	})
}

// within reports whether inner is proved to lie in outer.
func (m *merger) within(inner, outer cube) bool {
	for i := range inner {
		if outside := inner[i] &^ outer[i]; outside != 0 && m.inhabited(inner.with(i, outside)) {
			return false
		}
	}
	return true
}

// describe returns for each group a condition that holds in its leaves, and in no other's.
func (m *merger) describe(groups []int, count int) []expr.Condition {
	conditions := make([]expr.Condition, count)
	var taken []cube
	for id := range conditions {
		var own, others []cube
		for i, leaf := range m.leaves {
			if groups[i] == id {
				own = append(own, leaf)
			} else if groups[i] != anyGroup {
				others = append(others, leaf)
			}
		}
		if slices.Contains(groups, anyGroup) {
			others = append(others, taken...)
		}
		cubes := m.cover(own, others)
		for i := range cubes {
			m.keepToBoundary(cubes, i)
			conditions[id] = append(conditions[id], inReadingOrder(m.clause(cubes[i])))
		}
		taken = append(taken, cubes...)
		slices.SortStableFunc(conditions[id], func(a, b expr.Clause) int { return cmp.Or(len(a)-len(b), cmp.Compare(a.String(), b.String())) })
	}
	return conditions
}

// cover returns few cubes that hold all of own, and nothing of the others.
func (m *merger) cover(own, others []cube) []cube {
	if len(others) == 0 {
		return []cube{slices.Repeat([]expr.Relation{op.AnySign}, len(m.tests))}
	}
	var cubes []cube
	for _, leaf := range own {
		if !slices.ContainsFunc(cubes, leaf.inside) {
			cubes = append(cubes, m.widen(leaf, own, others))
		}
	}
	for i := len(cubes) - 1; i >= 0; i-- {
		rest := slices.Delete(slices.Clone(cubes), i, i+1)
		if !slices.ContainsFunc(own, func(leaf cube) bool { return !slices.ContainsFunc(rest, leaf.inside) }) {
			cubes = rest
		}
	}
	return cubes
}

// inReadingOrder puts equations first, and then the comparisons with few names, by alphabet.
func inReadingOrder(clause expr.Clause) expr.Clause {
	inequality := func(c expr.Comparison) int { return min(int(c.Relation^expr.Equal), 1) }
	slices.SortStableFunc(clause, func(a, b expr.Comparison) int {
		return cmp.Or(inequality(a)-inequality(b), len(namesIn(a))-len(namesIn(b)), cmp.Compare(a.String(), b.String()))
	})
	return clause
}

func namesIn(c expr.Comparison) []string { return expr.Sub(c.Left, c.Right).Names() }

// widen grows a leaf as far as it can without meeting the others: first by dropping comparisons,
// then by loosening those where that takes in more of its own group.
func (m *merger) widen(c cube, own, others []cube) cube {
	order := m.clumsiestFirst()
	for _, i := range order {
		if wider := c.with(i, op.AnySign); c[i] != op.AnySign && !m.meetsAny(wider, others) {
			c = wider
		}
	}
	for _, i := range order {
		for _, relation := range [...]expr.Relation{expr.Equal, expr.Greater, expr.Less} {
			if added := c.with(i, relation); c[i]&relation == 0 && !m.meetsAny(added, others) && m.meetsAny(added, own) {
				c = c.with(i, c[i]|relation)
			}
		}
	}
	return c
}

// clumsiestFirst orders the comparisons by how gladly a reader would do without them.
func (m *merger) clumsiestFirst() []int {
	order, names := make([]int, len(m.tests)), make([]int, len(m.tests))
	for i, test := range m.tests {
		order[len(order)-1-i], names[i] = i, len(namesIn(test))
	}
	slices.SortStableFunc(order, func(i, j int) int { return names[j] - names[i] })
	return order
}

// keepToBoundary turns "α ≥ 1/2 and b < 0" into "α = 1/2 and b < 0" if another cube has α > 1/2.
func (m *merger) keepToBoundary(cubes []cube, at int) {
	for i, allowed := range cubes[at] {
		if allowed != expr.LessOrEqual && allowed != expr.GreaterOrEqual {
			continue
		}
		strict := cubes[at].with(i, allowed&^expr.Equal)
		for other := range cubes {
			if other != at && len(m.clause(cubes[other])) < len(m.clause(strict)) && m.within(strict, cubes[other]) {
				cubes[at] = cubes[at].with(i, expr.Equal)
			}
		}
	}
}
