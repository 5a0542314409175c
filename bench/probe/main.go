// Command probe answers questions inside one process and times each, for the scripts in bench.
// Each line of standard input is a question, and gets one line of JSON:
//
//	limit EXPR    the limit and the leading term, for each case of the parameters
//	terms EXPR    the first four terms of the expansion
//	series EXPR   whether an infinite sum converges
//	order EXPR    the order of a recurrence
//	value EXPR    20 proved digits of a constant
//	gap DIGITS    the gap of log(n)/n at n = 10⁶, timed as the mean of many
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"time"
)

type reply struct {
	Seconds float64  `json:"seconds"`
	Error   string   `json:"error,omitempty"`
	Cases   []result `json:"cases,omitempty"`
	Terms   []string `json:"terms,omitempty"`
	Value   string   `json:"value,omitempty"`
}

func main() {
	lines, out := bufio.NewScanner(os.Stdin), json.NewEncoder(os.Stdout)
	for lines.Scan() {
		if err := out.Encode(answer(lines.Text())); err != nil {
			log.Fatal(err)
		}
	}
	if err := lines.Err(); err != nil {
		log.Fatal(err)
	}
}

// answer counts parsing in its time, as it is for the peers.
func answer(line string) (r reply) {
	start := time.Now()
	var err error
	switch question, text, _ := strings.Cut(line, " "); question {
	case "limit":
		r.Cases, err = limit(text)
	case "terms":
		r.Terms, err = terms(text)
	case "series":
		r.Value, err = convergence(text)
	case "order":
		r.Value, err = order(text)
	case "value":
		r.Value, err = value(text)
	case "gap":
		r.Value, r.Seconds, err = timeGap(text)
	default:
		err = fmt.Errorf("unknown question %q", question)
	}
	if r.Seconds == 0 {
		r.Seconds = time.Since(start).Seconds()
	}
	if err != nil {
		r.Error = err.Error()
	}
	return r
}
