//go:build js && wasm && files

package main

import "github.com/ratecheck/ratecheck/internal/app/web/api"

func newEngine() answerer { return api.Examine }
