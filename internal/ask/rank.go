package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

// RankReport orders functions by their growth. Its Reading is that of all of them together.
type RankReport struct {
	Reading
	// Functions are as they were read, in the order given.
	Functions []*expr.Expr
	// Ranks has one for each function: from 1 for the slowest, equal for the same order, and
	// without gaps. It is nil if two of them cannot be ordered.
	Ranks []int
	// Pair then holds the indices of those two, and Growth how the first stands to the second,
	// with Cases where parameters decide.
	Pair   [2]int
	Growth asymptotic.Growth
	Cases  []asymptotic.Case[asymptotic.Growth]
}

// Rank orders functions by their growth. Its input comes from ReadList or Together.
func (c *Checker) Rank(ctx context.Context, src Input) (*RankReport, error) {
	return answerEachReading(ctx, c, src, tellRanks, func(c *Checker, src Input) (*RankReport, error) { return c.rank(ctx, src) })
}

// rank inserts each function among those before it by bisection. As o and Θ are transitive, that
// proves the place of every pair.
func (c *Checker) rank(ctx context.Context, src Input) (*RankReport, error) {
	q, err := c.poseExpression(src)
	if err != nil {
		return nil, err
	}
	functions := src.unfold(q.Expr)
	report := &RankReport{Functions: src.unfold(q.Parsed)}
	var tiers [][]int
	for i, f := range functions {
		low, high, tied := 0, len(tiers), false
		for low < high && !tied {
			middle := (low + high) / 2
			rival := tiers[middle][0]
			answer, err := q.growth(ctx, functions[rival], f)
			if err != nil {
				return nil, err
			}
			accept(q, answer)
			switch growth := overallGrowth(answer.Cases); growth.Relation {
			case asymptotic.LittleO:
				low = middle + 1
			case asymptotic.LittleOmega:
				high = middle
			case asymptotic.Theta:
				tiers[middle], tied = append(tiers[middle], i), true
			default:
				if report.Reading, report.Pair, report.Growth = q.Reading, [2]int{rival, i}, growth; len(answer.Cases) > 1 {
					report.Cases = answer.Cases
				}
				return report, nil
			}
		}
		if !tied {
			tiers = slices.Insert(tiers, low, []int{i})
		}
	}
	report.Reading, report.Ranks = q.Reading, make([]int, len(functions))
	for below, tier := range tiers {
		for _, i := range tier {
			report.Ranks[i] = below + 1
		}
	}
	return report, nil
}

func tellRanks(r *RankReport) string {
	switch {
	case r.Ranks != nil:
		return "the ranks are " + strings.Trim(fmt.Sprint(r.Ranks), "[]")
	case r.Growth.Relation == asymptotic.RelationUndecided:
		return ""
	}
	return "there is no one ranking"
}
