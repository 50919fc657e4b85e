package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func write(t *testing.T, file, content string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o755))
	require.NoError(t, os.WriteFile(file, []byte(content), 0o755))
	return file
}

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestBadArguments(t *testing.T) {
	for want, binaries := range map[string][]string{
		"the arguments are VERSION FOLDER":        nil,
		`"linux=main.go" is not OS/ARCH=BINARY`:   {"linux=main.go"},
		`"linux/amd64" is not OS/ARCH=BINARY`:     {"linux/amd64"},
		"build the binary for linux/amd64 first:": {"linux/amd64=absent"},
	} {
		assert.ErrorContains(t, run(append([]string{"v1.0.0", t.TempDir()}, binaries...), io.Discard, io.Discard), want)
	}
}

func TestWithGoAloneItSaysWhatItLeavesOut(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	var stdout, stderr strings.Builder
	require.NoError(t, run([]string{"v1.0.0", t.TempDir(), "linux/amd64=main.go"}, &stdout, &stderr))
	assert.Empty(t, stdout.String())
	assert.Contains(t, stderr.String(), "skipping the npm package: install Node.js")
	assert.Contains(t, stderr.String(), "skipping the wheel for linux/amd64: install uv, or Python")
}

func TestAFailedBuildKeepsTheEarlierPackages(t *testing.T) {
	tools, dist := t.TempDir(), t.TempDir()
	write(t, filepath.Join(tools, "uv"), "#!/bin/sh\necho the disk is full; exit 1")
	write(t, filepath.Join(dist, "relay_grade-0.9.0-py3-none-win_amd64.whl"), "")
	t.Setenv("PATH", tools)
	err := run([]string{"v1.0.0", dist, "linux/amd64=main.go"}, io.Discard, io.Discard)
	assert.ErrorContains(t, err, "the disk is full")
	assert.Equal(t, []string{"relay_grade-0.9.0-py3-none-win_amd64.whl"}, namesIn(t, dist))
}

func TestNewPackagesReplaceOnlyThoseOfTheirKind(t *testing.T) {
	dist, built := t.TempDir(), t.TempDir()
	for _, name := range []string{"relay_grade-old.whl", "relay-grade-old.tgz", "relay-old.tar.gz", "other-1.whl"} {
		write(t, filepath.Join(dist, name), "")
	}
	write(t, filepath.Join(built, "relay_grade-new.whl"), "")
	require.NoError(t, replacePackages(dist, built, io.Discard))
	assert.ElementsMatch(t,
		[]string{"relay_grade-new.whl", "relay-grade-old.tgz", "relay-old.tar.gz", "other-1.whl"}, namesIn(t, dist))
}
