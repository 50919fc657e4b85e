package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/loccount"
	"github.com/relay/relay/spec"
)

func TestRunBothAndOne(t *testing.T) {
	s := newSite(t, lab.Setup{})
	both := s.compare("/run/both", Request{Task: "fetch-sum"})
	require.Len(t, both.Runs, 2)
	assert.False(t, both.Isolated)
	for i, name := range []string{"handrolled", "eino"} {
		run := both.Runs[i]
		assert.Equal(t, []any{name, record.Pass, 3, 2}, []any{
			run.Path, run.Verdict, run.ModelCalls, len(run.ToolCalls),
		})
	}

	one := s.compare("/run/hardened", Request{
		Task: "parallel", Stream: new(true), Settings: []byte(`{"temperature": 0.25}`),
	})
	require.Len(t, one.Runs, 1)
	assert.True(t, one.Isolated)
	assert.Contains(t, one.Runs[0].Wire[0].Request, `"temperature":0.25`)
	assert.Equal(t, "relay run parallel --stream --path hardened --temperature=0.25", one.Runs[0].Again)

	next := s.compare("/run/hardened", Request{Task: "sse-comments"}).Runs[0]
	assert.NotContains(t, next.Wire[0].Request, "temperature", "settings travel with one request")
	assert.True(t, next.Stream, "this scenario exists only in a stream")
}

func TestARunThatPausesAndRestartsShowsNoHoleOnTheWay(t *testing.T) {
	s := newSite(t, lab.Setup{})
	for task, step := range map[string]string{
		"restart-mixed": "is-restart", "agent-tool-refused": "is-agent", "two-users": "is-user",
	} {
		paths := []string{"hardened", "eino"}
		if task == "two-users" {
			paths[1] = "handrolled" // two runs of one Eino agent race, which the detector would lay at this test
		}
		_, feed := s.ask("/run/both?steps&html", Request{Task: task, Paths: paths})
		assert.Contains(t, feed, `step `+step, task)
		assert.NotContains(t, feed, "step is-hole", task)
	}
}

func TestEachAPIIsSpoken(t *testing.T) {
	s := newSite(t, lab.Setup{})
	s.server.presets = []endpoint.Preset{
		{Name: "acme", Label: "Acme", BaseURL: newMock(t, scripted).URL, Model: "m", APIs: []string{spec.Messages}},
	}
	for want, request := range map[string]Request{
		spec.Chat: {Task: "parallel"}, spec.Responses: {Task: "parallel", API: spec.Responses},
		spec.Messages: {Task: "fetch", Provider: "acme"},
	} {
		for _, run := range s.compare("/run/both", request).Runs {
			assert.Equal(t, []any{want, record.Pass}, []any{run.Wire[0].API, run.Verdict},
				"a default path that lacks the API is left out")
		}
	}
	assert.Equal(t, record.Skip,
		s.compare("/run/openai-go", Request{Task: "fetch", API: spec.Messages}).Runs[0].Verdict)
	_, reply := s.ask("/run/both", Request{Task: "fetch", Provider: "acme", API: spec.Chat})
	assert.Contains(t, reply, "Acme does not serve")
}

func TestBadRequestsNameTheCause(t *testing.T) {
	s := newSite(t, lab.Setup{})
	file := filepath.Join(t.TempDir(), "mine.yaml")
	require.NoError(t, os.WriteFile(file, []byte("not: [a scenario"), 0o600))
	provider := newMock(t, scripted)
	for _, c := range []struct {
		address string
		body    any
		status  int
		want    string
	}{
		{"/run/both", "{", 400, "one JSON object"},
		{"/run/both", `{"task":"fetch"} {}`, 400, "one JSON object"},
		{"/run/both", "{}", 400, "give a task"},
		{"/run/both", `{"tsak":"fetch"}`, 400, `did you mean "task"`},
		{"/run/both", `{"task":"fetch","paths":"eino"}`, 400, "paths takes a list, not text"},
		{"/run/both", Request{Task: "fetch", Prompt: "hi"}, 400, "not both"},
		{"/run/both", Request{Task: "parllel"}, 400, `did you mean "parallel"`},
		{"/run/both", Request{Task: file}, 400, "unknown task"},
		{"/matrix?scenario=" + file, nil, 400, "unknown task"},
		{"/matrix?like=olama", nil, 400, `did you mean "ollama"`},
		{"/run/both", Request{Task: "fetch", Paths: []string{"enio"}}, 400, `did you mean "eino"`},
		{"/run/enio", Request{Task: "fetch"}, 404, `did you mean "eino"`},
		{"/run/eino", Request{Task: "fetch", Paths: []string{"hardened"}}, 400, "/run/both"},
		{"/run/both", Request{Task: "sse-comments", Stream: new(false)}, 400, "only in a stream"},
		{"/run/both", Request{Task: "fetch", Model: "m"}, 400, "needs a live provider"},
		{"/run/both", Request{Task: "fetch", BaseURL: provider.URL}, 400, "with POST /models"},
		{"/run/both?html", Request{Task: "fetch", BaseURL: provider.URL}, 400, "“List models”"},
		{"/run/both", Request{Task: "fetch", Provider: "custom", Model: "m"}, 400, "base URL"},
		{"/run/both", Request{Task: "fetch", Provider: "stub", BaseURL: provider.URL}, 400, "one or the other"},
		{"/run/both", Request{Task: "fetch", Provider: "stbu"}, 400, `did you mean "stub"`},
		{"/run/both", Request{Task: "fetch", Settings: []byte(`{"max_tokens": -1}`)}, 400, "max_tokens must be"},
		{"/run/both", Request{Prompt: strings.Repeat("a", maxRequestBytes)}, 413, "1 MiB"},
		{"/run/both", Request{Task: "fetch", API: "mesages"}, 400, `did you mean "messages"`},
		{
			"/run/both", Request{Task: "index-always-zero", API: "messages"}, 400,
			"does not happen in the Messages API: choose chat",
		},
		{"/run/both", Request{Task: "fetch", Headers: []string{"X-Team: a"}}, 400, "for a live provider"},
		{"/run/both", Request{
			Task: "fetch", BaseURL: provider.URL, Model: "m", Headers: []string{"a"},
		}, 400, "'NAME: VALUE'"},
		{"/matrix?api=mesages", nil, 400, `did you mean "messages"`},
		{"/costs?api=mesages", nil, 400, `did you mean "messages"`},
		{"/wire?path=enio&scenario=one-call", nil, 404, `did you mean "eino"`},
		{"/wire?path=eino&scenario=" + file, nil, 400, "unknown task"},
		{"/job?id=gone", nil, 404, "has expired"},
		{"/cancel?id=gone", "", 404, "has expired"},
		{"/run/both?detach", Request{Task: "fetch", Settings: []byte(`{"timeout_ms": 9999999999999}`)}, 400, "a year"},
		{"/cost?api=mesages", nil, 400, `did you mean "messages"`},
		{"/loc?api=mesages", nil, 400, `did you mean "messages"`},
		{"/source?file=handrolled/loop.go&api=messages", nil, 404, "GET /loc?api=messages"},
		{"/models", "{}", 400, "name a live provider"},
		{"/run/both", nil, 405, "takes POST"},
		{"/nothing", nil, 404, "/health"},
		{"/source?file=" + file, nil, 404, "GET /loc"},
		{"/source?file=handrolled/../go.mod", nil, 404, "GET /loc"},
	} {
		status, reply := s.ask(c.address, c.body)
		var refused struct {
			Format int
			Error  string
		}
		require.NoError(t, json.Unmarshal([]byte(reply), &refused), reply)
		assert.Equal(t, []int{c.status, 1}, []int{status, refused.Format}, reply)
		assert.Contains(t, refused.Error, c.want)
	}
	assert.Empty(t, provider.takeKeys(), "a refused request asks no provider")
}

func TestListsAndTheCountedSources(t *testing.T) {
	s := newSite(t, lab.Setup{})
	for address, want := range map[string]string{
		"/tasks": "fetch-sum", "/tools": "calculator", "/paths": "strands", "/providers": "custom", "/health": `"ok"`,
	} {
		_, reply := s.ask(address, nil)
		assert.Contains(t, reply, want)
		assert.Contains(t, reply, `"format": 1`)
	}
	for _, query := range []string{"?", "?api=messages"} {
		var census driver.Census
		s.get("/loc"+query, nil, &census)
		require.NotEmpty(t, census.Files)
		for _, listed := range census.Files {
			var source struct{ Text string }
			s.get("/source"+query+"&file="+listed.File, nil, &source)
			counted, err := loccount.Count(listed.File, []byte(source.Text))
			require.NoError(t, err)
			assert.Equal(t, listed.Code, counted.Code, listed.File)
		}
	}
	var listed struct{ Models []string }
	s.get("/models", Request{BaseURL: newMock(t, scripted).URL}, &listed)
	assert.Contains(t, listed.Models, "stub")
}

func TestStepsEndInTheResult(t *testing.T) {
	s := newSite(t, lab.Setup{})
	request := s.request("/run/both", Request{Task: "fetch-sum"})
	request.Header.Set("Accept", jsonLines)
	_, reply := s.do(request)
	steps := map[string]int{}
	var result *record.Comparison
	for text := range strings.Lines(reply) {
		require.Nil(t, result, "the result is the last line")
		var line struct {
			Step   *record.Event
			Result *record.Comparison
		}
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		if result = line.Result; line.Step != nil {
			steps[line.Step.Path]++
		}
	}
	assert.Equal(t, map[string]int{"handrolled": 5, "eino": 5}, steps)
	require.NotNil(t, result)
	assert.Len(t, result.Runs, 2)
}

func receive(t *testing.T, signal <-chan struct{}, what string) {
	t.Helper()
	select {
	case <-signal:
	case <-time.After(time.Minute):
		t.Fatal("gave up waiting until " + what)
	}
}

func TestStepsComeEarlyAndLeavingCancels(t *testing.T) {
	held, left := make(chan struct{}, 1), make(chan struct{}, 1)
	provider := newMock(t, stalling(held, left))
	s := newSite(t, lab.Setup{})
	response, err := s.Client().
		Do(s.request("/run/handrolled?steps", Request{Task: "parallel", BaseURL: provider.URL, Model: "m"}))
	require.NoError(t, err)
	line, err := bufio.NewReader(response.Body).ReadString('\n')
	require.NoError(t, err)
	assert.Contains(t, line, `"step"`)
	receive(t, held, "the provider held the second request")
	require.NoError(t, response.Body.Close())
	receive(t, left, "the run left the provider")
}

func TestTheRunPastTheLimitIsRefused(t *testing.T) {
	held, left := make(chan struct{}, maxRuns), make(chan struct{}, maxRuns)
	provider := newMock(t, stalling(held, left))
	s := newSite(t, lab.Setup{})
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	for range maxRuns {
		go s.do(s.request("/run/handrolled", Request{Task: "parallel", BaseURL: provider.URL, Model: "m"}).
			WithContext(ctx))
		receive(t, held, "a run was under way")
	}
	status, reply := s.ask("/run/both", Request{Task: "parallel"})
	assert.Equal(t, http.StatusTooManyRequests, status)
	assert.Contains(t, reply, "32 runs are under way")

	leave()
	require.Eventually(t, func() bool { return len(s.server.runs) == 0 }, time.Minute, 10*time.Millisecond)
	assert.Len(t, s.compare("/run/both", Request{Task: "parallel"}).Runs, 2)
}

func TestTwoHundredRunsStayApartAndLeakNothing(t *testing.T) {
	before := goleak.IgnoreCurrent()
	t.Cleanup(func() { goleak.VerifyNone(t, before) })
	provider := newMock(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		number := strings.Split(r.URL.Path, "/")[2]
		assert.Equal(t, "Bearer secret-"+number, r.Header.Get("Authorization"), "each key goes to its own base URL")
		calculating.ServeHTTP(w, r)
	}))
	s := newSite(t, lab.Setup{})
	const first = 918_273_000
	var group errgroup.Group
	group.SetLimit(20)
	for n := first; n < first+200; n++ {
		group.Go(func() error {
			status, reply := s.ask("/run/both", Request{
				Prompt: fmt.Sprint(n, " * 1"), Stream: new(n%2 == 0),
				BaseURL: fmt.Sprint(provider.URL, "/", n), Model: "m", APIKey: fmt.Sprint("secret-", n),
			})
			var comparison record.Comparison
			if json.Unmarshal([]byte(reply), &comparison) != nil || len(comparison.Runs) != 2 {
				return fmt.Errorf("%d: %s", status, reply)
			}
			for _, run := range comparison.Runs {
				assert.Equal(t, []any{record.Pass, fmt.Sprint("It is ", n), 3, 1}, []any{
					run.Verdict, run.Answer, len(run.Trace), len(run.ToolCalls),
				})
			}
			assert.NotRegexp(t, `918273\d{3}|secret-`, strings.ReplaceAll(reply, fmt.Sprint(n), ""),
				"another run's number, or a key")
			return nil
		})
	}
	require.NoError(t, group.Wait())
	assert.Len(t, provider.takeKeys(), 200*2*2)
}

func TestSurveysRunOneAtATime(t *testing.T) {
	s := newSite(t, lab.Setup{})
	const address = "/matrix?path=handrolled,hardened&scenario=one-call"
	status, reply := s.ask(address, nil)
	require.Equal(t, http.StatusOK, status, reply)
	assert.Equal(t, 2, strings.Count(reply, `"symbols":".."`))

	_, reply = s.ask("/matrix?path=handrolled,openai-go&scenario=one-call&api=messages", nil)
	assert.Equal(t, 1, strings.Count(reply, `"symbols":".."`))
	assert.Contains(t, reply, "openai-go does not speak the Messages API")

	leave, err := admit(s.server.surveys, "")
	require.NoError(t, err)
	defer leave()
	status, _ = s.ask("/cost?path=handrolled", nil)
	assert.Equal(t, http.StatusTooManyRequests, status)
}

func TestASurveyMayFollowACancelledOneAtOnce(t *testing.T) {
	s := newSite(t, lab.Setup{})
	response, err := s.Client().Do(s.request("/matrix?path=hardened&steps", nil))
	require.NoError(t, err)
	first, err := bufio.NewReader(response.Body).ReadString('\n')
	require.NoError(t, err)
	assert.Contains(t, first, "progress")
	require.NoError(t, response.Body.Close())
	status, reply := s.ask("/matrix?path=hardened&scenario=one-call", nil)
	assert.Equal(t, http.StatusOK, status, reply)
}

func TestAScenarioPassesOnALiveProviderOnlyIfItHappenedThere(t *testing.T) {
	s := newSite(t, lab.Setup{})
	failing := provider.Handler(stub.Always(&script.Script{Faults: []script.Fault{{Name: "http-500"}}}))
	for _, c := range []struct {
		task    string
		handler http.Handler
		want    record.Verdict
	}{
		{"parallel", scripted, record.Pass}, {"http-500", calculating, record.Skip},
		{"never-stops", calculating, record.Skip}, {"http-500", failing, record.Pass},
	} {
		run := s.compare("/run/hardened", Request{Task: c.task, BaseURL: newMock(t, c.handler).URL, Model: "m"}).Runs[0]
		assert.Equal(t, c.want, run.Verdict, "%s: %s", c.task, run.Reason)
	}
}
