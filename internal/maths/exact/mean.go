package exact

// MeanOverTurn averages c over a whole turn of the angle with the given sine and cosine, if it is
// a polynomial of at most the given degree in those, and in nothing else that wobbles.
func (f *Field) MeanOverTurn(c, sin, cos Const, degree int) (mean Const, found bool) {
	y, _ := sin.first().sole()
	x, _ := cos.first().sole()
	for _, g := range f.groups(c, func(p power) bool { return p.symbol == x || p.symbol == y }) {
		i, wholeI := g.exponentOf(y).Int()
		j, wholeJ := g.exponentOf(x).Int()
		if g.coef.Wobbles() || !wholeI || !wholeJ || min(i, j) < 0 || i+j > degree {
			return Const{}, false
		}
		if i%2 == 0 && j%2 == 0 {
			beta := f.Div(f.Mul(f.Gamma(Ratio(i+1, 2)), f.Gamma(Ratio(j+1, 2))), f.Gamma(Ratio(i+j+2, 2)))
			mean = f.Add(mean, f.Mul(g.coef, f.Div(beta, f.Pi())))
		}
	}
	return mean, true
}
