package cli

import (
	"context"
	"iter"
	"runtime"
	"time"
)

const (
	// aheadPerCore bounds how many inputs wait to be written, and with them the memory.
	aheadPerCore = 32
	// patience is how long finished answers stay buffered behind a slow one.
	patience = 20 * time.Millisecond
)

// inOrder does the work for each input on all cores, and writes the results in the inputs'
// order. It flushes whenever it has to wait, and stops at the first error in writing.
func inOrder[In, Out any](ctx context.Context, inputs iter.Seq[In], work func(In) Out, write func(Out) error, flush func() error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results := startWork(ctx, inputs, work)
	for {
		pending, more, err := receive(ctx, results, 0, flush)
		if err != nil || !more {
			return err
		}
		result, _, err := receive(ctx, pending, patience, flush)
		if err != nil {
			return err
		}
		if err := write(result); err != nil {
			return err
		}
	}
}

// startWork returns, for each input in turn, the channel on which its result will arrive.
func startWork[In, Out any](ctx context.Context, inputs iter.Seq[In], work func(In) Out) <-chan chan Out {
	type job struct {
		input  In
		result chan Out
	}
	cores := runtime.GOMAXPROCS(0)
	results := make(chan chan Out, aheadPerCore*cores)
	jobs := make(chan job, cap(results))
	for range cores {
		go func() {
			for j := range jobs {
				if ctx.Err() == nil {
					j.result <- work(j.input)
				}
			}
		}()
	}
	go func() {
		defer close(results)
		defer close(jobs)
		for in := range inputs {
			j := job{in, make(chan Out, 1)}
			select {
			case results <- j.result:
				jobs <- j
			case <-ctx.Done():
				return
			}
		}
	}()
	return results
}

// receive takes the next value from c, and flushes if none comes within the delay.
func receive[T any](ctx context.Context, c <-chan T, delay time.Duration, flush func() error) (value T, open bool, err error) {
	select {
	case value, open = <-c:
		return value, open, ctx.Err()
	default:
	}
	timer := time.NewTimer(delay)
	defer timer.Stop()
	for {
		select {
		case value, open = <-c:
			return value, open, ctx.Err()
		case <-timer.C:
			if err := flush(); err != nil {
				return value, false, err
			}
		case <-ctx.Done():
			return value, false, ctx.Err()
		}
	}
}
