package scan

import (
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// otherVersions returns what else the author may have meant.
func (c *claim) otherVersions(written version) []version {
	var versions []version
	add := func(trees [2]*expr.Expr, sign parser.Sign, how string) {
		if trees[0] != nil && trees[1] != nil && (sign != written.sign || !trees[0].Equal(c.trees[0]) || !trees[1].Equal(c.trees[1])) {
			versions = append(versions, version{trees: trees, sign: sign, towards: written.towards, how: how})
		}
	}
	for _, base := range [...]int64{2, 10} {
		trees := c.resolved(func(m parser.Member) *expr.Expr { return toBase(m, base) })
		add(trees, written.sign, fmt.Sprintf("so with log to base %d", base))
	}
	members := slices.Clone(c.sides[:])
	for _, d := range c.used {
		members = append(members, d.value)
	}
	for _, doubtful := range members {
		for _, note := range doubtful.Notes {
			if note.Other == nil {
				continue
			}
			trees := c.resolved(func(m parser.Member) *expr.Expr {
				if m.Expr == doubtful.Expr {
					return note.Other
				}
				return m.Expr
			})
			add(trees, written.sign, "so if "+doubtful.Text+" is read as "+note.Other.Unicode())
		}
	}
	left, right := c.trees[0], c.trees[1]
	add([2]*expr.Expr{tightened(left), right}, written.sign, "so if each bound on the left is tight")
	add([2]*expr.Expr{widened(left), widened(right)}, written.sign, "so if Σ reaches over the term after it")
	for _, name := range left.Names() {
		if name != c.Var && !c.isConstant(name) {
			add([2]*expr.Expr{op.With(left, name, op.Exp(expr.Symbol(c.Var))), right}, written.sign, "so if "+words.Name(name)+" grows")
		}
	}
	if op.IsClass(right) && !op.HasClass(left) && !op.Occurs(left, expr.OpRecurrence) && (op.Occurs(left, expr.OpNeg) || op.Occurs(left, expr.OpSub)) {
		add([2]*expr.Expr{op.Abs(left), right}, written.sign, "so if only its size is meant")
	}
	if c.sides[0].Limit != nil && right.Op() == expr.OpInfinity {
		add([2]*expr.Expr{op.Abs(left), right}, written.sign, "so if ∞ has no sign")
	}
	if written.sign == parser.Equals && !isAsymptotic(c.link, c.sides) && c.leadsToClass() && (op.Occurs(right, expr.OpLog) || op.Occurs(right, expr.OpE) || !right.Has(c.Var)) {
		add(c.trees, parser.Asymptotic, "so if = leaves out smaller terms")
	}
	// Number theorists write ≪ for O.
	weakerSigns := map[parser.Sign]parser.Sign{parser.MuchLess: parser.AtMostOrder, parser.MuchGreater: parser.AtLeastOrder, parser.Asymptotic: parser.SameOrder}
	if weaker, has := weakerSigns[written.sign]; has {
		add(c.trees, weaker, "so if "+written.sign.String()+" means "+weaker.String())
	}
	if hidesLogs(c.Lead + " " + c.around()) {
		add([2]*expr.Expr{left, upToLogs(right)}, written.sign, "so if the class hides logarithms")
	}
	if c.link.Negated && !isCount(c.Var) {
		versions = append(versions, version{trees: c.trees, sign: written.sign, real: true, how: "so if " + words.Name(c.Var) + " is any real number"})
	}
	if v := unrounded(written); v.ranges != nil {
		versions = append(versions, v)
	}
	return versions
}

// toBase returns a member with its bare logarithms to a base, and with them any others to base 2.
func toBase(m parser.Member, base int64) *expr.Expr {
	if m.Binary == nil {
		return m.Expr
	}
	return op.Replaced(m.Binary, op.Log(expr.Int(2)), op.Log(expr.Int(base)))
}

// widened takes the last term of Σ x + y into the sum.
func widened(e *expr.Expr) *expr.Expr {
	if !op.IsSum(e) || e.Arg(0).Op() != expr.OpSum || op.HasClass(e.Arg(1)) {
		return e
	}
	sum := e.Arg(0)
	return expr.New(expr.OpSum, expr.New(e.Op(), sum.Arg(0), e.Arg(1)), sum.Arg(1), sum.Arg(2), sum.Arg(3))
}

// unrounded lets each decimal stand for any number that is rounded or cut to it.
func unrounded(v version) version {
	v.how = "so if its decimals are rounded"
	names := map[string]*expr.Expr{}
	for i, tree := range v.trees {
		v.trees[i] = tree.Replace(func(e *expr.Expr) *expr.Expr {
			if e.Op() != expr.OpNumber || e.Decimal().IsInteger() {
				return nil
			}
			if d := e.Decimal(); names[d.String()] == nil {
				name := expr.Symbol(fmt.Sprintf("x_rounded_%d", len(names)))
				low, high := d.Sub(decimal.New(5, d.Exponent()-1)), d.Add(decimal.New(1, d.Exponent()))
				names[d.String()] = name
				v.ranges = append(v.ranges, parser.Part{
					Members: []parser.Member{{Expr: expr.Number(low)}, {Expr: name}, {Expr: expr.Number(high)}},
					Links:   []parser.Link{{Sign: parser.Less}, {Sign: parser.Less}},
				})
			}
			return names[e.Decimal().String()]
		})
	}
	return v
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

func upToLogs(e *expr.Expr) *expr.Expr {
	loose := map[expr.Op]expr.Op{expr.OpBigO: expr.OpOtilde, expr.OpTheta: expr.OpThetaTilde, expr.OpBigOmega: expr.OpOmegaTilde}
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if class, has := loose[node.Op()]; has {
			return expr.New(class, node.Arg(0))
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
	// real lets the variable come to 0 from both sides, and to ∞ through the reals.
	real bool
	// ranges hold for names that the text does not have.
	ranges []parser.Part
	how    string // completes "it is not false …"
}
