package questions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/show/render"
	"github.com/ratecheck/ratecheck/stability"
)

// Sizes returns the values given for n, with lists such as 100,1000 taken apart.
func Sizes(values []string) ([]string, error) {
	var sizes []string
	for _, value := range values {
		parts := Split(value, ',')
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

// isGroupedInThrees reports whether commas between the parts could mark thousands.
func isGroupedInThrees(parts []string) bool {
	for i, part := range parts {
		if strings.Trim(part, "0123456789") != "" || len(part) > 3 || i > 0 && len(part) < 3 {
			return false
		}
	}
	return len(parts) > 1
}

// Split returns the parts of a list of formulas, without empty ones. A separator
// after a backslash is LaTeX's spacing, and does not count.
func Split(text string, separator byte) []string {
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

// atEachSize answers for all the sizes together or, if only some are at fault, one by one.
func atEachSize(text string, sizes []string, at func(sizes ...string) (render.Answer, error)) (render.Answer, error) {
	whole, wholeErr := at(sizes...)
	if wholeErr == nil || len(sizes) < 2 {
		return whole, wholeErr
	}
	parts, alike := make(render.Several, len(sizes)), true
	for i, size := range sizes {
		part, err := at(size)
		if err != nil {
			part = render.Failure{Input: text, Err: err}
		}
		parts[i], alike = part, alike && err != nil && err.Error() == wholeErr.Error()
	}
	if alike {
		return nil, wholeErr
	}
	return parts, nil
}
