// Package ask poses and answers every question, on trees. Package stability is its public face, and
// package tutor words its reasons.
//
// A question goes through three stages. Reading makes an [Input] of a text (input.go). Posing puts
// the settings in, chooses the variable and lists what is assumed (question.go). Answering reduces
// the question to ones that the engine or the evaluator decides, in one file for each question.
// Where the text had a second reading, one loop answers that too, and speaks up if the answers
// differ (readings.go).
package ask
