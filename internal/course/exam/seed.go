package exam

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"strconv"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

// Seeds in this range draw their rates again until no two are twins. Every other seed keeps the
// tasks that it has always had. The range is below 2⁵³, so that JavaScript holds its seeds exactly.
const (
	firstDrawnSeed = 7_391_508_000_000_000
	drawnSeeds     = 1_000_000_000
)

// NewSeed draws a seed, none of whose variants has two rates that differ by a constant only.
func NewSeed() uint64 { return firstDrawnSeed + rand.Uint64N(drawnSeeds) }

func avoidsTwins(seed uint64) bool { return firstDrawnSeed <= seed && seed < firstDrawnSeed+drawnSeeds }

// Seed returns the seed that a number or a word stands for.
func Seed(text string) uint64 {
	if seed, err := strconv.ParseUint(text, 10, 64); err == nil {
		return seed
	}
	hash := fnv.New64a()
	hash.Write([]byte(text))
	return hash.Sum64()
}

// streamOf keeps neighbouring seeds and variants from sharing stretches of one stream.
func streamOf(seed uint64, variant int) *random {
	scrambled := random{seed}
	scrambled.state = scrambled.next() + uint64(variant)
	return &random{scrambled.next()}
}

// areTwins reports whether two rates are proved to be of one order, as 8/n and 7/n are.
func areTwins(ctx context.Context, f, g *expr.Expr) bool {
	answer, err := asymptotic.Compare(ctx, f, g, asymptotic.Options{})
	return err == nil && len(answer.Cases) == 1 && answer.Cases[0].Result.Relation == asymptotic.Theta
}
