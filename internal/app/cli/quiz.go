package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/app/flags"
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
		examples: []string{`quiz`, `quiz --count 20 --seed 7`, `quiz --tasks tasks.csv`},
		flags:    append(flags.List{{Name: "count", Value: "K", Help: "how many questions to ask (7, or each of your tasks once)"}}, drawingFlags()...),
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
	count, err := in.count("count", 0)
	if err != nil {
		return err
	}
	if len(in.args) > 0 {
		return in.usageError("quiz takes only flags, but was given %q", in.args[0])
	}
	if in.value("tasks") == "-" {
		return in.usageError("quiz reads your answers from standard input, so --tasks needs a file")
	}
	d, err := in.drawer()
	if err != nil {
		return err
	}
	q := quiz{in: in, replies: bufio.NewScanner(in.stdin)}
	if err = q.run(ctx, d, count); err != nil && q.answered == 0 {
		return err
	}
	in.print(fmt.Sprintf("\nScore: %d of %d.\n", q.right, q.answered))
	return err
}

func (q *quiz) run(ctx context.Context, d *drawer, count int) error {
	for round := 1; ; round++ {
		drawn, err := d.draw(ctx, round, 1)
		if err != nil {
			return err
		}
		if round == 1 {
			count = cmp.Or(count, len(drawn.Practice()))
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
			q.explain(part, render.PaintStatus(q.in.style, answerkey.OK, "Right."), finding)
			return true
		case judge.Wrong:
			q.explain(part, render.PaintStatus(q.in.style, answerkey.Wrong, "Wrong."), finding)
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
		verdict += " The answer is " + render.Printable(part.Answer.String()) + "."
	}
	if finding.Slip != "" {
		verdict += " Likely slip: " + finding.Slip + "."
	}
	q.in.print(fmt.Sprintf("%s (%d of %d so far)\n", verdict, q.right, q.answered))
	q.say(part.Working.Words()...)
}

// say prints a paragraph, wrapped between its words.
func (q *quiz) say(words ...string) {
	if strings.Join(words, "") != "" {
		q.in.print(render.Wrap(words, cmp.Or(q.in.style.Width, 100)))
	}
}
