package exact

import "slices"

// Linear is a linear combination of unknowns, by their indices. Missing coefficients are 0.
type Linear []Const

// Unit returns the unknown of that index.
func Unit(index int) Linear { return append(make(Linear, index), Int(1)) }

// At returns the coefficient of an unknown.
func (l Linear) At(index int) Const {
	if index < len(l) {
		return l[index]
	}
	return Const{}
}

// Same reports whether the coefficients have the same structure.
func (l Linear) Same(other Linear) bool {
	for i := range max(len(l), len(other)) {
		if !l.At(i).Same(other.At(i)) {
			return false
		}
	}
	return true
}

// Plus returns l + by·other.
func (f *Field) Plus(l Linear, by Const, other Linear) Linear {
	f.Spend(1 + len(other)/4)
	sum := make(Linear, max(len(l), len(other)))
	copy(sum, l)
	for i, c := range other {
		if !c.Is(0) {
			sum[i] = f.Add(sum[i], f.Mul(by, c))
		}
	}
	return sum
}

// Scaled returns by·l.
func (f *Field) Scaled(by Const, l Linear) Linear { return f.Plus(nil, by, l) }

// Row says that a combination is positive or, unless Strict, 0.
type Row struct {
	Linear
	Strict bool
}

// Eliminate is a step of Fourier and Motzkin's: it returns what the rows say of the other unknowns.
func (f *Field) Eliminate(rows []Row, index int) []Row {
	var bySign [3][]Row
	for _, r := range rows {
		side := f.Sign(r.At(index)) + 1
		bySign[side] = append(bySign[side], r)
	}
	kept := bySign[1]
	for _, upper := range bySign[0] {
		for _, lower := range bySign[2] {
			sum := f.Plus(f.Scaled(lower.At(index), upper.Linear), upper.At(index).Neg(), lower.Linear)
			kept = f.include(kept, Row{sum, upper.Strict || lower.Strict})
		}
	}
	return kept
}

// include adds a row, unless it repeats one.
func (f *Field) include(rows []Row, r Row) []Row {
	if i := slices.IndexFunc(r.Linear, func(c Const) bool { _, rational := c.Rat(); return rational && !c.Is(0) }); i >= 0 {
		r.Linear = f.Scaled(f.Inv(f.Abs(r.Linear[i])), r.Linear)
	}
	f.Spend(len(rows) / 8)
	if i := slices.IndexFunc(rows, func(old Row) bool { return old.Same(r.Linear) }); i >= 0 {
		rows[i].Strict = rows[i].Strict || r.Strict
		return rows
	}
	return append(rows, r)
}
