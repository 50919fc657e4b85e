package paths

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/fs"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/spec"
)

func TestAnAnnexThatIsNotBuiltAddsNothing(t *testing.T) {
	checkout := fs.NewDir(t, "checkout",
		fs.WithDir("framework", fs.WithDir("eino-annex", fs.WithFile("go.mod", "")))).Path()
	registry := places{checkout: checkout}.open(Options{})
	defer registry.Close()
	path, err := registry.Get("eino")
	require.NoError(t, err)
	assert.Equal(t, []string{spec.Chat}, path.Info().APIs)
	assert.Contains(t, registry.Missing("eino-annex"), "make paths ONLY=eino-annex")
	assert.Empty(t, registry.Missing("eino"))
	_, err = registry.Get("eino-annex")
	assert.ErrorContains(t, err, "unknown path")
}

func TestAnAnnexGoesStaleWithItsPaths(t *testing.T) {
	checkout := fs.NewDir(t, "checkout",
		fs.WithDir("framework", fs.WithDir("eino-annex", fs.WithFile("go.mod", "")), fs.WithDir("eino"))).Path()
	program := source{checkout, "eino-annex"}
	before := program.fingerprint()
	require.NoError(t, os.WriteFile(filepath.Join(checkout, "framework", "eino", "agent.go"), []byte("changed"), 0o644))
	assert.NotEqual(t, before, program.fingerprint())
}

func TestAnAnnexRunsAndCountsOnlyForItsAPIs(t *testing.T) {
	registry := Open(Options{})
	defer registry.Close()
	testenv.Need(t, registry.Missing("eino-annex"))
	var counted []lines.Source
	for _, name := range linkedInto("eino-annex") {
		path, err := registry.Get(name)
		require.NoError(t, err)
		assert.Equal(t, []string{spec.Chat, spec.Messages, spec.Gemini}, path.Info().APIs)
		split := path.(annexed)
		assert.Same(t, split.Path, path.(driver.Split).Host(spec.Chat))
		assert.Equal(t, lines.For(spec.Chat, split.Path.Sources()), lines.For(spec.Chat, path.Sources()))
		for _, api := range []string{spec.Messages, spec.Gemini} {
			assert.True(t, split.annex == path.(driver.Split).Host(api))
			counted = append(counted, lines.For(api, path.Sources())...)
		}
	}
	onDisk, err := lines.FromFS(os.DirFS(filepath.Join(Checkout(), "framework", "eino-annex")))
	require.NoError(t, err)
	assert.Subset(t, counted, slices.DeleteFunc(onDisk, func(s lines.Source) bool { return s.Name == "path.go" }))
}
