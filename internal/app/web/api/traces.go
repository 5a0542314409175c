package api

import (
	"context"
	"sync"
	"time"

	"github.com/ratecheck/ratecheck/internal/show/plot"
	"github.com/ratecheck/ratecheck/stability"
)

const (
	// timePerCurve is generous, because WebAssembly on a phone is slow.
	timePerCurve = 3 * time.Second
	maxTraces    = 256
	// retryAfter is how long an incomplete curve is kept. The machine may only have been busy.
	retryAfter = 30 * time.Second
)

// scene is what all curves of one chart share.
type scene struct {
	settings settings
	to       string
	checker  *stability.Checker
	grid     plot.Grid
}

func newScene(ctx context.Context, s settings, to string) (scene, error) {
	checker, err := s.checker(plot.Digits, control)
	if err != nil {
		return scene{}, err
	}
	grid, err := plot.NewGrid(ctx, "", to)
	return scene{s, to, checker, grid}, err
}

// lend returns the scene with some more values.
func (s scene) lend(values string) (scene, error) {
	var err error
	s.settings.lent = joinList(s.settings.lent, values)
	s.checker, err = s.settings.checker(plot.Digits, control)
	return s, err
}

// traceCache keeps recent curves, so that a key press or a move of the slider costs one curve
// and not eight.
type traceCache struct {
	mutex  sync.Mutex
	traces map[traceKey]keptTrace
}

type keptTrace struct {
	plot.Trace
	made time.Time
}

type traceKey struct {
	settings settings
	to, rate string
}

// trace is plot.NewTrace with a memory.
func (c *traceCache) trace(ctx context.Context, s scene, rate string) (plot.Trace, error) {
	key := traceKey{s.settings, s.to, rate}
	c.mutex.Lock()
	kept, found := c.traces[key]
	c.mutex.Unlock()
	if found && (kept.Remark == "" || time.Since(kept.made) < retryAfter) {
		return kept.Trace, nil
	}
	trace, err := plot.NewTrace(ctx, s.checker, rate, s.grid, timePerCurve)
	if err != nil {
		return trace, err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.traces == nil || len(c.traces) >= maxTraces {
		c.traces = map[traceKey]keptTrace{}
	}
	c.traces[key] = keptTrace{trace, time.Now()}
	return trace, nil
}
