//go:build js && wasm

// Command wasm is the engine of the static site. It gives the page's worker one function,
// ratecheckAnswer(question, request), which returns {answer} or {error}.
package main

import (
	"context"
	"syscall/js"

	"github.com/ratecheck/ratecheck/internal/app/web/api"
)

func main() {
	engine := new(api.Engine)
	js.Global().Set("ratecheckAnswer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer, err := engine.Answer(context.Background(), args[0].String(), []byte(args[1].String()))
		if err != nil {
			return map[string]any{"error": err.Error()}
		}
		return map[string]any{"answer": string(answer)}
	}))
	select {}
}
