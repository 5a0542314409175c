package cli

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/internal/app/flags"
	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

func listCommand() command {
	return command{
		name:    "list",
		usage:   "[NAME…]",
		summary: "Which bounds and algorithms are known?",
		details: `Shows each formula with its assumptions, caveats and source. A name picks one
entry; "bounds" and "algorithms" pick all of a kind.`,
		examples: []string{`list`, `list bounds`, `list sgd bkz20`},
		choices:  catalogueNames,
		flags:    flags.Shared("json"),
		run:      runList,
	}
}

func catalogueNames() []string {
	return slices.Concat([]string{"bounds", "algorithms"}, flags.BoundNames(), flags.AlgorithmNames())
}

func runList(_ context.Context, in *invocation) error {
	for _, name := range in.args {
		if err := in.oneOf("bound or algorithm", name, catalogueNames()); err != nil {
			return err
		}
	}
	unwanted := func(kind, name string) bool {
		return len(in.args) > 0 && !slices.Contains(in.args, kind) && !slices.Contains(in.args, name)
	}
	in.show(render.Catalogue{
		Bounds:     slices.DeleteFunc(stability.Bounds(), func(b stability.Bound) bool { return unwanted("bounds", b.Name) }),
		Algorithms: slices.DeleteFunc(stability.Algorithms(), func(a stability.Algorithm) bool { return unwanted("algorithms", a.Name) }),
	})
	return nil
}
