package grading

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/stability"
)

func grade(t *testing.T, answers string) *answerkey.Grades {
	t.Helper()
	key, err := answerkey.Read("", strings.NewReader("id,rate,answer,points\na,1/√n,no,1\nb,T/n,T = o(√n),2\n"))
	require.NoError(t, err)
	grader, err := key.Grader(t.Context(), stability.Settings{})
	require.NoError(t, err)
	grades, err := grader.Grade(t.Context(), "", strings.NewReader(answers))
	require.NoError(t, err)
	return grades
}

func totals(grades *answerkey.Grades) string {
	var all []string
	for _, s := range grades.Students {
		all = append(all, s.Points.String()+"+"+s.Pending.String())
	}
	return strings.Join(all, " ")
}

const class = "name,a,b\ns1,no,slowly\ns2,yes,slowly\ns3,no,T = O(√n)\n"

func TestMarksApplyToAnyAnswer(t *testing.T) {
	for marks, want := range map[string]string{
		"question,answer,points\nb,slowly,":                            "1+2 0+2 1+0",
		"question,answer,points\nb,slowly,0":                           "1+0 0+0 1+0",
		"Review\n\nPoints;Answer;Question\n0,5;slowly;b\n;;":           "1.5+0 0.5+0 1+0",
		"question,answer,points\nb,T = O(√n),1½\na,no,0":               "0+2 0+2 1.5+0",
		"question,answer,points,student\nb,,2,S2\nb,slowly,2/3\n":      "1.6667+0 2+0 1+0",
		"question,answer,points\nb,slowly,2/3\na,no,1/3\nb,slowly,2/3": "1+0 0.6667+0 0.3333+0",
	} {
		grades := grade(t, class)
		warnings, err := ApplyMarks(grades, "", strings.NewReader(marks), "")
		require.NoError(t, err, marks)
		assert.Empty(t, warnings)
		assert.Equal(t, want, totals(grades), marks)
	}
}

func TestBadMarksChangeNothing(t *testing.T) {
	for marks, want := range map[string]string{
		"question,answer,points\na,yes,1\nb,slowly,3":    "line 3: question b is worth 2, so it cannot earn 3",
		"question,answer,points\nb,slowly,-1":            "line 2: the points",
		"question,answer,points\nb,slowly,2-Jan":         "turned into a date",
		"question,answer,points\nb,slowly,0,5":           "the row has 4 cells",
		"question,answer,points\nc,slowly,1":             "no question “c”",
		"question,answer,points\nb,,1":                   "neither an answer nor a student",
		"question,answer,points\nb,slowly,1\nb,slowly,2": "line 2 and line 3",
		"name,mark\ns1,1":                                "no marks found",
	} {
		grades := grade(t, class)
		_, err := ApplyMarks(grades, "", strings.NewReader(marks), "")
		assert.ErrorContains(t, err, want)
		assert.Equal(t, "1+2 0+2 1+0", totals(grades))
	}
}

func TestAMarkThatHoldsForNobodyIsReported(t *testing.T) {
	warnings, err := ApplyMarks(grade(t, class), "", strings.NewReader("question,answer,points\nb,quickly,1"), "")
	require.NoError(t, err)
	assert.Equal(t, []string{"line 2: the mark is not used, since no such answer was given: quickly"}, warnings)
}

func TestAnyAnswerComesBackFromTheReviewFileAsText(t *testing.T) {
	answers := []string{"=1+1", "@SUM(A1)", "-x; =y", "1/2", "0.50", "'quoted'", `say "hi", then`, "$a$ *b*", "TRUE", "#1", "two\nlines", "é √"}
	class := "name,a,b\n"
	for i, answer := range answers {
		class += string(rune('A'+i)) + `,no,"` + strings.ReplaceAll(answer, `"`, `""`) + "\"\n"
	}
	grades := grade(t, class)
	review := Review(Doubts(grades))
	for _, guarded := range []string{"'=1+1", "'@SUM", "'-x;' =y", "'1/2", "'0.50", "'TRUE"} {
		assert.Contains(t, review, guarded)
	}
	warnings, err := ApplyMarks(grades, "review.csv", strings.NewReader(strings.ReplaceAll(review, ",,2,1,", ",1,2,1,")), "")
	require.NoError(t, err)
	assert.Empty(t, warnings)
	assert.Equal(t, strings.TrimSpace(strings.Repeat("2+0 ", len(answers))), totals(grades))
}

func TestADoubtAboutOneRowSparesOthersWithTheSameWords(t *testing.T) {
	doubts := Doubts(grade(t, "name,a,b\ns1,no,T = o(√n)\ns2,no,T = o(n^0,5)\n"))
	require.Len(t, doubts, 2)
	assert.Contains(t, Review(doubts[:1]), ",s2\n")
}

func TestResultsSayWhoEachStudentIs(t *testing.T) {
	grades := grade(t, "name,email,a,b\n=s1,s1@example.org,no,slowly\n=s1,s1@example.org,yes,\n")
	assert.Equal(t, `student,a,b,points,pending,name,email,repeated
s1@example.org,1,review,1,2,'=s1,s1@example.org,
s1@example.org,0,0,0,0,'=s1,s1@example.org,yes
success rate,100%,0%,,,,,
`, Results(grades))
}

func TestAMarkForOneStudentGoesToNoNamesake(t *testing.T) {
	grades := grade(t, "last name,first name,a,b\nStudent,01,no,slowly\nStudent,02,no,slowly\n")
	_, err := ApplyMarks(grades, "", strings.NewReader("question,student,points\nb,Student,2"), "")
	assert.ErrorContains(t, err, "names several students")
}
