package relay_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
	"github.com/relay/relay/stubprovider"
)

var against = flag.String("against", "", "the JSON of `relay matrix --api all`, to stand in for the record")

func theRecord(t *testing.T) *matrix.Result {
	data, err := os.ReadFile(cmp.Or(*against, "internal/show/publish/results.jsonl"))
	require.NoError(t, err)
	if *against != "" {
		var played matrix.Result
		require.NoError(t, json.Unmarshal(data, &played))
		data = played.Store()
	}
	recorded, err := matrix.Restore(data)
	require.NoError(t, err)
	return recorded
}

func inOwnProcess(t *testing.T, path driver.Path) selection.Selection {
	isolated := paths.Open(paths.Options{Self: os.Args[0]})
	t.Cleanup(isolated.Close)
	chosen, err := isolated.Select([]string{path.Name()}, nil)
	require.NoError(t, err)
	return chosen
}

// TestMatrix plays each path's cells, or a sample, as `relay matrix` does, and holds the record to them.
func TestMatrix(t *testing.T) {
	recorded := theRecord(t)
	eachPath(t, func(t *testing.T, path driver.Path) {
		info := path.Info()
		assert.NotEqual(t, info.Memory == "", info.NoMemory == "", "it must name its memory, or why it has none")
		assert.NotEmpty(t, info.Streaming, "it must name its interface for streamed text")
		for _, ability := range spec.Abilities() {
			assert.NotEqual(t, info.Features[ability] == "", info.Lacks[ability] == "",
				"it must name its %s, or why it has none", ability)
		}
		chosen := inOwnProcess(t, path)
		chosen.Scenarios, chosen.APIs, chosen.NamedPaths = scenario.Catalogue(), apis.All, false
		if len(chosenNames()) == 0 && !*everyScenario && info.Name != "hardened" {
			chosen.Scenarios = sampled(recorded, info)
		}
		played, err := matrix.Run(t.Context(), theLab, matrix.Plan{Selection: chosen})
		require.NoError(t, err)
		for i, table := range played.Tables {
			if len(table.Paths) > 0 {
				t.Run(table.API.Info().Name, func(t *testing.T) { checkColumn(t, table, recorded.Tables[i]) })
			}
		}
	})
}

// sampled returns the catalogue for a path, less seven in eight of the passes that repeat one on its default API.
func sampled(recorded *matrix.Result, info record.PathInfo) (scenarios []*scenario.Scenario) {
	passes := func(api string, s *scenario.Scenario) bool {
		table := recorded.Tables[slices.Index(recorded.APIs, api)]
		at, p := slices.Index(scenario.Names(table.Scenarios), s.Name), table.Column(info.Name)
		if at < 0 || p < 0 {
			return false
		}
		ran := slice.Drop(table.At(at, p), func(c record.Cell) bool { return c.Verdict == record.Skip })
		return len(ran) > 0 && !slices.ContainsFunc(ran, func(c record.Cell) bool { return c.Verdict != record.Pass })
	}
	for i, s := range scenario.Catalogue() {
		narrowed := *s
		narrowed.APIs = slice.Drop(s.APIs, func(api string) bool {
			return api != info.DefaultAPI && (i+slices.Index(recorded.APIs, api))%8 != 0 &&
				passes(api, s) && passes(info.DefaultAPI, s)
		})
		scenarios = append(scenarios, &narrowed)
	}
	return scenarios
}

func checkColumn(t *testing.T, played, recorded *matrix.Table) {
	const stale = "the record differs. If the change is right, run `make record`"
	info := played.Paths[0]
	p := recorded.Column(info.Name)
	require.GreaterOrEqual(t, p, 0, stale)
	assert.Equal(t, columnText(recorded, p, played.Scenarios), columnText(played, 0, played.Scenarios), stale)

	passedFromTraffic := 0
	for s, scored := range played.Scenarios {
		for _, c := range played.At(s, 0) {
			if info.Name == "hardened" && scored.ScoredIn(played.API, c.Stream) && scored.Allows(played.API, c.Stream) {
				assert.Equal(t, record.Pass, c.Verdict, "%s: %s", c.Again, c.Reason)
				assert.Empty(t, c.Findings, c.Again)
			}
			passedFromTraffic += checkRecording(t, c)
		}
	}
	assert.Positive(t, passedFromTraffic)
}

// checkRecording holds the judge that has only the traffic to the matrix, which has seen the tools and the script.
// It returns how many conversations pass.
func checkRecording(t *testing.T, c record.Cell) (passed int) {
	if c.Run == nil || c.Run.Verdict != record.Pass && c.Path != "hardened" {
		return 0
	}
	for _, judged := range judgeRecording(*c.Run) {
		assert.False(t, judged.Verdict.Failed(), "the recording of %s is accused: %v", c.Again, judged.Findings)
		if c.Path == "hardened" {
			assert.Empty(t, judged.Findings, c.Again)
		}
		if judged.Verdict == record.Pass {
			passed++
		}
	}
	return passed
}

// columnText is all of a column that is the same in every run. The words of findings are not.
func columnText(table *matrix.Table, p int, scenarios []*scenario.Scenario) string {
	var text strings.Builder
	info := table.Paths[p]
	if info.Standalone { // a test's binary knows no versions, so cmd/relay holds those of the linked paths
		fmt.Fprintln(&text, info.Tested())
	}
	fmt.Fprintln(&text, info.Constructor, "on", info.AdapterOn(table.API.Info().Name), "by default", info.DefaultAPI)
	fmt.Fprintf(&text, "%s\n%s%s\n%s\n%#v\n", info.Note, info.Memory, info.NoMemory, info.Streaming,
		table.Scores[p].LOC)
	fmt.Fprintln(&text, info.Features, info.Lacks)
	for s, played := range table.Scenarios {
		if !slices.Contains(scenario.Names(scenarios), played.Name) {
			continue
		}
		for _, c := range table.At(s, p) {
			fmt.Fprintf(&text, "%s, %s: %s\n", played.Name, modeName(c.Stream), cellText(c, played))
		}
	}
	return text.String()
}

// cellText puts ^ after an inherited finding, and round brackets around one that is only shown.
func cellText(c record.Cell, played *scenario.Scenario) string {
	words := []string{string(c.Verdict)}
	if c.Flagged {
		words = append(words, "[flagged]")
	}
	if c.Guarded {
		words = append(words, "[guarded]")
	}
	if c.Recovered {
		words = append(words, "[recovered]")
	}
	for _, finding := range c.Findings {
		// Genkit leaves the order of its tools to chance, which only follow-up-stable-prefix is sure to show.
		byChance := finding.Code == record.UnstablePrefix && (len(played.Script.Then) > 0 || played.Needs != nil)
		switch {
		case finding.Verdict == record.Pass && byChance:
			continue
		case finding.Verdict == record.Pass:
			words = append(words, "("+string(finding.Code)+")")
		case finding.Inherited != "":
			words = append(words, string(finding.Code)+"^")
		default:
			words = append(words, string(finding.Code))
		}
	}
	return strings.Join(words, " ")
}

// changed and dropped differ from the defaults in every setting, so that a path which ignores one shows.
var (
	changed = spec.Settings{
		System: "Answer like a {pirate}.", MaxModelCalls: 3, MaxTokens: 77, MaxTokensField: "max_completion_tokens",
		TimeoutMS: 60_000, Temperature: new(0.25), Seed: new(int64(41)), StreamUsage: true,
		Extra: map[string]any{"top_k": 5, "chat_template_kwargs": map[string]any{"enable_thinking": false}},
	}
	dropped = spec.Settings{MaxTokensField: "max_tokens"}
)

// What no documented setting can make equal stands in golden/unequal.
func TestRequestsAreHeldEqual(t *testing.T) {
	eachPath(t, func(t *testing.T, path driver.Path) {
		eachAPI(t, path, func(t *testing.T, api wire.API) {
			report := unequalIn(t, path, api)
			if path.Name() == "hardened" {
				assert.Equal(t, "equal\n", report, "no framework stands in its way")
			}
			golden(t, "unequal/"+api.Info().Name+"/"+path.Name(), report)
		})
	})
}

func unequalIn(t *testing.T, path driver.Path, api wire.API) string {
	task, seenWith := find(t, "plain-answer"), map[string][]string{}
	for _, variant := range []struct {
		name string
		held spec.Settings
	}{{"default", spec.Defaults()}, {"changed", changed}, {"dropped", dropped}} {
		for _, stream := range modesOf(path) {
			run := runOn(t, task, path, lab.Setup{Settings: variant.held, API: api, Stream: stream})
			if run.ModelCalls == 0 && api != apis.Default { // an adapter may refuse a setting that it cannot send
				refusal := "it sent nothing: " + safe.Brief(run.Error, 200)
				seenWith[refusal] = append(seenWith[refusal], variant.name+"/"+modeName(stream))
				continue
			}
			require.Equal(t, 1, run.ModelCalls, run.Error)
			for _, difference := range lab.Unequal(wire.ParseAt(api, run.Wire[0].Route, []byte(run.Wire[0].Request)),
				asSpecified(t, api, variant.held, task.Prompt, stream), "spec") {
				// Genkit orders its tools at random, and is now and then right.
				if path.Name() != "genkit" || !strings.HasPrefix(difference, "tool order") {
					seenWith[difference] = append(seenWith[difference], variant.name+"/"+modeName(stream))
				}
			}
		}
	}
	var report strings.Builder
	for _, difference := range slices.Sorted(maps.Keys(seenWith)) {
		fmt.Fprintf(&report, "%s\n    with settings: %s\n", difference, strings.Join(seenWith[difference], ", "))
	}
	return cmp.Or(report.String(), "equal\n")
}

// neededToCalculate names the remedy without which a path does not get past the calculator's first result.
func neededToCalculate(path driver.Path, api wire.API) string {
	if path.Name() == "agent-framework" && api.Info().Name == spec.Converse {
		return "results-as-objects"
	}
	return ""
}

func TestTheLimitsReachEveryPath(t *testing.T) {
	held := changed
	held.Extra, held.Temperature = nil, nil // some adapters refuse what they do not know the model to take
	eachPath(t, func(t *testing.T, path driver.Path) {
		eachAPI(t, path, func(t *testing.T, api wire.API) {
			for _, stream := range modesOf(path) {
				setup := lab.Setup{Settings: held, API: api, Stream: stream, Remedy: neededToCalculate(path, api)}
				run := runOn(t, find(t, "never-stops"), path, setup)
				assert.Equal(t, held.MaxModelCalls, run.ModelCalls, "%s: %s", modeName(stream), run.Error)
			}
		})
		// Over HTTP, so that only the setting can end the wait.
		setup := through(t, provider.Handler(stub.Always(&find(t, "stall").Script)), true)
		setup.Settings.TimeoutMS = 1000
		run := runOn(t, find(t, "plain-answer"), path, setup)
		assert.Equal(t, record.TimedOut, run.Ending)
		assert.LessOrEqual(t, run.ModelCalls, 1)
		assert.Contains(t, run.Hint, "--timeout")
	})
}

func TestAKeptAgentCarriesNothingOver(t *testing.T) {
	eachPath(t, func(t *testing.T, path driver.Path) {
		eachAPI(t, path, func(t *testing.T, api wire.API) {
			for _, stream := range modesOf(path) {
				t.Run(modeName(stream), func(t *testing.T) { askTwice(t, path, api, stream) })
			}
		})
	})
}

func askTwice(t *testing.T, path driver.Path, api wire.API, stream bool) {
	call, answer := stubprovider.Call("calculator", `{"expression":"6 * 7"}`), stubprovider.Text("It is 42.")
	server := stubprovider.Start(call, answer, call, answer)
	defer func() { assert.NoError(t, server.Close()) }()
	setup := lab.Setup{Settings: spec.Defaults(), API: api, Stream: stream, Remedy: neededToCalculate(path, api)}
	trial, err := theLab.Trial(find(t, "one-call"), setup)
	require.NoError(t, err)
	instance, err := driver.OpenOn(t.Context(), path, api.Info().Name)
	require.NoError(t, err)
	defer instance.Release()

	job := host.Job{Job: trial.Job(server.URL)}
	first, second := instance.Run(t.Context(), job), instance.Run(t.Context(), job)
	require.Empty(t, first.Error+second.Error)
	assert.Zero(t, second.NS.Setup, "the agent was built again")
	assert.Equal(t, first.Answer, second.Answer)
	assert.Equal(t, first.Usage, second.Usage)
	assert.Len(t, second.Trace, len(first.Trace))
	requests := server.Requests()
	require.Len(t, requests, 4)
	assert.Equal(t, requests[0].Messages, requests[2].Messages)
	assert.Len(t, requests[3].Messages, len(requests[1].Messages))
}
