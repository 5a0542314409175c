package browsertest

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/ratecheck/ratecheck/internal/app/web"
)

// network stands between the browser and a site, and can spoil some of the requests.
type network struct {
	site http.Handler
	rule atomic.Pointer[rule]
}

// A rule takes the requests whose path and body hold a text. Its handler says if the site gets them next.
type rule struct {
	text   string
	handle func(http.ResponseWriter, *http.Request) (passOn bool)
}

func (n *network) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // the site refuses a request that is cut short
	r.Body = io.NopCloser(bytes.NewReader(body))
	if rule := n.rule.Load(); rule == nil || !strings.Contains(r.URL.Path+" "+string(body), rule.text) || rule.handle(w, r) {
		n.site.ServeHTTP(w, r)
	}
}

// openBehindNetwork opens the server's page at a fragment.
func openBehindNetwork(t *testing.T, fragment string) (tab, *network) {
	t.Helper()
	needBrowser(t)
	n := &network{site: web.Handler()}
	return open(t, host(t, n)+fragment), n
}

// hold delays requests until release is called. Arrived is closed by the first of them.
func (n *network) hold(text string) (arrived <-chan struct{}, release func()) {
	first, released := make(chan struct{}), make(chan struct{})
	announce := sync.OnceFunc(func() { close(first) })
	n.rule.Store(&rule{text, func(_ http.ResponseWriter, r *http.Request) bool {
		announce()
		select {
		case <-released:
		case <-r.Context().Done():
		}
		return true
	}})
	return first, func() { close(released) }
}

// refuse answers the next requests with a status, and returns how many of them are still to come.
func (n *network) refuse(text string, status int, times int32) *atomic.Int32 {
	var left atomic.Int32
	left.Store(times)
	n.rule.Store(&rule{text, func(w http.ResponseWriter, _ *http.Request) bool {
		if left.Load() == 0 {
			return true
		}
		left.Add(-1)
		http.Error(w, "Refused.", status)
		return false
	}})
	return &left
}

// cut drops the connection of each request, until mend is called.
func (n *network) cut(text string) {
	n.rule.Store(&rule{text, func(http.ResponseWriter, *http.Request) bool { panic(http.ErrAbortHandler) }})
}

func (n *network) mend() { n.rule.Store(nil) }
