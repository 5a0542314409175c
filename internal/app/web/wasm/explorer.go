//go:build js && wasm && !keys && !scan

package main

import "github.com/ratecheck/ratecheck/internal/app/web/api"

func newEngine() answerer { return new(api.Engine).Explore }
