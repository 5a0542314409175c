//go:build js && wasm && keys

package main

import "github.com/ratecheck/ratecheck/internal/app/web/api"

func newEngine() answerer { return api.Keys }
