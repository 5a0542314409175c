package ask

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// premises is what the user assumed of the parameters.
type premises struct {
	comparisons expr.Clause
	real        []string
	// moving ties a name to the variable, as T ≤ n does. Only a question with an unknown can use it.
	moving expr.Clause
}

func (p premises) options(variable string) asymptotic.Options {
	opts := asymptotic.Options{Var: variable, Assume: p.comparisons, Real: p.real}
	if opts.Continuous = slices.Contains(p.real, variable); opts.Continuous {
		opts.Real = without(p.real, variable)
	}
	return opts
}

func (p *premises) add(c expr.Comparison) {
	p.comparisons, p.real = append(p.comparisons, c), append(p.real, impliedReal(c)...)
}

func deltaBelowOne() expr.Comparison {
	return expr.Comparison{Left: expr.Symbol(deltaName), Relation: expr.Less, Right: expr.Int(1)}
}

// mentions reports whether a comparison holds any of the names.
func mentions(c expr.Comparison, names ...string) bool {
	return slices.ContainsFunc(names, c.Left.Has) || slices.ContainsFunc(names, c.Right.Has)
}

// constrains reports whether some comparison of a clause holds any of the names.
func constrains(clause expr.Clause, names ...string) bool {
	return slices.ContainsFunc(clause, func(c expr.Comparison) bool { return mentions(c, names...) })
}

func holdsClass(c expr.Comparison) bool { return op.HasClass(c.Left) || op.HasClass(c.Right) }

func (c *Checker) readPremises() error {
	for _, text := range c.settings.Assume {
		if err := c.readPremise(text); err != nil {
			return err
		}
	}
	if len(c.premises.comparisons) == 0 || len(c.others) > 0 {
		return nil
	}
	opts := c.premises.options(c.size())
	if !slices.Contains(opts.Real, deltaName) {
		opts.Assume = append(slices.Clip(opts.Assume), deltaBelowOne())
	}
	_, err := asymptotic.Limit(context.Background(), expr.Int(1), opts)
	return translate(err, assumeFlag, "", "an assumption")
}

func (c *Checker) readPremise(text string) error {
	statement, err := parser.ParseStatement(text, c.ParserOptions())
	var condition expr.Condition
	switch declares := func(r parser.Remark) bool { return r.Kind == parser.Real }; {
	case err != nil || !slices.ContainsFunc(statement.Remarks, declares):
		if condition, err = c.readCondition(assumeFlag, text); err != nil {
			return err
		}
	default:
		for _, remark := range statement.Remarks {
			if !declares(remark) {
				return badInputAt(assumeFlag, text, remark.Column, "%s is no comparison, such as b < 0", quoted(remark.Text))
			}
			c.premises.real = append(c.premises.real, remark.Names...)
		}
		if statement.Remarks = nil; len(statement.Parts) == 0 {
			return nil
		}
		if condition, err = statement.Condition(); err != nil {
			return syntaxError(err, assumeFlag, text)
		}
	}
	if len(condition) != 1 {
		return badInput(assumeFlag, text, `an assumption cannot hold "or"; ask once for each alternative`)
	}
	for _, comparison := range condition[0] {
		moves := func() bool { return len(c.others) == 0 && (mentions(comparison, c.size()) || holdsClass(comparison)) }
		asWritten := moves()
		comparison = c.values.applyToBoth(comparison, c.size())
		both := expr.Sub(comparison.Left, comparison.Right)
		if err := checkSize(assumeFlag, both); err != nil {
			return err
		}
		switch {
		case !moves():
			c.premises.add(comparison)
		case c.towards.isFinite() && !holdsClass(comparison):
			c.addRange(comparison)
		case !asWritten:
			return badInput(assumeFlag, text, "an assumption is about constants, but %v makes this one change with %s", Mention{Flag: setFlag}, words.Name(c.size()))
		case len(without(op.AllNames(both), c.size())) == 0:
			return c.aboutConstants(text)
		default:
			c.premises.moving = append(c.premises.moving, comparison)
		}
	}
	return nil
}

func (c *Checker) aboutConstants(text string) error {
	return badInput(assumeFlag, text, "an assumption is about constants; to let a name change with %s, use %v", words.Name(c.size()), Mention{Flag: setFlag})
}

func saysPositive(c expr.Comparison) bool {
	return c.Relation == expr.Greater && op.IsZero(c.Right) || c.Relation == expr.Less && op.IsZero(c.Left)
}

// impliedReal returns the name that a comparison such as b < 0 or b > −1 cannot mean to be positive.
func impliedReal(c expr.Comparison) []string {
	if saysPositive(c) {
		return nil
	}
	for _, sides := range [][2]*expr.Expr{{c.Left, c.Right}, {c.Right, c.Left}} {
		if name, level := sides[0], sides[1]; name.Op() == expr.OpSymbol {
			if sign, err := eval.Sign(context.Background(), level, nil); err == nil && sign <= 0 {
				return []string{name.Name()}
			}
		}
	}
	return nil
}

// describe lists what is taken to hold of the constants among names.
func (p premises) describe(names, counts, variables []string) []string {
	var positive, signed, clauses []string
	for _, name := range names {
		switch {
		case slices.Contains(p.real, name):
			signed = append(signed, name)
		case slices.Contains(counts, name):
		case name == deltaName:
			clauses = append(clauses, "δ is a constant in (0, 1)")
		default:
			positive = append(positive, name)
		}
	}
	if len(signed) > 0 {
		clauses = slices.Insert(clauses, 0, words.Names(signed)+words.Agree(signed, " is a real constant", " are real constants"))
	}
	if len(positive) > 0 {
		clauses = slices.Insert(clauses, 0, words.Names(positive)+words.Agree(positive, " is a positive constant", " are positive constants"))
	}
	for _, c := range p.comparisons {
		if mentions(c, names...) || mentions(c, variables...) {
			clauses = append(clauses, c.Unicode())
		}
	}
	return clauses
}

func opposite(c expr.Comparison) expr.Comparison {
	c.Relation ^= op.AnySign
	return c
}
