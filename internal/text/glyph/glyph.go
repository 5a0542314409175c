// Package glyph pairs Greek, raised and lowered characters with their ASCII spellings,
// so that the printers write only what the parser reads.
package glyph

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Greek letters that look like Latin ones are left out: nobody means them.
var (
	greekLetters = [...]rune{
		'α', 'β', 'γ', 'δ', 'ε', 'ζ', 'η', 'θ', 'ι', 'κ', 'λ', 'μ', 'ν', 'ξ', 'π', 'ρ', 'σ', 'τ',
		'υ', 'φ', 'χ', 'ψ', 'ω', 'Γ', 'Δ', 'Θ', 'Λ', 'Ξ', 'Π', 'Σ', 'Υ', 'Φ', 'Ψ', 'Ω', 'ℓ',
	}
	greekNames = [len(greekLetters)]string{
		"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa",
		"lambda", "mu", "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
		"Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Upsilon", "Phi", "Psi", "Omega", "ell",
	}
)

// Each table is a run of pairs: a plain character, then its small form.
const (
	raised = "0⁰1¹2²3³4⁴5⁵6⁶7⁷8⁸9⁹+⁺-⁻(⁽)⁾/ᐟaᵃbᵇcᶜdᵈeᵉfᶠgᵍhʰiⁱjʲkᵏlˡmᵐnⁿoᵒpᵖrʳsˢtᵗuᵘvᵛwʷxˣyʸzᶻ" +
		"AᴬBᴮDᴰEᴱGᴳHᴴIᴵJᴶKᴷLᴸMᴹNᴺOᴼPᴾRᴿTᵀUᵁVⱽWᵂαᵅβᵝγᵞδᵟεᵋθᶿφᵠχᵡ"
	lowered = "0₀1₁2₂3₃4₄5₅6₆7₇8₈9₉+₊-₋=₌(₍)₎aₐeₑhₕiᵢjⱼkₖlₗmₘnₙoₒpₚrᵣsₛtₜuᵤvᵥxₓβᵦγᵧρᵨφᵩχᵪ"
)

// Greek returns the letter that name spells, such as α for "alpha".
func Greek(name string) (rune, bool) {
	if len(name) < 2 {
		return 0, false
	}
	i := slices.Index(greekNames[:], name)
	if i < 0 {
		return 0, false
	}
	return greekLetters[i], true
}

// GreekName returns the spelling of a Greek letter.
func GreekName(letter rune) (string, bool) {
	i := slices.Index(greekLetters[:], letter)
	if i < 0 {
		return "", false
	}
	return greekNames[i], true
}

// Raise writes text in superscript characters, if there is one for each of its own.
func Raise(text string) (string, bool) { return shrink(raised, text) }

// Lower writes text in subscript characters, if there is one for each of its own.
func Lower(text string) (string, bool) { return shrink(lowered, text) }

// Raised returns the plain form of a superscript character.
func Raised(small rune) (rune, bool) { return partner(raised, small, 1) }

// Lowered returns the plain form of a subscript character.
func Lowered(small rune) (rune, bool) { return partner(lowered, small, 1) }

func shrink(table, text string) (string, bool) {
	var out strings.Builder
	for _, r := range text {
		small, ok := partner(table, r, 0)
		if !ok {
			return "", false
		}
		out.WriteRune(small)
	}
	return out.String(), true
}

// partner finds r on the given side of a pair, 0 or 1, and returns the other side.
func partner(table string, r rune, side int) (rune, bool) {
	at := strings.IndexRune(table, r)
	if at < 0 || utf8.RuneCountInString(table[:at])%2 != side {
		return 0, false
	}
	other, _ := utf8.DecodeLastRuneInString(table[:at])
	if side == 0 {
		other, _ = utf8.DecodeRuneInString(table[at+utf8.RuneLen(r):])
	}
	return other, true
}
