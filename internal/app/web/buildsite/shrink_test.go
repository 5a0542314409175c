package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAShrunkProgramStillMovesStacksCollectsAndRecovers(t *testing.T) {
	if _, err := exec.LookPath("node"); testing.Short() || err != nil && os.Getenv("CI") == "" {
		t.Skip("this test builds a program, and runs it in node")
	}
	program := filepath.Join(t.TempDir(), "stress.wasm")
	require.NoError(t, compile("./testdata/stress", "", program))
	root, err := runGo("env", "GOROOT")
	require.NoError(t, err)
	node := exec.Command("node", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), program)
	node.Env = []string{} // a long environment does not fit in the program's memory
	output, err := node.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Equal(t, "runtime error: index out of range [7] with length 1\n20301\n", string(output))
}
