package atomicfile_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/atomicfile"
)

func TestWriteReplacesAndLeavesNothingElse(t *testing.T) {
	folder := t.TempDir()
	name := filepath.Join(folder, "out.json")
	require.NoError(t, atomicfile.Check(name))
	require.NoError(t, atomicfile.Write(name, []byte("old")))
	require.NoError(t, atomicfile.Write(name, []byte("new")))
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, "new", string(data))
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}

func TestFailuresNameTheCause(t *testing.T) {
	folder := t.TempDir()
	assert.ErrorContains(t, atomicfile.Check(folder), "it is a folder")
	assert.ErrorContains(t, atomicfile.Check(filepath.Join(folder, "no", "out")), "does not exist")
	if _, err := os.Stat("/dev/full"); err == nil {
		assert.ErrorContains(t, atomicfile.Write("/dev/full", []byte("x")), "no space left")
	}
}
