// Package asymptotic decides limits, leading terms and orders of growth by exact reasoning.
//
// Every answer is proved. Where a proof fails, the answer is undecided and names the obstacle.
// The functions return an [*UndefinedError] for an expression without a value, [ErrContradiction]
// for impossible assumptions, another error for a malformed tree, and the context's error once it
// ends. They are safe for concurrent use.
//
// # From a tree to an answer
//
// The method is the multiseries expansion of Richardson, Salvy, Shackell and van der Hoeven. Take
// the question whether √n·(log n/√n) tends to 0.
//
//  1. [Vanishes] poses it in one region of the parameters (question.go). There are no
//     parameters here; a sign that hung on one would split the region in three.
//  2. The region is surveyed in one scene, all large n (internal/reading/survey.go).
//     A term such as (−1)ⁿ would split the scene into residue classes.
//  3. A reader turns the tree into a form (read.go there). log n joins n as a second, slower
//     scale, and the powers n^(1/2) and n^(−1/2) cancel, which leaves the one term 1·(log n)¹.
//  4. The fastest scale of the leading term has a positive power, so the course of the expression is
//     "positive, and away from 0" (course.go there). The answer is False.
//
// [Options].Trace records such steps for any question. Where oscillation or a class such as O(·)
// leaves the course open, the tree is squeezed between two forms, and subsequences
// or members of the class (member.go) are tried as counterexamples.
//
// This package holds the questions. Below it, internal/reading takes a tree to its course,
// internal/sums adds sums and products to that, internal/series is the algebra of forms, and
// internal/cases restates the answers of many regions briefly. docs/engine.md has a glossary.
package asymptotic
