package stability_test

import (
	"context"
	"fmt"
	"log"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

func Example() {
	checker, err := stability.New(stability.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	for _, rate := range []string{"log n/n", `\frac{1}{\sqrt n}`, "n^(-α)"} {
		report, err := checker.Check(context.Background(), rate)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %s (%s)\n", report.Parsed, report.Verdict, report.Condition())
	}
	// Output:
	// log(n)/n: yes (always)
	// 1/sqrt(n): no (never)
	// n^(-alpha): depends (alpha > 1/2)
}

func ExampleChecker_Explain() {
	checker, _ := stability.New(stability.Settings{})
	report, err := checker.Check(context.Background(), "1/√n")
	if err != nil {
		log.Fatal(err)
	}
	why := checker.Explain(context.Background(), report)
	fmt.Println(why.Headline)
	for _, step := range why.Steps {
		fmt.Println(step.Claim)
	}
	// Output:
	// No: the bound does not vanish.
	// gap → 0 ⇔ √n·βₙ → 0
	// √n·βₙ = 1
	// gap → √(2·log(1/δ)) ≈ 2.45
}

func ExampleChecker_Gap() {
	checker, err := stability.New(stability.Settings{Algorithm: "mean-absolute", Set: []string{"B=2"}, Digits: 5})
	if err != nil {
		log.Fatal(err)
	}
	report, err := checker.Gap(context.Background(), "", "800")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Points[0].Gap, "with", report.Setting)
	// Output: 0.26212 with δ = 0.05, M = 2
}

func ExampleChecker_Samples() {
	checker, _ := stability.New(stability.Settings{})
	report, err := checker.Samples(context.Background(), "1/n", "0.01")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.N)
	// Output: 135008
}

func ExampleChecker_Solve() {
	checker, _ := stability.New(stability.Settings{})
	report, err := checker.Solve(context.Background(), "2L²ηT/n", "T")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Format((*expr.Expr).Unicode))
	fmt.Println(report.Works, "works, and", report.Fails, "does not")
	// Output:
	// T = o(√n)
	// n^(1/4) works, and sqrt(n) does not
}

func ExampleChecker_Claim() {
	checker, err := stability.New(stability.Settings{})
	if err != nil {
		panic(err)
	}
	report, err := checker.Claim(context.Background(), "n ≤ n² = O(n log n)")
	if err != nil {
		panic(err)
	}
	for _, link := range report.Links {
		fmt.Println(link.Text, "is", link.Truth)
	}
	// Output:
	// n ≤ n² is true
	// n² = O(n log n) is false
}
