package main

import (
	"encoding/json"
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
)

func TestRunInEveryAPI(t *testing.T) {
	relay := installAlone(t)
	var ran []string
	for _, run := range relay.comparison(0, "run", "parallel", "--api", "all").Runs {
		ran = append(ran, fmt.Sprint(run.API, " ", run.Path, " ", run.Verdict))
	}
	assert.Equal(t, []string{
		"chat handrolled pass", "chat eino pass", "responses handrolled pass", "responses openai-go pass",
		"messages handrolled pass", "gemini hardened pass", "converse hardened pass",
	}, ran, "a framework that has the API stands in for a default one that lacks it")

	named := relay.comparison(0, "run", "parallel", "--api", "responses", "--path", "hardened", "--path", "eino",
		"--seed", "1").Runs
	assert.Equal(t, "relay run parallel --api responses --path hardened --seed=1",
		strings.ReplaceAll(named[0].Again, "'", ""))
	assert.Contains(t, strings.Join(named[0].Unequal, "\n"), "seed")
	assert.Equal(t, record.Skip, named[1].Verdict)
	assert.Contains(t, named[1].Reason, "does not speak the Responses API")
	report := relay.run(0, "run", "parallel", "--api", "responses", "--path", "hardened", "--path", "eino").Stdout()
	assert.Contains(t, report, "No run of eino")
	assert.NotContains(t, report, "first difference")

	assert.Equal(t, "messages", relay.comparison(0, "run", "messages-pause-turn", "--path", "hardened").Runs[0].API,
		"it exists in no other")
	assert.Contains(t, relay.run(2, "run", "--api", "response").Stderr(), `did you mean "responses"`)
}

func TestMatrixInEveryAPI(t *testing.T) {
	cells := func(args ...string) (all []string) {
		var printed struct{ Cells []record.Cell }
		out := installAlone(t).run(0, append([]string{"matrix", "--json", "--stream"}, args...)...).Stdout()
		require.NoError(t, json.Unmarshal([]byte(out), &printed))
		for _, c := range printed.Cells {
			all = append(all, fmt.Sprint(c.API, " ", c.Path, " ", c.Verdict))
		}
		return all
	}
	assert.Equal(t, []string{
		"messages handrolled pass", "messages hardened pass",
	}, cells("--api", "messages", "--scenario", "one-call"))
	assert.Equal(t, []string{
		"chat openai-go pass", "responses openai-go pass", "messages openai-go skip", "gemini openai-go skip",
		"converse openai-go skip",
	}, cells("--api", "all", "--scenario", "one-call", "--path", "openai-go"))
	assert.Equal(t, []string{"responses hardened skip"},
		cells("--api", "responses", "--scenario", "index-always-zero", "--path", "hardened"))
}

func TestLinesCountOnlyForTheAPIInUse(t *testing.T) {
	for api, folder := range map[string]string{
		"chat": "handrolled", "responses": "handrolled/responses", "messages": "handrolled/messages",
	} {
		var census driver.Census
		require.NoError(t, json.Unmarshal(
			[]byte(installAlone(t).run(0, "loc", "--json", "--path", "handrolled", "--api", api).Stdout()), &census))
		counted := 0
		for _, file := range census.Files {
			if file.Group != "plumbing" {
				counted += file.Code
				assert.Equal(t, folder, path.Dir(file.File), api)
			}
		}
		assert.Equal(t, counted, census.Paths[0].Stream.Total+census.Paths[0].Stream.Apart(), api)
	}
}
