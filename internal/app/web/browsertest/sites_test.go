package browsertest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ratecheck/ratecheck/internal/app/web"
)

// scratch holds the static site and the browser's profile.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "ratecheck-browser-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	defer func() { closeBrowser() }()
	m.Run()
}

// buildSite runs the documented command.
func buildSite(dir string) error {
	if output, err := exec.Command("go", "run", "../buildsite", dir).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}

var buildOnce = sync.OnceValue(func() error { return buildSite(filepath.Join(scratch, "site")) })

func staticSite(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("the WebAssembly build is left out under -short")
	}
	require.NoError(t, buildOnce())
	return filepath.Join(scratch, "site")
}

// host serves a handler on loopback until the test ends, and returns its address.
func host(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/"
}

// openServer opens the server's page at a fragment, for a test of what the two sites share.
func openServer(t *testing.T, fragment string) tab {
	t.Helper()
	needBrowser(t)
	return open(t, host(t, web.Handler())+fragment)
}

// onBothSites runs a test with the address of each form of the page.
func onBothSites(t *testing.T, test func(t *testing.T, site string)) {
	needBrowser(t)
	t.Run("server", func(t *testing.T) { test(t, host(t, web.Handler())) })
	t.Run("static", func(t *testing.T) {
		// A course's site is plain files, some folders below the root.
		const folder = "course/week3/"
		test(t, host(t, http.StripPrefix("/"+folder, http.FileServer(http.Dir(staticSite(t)))))+folder)
	})
}

func TestEachEngineIsUnderThreeAndAHalfMegabytesGzipped(t *testing.T) {
	for _, name := range []string{"engine.wasm", "keys.wasm", "scan.wasm"} {
		engine, err := os.ReadFile(filepath.Join(staticSite(t), name))
		require.NoError(t, err)
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err = packer.Write(engine)
		require.NoError(t, err)
		require.NoError(t, packer.Close())
		t.Logf("%s has %d bytes, and %d gzipped", name, len(engine), packed.Len())
		assert.Less(t, packed.Len(), 3_500_000, name)
	}
}

func TestTheBuildLeavesOtherSitesAlone(t *testing.T) {
	index := filepath.Join(t.TempDir(), "index.html")
	require.NoError(t, os.WriteFile(index, []byte("the course"), 0o600))
	require.ErrorContains(t, buildSite(filepath.Dir(index)), "holds other files")
	kept, err := os.ReadFile(index)
	require.NoError(t, err)
	assert.Equal(t, "the course", string(kept))
}
