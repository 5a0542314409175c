package roster

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/internal/course/question"
)

// family is the columns whose headings are one word and the numbers from 1 on.
type family struct {
	word   string
	fields []int
}

// families returns the longest, from left to right.
func (c candidate) families() []family {
	var words []string
	numbered := map[string]map[int][]int{}
	for field, heading := range c.headings {
		heading = strings.ToLower(heading)
		start, end := strings.IndexFunc(heading, unicode.IsDigit), strings.LastIndexFunc(heading, unicode.IsDigit)+1
		if start < 0 {
			continue
		}
		number, err := strconv.Atoi(heading[start:end])
		word := strings.Trim(heading[:start]+heading[end:], " .:#")
		// The letter of 1a numbers a part, and is no word.
		if err != nil || word == "" || heading[start] == '0' || len(word) <= len("(a)") && start == 0 {
			continue
		}
		if numbered[word] == nil {
			numbered[word], words = map[int][]int{}, append(words, word)
		}
		numbered[word][number] = append(numbered[word][number], field)
	}
	var all []family
	for _, word := range words {
		f := family{word: word}
		for len(numbered[word][len(f.fields)+1]) == 1 {
			f.fields = append(f.fields, numbered[word][len(f.fields)+1][0])
		}
		switch {
		case len(f.fields) < len(numbered[word]) || isRemark(word):
		case len(all) == 0 || len(f.fields) > len(all[0].fields):
			all = []family{f}
		case len(f.fields) == len(all[0].fields):
			all = append(all, f)
		}
	}
	// Once columns have been moved, only their words tell them apart.
	if i := slices.IndexFunc(all, func(f family) bool { return isResponse(f.word) }); i >= 0 && !slices.IsSorted(all[i].fields) {
		return all[i : i+1]
	}
	return all
}

// moodle reads the report of responses. For each place in the quiz it has up to three columns, in
// this order: "Question 1", "Response 1" and "Right answer 1", in the user's language.
func (c candidate) moodle(x Index) (export, error) {
	families := c.families()
	if _, companions := c.companions(nil); len(families) == 0 || len(families) > 3 || len(companions) > 0 {
		return export{}, nil
	}
	responses := slices.IndexFunc(families, func(f family) bool { return isResponse(f.word) })
	slots := responses >= 0 || len(families) > 1
	// One column alone may be a title, such as "Quiz 1".
	if responses < 0 && len(families[0].fields) == 1 && (len(x.ids) > 1 || slices.Max(c.identities) == noIdentity) {
		return export{}, nil
	}
	// One column such as "Q1" beside "Q2a" belongs to a table that a person made.
	for field, heading := range c.headings {
		if !slots && max(x.find(heading), x.findAtStart(heading)) >= 0 && !slices.Contains(families[0].fields, field) {
			return export{}, nil
		}
	}
	if responses < 0 {
		var err error
		if responses, err = c.guessResponses(families); responses < 0 {
			return export{}, err
		}
	}
	e := export{ordered: true, slots: slots}
	for i, field := range families[responses].fields {
		col := column{field: field, expected: -1}
		if responses > 0 {
			col.wording = c.commonStart(families[responses-1].fields[i])
			e.known = append(e.known, families[responses-1].fields[i])
		}
		if responses+1 < len(families) {
			col.expected = families[responses+1].fields[i]
			e.known = append(e.known, col.expected)
		}
		e.columns = append(e.columns, col)
	}
	return e, nil
}

func isResponse(word string) bool {
	return slices.Contains([]string{"response", "answer", "antwort", "réponse", "respuesta", "resposta", "risposta", "antwoord", "svar", "vastaus", "odpowiedź", "odpověď", "ответ",
		"válasz", "yanıt", "作答", "解答", "回答"}, word)
}

// guessResponses tells the columns of an unknown language by their order and by what they hold.
func (c candidate) guessResponses(families []family) (int, error) {
	at := 0
	if len(families) == 3 || len(families) == 2 && !c.mostly(families[0], question.IsAnswer) {
		at = 1
	}
	switch {
	case len(families) == 2 && at == 0 && !c.isConstant(families[1]):
		return -1, errors.New("there are two sets of numbered columns, and either may hold the answers")
	case len(families) == 2 && at == 1 && len(c.under) > 1 && c.isConstant(families[1]),
		len(families) == 1 && strings.Contains(families[0].word, " ") && c.isConstant(families[0]):
		return -1, errors.New("the columns “" + families[at].word + "” are the same for all students, and may be the right answers")
	}
	return at, nil
}

func (c candidate) mostly(f family, test func(string) bool) bool {
	passed := 0
	for _, field := range f.fields {
		if c.holds(field, test) {
			passed++
		}
	}
	return 2*passed > len(f.fields)
}

// isRemark recognises the columns that a person may keep beside each answer.
func isRemark(word string) bool {
	return isBookkeeping(word) || slices.Contains([]string{"mark", "marks", "grade", "punkte", "comment", "note", "feedback"}, word)
}

// isConstant reports whether all students have the same in each of the columns.
func (c candidate) isConstant(f family) bool {
	for _, field := range f.fields {
		seen := map[string]bool{}
		for _, r := range c.under {
			if text := r.Cell(field).Text; text != "" && text != "-" {
				seen[text] = true
			}
		}
		if len(seen) > 1 {
			return false
		}
	}
	return true
}

// commonStart returns how a column's cells all begin. Moodle adds the choices of a question to its
// wording, in the order in which each student saw them.
func (c candidate) commonStart(field int) string {
	var start []string
	for _, r := range c.under {
		words := strings.Fields(r.Cell(field).Text)
		if len(words) < 2 {
			continue
		}
		if start == nil {
			start = words
		}
		shared := 0
		for shared < min(len(start), len(words)) && start[shared] == words[shared] {
			shared++
		}
		start = start[:shared]
	}
	return strings.Join(start, " ")
}
