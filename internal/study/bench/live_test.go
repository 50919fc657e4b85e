package bench

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

var scripted = provider.Handler(stub.Choosing(scenario.ScriptForRequest))

// livePlan points a plan at a loopback provider, and counts the requests that reach it.
func livePlan(t *testing.T, provider http.Handler, samples int, paths ...driver.Path) (Plan, *atomic.Int64) {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		provider.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	live, err := endpoint.New(server.URL+"/v1", "", endpoint.CommandLine)
	require.NoError(t, err)
	t.Cleanup(live.Close)
	setup := lab.Setup{Settings: spec.Defaults(), Endpoint: live, Model: "m"}
	return Plan{Samples: samples, Live: &Live{Setup: setup}, Selection: selection.Selection{Paths: paths}}, &requests
}

func TestLiveSendsWhatItAnnouncesAndPricesIt(t *testing.T) {
	var order []string
	noted := func(name string) driver.Path {
		return pathOf(t, name, func(ctx context.Context, job spec.Job) (spec.Result, error) {
			order = append(order, name)
			return plain(ctx, job)
		})
	}
	plan, requests := livePlan(t, scripted, 3, noted("a"), noted("b"))
	plan.Stream, plan.Live.Prices = new(true), &Prices{Input: 2, Output: 10}
	usual, most, err := plan.Requests()
	require.NoError(t, err)
	result, err := Run(t.Context(), newLab(t), plan)
	require.NoError(t, err)

	assert.Equal(t, []int{24, 64, 24, 24}, []int{usual, most, int(requests.Load()), result.Live.Requests})
	assert.Equal(t, "abbaabba", strings.Join(order, ""))
	live := result.Rows[0].Live
	assert.Equal(t, []int{3, 3, 3}, []int{live.Runs, live.Timed, live.Correct})
	assert.InDelta(t, (*live.InputTokens*2+*live.OutputTokens*10)/1e6, *live.Cost, 1e-9)
	assert.InDelta(t, 8**live.Cost, *result.Live.Cost, 1e-8)
	assert.Equal(t, slices.Max(result.Rows[0].SamplesUS)/1e3, *live.P99MS)
	assert.Less(t, *live.FirstTokenMS, *live.P99MS)
	assert.True(t, 0 < *live.LoopShare && *live.LoopShare < 1)
}

func TestAWrongAnswerIsTimedButNotCorrect(t *testing.T) {
	plan, _ := livePlan(t, provider.Handler(stub.Always(&script.Script{Answer: "55"})), 2, pathOf(t, "a", plain))
	result, err := Run(t.Context(), newLab(t), plan)
	require.NoError(t, err)
	live := result.Rows[0].Live
	assert.Equal(t, []int{2, 0}, []int{live.Timed, live.Correct})
	assert.Nil(t, live.FirstTokenMS, "a JSON reply has no first token")
	assert.Nil(t, live.Cost)
}

func TestALiveRunThatTheLoopSpoilsIsNotTimed(t *testing.T) {
	clipped := pathOf(t, "clipped", func(ctx context.Context, job spec.Job) (spec.Result, error) {
		result, err := plain(ctx, job)
		result.Answer = result.Answer[:5]
		return result, err
	})
	plan, _ := livePlan(t, scripted, 1, clipped, pathOf(t, "whole", plain))
	result, err := Run(t.Context(), newLab(t), plan)
	require.NoError(t, err)
	assert.Contains(t, result.Rows[0].NotComparable, "lost-text")
	assert.Zero(t, result.Rows[0].Live.Timed)
}

func TestAFailedWarmUpSendsNothingMore(t *testing.T) {
	refusing := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		provider.WriteError(w, http.StatusUnauthorized, "bad key")
	})
	plan, requests := livePlan(t, refusing, 50, pathOf(t, "a", plain))
	_, err := Run(t.Context(), newLab(t), plan)
	require.ErrorIs(t, err, ErrNoAnswer)
	assert.ErrorContains(t, err, "RELAY_API_KEY")
	assert.EqualValues(t, 2, requests.Load())
}

func TestCancellingKeepsTheRunsThatWerePaidFor(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	plan, _ := livePlan(t, scripted, 50, pathOf(t, "a", plain))
	plan.Progress = func(doing string) {
		if strings.HasPrefix(doing, "run 3 ") {
			cancel()
		}
	}
	result, err := Run(ctx, newLab(t), plan)
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, result.Rows[0].SamplesUS, 2)
}

func TestTheFirstTokenIsNotTheFirstByte(t *testing.T) {
	for _, delta := range []string{
		`"content":"Hi"`, `"reasoning":"So"`, `"tool_calls":[{"index":0,"id":"a","function":{"name":"f"}}]`,
	} {
		watch, body := &tokenWatch{}, ""
		for i, piece := range []string{
			": waiting\n\n", `data: {"choices":[{"delta":{"role":"assistant","content":""}}]}` + "\n\n",
			`data: {"choices":[{"del`, `ta":{` + delta + "}}]}\n\n", "data: [DONE]\n\n",
		} {
			body += piece
			watch.arrivals = append(watch.arrivals, arrival{len(body), time.Duration(i) * time.Second})
		}
		assert.Equal(t, new(3000.0), watch.firstToken(apis.Default, body), delta)
	}
}
