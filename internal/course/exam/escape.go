package exam

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/internal/text/glyph"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// signs holds pairs: a sign, and its macro in LaTeX's maths.
const signs = `≤ le ≥ ge ≠ ne ≈ approx ∼ sim ≍ asymp ≪ ll ≫ gg ≲ lesssim ≳ gtrsim → to ⇒ Rightarrow ⇔ Leftrightarrow ↦ mapsto ∞ infty ` +
	`∈ in ∉ notin ⊂ subset ⊆ subseteq ∪ cup ∩ cap ∀ forall ∃ exists ∅ emptyset · cdot × times ± pm √ surd ∑ sum ∏ prod ∫ int ` +
	`∂ partial ∇ nabla ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil ⟨ langle ⟩ rangle ‖ Vert … ldots ∧ land ∨ lor`

// harmlessMacros typeset maths, and can do nothing else.
const harmlessMacros = `frac tfrac dfrac sqrt binom left right big Big bigl bigr Bigl Bigr log ln lg exp sin cos tan arctan sinh cosh tanh ` +
	`min max sup inf lim limsup liminf arg Pr det operatorname text mathrm mathbf mathbb mathcal mathit boldsymbol hat bar tilde widehat widetilde ` +
	`overline vec leq geq neq leqslant geqslant rightarrow cdots dots quad qquad mid lvert rvert lVert rVert top prime circ ast not limits ` +
	`displaystyle varepsilon varphi vartheta equiv propto setminus colon bmod`

// macroOf spells a character outside ASCII in LaTeX's maths; nothing for a letter that can stand in text.
func macroOf(r rune) string {
	pairs := strings.Fields(signs)
	if i := slices.Index(pairs, string(r)); i%2 == 0 {
		return `\` + pairs[i+1]
	}
	return cmp.Or(render.MathSign(r), map[rune]string{'ℝ': `\mathbb{R}`, 'ℕ': `\mathbb{N}`}[r])
}

func mathsFor(r rune) string {
	if r < utf8.RuneSelf {
		return string(r)
	}
	return cmp.Or(macroOf(r), `\text{`+string(r)+"}") + " "
}

var macroPattern = pattern.Lazy(`\\(?:[a-zA-Z]+|.?)`)

// ownMaths returns a lecturer's formula for LaTeX, unless it could do more there than show maths.
func ownMaths(source string) (latex string, ok bool) {
	harmless := strings.Fields(harmlessMacros + " " + signs + ` , ; : ! { } |`)
	ok = true
	bare := macroPattern().ReplaceAllStringFunc(source, func(macro string) string {
		_, greek := glyph.Greek(macro[1:])
		ok = ok && (greek || macro == `\ ` || slices.Contains(harmless, macro[1:]))
		return " "
	})
	depth := 0
	for _, r := range bare {
		depth += strings.Count(string(r), "{") - strings.Count(string(r), "}")
		ok = ok && depth >= 0
	}
	var b strings.Builder
	for _, r := range source {
		b.WriteString(mathsFor(r))
	}
	return b.String(), ok && depth == 0 && !strings.ContainsAny(bare, "%#&$") && !strings.Contains(bare, "^^")
}

// spelledOut writes a lecturer's formula for a terminal, as far as signs can stand for its macros.
func spelledOut(source string) string {
	pairs := strings.Fields(signs + " ≤ leq ≥ geq ≠ neq → rightarrow √ sqrt ε varepsilon")
	return macroPattern().ReplaceAllStringFunc(source, func(macro string) string {
		name := macro[1:]
		if letter, found := glyph.Greek(name); found {
			return string(letter)
		}
		if i := slices.Index(pairs, name); i%2 == 1 {
			return pairs[i-1]
		}
		if slices.Contains([]string{"left", "right", ",", ";", "!"}, name) {
			return ""
		}
		if slices.Contains([]string{"log", "ln", "exp", "min", "max", "lim"}, name) {
			return name
		}
		return macro
	})
}

func escapeLaTeX(prose string) string {
	var b strings.Builder
	for _, r := range prose {
		if r >= utf8.RuneSelf && macroOf(r) != "" {
			b.WriteString(`\ensuremath{` + macroOf(r) + "}")
		} else {
			b.WriteString(render.LaTeXText(string(r)))
		}
	}
	return b.String()
}

func escapeMarkdown(prose string) string {
	var b strings.Builder
	for _, r := range prose {
		if strings.ContainsRune("\\`*_[]<>&|#$~", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

// Moodle shows (n), (y) and (h) as emoticons, in a formula too.
var emoticon = pattern.Lazy(`\(([a-zA-Z])\)`)
