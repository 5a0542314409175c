package stability

import (
	"context"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/tutor"
)

// Settings holds the options as the user typed them, in strings unless said otherwise. The zero
// value gives the defaults.
//
//   - Var is the name that tends to infinity. By default it is n, or else N or m. For Compare
//     and Claim it may list several, as in "n,d".
//   - Bound is a name from Bounds, or a formula in beta, n, delta and M.
//   - Algorithm is a name from Algorithms. Its rate stands in wherever the text is empty.
//   - Delta and M are expressions; 0.05 and 1 by default. A δ or M in the rate itself stays a
//     parameter unless it is given here, or a number is asked for.
//   - Set is a slice of definitions such as "T=n^(1/4)". Of two for one name the later counts.
//   - Assume is a slice of statements such as "b < 0" and "b real".
//   - Digits is the number of significant digits, an int; 0 for the default.
//   - Terms is how many terms of the expansion Limit gives, an int; 0 for none.
//   - MayGoUnused, if true, silences the remark on definitions and assumptions that a question does
//     not touch, for settings that serve many different questions.
//   - As names the variable and where it goes, as in "epsilon -> 0" or "x -> 1-". Only Limit,
//     Compare, Rank and Claim take another point than infinity.
//   - LogBase is the base of a bare log in the user's formulas; e by default.
//   - Macros is LaTeX source, whose definitions hold in every formula.
//   - Trace, if true, asks for the steps that the engine takes, in Reading.Trace.
type Settings = ask.Settings

// Checker answers questions under fixed settings. It is safe for concurrent use.
//
// Its methods fail with an *InputError, an *UndecidedError or the context's error.
type Checker ask.Checker

// New reads and validates the settings. Its error is an *InputError.
func New(settings Settings) (*Checker, error) {
	c, err := ask.New(settings)
	return (*Checker)(c), err
}

func (c *Checker) asker() *ask.Checker { return (*ask.Checker)(c) }

// Parse says how text is read.
func (c *Checker) Parse(ctx context.Context, text string) (*Reading, error) {
	return about(ctx, c, text, c.asker().Parse)
}

// Check decides whether the bound vanishes for a rate. It is the fast part of the answer.
func (c *Checker) Check(ctx context.Context, rate string) (*CheckReport, error) {
	return about(ctx, c, rate, c.asker().Check)
}

// Explain gives the reasons for a report from Check, a table of gaps and remarks. It costs far
// more than Check, and leaves out whatever it cannot prove.
func (c *Checker) Explain(ctx context.Context, report *CheckReport) Explanation {
	return tutor.Explain(ctx, report)
}

// Equivalent decides whether a condition such as "2α > 1" holds for exactly those parameter
// values for which the report's bound vanishes. Its error is an *InputError if the answer
// cannot be read as a condition.
func (c *Checker) Equivalent(ctx context.Context, report *CheckReport, answer string) (asymptotic.Truth, error) {
	return c.asker().Equivalent(ctx, report, answer)
}

// Curve reads a rate once, for many gaps. Every parameter must have a value.
func (c *Checker) Curve(ctx context.Context, rate string) (*Curve, error) {
	return about(ctx, c, rate, c.asker().Curve)
}

// Gap computes the gap at each of the given values of n, which are expressions.
func (c *Checker) Gap(ctx context.Context, rate string, n ...string) (*GapReport, error) {
	return about(ctx, c, rate, func(ctx context.Context, in ask.Input) (*GapReport, error) { return c.asker().Gap(ctx, in, n...) })
}

// Limit finds the limit and the leading term of any expression.
func (c *Checker) Limit(ctx context.Context, text string) (*LimitReport, error) {
	return about(ctx, c, text, c.asker().Limit)
}

// Compare finds which of two expressions grows faster. If g is empty, f holds both, as "F ; G".
func (c *Checker) Compare(ctx context.Context, f, g string) (*CompareReport, error) {
	pair, err := c.asker().ReadPair(f, g)
	if err != nil {
		return nil, err
	}
	return c.asker().Compare(ctx, pair)
}

// Rank orders two or more functions by their growth. A text may hold several, as in "F ; G ; H".
func (c *Checker) Rank(ctx context.Context, functions ...string) (*RankReport, error) {
	list, err := c.asker().ReadList(strings.Join(functions, " ; "))
	if err != nil {
		return nil, err
	}
	return c.asker().Rank(ctx, list)
}

// Claim decides whether a statement such as "n log n = O(n²)" is true, link by link.
func (c *Checker) Claim(ctx context.Context, statement string) (*ClaimReport, error) {
	return c.asker().Claim(ctx, statement)
}

// Eval computes the value of an expression at n, which may be empty if the value needs none.
func (c *Checker) Eval(ctx context.Context, text, n string) (*EvalReport, error) {
	return about(ctx, c, text, func(ctx context.Context, in ask.Input) (*EvalReport, error) { return c.asker().Eval(ctx, in, n) })
}

// about reads a text, and asks a question about it.
func about[R any](ctx context.Context, c *Checker, text string, question func(context.Context, ask.Input) (*R, error)) (*R, error) {
	in, err := c.asker().Read(text)
	if err != nil {
		return nil, err
	}
	return question(ctx, in)
}
