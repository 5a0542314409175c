package question

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// readingsOf returns what a member may mean. The first reading is the one that the notation prescribes.
func readingsOf(member parser.Member) []*expr.Expr {
	all := []*expr.Expr{member.Expr}
	for _, note := range member.Notes {
		if note.Other != nil {
			all = append(all, note.Other)
		}
	}
	return all
}

// judgeReadings judges each reading of a formula, which may hold only the given names. Any other
// name is more likely a word or a slip of the pen than a claim.
func judgeReadings(r Reply, all []*expr.Expr, names []string, judge func(*expr.Expr) Finding) Finding {
	if stranger := firstStranger(op.AllNames(all[0]), names); stranger != nil {
		return r.unreadable(stranger)
	}
	first := judge(all[0])
	for _, other := range all[1:] {
		if second := judge(other); second.Status != first.Status && second.Status != Invalid {
			return finding(Unclear, "the answer may mean %s or %s, and that matters; add brackets", all[0].Unicode(), other.Unicode())
		}
	}
	return first
}

// onlyStranger finds the one name that a student wrote in the place of the one that was meant.
func onlyStranger(written, known []string, meant string) (name string, found bool) {
	strangers := slices.DeleteFunc(slices.Clone(written), func(name string) bool { return slices.Contains(known, name) })
	if len(strangers) != 1 || slices.Contains(written, meant) || slices.Contains([]string{"beta", "beta_n", "delta", "M", "N"}, strangers[0]) {
		return "", false
	}
	return strangers[0], true
}

func firstStranger(names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s has no place in it", expr.Symbol(name).Unicode())
		}
	}
	return nil
}

func isFormula(text string) bool {
	_, err := parser.Parse(text)
	return err == nil
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > 60 {
		return string(runes[:59]) + "…"
	}
	return text
}

// inCell says which part of a question an error of the checker is about, by the name of its
// column and not of its flag.
func inCell(q Question, err error) error {
	input, ok := errors.AsType[*ask.InputError](err)
	if !ok {
		return err
	}
	unnamed := *input
	unnamed.Flag = ""
	message := ask.Reword(&unnamed, settingName)
	switch {
	case input.Flag != "" && input.Text != "":
		return fmt.Errorf("%s “%s”: %s", strings.TrimLeft(input.Flag, "-"), shorten(input.Text), message)
	case input.Column > 0 && input.Text == q.Rate:
		return fmt.Errorf("cannot read the %s at character %d: %s", cmp.Or(map[Kind]string{Claim: "claim"}[q.Kind], "rate"), input.Column, message)
	}
	return errors.New(message)
}

// settingName names a setting for those who have a table before them, and perhaps no flags.
func settingName(m ask.Mention) string {
	kind := "setting"
	if slices.Contains([]string{"n", "gap", "delta", "M", "bound"}, m.Setting()) {
		kind = "column"
	}
	return strings.TrimSuffix(fmt.Sprintf("the %s %s “%s”", kind, m.Setting(), m.Value), " “”")
}

// namesOf lists the parameters and sequences of some expressions. Unlike op.AllNames it has those
// that a recurrence defines, which an answer may use as a label, though not in its value.
func namesOf(expressions ...*expr.Expr) []string {
	var names []string
	for _, e := range expressions {
		names = append(names, e.Names()...)
		e.Any(func(node *expr.Expr) bool {
			if node.Op() == expr.OpSequence {
				names = append(names, node.Name())
			}
			return false
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// holdsOperator reports whether an answer leaves the work to its reader, as a copy of the question does.
func holdsOperator(e *expr.Expr) bool {
	return e.Any(op.IsRun) || op.Occurs(e, expr.OpRecurrence)
}

func isDecimal(e *expr.Expr) bool { return e.Op() == expr.OpNumber && !e.Decimal().IsInteger() }
