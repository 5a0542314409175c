// Package reading turns a tree into what is proved of it, in one region of the parameters and
// along one subsequence. docs/engine.md has the glossary.
//
//	search, region, count        regions of the parameters, and the splitting of them
//	survey, winding, pin         scenes: residue classes, and subsequences along which a wobble settles
//	read, apply, binder          from trees to forms; sums and products are left to the Binders
//	gamma, zeta, logstar         those functions
//	piecewise, divisible         abs, min, max and floor
//	wobble                       bounded sequences as coefficients
//	squeeze, bracket, nonzero    bounds, where there is no form or it decides nothing
//	course                       signs and limit points
//	log, step                    the derivation
package reading
