// Package series is the algebra of multiseries, after Richardson, Salvy, Shackell and van der
// Hoeven. It knows nothing of trees, residue classes or questions.
//
// A scale is n, an iterated logarithm, an exponential or log*, and the scales of an [Algebra] are
// ordered so that each outgrows every power of the one before. A [Form] is an exact finite sum of
// products of scales and of atoms such as (1 + ε)ᵖ or log(1 + ε), where ε is small in its own fastest
// scale. The stream of a form is its lazy expansion in its fastest scale, with forms in slower scales
// as coefficients. The leading term is that of the first coefficient that is not zero.
//
//	atom, form, formula     what forms are made of, their ring operations, and their trees
//	stream, taylor          lazy expansions, and the series of each atom
//	lead, zero              leading terms and signs; the proof that a form is identically 0
//	power, exp, trig        the elementary functions
//	stirling, gamma         log Γ and its derivatives
//	lambert, star           Lambert's W; the scales of log*
//	calculus                derivatives and composition
package series
