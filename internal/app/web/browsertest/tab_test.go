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

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience is how long one step may take. Only a failing test waits that long.
const patience = 90 * time.Second

func findBrowser() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

func needBrowser(t *testing.T) {
	t.Helper()
	switch {
	case testing.Short():
		t.Skip("the browser tests are left out under -short")
	case findBrowser() != "":
	case os.Getenv("CI") != "":
		t.Fatal("CI must run the browser tests, but there is no chromium on the PATH")
	default:
		t.Skip("skipping the browser tests: there is no chromium on the PATH")
	}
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

// open loads an address in a new tab, and waits for the first answers. The test fails if the
// page throws, or breaks its Content-Security-Policy.
func open(t *testing.T, address string) tab {
	t.Helper()
	parent, err := browser()
	require.NoError(t, err)
	ctx, closeTab := chromedp.NewContext(parent)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(address))
	p.run(`window.faults = [];
		for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
			addEventListener(type, (event) => faults.push(type + ": " + (event.message ?? event.reason ?? event.blockedURI)))`)
	t.Cleanup(func() { assert.Empty(t, value[[]string](p, "faults")) })
	p.settle()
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
	require.NoError(p.t, err, script)
	return result
}

func (p tab) run(script string) {
	p.t.Helper()
	value[bool](p, "(async () => {"+script+"; return true})()")
}

// until waits for a condition in JavaScript, which it tests at every frame.
func (p tab) until(condition string) {
	p.t.Helper()
	p.run("do await new Promise(requestAnimationFrame); while (!(" + condition + "))")
}

// settle waits until the view on show has the answers to its newest questions.
func (p tab) settle() {
	p.t.Helper()
	p.until(`document.querySelector("#status").hidden &&
		![...document.querySelectorAll("[aria-busy=true]")].some((region) => region.checkVisibility())`)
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

func (p tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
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

func (p tab) emulateDarkness() {
	p.t.Helper()
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
	require.NoError(p.t, err)
}
