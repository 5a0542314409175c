package ask

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/text/spelling"
)

// Settings holds the options as the user typed them. stability.Settings describes them.
type Settings struct {
	Var         string
	Bound       string
	Algorithm   string
	Delta, M    string
	Set         []string
	Assume      []string
	Digits      int
	Terms       int
	MayGoUnused bool
}

// The flags by which errors name the settings.
const (
	varFlag       = "--var"
	boundFlag     = "--bound"
	algorithmFlag = "--algorithm"
	deltaFlag     = "--delta"
	rangeFlag     = "-M"
	setFlag       = "--set"
	assumeFlag    = "--assume"
)

const maxTerms = 100

// Checker answers questions under fixed settings. It is safe for concurrent use.
//
// Its methods fail with an *InputError, an *UndecidedError or the context's error.
type Checker struct {
	variable string
	// bound serves a typed rate, and algorithmBound the algorithm's.
	bound, algorithmBound *bound
	algorithm             *algorithm
	// written holds the definitions as they were given, and values holds them fully expanded.
	written, values definitions
	premises        premises
	digits, terms   int
	mayGoUnused     bool
	// notes tell how the settings were read.
	notes []Note
}

// New reads and validates the settings. Its error is an *InputError.
func New(settings Settings) (*Checker, error) {
	c := &Checker{digits: settings.Digits, terms: settings.Terms, mayGoUnused: settings.MayGoUnused}
	if c.digits < 0 || c.digits > eval.MaxDigits {
		return nil, badInput("--digits", "", "the number of digits must lie between 1 and %d", eval.MaxDigits)
	}
	if c.terms < 0 || c.terms > maxTerms {
		return nil, badInput("--terms", "", "the number of terms must lie between 1 and %d", maxTerms)
	}
	for _, step := range []func(Settings) error{c.readVariable, c.readCatalogue, c.readDefinitions, c.readPremises, c.checkRanges} {
		if err := step(settings); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// readSetting parses the expression in a setting, and keeps the parser's notes. Name is the name
// that it defines, if any.
func (c *Checker) readSetting(flag, text, variable, name string) (*expr.Expr, error) {
	e, notes, err := readExpr(flag, text, variable)
	for _, note := range notes {
		c.notes = append(c.notes, Note{Text: "in " + flag + ", " + note.Text, redefines: name, value: note.Other})
	}
	return e, err
}

func (c *Checker) readVariable(settings Settings) (err error) {
	if !isBlank(settings.Var) {
		c.variable, err = readName(varFlag, settings.Var)
	}
	return err
}

// size is the name that the settings use for the sample size.
func (c *Checker) size() string { return cmp.Or(c.variable, sizeName) }

func catalogueName(text string) string {
	return strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(text)))
}

// suggest names the entry of the catalogue that text may be a slip for, or else all of them.
func suggest(text string, names []string) string {
	if meant := spelling.Closest(catalogueName(text), names); meant != "" {
		return "did you mean " + meant + "?"
	}
	return "the known ones are " + words.List(names)
}

func (c *Checker) readCatalogue(settings Settings) (err error) {
	if c.bound, err = c.readBound(settings.Bound); err != nil || isBlank(settings.Algorithm) {
		return err
	}
	if c.algorithm = findAlgorithm(catalogueName(settings.Algorithm)); c.algorithm == nil {
		var names []string
		for _, entry := range algorithmTable() {
			names = append(names, entry.Name)
		}
		return badInput(algorithmFlag, settings.Algorithm, "unknown algorithm %q; %s", settings.Algorithm, suggest(settings.Algorithm, names))
	}
	c.algorithmBound = c.bound
	if isBlank(settings.Bound) {
		c.algorithmBound = findBound(c.algorithm.Bound)
	}
	return nil
}

func (c *Checker) readBound(text string) (*bound, error) {
	if known := findBound(cmp.Or(catalogueName(text), defaultBound)); known != nil {
		return known, nil
	}
	gap, err := c.readSetting(boundFlag, text, "", "")
	if err == nil {
		gap = gap.Substitute(map[string]*expr.Expr{rateName: expr.Symbol(rateName), rateName + "_n": expr.Symbol(rateName)})
	}
	switch {
	case err != nil && strings.ContainsAny(text, "β*/+()"):
		return nil, err
	case err != nil || !gap.Has(rateName):
		var names []string
		for _, entry := range boundTable() {
			names = append(names, entry.Name)
		}
		return nil, badInput(boundFlag, text, "%q is neither a formula in beta nor a known bound; %s", text, suggest(text, names))
	}
	if size := findVariable(gap); size != sizeName {
		gap = rename(gap, size, sizeName)
	}
	return &bound{Bound: Bound{Name: customBound, Summary: "your own formula", Formula: gap}}, nil
}

// checkRanges refuses a δ or M that is proved to lie outside its range.
func (c *Checker) checkRanges(settings Settings) error {
	zero, one := expr.Int(0), expr.Int(1)
	if delta := c.values[deltaName]; delta != nil {
		err := c.require(deltaFlag, settings.Delta, "δ", "lie strictly between 0 and 1",
			expr.Comparison{Left: delta, Relation: expr.Greater, Right: zero},
			expr.Comparison{Left: delta, Relation: expr.Less, Right: one})
		if err != nil {
			return err
		}
	}
	if factor := c.values[constantName]; factor != nil && slices.Contains(c.bound.Caveats, unspecifiedC) {
		if err := c.require(setFlag, "", constantName, "exceed 0", expr.Comparison{Left: factor, Relation: expr.Greater, Right: zero}); err != nil {
			return err
		}
	}
	if m := c.values[rangeName]; m != nil {
		return c.require(rangeFlag, settings.M, "M", "exceed 0", expr.Comparison{Left: m, Relation: expr.Greater, Right: zero})
	}
	return nil
}

func (c *Checker) require(flag, text, subject, must string, claims ...expr.Comparison) error {
	if isBlank(text) {
		flag = setFlag
	}
	for _, claim := range claims {
		opts := c.premises.options(cmp.Or(c.variable, findVariable(claim.Left)))
		answer, err := asymptotic.Eventually(context.Background(), claim, opts)
		if err != nil {
			return translate(err, flag, text, subject)
		}
		if everywhere(answer, asymptotic.False) {
			return badInput(flag, text, "%s must %s, and %s does not", subject, must, claim.Left.Unicode())
		}
	}
	return nil
}

// everywhere reports whether the answer is the given one for all values of the parameters.
func everywhere(answer asymptotic.Answer[asymptotic.Truth], truth asymptotic.Truth) bool {
	return !slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Truth]) bool { return c.Result != truth })
}
