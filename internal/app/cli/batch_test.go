package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func noFlush() error { return nil }

func TestResultsKeepTheOrderOfTheInputs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var inputs, written []int
		for i := range 1000 {
			inputs = append(inputs, i)
		}
		unevenWork := func(i int) int {
			time.Sleep(time.Duration(i*7%13) * time.Millisecond)
			return i
		}
		write := func(i int) error {
			written = append(written, i)
			return nil
		}
		require.NoError(t, inOrder(t.Context(), slices.Values(inputs), unevenWork, write, noFlush))
		assert.Equal(t, inputs, written)
	})
}

func TestReadingStaysCloseToWritingAndStopsWithIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var read atomic.Int64
		endless := func(yield func(int64) bool) {
			for more := true; more; {
				more = yield(read.Add(1))
			}
		}
		full := errors.New("disk full")
		stuck := func(int64) error {
			time.Sleep(time.Hour)
			return full
		}
		require.ErrorIs(t, inOrder(t.Context(), endless, func(i int64) int64 { return i }, stuck, noFlush), full)
		synctest.Wait()
		assert.LessOrEqual(t, int(read.Load()), aheadPerCore*runtime.GOMAXPROCS(0)+2)
	})
}

func TestFinishedAnswersAreFlushedBehindASlowOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		var buffered, flushed []string
		work := func(text string) string {
			if text == "slow" {
				<-ctx.Done()
			}
			return text
		}
		write := func(text string) error {
			buffered = append(buffered, text)
			return nil
		}
		flush := func() error {
			flushed = buffered
			return nil
		}
		time.AfterFunc(time.Second, cancel)
		require.ErrorIs(t, inOrder(ctx, slices.Values([]string{"fast", "slow"}), work, write, flush), context.Canceled)
		assert.Equal(t, []string{"fast"}, flushed)
	})
}

// BenchmarkBatch gives the cost of one rate in a pipe through check --json.
func BenchmarkBatch(b *testing.B) {
	forms := []string{"log(n)^%d/n^(%d/%d)", "%d*log(n)/n^(%d/%d)", "1/(%d*n^(%d/%d)*log(log(n)))", "(%d+log(n))/(n^(%d/%d)+1)"}
	var rates strings.Builder
	for i := range b.N {
		fmt.Fprintf(&rates, forms[i%len(forms)]+"\n", 1+i%9, 1+i%29, 2+i%37)
	}
	b.ReportAllocs()
	b.ResetTimer()
	require.Zero(b, Run(b.Context(), []string{"check", "--json"}, strings.NewReader(rates.String()), io.Discard, io.Discard))
}
