package api

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/stability"
)

// maxRows is how many rows that are right, and how many that are not, the page lists.
const maxRows = 500

type keyRequest struct {
	// Name is empty for pasted text.
	Name string `json:"name"`
	Data []byte `json:"data"`
}

type keyAnswer struct {
	Rows    []keyRow `json:"rows"`
	Summary string   `json:"summary"`
	Passed  bool     `json:"passed"`
}

type keyRow struct {
	Line    string           `json:"line"`
	ID      string           `json:"id"`
	Rate    string           `json:"rate"`
	Answer  string           `json:"answer"`
	Status  answerkey.Status `json:"status"`
	Correct string           `json:"correct"`
	Reason  string           `json:"reason"`
}

func checkKey(ctx context.Context, request keyRequest) keyAnswer {
	name := cmp.Or(request.Name, "Pasted key")
	answer := keyAnswer{Rows: []keyRow{}}
	key, err := answerkey.Read(name, bytes.NewReader(request.Data))
	if err != nil {
		answer.Summary = err.Error()
		return answer
	}
	listed := map[bool]int{}
	summary, err := key.Check(ctx, stability.Settings{}, func(r answerkey.Result) error {
		ok := r.Status == answerkey.OK
		if listed[ok]++; listed[ok] <= maxRows {
			answer.Rows = append(answer.Rows, rowOf(r))
		}
		return nil
	})
	if err != nil {
		answer.Summary = err.Error()
		return answer
	}
	answer.Summary, answer.Passed = name+", "+summary.String(), summary.Passed()
	if len(answer.Rows) < summary.Rows() {
		answer.Summary += fmt.Sprintf(" (%d rows are listed; the command ratecheck key reports on all)", len(answer.Rows))
	}
	return answer
}

func rowOf(r answerkey.Result) keyRow {
	line := strconv.Itoa(r.Line)
	if r.Sheet != "" {
		line = r.Sheet + ", " + line
	}
	return keyRow{line, r.ID, r.Rate, r.Answer, r.Status, r.CorrectUnicode, r.Reason}
}
