package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/publish"
)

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

func TestOnePathIsRankedAsItIsAmongAll(t *testing.T) {
	played := installAlone(t).run(0, "matrix", "--path", "handrolled", "--scenario", "empty-answer",
		"--scenario", "one-call", "--json").Stdout()
	assert.Contains(t, played, `"verdict": "silent"`)
	assert.Contains(t, played, `"tier": "safe"`, "nearly every path fails it, so no published tier counts it")
}
