package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// call builds a function with its scripts and its argument.
func (b *builder) call(a *atom, r *row) *expr.Expr {
	t := b.head(a)
	sub, super := b.scripts(a)
	if sub != nil && t.text != "log" && t.text != "log*" {
		b.fail(b.tokens[sub.Pos.Offset].at, b.show(t)+" with a subscript is not supported", "")
	}
	args, suffixes := b.arguments(t, a.Argument, r)
	if sub != nil {
		args = append(args, b.scriptValue(sub))
	}
	if super == nil {
		return b.suffixed(b.apply(t, args...), t, suffixes, r)
	}
	return b.suffixed(b.functionPower(t, super, args), t, suffixes, r)
}

// scripts returns the subscript and the superscript of a function or a sum; either may be nil.
func (b *builder) scripts(a *atom) (sub, super *script) {
	for i := range a.Scripts {
		mark, slot := &b.tokens[a.Scripts[i].Pos.Offset], &super
		if mark.text == "_" {
			slot = &sub
		}
		if *slot != nil {
			b.fail(mark.at, "a second "+quote(mark.text)+" needs braces", "")
		}
		*slot = &a.Scripts[i]
	}
	return sub, super
}

func (b *builder) scriptValue(s *script) *expr.Expr {
	if sign := &b.tokens[s.Pos.Offset+1]; sign.text == "+" { // log⁺ is no power
		b.unexpected(sign)
	}
	minuses := b.signs(s.Value)
	return b.signed(minuses, b.closed(s.Value))
}

// functionPower builds log² n, where a few superscripts are no powers: tan⁻¹ and log^{(2)}.
func (b *builder) functionPower(t *token, super *script, args []*expr.Expr) *expr.Expr {
	if times := b.bracketedLeaf(super.Value); times != nil && b.tex {
		b.fail(times.at, "a superscript in brackets could be a repetition or a power", "write log log n or log^2 n")
	}
	power := b.scriptValue(super)
	if power.Equal(expr.Int(-1)) && slices.Contains(invertible[:], t.text) {
		inverse := *t
		inverse.text = "a" + t.text
		if !b.readOtherwise(t.at, t.text+"⁻¹ is read as the inverse function") {
			return b.apply(&inverse, args...)
		}
	}
	if power.Equal(expr.Int(-1)) && slices.Contains([]string{"sec", "csc", "coth", "sech", "csch"}, t.text) {
		b.fail(t.at, "the inverse of "+t.text+" is not supported", "write it with acos, asin or their like, or write 1/"+t.text+"(x)")
	}
	return expr.Pow(b.apply(t, args...), power)
}

var invertible = [...]string{"sin", "cos", "tan", "cot", "sinh", "cosh", "tanh"}

// brackets returns the row that f's brackets hold, if they are a function's own: (…), […], \{…\}
// or {(…)}. Bare braces count outside TeX, where they would not show.
func (b *builder) brackets(f *atom) (row, bool) {
	t := b.bare(f)
	if t.is(openToken, "{") {
		if only := b.only(f.Row); only != nil && b.head(only).kind == openToken {
			return b.brackets(only)
		}
		return f.Row, !b.tex || b.find(f.Row, ",") != nil
	}
	return f.Row, t.kind == openToken && (t.text == "(" || t.text == "[" || t.text == `\{`)
}

// arguments builds a function's arguments, and returns the suffixes that apply to the whole call.
func (b *builder) arguments(t *token, f *factor, r *row) ([]*expr.Expr, []suffix) {
	if t.text == "exp" && b.operator(f) != nil && b.operator(f).text == "-" {
		b.fail(t.at, "it is unclear how far "+b.show(t)+" reaches", "write exp(-x)")
	}
	head := b.bare(&f.atom)
	inside, bracketed := b.brackets(&f.atom)
	if bracketed && b.mayRaiseArgument(t, f) && b.readOtherwise(head.at, "the power is read as that of the logarithm") {
		return []*expr.Expr{b.factor(f, r)}, nil
	}
	if bracketed {
		return b.list(t, inside), f.Suffixes
	}
	if (head.braced || head.is(openToken, "{")) && !showsNoBraces(t.text) { // \floor{x} draws its own
		return []*expr.Expr{b.closed(&f.atom)}, f.Suffixes
	}
	if !head.braced && !head.is(openToken, "{") {
		if !takesBareArgument(t.text) {
			b.fail(head.at, b.show(t)+" needs brackets round its argument", argumentExample(t.text))
		}
		if suffixes := b.innerPower(f); suffixes != nil && b.readOtherwise(t.at, "the power is read as that of the inner function") {
			f.Argument.Suffixes = nil
			return []*expr.Expr{b.factor(f, r)}, suffixes
		}
		return []*expr.Expr{b.bareArgument(t, f, r)}, nil
	}
	// Braces do not show in print, so what follows them could belong to the argument.
	if f.Suffixes != nil && b.tex {
		if !b.readOtherwise(head.at, "a power after braces is read as part of the argument") {
			return []*expr.Expr{b.factor(f, r)}, nil
		}
	} else if b.continuesArgument(r) && b.tex && b.readOtherwise(head.at, "braces are read as ending the argument") {
		return []*expr.Expr{b.product(nil, b.argumentRun(b.factor(f, r), r))}, nil
	}
	return []*expr.Expr{b.closed(&f.atom)}, f.Suffixes
}

// mayRaiseArgument reports whether the brackets of \log(n/e)^n could be there for the power's sake.
func (b *builder) mayRaiseArgument(t *token, f *factor) bool {
	if !b.tex || !isLogarithm(t.text) || len(f.Suffixes) != 1 || b.tokens[f.Suffixes[0].Pos.Offset].text != "^" || !b.head(&f.atom).is(openToken, "(") {
		return false
	}
	return b.find(f.Row, ",") == nil && (len(f.Row) > 1 || b.head(&f.Row[0].atom).kind == stackToken)
}

// innerPower returns the suffixes of the log(n)² in log log(n)², or nil if f is of another form.
func (b *builder) innerPower(f *factor) []suffix {
	if b.head(&f.atom).kind != functionToken {
		return nil
	}
	if _, bracketed := b.brackets(&f.Argument.atom); !bracketed {
		return nil
	}
	return f.Argument.Suffixes
}

func showsNoBraces(name string) bool {
	return isLogarithm(strings.TrimSuffix(name, "*")) || name == "exp" || slices.Contains(invertible[:], name)
}

// list builds arguments with commas between. Those of max([a, b]) may have a bracket of their own.
func (b *builder) list(t *token, inside row) []*expr.Expr {
	if only := b.only(inside); only != nil && (t.text == "min" || t.text == "max") {
		if inner, bracketed := b.brackets(only); bracketed {
			inside = inner
		}
	}
	if b.find(inside, ",", ";") == nil {
		return []*expr.Expr{b.expression(inside)}
	}
	parts, _ := b.split(inside, ",", ";")
	args := b.expressions(parts)
	if (t.text == "log" || t.text == "lambertw") && b.mathematica {
		slices.Reverse(args) // Log[b, x]
	}
	return args
}

// bareArgument builds the product that a function without brackets takes.
func (b *builder) bareArgument(t *token, f *factor, r *row) *expr.Expr {
	head, value := b.head(&f.atom), b.factor(f, r)
	if head.kind == functionToken {
		return value
	}
	if b.continuesArgument(r) && b.stopsAfterOneFactor(t, head, r) {
		return value
	}
	value = b.product(nil, b.argumentRun(value, r))
	if b.next(r) != "/" || !isLogarithm(t.text) || b.head(&(*r)[0].atom).operators > 1 {
		return value
	}
	divisor := b.head(&(*r)[0].atom)
	if value.Equal(expr.Int(1)) {
		b.remark(t.at, "log 1/x is read as log(1/x), since log 1 is 0")
	} else if !b.mayDivideArgument(divisor, f) || !b.readOtherwise(t.at, "a function without brackets stops at /") {
		return value
	}
	slash := b.take(r)
	return b.divide(value, slash, b.argumentRun(b.factor(r.pop(), r), r))
}

// mayDivideArgument reports whether a name after a slash could belong inside the logarithm of
// argument: a small one, as in log n/δ, or one that would cancel, as in s log d/s.
func (b *builder) mayDivideArgument(divisor *token, argument *factor) bool {
	if divisor.kind != nameToken {
		return false
	}
	before := b.tokens[max(0, argument.Pos.Offset-maxNameParts):argument.Pos.Offset]
	cancels := slices.ContainsFunc(before, func(t token) bool { return t.isName(divisor.spelling()) })
	return !divisor.isName(b.variable) && (cancels || divisor.text == "delta" || divisor.text == "epsilon")
}

// stopsAfterOneFactor weighs a second factor that is set apart from the first, as in log n (1 + x).
func (b *builder) stopsAfterOneFactor(t, head *token, r *row) bool {
	next := b.adjacent(r)
	after := b.head(&next.atom)
	if after.kind == openToken && b.head(&next.Row[0].atom).isPrefix() && head.kind != numberToken {
		return !b.readOtherwise(after.at, "a function without brackets stops at another function")
	}
	coefficient := head.kind == numberToken || head.isName("pi") || head.isName("e")
	apart := after.gap != noGap || after.kind != nameToken || head.kind == stackToken
	return (apart && !coefficient || t.text == "sqrt") &&
		b.readOtherwise(after.at, "a function without brackets takes the product that follows")
}

func (b *builder) continuesArgument(r *row) bool {
	next := b.adjacent(r)
	return next != nil && !b.head(&next.atom).isPrefix() && !b.head(&next.atom).is(stackToken, "root")
}

// argumentRun builds the factors after the first, up to an operator, another function or a root.
func (b *builder) argumentRun(first *expr.Expr, r *row) []*expr.Expr {
	factors := []*expr.Expr{first}
	for b.continuesArgument(r) {
		factors = b.juxtapose(factors, r)
	}
	return factors
}
