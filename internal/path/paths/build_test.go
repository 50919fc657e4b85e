package paths

import (
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"gotest.tools/v3/fs"

	"github.com/relay/relay/internal/base/testenv"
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

	require.NoError(t, os.WriteFile(filepath.Join(checkout, "framework", "novel", "agent.go"),
		[]byte("package main\nbroken"), 0o644))
	_, fix = here.find("novel")
	assert.Contains(t, fix, "novel is stale")
	assert.ErrorContains(t, Build(t.Context(), checkout, nil, "", io.Discard), "building novel")
	assert.ErrorContains(t, Build(t.Context(), checkout, []string{"novl"}, "", io.Discard), `did you mean "novel"?`)
}

func TestAModuleGetsItsNewerGoOrIsLeftOut(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for a newer Go is a shell script")
	}
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("GOPROXY", "off")
	const program = "package main\n\nfunc main() {}\n"
	checkout := fs.NewDir(t, "checkout", fs.WithDir("framework",
		fs.WithDir("ahead", fs.WithFile("go.mod", "module ahead\n\ngo 1.999.0\n"), fs.WithFile("path.go", program)),
		fs.WithDir("plain", fs.WithFile("go.mod", "module plain\n\ngo 1.21.0\n"),
			fs.WithFile("path.go", program)))).Path()

	var log strings.Builder
	require.NoError(t, Build(t.Context(), checkout, nil, "", &log))
	assert.Contains(t, log.String(), "skipping ahead; it needs Go 1.999.0, which could not be had: go: ")
	assert.NotContains(t, log.String(), "plain needs")
	assert.Contains(t, log.String(), "building plain\n")
	leftOut, _ := os.ReadFile(filepath.Join(checkout, "bin", leftOutFile))
	assert.Regexp(t, `^skipping ahead; it needs Go 1.999.0.*\n$`, string(leftOut))
	assert.FileExists(t, filepath.Join(checkout, "bin", programPrefix+"plain"))
	assert.ErrorContains(t, Build(t.Context(), checkout, []string{"ahead"}, "", io.Discard), "it needs Go 1.999.0")

	// The go command looks on PATH before it downloads.
	newer := fs.NewDir(t, "go", fs.WithFile("go1.999.0", "#!/bin/sh\necho \"the newer go: $1\"\n", fs.WithMode(0o755)))
	t.Setenv("PATH", newer.Path()+string(os.PathListSeparator)+os.Getenv("PATH"))
	log.Reset()
	require.NoError(t, Build(t.Context(), checkout, []string{"ahead"}, "", &log))
	assert.Contains(t, log.String(), "ahead needs Go 1.999.0: getting that toolchain for this module alone")
	assert.Contains(t, log.String(), "the newer go: build")
}

func TestNoFileOfAPathEscapesTheCount(t *testing.T) {
	registry := Open(Options{})
	defer registry.Close()
	chosen := registry.All()[:len(linked)]
	if testenv.Full {
		all, err := registry.Select(nil, nil)
		require.NoError(t, err)
		chosen = all.Paths
	}
	for _, path := range chosen {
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
