package browsertest

import (
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/web"
)

// Without names, Firefox reaches nothing but the test's own server.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
`

// Firefox needs no driver: the page gets one more script, which uses it and reports what it saw.
func TestAShortRunInFirefox(t *testing.T) {
	firefox := findProgram("firefox-esr", "firefox")
	need(t, firefox != "", "firefox-esr on the PATH")
	index, err := os.ReadFile("../page/static/index.html")
	require.NoError(t, err)
	reports := make(chan string, 2)
	mux := http.NewServeMux()
	for folder, site := range map[string]http.Handler{"/server": web.Handler(), "/static": http.FileServer(http.Dir(staticSite(t)))} {
		mux.Handle(folder+"/", http.StripPrefix(folder, site))
		mux.HandleFunc(folder+"/{$}", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, strings.Replace(string(index), "</head>", `<script type="module" src="/tour.js"></script></head>`, 1))
		})
	}
	mux.HandleFunc("/tour.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "../page/tour.js") })
	mux.HandleFunc("/seen", func(_ http.ResponseWriter, r *http.Request) {
		seen, _ := io.ReadAll(r.Body)
		reports <- string(seen)
	})

	profile, err := os.MkdirTemp(scratch, "firefox")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), 2*patience)
	command := exec.CommandContext(ctx, firefox, "--headless", "--no-remote", "--profile", profile, host(t, mux)+"server/?next=/static/")
	command.Env = append(os.Environ(), "HOME="+profile)
	require.NoError(t, command.Start())
	defer func() {
		cancel()
		_ = command.Wait() // it is killed
	}()

	for range 2 {
		select {
		case seen := <-reports:
			assert.JSONEq(t, `{"verdict": "no", "curves": 8, "fractionIsStacked": true, "font": "loaded", "compared": 2,
				"afterBack": "log n/√n", "score": "6 of 6 right.", "rows": ["✗ wrong", "✓ ok"]}`, seen)
		case <-ctx.Done():
			t.Fatal("Firefox has reported nothing")
		}
	}
}
