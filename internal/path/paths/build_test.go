package paths

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"gotest.tools/v3/fs"

	"github.com/relay/relay/internal/path/lines"
)

func TestANewFolderIsFoundBuiltAndGoesStale(t *testing.T) {
	checkout := fs.NewDir(t, "checkout", fs.WithDir("framework", fs.WithDir("novel",
		fs.WithFile("go.mod", "module novel\n"), fs.WithFile("path.go", "package main\n\nfunc main() {}\n")))).Path()
	here := places{checkout: checkout}
	assert.Contains(t, here.names(), "novel")
	_, fix := here.find("novel")
	assert.Contains(t, fix, "novel is not built. Run `make paths`")

	installed := t.TempDir()
	var relays errgroup.Group
	for range 2 {
		relays.Go(func() error { return Build(t.Context(), checkout, nil, installed, io.Discard) })
	}
	require.NoError(t, relays.Wait(), "two builds at once")
	program, fix := here.find("novel")
	assert.Empty(t, fix)
	assert.FileExists(t, program)
	_, fix = places{folders: []string{installed}}.find("novel")
	assert.Empty(t, fix, "it must be found without the checkout")

	require.NoError(t, os.WriteFile(filepath.Join(checkout, "framework", "novel", "agent.go"), []byte("package main\nbroken"), 0o644))
	_, fix = here.find("novel")
	assert.Contains(t, fix, "novel is stale")
	assert.ErrorContains(t, Build(t.Context(), checkout, nil, "", io.Discard), "building novel")
	assert.ErrorContains(t, Build(t.Context(), checkout, []string{"novl"}, "", io.Discard), `did you mean "novel"?`)
}

func TestNoFileOfAPathEscapesTheCount(t *testing.T) {
	registry := Open(Options{})
	defer registry.Close()
	available, _ := registry.Available()
	require.GreaterOrEqual(t, len(available), len(linked))
	for _, path := range available {
		folder := map[string]string{"handrolled": "handrolled", "hardened": "handrolled/hardened"}[path.Name()]
		if folder == "" {
			folder = "framework/" + path.Name()
		}
		onDisk, err := lines.FromFS(os.DirFS(filepath.Join(Checkout(), folder)))
		require.NoError(t, err)
		if split, ok := path.(annexed); ok {
			path = split.Path
		}
		assert.ElementsMatch(t, onDisk, path.Sources(), path.Name())
	}
}
