package api

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func pasted(text string) []file { return []file{{Data: []byte(text)}} }

func examined(t *testing.T, request filesRequest) finding {
	t.Helper()
	findings := post[filesAnswer](t, "keys", request).Findings
	require.NotEmpty(t, findings)
	return findings[0]
}

func TestALongKeyStillListsItsWrongRow(t *testing.T) {
	found := examined(t, filesRequest{Files: pasted("rate,answer\n" + strings.Repeat("1/n,yes\n", maxRows+10) + "1/√n,yes\n")})
	require.Len(t, found.Rows, maxRows+1)
	assert.Equal(t, "1/√n", found.Rows[maxRows].Rate)
	assert.False(t, found.Passed)
	assert.Contains(t, found.Summary, "501 rows are listed")
}

func TestADocumentInPlaceOfAKeyIsWorthScanning(t *testing.T) {
	const notes = "We have $n^2 = O(n)$.\n\n| rate | anwser |\n|---|---|\n| 1/n | no |\n"
	for text, isWorth := range map[string]bool{notes: true, `\[ n = O(1) \]`: true, "rate,ans": false, "rate,answer\n$1/n$,yes": false} {
		assert.Equal(t, isWorth, examined(t, filesRequest{Files: pasted(text)}).WorthScanning, text)
	}

	scanned := post[filesAnswer](t, "scan", filesRequest{Files: append(pasted(notes), pasted("n^2 = O(n)")...)}).Findings
	require.Len(t, scanned[0].Rows, 1)
	assert.Equal(t, "false", scanned[0].Rows[0].Status)
	assert.Equal(t, 1, scanned[0].Tested)
	assert.Empty(t, scanned[0].Warnings)
	assert.NotEmpty(t, scanned[1].Warnings, "nothing was tested")
}

func TestGradingNeedsOneRightKeyAndTheAnswers(t *testing.T) {
	key, answers := pasted("id,rate,answer\na,1/n,yes\nb,1/√n,no\n"), pasted("student,a,b\n=1+1,yes,yes\n")
	graded := post[filesAnswer](t, "keys", filesRequest{Task: "grade", Files: key, Answers: answers})
	assert.Contains(t, graded.Table, "'=1+1,1,0,1,0")

	for says, request := range map[string]filesRequest{
		"give the students' answers": {Files: key},
		"one key":                    {Files: append(key, key...), Answers: answers},
		"the key is not right":       {Files: pasted("id,rate,answer\na,1/n,no\n"), Answers: answers},
		"choose its “Encoding”":      {Files: key, Answers: pasted("student,a,b\nM\xfcller,yes,no\n")},
	} {
		request.Task = "grade"
		found := examined(t, request)
		assert.Contains(t, found.Summary, says)
		assert.False(t, found.Passed)
	}
}
