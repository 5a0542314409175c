package stability

import (
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/tutor"
)

// Reading is the part that all reports share. Input is the text, Parsed is how it was read, Expr is
// that with Settings.Set put in, Var names the variable, Towards is its [Direction], and Others grow
// beside it. Notes tell how it was read, Assumptions what was taken for granted, and Warnings what the
// user must not miss. Theorems say how each recurrence was solved, and Trace holds the engine's steps
// if Settings.Trace asks for them.
type Reading = ask.Reading

// Note is a remark, Text, on how the input was read. Other is the second reading, or nil, and
// Verdict is Check's verdict on that. ChangesVerdict is set if the second reading has another answer.
type Note = ask.Note

// Verdict says whether a bound vanishes.
type Verdict = ask.Verdict

// Depends is a proved fact: the bound vanishes for some parameter values or class members and
// not for others. Undecided is a failure to find a proof.
const (
	Yes       = ask.Yes
	No        = ask.No
	Depends   = ask.Depends
	Undecided = ask.Undecided
)

// Case is the Verdict wherever When holds.
type Case = ask.Case

// CheckReport gives the Verdict on a rate, with its [Reading], the [Bound] and the Gap as a formula.
// Where parameters decide, Cases cover all their values, and the method Condition returns those for
// which the bound vanishes. Witnesses hold an example on each side of Depends, Reason names the
// obstacle behind Undecided, and Schedules say how each step count or unknown sequence may grow.
type CheckReport = ask.CheckReport

// Witness is one way to fill in what a rate leaves open: the Choices, the Rate that they give, and
// its Verdict.
type Witness = ask.Witness

// Explanation is the reasoning behind a verdict, in Unicode text: a Headline, at most six Steps, a
// Table of gaps with its Setting and TableRemark, and Remarks in whole sentences. Caution repeats the
// last remark if it is the one that many answers share.
type Explanation = tutor.Explanation

// Step is one line of an explanation: a Claim such as "√n·βₙ = log n", and perhaps Why it holds.
// LaTeX is the claim for math mode.
type Step = tutor.Step

// GapReport is the size of the gap at some Points. It also holds a [Reading], the [Bound], and the
// Setting of δ and M in words.
type GapReport = ask.GapReport

// Point is the rate, Beta, and the Gap at one n, which was written as At and has the value N.
// Vacuous is set if the gap is at least M, so that the bound says nothing.
type Point = ask.Point

// Curve is the Gap of one rate as a function of n, with its [Reading], [Bound], M and Setting.
// Its method At(ctx, n) computes a [Point].
type Curve = ask.Curve

// LimitReport holds a [Reading] and the [asymptotic.Behaviour] for all parameter values, or else
// their Cases. Approx is the limit as a number, and Series the expansion that Settings.Terms asks for.
// UpperBound is set if the order is only an O, and UpperBounds says the same for each case. Class is
// what is proved of a recurrence that has no order. Summability says whether an infinite series
// converges, with SummabilityCases where parameters decide.
type LimitReport = ask.LimitReport

// CompareReport holds the [asymptotic.Growth] of F against G for all parameter values, or else
// their Cases. Its [Reading] is that of the quotient F/G. Several is set if several variables grow.
type CompareReport = ask.CompareReport

// Several says how F stands to G however several variables grow: the Relation, paths along which F
// is Smaller, Alike and Larger, and SmallerWhen and LargerWhen, the exact conditions if they are short.
// Cases is set where parameters decide, and Obstacle if the relation is undecided. UpToLogs is set if
// powers of logarithms were not counted. Where a side is an O(·), Inside is the relation of the bounds.
type Several = ask.Several

// Direction says where the variable goes: to a Point, which is nil for +∞, and from a Side, which
// is +1 for above, −1 for below and 0 for both.
type Direction = ask.Direction

// RankReport gives the Ranks of some Functions, from 1 for the slowest, with their [Reading]. If
// Ranks is nil, Pair holds the indices of two that cannot be ordered, and Growth and Cases say why.
type RankReport = ask.RankReport

// ClaimReport gives the Truth of a statement with its Reason, its [Reading] and each of its Links.
// Where parameters decide, Cases cover all their values. Ambiguous is set if the text may be meant
// in a way that has another answer.
type ClaimReport = ask.ClaimReport

// ClaimLink is one relation of a claim: its Text, the members Left and Right, the Sign between them
// with its Column and whether it is Negated, and its own Truth, Reason and Cases. Sides are the members
// with the values put in, and Limits are set for those under lim. Continues is set if its left member
// is the right one of the link before.
type ClaimLink = ask.ClaimLink

// Truth says whether a claim holds.
type Truth = ask.Truth

// TruthDepends is a proved fact: the claim holds for some values of the parameters and not for
// others. TruthUndecided is a failure to find a proof.
const (
	Holds          = ask.Holds
	Fails          = ask.Fails
	TruthDepends   = ask.TruthDepends
	TruthUndecided = ask.TruthUndecided
)

// TruthCase is the Truth wherever When holds.
type TruthCase = ask.TruthCase

// EvalReport is the Value of an expression, with its [Reading]. At is n as it was written, or nil.
type EvalReport = ask.EvalReport

// InputError reports input that cannot be read, or that makes no sense. Message is the whole
// complaint. Flag names the setting at fault, such as "--delta", and is empty if the expression
// itself is. Text is the text at fault, and Column the place in it from 1, or 0.
type InputError = ask.InputError

// UndecidedError reports a number whose digits could not be proved, and the Reason. Reports that
// have a way to say "undecided" use that instead.
type UndecidedError = ask.UndecidedError
