package publish

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
)

func TestEachLagNamesTheReleaseThatIsPinned(t *testing.T) {
	for _, l := range lags {
		pins, err := os.ReadFile(filepath.Join(testenv.Root(), "framework", l.paths[0], "go.mod"))
		if err != nil { // a linked path
			pins, err = os.ReadFile(filepath.Join(testenv.Root(), "go.mod"))
		}
		require.NoError(t, err)
		assert.Contains(t, string(pins), l.module+" "+l.tested+"\n",
			"%s has moved: change or remove its entry in behind.go", l.what)
	}
}

func TestOnlyAPathThatLagsIsMarked(t *testing.T) {
	eino, react, strands := record.PathInfo{Name: "eino", Framework: "eino", Version: "v1"},
		record.PathInfo{Name: "eino-react"}, record.PathInfo{Name: "strands", Framework: "strands", Version: "2"}
	assert.Equal(t, []string{"1 †", "2"}, []string{versionOf(eino), versionOf(strands)})
	assert.Empty(t, behindNote([]record.PathInfo{strands}))
	assert.Regexp(t, `^†[^;]*Eino's chat adapter v[^;]*$`, behindNote([]record.PathInfo{eino, react}))
}
