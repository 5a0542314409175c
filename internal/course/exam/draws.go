package exam

import (
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
)

// drawing is one name of a task file, with the values that a variant may give it: the choices, or
// else the count whole numbers from first on.
type drawing struct {
	name         string
	choices      []*expr.Expr
	first, count int
}

// values gives drawn names their values.
type values map[string]*expr.Expr

const maxValueBytes = 500

// drawAnew returns the values with the names of some draws drawn anew. A choice may use earlier names.
func (d *drafter) drawAnew(v values, draws []drawing) values {
	all := values{}
	maps.Copy(all, v)
	for _, next := range draws {
		if next.choices == nil {
			all[next.name] = expr.Int(int64(next.first + d.random.below(next.count)))
		} else {
			all[next.name] = pick(d.random, next.choices...).Substitute(all)
		}
		if len(all[next.name].String()) > maxValueBytes {
			d.failed(fmt.Errorf("the value drawn for %s is longer than the limit of %d bytes", next.name, maxValueBytes))
			return nil
		}
	}
	return all
}

var rangePattern = pattern.Lazy(`^(-?\d{1,9}) *(?:\.\.\.?|…|to) *(-?\d{1,9})$`)

// readDraws reads a cell such as "c = 2..9; p = 1/3, 1/2".
func readDraws(cell string, options parser.Options) ([]drawing, error) {
	var draws []drawing
	for item := range strings.SplitSeq(cell, ";") {
		if item = strings.TrimSpace(item); item == "" {
			continue
		}
		name, list, found := strings.Cut(item, "=")
		if !found {
			return nil, fmt.Errorf("the draw “%.40s” is not written as c = 2..9 or as p = 1/3, 1/2", item)
		}
		d, err := readDraw(strings.TrimSpace(name), strings.TrimSpace(list), options)
		if err != nil {
			return nil, fmt.Errorf("the draw “%.40s”: %w", item, err)
		}
		draws = append(draws, d)
	}
	return draws, nil
}

func readDraw(name, list string, options parser.Options) (d drawing, err error) {
	if d.name, err = parser.ParseName(name); err != nil {
		return d, err
	}
	if d.name == "n" {
		return d, errors.New("n is the variable; draw another name, and put that into the column n")
	}
	if ends := rangePattern().FindStringSubmatch(list); ends != nil {
		d.first, _ = strconv.Atoi(ends[1]) // the pattern allows only what fits
		last, _ := strconv.Atoi(ends[2])
		if d.count = last - d.first + 1; d.count < 1 {
			return d, errors.New("the range runs downwards")
		}
		return d, nil
	}
	choices, err := splitChoices(list)
	for _, choice := range choices {
		value, err := readChoice(choice, options)
		if err != nil {
			return d, err
		}
		d.choices = append(d.choices, value)
	}
	return d, err
}

func readChoice(choice string, options parser.Options) (*expr.Expr, error) {
	statement, err := readCell(choice, question.DecimalCommas, options)
	switch {
	case err != nil:
		return nil, err
	case len(statement.Parts) != 1 || len(statement.Remarks) > 0 || len(statement.Parts[0].Links) > 0:
		return nil, fmt.Errorf("“%.40s” is more than one formula", choice)
	case statement.Parts[0].Members[0].Expr == nil:
		return nil, statement.Parts[0].Members[0].Err
	}
	return statement.Parts[0].Members[0].Expr, nil
}

// splitChoices splits a list at the commas outside brackets. One between digits is a decimal mark
// if the others have a space after them.
func splitChoices(list string) ([]string, error) {
	var choices []string
	depth, start, spaced := 0, 0, false
	tight := false // a comma stands between digits
	for i, r := range list {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case r != ',' || depth > 0:
		case i > 0 && i+1 < len(list) && strings.Trim(list[i-1:i]+list[i+1:i+2], "0123456789") == "":
			tight = true
		default:
			choices, start, spaced = append(choices, strings.TrimSpace(list[start:i])), i+1, true
		}
	}
	if tight && !spaced {
		return nil, errors.New("a comma between digits may be a decimal mark; put a space after each comma that parts values")
	}
	return append(choices, strings.TrimSpace(list[start:])), nil
}
