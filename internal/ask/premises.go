package ask

import (
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
)

// premises is what the user assumed of the parameters.
type premises struct {
	comparisons expr.Clause
	real        []string
}

func (p premises) options(variable string) asymptotic.Options {
	return asymptotic.Options{Var: variable, Assume: p.comparisons, Real: p.real}
}

func deltaBelowOne() expr.Comparison {
	return expr.Comparison{Left: expr.Symbol(deltaName), Relation: expr.Less, Right: expr.Int(1)}
}

func mentions(c expr.Comparison, name string) bool { return c.Left.Has(name) || c.Right.Has(name) }

func holdsClass(c expr.Comparison) bool { return c.Left.Any(isClass) || c.Right.Any(isClass) }

func (c *Checker) readPremises(settings Settings) error {
	for _, text := range settings.Assume {
		if err := c.readPremise(text); err != nil {
			return err
		}
	}
	if len(c.premises.comparisons) == 0 {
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
	if names, ok := declaredReal(text); ok {
		for _, written := range names {
			name, err := readName(assumeFlag, written)
			if err != nil {
				return err
			}
			c.premises.real = append(c.premises.real, name)
		}
		return nil
	}
	condition, err := readCondition(assumeFlag, text)
	if err != nil {
		return err
	}
	if len(condition) != 1 {
		return badInput(assumeFlag, text, `an assumption cannot hold "or"; ask once for each alternative`)
	}
	for _, comparison := range condition[0] {
		if mentions(comparison, c.size()) || holdsClass(comparison) {
			return badInput(assumeFlag, text, "an assumption is about constants; to let a name change with %s, use --set", words.Name(c.size()))
		}
		comparison.Left, comparison.Right = c.values.applyTo(comparison.Left, c.size()), c.values.applyTo(comparison.Right, c.size())
		if err := checkSize(assumeFlag, expr.Sub(comparison.Left, comparison.Right)); err != nil {
			return err
		}
		if mentions(comparison, c.size()) {
			return badInput(assumeFlag, text, "an assumption is about constants, but --set makes this one change with %s", words.Name(c.size()))
		}
		c.premises.comparisons = append(c.premises.comparisons, comparison)
		c.premises.real = append(c.premises.real, impliedReal(comparison)...)
	}
	return nil
}

// declaredReal returns the names in a statement such as "a, b real" or "b ∈ ℝ".
func declaredReal(text string) ([]string, bool) {
	text = strings.TrimSpace(text)
	for _, suffix := range []string{" is real", " are real", " real", "∈ ℝ", "∈ℝ", "∈ R", " in R", `\in \mathbb{R}`, `\in\mathbb{R}`} {
		if names, found := strings.CutSuffix(text, suffix); found {
			return strings.Split(strings.ReplaceAll(names, " and ", ","), ","), true
		}
	}
	return nil, false
}

// impliedReal returns the name that a comparison such as b < 0 or b > −1 cannot mean to be positive.
func impliedReal(c expr.Comparison) []string {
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
func (p premises) describe(names []string) []string {
	var positive, signed, clauses []string
	for _, name := range names {
		switch {
		case slices.Contains(p.real, name):
			signed = append(signed, name)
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
		if slices.ContainsFunc(names, func(name string) bool { return mentions(c, name) }) {
			clauses = append(clauses, c.Unicode())
		}
	}
	return clauses
}
