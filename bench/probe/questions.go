package main

import (
	"context"
	"strconv"
	"time"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/recurrence"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

const (
	// valuePatience ends the search for digits that cancel beyond reach; a nearer point will do.
	valuePatience = 200 * time.Millisecond
	gapDuration   = 300 * time.Millisecond
)

type result struct {
	When    [][3]string `json:"when"`
	Kind    string      `json:"kind"`
	Value   string      `json:"value"`
	Leading string      `json:"leading"`
	Reason  string      `json:"reason"`
}

func limit(text string) ([]result, error) {
	reading, err := parser.Parse(text)
	if err != nil {
		return nil, err
	}
	answer, err := asymptotic.Limit(context.Background(), reading.Expr, asymptotic.Options{})
	var results []result
	for _, c := range answer.Cases {
		when, b := [][3]string{}, c.Result
		for _, test := range c.When {
			when = append(when, [3]string{test.Left.String(), test.Relation.String(), test.Right.String()})
		}
		results = append(results, result{when, kindName(b.Kind), formula(b.Value), formula(b.Leading), b.Reason})
	}
	return results, err
}

func kindName(kind asymptotic.Kind) string {
	return [...]string{
		asymptotic.Undecided: "undecided", asymptotic.Zero: "finite", asymptotic.Finite: "finite",
		asymptotic.PlusInfinity: "+inf", asymptotic.MinusInfinity: "-inf",
		asymptotic.NoLimit: "none", asymptotic.Depends: "depends",
	}[kind]
}

func formula(e *expr.Expr) string {
	if e == nil {
		return ""
	}
	return e.String()
}

func terms(text string) ([]string, error) {
	reading, err := parser.Parse(text)
	if err != nil {
		return nil, err
	}
	answer, err := asymptotic.Expand(context.Background(), reading.Expr, 4, asymptotic.Options{})
	if err != nil {
		return nil, err
	}
	var found []string
	for _, term := range answer.Cases[0].Result.Terms {
		found = append(found, term.String())
	}
	return found, nil
}

func convergence(text string) (string, error) {
	reading, err := parser.Parse(text)
	if err != nil {
		return "", err
	}
	answer, err := asymptotic.Converges(context.Background(), reading.Expr, asymptotic.Options{})
	if err != nil || len(answer.Cases) > 1 {
		return "", err
	}
	return answer.Cases[0].Result.Convergence.String(), nil
}

func order(text string) (string, error) {
	reading, err := parser.Parse(text)
	if err != nil {
		return "", err
	}
	solved, err := recurrence.Resolve(context.Background(), reading.Expr, asymptotic.Options{})
	if err != nil || len(solved.Cases) > 1 || solved.Cases[0].Result.Form == nil {
		return "", err
	}
	answer, err := asymptotic.Leading(context.Background(), solved.Cases[0].Result.Form, asymptotic.Options{})
	if err != nil {
		return "", err
	}
	return formula(answer.Cases[0].Result.Order), nil
}

func value(text string) (string, error) {
	reading, err := parser.Parse(text)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), valuePatience)
	defer cancel()
	number, err := eval.Value(ctx, reading.Expr, nil, 20)
	if err != nil {
		return "", err
	}
	return number.String(), nil
}

// timeGap computes the gap afresh each time, from a formula that is parsed once.
func timeGap(digitsText string) (gap string, seconds float64, err error) {
	digits, err := strconv.Atoi(digitsText)
	if err != nil {
		return "", 0, err
	}
	checker, err := stability.New(stability.Settings{})
	if err != nil {
		return "", 0, err
	}
	ctx := context.Background()
	curve, err := checker.Curve(ctx, "log(n)/n")
	if err != nil {
		return "", 0, err
	}
	var number eval.Number
	start, count := time.Now(), int64(0)
	for ; err == nil && time.Since(start) < gapDuration; count++ {
		number, err = eval.Value(ctx, curve.Gap, map[string]*expr.Expr{"n": expr.Int(1_000_001 + count)}, digits)
	}
	seconds = time.Since(start).Seconds() / float64(count)
	if err == nil {
		number, err = eval.Value(ctx, curve.Gap, map[string]*expr.Expr{"n": expr.Int(1_000_000)}, digits)
	}
	return number.String(), seconds, err
}
