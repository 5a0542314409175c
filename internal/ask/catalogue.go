package ask

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// Bound is a bound on the gap between true and training risk.
type Bound struct {
	// Name is what Settings.Bound calls it; "custom" for a user's formula.
	Name string
	// Summary says in a few words what it is.
	Summary string
	// Formula is the gap in beta, n, delta, M and perhaps C.
	Formula *expr.Expr
	// Deciding is an expression in beta and n that tends to 0 exactly when the gap does, for
	// fixed δ and M; nil for a user's formula.
	Deciding *expr.Expr
	// Assumptions are what the theorem needs, and Caveats what a user should know.
	Assumptions, Caveats []string
	Source               string
}

// Algorithm is a learning algorithm with a known rate.
type Algorithm struct {
	// Name is what Settings.Algorithm calls it.
	Name string
	// Summary says in a few words what it is.
	Summary string
	Rate    *expr.Expr
	// M is the range of its loss; nil if the algorithm does not fix it.
	M *expr.Expr
	// Bound is the name of the bound that it is used with, unless the settings choose one.
	Bound string
	// Assumptions are what the rate's proof needs, and Caveats what a user should know.
	Assumptions, Caveats []string
	Source               string
}

// Bounds returns the known bounds, the default first.
func Bounds() []Bound {
	var bounds []Bound
	for _, entry := range boundTable() {
		bounds = append(bounds, entry.load().Bound)
	}
	return bounds
}

// Algorithms returns the known algorithms.
func Algorithms() []Algorithm {
	var algorithms []Algorithm
	for _, entry := range algorithmTable() {
		algorithms = append(algorithms, entry.load().Algorithm)
	}
	return algorithms
}

// The names that mean the same in every bound.
const (
	rateName     = "beta"
	sizeName     = "n"
	deltaName    = "delta"
	rangeName    = "M"
	constantName = "C"
	stepsName    = "T"
)

// bound is a Bound with what only this package needs. Formulas stay text until load, because
// most runs use just one of them.
type bound struct {
	Bound
	formula, deciding string
	// tail is what the gap is asymptotic to if Deciding does not vanish, with D, which stands
	// in the last factor only, for Deciding.
	tail     string
	requires []requirement
}

type algorithm struct {
	Algorithm
	rate, m  string
	requires []requirement
	// onAverage is set if the rate is proved only in expectation, and says so.
	onAverage string
	// blindSpot says why the algorithm does better than its rate.
	blindSpot string
}

// requirement is an assumption that given numbers can break.
type requirement struct {
	left     string
	relation expr.Relation
	right    string
}

func (b bound) load() *bound {
	b.Formula, b.Deciding = formula(b.formula), formula(b.deciding)
	return &b
}

func (a algorithm) load() *algorithm {
	a.Rate = formula(a.rate)
	if a.m != "" {
		a.M = formula(a.m)
	}
	if a.Bound == "" {
		a.Bound = defaultBound
	}
	a.Caveats = slices.DeleteFunc(append(slices.Clone(a.Caveats), a.tellOnAverage(Mention.String), a.blindSpot), isBlank)
	return &a
}

func (a algorithm) tellOnAverage(name func(Mention) string) string {
	if a.onAverage == "" {
		return ""
	}
	return a.onAverage + ", so only " + name(Mention{boundFlag, expectedBound}) + " follows directly."
}

func findBound(name string) *bound {
	for _, entry := range boundTable() {
		if entry.Name == name {
			return entry.load()
		}
	}
	return nil
}

func findAlgorithm(name string) *algorithm {
	for _, entry := range algorithmTable() {
		if entry.Name == name {
			return entry.load()
		}
	}
	return nil
}
