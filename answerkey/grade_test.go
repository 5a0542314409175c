package answerkey

import (
	"archive/zip"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/stability"
)

const gradingKey = "id,rate,answer,n,points\n1,1/√n,no,,0.1\n2,1/n,0.037,10000,0.2\n3a,T/n,T = o(√n),,2\n"

func grader(t testing.TB) *Grader {
	t.Helper()
	g, err := readText(t, "", gradingKey).Grader(t.Context(), stability.Settings{})
	require.NoError(t, err)
	return g
}

func scores(t *testing.T, answers string) (*Grades, string) {
	t.Helper()
	grades, err := grader(t).Grade(t.Context(), "", strings.NewReader(answers))
	require.NoError(t, err)
	var lines []string
	for _, s := range grades.Students {
		lines = append(lines, fmt.Sprintf("%s %s+%s", s.Name, s.Points, s.Pending))
	}
	return grades, strings.Join(lines, ", ")
}

func TestGrade(t *testing.T) {
	grades, got := scores(t, "student,1,2,3a,group\ns1,nein,0.0368,T = o(n^0.5),A\ns2,yes,0.036,T = O(√n),A\ns3,no,,not too fast,B\ns4,no,0,037,T ≪ √n,B\n")
	assert.Equal(t, "s1 2.3+0, s2 0+0, s3 0.1+2, s4 0+2.3", got)
	assert.Equal(t, "2.3", grades.Points.String())
	assert.Equal(t, []string{"group"}, grades.Ignored)
	q := grades.Questions[1]
	assert.Equal(t, []int{1, 1, 1, 1}, []int{q.Right, q.Wrong, q.Blank, q.Review})
}

func TestTablesOfAnswersAsPeopleSaveThem(t *testing.T) {
	for _, answers := range []string{
		"Results\n\nQ3A;2,0;Q1;Name\nT = o(n^0,5);0,037;N;s1\n;;;\n",
		"\t1\t2\t3a\ns1\tno\t0.037\tT = o(√n)\n\t1\t2\t3a\n",
		"| id | s1 |\n|-|-|\n| 1 | ✗ |\n| 2 | 0.037 |\n| 3 (a) | $T = o(\\sqrt n)$ |",
	} {
		_, got := scores(t, answers)
		assert.Equal(t, "s1 2.3+0", got, answers)
	}
}

func TestExportsAsTheyCome(t *testing.T) {
	const (
		answers = "no,0.037,T = o(√n)"
		time    = "5/1/2026 10:00:00"
	)
	for name, export := range map[string]string{
		"Moodle":                     "Last name,First name,Email address,Grade/2.30,Response 1,Response 2,Response 3\nS,1,s1@example.org,2.30," + answers,
		"Moodle in German":           "Nachname;Vorname;E-Mail-Adresse;Bewertung/2,30;Antwort 1;Richtige Antwort 1;Antwort 2;Richtige Antwort 2;Antwort 3;Richtige Antwort 3\nS;1;s1@example.org;2,30;no;no;0,037;0,037;T = o(√n);T = o(√n)",
		"Moodle in another language": "Pavardė,Vardas,Adresas,1 klausimas,1 atsakymas,2 klausimas,2 atsakymas,3 klausimas,3 atsakymas\nS,1,s1@example.org,Does it vanish?,no,How large is it?,0.037,How may it grow?,T = o(√n)",
		"Moodle in another order":    "Name,Email,Question 1,Response 1,Question 2,Response 2,Question 3,Response 3\nS,s1@example.org,Question 3a. How?,T = o(√n),Question 1. Does it?,no,Question 2. How large?,0.037",
		"Canvas":                     "name,email,submitted,7: Read this,0.0,71: Does it?,1.0,72: How large?,2.0,73: How?,1.0,score\nS,s1@example.org," + time + ",,0,no,1.0,0.037,2.0,T = o(√n),1.0,4",
		"Google Forms":               "Timestamp,Your name,Email Address,Score,Does it?,How large?,How?\n" + time + ",S,s1@example.org,0 / 3," + answers,
		"Google Forms, downloaded":   "Timestamp,Username,Total score,A?,A? [Score],A? [Feedback],B?,B? [Score],B? [Feedback],C?,C? [Score],C? [Feedback]\n" + time + ",s1@example.org,0.00 / 3,no,-- / 1,,0.037,-- / 1,,T = o(√n),-- / 1,",
		"Google Forms, by id":        "Zeitstempel,E-Mail-Adresse,3a) How?,1. Does it?,2: How large?,Any remarks?\n" + time + ",s1@example.org,T = o(√n),no,0.037,none",
		"Microsoft Forms":            "ID,Start time,Completion time,Email,Name,Total points,Quiz feedback,Last modified time,A?,Points - A?,Feedback - A?,B?,Points - B?,Feedback - B?,C?,Points - C?,Feedback - C?\n1," + time + "," + time + ",s1@example.org,S,3,,,no,1,,0.037,1,,T = o(√n),1,",
		"Microsoft Forms, no quiz":   "Id,Start time,Completion time,Email,Name,Does it?,How large?,How?\n1," + time + "," + time + ",s1@example.org,S," + answers,
		"numbered, with companions":  "Id,Start time,Email,Q1,Points - Q1,Feedback - Q1,Q2,Points - Q2,Feedback - Q2,Q3,Points - Q3,Feedback - Q3\n1," + time + ",s1@example.org,no,1,,0.037,1,,T = o(√n),1,",
		"numbered, with remarks":     "Email,Q1,Points 1,Comment 1,Q2,Points 2,Comment 2,Q3,Points 3,Comment 3\ns1@example.org,no,1,,0.037,1,,T = o(√n),1,",
		"Moodle's columns moved":     "Response 3,Question 3,Response 2,Question 2,Response 1,Question 1,Email\nT = o(√n),How?,0.037,How large?,no,Does it?,s1@example.org",
		"a form under a long title":  "Exported,by,Forms\nTimestamp,Email,Does it?,How large?,How?\n" + time + ",s1@example.org," + answers,
		"under a title":              "Quiz 1,,,\nEmail,Response 1,Response 2,Response 3\ns1@example.org," + answers,
	} {
		t.Run(name, func(t *testing.T) {
			grades, got := scores(t, export)
			assert.Equal(t, "s1@example.org 2.3+0", got)
			assert.Contains(t, grades.Students[0].Identity, "s1@example.org")
			assert.NotContains(t, grades.Students[0].Identity, time)
		})
	}
}

func TestAColumnsNumberFormatDoesNotChangeAnAnswer(t *testing.T) {
	text := func(cell string) string { return `<c t="inlineStr"><is><t>` + cell + `</t></is></c>` }
	sheet := `<row>` + text("name") + text("1") + text("2") + text("3a") + `</row>`
	for i, stored := range []string{"0.0368", "0.0351", "0.04"} { // all show as 0.04
		sheet += `<row>` + text(fmt.Sprint("s", i)) + text("-") + `<c s="1"><v>` + stored + `</v></c></row>`
	}
	var workbook strings.Builder
	archive := zip.NewWriter(&workbook)
	for name, content := range map[string]string{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="A" id="r1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="r1" Type="/worksheet" Target="a.xml"/><Relationship Id="r2" Type="/styles" Target="styles.xml"/></Relationships>`,
		"xl/styles.xml":              `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="2"/></cellXfs></styleSheet>`,
		"xl/a.xml":                   `<worksheet><sheetData>` + sheet + `</sheetData></worksheet>`,
	} {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = part.Write([]byte(content))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	grades, got := scores(t, workbook.String())
	assert.Equal(t, "s0 0.2+0, s1 0+0, s2 0+0", got)
	assert.Equal(t, "0.0368", grades.Students[0].Marks[1].Answer)
}

func TestATimestampNamesNobody(t *testing.T) {
	_, got := scores(t, "Timestamp,1,2,3a\n5/1/2026 10:00:00,no,0.037,T = o(√n)")
	assert.Equal(t, "(line 2) 2.3+0", got)
	_, got = scores(t, "section,71: A,1.0,72: B,1.0,73: C,1.0\nML,no,1.0,0.037,1.0,T = o(√n),1.0")
	assert.Equal(t, "(line 2) 2.3+0", got, "nor does the section of an anonymous survey")
	_, got = scores(t, "姓,名,作答 1,作答 2,作答 3\nS,01,no,0.037,T = o(√n)")
	assert.Equal(t, "S 01 2.3+0", got)
}

func TestColumnsInDoubtAreRefusedUntilTheyAreNamed(t *testing.T) {
	const header = "Timestamp,Name,Remarks?,How?,Does it?,How large?\n"
	for answers, want := range map[string]string{
		header + "5/1/2026 10:00,s1,,T = o(√n),no,0.037":                                                                                "4 columns of answers",
		"Name,Response 1,Response 2,Response 3\n" + strings.Repeat("s1,0.037,no,T = o(√n)\n", 3):                                        "hardly any",
		"Name,Response 1,Right answer 1,Response 2,Right answer 2,Response 3,Right answer 3\ns1,no,yes,0.037,0.037,T = o(√n),T = o(√n)": "the right answer “yes”",
		"Timestamp,Name,2. How large?,Does it?,How?\n5/1/2026 10:00,s1,0.037,no,T = o(√n)":                                              "in the place of another",
		"Name,Grade/2.30,Q. 1 /0.10,Q. 2 /0.20,Q. 3 /2.00\ns1,2.30,0.10,0.20,2.00":                                                      "report of grades",
	} {
		_, err := grader(t).Grade(t.Context(), "", strings.NewReader(answers))
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "name the columns")
	}
	for _, columns := range []string{"E:F,D", "Does it?, f, How?"} {
		grades, err := grader(t).GradeWith(t.Context(), "", strings.NewReader(header+"5/1/2026 10:00,s1,,T = o(√n),no,0.037"), Layout{Columns: columns})
		require.NoError(t, err)
		assert.Equal(t, []string{"s1", "2.3", "How?"}, []string{grades.Students[0].Name, grades.Students[0].Points.String(), grades.Questions[2].Column})
	}
}

func TestARepeatedStudentCountsOnce(t *testing.T) {
	grades, _ := scores(t, "name,email,1,2,3a\nS,s1@example.org,yes,,\nS,S1@example.org,no,,\nS,s2@example.org,yes,,")
	assert.Equal(t, []bool{true, false, false}, []bool{grades.Students[0].Repeated, grades.Students[1].Repeated, grades.Students[2].Repeated})
	assert.Equal(t, []int{1, 1}, []int{grades.Questions[0].Right, grades.Questions[0].Wrong})
}

func TestDigitsAndToleranceSetHowNearAStudentMustCome(t *testing.T) {
	key := "rate,answer,n,digits,tolerance\n1/n,0.0368,10000,2,\n1/n,0.037,10000,4,\n1/n,0.04,10000,,1%\n"
	g, err := readText(t, "", key).Grader(t.Context(), stability.Settings{})
	require.NoError(t, err)
	grades, err := g.Grade(t.Context(), "", strings.NewReader("name,1,2,3\na,0.037,0.03682,0.0365\nb,0.04,0.0368,0.04"))
	require.NoError(t, err)
	assert.Equal(t, []string{"3", "0"}, []string{grades.Students[0].Points.String(), grades.Students[1].Points.String()})
}

func TestAnswersThatDoNotFitTheKeyAreRefused(t *testing.T) {
	for answers, want := range map[string]string{
		"name,1,2\ns1,no,0.037":       "no column for question 3a",
		"name,1,2,3a,Q1\ns1,no,0.037": `two columns are headed "1"`,
		"name,1,2,3a\n":               "no answers found",
		"name,mark\ns1,A":             "no answers found",
	} {
		_, err := grader(t).Grade(t.Context(), "", strings.NewReader(answers))
		assert.ErrorContains(t, err, want)
	}
}

func TestAKeyThatCannotGradeIsRefused(t *testing.T) {
	for key, want := range map[string]string{
		"rate,answer\n1/n,yes\n1/√n,yes":          "does not validate",
		"id,rate,answer\na,1/n,yes\na,1/√n,no":    "the same id",
		"rate,answer,points\n1/n,yes,2\n1/√n,no,": "line 3 of the key has no points",
	} {
		_, err := readText(t, "", key).Grader(t.Context(), stability.Settings{})
		assert.ErrorContains(t, err, want)
	}
}

// FuzzGrade holds that every answer is scored or listed, and never both.
func FuzzGrade(f *testing.F) {
	f.Add("name,1,2,3a\ns1,no,3.7×10⁻²,T ≪ √n\ns2,✓,≈ 0.0368…,T = O(n)")
	g := grader(f)
	f.Fuzz(func(t *testing.T, answers string) {
		grades, err := g.Grade(t.Context(), "", strings.NewReader(answers))
		if err != nil {
			return
		}
		counted := slices.DeleteFunc(slices.Clone(grades.Students), func(s Student) bool { return s.Repeated })
		for _, q := range grades.Questions {
			assert.Len(t, counted, q.Right+q.Wrong+q.Blank+q.Review)
		}
		for _, s := range grades.Students {
			assert.True(t, s.Points.Add(s.Pending).LessThanOrEqual(grades.Points))
		}
	})
}

func TestOnlyStudentsAreGraded(t *testing.T) {
	grades, got := scores(t, "name,1,2,3a\n,(yes/no),(number),\nPoints possible,0.1,0.2,2\nMax,no,,\n,(no),(0.037),\nOverall average,0.1,0,0")
	assert.Equal(t, "Max 0.1+0, (line 5) 0.1+0.2", got)
	assert.Len(t, grades.Warnings, 3)
	assert.Contains(t, grades.Warnings[0], "line 2 is not graded")
}

func TestAHeaderMayComeAgainInAnotherOrder(t *testing.T) {
	_, got := scores(t, "name,1,2,3a\ns1,no,0.037,T = o(√n)\n3a,2,1,name\nT = o(√n),0.037,no,s2")
	assert.Equal(t, "s1 2.3+0, s2 2.3+0", got)
}

func TestARowWithAnotherSeparatorIsLeftToAPerson(t *testing.T) {
	_, got := scores(t, "name,1,2,3a\ns1,no,,\ns2;no;0.037;")
	assert.Equal(t, "s1 0.1+0, s2;no;0.037; 0+2.3", got)
}

func TestStudentsAreNotMergedByWhatTheyShare(t *testing.T) {
	for _, answers := range []string{
		"name,id,1,2,3a\ns1,n/a,no,,\ns2,n/a,yes,,",
		"name,tutor,1,2,3a\ns1,t@example.org,no,,\ns2,t@example.org,yes,,",
	} {
		grades, got := scores(t, answers)
		assert.Equal(t, "s1 0.1+0, s2 0+0", got)
		assert.False(t, grades.Students[1].Repeated)
	}
}

func TestTheRoundedWorthOfAQuestionIsFullPoints(t *testing.T) {
	g, err := readText(t, "", "rate,answer,points\n(formula),(yes/no),\n1/n,yes,2/3\n1/n,yes,1/3").Grader(t.Context(), stability.Settings{})
	require.NoError(t, err)
	grades, err := g.Grade(t.Context(), "", strings.NewReader("name,1,2\ns1,maybe,maybe"))
	require.NoError(t, err)
	require.NoError(t, grades.Award([]Award{{0, 0, big.NewRat(6667, 10000)}, {0, 1, big.NewRat(3333, 10000)}}))
	assert.Equal(t, "1", grades.Students[0].Points.String())
	assert.Equal(t, []int{1, 1}, []int{grades.Questions[0].Right, grades.Questions[1].Right})
}
