// Package api answers the explorer's questions, JSON in and JSON out. It knows no transport, so
// that the server and the WebAssembly build share it.
//
// What a user typed wrongly is part of an answer. An error means that the request is not one
// that the page makes, that its context has ended, or a bug.
package api

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
)

const (
	maxKeyBytes  = 1 << 20
	maxTextBytes = 64 << 10
)

// Two errors that are not about the text of a request.
var (
	ErrUnknownQuestion = errors.New("unknown question")
	ErrBug             = errors.New("a bug in ratecheck stopped the work")
)

// Engine answers questions. The zero value is ready, and it is safe for concurrent use.
type Engine struct{ traces traceCache }

// MaxRequestBytes is the size of the largest request for a question that the page makes.
func MaxRequestBytes(question string) int64 {
	if question == "key" || question == "keys" || question == "scan" {
		return int64(base64.StdEncoding.EncodedLen(maxKeyBytes) + maxTextBytes)
	}
	return maxTextBytes
}

// Answer answers any question. The static site links its three parts apart, to keep each small.
func (e *Engine) Answer(ctx context.Context, question string, request []byte) ([]byte, error) {
	switch question {
	case "key", "keys":
		return Keys(ctx, question, request)
	case "scan":
		return Scan(ctx, question, request)
	}
	return e.Explore(ctx, question, request)
}

// Explore answers a question that is not about files.
func (e *Engine) Explore(ctx context.Context, question string, request []byte) ([]byte, error) {
	switch question {
	case "catalogue":
		return exchange(ctx, request, catalogue)
	case "report":
		return exchange(ctx, request, report)
	case "chart":
		return exchange(ctx, request, e.chart)
	case "quiz":
		return exchange(ctx, request, e.quiz)
	}
	return nil, ErrUnknownQuestion
}

// Keys checks keys, and grades by one.
func Keys(ctx context.Context, question string, request []byte) ([]byte, error) {
	if question == "key" {
		return exchange(ctx, request, checkKey)
	}
	return exchange(ctx, request, checkOrGrade)
}

// Scan tests the claims of documents.
func Scan(ctx context.Context, _ string, request []byte) ([]byte, error) {
	return exchange(ctx, request, scanDocuments)
}

func exchange[Request, Answer any](ctx context.Context, text []byte, answer func(context.Context, Request) Answer) (_ []byte, err error) {
	// A panic would end the WebAssembly engine, and would look like a lost connection to the server.
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%w: %v", ErrBug, fault)
		}
	}()
	var request Request
	if err := json.Unmarshal(text, &request); err != nil {
		return nil, fmt.Errorf("the request is not valid JSON of the right shape: %w", err)
	}
	encoded, err := json.Marshal(answer(ctx, request))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return encoded, nil
}
