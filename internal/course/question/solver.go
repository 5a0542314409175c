package question

import (
	"cmp"
	"sync"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

// Solver solves questions under fixed settings. It is safe for concurrent use.
type Solver struct {
	checker  *ask.Checker
	settings stability.Settings
	variants memo[Settings, *Solver]
	// answers are kept by their text and variable. A key repeats them, and reads each for its kind too.
	answers memo[[2]string, parser.Statement]
}

// NewSolver validates the settings. Their Digits are those of a gap that no written answer sets.
func NewSolver(settings stability.Settings) (*Solver, error) {
	working := settings
	working.Digits, working.Terms, working.Algorithm, working.MayGoUnused = workingDigits, 0, "", true
	checker, err := ask.NewNaming(working, settingName)
	if err != nil {
		return nil, inCell(Question{}, err)
	}
	return &Solver{checker: checker.WithoutExamples(), settings: settings}, nil
}

// Settings are those that a row of a key may change.
type Settings struct{ Delta, M, Bound string }

// With returns a solver with a row's settings in the place of its own. Most keys have few combinations.
func (s *Solver) With(row Settings) (*Solver, error) {
	return s.variants.get(row, func() (*Solver, error) {
		changed := s.settings
		changed.Delta, changed.M, changed.Bound = cmp.Or(row.Delta, changed.Delta), cmp.Or(row.M, changed.M), cmp.Or(row.Bound, changed.Bound)
		return NewSolver(changed)
	})
}

// memo keeps the first outcomes of some work, up to maxKept.
type memo[K comparable, V any] struct {
	mutex sync.Mutex
	kept  map[K]func() (V, error)
}

const maxKept = 1024

func (m *memo[K, V]) get(key K, work func() (V, error)) (V, error) {
	m.mutex.Lock()
	if m.kept == nil {
		m.kept = map[K]func() (V, error){}
	}
	if m.kept[key] != nil {
		work = m.kept[key]
	} else if len(m.kept) < maxKept {
		work = sync.OnceValues(work)
		m.kept[key] = work
	}
	m.mutex.Unlock()
	return work()
}
