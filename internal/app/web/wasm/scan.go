//go:build js && wasm && scan

package main

import "github.com/ratecheck/ratecheck/internal/app/web/api"

func newEngine() answerer { return api.Scan }
