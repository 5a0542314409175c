package cli

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLinesOfAStream(t *testing.T) {
	const text = "\ufeff# rates\r\n1/n\r\n\r\n \t\n  log n \r2/n\n\n  # more\n3/n"
	want := []input{{text: "1/n", line: 2}, {text: "log n", line: 5}, {text: "2/n", line: 6}, {text: "3/n", line: 9}}
	assert.Equal(t, want, slices.Collect(streamInputs(strings.NewReader(text))))
	assert.Equal(t, want, slices.Collect(streamInputs(iotest.OneByteReader(strings.NewReader(text)))))
}

func TestAnOverlongLineIsOneBadInput(t *testing.T) {
	for _, length := range []int{longestLine + 1, longestLine + 2, 3 * longestLine} {
		inputs := slices.Collect(streamInputs(strings.NewReader("1/n\n" + strings.Repeat("(", length) + "\r\n2/n\n")))
		require.Len(t, inputs, 3)
		assert.ErrorContains(t, inputs[1].err, "longer than")
		assert.Less(t, len(inputs[1].text), 100)
		assert.Equal(t, input{text: "2/n", line: 3}, inputs[2])
	}
}

func TestAFailedReadIsReported(t *testing.T) {
	inputs := slices.Collect(streamInputs(iotest.ErrReader(io.ErrUnexpectedEOF)))
	assert.Equal(t, []input{{err: io.ErrUnexpectedEOF}}, inputs)
}
