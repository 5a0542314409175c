package scan

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

// otherVersions returns what else the author may have meant.
func (c *claim) otherVersions(written version) []version {
	var versions []version
	add := func(trees [2]*expr.Expr, sign parser.Sign, how string) {
		if trees[0] != nil && trees[1] != nil && (sign != written.sign || !trees[0].Equal(written.trees[0]) || !trees[1].Equal(written.trees[1])) {
			versions = append(versions, version{trees: trees, sign: sign, how: how})
		}
	}
	binary, _ := c.trees(func(m parser.Member) *expr.Expr {
		if m.Binary != nil {
			return m.Binary
		}
		return m.Expr
	})
	add(binary, written.sign, "so with log to base 2")
	members := slices.Clone(c.sides[:])
	for _, d := range c.used {
		members = append(members, d.value)
	}
	for _, doubtful := range members {
		for _, note := range doubtful.Notes {
			if note.Other == nil {
				continue
			}
			trees, _ := c.trees(func(m parser.Member) *expr.Expr {
				if m.Expr == doubtful.Expr {
					return note.Other
				}
				return m.Expr
			})
			add(trees, written.sign, "so if "+doubtful.Text+" is read as "+note.Other.Unicode())
		}
	}
	left, right := written.trees[0], written.trees[1]
	add([2]*expr.Expr{tightened(left), right}, written.sign, "so if each bound on the left is tight")
	if c.sides[0].Limit != nil && right.Op() == expr.OpInfinity {
		add([2]*expr.Expr{expr.New(expr.OpAbs, left), right}, written.sign, "so if ∞ has no sign")
	}
	if weaker, has := weakerSign(written.sign); has {
		add(written.trees, weaker, "so if "+written.sign.String()+" means "+weaker.String())
	}
	return versions
}

// weakerSign returns what some authors mean by a sign: number theorists write ≪ for O.
func weakerSign(sign parser.Sign) (parser.Sign, bool) {
	switch sign {
	case parser.MuchLess:
		return parser.AtMostOrder, true
	case parser.MuchGreater:
		return parser.AtLeastOrder, true
	case parser.Asymptotic:
		return parser.SameOrder, true
	}
	return sign, false
}

// tightened returns e with Θ for each O and Ω, and = in each recurrence that is only a bound.
func tightened(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch node.Op() {
		case expr.OpBigO, expr.OpBigOmega:
			return expr.New(expr.OpTheta, tightened(node.Arg(0)))
		case expr.OpRecurrence:
			r := node.Recurrence()
			r.Relation, r.Right = expr.Equal, tightened(r.Right)
			return r.Expr()
		}
		return nil
	})
}

// A version is one way to take a link.
type version struct {
	trees [2]*expr.Expr
	sign  parser.Sign
	// towards is a direction that the text does not give.
	towards *parser.Approach
	how     string // completes "it is not false …"
}
