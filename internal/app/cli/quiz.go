package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/course/exam"
	judge "github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

func quizCommand() command {
	return command{
		name:    "quiz",
		summary: "Practise exam tasks, with each answer explained",
		details: `Asks the tasks that exam writes, one at a time. Any equivalent way to write an
answer counts. Type skip to see the solution, and quit to stop.`,
		examples: []string{`quiz`, `quiz --count 20 --seed 7`},
		flags:    []flag{{name: "count", value: "K", help: "how many questions to ask (7)"}, seedFlag()},
		run:      runQuiz,
	}
}

// A quiz is one sitting of questions.
type quiz struct {
	in              *invocation
	replies         *bufio.Scanner
	right, answered int
}

func runQuiz(ctx context.Context, in *invocation) error {
	count, err := in.count("count", 7)
	if err != nil {
		return err
	}
	if len(in.args) > 0 {
		return in.usageError("quiz takes only flags, but was given %q", in.args[0])
	}
	q := quiz{in: in, replies: bufio.NewScanner(in.stdin)}
	err = q.run(ctx, in.seed(), count)
	in.print(fmt.Sprintf("\nScore: %d of %d.\n", q.right, q.answered))
	return err
}

func (q *quiz) run(ctx context.Context, seed uint64, count int) error {
	for round := 1; ; round++ {
		drawn, err := exam.Draw(ctx, seed, round, 1)
		if err != nil {
			return err
		}
		if round == 1 {
			q.say(drawn.Preamble().Words()...)
			q.in.print("Type skip to see a solution, and quit to stop.\n")
		}
		for _, part := range drawn.Practice() {
			q.in.print(fmt.Sprintf("\nQuestion %d of %d\n", q.answered+1, count))
			if goOn := q.ask(ctx, part); !goOn || q.answered == count {
				return q.replies.Err()
			}
		}
	}
}

// ask repeats a question until the reply can be judged, and reports whether the user is still there.
func (q *quiz) ask(ctx context.Context, part exam.Part) bool {
	q.say(part.Intro.Words()...)
	q.say(part.Prompt.Words()...)
	for {
		reply, ok := q.reply()
		switch strings.ToLower(reply) {
		case "quit", "q", "exit":
			return false
		case "skip", "?":
			q.explain(part, "Skipped.", judge.Finding{})
			return true
		case "":
			if !ok {
				return false
			}
			continue
		}
		switch finding := part.Judge(ctx, reply); finding.Status {
		case judge.Right:
			q.right++
			q.explain(part, paintStatus(q.in.style, answerkey.OK, "Right."), finding)
			return true
		case judge.Wrong:
			q.explain(part, paintStatus(q.in.style, answerkey.Wrong, "Wrong."), finding)
			return true
		default:
			q.say(strings.Fields(render.Printable("Try again: " + finding.Reason))...)
		}
	}
}

func (q *quiz) reply() (string, bool) {
	q.in.print("> ")
	if q.in.stdout.Flush() != nil || !q.replies.Scan() {
		q.in.print("\n")
		return "", false
	}
	reply := strings.TrimSpace(q.replies.Text())
	if !q.in.stdinIsTerminal {
		q.in.print(render.Printable(reply) + "\n") // as a terminal would have echoed it
	}
	return reply, true
}

func (q *quiz) explain(part exam.Part, verdict string, finding judge.Finding) {
	q.answered++
	if finding.Status != judge.Right {
		verdict += " The answer is " + part.Answer.String() + "."
	}
	if finding.Slip != "" {
		verdict += " Likely slip: " + finding.Slip + "."
	}
	q.in.print(fmt.Sprintf("%s (%d of %d so far)\n", verdict, q.right, q.answered))
	q.say(part.Working.Words()...)
}

// say prints a paragraph, wrapped between its words.
func (q *quiz) say(words ...string) { q.in.print(render.Wrap(words, cmp.Or(q.in.style.Width, 100))) }
