package asymptotic

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Vanishes decides whether f tends to 0. If nonNegative is not nil, values of the parameters
// that make it negative for arbitrarily large n are left out of the domain.
func Vanishes(ctx context.Context, f, nonNegative *expr.Expr, opts Options) (Answer[Vanishing], error) {
	return question[Vanishing]{
		ask: func(g region) (Vanishing, bool) {
			g.Shared = nonNegative
			v := g.vanishing(f, nonNegative)
			if v.Truth == Unknown {
				g.findWitnesses(&v, f, nonNegative)
			}
			return v, v.Truth != Unknown
		},
		undecided: func(obstacle string) Vanishing { return Vanishing{Obstacle: obstacle} },
		merge: func(a, b Vanishing) (Vanishing, bool) {
			a.SignUnproved = a.SignUnproved || b.SignUnproved
			return a, a.Truth == b.Truth && sameChoices(a.Yes, b.Yes) && sameChoices(a.No, b.No)
		},
	}.answer(ctx, opts, f, cmp.Or(nonNegative, f))
}

func sameChoices(a, b []Choice) bool {
	return slices.EqualFunc(a, b, func(x, y Choice) bool { return x.Of == y.Of && x.Member.Equal(y.Member) })
}

func (g region) vanishing(f, nonNegative *expr.Expr) (v Vanishing) {
	if nonNegative != nil {
		switch g.eventually(nonNegative, expr.GreaterOrEqual) {
		case False:
			g.Current = nonNegative
			exact.Reject(negativeRate)
		case Unknown:
			// A class stands for its non-negative members.
			v.SignUnproved = !op.HasClass(nonNegative)
		}
	}
	s := g.Survey(f, reading.AimVanishing)
	switch {
	case s.Everywhere(reading.Course.Vanishes):
		v.Truth = True
	case s.Somewhere(func(c reading.Course) bool { return c.Away }):
		v.Truth = False
	default:
		v.Obstacle = reading.ObstacleIn(s, reading.AimVanishing)
	}
	return v
}

func (g region) findWitnesses(v *Vanishing, f, nonNegative *expr.Expr) {
	var yes, no []Choice
	g.tryMembers(f, func(s *selection) bool {
		switch member := g.vanishing(s.apply(f), s.apply(nonNegative)); {
		case member.SignUnproved:
		case member.Truth == True && yes == nil:
			yes = s.choices
		case member.Truth == False && no == nil:
			no = s.choices
		}
		return yes != nil && no != nil
	})
	if yes != nil && no != nil {
		*v = Vanishing{Truth: Varies, Yes: yes, No: no}
		g.noteMembers(yes, no)
	}
}
