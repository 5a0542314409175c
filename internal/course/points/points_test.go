package points

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"2": "2", "0.50": "0.5", "3/2": "1.5", "1 / 3": "1/3", "1⅓": "4/3", "1 1/2 points": "1.5", "2pts": "2", "1 Pkt.": "1",
		"0.666666666666667": "2/3", "0.3333": "0.3333", "0.123456789012": "0.123456789012", "0": "0",
	} {
		amount, err := Parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, amount.String(), text)
	}
	for _, text := range []string{"", "points", "-1", "1/0", "1/1001", "1 2", "1/2 1/2", "1e99", "1/2/3"} {
		_, err := Parse(text)
		assert.Error(t, err, text)
	}
}
