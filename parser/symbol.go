package parser

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

func (b *builder) name(t *token) *expr.Expr {
	name, subscripts := t.spelling(), t.subscripts()
	if last := len(subscripts) - 1; last >= 0 && slices.Contains(b.sequences, t.spellingWith(subscripts[:last])) {
		if index := subscripts[last]; isDigit(index[0]) {
			return expr.Sequence(t.spellingWith(subscripts[:last]), b.literal(&token{at: t.at, text: index}))
		} else if len(index) == 1 || greekNamed(index) != "" {
			return expr.Sequence(t.spellingWith(subscripts[:last]), expr.Symbol(index))
		}
	}
	switch name {
	case b.variable:
		return expr.Symbol(name)
	case "e":
		return expr.New(expr.OpE)
	case "pi":
		return expr.New(expr.OpPi)
	case "gamma_Euler":
		return expr.New(expr.OpEulerGamma)
	}
	if (t.text == "O" || t.text == "o") && subscripts == nil {
		b.fail(t.at, b.show(t)+" needs brackets round its argument", "write it as in "+t.text+"(1/n)")
	}
	if len(subscripts) == 1 && name == "H_"+subscripts[0] && !t.parts.fancy && !t.parts.called {
		if index := subscripts[0]; b.isHarmonic(t, index) {
			return expr.New(expr.OpHarmonic, expr.Symbol(index))
		}
	}
	if index := b.changing(subscripts); index != "" && !slices.Contains(b.varying, name) {
		return expr.Sequence(t.spellingWith(without(subscripts, index)), expr.Symbol(index))
	}
	return expr.Symbol(name)
}

// isHarmonic reports whether H with a subscript is the harmonic number. Over steps t it is more often a Hessian.
func (b *builder) isHarmonic(t *token, index string) bool {
	switch summed := slices.Contains(b.indices, index); {
	case index == b.variable || index == "n":
		return true
	case index == "T" || index == "t" && summed:
		return b.readOtherwise(t.at, "H_"+index+" is read as a name")
	default:
		return summed && !b.readOtherwise(t.at, "H_"+index+" is read as the harmonic number")
	}
}

// changing returns the variable if it is among the names, or else another that varies, or "".
func (r *reader) changing(names []string) string {
	if slices.Contains(names, r.variable) {
		return r.variable
	}
	if i := slices.IndexFunc(names, func(name string) bool { return slices.Contains(r.varying, name) }); i >= 0 {
		return names[i]
	}
	return ""
}

// named builds a factor that starts with a name, which may have an index or arguments.
func (b *builder) named(f *factor, r *row) *expr.Expr {
	t, suffixes := b.head(&f.atom), f.Suffixes
	mark := func(s suffix) string { return b.tokens[s.Pos.Offset].text }
	if i := slices.IndexFunc(suffixes, func(s suffix) bool { return mark(s) != "^" }); i >= 0 && i < 2 && mark(suffixes[i]) == "_" {
		index := b.closed(suffixes[i].Braced)
		value := expr.Sequence(t.spelling(), index)
		switch {
		case slices.Contains(b.sequences, t.spelling()):
		case t.isName("H") && t.parts == nil:
			value = expr.New(expr.OpHarmonic, index)
		case t.isName("H"):
			value = expr.Sequence("H_cal", index)
		case index.Op() == expr.OpNumber || index.Op() == expr.OpSymbol && index.Name() != b.variable:
			// Such a subscript is part of the name, unless something came between the two.
			b.fail(b.tokens[suffixes[i].Pos.Offset].at, "a subscript must come right after its name", "")
		}
		return b.raised(value, t, slices.Delete(suffixes, i, i+1), r)
	}
	if t.text == "Sigma" && b.adjacent(r) != nil && strings.HasPrefix(b.typed(t.at, t.end), "Σ") {
		b.fail(t.at, "the sum needs an index and limits", sumExample)
	}
	if next := b.adjacent(r); next != nil && len(suffixes) == 0 && b.sequences != nil && slices.Contains(b.sequences, t.spelling()) {
		if _, bracketed := b.brackets(&next.atom); bracketed {
			return b.suffixed(expr.Sequence(t.spelling(), b.closed(&next.atom)), t, r.pop().Suffixes, r)
		}
	}
	if next := b.adjacent(r); next != nil && t.isName("Phi") && b.head(&next.atom).is(openToken, "(") {
		b.remark(t.at, "Φ is read as a name, not as the normal distribution function")
	}
	value := b.name(t)
	if next := b.adjacent(r); next != nil && len(suffixes) == 0 && !t.sealed && !t.isName(b.variable) && value.Name() != "" {
		if applied := b.applied(t, value, next); applied != nil {
			return b.suffixed(applied, t, r.pop().Suffixes, r)
		}
	}
	return b.raised(value, t, suffixes, r)
}

// raised applies the suffixes of a name. In many countries C_n^k is the binomial coefficient.
func (b *builder) raised(value *expr.Expr, t *token, suffixes []suffix, r *row) *expr.Expr {
	power := b.suffixed(value, t, suffixes, r)
	if b.looksTransposed(power, t, r) {
		b.remark(t.at, "the T of "+power.Unicode()+" is read as an exponent, not as a transpose")
	}
	if value.Op() == expr.OpSequence && value.Name() == "C" && (t.parts == nil || !t.parts.called) && power.Op() == expr.OpPow && power.Arg(0) == value &&
		!slices.Contains(b.sequences, "C") && b.readOtherwise(t.at, "C with two scripts is read as a power of a sequence") {
		return expr.New(expr.OpBinomial, value.Arg(0), power.Arg(1))
	}
	return power
}

// looksTransposed reports whether a power of a name starts a product such as xᵀx or wᵀx. The letters
// of rates, as in γᵀr, are left alone.
func (b *builder) looksTransposed(power *expr.Expr, base *token, r *row) bool {
	if power.Op() != expr.OpPow || power.Arg(1).Op() != expr.OpSymbol || power.Arg(1).Name() != "T" || b.adjacent(r) == nil {
		return false
	}
	next := b.head(&b.adjacent(r).atom)
	return next.kind == nameToken && (next.text == base.text || slices.Contains([]string{"u", "v", "w", "x", "y", "z", "A", "W", "X"}, base.text))
}

// applied returns what a name means with the bracket after it, or nil if the two are a product.
func (b *builder) applied(t *token, value *expr.Expr, f *factor) *expr.Expr {
	bracket := &f.atom
	opener := b.head(bracket)
	if !opener.is(openToken, "(") && !opener.is(openToken, "[") {
		return nil
	}
	const rule = "a name before a bracket is read as a product"
	names := b.plainNames(bracket.Row)
	switch index := b.changing(names); {
	case index != "" && index != b.variable && value.Op() == expr.OpSymbol && !slices.Contains(b.varying, value.Name()):
		if len(names) == 1 && b.readOtherwise(opener.at, "a name before ("+index+") is read as a function") {
			return nil
		}
		return expr.Sequence(strings.Join(append([]string{value.Name()}, without(names, index)...), "_"), expr.Symbol(index))
	case names != nil && !slices.Contains(names, b.variable):
		name := value.Name() + "_" + strings.Join(names, "_")
		switch {
		case len(bracket.Row) > 1 || slices.Contains(b.indices, names[0]):
			b.remark(t.at, quote(b.typed(t.at, b.closer(bracket).end))+" is read as one name, "+name)
		case t.namesFunction() || b.head(&bracket.Row[0].atom).isFancy():
			if b.readOtherwise(opener.at, "a function of a name is read as one name") {
				return nil
			}
		case !b.readOtherwise(opener.at, rule):
			return nil
		}
		if value.Op() == expr.OpSequence {
			return expr.Sequence(name, value.Arg(0))
		}
		return expr.Symbol(name)
	case b.find(bracket.Row, ",", ";") != nil:
		suggestion := "put a name, or a bound in " + b.variable + ", in its place"
		if t.isName("C") {
			suggestion = "for a binomial coefficient, write binomial(n, k)"
		}
		b.fail(t.at, "unknown function "+b.show(t), suggestion)
	case value.Op() == expr.OpSequence:
	case opener.gap == noGap && f.Suffixes == nil && b.only(bracket.Row) != nil && b.head(&bracket.Row[0].atom).isWholeNumber():
		if !b.readOtherwise(opener.at, "a name at a number is read as one name") { // T(0)
			return expr.Symbol(value.Name() + "_" + b.head(&bracket.Row[0].atom).text)
		}
	case !b.looksLikeCall(t, f):
	case t.isFancy() || t.parts == nil && len(t.text) == 1 && isOneOf(t.text[0], "Wfg") && b.find(bracket.Row, "+", "-") == nil:
		if t.text == "W" {
			b.remark(t.at, "for Lambert's W, write lambertw")
		}
		if !b.readOtherwise(opener.at, b.show(t)+" before a bracket is read as an unknown function") {
			return expr.Sequence(value.Name(), b.closed(bracket))
		}
	case b.readOtherwise(opener.at, rule):
		return expr.Sequence(value.Name(), b.closed(bracket))
	}
	return nil
}

// looksLikeCall reports whether a name and a bracket in the variable look like T(n+1), or like
// τ(2n), whose brackets a product would not need.
func (b *builder) looksLikeCall(t *token, bracket *factor) bool {
	inside := b.tokens[bracket.Pos.Offset:]
	inVariable := slices.ContainsFunc(inside[:groupSize(inside)], func(t token) bool { return t.kind == nameToken && b.changing([]string{t.spelling()}) != "" })
	if !inVariable && b.head(&bracket.atom).text == "[" && b.find(bracket.Row, "+", "-") == nil && bracket.Suffixes == nil {
		return b.head(&bracket.atom).gap == noGap // L[1/3]
	}
	if !inVariable || len(bracket.Row) > 2 || b.head(&bracket.atom).gap != noGap {
		return false
	}
	if b.find(bracket.Row, "+", "-", "/") == nil && bracket.Suffixes == nil {
		return b.operator(bracket.Row[0]) == nil
	}
	return t.parts == nil && len(t.text) == 1 && isOneOf(t.text[0], "TfghHW") || t.isFancy()
}

// plainNames returns the words of a row that is only names with commas between, or nil.
func (b *builder) plainNames(r row) []string {
	var words []string
	for i := range r {
		t, operator := b.head(&r[i].atom), b.operator(r[i])
		parted := operator != nil && operator.partsList() && t.operators == 1
		if t.kind != nameToken || r[i].Suffixes != nil || i > 0 && !parted || i == 0 && operator != nil {
			return nil
		}
		if words = append(words, strings.Split(t.spelling(), "_")...); len(words) > maxNameParts/2 {
			return nil
		}
	}
	return words
}
