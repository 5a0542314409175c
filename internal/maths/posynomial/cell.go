package posynomial

import (
	"math"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// atom is an unknown of the linear systems: the logarithm of a positive quantity, up to O(1).
type atom struct {
	// of is the quantity; nil if it has no formula to show.
	of *expr.Expr
	// argument is set if the quantity is itself a logarithm, and is then its value.
	argument linear
	key      string
}

// space holds what the cells of one question share. Its first atoms are the variables.
type space struct {
	*algebra
	Problem
	atoms []atom
	// values takes the variables for parameters, to decide what hangs on constant factors.
	values *algebra
	// large exceeds every exponent, since the question is answered for all large values of it.
	large exact.Const
	// leading holds the engine's leading terms of the parts that have one variable.
	leading map[string]*expr.Expr
}

// farOut is a value that each growing variable has passed.
const farOut = 1000

func newSpace(a *algebra, p Problem) *space {
	s := &space{algebra: a, Problem: p, large: a.Inv(a.Infinitesimal()), leading: map[string]*expr.Expr{}}
	s.values = newAlgebra(a.ctx, a.Budget, a.opts)
	s.values.Generic = true
	facts := slices.Concat(a.opts.Assume, p.Given)
	for _, v := range p.Variables {
		name := expr.Symbol(v.Name)
		s.atoms = append(s.atoms, atom{of: name, key: v.Name})
		switch v.Course {
		case Growing:
			facts = append(facts, expr.Comparison{Left: name, Relation: expr.Greater, Right: expr.Int(farOut)})
		case Vanishing:
			facts = append(facts, expr.Comparison{Left: expr.Mul(expr.Int(farOut), name), Relation: expr.Less, Right: expr.Int(1)})
		}
	}
	for _, c := range facts {
		possible := true
		_ = exact.Try(func() { possible = s.values.assume(c) }) // A fact that is left out only proves less.
		if !possible {
			exact.Stuck(contradictory)
		}
	}
	return s
}

func (s *space) atom(wanted atom) linear {
	i := slices.IndexFunc(s.atoms, func(old atom) bool { return old.key == wanted.key && old.argument.Same(wanted.argument) })
	if i < 0 {
		i, s.atoms = len(s.atoms), append(s.atoms, wanted)
	}
	return exact.Unit(i)
}

// exactSigns returns the signs that e may have for values that the assumptions allow.
func (s *space) exactSigns(e *expr.Expr) expr.Relation {
	signs := op.AnySign
	_ = exact.Try(func() { signs = s.values.Signs(s.values.constant(e)) }) // Then any sign is possible.
	return signs
}

// tier is a quantity that tends to infinity, as a combination of atoms, with its logarithm.
type tier struct{ value, log linear }

// cell is a set of ways for the variables to grow in which each sum has one largest term.
type cell struct {
	*space
	// rows tell the cell from the others, and axioms hold by what the atoms are.
	rows, axioms []row
	// aim is what a path must satisfy by its powers alone.
	aim   []row
	tiers []tier
	// trail holds the options still to be tried at each fork, the one being taken first.
	trail [][]int
	forks int
	// rewritten is set inside a part that was put in another form, which is not done twice.
	rewritten bool
	// exponentiating is set while a side condition is carried over to an exponent.
	exponentiating bool
}

// cells runs work in each cell that the side conditions leave.
func (s *space) cells(work func(*cell)) {
	var trail [][]int
	for {
		c := &cell{space: s, trail: trail}
		for i, v := range s.Variables {
			if v.Course != Free {
				c.axioms = append(c.axioms, s.hasSign(exact.Unit(i), int(v.Course))...)
			}
		}
		if !slices.ContainsFunc(s.Given, c.excludes) {
			work(c)
		}
		for trail = c.trail; len(trail) > 0 && len(trail[len(trail)-1]) == 1; {
			trail = trail[:len(trail)-1]
		}
		if len(trail) == 0 {
			return
		}
		trail[len(trail)-1] = trail[len(trail)-1][1:]
	}
}

// fork narrows the cell to one of the options, which cover it, and returns its index.
func (c *cell) fork(options ...[]row) int {
	if c.forks == len(c.trail) {
		var open []int
		for i, option := range options {
			if len(open) == 0 && i == len(options)-1 || c.feasible(c.rows, c.axioms, option) {
				open = append(open, i)
			}
		}
		c.trail = append(c.trail, open)
	}
	taken := c.trail[c.forks][0]
	c.forks++
	c.rows = append(c.rows, options[taken]...)
	return taken
}

// sign says whether the quantity with the logarithm l tends to 0 (−1), to ∞ (1) or to neither.
func (c *cell) sign(l linear) int {
	if l.Same(nil) {
		return 0
	}
	return c.fork(c.hasSign(l, -1), c.hasSign(l, 0), c.hasSign(l, 1)) - 1
}

// atLeast reports whether x = Ω(y), for the quantities with these logarithms.
func (c *cell) atLeast(x, y linear) bool {
	r := atLeast0(c.minus(x, y))
	return r.Same(nil) || c.fork([]row{r}, []row{c.negated(r)}) == 0
}

// dwarfs says that x exceeds each multiple of y.
func (s *space) dwarfs(x, y linear) row {
	return above0(s.Plus(x, s.Pow(s.large, exact.Int(3)).Neg(), y))
}

func (c *cell) addTier(t tier) {
	if !slices.ContainsFunc(c.tiers, func(old tier) bool { return old.value.Same(t.value) && old.log.Same(t.log) }) {
		c.tiers = append(c.tiers, t)
		c.axioms = append(c.axioms, above0(t.log), c.dwarfs(t.value, t.log))
	}
}

// allows reports whether the cell may hold growth that satisfies more.
func (c *cell) allows(more ...row) bool {
	rows := slices.Concat(c.rows, c.axioms, more)
	tries := 2 * (len(c.tiers)*len(c.tiers) + 1)
	if found := c.orders(rows, 1, 0, &tries); found || tries > 0 {
		return found
	}
	// The search is a long one, so what is plain of each pair is added first.
	for i, x := range c.tiers {
		for j, y := range c.tiers {
			if i != j && !c.feasible(rows, []row{c.dwarfs(x.value, y.value)}) {
				rows = append(rows, atLeast0(c.minus(y.log, x.log)))
			}
		}
	}
	return c.orders(rows, 1, 0, new(math.MaxInt))
}

// orders looks for an order of the tiers, from the pair (i, j) on, that fits the rows. Of two tiers, the
// one with the larger logarithm dwarfs the other. It gives up once the tries are spent.
func (c *cell) orders(rows []row, i, j int, tries *int) bool {
	if j == i {
		i, j = i+1, 0
	}
	if *tries--; *tries <= 0 || !c.feasible(rows) {
		return false
	}
	if i >= len(c.tiers) {
		return true
	}
	x, y := c.tiers[i], c.tiers[j]
	gap := c.minus(x.log, y.log)
	return c.orders(slices.Concat(rows, c.hasSign(gap, 0)), i, j+1, tries) ||
		c.orders(slices.Concat(rows, c.hasSign(gap, 1), []row{c.dwarfs(x.value, y.value)}), i, j+1, tries) ||
		c.orders(slices.Concat(rows, c.hasSign(gap, -1), []row{c.dwarfs(y.value, x.value)}), i, j+1, tries)
}

// excludes reports whether a side condition fails throughout the cell.
func (c *cell) excludes(given expr.Comparison) bool {
	left, right := given.Left, given.Right
	if left.Op().IsClass() {
		left, right = right, left
	}
	if allowed := ratiosIn(right.Op()); allowed != 0 && given.Relation == expr.Equal {
		return allowed&c.ratio(left, right.Arg(0), isTilde(right)) == 0
	}
	if op.HasClass(given.Left) || op.HasClass(given.Right) {
		exact.Stuck("cannot use the assumption %s", given.Unicode())
	}
	x, y := c.size(given.Left), c.size(given.Right)
	if x.signs != expr.Greater || y.signs != expr.Greater {
		return c.size(expr.Sub(given.Left, given.Right)).signs&given.Relation == 0
	}
	sign := c.sign(c.minus(x.log, y.log))
	return sign != 0 && exact.SignSet(sign)&given.Relation == 0
}

// ratio returns Less, Equal or Greater as |f/g| tends to 0, stays between two positive constants or
// tends to ∞. Up to logarithms, it must pass every power of them to count as either extreme.
func (c *cell) ratio(f, g *expr.Expr, upToLogs bool) expr.Relation {
	signs, _ := c.ratioOf(c.size(f), c.size(g), upToLogs)
	return signs
}

// ratioOf also returns the logarithm of the ratio.
func (c *cell) ratioOf(x, y size, upToLogs bool) (expr.Relation, linear) {
	gap := c.minus(x.log, y.log)
	switch {
	case x.isZero() && y.isZero():
		return expr.Equal, nil
	case x.isZero():
		return expr.Less, nil
	case y.isZero():
		return expr.Greater, nil
	case !upToLogs:
		return exact.SignSet(c.sign(gap)), gap
	}
	slack := c.Scaled(c.Mul(c.large, c.large), c.size(c.logarithm()).log)
	above, below := above0(c.minus(gap, slack)), above0(c.minus(c.minus(nil, gap), slack))
	return exact.SignSet(c.fork([]row{below}, []row{c.negated(below), c.negated(above)}, []row{above}) - 1), gap
}

// logarithm returns the logarithm whose powers Õ hides.
func (p Problem) logarithm() *expr.Expr {
	product := expr.Int(2)
	for _, v := range p.Variables {
		product = expr.Mul(product, v.growing())
	}
	return op.Log(product)
}
