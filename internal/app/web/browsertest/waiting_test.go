package browsertest

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

const tryAgain = ".failure button"

// waitsVisibly waits until a region says that it is at work, and hides what it said before.
func (p tab) waitsVisibly(region, verdicts string) {
	p.t.Helper()
	p.until("getComputedStyle(" + query(region) + `, "::after").content.includes("Working")`)
	assert.NotEmpty(p.t, p.each(verdicts, "tagName"))
	p.until("!" + anyVisible(verdicts))
}

func TestAnOldVerdictGivesWayToAWait(t *testing.T) {
	p, n := openBehindNetwork(t, "#rate=1/n")
	_, release := n.hold("/api/")
	p.typeOver("#rate", "7")
	p.waitsVisibly("#report", "#report .verdict")
	p.waitsVisibly("#curves", "#legend .tag")
	p.until("getComputedStyle(" + query("#explore-chart") + ").opacity < 0.5")
	release()
	p.settle()
	assert.Equal(t, "no", p.verdict())
}

func TestALateLegendDoesNotContradictTheReport(t *testing.T) {
	p, n := openBehindNetwork(t, "#rate=1/n")
	_, release := n.hold("/api/chart")
	p.typeOver("#rate", "7")
	p.until(query("#report") + `.dataset.verdict === "no"`)
	p.waitsVisibly("#curves", "#legend .tag")
	release()
	p.settle()
	assert.Equal(t, "does not vanish", p.text(ownTag))
}

func TestAnOldAllOkGivesWayToAWait(t *testing.T) {
	p, n := openBehindNetwork(t, "#view=key")
	p.paste("#key-text", "rate,answer\n1/n,yes")
	_, release := n.hold("/api/keys")
	p.typeOver("#key-text", "x")
	p.waitsVisibly("#findings", "#results .score")
	release()
	p.settle()
	assert.Empty(t, p.statuses())
}

func TestAnAnswerThatIsHeldBackNeverShows(t *testing.T) {
	p, n := openBehindNetwork(t, "")
	arrived, release := n.hold(`/api/report {"rate":"7"`)
	p.typeOver("#rate", "7")
	<-arrived
	p.press("/n")
	assert.Equal(t, "yes", p.verdict(), "7/n does not wait for 7")

	release()
	p.run(`await fetch("backend.json")`) // a round trip, in which the late answer could arrive
	assert.Equal(t, "yes", p.verdict())
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	p, n := openBehindNetwork(t, "#rate=1/n")
	left := n.refuse("/api/report", http.StatusServiceUnavailable, 2)
	p.enter("#rate", "7")
	assert.Zero(t, left.Load())
	assert.Equal(t, "no", p.verdict())
	assert.Empty(t, p.each(tryAgain, "tagName"))
}

func TestTheServerSaysHowLongToWait(t *testing.T) {
	p, n := openBehindNetwork(t, "#rate=1/n")
	n.rule.Store(&rule{"/api/report", func(w http.ResponseWriter, _ *http.Request) bool {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "Busy.", http.StatusServiceUnavailable)
		return false
	}})
	// The timers are noted, and fire at once.
	p.run(`const schedule = setTimeout;
		Math.random = () => 0.5;
		window.pauses = [];
		window.setTimeout = (action, pause) => (pause > 700 && pauses.push(pause), schedule(action));` + typing("#rate", "7"))
	p.until("pauses.length >= 4")
	assert.Equal(t, []int{1500, 1500, 1500, 1500}, value[[]int](p, "pauses.slice(0, 4)"))
	n.mend()
	p.settle()
	assert.Equal(t, "no", p.verdict())
}

func TestACutConnectionTakesTheAnswerAwayUntilItIsBack(t *testing.T) {
	p, n := openBehindNetwork(t, "#rate=1/n")
	n.cut("/api/")
	p.typeOver("#rate", "7")
	p.until(`document.querySelectorAll(".failure button").length === 2`)
	assert.Empty(t, p.each("#report *, #legend *, "+curves, "tagName"))
	n.mend()
	p.settle()
	assert.Equal(t, "no", p.verdict())
	assert.Len(t, p.each(curves, "tagName"), 8)
}

func TestTheStaticSiteTakesPressesWhileItLoadsAndLoadsAgain(t *testing.T) {
	needBrowser(t)
	n := &network{site: http.FileServer(http.Dir(staticSite(t)))}
	n.cut("engine.wasm")
	p := load(t, host(t, n))
	p.until(query(tryAgain))
	p.push("[data-view=quiz]")
	assert.True(t, value[bool](p, anyVisible("#quiz")))
	n.mend()
	p.settle()
	assert.Len(t, p.rates(), 6)
}

func TestATabWorksBeforeTheScriptsHaveCome(t *testing.T) {
	needBrowser(t)
	n := &network{site: http.FileServer(http.Dir("../page/static"))}
	n.cut(".js")
	p := load(t, host(t, n))
	p.push("[data-view=key]")
	assert.Equal(t, "#view=key", value[string](p, "location.hash"))
}
