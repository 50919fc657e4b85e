package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/publish"
)

var (
	readmeExample = regexp.MustCompile("(?s)\nrelay (run [^\n]*)\n```\n.*?```console\n(.*?)```")
	clock         = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)
)

func TestTheReadmesExampleIsWhatRelayPrints(t *testing.T) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	testenv.Need(t, registry.Missing("strands"))
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	example := readmeExample.FindStringSubmatch(string(readme))
	require.NotNil(t, example)

	printed := icmd.RunCommand(testenv.Relay(t), strings.Fields(example[1])...).Assert(t, icmd.Success).Stdout()
	printed = clock.ReplaceAllString(printed, "2026-01-01T12:00:00Z")
	for line := range strings.Lines(example[2]) {
		if line = strings.TrimSpace(line); line != "…" {
			assert.Contains(t, printed, line)
		}
	}
}

func TestThePublishedVersionsAreTheLinkedOnes(t *testing.T) {
	var listed struct{ Paths []record.PathInfo }
	output := icmd.RunCommand(testenv.Relay(t), "paths", "--json").Assert(t, icmd.Success).Stdout()
	require.NoError(t, json.Unmarshal([]byte(output), &listed))
	published, _, err := publish.Results()
	require.NoError(t, err)
	frameworks := 0
	for i, info := range listed.Paths {
		if !info.Standalone && info.Framework != "" {
			frameworks++
			assert.Equal(t, published.Paths[i].Tested(), info.Tested(), "run `make record`")
		}
	}
	assert.Positive(t, frameworks)
}
