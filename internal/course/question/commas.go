package question

import (
	"fmt"
	"slices"
)

// Commas says what a comma between digits may be.
type Commas uint8

const (
	// SeparatingCommas part arguments. They are decimal marks only where nothing else makes sense.
	SeparatingCommas Commas = iota
	// DecimalCommas are decimal marks but may part arguments too, and each reading that makes sense counts.
	DecimalCommas
)

// With more commas than this, they are read all one way or all the other.
const maxMixedCommas = 4

// readings returns each way to read the commas of a text, the likeliest first.
func (c Commas) readings(text string) []string {
	places := digitCommas(text)
	all := []string{text}
	if len(places) > maxMixedCommas {
		all, places = append(all, WithDecimalPoints(text)), nil
	}
	for _, at := range places {
		for _, reading := range all {
			all = append(all, reading[:at]+"."+reading[at+1:])
		}
	}
	if c == DecimalCommas {
		slices.Reverse(all)
	}
	return all
}

// sensible returns what read makes of each reading that counts, or else its error on the likeliest.
func sensible[T any](c Commas, text string, read func(string) (T, error)) (all []T, first error) {
	for i, reading := range c.readings(text) {
		value, err := read(reading)
		if i == 0 {
			first = err
		}
		if err != nil {
			continue
		}
		if all = append(all, value); i == 0 && c == SeparatingCommas {
			break
		}
	}
	if len(all) > 0 {
		return all, nil
	}
	return nil, first
}

// Settle returns a formula with decimal points. Its error, for one that can be read in two ways,
// completes the sentence "the cell …".
func (c Commas) Settle(text string) (string, error) {
	if len(digitCommas(text)) == 0 {
		return text, nil
	}
	switch all := c.answers(text); {
	case len(all) > 1:
		return "", fmt.Errorf("may mean %s or %s: put a space after each comma that parts arguments", shorten(all[0]), shorten(all[1]))
	case len(all) == 1:
		return all[0], nil
	}
	return WithDecimalPoints(text), nil
}

// answers returns the readings of a text that could answer any question.
func (c Commas) answers(text string) []string {
	all, _ := sensible(c, text, func(reading string) (string, error) {
		if !IsAnswer(reading) {
			return "", errNotUnderstood
		}
		return reading, nil
	})
	return all
}

func digitCommas(text string) (places []int) {
	for i := 1; i+1 < len(text); i++ {
		if text[i] == ',' && isDigit(rune(text[i-1])) && isDigit(rune(text[i+1])) {
			places = append(places, i)
		}
	}
	return places
}

// WithDecimalPoints turns each comma between digits into a point.
func WithDecimalPoints(text string) string {
	pointed := []byte(text)
	for _, at := range digitCommas(text) {
		pointed[at] = '.'
	}
	return string(pointed)
}
