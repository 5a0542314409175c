package op

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// Check returns an error unless e is a well-formed tree. The parser makes no other, but a program may.
func Check(e *expr.Expr) error {
	if err := CheckNode(e); err != nil {
		return err
	}
	for i, arg := range e.Args() {
		if i == 3 && IsSeries(e) {
			continue
		}
		if err := Check(arg); err != nil {
			return err
		}
	}
	return nil
}

// CheckNode is [Check] for one node, whatever its arguments hold. It refuses ∞, which is no value.
func CheckNode(e *expr.Expr) error {
	if e == nil || slices.Contains(e.Args(), nil) {
		return errors.New("a part of the formula is missing")
	}
	o, args := e.Op(), e.Args()
	if !isKnown(o) {
		return Unknown(o)
	}
	if facts := table[o]; len(args) < facts.Least || len(args) > facts.Most {
		return fmt.Errorf("%s cannot take %d arguments", o, len(args))
	}
	switch {
	case o == expr.OpInfinity:
		return errors.New("infinity is not a number")
	case (o == expr.OpSymbol || o == expr.OpSequence) && e.Name() == "":
		return fmt.Errorf("a %s needs a name", o)
	case o.IsBinder() && args[1].Op() != expr.OpSymbol:
		return fmt.Errorf("the index of %s must be a name", o)
	case o == expr.OpRecurrence && !isRecurrence(e):
		return errors.New("a recurrence needs a sequence on its left and a relation")
	}
	return nil
}

func isRecurrence(e *expr.Expr) bool {
	if e.Arg(0).Op() != expr.OpSub || len(e.Arg(0).Args()) != 2 || slices.Contains(e.Arg(0).Args(), nil) || len(e.Args())%2 == 0 {
		return false
	}
	r := e.Recurrence()
	return r.Name() != "" && r.Relation >= expr.Less && r.Relation <= expr.GreaterOrEqual && r.Relation != expr.NotEqual
}
