// Package browsertest holds the tests that drive the explorer in headless Chromium and Firefox,
// against the server and against the static site.
package browsertest
