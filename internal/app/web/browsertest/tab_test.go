package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience is how long one step may take. Only a failing test waits that long.
const patience = 90 * time.Second

func findProgram(names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func findBrowser() string {
	return findProgram("chromium", "chromium-browser", "google-chrome", "chrome")
}

// need skips a test that lacks a tool. In CI it fails the test.
func need(t *testing.T, found bool, tool string) {
	t.Helper()
	switch {
	case testing.Short():
		t.Skip("the browser tests are left out under -short")
	case found:
	case os.Getenv("CI") != "":
		t.Fatal("CI must run this test, which needs " + tool)
	default:
		t.Skip("this test needs " + tool)
	}
}

func needBrowser(t *testing.T) {
	t.Helper()
	need(t, findBrowser() != "", "chromium on the PATH")
}

var closeBrowser = func() {}

// browser starts the one Chromium that all tests share.
var browser = sync.OnceValues(func() (context.Context, error) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser()),
		chromedp.UserDataDir(filepath.Join(scratch, "profile")),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run",
		"disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ := chromedp.NewContext(allocator)
	closeBrowser = func() {
		_ = chromedp.Cancel(ctx) // release kills a browser that will not close
		release()
	}
	return ctx, chromedp.Do(ctx)
})

// tab is one open page. Its methods end the test if they fail.
type tab struct {
	t   *testing.T
	ctx context.Context
}

// open loads an address, and waits for the first answers.
func open(t *testing.T, address string) tab {
	t.Helper()
	p := load(t, address)
	p.settle()
	return p
}

// load opens a new tab. The test fails if the page throws, or breaks its Content-Security-Policy.
func load(t *testing.T, address string) tab {
	t.Helper()
	parent, err := browser()
	require.NoError(t, err)
	ctx, closeTab := chromedp.NewContext(parent)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))
	p := tab{t, ctx}
	_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `window.faults = [];
		for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
			addEventListener(type, (event) => faults.push(type + ": " + (event.message ?? event.reason ?? event.blockedURI)))`})
	require.NoError(t, err)
	p.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(address))
	t.Cleanup(func() { assert.Empty(t, value[[]string](p, "faults")) })
	return p
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, actions...))
}

// value evaluates a script, and awaits it if it is a promise.
func value[T any](p tab, script string) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err, "%.300s", script)
	return result
}

func (p tab) run(script string) {
	p.t.Helper()
	value[bool](p, "(async () => {"+script+"\n; return true})()")
}

// until waits for a condition in JavaScript, which it tests at every frame.
func (p tab) until(condition string) {
	p.t.Helper()
	p.run("do await new Promise(requestAnimationFrame); while (!(" + condition + "))")
}

// settle waits until the view on show has the answers to its newest questions. It looks twice,
// since a chart that has changed its size asks again at the end of the frame.
func (p tab) settle() {
	p.t.Helper()
	const calm = `document.querySelector("#status")?.hidden &&
		![...document.querySelectorAll("[aria-busy=true]")].some((region) => region.checkVisibility())`
	p.until(calm + "&& await new Promise(requestAnimationFrame) &&" + calm)
}

func anyVisible(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.checkVisibility({visibilityProperty: true}))", selector)
}

// typing is a script that replaces the text of a field.
func typing(selector, text string) string {
	return fmt.Sprintf(`%s.value = %q; %[1]s.dispatchEvent(new Event("input"));`, query(selector), text)
}

func query(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func (p tab) text(selector string) string {
	p.t.Helper()
	return value[string](p, query(selector)+".textContent")
}

// each returns a property of every element that matches.
func (p tab) each(selector, property string) []string {
	p.t.Helper()
	return value[[]string](p, fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => String(e.%s))", selector, property))
}

// push clicks, and does not wait for an answer.
func (p tab) push(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p tab) click(selector string) {
	p.t.Helper()
	p.push(selector)
	p.settle()
}

func (p tab) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
	p.settle()
}

// typeOver replaces the text of a field key by key, and does not wait for an answer.
func (p tab) typeOver(selector, text string) {
	p.t.Helper()
	p.run(query(selector) + ".focus(); document.activeElement.select()")
	p.do(chromedp.KeyEvent(text))
}

func (p tab) enter(selector, text string) {
	p.t.Helper()
	p.typeOver(selector, text)
	p.settle()
}

// follow changes the fragment of the address, as a click on a link does.
func (p tab) follow(fragment string) {
	p.t.Helper()
	p.run(fmt.Sprintf(`await new Promise((arrived) => { addEventListener("hashchange", arrived); location.hash = %q })`, fragment))
	p.settle()
}

// link waits until the address holds a piece of state, and returns it.
func (p tab) link(holding string) string {
	p.t.Helper()
	p.until(fmt.Sprintf("location.hash.includes(%q)", holding))
	return value[string](p, "location.href")
}

// travel goes back or forward through the history.
func (p tab) travel(steps int) {
	p.t.Helper()
	p.run(fmt.Sprintf(`await new Promise((arrived) => { addEventListener("popstate", arrived); history.go(%d) })`, steps))
	p.settle()
}

// reloadAfter runs a script, lets none of the timers that it sets fire, and reloads the page.
func (p tab) reloadAfter(script string) {
	p.t.Helper()
	p.run("window.setTimeout = () => 1;" + script)
	p.do(chromedp.Reload())
	p.settle()
}

// copied presses a button, and returns what it gives to the clipboard.
func (p tab) copied(button string) string {
	p.t.Helper()
	p.run("navigator.clipboard.writeText = async (text) => { window.copied = text }")
	p.click(button)
	return value[string](p, "window.copied")
}
