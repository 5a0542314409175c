package question

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/parser"
)

// allClasses are the classes of g that f may be in. A set of them is a string of these letters.
const allClasses = "OoΩωΘ"

// BlankCell stands for a cell of the grid that is not filled in.
const BlankCell = "?"

// comparison answers "how does f grow against g?", with one class or with yes or no for each.
type comparison struct {
	*posed
	report *ask.CompareReport
	// holding are the classes that f is in, the tightest last. Asked are those of the grid, if there is one.
	holding, asked string
}

func (p *posed) solveComparison(ctx context.Context) (*solved, error) {
	report, err := p.checker.Compare(ctx, p.src)
	if err != nil {
		return nil, err
	}
	holding, decided := map[asymptotic.Relation]string{
		asymptotic.LittleO: "Oo", asymptotic.Theta: "OΩΘ", asymptotic.LittleOmega: "Ωω",
		asymptotic.BigO: "O", asymptotic.BigOmega: "Ω", asymptotic.Incomparable: "",
	}[report.Relation]
	switch {
	case report.Relation == asymptotic.RelationDepends:
		return nil, obstacle("there is no single answer: it depends on the parameters, or on the member of a class")
	case !decided:
		return nil, undecided(report.Obstacle)
	}
	c := comparison{posed: p, report: report, holding: holding}
	if p.Kind == Grid {
		c.asked = cmp.Or(p.Classes, allClasses)
	}
	return &solved{reading: &report.Reading, answer: c.answer, judge: c.judge}, nil
}

func classOp(class rune) expr.Op {
	return map[rune]expr.Op{'O': expr.OpBigO, 'o': expr.OpLittleO, 'Ω': expr.OpBigOmega, 'ω': expr.OpLittleOmega, 'Θ': expr.OpTheta}[class]
}

func (c comparison) tightest(style Style) string {
	classes := []rune(c.holding)
	if len(classes) == 0 {
		return "incomparable"
	}
	return style.write(expr.Comparison{Left: expr.Symbol("f"), Relation: expr.Equal, Right: expr.New(classOp(classes[len(classes)-1]), expr.Symbol("g"))})
}

func (c comparison) answer(_ context.Context, style Style) string {
	if c.asked == "" {
		return c.tightest(style)
	}
	var words []string
	for _, class := range c.asked {
		words = append(words, map[bool]string{true: "yes", false: "no"}[strings.ContainsRune(c.holding, class)])
	}
	return strings.Join(words, ", ")
}

// placement is the classes that an answer puts f into, and those that it keeps f out of.
type placement struct{ in, out string }

func (c comparison) judge(_ context.Context, r Reply) Finding {
	said, err := c.read(r.Text)
	if err != nil {
		return r.unreadable(err)
	}
	var mistaken []string
	for _, class := range allClasses {
		in, out := strings.ContainsRune(said.in, class), strings.ContainsRune(said.out, class)
		// A list of classes answers a grid with no for all others.
		out = out || !in && strings.ContainsRune(c.asked, class)
		if holds := strings.ContainsRune(c.holding, class); in && !holds || out && holds {
			mistaken = append(mistaken, string(class))
		}
	}
	reason := c.tightest(Unicode)
	if limit := writeLimit(c.report.Ratio, Unicode); c.holding == "" {
		reason = "neither is O of the other"
	} else if limit != "" && c.report.Ratio.Kind != asymptotic.NoLimit {
		reason = "f/g → " + limit + ", so " + reason
	}
	switch tight := strings.ContainsRune(said.in, 'Θ') || strings.ContainsRune(said.in, 'O') && strings.ContainsRune(said.in, 'Ω'); {
	case c.asked == "" && contradicts(said):
		return r.unreadable(errContradiction)
	case len(mistaken) > 0 && c.asked != "":
		return finding(Wrong, "%s; the answer is wrong for %s", reason, strings.Join(mistaken, ", "))
	case len(mistaken) > 0:
		return finding(Wrong, "%s", reason)
	case c.asked == "" && said.in == "" && said.out != allClasses:
		return finding(Unclear, "the answer names no class that holds: %s", reason)
	case c.asked == "" && strings.ContainsRune(c.holding, 'Θ') && !tight:
		return Finding{Status: Wrong, Reason: reason, Slip: "a true bound, but not the tightest"}
	}
	return right()
}

func contradicts(p placement) bool {
	return strings.ContainsAny(p.in, p.out) || strings.Contains(p.in, "o") && strings.ContainsAny(p.in, "ΩωΘ") ||
		strings.Contains(p.in, "ω") && strings.ContainsAny(p.in, "OΘ")
}

func (c comparison) read(answer string) (placement, error) {
	switch plainWords(answer) {
	case "incomparable", "not comparable", "none", "neither", "none of these", "none of the above":
		return placement{out: allClasses}, nil
	case "both", "same", "same order", "the same order", "same growth", "same rate", "they grow at the same rate":
		return placement{in: "Θ"}, nil
	case "f grows faster", "g grows slower", "g grows more slowly", "f dominates", "f/g → ∞", "f/g -> inf":
		return placement{in: "ω"}, nil
	case "g grows faster", "f grows slower", "f grows more slowly", "g dominates", "f/g → 0", "f/g -> 0":
		return placement{in: "o"}, nil
	}
	if said, isGrid, err := c.readGrid(answer); isGrid {
		return said, err
	}
	var said placement
	for _, item := range splitClauses(strings.ReplaceAll(answer, ",", ", ")) {
		name, negated := cutWords(withoutAside(item.text), "not")
		if class := ClassNamed(name); class != 0 && negated {
			said.out += string(class)
		} else if class != 0 {
			said.in += string(class)
		} else if more, err := c.readStatement(item.text); err != nil {
			return said, err
		} else {
			said = placement{said.in + more.in, said.out + more.out}
		}
	}
	if said == (placement{}) {
		return said, errNotUnderstood
	}
	return said, nil
}

// readGrid reads "yes, yes, no, no, no" or "YYNNN".
func (c comparison) readGrid(answer string) (said placement, isGrid bool, err error) {
	words := strings.FieldsFunc(answer, func(r rune) bool { return strings.ContainsRune(" ,;/|", r) })
	if len(words) == 1 && strings.Trim(strings.ToLower(answer), "yntf01") == "" {
		words = strings.Split(answer, "")
	}
	words = withoutClassLabels(words, c.asked)
	says := func(text string) word {
		return cmp.Or(map[string]word{"1": yes, "0": no, "-": no, "–": no, "—": no}[text], readWord(text))
	}
	classes := []rune(c.asked)
	if c.asked == "" || !slices.ContainsFunc(words, func(w string) bool { return len(w) > 1 && says(w).isVerdict() }) &&
		slices.ContainsFunc(words, func(w string) bool { return !says(w).isVerdict() && w != BlankCell }) {
		return said, false, nil
	}
	if len(words) != len(classes) {
		return said, true, fmt.Errorf("write yes or no for each of %s", strings.Join(strings.Split(c.asked, ""), ", "))
	}
	for i, w := range words {
		switch says(w) {
		case yes:
			said.in += string(classes[i])
		case no:
			said.out += string(classes[i])
		default:
			return said, true, fmt.Errorf("write yes or no under %c", classes[i])
		}
	}
	return said, true, nil
}

// withoutClassLabels makes "yes no" of "O: yes, o: no", if the labels are the asked classes in their order.
func withoutClassLabels(words []string, asked string) []string {
	var labels string
	var rest []string
	for pair := range slices.Chunk(words, 2) {
		labels, rest = labels+string(ClassNamed(strings.TrimSuffix(pair[0], ":"))), append(rest, pair[1:]...)
	}
	if labels != asked || 2*len(rest) != len(words) {
		return words
	}
	return rest
}

// readStatement reads "f = O(g)", "O(g)", "g ≪ f" or the same with the functions written out.
func (c comparison) readStatement(text string) (said placement, err error) {
	if directionOfSpeed(text) == unsaid {
		return said, errSpeed // of two running times, the faster is the smaller
	}
	part, err := c.readChain(inSigns(withClassSigns(text, namesOf(c.report.F, c.report.G)), growthPhrases()), c.report.Var)
	if err != nil {
		return said, err
	}
	link, left, right := parser.Link{Sign: parser.In}, 'f', part.Members[len(part.Members)-1]
	if len(part.Links) == 1 {
		if link = part.Links[0]; part.Members[0].Text != "" {
			left = c.side(part.Members[0].Expr, 'f')
		}
	}
	if right.Expr == nil {
		return said, right.Err
	}
	stated, of, ok := classOf(link, right.Expr)
	other := map[rune]rune{'f': 'g', 'g': 'f'}[left]
	at := slices.IndexFunc([]rune(allClasses), func(class rune) bool { return classOp(class) == stated })
	exact := of == right.Expr && link.Sign != parser.SameOrder && stated == expr.OpTheta // f = g and f ~ g claim more than a class
	if !ok || exact || at < 0 || len(part.Links) > 1 || left == 0 || c.side(of, other) != other {
		return said, errors.New("write a class such as Θ, or f = O(g)")
	}
	class := string([]rune(map[rune]string{'f': allClasses, 'g': "ΩωOoΘ"}[left])[at])
	if link.Negated {
		return placement{out: class}, nil
	}
	return placement{in: class}, nil
}

// side says whether a formula is f or g, or neither. Where it is both, it is the one that is expected.
func (c comparison) side(e *expr.Expr, expected rune) rune {
	if e == nil {
		return 0
	}
	is := func(names string, function *expr.Expr) bool {
		return e.Equal(function) || (e.Op() == expr.OpSymbol || e.Op() == expr.OpSequence) && len(e.Name()) == 1 && strings.Contains(names, e.Name())
	}
	switch f, g := is("fA", c.report.F), is("gB", c.report.G); {
	case f && g:
		return expected
	case f:
		return 'f'
	case g:
		return 'g'
	}
	return 0
}

// ClassNamed returns the letter of the class that text names, as "O", "\Omega" and "little-o" do; 0 for any other text.
func ClassNamed(text string) rune {
	for _, noise := range []string{`\mathcal`, `\`, "{", "}", " ", "-"} {
		text = strings.ReplaceAll(text, noise, "")
	}
	switch strings.ToLower(text) {
	case "bigo", "bigoh":
		return 'O'
	case "littleo", "littleoh", "smallo":
		return 'o'
	case "bigomega", "bigω":
		return 'Ω'
	case "littleomega", "littleω", "smallomega":
		return 'ω'
	case "θ", "theta", "bigtheta", "bigθ":
		return 'Θ'
	}
	return map[string]rune{"O": 'O', "𝒪": 'O', "o": 'o', "Ω": 'Ω', "\u2126": 'Ω', "Omega": 'Ω', "ω": 'ω', "omega": 'ω'}[text]
}
