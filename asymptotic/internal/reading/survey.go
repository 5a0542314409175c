package reading

import (
	"fmt"
	"iter"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

const (
	// MaxProbedClasses and maxProbedWobbles bound the search for a counterexample.
	MaxProbedClasses = 6
	maxProbedWobbles = 3
)

// Sighting is what was seen in one scene.
type Sighting[T any] struct {
	Scene
	Seen  T
	dense int // the number of dense wobbles that were met
}

// Cover looks at scenes that together hold all of the given one.
func Cover[T any](g *Region, whole Scene, look func(*Reader) T) []Sighting[T] {
	found, logged := []Sighting[T]{{Scene: whole}}, len(g.log)
	r := &Reader{Region: g, Scene: whole}
	failure := exact.Catch(func() { found[0].Seen = look(r) }, exact.Refined, exact.Periodic)
	if failure == nil {
		found[0].dense = len(r.Pins)
		return found
	}
	if g.log = g.log[:logged]; failure.Kind == exact.Refined {
		return Cover(g, whole, look)
	}
	var all []Sighting[T]
	for residue := whole.residue; residue < failure.Modulus; residue += whole.Modulus {
		class := whole
		class.Modulus, class.residue = failure.Modulus, residue
		all = append(all, Cover(g, class, look)...)
	}
	return all
}

// UntilPeriod runs work, and returns the modulus that it asked for, or 0 if it finished.
func UntilPeriod(work func()) int {
	if failure := exact.Catch(work, exact.Periodic); failure != nil {
		return failure.Modulus
	}
	return 0
}

// Survey is a look at all large n, which can be followed by looks at subsequences.
type Survey[T any] struct {
	region  *Region
	look    func(*Reader) T
	Covered []Sighting[T]
}

// NewSurvey looks at scenes that hold all large values of the variable.
func NewSurvey[T any](g *Region, look func(*Reader) T) Survey[T] {
	return Survey[T]{g, look, Cover(g, g.everything(), look)}
}

// Survey finds the course of e in each scene.
func (g *Region) Survey(e *expr.Expr, want aim) Survey[Course] {
	return NewSurvey(g, func(r *Reader) Course { return r.Observe(e, want) })
}

// Everywhere reports whether a claim holds for all large n.
func (s Survey[T]) Everywhere(holds func(T) bool) bool {
	for i := range s.Covered {
		if !holds(s.Covered[i].Seen) {
			return false
		}
	}
	return true
}

// Somewhere reports whether a claim holds along some subsequence.
func (s Survey[T]) Somewhere(holds func(T) bool) bool {
	for found := range s.Subsequences() {
		if holds(found.Seen) {
			return true
		}
	}
	return false
}

// Subsequences yields the residue classes, and then those with their dense wobbles pinned.
func (s Survey[T]) Subsequences() iter.Seq[Sighting[T]] {
	return func(yield func(Sighting[T]) bool) {
		for _, found := range s.Covered {
			if !yield(found) {
				return
			}
		}
		if s.region.Unsteady() {
			return // The question is asked again with steady scales, and the budget is better spent there.
		}
		for _, class := range s.Covered[:min(len(s.Covered), MaxProbedClasses)] {
			points := PinCount
			if class.Continuous {
				points *= 2
			}
			for i := range min(class.dense, maxProbedWobbles) * points {
				probe := class.Scene
				probe.skipped, probe.Point = i/points, i%points+1
				for _, found := range Cover(s.region, probe, s.look) {
					if !yield(found) {
						return
					}
				}
			}
		}
	}
}

// ObstacleIn returns what stopped the first course that falls short of the aim.
func ObstacleIn(s Survey[Course], want aim) string {
	for _, found := range s.Covered {
		if !want.metBy(found.Seen) && found.Seen.Obstacle != "" {
			return found.Seen.Obstacle
		}
	}
	return "cannot tell whether its subsequences agree"
}

// Describe returns a phrase such as "for odd n".
func (s Scene) Describe(variable string) string {
	switch {
	case s.Point > 0 || s.Modulus == 1:
		return "along a subsequence"
	case s.Modulus == 2:
		return "for " + [...]string{"even ", "odd "}[s.residue] + variable
	}
	return fmt.Sprintf("for %s ≡ %d (mod %d)", variable, s.residue, s.Modulus)
}
