//go:build live

package relay_test

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func init() { benchSetup = liveBenchSetup }

func liveBenchSetup(t testing.TB, stream bool) lab.Setup {
	setup, spoken := liveSetup(t, stream), liveAPIs(t)
	require.Len(t, spoken, 1, "a benchmark takes one API in RELAY_API")
	setup.API = spoken[0]
	return setup
}

func liveAPIs(t testing.TB) []wire.API {
	spoken, err := apis.Select(strings.Fields(strings.ReplaceAll(os.Getenv("RELAY_API"), ",", " ")))
	require.NoError(t, err, "RELAY_API")
	return spoken
}

func liveSetup(t testing.TB, stream bool) lab.Setup {
	t.Helper()
	if os.Getenv("RELAY_BASE_URL") == "" || os.Getenv("RELAY_MODEL") == "" {
		t.Fatal("set RELAY_BASE_URL and RELAY_MODEL, and RELAY_API_KEY if the provider needs one; " +
			`RELAY_SETTINGS='{"extra":{}}' changes shared settings. Or run make live-local, which starts a small model`)
	}
	live, err := endpoint.New(os.Getenv("RELAY_BASE_URL"), os.Getenv("RELAY_API_KEY"), endpoint.CommandLine,
		os.Getenv("RELAY_HEADERS"))
	require.NoError(t, err)
	t.Cleanup(live.Close)
	held, err := settings.Apply(spec.Defaults(), json.RawMessage(os.Getenv("RELAY_SETTINGS")))
	require.NoError(t, err, "RELAY_SETTINGS")
	return lab.Setup{Settings: held, Stream: stream, Endpoint: live, Model: os.Getenv("RELAY_MODEL")}
}

func TestBothPathsLive(t *testing.T) {
	setup := liveSetup(t, false)
	t.Logf("server %s, model %s, settings %v",
		cmp.Or(os.Getenv("RELAY_SERVER"), setup.Endpoint.String()), setup.Model, settings.Flags(setup.Settings))
	for _, setup.API = range liveAPIs(t) {
		api, answered := setup.API.Info().Name, map[bool]int{}
		for _, task := range scenario.Tasks() {
			for _, name := range bothNames() {
				t.Run(api+"/"+task.Name+"/"+name, func(t *testing.T) {
					path := need(t, name)
					if !path.Info().Speaks(api) {
						t.Skip(lab.Unspoken(path.Info(), setup.API))
					}
					run := runOn(t, task, path, setup)
					t.Logf("%.0f ms\n%s", run.MS.Total, transcript(run))
					checkLive(t, run)
					answered[run.Answered()]++
				})
			}
		}
		assert.False(t, answered[false] > 0 && answered[true] == 0,
			"no run in %s got an answer, so nothing was verified", api)
	}
}

// checkLive holds a run to the same gate as relay verify.
func checkLive(t *testing.T, run record.Run) {
	check := gate.CheckTask(run, true)
	if run.Task == "parallel" &&
		!slices.ContainsFunc(run.Wire, func(e record.Exchange) bool { return len(e.Said.Calls) > 1 }) {
		t.Log("NOTE: the model never made two calls at once, so this run says nothing about parallel calls")
	}
	if check.Expected != "" {
		t.Log("KNOWN FINDING:", check.Expected)
	}
	if check.Model != "" {
		t.Log("THE MODEL'S DOING, not the loop's:", check.Model)
	}
	assert.Empty(t, check.Problems, run.Hint)
}
