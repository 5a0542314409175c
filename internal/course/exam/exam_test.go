package exam

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/testcases"
	"github.com/ratecheck/ratecheck/stability"
)

func draw(t *testing.T, seed uint64) *Exam {
	t.Helper()
	e, err := Draw(t.Context(), seed, 1, 1)
	require.NoError(t, err)
	return e
}

func check(t *testing.T, name, content string) answerkey.Summary {
	t.Helper()
	key, err := answerkey.Read(name, strings.NewReader(content))
	require.NoError(t, err)
	summary, err := key.Check(t.Context(), stability.Settings{}, nil)
	require.NoError(t, err)
	return summary
}

// changes returns answers that are as near to the right one as a wrong one can be.
func changes(answer string) []string {
	if number, err := decimal.NewFromString(answer); err == nil {
		places, unit := -number.Exponent(), decimal.New(1, number.Exponent())
		return []string{number.Add(unit).StringFixed(places), number.Sub(unit).StringFixed(places), "-" + answer}
	}
	switch {
	case answer == "yes":
		return []string{"no"}
	case answer == "no":
		return []string{"yes"}
	case strings.Contains(answer, "o("):
		inner := strings.TrimSuffix(answer, ")")
		return []string{strings.Replace(answer, "o(", "O(", 1), inner + "*log(log(n)))", inner + "/n^0.001)"}
	}
	return []string{strings.Replace(answer, ">", ">=", 1), strings.Replace(answer, ">", "<", 1), answer + " + 0.001"}
}

func TestKeysPassAndEveryPlantedChangeIsCaught(t *testing.T) {
	for seed := range uint64(20) {
		key := draw(t, seed).key()
		summary := check(t, "key.csv", key)
		require.Equal(t, "16 rows: all ok; 16 points", summary.String(), key)

		records, err := csv.NewReader(strings.NewReader(key)).ReadAll()
		require.NoError(t, err)
		column := slices.Index(records[0], "answer")
		planted := records[:1:1]
		for _, record := range records[1:] {
			for _, change := range changes(record[column]) {
				planted = append(planted, slices.Replace(slices.Clone(record), column, column+1, change))
			}
		}
		var changed bytes.Buffer
		require.NoError(t, csv.NewWriter(&changed).WriteAll(planted))
		assert.Equal(t, len(planted)-1, check(t, "key.csv", changed.String()).Wrong, changed.String())
	}
}

func TestAConstantWithMoreThanThreeDigitsStaysExact(t *testing.T) {
	d := drafter{ctx: t.Context()}
	assert.Equal(t, "1152", d.constant("n*(4*48^2/(8*n))", "", nil).keyAnswer())
	assert.NoError(t, d.err)
}

func TestThePreambleStatesTheBound(t *testing.T) {
	assert.Contains(t, draw(t, 1).Preamble().String(), "gap = βₙ + (2n·βₙ + M)·√(log(1/δ)/(2n))")
}

func TestEachTableHasRatesOnBothSides(t *testing.T) {
	for seed := range uint64(30) {
		count := map[string]int{}
		for _, p := range draw(t, seed).tasks[0].parts {
			count[p.answer]++
		}
		assert.True(t, count["yes"] >= 2 && count["no"] >= 2, "seed %d: %v", seed, count)
	}
	for seed := range uint64(1000) {
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(Rates(seed)))), 6)
	}
}

// Lecturers keep a seed in place of the files, so a change here must be deliberate.
func TestOneSeedGivesTheSameFiles(t *testing.T) {
	stored, err := os.ReadFile(testcases.Path("keys/generated.csv"))
	require.NoError(t, err)
	e := draw(t, 2027)
	assert.Equal(t, string(stored), e.key())
	assert.Equal(t, e.Files(), draw(t, 2027).Files())
}

func TestVariantsDifferAndDoNotDependOnTheirNumber(t *testing.T) {
	keys := map[string]bool{}
	for variant := 1; variant <= 10; variant++ {
		e, err := Draw(t.Context(), 7, variant, 10)
		require.NoError(t, err)
		keys[e.key()] = true
	}
	assert.Len(t, keys, 10)
	assert.True(t, keys[draw(t, 7).key()])
}

func TestTheSheetGivesNothingAwayAndTheSolutionsValidate(t *testing.T) {
	for _, file := range draw(t, 987654).Files() {
		switch {
		case strings.HasPrefix(file.Name, "sheet"):
			assert.NotContains(t, file.Content, "987654")
			assert.NotContains(t, file.Content, "so the bound")
		case strings.HasPrefix(file.Name, "solutions"):
			assert.Equal(t, "6 rows: all ok", check(t, file.Name, file.Content).String(), file.Name)
		}
	}
}

func TestMoodleQuestionsHaveOneRightAnswer(t *testing.T) {
	for seed := range uint64(20) {
		var quiz moodleQuiz
		file := draw(t, seed).moodle()
		require.NoError(t, xml.Unmarshal([]byte(file), &quiz))
		require.Len(t, quiz.Questions, 17)
		assert.Contains(t, quiz.Questions[0].Category.Text, fmt.Sprintf("(seed %d)", seed))
		assert.NotContains(t, file, "(n)", "Moodle shows that as an emoticon")
		for _, q := range quiz.Questions[1:] {
			total := 0
			for _, a := range q.Answers {
				total += a.Fraction
			}
			assert.Equal(t, 100, total, q.Name.Text)
			assert.NotEmpty(t, q.Grade)
			if q.Type == "numerical" {
				_, err := decimal.NewFromString(q.Answers[0].Text)
				assert.NoError(t, err)
			} else {
				assert.Greater(t, len(q.Answers), 1, q.Name.Text)
			}
		}
	}
}

func TestTheLaTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil || testing.Short() {
		t.Skip("needs pdflatex, and a second or two")
	}
	folder := t.TempDir()
	own, hostile := mustDrawOwn(t, Starter(), 1), mustDrawOwn(t, hostileTasks, 1)
	for _, source := range []string{draw(t, 1).latex(false), draw(t, 1).latex(true), own.latex(false), own.latex(true), hostile.latex(true)} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, "exam.tex"), []byte(source), 0o600))
		command := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "exam.tex")
		command.Dir = folder
		log, err := command.CombinedOutput()
		require.NoError(t, err, string(log))
		assert.NotContains(t, string(log), "Overfull")
	}
}
