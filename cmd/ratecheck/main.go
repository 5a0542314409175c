// Ratecheck tells whether a stability bound on the generalisation gap vanishes, and why.
//
//	ratecheck 'log n/√n'
//
// Run "ratecheck help" for the commands.
package main

import (
	"context"
	"os"

	"github.com/ratecheck/ratecheck/internal/app/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
