package parser

import "slices"

func (b *builder) head(a *atom) *token { return &b.tokens[a.Pos.Offset] }

// operator returns the first operator before a factor that is not yet used, or nil.
func (b *builder) operator(f *factor) *token {
	if unused := b.head(&f.atom).operators; unused > 0 {
		return &b.tokens[f.Pos.Offset-unused]
	}
	return nil
}

// next returns the text of the operator that comes next, or "".
func (b *builder) next(r *row) string {
	if len(*r) > 0 {
		if t := b.operator((*r)[0]); t != nil {
			return t.text
		}
	}
	return ""
}

// take uses up the operator that comes next.
func (b *builder) take(r *row) *token {
	t := b.operator((*r)[0])
	b.head(&(*r)[0].atom).operators--
	return t
}

// signs uses up the signs before an atom, and returns how many of them are minus signs.
func (b *builder) signs(a *atom) (minuses int) {
	for t := b.head(a); t.operators > 0; t.operators-- {
		if sign := &b.tokens[a.Pos.Offset-t.operators]; !sign.isSign() {
			b.unexpected(sign)
		} else if sign.text == "-" {
			minuses++
		}
	}
	return minuses
}

// adjacent returns the factor that follows with no operator before it, or nil.
func (b *builder) adjacent(r *row) *factor {
	if len(*r) == 0 || b.operator((*r)[0]) != nil {
		return nil
	}
	return (*r)[0]
}

func (r *row) pop() *factor {
	f := (*r)[0]
	*r = (*r)[1:]
	return f
}

// find returns the first operator between two operands that is one of texts, or nil.
func (b *builder) find(r row, texts ...string) *token {
	for i := 1; i < len(r); i++ {
		if t := b.operator(r[i]); t != nil && slices.Contains(texts, t.text) {
			return t
		}
	}
	return nil
}

// split cuts a row at the given operators, which it uses up and returns.
func (b *builder) split(r row, texts ...string) (parts []row, operators []*token) {
	start := 0
	for i := 1; i < len(r); i++ {
		if rest := r[i:]; slices.Contains(texts, b.next(&rest)) {
			parts, operators, start = append(parts, r[start:i]), append(operators, b.take(&rest)), i
		}
	}
	return append(parts, r[start:]), operators
}

// closer returns the token that closes a bracket.
func (b *builder) closer(bracket *atom) *token {
	rest := b.tokens[bracket.Pos.Offset:]
	return &rest[groupSize(rest)-1]
}

// only returns the atom that makes up a whole row, or nil.
func (b *builder) only(r row) *atom {
	if len(r) != 1 || b.operator(r[0]) != nil || r[0].Suffixes != nil {
		return nil
	}
	return &r[0].atom
}
