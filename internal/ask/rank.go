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

// Rank orders functions by their growth. Its input comes from ReadList.
func (c *Checker) Rank(ctx context.Context, src Input) (*RankReport, error) {
	return answerEachReading(ctx, c, src, (*question).rank)
}

// rank inserts each function among those before it by bisection. As o and Θ are transitive, that
// proves the place of every pair.
func (q *question) rank() (*RankReport, error) {
	if err := q.poseFunction(); err != nil {
		return nil, err
	}
	functions := q.source.unfold(q.Expr)
	report := &RankReport{Functions: q.source.unfold(q.Parsed)}
	var tiers [][]int
	for i, f := range functions {
		low, high, tied := 0, len(tiers), false
		for low < high && !tied {
			middle := (low + high) / 2
			rival := tiers[middle][0]
			cases, err := q.growth(functions[rival], f)
			if err != nil {
				return nil, translate(err, "", q.Input, "one of the functions")
			}
			switch growth := overallGrowth(cases); growth.Relation {
			case asymptotic.LittleO:
				low = middle + 1
			case asymptotic.LittleOmega:
				high = middle
			case asymptotic.Theta:
				tiers[middle], tied = append(tiers[middle], i), true
			default:
				report.Pair, report.Growth, report.Cases = [2]int{rival, i}, growth, splitCases(cases)
				return report, nil
			}
		}
		if !tied {
			tiers = slices.Insert(tiers, low, []int{i})
		}
	}
	report.Ranks = make([]int, len(functions))
	for below, tier := range tiers {
		for _, i := range tier {
			report.Ranks[i] = below + 1
		}
	}
	return report, nil
}

func (r *RankReport) outcome() string {
	switch {
	case r.Ranks != nil:
		return "the ranks are " + strings.Trim(fmt.Sprint(r.Ranks), "[]")
	case r.Growth.Relation == asymptotic.RelationUndecided:
		return ""
	}
	return "there is no one ranking"
}
