package exam

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/stability"
)

func drawOwn(t *testing.T, content string, seed uint64, settings stability.Settings) (*Exam, error) {
	t.Helper()
	tasks, err := ReadTasks("", strings.NewReader(content), "", settings)
	if err != nil {
		return nil, err
	}
	return tasks.Draw(t.Context(), seed, 1, 1)
}

func mustDrawOwn(t *testing.T, content string, seed uint64) *Exam {
	t.Helper()
	e, err := drawOwn(t, content, seed, stability.Settings{})
	require.NoError(t, err)
	return e
}

func TestTheStarterGivesKeysThatPass(t *testing.T) {
	keys := map[string]bool{}
	for seed := range uint64(20) {
		e := mustDrawOwn(t, Starter(), seed)
		assert.Empty(t, e.Warnings)
		assert.Equal(t, "9 rows: all ok; 10 points", check(t, "key.csv", e.key()).String(), e.key())
		assert.Equal(t, e.Files(), mustDrawOwn(t, Starter(), seed).Files())
		keys[e.key()] = true
	}
	assert.Len(t, keys, 20)
}

func TestOwnRatesAreNoTwins(t *testing.T) {
	for seed := range uint64(30) {
		parts := mustDrawOwn(t, "rate;draw;text\nc/n^p;\"c = 2..9; p = 1/3, 1\"\nc/n^p;\"c = 2..9; p = 1/3, 1\"", seed).parts()
		assert.NotEqual(t, parts[0].answer, parts[1].answer)
	}
	assert.Contains(t, mustDrawOwn(t, "rate,draw\nc/n,c = 2..9\nc/n,c = 2..9", 1).Warnings[0], "line 3: no draw was found")
}

func TestDrawnSeedsHaveNoTwins(t *testing.T) {
	d := drafter{ctx: t.Context()}
	assert.True(t, d.hasTwins([]string{"8/n", "1/sqrt(n)", "7/n"}))
	for i := range uint64(100) {
		assert.False(t, d.hasTwins(Rates(firstDrawnSeed+i)))
	}
	seed := NewSeed()
	for variant := 1; variant <= 10; variant++ {
		e, err := Draw(t.Context(), seed, variant, 10)
		require.NoError(t, err)
		var rates []string
		for _, p := range e.tasks[0].parts {
			rates = append(rates, p.row.Rate)
		}
		assert.False(t, d.hasTwins(rates), "seed %d", seed)
	}
}

func TestWording(t *testing.T) {
	for content, want := range map[string]string{
		"rate,draw\nc n^-p,\"c = 1; p = 1\"":                         "Let βₙ = n⁻¹. Does the bound tend to 0 as n → ∞?",
		"rate,n,text\nβₙ = 1/n,100,How large?":                       "How large? Let βₙ = 1/n, n = 100, δ = 0.05, M = 1.",
		"rate,draw,text\nc/n,c = 3,Is ${{c}}/n \\le \\beta$ enough?": "Is 3/n ≤ β enough?",
		"f,g,ask,draw\nn^a,2^n,grid,a = 2":                           "Let f = n², g = 2ⁿ. Say yes or no to each of",
		"claim,draw\nlim (1 + c/n)^n ≠ e,c = 2":                      "lim ((1 + 2/n)ⁿ) ≠ e. Is this true or false?",
		"rate,bound,text\n1/√n,n*beta,Does it vanish?":               "Use the bound gap = n·βₙ.",
		"rate,text\n\"sum(1/k^p,k,1,inf)\"":                          "For which values",
		"rate,ask,text\n(1+1/n)^n,limit":                             "What is the limit? Give 3 significant digits.",
	} {
		assert.Contains(t, mustDrawOwn(t, content, 1).parts()[0].Prompt.String(), want)
	}
	assert.NotContains(t, mustDrawOwn(t, "rate,ask,text\n1/8+1/n,limit", 1).parts()[0].Prompt.String(), "digits", "they would give an exact answer away")
}

func TestTheKeyNeedsNeitherMacrosNorABase(t *testing.T) {
	settings := stability.Settings{LogBase: "2", Macros: `\newcommand{\sq}[1]{#1^2}`}
	e, err := drawOwn(t, "f,g,claim,text\n4^(log n),\\sq{n},\n,,2^(log n) = Θ(n)", 1, settings)
	require.NoError(t, err)
	assert.Equal(t, []string{"f = Theta(g)", "true"}, []string{e.parts()[0].answer, e.parts()[1].answer})
	assert.True(t, check(t, "key.csv", e.key()).Passed(), e.key())
}

func TestBadTaskFilesNameTheLine(t *testing.T) {
	for content, want := range map[string]string{
		"name,room\nA,1":                                           "no tasks found",
		"rate,draw\nc/n,c 2..9":                                    "line 2: the draw “c 2..9” is not written as",
		"rate,draw\nc/n,c = 9..2":                                  "downwards",
		"rate,draw\nc/n,\"c = 2,3\"":                               "decimal mark",
		"rate,draw\n1/n,n = 2..3":                                  "n is the variable",
		"rate,draw,text\nc/n,c = 2..3,Is $x$ enough?":              "never shows the drawn c",
		"rate,text\n1/n,Take {{c}}":                                "{{c}} is neither",
		"rate,text\n1/(n,":                                         "line 2: the rate cell",
		"rate,text\nO(1/√n),":                                      "no single answer",
		"rate,answer\n1/n,no":                                      "line 2: the answer “no” is not right",
		"id,rate,text\n1,1/n\n1,2/n":                               "line 3: the id “1” is taken",
		"id,rate,text\n1a,1/n\n2,2/n\n1b,3/n":                      "parted",
		"id,rate,text\n1,,Intro\n2,1/n":                            "has no row with a rate",
		"rate,points,text\n1/n,2\n2/n":                             "line 3 has no points",
		"rate,draw\nc/n,c = 2" + strings.Repeat("; c = c + c", 60): "limit of 500 bytes",
		"rate,room,text\n1/n,99":                                   "room is",
		"rate,text\n" + strings.Repeat("1/n,\n", 501):              "limit of 500",
	} {
		_, err := drawOwn(t, content, 1, stability.Settings{})
		assert.ErrorContains(t, err, want)
	}
}

const hostileTasks = `"R&D 100% \input{x} <b>#1</b>",,,,
id,title,rate,text,working
=1,_a_ ]]> $,1/n,"5\$ & {x} ~ ^ <script> [a] (n) β ≤ n² $\input{/x}$ $a^^5cb$ $}{$ $|x|<y$ {{rate}}",\end{document} {{answer}}
`

func TestOwnTextStaysText(t *testing.T) {
	e := mustDrawOwn(t, hostileTasks, 1)
	assert.Len(t, e.Warnings, 3)
	for _, file := range e.Files() {
		switch {
		case strings.HasSuffix(file.Name, ".tex"):
			assert.NotContains(t, file.Content, `\input`)
			assert.NotContains(t, file.Content, `^^`)
			assert.Equal(t, 1, strings.Count(file.Content, `\end{document}`))
		case strings.HasSuffix(file.Name, ".md"):
			assert.NotRegexp(t, `[^\\]<(?:script|b>|y)`, file.Content)
		case file.Name == "key.csv":
			assert.Contains(t, file.Content, "\n'=1,")
		}
	}
	var quiz moodleQuiz
	require.NoError(t, xml.Unmarshal([]byte(e.moodle()), &quiz))
	assert.NotContains(t, quiz.Questions[1].Text.Text, "<script>")
	assert.NotContains(t, quiz.Questions[1].Text.Text, "(n)")
}

// moodleAccepts marks a number as Moodle does.
func moodleAccepts(q moodleQuestion, number decimal.Decimal) bool {
	a := q.Answers[0]
	return number.Sub(decimal.RequireFromString(a.Text)).Abs().LessThanOrEqual(decimal.RequireFromString(a.Tolerance))
}

// numbersNear returns the answer's neighbours, the ends of its range, and the answer with fewer digits.
func numbersNear(answer string) (all []string) {
	number := decimal.RequireFromString(answer)
	for _, step := range []int64{-100, -51, -50, -49, -6, -5, -4, 0, 4, 49, 50, 51, 100} {
		all = append(all, number.Add(decimal.New(step, number.Exponent()-2)).StringFixed(2-number.Exponent()))
	}
	for places := -number.Exponent() - 1; places >= 0; places-- {
		all = append(all, number.StringFixed(places))
	}
	return append(all, answer)
}

func TestGradeTheQuizAndMoodleMarkNumbersAlike(t *testing.T) {
	const own = "ask,rate,n,gap,digits,tolerance,draw\ngap,c/n,5000,,4,,c = 1..99\ngap,c/n,5000,,,2%,c = 1..99\n" +
		"limit,0.1 + c/10^5/3 + 1/n,,,,,c = -9..9\nsamples,c/n,,0.1,,,c = 1..9\nlimit,c/8 + 1/n,,,,,c = 1..9\n"
	for seed := range uint64(40) {
		for _, e := range []*Exam{draw(t, seed), mustDrawOwn(t, own, seed)} {
			var quiz moodleQuiz
			require.NoError(t, xml.Unmarshal([]byte(e.moodle()), &quiz))
			key, err := answerkey.Read("key.csv", strings.NewReader(e.key()))
			require.NoError(t, err)
			grader, err := key.Grader(t.Context(), stability.Settings{})
			require.NoError(t, err)
			markAlike(t, e.parts(), quiz.Questions[1:], grader)
		}
	}
}

func markAlike(t *testing.T, parts []Part, moodle []moodleQuestion, grader *answerkey.Grader) {
	t.Helper()
	sheet := "student"
	for _, p := range parts {
		sheet += "," + p.id
	}
	var asked []int
	for i, p := range parts {
		if p.number == "" {
			continue
		}
		for _, number := range numbersNear(p.number) {
			sheet, asked = sheet+fmt.Sprint("\ns", len(asked), strings.Repeat(",", i+1), number), append(asked, i)
		}
	}
	grades, err := grader.Grade(t.Context(), "answers.csv", strings.NewReader(sheet))
	require.NoError(t, err)
	for row, i := range asked {
		mark := grades.Students[row].Marks[i]
		inMoodle := moodleAccepts(moodle[i], decimal.RequireFromString(mark.Answer))
		inQuiz := parts[i].Judge(t.Context(), mark.Answer).Status == question.Right
		assert.Equal(t, []bool{inMoodle, inMoodle, false}, []bool{mark.Status == answerkey.OK, inQuiz, mark.NeedsReview()},
			"%s for %s (%s): %s", mark.Answer, parts[i].number, parts[i].row.Rate, mark.Reason)
	}
}

func TestAWordingThatLeavesOutWhatCountsGetsAWarning(t *testing.T) {
	const header = "text,ask,rate,n,delta\n"
	assert.Equal(t, []string{
		"line 2: the text does not show that n is 500: put in {{n}}",
		"line 2: the text does not show that delta is 0.1: put in {{delta}}",
		"line 2: the text does not say that the answer must have 3 significant digits",
	}, mustDrawOwn(t, header+"What is the gap for ${{rate}}$?,gap,2/n,500,0.1", 1).Warnings)
	assert.Equal(t, []string{"line 2: the text does not show the rate: put in {{rate}}"},
		mustDrawOwn(t, header+`Does it vanish as $n \to \infty$?,vanishes,2/n,,`, 1).Warnings)
	assert.Empty(t, mustDrawOwn(t, header+`Give three digits of the gap for $\frac{2}{n}$ at $n = 10 000$.,gap,2/n,10000,`, 1).Warnings)
}
