package hunt

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A bug changes a job so that the hardened loop misbehaves on it.
type bug func(*spec.Job)

func loopWith(t *testing.T, bugs ...bug) driver.Path {
	path := driver.Linked(spec.Path{Name: "planted", Adapters: hardened.Path.Adapters,
		Memory: "its own", Agent: spec.BuildFunc(func(ctx context.Context, job spec.Job) (spec.Ask, error) {
			for _, plant := range bugs {
				plant(&job)
			}
			return hardened.Path.Agent.(spec.BuildFunc)(ctx, job)
		})})
	t.Cleanup(path.Close)
	return path
}

func aroundTools(
	job *spec.Job, around func(name, arguments string, call func(string) (string, error)) (string, error),
) {
	job.Tools = slices.Clone(job.Tools)
	for i, tool := range job.Tools {
		job.Tools[i].Call = func(ctx context.Context, arguments string) (string, error) {
			return around(tool.Name, arguments, func(arguments string) (string, error) {
				return tool.Call(ctx, arguments)
			})
		}
	}
}

func rewritesArguments(rewrite func(string) string) bug {
	return func(job *spec.Job) {
		aroundTools(job, func(_, arguments string, call func(string) (string, error)) (string, error) {
			return call(rewrite(arguments))
		})
	}
}

// retriesWithTheTool runs the last tool again when a request has failed.
func retriesWithTheTool(job *spec.Job) {
	again := func() {}
	aroundTools(job, func(_, arguments string, call func(string) (string, error)) (string, error) {
		again = func() { _, _ = call(arguments) }
		return call(arguments)
	})
	client := job.HTTPClient
	job.HTTPClient = &http.Client{Transport: transportFunc(func(r *http.Request) (*http.Response, error) {
		response, err := client.Do(r)
		if err == nil && response.StatusCode != http.StatusOK {
			again()
		}
		return response, err
	})}
}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func rereadsReplies(reread func(io.Reader) []byte) bug {
	return func(job *spec.Job) {
		next := job.HTTPClient.Transport
		job.HTTPClient = &http.Client{Transport: transportFunc(func(r *http.Request) (*http.Response, error) {
			response, err := next.RoundTrip(r)
			if err == nil {
				defer func(body io.Closer) { _ = body.Close() }(response.Body)
				response.Body = io.NopCloser(bytes.NewReader(reread(response.Body)))
			}
			return response, err
		})}
	}
}

var (
	// It "repairs" trailing commas, also inside strings.
	dropsTrailingCommas = rewritesArguments(func(arguments string) string {
		return strings.ReplaceAll(arguments, ",}", "}")
	})

	// It passes the arguments through float64.
	roundsIntegers = rewritesArguments(func(arguments string) string {
		var value any
		_ = json.Unmarshal([]byte(arguments), &value)
		rounded, _ := json.Marshal(value)
		return string(rounded)
	})

	// It takes a chunk of nothing but a space for a keep-alive.
	skipsBlankChunks = rereadsReplies(func(body io.Reader) []byte {
		events, _ := io.ReadAll(body)
		return bytes.ReplaceAll(events, []byte(`"content":" "`), []byte(`"content":""`))
	})
)

// cachesResults runs a call only once, however often the model asks for it.
func cachesResults(job *spec.Job) {
	cache := map[string]string{}
	aroundTools(job, func(name, arguments string, call func(string) (string, error)) (result string, err error) {
		if result, ok := cache[name+arguments]; ok {
			return result, nil
		}
		if result, err = call(arguments); err == nil {
			cache[name+arguments] = result
		}
		return result, err
	})
}

// spoilsSecondCall changes the arguments of the second call of every run.
func spoilsSecondCall(job *spec.Job) {
	calls := 0
	rewritesArguments(func(arguments string) string {
		if calls++; calls == 2 {
			return `{"n":0}`
		}
		return arguments
	})(job)
}

func huntWith(ctx context.Context, t *testing.T, plan Plan) (*Result, error) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	return Run(ctx, l, plan)
}

func huntOn(t *testing.T, path driver.Path, plan Plan) *Result {
	plan.Paths = []driver.Path{path}
	result, err := huntWith(t.Context(), t, plan)
	require.NoError(t, err)
	return result
}

func huntToFirstFind(t *testing.T, planted bug, plan Plan) *Result {
	return huntOnToFirstFind(t, loopWith(t, planted), plan)
}

func huntOnToFirstFind(t *testing.T, path driver.Path, plan Plan) *Result {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	plan.Paths, plan.Seed, plan.Runs = []driver.Path{path}, 1, 1000
	plan.Progress = func(_, _, finds int) {
		if finds > 0 {
			stop()
		}
	}
	result, _ := huntWith(ctx, t, plan)
	return result
}

func summaries(result *Result) (lines []string) {
	for _, find := range result.Finds {
		lines = append(lines, string(find.Code)+": "+strings.Join(find.Needs, "; "))
	}
	return lines
}

func TestPlantedBugsAreFoundAndShrunk(t *testing.T) {
	for name, planted := range map[string]struct {
		bug       bug
		want      string
		bothModes bool
	}{
		"a repair inside strings": {
			dropsTrailingCommas, "wrong-arguments: 1 call; a comma before a brace in an argument", true,
		},
		"float64": {
			roundsIntegers, "wrong-arguments: 1 call; an integer above 2^53 among the arguments", true,
		},
		"a cache of results": {cachesResults, "lost-call: 2 calls in one reply; the same call again", true},
		"no memory": {
			func(job *spec.Job) { job.Remember = false },
			"lost-history: 1 call; an answer and a further prompt after results", true,
		},
		"a retry that runs a tool again": {retriesWithTheTool, "repeated-call: 1 call; a 500 after results", true},
		"blank chunks": {
			skipsBlankChunks, "lost-text: 1 call; two words before calls; chunks of one character", false,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := huntToFirstFind(t, planted.bug, Plan{})
			require.Equal(t, []string{planted.want}, summaries(result))
			find := result.Finds[0]
			t.Logf("first in run %d", find.Run)
			assert.Equal(t, planted.bothModes, find.BothModes)
			assert.Equal(t, record.Silent, find.Verdict)
			assert.True(t, find.Minimal)
		})
	}
}

// answersInReverse sends the results of a reply last first. That does no harm where they have ids.
func answersInReverse(job *spec.Job) {
	next := job.HTTPClient.Transport
	job.HTTPClient = &http.Client{Transport: transportFunc(func(r *http.Request) (*http.Response, error) {
		var body map[string]json.RawMessage
		var turns []struct {
			Role  string            `json:"role"`
			Parts []json.RawMessage `json:"parts"`
		}
		_ = json.NewDecoder(r.Body).Decode(&body)
		_ = json.Unmarshal(body["contents"], &turns)
		for _, turn := range turns {
			if turn.Role == "user" {
				slices.Reverse(turn.Parts)
			}
		}
		body["contents"], _ = json.Marshal(turns)
		data, _ := json.Marshal(body)
		r = r.Clone(r.Context())
		r.Body, r.ContentLength, r.GetBody = io.NopCloser(bytes.NewReader(data)), int64(len(data)), nil
		return next.RoundTrip(r)
	})}
}

func TestPlantedBugsAreFoundOnGeminiAndConverse(t *testing.T) {
	converse, _ := apis.Named(spec.Converse)
	skipsBlankFrames := rereadsReplies(func(body io.Reader) []byte {
		frames, _ := io.ReadAll(body)
		text := bytes.ReplaceAll(converse.Info().Text(frames), []byte(`{"text":" "}`), []byte(`{"text":""}`))
		return converse.Info().Bytes(text)
	})
	for _, planted := range []struct {
		api  string
		bug  bug
		want string
	}{
		{spec.Gemini, spoilsSecondCall, "wrong-arguments: 2 calls in one reply"},
		{spec.Gemini, answersInReverse, "wrong-result: 2 calls in one reply; the same tool again"},
		{spec.Converse, cachesResults, "lost-call: 2 calls in one reply; the same call again"},
		{spec.Converse, skipsBlankFrames, "lost-text: 1 call; two words before calls; chunks of one character"},
	} {
		t.Run(planted.api+" "+planted.want, func(t *testing.T) {
			t.Parallel()
			api, _ := apis.Named(planted.api)
			result := huntToFirstFind(t, planted.bug, Plan{Selection: selection.Selection{APIs: []wire.API{api}}})
			require.Equal(t, []string{planted.want}, summaries(result))
			t.Logf("first in run %d", result.Finds[0].Run)
		})
	}
}

func TestAFrequentFailureHidesNoRareOneWithTheSameCode(t *testing.T) {
	t.Parallel()
	result := huntOn(t, loopWith(t, spoilsSecondCall, roundsIntegers), Plan{Seed: 1, Runs: 150})
	assert.ElementsMatch(t, []string{
		"wrong-arguments: 2 calls in one reply",
		"wrong-arguments: 2 calls in 2 replies",
		"wrong-arguments: 1 call; an integer above 2^53 among the arguments",
	}, summaries(result))
	tally := result.Paths[0]
	assert.Greater(t, tally.Failed, 15)
	assert.Less(t, tally.ShrinkRuns, 150, "a known failure is not shrunk again")
}

func TestTheSameSeedGivesTheSameFinds(t *testing.T) {
	t.Parallel()
	path := loopWith(t, spoilsSecondCall)
	first := huntOn(t, path, Plan{Seed: 5, Runs: 6})
	require.NotEmpty(t, first.Finds)
	assert.Equal(t, first, huntOn(t, path, Plan{Seed: 5, Runs: 6}))
	assert.NotEqual(t, first.Paths, huntOn(t, path, Plan{Seed: 6, Runs: 6}).Paths)
}

func TestAFailureThatDoesNotRepeatIsNoFind(t *testing.T) {
	t.Parallel()
	for _, failures := range []int64{1, 2} {
		var runs atomic.Int64
		atFirst := func(job *spec.Job) {
			if runs.Add(1) <= failures {
				rereadsReplies(func(io.Reader) []byte { return nil })(job)
			}
		}
		result := huntOn(t, loopWith(t, atFirst), Plan{Seed: 1, Runs: 3})
		assert.Empty(t, result.Finds)
		assert.Equal(t, 1, result.Paths[0].Unrepeatable)
	}
}

func TestAnInterruptedHuntKeepsAFindThatIsHalfShrunk(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs := 0
	failsAndInterrupts := func(job *spec.Job) {
		rereadsReplies(func(io.Reader) []byte { return nil })(job)
		if runs++; runs == 4 {
			cancel()
		}
	}
	result, err := huntWith(ctx, t, Plan{
		Seed: 1, Runs: 100, Selection: selection.Selection{Paths: []driver.Path{loopWith(t, failsAndInterrupts)}},
	})
	require.ErrorIs(t, err, context.Canceled)
	assert.True(t, result.Interrupted)
	require.Len(t, result.Finds, 1)
	assert.False(t, result.Finds[0].Minimal)
	assert.NotEmpty(t, result.Finds[0].Detail)
}

func TestLikeAddsAProvidersDialects(t *testing.T) {
	t.Parallel()
	// It takes a comment line for an event.
	path := loopWith(t, rereadsReplies(func(body io.Reader) []byte {
		events, _ := io.ReadAll(body)
		return bytes.ReplaceAll(events, []byte("\n: "), []byte("\ndata: "))
	}))
	assert.Empty(t, huntOn(t, path, Plan{Seed: 1, Runs: 30}).Finds)
	assert.Equal(t, []string{"gave-up: 0 calls; sse-comments"},
		summaries(huntOn(t, path, Plan{Seed: 1, Runs: 30, Selection: selection.Selection{Like: "OpenRouter"}})))
	assert.Empty(t, huntOn(t, path, Plan{
		Seed: 1, Runs: 30, Selection: selection.Selection{Like: "OpenRouter", Stream: new(false)},
	}).Finds)
}

func TestHardenedIsClean(t *testing.T) {
	for like, runs := range map[string]int{"": 20, "gemini": 8, "huggingface": 8, "vllm": 8} {
		t.Run("like "+like, func(t *testing.T) {
			t.Parallel()
			requireClean(t, Plan{Seed: 1, Runs: runs, Selection: selection.Selection{Like: like}})
		})
	}
}

func requireClean(t *testing.T, plan Plan) {
	path := driver.Linked(hardened.Path)
	defer path.Close()
	result := huntOn(t, path, plan)
	require.Empty(t, summaries(result))
	require.Len(t, result.Paths, max(len(plan.APIs), 1))
	for _, tally := range result.Paths {
		require.Equal(t, plan.Runs, tally.Runs)
		require.Zero(t, tally.Failed)
	}
}

func TestHardenedIsCleanInTheOtherAPIs(t *testing.T) {
	t.Parallel()
	requireClean(t, Plan{Seed: 1, Runs: 10, Selection: selection.Selection{APIs: apis.All[1:]}})
}

func TestTextThatLooksLikeAnAPIsOwnEventIsTried(t *testing.T) {
	t.Parallel()
	// It takes a JSON reply for a broken stream if the name of the last event stands anywhere in it.
	stopsEarly := rereadsReplies(func(body io.Reader) []byte {
		reply, _ := io.ReadAll(body)
		if !wire.IsStream(reply) && bytes.Contains(reply, []byte("message_stop")) {
			return nil
		}
		return reply
	})
	messages, _ := apis.Named(spec.Messages)
	result := huntToFirstFind(t, stopsEarly, Plan{
		Selection: selection.Selection{APIs: []wire.API{messages}, Stream: new(false)},
	})
	require.NotEmpty(t, result.Finds)
	require.NoError(t, result.Save(t.TempDir()))
	find := result.Finds[0]
	assert.Contains(t, find.Needs[1], `"message_stop"`)
	assert.Equal(t, spec.Messages, find.API)
	assert.Contains(t, find.Again, "--api messages")
	saved, err := scenario.Find(find.File)
	require.NoError(t, err)
	assert.Equal(t, []string{spec.Messages}, saved.APIs)
}

func TestAPathThatLacksAnAPIIsLeftOutUnlessNamed(t *testing.T) {
	t.Parallel()
	path := driver.Linked(spec.Path{Name: "chat-only", Agent: hardened.Path.Agent})
	defer path.Close()
	assert.Len(t, huntOn(t, path, Plan{Runs: 1, Selection: selection.Selection{APIs: apis.All}}).Paths, 1)
	tallies := huntOn(t, path, Plan{Runs: 1, Selection: selection.Selection{APIs: apis.All, NamedPaths: true}}).Paths
	require.Len(t, tallies, len(apis.All))
	assert.Equal(t, []int{1, 0}, []int{tallies[0].Runs, tallies[1].Runs})
	assert.Contains(t, tallies[1].Skipped, "does not speak")
}
