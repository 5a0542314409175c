package api

import (
	"encoding/json"
	"html"
	"maps"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/stability"
)

// ownBound is the choice of bound that stands for the user's formula.
const ownBound = "own"

// settings are the page's controls, each named after its setting.
type settings struct {
	Delta   string `json:"delta"`
	M       string `json:"M"`
	Bound   string `json:"bound"`
	Formula string `json:"formula"`
	Set     string `json:"set"`
	Assume  string `json:"assume"`
	Var     string `json:"var"`
	As      string `json:"as"`
	LogBase string `json:"log-base"`

	// lent holds values that a chart adds to Set.
	lent string
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }

// checker words the settings in its messages with name.
func (s settings) checker(digits int, name func(ask.Mention) string) (*stability.Checker, error) {
	bound := s.Bound
	if bound == ownBound {
		if bound = s.Formula; isBlank(bound) {
			return nil, &stability.InputError{Flag: "--bound", Message: "type your formula, in β, n, δ and M"}
		}
	}
	checker, err := ask.NewNaming(ask.Settings{
		Delta:   strings.TrimSpace(s.Delta),
		M:       strings.TrimSpace(s.M),
		Bound:   strings.TrimSpace(bound),
		Set:     slices.DeleteFunc([]string{s.Set, s.lent}, isBlank),
		Assume:  slices.DeleteFunc([]string{s.Assume}, isBlank),
		Var:     s.Var,
		As:      s.As,
		LogBase: s.LogBase,
		Digits:  digits,
	}, name)
	return (*stability.Checker)(checker), err
}

// withoutBound leaves out what only a question about a rate takes. The page hides those controls.
func (s settings) withoutBound() settings {
	s.Delta, s.M, s.Bound, s.Formula = "", "", "", ""
	return s
}

func joinList(entries ...string) string {
	for i, entry := range entries {
		entries[i] = strings.Trim(entry, "; ")
	}
	return strings.Join(slices.DeleteFunc(entries, isBlank), "; ")
}

// label is the name of a setting's control. One that is not listed goes by its own.
func label(setting string) string {
	labels := map[string]string{
		"set": "Values", "var": "Variable", "as": "Direction", "log-base": "Base of log", "delta": "δ", "to": "n up to",
		"n": "Sample sizes", "gap": "Target gap", "for": "Solve for", "over": "Minimise over", "training": "Training error",
	}
	if known, ok := labels[setting]; ok {
		return known
	}
	return strings.ToUpper(setting[:1]) + setting[1:]
}

// control words a setting as the page shows it.
func control(m ask.Mention) string {
	if m.Value == "" {
		return "“" + label(m.Setting()) + "”"
	}
	return "“" + label(m.Setting()) + ": " + strings.ReplaceAll(m.Value, "->", "→") + "”"
}

// offers gathers the values that the messages of one answer propose, to make buttons of them.
type offers struct {
	settings settings
	// changes holds the new text of the controls, by the words that propose it.
	changes map[string]map[string]string
}

func newOffers(s settings) offers { return offers{s, map[string]map[string]string{}} }

// name is control with a memory.
func (o offers) name(m ask.Mention) string {
	if m.Value != "" {
		lists := map[string]string{"set": o.settings.Set, "assume": o.settings.Assume}
		o.changes[control(m)] = map[string]string{m.Setting(): joinList(lists[m.Setting()], m.Value)}
	}
	return control(m)
}

// buttons turns each proposal in a page's markup into a button that makes it.
func (o offers) buttons(markup string) string {
	var pairs []string
	for _, words := range slices.Sorted(maps.Keys(o.changes)) {
		changes, _ := json.Marshal(o.changes[words]) // strings always encode
		shown := html.EscapeString(words)
		pairs = append(pairs, shown,
			`<button type="button" class="offer" data-changes="`+html.EscapeString(string(changes))+`">`+strings.Trim(shown, "“”")+"</button>")
	}
	return strings.NewReplacer(pairs...).Replace(markup)
}
