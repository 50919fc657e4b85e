//go:build live

package relay_test

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/lab/experiment"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/spec"
)

func benchSetup(t testing.TB, stream bool) experiment.Setup { return liveSetup(t, stream) }

func liveSetup(t testing.TB, stream bool) experiment.Setup {
	t.Helper()
	if os.Getenv("RELAY_BASE_URL") == "" || os.Getenv("RELAY_MODEL") == "" {
		t.Fatal("set RELAY_BASE_URL and RELAY_MODEL, and RELAY_API_KEY if the provider needs one; " +
			`RELAY_SETTINGS='{"extra":{}}' changes shared settings. Or run make live-local, which starts a small model`)
	}
	live, err := endpoint.New(os.Getenv("RELAY_BASE_URL"), os.Getenv("RELAY_API_KEY"))
	require.NoError(t, err)
	t.Cleanup(live.Close)
	held, err := settings.Apply(spec.Defaults(), json.RawMessage(os.Getenv("RELAY_SETTINGS")))
	require.NoError(t, err, "RELAY_SETTINGS")
	return experiment.Setup{Settings: held, Stream: stream, Endpoint: live, Model: os.Getenv("RELAY_MODEL")}
}

func TestBothPathsLive(t *testing.T) {
	setup := liveSetup(t, false)
	t.Logf("server %s, model %s, settings %v", cmp.Or(os.Getenv("RELAY_SERVER"), setup.Endpoint.String()), setup.Model, settings.Flags(setup.Settings))
	for _, task := range scenario.Tasks() {
		for _, name := range bothNames() {
			t.Run(task.Name+"/"+name, func(t *testing.T) {
				run := runOn(t, task, need(t, name), setup)
				t.Logf("%.0f ms\n%s", run.MS.Total, transcript(run))
				checkLive(t, run)
			})
		}
	}
}

func checkLive(t *testing.T, run record.Run) {
	parallel := slices.ContainsFunc(run.Wire, func(e record.Exchange) bool { return len(e.Said.Calls) > 1 })
	providerFailed := slices.ContainsFunc(run.Wire, func(e record.Exchange) bool { return e.Said.Failure != nil })
	if run.Task == "parallel" && !parallel {
		t.Log("NOTE: the model never made two calls at once, so this run says nothing about parallel calls")
	}
	for _, finding := range run.Findings {
		switch {
		case finding.Verdict == record.Pass:
		case run.Path == "strands" && (finding.Code == record.LostCall && parallel || finding.Code == record.LostText):
			t.Logf("KNOWN FINDING, %s: %s", finding.Code, finding.Detail)
		default:
			t.Errorf("the loop's fault, %s: %s\n%s", finding.Code, finding.Detail, run.Hint)
		}
	}
	switch {
	case providerFailed:
		t.Errorf("the provider failed, so nothing was tested: %s\n%s", run.Error, run.Hint)
	case run.Verdict == record.Pass && (run.Correct == nil || !*run.Correct):
		t.Logf("WRONG ANSWER, the model's and not the loop's: %q %s", run.Answer, run.Error)
	}
}
