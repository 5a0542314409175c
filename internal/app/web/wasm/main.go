//go:build js && wasm

// Command wasm is an engine of the static site: that for keys or for documents under the build
// tag keys or scan, and else that for all other questions. It gives the page's worker one function,
// ratecheckAnswer(question, request), which returns {answer} or {error}.
package main

import (
	"context"
	"syscall/js"
)

type answerer func(ctx context.Context, question string, request []byte) ([]byte, error)

func main() {
	engine := newEngine()
	js.Global().Set("ratecheckAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := engine(context.Background(), args[0].String(), []byte(args[1].String()))
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"answer": string(answer)}
	}))
	select {}
}
