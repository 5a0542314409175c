package api

import (
	"context"
	"errors"
	"strings"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

// settings are the page's controls, each named after its flag.
type settings struct {
	Delta string `json:"delta"`
	M     string `json:"M"`
	Bound string `json:"bound"`
	// Set and Assume are lists, parted by semicolons.
	Set    string `json:"set"`
	Assume string `json:"assume"`
}

func (s settings) checker(digits int) (*stability.Checker, error) {
	return stability.New(stability.Settings{
		Delta:  strings.TrimSpace(s.Delta),
		M:      strings.TrimSpace(s.M),
		Bound:  strings.TrimSpace(s.Bound),
		Set:    splitList(s.Set),
		Assume: splitList(s.Assume),
		Digits: digits,
	})
}

// splitList cuts at semicolons, and at commas outside brackets that are not between two digits.
func splitList(list string) []string {
	var items []string
	start, depth := 0, 0
	cut := func(end int) {
		if item := strings.TrimSpace(list[start:end]); item != "" {
			items = append(items, item)
		}
		start = end + 1
	}
	isDigit := func(i int) bool { return i >= 0 && i < len(list) && '0' <= list[i] && list[i] <= '9' }
	for i, r := range list {
		switch r {
		case '(', '{', '[':
			depth++
		case ')', '}', ']':
			depth--
		case ';':
			cut(i)
		case ',':
			if depth == 0 && (!isDigit(i-1) || !isDigit(i+1)) {
				cut(i)
			}
		}
	}
	cut(len(list))
	return items
}

type reportRequest struct {
	settings
	Rate string `json:"rate"`
}

type reportAnswer struct {
	// HTML is the document that the check command prints.
	HTML    string            `json:"html"`
	Verdict stability.Verdict `json:"verdict"`
	// Fault names the control whose text is bad, if one is.
	Fault string `json:"fault"`
}

func report(ctx context.Context, request reportRequest) reportAnswer {
	checker, err := request.checker(0)
	if err != nil {
		return failure(request.Rate, err)
	}
	if strings.TrimSpace(request.Rate) == "" {
		return reportAnswer{}
	}
	checked, err := checker.Check(ctx, request.Rate)
	if err != nil {
		return failure(request.Rate, err)
	}
	document := render.Check(checked, checker.Explain(ctx, checked)).Document()
	return reportAnswer{HTML: document.HTML(), Verdict: checked.Verdict}
}

func failure(rate string, err error) reportAnswer {
	answer := reportAnswer{HTML: render.Failure{Input: rate, Err: err}.Document().HTML(), Fault: "rate"}
	if bad, ok := errors.AsType[*stability.InputError](err); ok && bad.Flag != "" {
		answer.Fault = strings.TrimLeft(bad.Flag, "-")
	}
	return answer
}
