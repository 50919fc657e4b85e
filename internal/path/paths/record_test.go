//go:build unix

package paths

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
)

// install writes a program that notes each of its starts, and then runs a script.
func install(t *testing.T, folder, name, script string) (program string, starts func() int) {
	program = filepath.Join(folder, programPrefix+name)
	require.NoError(t, os.WriteFile(program, []byte("#!/bin/sh\necho >>\"$0.starts\"\n"+script), 0o755))
	return program, func() int {
		noted, _ := os.ReadFile(program + ".starts")
		return strings.Count(string(noted), "\n")
	}
}

func TestListingStartsAPathOnlyIfItsRecordIsOutOfDate(t *testing.T) {
	here := places{folders: []string{t.TempDir()}}
	program, starts := install(t, here.folders[0], "novel",
		`echo '{"type":"hello","protocol":1,"version":"7"}'; read _`)
	listed := func() record.PathInfo {
		registry := here.open(Options{})
		defer registry.Close()
		infos := registry.List()
		return infos[len(infos)-1]
	}
	fromItsStart := listed()
	require.Equal(t, "7", fromItsStart.Version)
	require.NoError(t, source{name: "novel"}.record(program))
	require.Equal(t, 2, starts())

	assert.Equal(t, fromItsStart, withAdapters(listed()))
	assert.Equal(t, 2, starts())

	later := time.Now().Add(time.Minute)
	require.NoError(t, os.Chtimes(program, later, later))
	listed()
	assert.Equal(t, 3, starts())
}

// withAdapters undoes what JSON does to an empty map.
func withAdapters(info record.PathInfo) record.PathInfo {
	info.Adapters = map[string]string{}
	return info
}

func TestAPathThatDoesNotStartIsNeverDroppedInSilence(t *testing.T) {
	here := places{folders: []string{t.TempDir()}}
	install(t, here.folders[0], "novel", "echo no module named x >&2")
	registry := here.open(Options{})
	defer registry.Close()
	for _, names := range [][]string{nil, {"all"}} {
		chosen, err := registry.Select(names, nil)
		require.NoError(t, err)
		require.Len(t, chosen.Unstarted, 1)
		assert.Regexp(t, "(?s)novel did not start.*no module named x", chosen.Unstarted[0])
		assert.Equal(t, "novel", chosen.Missing[len(chosen.Missing)-1].Name)
	}
	_, err := registry.Select([]string{"all", "novel"}, nil)
	assert.ErrorContains(t, err, "novel did not start")
}
