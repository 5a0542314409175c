// Package ask poses and answers every question, on trees. Package stability is its public face, and
// package tutor words its reasons.
//
// A question goes through three stages.
//
//   - Reading makes an [Input] of a statement (input.go). What stands beside the formula becomes its
//     scope (scope.go), and a chain is cut down to the member that counts (chain.go).
//   - Posing puts the settings in, chooses the variable and lists what is assumed (question.go). A
//     rate also gets its gap (rate.go).
//   - Answering reduces the question to ones that the engine or the evaluator decides, in one file
//     for each question. A prover stands before the engine (prover.go): it turns a point into
//     infinity (direction.go), and a recurrence into what is proved of it (recurrence.go).
//
// One loop runs the last two stages for every question (readings.go). It answers each second
// reading too, and speaks up if the answers differ or if some part of the statement went unused.
package ask
