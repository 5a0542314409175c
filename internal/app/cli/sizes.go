package cli

import (
	"fmt"
	"slices"
	"strings"
)

func sizeFlag() flag {
	return flag{name: "n", value: "N…", help: "sample sizes, such as 100 10^4 1e100; repeatable"}
}

// looksLikeSize reports whether a word is a number such as 800, 1e6 or 10⁴, and not a rate.
func looksLikeSize(word string) bool {
	return word != "" && '1' <= word[0] && word[0] <= '9' && !strings.Contains(word, "e-") &&
		strings.Trim(word, "0123456789⁰¹²³⁴⁵⁶⁷⁸⁹.,_eE+^*·×{}") == ""
}

// sizes returns the values of --n, with lists such as 100,1000 taken apart.
func (in *invocation) sizes() ([]string, error) {
	var sizes []string
	for _, value := range in.values["n"] {
		parts := splitOutsideBrackets(value, ',')
		switch {
		case !isGroupedInThrees(parts):
			sizes = append(sizes, parts...)
		case slices.ContainsFunc(parts[1:], func(group string) bool { return group[0] == '0' }):
			sizes = append(sizes, strings.Join(parts, ""))
		default:
			return nil, fmt.Errorf("--n: %s may be one number or %d; write %s or %s",
				value, len(parts), strings.Join(parts, ""), strings.Join(parts, " "))
		}
	}
	return sizes, nil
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

// splitOutsideBrackets returns the parts of a list of formulas, without empty ones. A separator
// after a backslash is LaTeX's spacing, and does not count.
func splitOutsideBrackets(text string, separator byte) []string {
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
