// Package web serves the explorer over HTTP. Its packages below hold the page, the answers to
// the page's questions, and the same two as a static site.
package web

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"runtime"
	"time"

	"github.com/ratecheck/ratecheck/internal/app/web/api"
	"github.com/ratecheck/ratecheck/internal/app/web/page"
)

const (
	// timeLimit is for one answer, and again for its wait for a turn.
	timeLimit = 10 * time.Second
	// maxOpen is the number of questions that may be read, waiting or worked on.
	maxOpen = 64

	// stoppedHeader marks the one 503 that a page must not answer by asking again.
	stoppedHeader = "Ratecheck-Stopped"

	contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Serve answers on the listener until ctx ends, and then stops all work and returns nil.
func Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           Handler(),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: timeLimit,
		ReadTimeout:       3 * timeLimit,
		WriteTimeout:      4 * timeLimit,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	// Close, not Shutdown: no answer is worth waiting for, and browsers hold idle connections open.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Handler serves the page's files, and its questions under /api/.
func Handler() http.Handler {
	return routes(&answerer{
		answer:    new(api.Engine).Answer,
		timeLimit: timeLimit,
		open:      make(chan struct{}, maxOpen),
		working:   make(chan struct{}, max(4, runtime.GOMAXPROCS(0))),
	})
}

func routes(questions *answerer) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page.Files()))
	mux.Handle("POST /api/{question}", questions)
	return http.NewCrossOriginProtection().Handler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	}))
}

// answerer puts the limits on size, time and concurrent work around the engine.
type answerer struct {
	answer    func(ctx context.Context, question string, request []byte) ([]byte, error)
	timeLimit time.Duration
	// open and working are semaphores.
	open, working chan struct{}
}

var errBusy = errors.New("busy")

func (a *answerer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := a.respond(w, r)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil:
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(answer) // a browser that has left needs no answer
	case tooLarge:
		http.Error(w, "This input is too large.", http.StatusRequestEntityTooLarge)
	case errors.Is(err, errBusy):
		w.Header().Set("Retry-After", "1")
		http.Error(w, "The server is busy.", http.StatusServiceUnavailable)
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		w.Header().Set(stoppedHeader, "true")
		http.Error(w, "This took too long, and was stopped.", http.StatusServiceUnavailable)
	case errors.Is(err, api.ErrUnknownQuestion):
		http.NotFound(w, r)
	case errors.Is(err, api.ErrBug):
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

func (a *answerer) respond(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	select {
	case a.open <- struct{}{}:
		defer func() { <-a.open }()
	default:
		return nil, errBusy
	}
	question := r.PathValue("question")
	request, err := io.ReadAll(http.MaxBytesReader(w, r.Body, api.MaxRequestBytes(question)))
	if err != nil {
		return nil, err
	}
	select {
	case a.working <- struct{}{}:
		defer func() { <-a.working }()
	case <-time.After(a.timeLimit):
		return nil, errBusy
	case <-r.Context().Done():
		return nil, errBusy
	}
	ctx, cancel := context.WithTimeout(r.Context(), a.timeLimit)
	defer cancel()
	return a.answer(ctx, question, request)
}
