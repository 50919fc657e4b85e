package relay_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// asSpecified is the first request, written from the settings and not by any path.
func asSpecified(t *testing.T, held spec.Settings, prompt string, stream bool) *wire.Request {
	messages := []map[string]string{{"role": "user", "content": prompt}}
	var offered []any
	for _, tool := range spec.Tools() {
		offered = append(offered, map[string]any{"type": "function", "function": tool})
	}
	body := map[string]any{"model": script.Model, "tools": offered, "stream": stream, "temperature": held.Temperature, "seed": held.Seed}
	if held.System != "" {
		messages = append(messages, map[string]string{"role": "system", "content": held.System})
	}
	if held.MaxTokens > 0 {
		body[held.MaxTokensField] = held.MaxTokens
	}
	if stream && held.StreamUsage {
		body["stream_options"] = map[string]bool{"include_usage": true}
	}
	for name, value := range held.Extra {
		body[name] = value
	}
	body["messages"] = messages
	request, err := json.Marshal(body)
	require.NoError(t, err)
	return wire.Parse(apis.Default, request)
}

// What no documented setting can make equal stands in golden/unequal.
func TestRequestsAreHeldEqual(t *testing.T) {
	task := find(t, "plain-answer")
	for _, name := range everyName() {
		t.Run(name, func(t *testing.T) {
			path := need(t, name)
			seenWith := map[string][]string{}
			for _, variant := range []struct {
				name string
				held spec.Settings
			}{{"default", spec.Defaults()}, {"changed", changed}, {"dropped", dropped}} {
				for _, stream := range modesOf(path) {
					run := runOn(t, task, path, lab.Setup{Settings: variant.held, Stream: stream})
					require.Equal(t, 1, run.ModelCalls, run.Error)
					for _, difference := range judge.Unequal(wire.Parse(apis.Default, []byte(run.Wire[0].Request)), asSpecified(t, variant.held, task.Prompt, stream), "spec") {
						// Genkit orders its tools at random, and is now and then right.
						if name != "genkit" || !strings.HasPrefix(difference, "tool order") {
							seenWith[difference] = append(seenWith[difference], variant.name+"/"+modeName(stream))
						}
					}
				}
			}
			var report strings.Builder
			for _, difference := range slices.Sorted(maps.Keys(seenWith)) {
				fmt.Fprintf(&report, "%s\n    with settings: %s\n", difference, strings.Join(seenWith[difference], ", "))
			}
			if report.Len() == 0 {
				report.WriteString("equal\n")
			}
			golden(t, "unequal/"+name, report.String())
		})
	}
}

func TestEveryPathSendsTheSameNumberOfRequests(t *testing.T) {
	for _, name := range everyName() {
		t.Run(name, func(t *testing.T) {
			path := need(t, name)
			for played, want := range map[string]int{"never-stops": changed.MaxModelCalls, "rate-limit-retry-after": 1, "http-500": 1} {
				for _, stream := range modesOf(path) {
					run := runOn(t, find(t, played), path, lab.Setup{Settings: changed, Stream: stream})
					assert.Equal(t, want, run.ModelCalls, "%s, %s", played, modeName(stream))
				}
			}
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
