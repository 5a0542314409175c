package render

import "github.com/ratecheck/ratecheck/expr"

// sympyRecord holds formulas as SymPy's sympify reads them, each under the name of its field.
type sympyRecord struct {
	Parsed  string `json:"parsed"`
	Limit   string `json:"limit,omitempty"`
	Leading string `json:"leading,omitempty"`
	Order   string `json:"order,omitempty"`
}

// sympy prints a formula that may be absent.
func sympy(e *expr.Expr) string {
	if e == nil {
		return ""
	}
	return e.SymPy()
}
