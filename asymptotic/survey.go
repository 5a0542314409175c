package asymptotic

import (
	"fmt"
	"iter"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

const (
	// maxProbedClasses and maxProbedWobbles bound the search for a counterexample.
	maxProbedClasses = 6
	maxProbedWobbles = 3
)

// sighting is what was seen in one scene.
type sighting[T any] struct {
	scene
	seen  T
	dense int // the number of dense wobbles that were met
}

// cover looks at scenes that together hold all of the given one.
func cover[T any](g *region, whole scene, look func(*reader) T) []sighting[T] {
	var found sighting[T]
	logged := len(g.log)
	modulus := untilPeriod(func() {
		for again := true; again; {
			g.log = g.log[:logged]
			r := &reader{region: g, scene: whole}
			again = exact.Catch(func() { found.seen = look(r) }, exact.Refined) != nil
			found.scene, found.dense = whole, len(r.pins)
		}
	})
	if modulus == 0 {
		return []sighting[T]{found}
	}
	g.log = g.log[:logged]
	var all []sighting[T]
	for residue := whole.residue; residue < modulus; residue += whole.modulus {
		class := whole
		class.modulus, class.residue = modulus, residue
		all = append(all, cover(g, class, look)...)
	}
	return all
}

// untilPeriod runs work, and returns the modulus that it asked for, or 0 if it finished.
func untilPeriod(work func()) int {
	if failure := exact.Catch(work, exact.Periodic); failure != nil {
		return failure.Modulus
	}
	return 0
}

// survey is a look at all large n, which can be followed by looks at subsequences.
type survey[T any] struct {
	region  *region
	look    func(*reader) T
	covered []sighting[T]
}

func newSurvey[T any](g *region, look func(*reader) T) survey[T] {
	return survey[T]{g, look, cover(g, g.everything(), look)}
}

func (g *region) survey(e *expr.Expr, want aim) survey[course] {
	return newSurvey(g, func(r *reader) course { return r.observe(e, want) })
}

// everywhere reports whether a claim holds for all large n.
func (s survey[T]) everywhere(holds func(T) bool) bool {
	for _, found := range s.covered {
		if !holds(found.seen) {
			return false
		}
	}
	return true
}

// somewhere reports whether a claim holds along some subsequence.
func (s survey[T]) somewhere(holds func(T) bool) bool {
	for found := range s.subsequences() {
		if holds(found.seen) {
			return true
		}
	}
	return false
}

// subsequences yields the residue classes, and then those with their dense wobbles pinned.
func (s survey[T]) subsequences() iter.Seq[sighting[T]] {
	return func(yield func(sighting[T]) bool) {
		for _, found := range s.covered {
			if !yield(found) {
				return
			}
		}
		if s.region.Unsteady() {
			return // The question is asked again with steady scales, and the budget is better spent there.
		}
		for _, class := range s.covered[:min(len(s.covered), maxProbedClasses)] {
			points := pinCount
			if class.continuous {
				points *= 2
			}
			for i := range min(class.dense, maxProbedWobbles) * points {
				probe := class.scene
				probe.skipped, probe.point = i/points, i%points+1
				for _, found := range cover(s.region, probe, s.look) {
					if !yield(found) {
						return
					}
				}
			}
		}
	}
}

// obstacleIn returns what stopped the first course that falls short of the aim.
func obstacleIn(s survey[course], want aim) string {
	for _, found := range s.covered {
		if !want.metBy(found.seen) && found.seen.obstacle != "" {
			return found.seen.obstacle
		}
	}
	return "cannot tell whether its subsequences agree"
}

func (s scene) describe(variable string) string {
	switch {
	case s.point > 0 || s.modulus == 1:
		return "along a subsequence"
	case s.modulus == 2:
		return "for " + [...]string{"even ", "odd "}[s.residue] + variable
	}
	return fmt.Sprintf("for %s ≡ %d (mod %d)", variable, s.residue, s.modulus)
}
