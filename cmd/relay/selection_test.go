package main

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryTypedFlagIsRepeatedUnlessItIsListed(t *testing.T) {
	const kept = "--call a={} --call b --mcp --stdin=-x --follow-ups=false --tool-log f --timeout 1m30s --fail-on loud"
	typed := "grade --json --jobs 2 " + strings.Replace(kept, "1m30s", "90", 1) + " -- agent"
	parsed, err := kong.Must(&commands{}, helpVariables).Parse(strings.Fields(typed))
	require.NoError(t, err)
	assert.Equal(t, strings.Fields(kept), flagsToRepeat(parsed, "json", "jobs"))
}
