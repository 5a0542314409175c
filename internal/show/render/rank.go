package render

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// Rank shows functions in the order of their growth, or the pair that cannot be ordered.
func Rank(report *stability.RankReport) Answer { return rankAnswer{report} }

type rankAnswer struct{ *stability.RankReport }

func (a rankAnswer) Outcome() Outcome {
	return undecidedIf(a.Ranks == nil && a.Growth.Relation == asymptotic.RelationUndecided)
}

func (a rankAnswer) Document() Document {
	var d Document
	d.addNotes(&a.Reading)
	if a.Ranks == nil {
		tone := roleDepends
		if a.Outcome() == Undecided {
			tone = roleUndecided
		}
		d.add(tone, "No ranking: F = ", a.Functions[a.Pair[0]], " and G = ", a.Functions[a.Pair[1]], " cannot be ordered.")
		d.add(roleRemark, statement(a.Growth.Relation), ".")
		d.addTable(growthCases(a.Cases))
		d.addReason(a.Growth.Obstacle)
		return d.assuming(&a.Reading)
	}
	tiers := make([][]*expr.Expr, slices.Max(a.Ranks))
	for i, rank := range a.Ranks {
		tiers[rank-1] = append(tiers[rank-1], a.Functions[i])
	}
	if len(a.Others) > 0 {
		d.add(roleResult, "From the smallest to the largest, however the variables move:")
	} else {
		d.add(roleResult, "From the smallest to the largest, as ", a.Towards.Format(a.Var), ":")
	}
	ranking := table{role: roleCases}
	for below, tier := range tiers {
		ranking.addRow(below+1, joined(tier, " ≍ ", func(f *expr.Expr) phrase { return say(f) }))
	}
	d.addTable(ranking)
	return d.assuming(&a.Reading)
}

func (a rankAnswer) Records() []any {
	record := struct {
		readingRecord
		Ranks []string `json:"ranks,omitempty"`
		F     string   `json:"f,omitempty"`
		G     string   `json:"g,omitempty"`
		*growthRecord
		Cases []growthRecord `json:"cases,omitempty"`
	}{readingRecord: recordReading(&a.Reading), Ranks: each(a.Ranks, strconv.Itoa), Cases: each(a.Cases, recordGrowthCase)}
	record.Parsed, record.Substituted = strings.Join(each(a.Functions, ascii), " ; "), ""
	if a.Ranks == nil {
		record.F, record.G, record.growthRecord = ascii(a.Functions[a.Pair[0]]), ascii(a.Functions[a.Pair[1]]), new(recordGrowth(nil, a.Growth))
	}
	return []any{record}
}
