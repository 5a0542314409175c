package web

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func send(handler http.Handler, method, path, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(body)))
	return response
}

func TestStatusCodes(t *testing.T) {
	handler := Handler()
	for _, c := range []struct {
		method, path, body string
		want               int
	}{
		{"GET", "/", "", http.StatusOK},
		{"GET", "/main.js", "", http.StatusOK},
		{"GET", "/missing", "", http.StatusNotFound},
		{"PUT", "/api/report", "{}", http.StatusMethodNotAllowed},
		{"POST", "/api/report", `{"rate": "1/n"}`, http.StatusOK},
		{"POST", "/api/report", `{"rate": "1/(n"}`, http.StatusOK},
		{"POST", "/api/report", `{"rate": 1}`, http.StatusBadRequest},
		{"POST", "/api/report", "", http.StatusBadRequest},
		{"POST", "/api/other", "{}", http.StatusNotFound},
		{"POST", "/api/report", strings.Repeat(" ", 1<<17), http.StatusRequestEntityTooLarge},
		{"POST", "/api/key", strings.Repeat(" ", 1<<21), http.StatusRequestEntityTooLarge},
	} {
		response := send(handler, c.method, c.path, c.body)
		assert.Equal(t, c.want, response.Code, "%s %s %.20s", c.method, c.path, c.body)
		assert.Contains(t, response.Header().Get("Content-Security-Policy"), "default-src 'self'")
	}
}

func TestOtherSitesCannotAsk(t *testing.T) {
	request := httptest.NewRequest(http.MethodPost, "/api/report", strings.NewReader("{}"))
	request.Header.Set("Sec-Fetch-Site", "cross-site")
	response := httptest.NewRecorder()
	Handler().ServeHTTP(response, request)
	assert.Equal(t, http.StatusForbidden, response.Code)
}

func TestWorkIsLimitedInTimeAndNumber(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		started := make(chan struct{}, 3)
		handler := routes(&answerer{
			answer: func(ctx context.Context, _ string, _ []byte) ([]byte, error) {
				started <- struct{}{}
				<-ctx.Done()
				return nil, ctx.Err()
			},
			timeLimit: time.Second,
			open:      make(chan struct{}, 3),
			working:   make(chan struct{}, 2),
		})
		responses := make(chan *httptest.ResponseRecorder)
		for range 3 {
			go func() { responses <- send(handler, "POST", "/api/report", "{}") }()
		}
		synctest.Wait()
		assert.Len(t, started, 2, "the third question waits its turn")
		refused := send(handler, "POST", "/api/report", "{}")
		assert.Contains(t, refused.Body.String(), "busy", "the fourth is refused")
		assert.NotEmpty(t, refused.Header().Get("Retry-After"))
		assert.Empty(t, refused.Header().Get(stoppedHeader))
		assert.Equal(t, http.StatusOK, send(handler, "GET", "/", "").Code, "files are still served")

		stopped := 0
		for range 3 {
			response := <-responses
			assert.Equal(t, http.StatusServiceUnavailable, response.Code)
			stopped += len(response.Header().Values(stoppedHeader))
		}
		assert.GreaterOrEqual(t, stopped, 2, "work that ran out of time is not to be asked for again")
	})
}

func TestServeEndsWithItsContext(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener) }()

	response, err := http.Get("http://" + listener.Addr().String())
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusOK, response.StatusCode)

	stop()
	assert.NoError(t, <-ended)
}
