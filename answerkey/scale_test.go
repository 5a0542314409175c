package answerkey

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/stability"
)

// row writes the cells rate, answer, ask, n, delta and gap. No two values of c give the same question.
func row(kind string, c int) string {
	switch kind {
	case "yes":
		return fmt.Sprintf("%d log^2 n/n^(3/4),yes", c)
	case "no":
		return fmt.Sprintf("log n/√(n + %d),no", c)
	case "wrong":
		return fmt.Sprintf("%d/√n,yes", c)
	case "gap":
		n := float64(1000 + c)
		return fmt.Sprintf("2/n,%.4g,,%.0f,0.01", 2/n+5*math.Sqrt(math.Log(100)/(2*n)), n)
	case "schedule":
		return fmt.Sprintf("%dT/n,T = o(√n)", c)
	case "condition":
		return fmt.Sprintf("n^(-%dα),%dα > 1", c, 2*c)
	case "limit":
		return fmt.Sprintf("(%dn + 1)/(n + 2),%[1]d,limit", c)
	case "order":
		return fmt.Sprintf("%d log n/n + 1/n,Θ(log n/n)", c)
	}
	// Samples: for βₙ = 0 the gap is √(log(1/δ)/(2n)).
	target := 1 / (float64(c) + 0.5)
	return fmt.Sprintf("0,%.0f,,,,2/%d", math.Ceil(math.Log(20)/(2*target*target)), 2*c+1)
}

// benchmark reads and checks a key whose rows take the kinds in turn.
func benchmark(b *testing.B, rows int, kinds ...string) {
	var data bytes.Buffer
	data.WriteString("id,rate,answer,ask,n,delta,gap\n")
	wrong := 0
	for i := range rows {
		kind := kinds[i%len(kinds)]
		fmt.Fprintf(&data, "q%d,%s\n", i, row(kind, i+2))
		if kind == "wrong" {
			wrong++
		}
	}
	for b.Loop() {
		key, err := Read("large.csv", bytes.NewReader(data.Bytes()))
		require.NoError(b, err)
		summary, err := key.Check(b.Context(), stability.Settings{}, nil)
		require.NoError(b, err)
		require.Equal(b, []int{rows - wrong, wrong}, []int{summary.OK, summary.Wrong})
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*rows), "µs/row")
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}

// BenchmarkScale shows that the time for a row does not grow with the key.
func BenchmarkScale(b *testing.B) {
	mixes := []struct{ name, kinds string }{
		{"lecture", "yes no yes yes no no gap schedule gap"}, // as in testdata/keys/lecture.csv
		{"all-kinds", "yes no yes no yes no yes no yes no wrong gap gap gap gap schedule condition limit order samples"},
	}
	for _, mix := range mixes {
		for _, rows := range []int{1_000, 10_000, 100_000} {
			b.Run(fmt.Sprint(mix.name, "/", rows), func(b *testing.B) { benchmark(b, rows, strings.Fields(mix.kinds)...) })
		}
	}
}

func BenchmarkKind(b *testing.B) {
	for kind := range strings.FieldsSeq("yes no wrong gap schedule condition limit order samples") {
		b.Run(kind, func(b *testing.B) { benchmark(b, 500, kind) })
	}
}

// BenchmarkGrade grades an export of 16 questions, in which no two students give the same numbers.
// The usual class has 300 students.
func BenchmarkGrade(b *testing.B) {
	key, err := Open(testcases.Path("exports/exam-key.csv"))
	require.NoError(b, err)
	for _, students := range []int{300, 3000} {
		var data bytes.Buffer
		data.WriteString("Last name,First name,Email address")
		for i := range key.Len() {
			fmt.Fprint(&data, ",Response ", i+1)
		}
		for i := range students {
			fmt.Fprintf(&data, "\nStudent,%d,s%[1]d@example.org,yes,yes,it vanishes,no,no,yes,0.13%[1]d,gap = 0.50%[1]d,T = o(%[1]dn),yes,"+
				"alpha > 1/%[1]d,50,5.4%[1]d,mu = 4,12,%[1]d", i+1)
		}
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for b.Loop() {
				g, err := key.Grader(b.Context(), stability.Settings{})
				require.NoError(b, err)
				grades, err := g.Grade(b.Context(), "moodle.csv", bytes.NewReader(data.Bytes()))
				require.NoError(b, err)
				require.Equal(b, students, grades.Questions[8].Right)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*students*key.Len()), "µs/answer")
		})
	}
}
