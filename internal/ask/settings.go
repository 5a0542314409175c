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
	"github.com/ratecheck/ratecheck/parser"
)

// Settings holds the options as the user typed them. stability.Settings describes them.
type Settings struct {
	Var                 string
	Bound               string
	Algorithm           string
	Delta, M            string
	Set                 []string
	Assume              []string
	Digits              int
	Terms               int
	MayGoUnused         bool
	As, LogBase, Macros string
	Trace               bool
}

// The flags by which errors name the settings.
const (
	varFlag       = "--var"
	boundFlag     = "--bound"
	algorithmFlag = "--algorithm"
	deltaFlag     = "--delta"
	rangeFlag     = "-M"
	asFlag        = "--as"
	logBaseFlag   = "--log-base"
	setFlag       = "--set"
	assumeFlag    = "--assume"
)

const maxTerms = 100

// Checker answers questions under fixed settings. It is safe for concurrent use.
//
// Its methods fail with an *InputError, an *UndecidedError or the context's error.
type Checker struct {
	settings Settings
	naming   func(Mention) string
	// variable is empty unless it was chosen, and others are the names that grow beside it.
	variable string
	others   []string
	towards  Direction
	// standIn is N or m once a statement has shown that it takes the place of n.
	standIn string
	// ranges restrict the variable.
	ranges  expr.Clause
	logBase *expr.Expr
	macros  *parser.Macros
	// bound serves a typed rate, and algorithmBound the algorithm's.
	bound, algorithmBound *bound
	algorithm             *algorithm
	// written holds the definitions as they were given, and values holds them fully expanded.
	written, values definitions
	premises        premises
	// notes tell how the settings were read.
	notes      []Note
	warnings   []string
	noExamples bool
}

// WithoutExamples returns a checker for a caller that shows no examples, which cost up to a third of
// an answer. Its schedules have none, and its checks have witnesses only where no condition decides.
func (c *Checker) WithoutExamples() *Checker {
	plain := *c
	plain.noExamples = true
	return &plain
}

// New reads and validates the settings. Its error is an *InputError.
func New(settings Settings) (*Checker, error) { return NewNaming(settings, Mention.String) }

// NewNaming is New for a front end without flags. Notes and remarks call each setting as name does.
func NewNaming(settings Settings, name func(Mention) string) (*Checker, error) {
	c := &Checker{settings: settings, naming: name}
	if settings.Digits < 0 || settings.Digits > eval.MaxDigits {
		return nil, badInput("--digits", "", "the number of digits must lie between 1 and %d", eval.MaxDigits)
	}
	if settings.Terms < 0 || settings.Terms > maxTerms {
		return nil, badInput("--terms", "", "the number of terms must lie between 1 and %d", maxTerms)
	}
	if settings.Macros != "" {
		c.macros = new(parser.Macros)
		c.macros.Read(settings.Macros)
	}
	if err := inTurn(c.readLogBase, c.readVariable, c.readDirection, c.readInVariable); err != nil {
		return nil, err
	}
	return c, nil
}

// readInVariable reads the settings whose meaning hangs on which name is the variable.
func (c *Checker) readInVariable() error {
	c.notes, c.premises, c.ranges = nil, premises{}, nil
	return inTurn(c.readCatalogue, c.readDefinitions, c.readPremises, func() error { return c.checkRanges(c.settings) })
}

// inTurn takes the steps up to the first that fails.
func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (c *Checker) mention(flag, value string) string { return c.naming(Mention{flag, value}) }

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// readSetting parses the expression in a setting, and keeps the parser's notes. Name is the name
// that it defines, if any.
func (c *Checker) readSetting(flag, text string, opts parser.Options, name string) (*expr.Expr, error) {
	e, notes, err := readExpr(flag, text, opts)
	c.keepNotes(flag, name, notes)
	return e, err
}

func (c *Checker) keepNotes(flag, name string, notes []Note) {
	for _, note := range notes {
		c.notes = append(c.notes, Note{Text: "in " + c.mention(flag, "") + ", " + note.Text, redefines: name, value: note.Other})
	}
}

func (c *Checker) readLogBase() error {
	text := c.settings.LogBase
	if isBlank(text) {
		return nil
	}
	base, err := c.readConstant(logBaseFlag, text)
	if err == nil && !holds(context.Background(), base, expr.Greater, expr.Int(1)) {
		return badInput(logBaseFlag, text, "the base must exceed 1, and %s does not", base.Unicode())
	}
	c.logBase = base
	return err
}

// expandMacros serves the settings that are too short to be statements.
func (c *Checker) expandMacros(flag, text string) (string, error) {
	if c.macros == nil {
		return text, nil
	}
	expanded, err := c.macros.Expand(text)
	return expanded, syntaxError(err, flag, text)
}

func (c *Checker) readVariable() error {
	text, err := c.expandMacros(varFlag, c.settings.Var)
	if err != nil || isBlank(text) {
		return err
	}
	written := []string{text}
	if _, err := readName(varFlag, text); err != nil {
		written = strings.Split(text, ",")
	}
	var names []string
	for _, part := range written {
		name, err := readName(varFlag, part)
		if err != nil {
			return err
		}
		names = withNew(names, name)
	}
	if c.variable = names[0]; len(names) > 1 {
		c.others = names[1:]
	}
	return nil
}

func (c *Checker) readDirection() error {
	text, err := c.expandMacros(asFlag, c.settings.As)
	if err != nil || isBlank(text) {
		return err
	}
	approach, err := parser.ParseApproach(text)
	switch {
	case err != nil:
		return syntaxError(err, asFlag, text)
	case len(c.others) > 0:
		return badInput(asFlag, text, "several variables can only tend to infinity")
	case c.variable != "" && c.variable != approach.Var:
		return badInput(asFlag, text, "the variable is %s here, but %s in %v", words.Name(approach.Var), words.Name(c.variable), Mention{Flag: varFlag})
	}
	c.variable, c.towards = approach.Var, directionOf(&approach)
	return nil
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

func (c *Checker) readCatalogue() (err error) {
	settings := c.settings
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
	gap, err := c.readSetting(boundFlag, text, parser.Options{Var: sizeName, LogBase: c.logBase, Macros: c.macros}, "")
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
	gap = rename(gap, findVariable(gap), sizeName)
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
