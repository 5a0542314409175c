package flags

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/stability"
)

// Values holds what each flag was given, in order.
type Values map[string][]string

// Has reports whether a flag was given.
func (v Values) Has(name string) bool { return len(v[name]) > 0 }

// Last returns the last value of a flag, or "" if it was not given.
func (v Values) Last(name string) string {
	if values := v[name]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Sizes returns the values given for n, with lists such as 100,1000 taken apart.
func (v Values) Sizes() ([]string, error) {
	var sizes []string
	for _, value := range v["n"] {
		parts := SplitList(value, ',')
		switch {
		case !isGroupedInThrees(parts):
			sizes = append(sizes, parts...)
		case slices.ContainsFunc(parts[1:], func(group string) bool { return group[0] == '0' }):
			sizes = append(sizes, strings.Join(parts, ""))
		default:
			return nil, &stability.InputError{Flag: "--n", Text: value, Message: fmt.Sprintf("%s may be one number or %d; write %s or %s",
				value, len(parts), strings.Join(parts, ""), strings.Join(parts, " "))}
		}
	}
	return sizes, nil
}

// LooksLikeSize reports whether a word is a number such as 800, 1e6 or 10⁴, and not a rate.
func LooksLikeSize(word string) bool {
	return word != "" && '1' <= word[0] && word[0] <= '9' && !strings.Contains(word, "e-") &&
		strings.Trim(word, "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹.,_eE+^*·×{}") == ""
}

// isGroupedInThrees reports whether commas between the parts could mark thousands.
func isGroupedInThrees(parts []string) bool {
	for i, part := range parts {
		if strings.Trim(part, "0123456789") != "" || len(part) > 3 || i > 0 && len(part) < 3 {
			return false
		}
	}
	return len(parts) > 1
}

// SplitList returns the parts of a list of formulas, without empty ones. A separator
// after a backslash is LaTeX's spacing, and does not count.
func SplitList(text string, separator byte) []string {
	var parts []string
	depth, start := 0, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c == separator && depth == 0:
			parts = append(parts, strings.TrimSpace(text[start:i]))
			start = i + 1
		}
	}
	parts = append(parts, strings.TrimSpace(text[start:]))
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}
