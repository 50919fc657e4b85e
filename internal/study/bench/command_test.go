package bench

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
)

func relayBench(t *testing.T, args ...string) *icmd.Result {
	return icmd.RunCmd(icmd.Command(testenv.Relay(t), append([]string{"bench"}, args...)...))
}

func TestTheCommandMeasuresALinkedPathAsAProgramOfItsOwn(t *testing.T) {
	testenv.Slow(t)
	page := filepath.Join(t.TempDir(), "cost.html")
	ran := relayBench(t, "--path", "handrolled", "--runs", "2", "--budget", "0", "--json", "--html", page).
		Assert(t, icmd.Success)
	var scripts struct {
		Format int
		Rows   []map[string]any
	}
	require.NoError(t, json.Unmarshal([]byte(ran.Stdout()), &scripts))
	assert.Equal(t, 1, scripts.Format)
	require.Len(t, scripts.Rows, 2)
	assert.Subset(t, scripts.Rows[1], map[string]any{"path": "handrolled", "stream": true})
	assert.Positive(t, scripts.Rows[1]["median_us"])
	assert.Positive(t, scripts.Rows[1]["vs_floor"])

	var result Result
	require.NoError(t, json.Unmarshal([]byte(ran.Stdout()), &result))
	alone := result.Footprints[0]
	require.Empty(t, alone.Problem)
	whole, err := os.Stat(testenv.Relay(t))
	require.NoError(t, err)
	assert.Less(t, *alone.InstalledBytes, whole.Size()/2)
	assert.Equal(t, 0, *alone.Dependencies)
	assert.Positive(t, *alone.StartMS)
	assert.Positive(t, *alone.SilentCauses)
	html, err := os.ReadFile(page)
	require.NoError(t, err)
	assert.Contains(t, string(html), "against lines of agent code")
}

func TestWithoutBuildingALinkedPathHasNoSize(t *testing.T) {
	registry := paths.Open(paths.Options{Self: testenv.Relay(t)})
	defer registry.Close()
	result, err := Run(t.Context(), newLab(t), Plan{
		Samples: 1, Starts: 1, Self: testenv.Relay(t), Selection: selection.Selection{Paths: registry.All()[:1]},
	})
	require.NoError(t, err)
	inRelay := result.Footprints[0]
	assert.Nil(t, inRelay.InstalledBytes)
	assert.Nil(t, inRelay.Dependencies)
	assert.Positive(t, *inRelay.StartMS)
	assert.True(t, inRelay.WholeBinary)
}

func TestStrandsIsNotTimedOnTheCallThatItLoses(t *testing.T) {
	registry := paths.Open(paths.Options{})
	defer registry.Close()
	testenv.Need(t, registry.Missing("strands"))
	chosen, err := registry.Select([]string{"strands"}, nil)
	require.NoError(t, err)
	result, err := Run(t.Context(), newLab(t), Plan{
		Task: "parallel", Samples: 1, Selection: selection.Selection{Paths: chosen.Paths},
	})
	require.ErrorIs(t, err, ErrNoAnswer)
	require.Len(t, result.Rows, 1)
	assert.Equal(t, "it returned 1 of 2 tool results", result.Rows[0].NotComparable)
}

func TestTheCommandAnnouncesLiveRequests(t *testing.T) {
	server := httptest.NewServer(scripted)
	defer server.Close()
	relayBench(t, "--base-url", server.URL+"/v1", "--model", "m", "--runs", "2", "--input-price", "1",
		"--output-price", "2").
		Assert(t, icmd.Expected{Err: "about 36 requests (at most 96)", Out: "with the warm-up: 36 requests"})
	wrong := httptest.NewServer(http.NotFoundHandler())
	defer wrong.Close()
	relayBench(t, "--base-url", wrong.URL+"/v1", "--model", "m", "--path", "handrolled").
		Assert(t, icmd.Expected{ExitCode: 1, Err: "nothing more was sent"})
}

func TestBadUsageIsRefusedWithItsCause(t *testing.T) {
	server := httptest.NewServer(scripted)
	defer server.Close()
	live := "--base-url=" + server.URL
	for cause, args := range map[string][]string{
		"--runs takes a number":        {"--runs", "0"},
		"fetch-sum":                    {"--path", "handrolled", "--task", "fetch-sun"},
		"handrolled":                   {"--path", "handroled"},
		"does not exist":               {"--html", "nowhere/cost.html"},
		"can't be used together":       {"--json", "--benchstat"},
		"are for a live provider":      {"--temperature", "0"},
		"must be used together":        {"--input-price", "1"},
		"what a million tokens cost":   {live, "--model=m", "--input-price=-1", "--output-price=1"},
		"are for the prebuilt replies": {live, "--model=m", "--full"},
	} {
		relayBench(t, args...).Assert(t, icmd.Expected{ExitCode: 2, Err: cause})
	}
}
