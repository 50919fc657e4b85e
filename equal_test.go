package relay_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// changed and dropped differ from the defaults in every setting, so that a path which ignores one shows.
var (
	changed = spec.Settings{
		System: "Answer like a {pirate}.", MaxModelCalls: 3, MaxTokens: 77, MaxTokensField: "max_completion_tokens",
		TimeoutMS: 60_000, Temperature: new(0.25), Seed: new(int64(41)), StreamUsage: true,
		Extra: map[string]any{"top_k": 5, "chat_template_kwargs": map[string]any{"enable_thinking": false}},
	}
	dropped = spec.Settings{MaxTokensField: "max_tokens"}
)

type object = map[string]any

// asSpecified is the first request, written from the settings and not by any path.
func asSpecified(t *testing.T, api wire.API, held spec.Settings, prompt string, stream bool) *wire.Request {
	held, _ = api.Adapt(held)
	body := object{"model": script.Model, "stream": stream, "temperature": held.Temperature, "seed": held.Seed}
	question, offered := []object{{"role": "user", "content": prompt}}, []object{}
	for _, tool := range spec.Tools() {
		offered = append(offered, map[string]object{
			spec.Chat:      {"type": "function", "function": tool},
			spec.Responses: {"type": "function", "name": tool.Name, "description": tool.Description, "parameters": tool.Parameters, "strict": false},
			spec.Messages:  {"name": tool.Name, "description": tool.Description, "input_schema": tool.Parameters},
		}[api.Info().Name])
	}
	switch api.Info().Name {
	case spec.Responses:
		body["instructions"], body["input"] = held.System, question
	case spec.Messages:
		body["system"], body["messages"] = held.System, question
	default:
		if body["messages"] = question; held.System != "" {
			body["messages"] = append(question, object{"role": "system", "content": held.System})
		}
		if stream && held.StreamUsage {
			body["stream_options"] = object{"include_usage": true}
		}
	}
	if body["tools"] = offered; held.MaxTokens > 0 {
		body[held.MaxTokensField] = held.MaxTokens
	}
	maps.Copy(body, held.Extra)
	request, err := json.Marshal(body)
	require.NoError(t, err)
	return wire.Parse(api, request)
}

// What no documented setting can make equal stands in golden/unequal.
func TestRequestsAreHeldEqual(t *testing.T) {
	for _, name := range everyName() {
		t.Run(name, func(t *testing.T) {
			path := need(t, name)
			eachAPI(t, path, func(t *testing.T, api wire.API) { golden(t, goldenName("unequal", api, name), unequalIn(t, path, api)) })
		})
	}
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
			for _, difference := range judge.Unequal(wire.Parse(api, []byte(run.Wire[0].Request)), asSpecified(t, api, variant.held, task.Prompt, stream), "spec") {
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

// cannotStopRetries names the paths whose adapter for Messages has no option that turns its SDK's retries off.
var cannotStopRetries = []string{"eino", "eino-react", "genkit"}

func TestEveryPathSendsTheSameNumberOfRequests(t *testing.T) {
	held := changed
	held.Extra = nil // some adapters refuse a field that they do not know
	for _, name := range everyName() {
		t.Run(name, func(t *testing.T) {
			path := need(t, name)
			eachAPI(t, path, func(t *testing.T, api wire.API) {
				wanted := map[string]int{"never-stops": held.MaxModelCalls, "rate-limit-retry-after": 1, "http-500": 1}
				if api.Info().Name == spec.Messages && slices.Contains(cannotStopRetries, name) {
					wanted = map[string]int{"never-stops": held.MaxModelCalls} // the matrix holds their hidden-retry
				}
				for played, want := range wanted {
					for _, stream := range modesOf(path) {
						run := runOn(t, find(t, played), path, lab.Setup{Settings: held, API: api, Stream: stream})
						assert.Equal(t, want, run.ModelCalls, "%s, %s: %s", played, modeName(stream), run.Error)
					}
				}
			})
		})
	}
}

func TestTheTimeoutReachesEveryPath(t *testing.T) {
	var available []driver.Path
	for _, name := range everyName() {
		if registry.Missing(name) == "" {
			available = append(available, need(t, name))
		}
	}
	// Over HTTP, so that only the setting can end the wait.
	silent := provider.Handler(stub.Always(&find(t, "stall").Script))
	setup := through(t, silent, true)
	setup.Settings.TimeoutMS = 1000
	comparison, err := theLab.Compare(t.Context(), []*scenario.Scenario{find(t, "plain-answer")}, available, setup)
	require.NoError(t, err)
	require.Len(t, comparison.Runs, len(available))
	for _, run := range comparison.Runs {
		assert.Equal(t, record.TimedOut, run.Ending, run.Path)
		assert.LessOrEqual(t, run.ModelCalls, 1, run.Path)
		assert.Contains(t, run.Hint, "--timeout", run.Path)
	}
}
