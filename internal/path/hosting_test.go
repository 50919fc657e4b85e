// One conformance test for every way of hosting a path. The same agent, which does what its
// prompt names, stands here for linked paths and in each plumbing's testdata for the others.
package path_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/fs"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/spec"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "worker" {
		driver.Main(linkedPath)
	}
	host.WatchDefaultTransport()
	os.Exit(m.Run())
}

// A quietError does not repeat its cause in its text.
type quietError struct{ cause error }

func (quietError) Error() string   { return "outer" }
func (e quietError) Unwrap() error { return e.cause }

var builds atomic.Int64

var linkedPath = spec.Path{Name: "test", Agent: spec.BuildFunc(func(_ context.Context, job spec.Job) (spec.Ask, error) {
	builds.Add(1)
	return func(ctx context.Context, prompt string) (spec.Result, error) { return act(ctx, job, prompt) }, nil
})}

func act(ctx context.Context, job spec.Job, prompt string) (result spec.Result, err error) {
	switch prompt {
	case "builds":
		result.Answer = fmt.Sprint(builds.Load())
	case "tools":
		var outputs []string
		for _, tool := range job.Tools {
			output, err := tool.Call(ctx, "{}")
			if err != nil {
				output = err.Error()
			}
			outputs = append(outputs, output)
		}
		result.Answer = strings.Join(outputs, "|")
	case "get":
		result.Answer, err = get(ctx, job.Model)
	case "get plainly":
		_, err = get(context.Background(), job.Model)
	case "settings":
		result.Answer = fmt.Sprint(*job.Seed)
	case "fail":
		job.Trace(spec.Step{Kind: spec.ModelStep})
		result.Usage, err = &spec.Usage{Input: 1, Output: 2}, quietError{errors.New("inner")}
	case "pause":
		result.Waiting = []spec.Call{{ID: "7", Name: "pay", Arguments: `{"euros":12}`}}
	case "":
		var decided []byte
		decided, err = json.Marshal([]any{builds.Load(), job.Decisions()})
		result.Answer = string(decided)
	case "leak":
		panic("late")
	}
	return result, err
}

// get bypasses the job's client, as some frameworks do.
func get(ctx context.Context, url string) (string, error) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

var hosts = map[string]func(t *testing.T) driver.Path{
	"linked": func(*testing.T) driver.Path { return driver.Linked(linkedPath) },
	"linked in its own process": func(*testing.T) driver.Path {
		return worker.NewPool("test", 1, os.Args[0], "worker")
	},
	"Go": func(t *testing.T) driver.Path {
		program := filepath.Join(t.TempDir(), "path.exe")
		output, err := exec.Command("go", "build", "-C", plumbing("go"), "-o", program, "./testdata/path").
			CombinedOutput()
		require.NoError(t, err, string(output))
		return worker.NewPool("test", 1, program)
	},
	"JS": func(t *testing.T) driver.Path {
		testenv.Slow(t)
		if _, err := exec.LookPath("node"); err != nil {
			testenv.Need(t, "it needs Node.js")
		}
		folder := fs.NewDir(t, "path",
			fs.WithDir("node_modules", fs.WithDir("fake", fs.WithFile("package.json", `{"version":"1"}`))))
		return worker.NewPool("test", 1, "node", filepath.Join(plumbing("js"), "testdata", "path.mjs"),
			"file://"+filepath.ToSlash(folder.Join("path.mjs")), "build")
	},
	"Python": func(t *testing.T) driver.Path {
		testenv.Slow(t)
		if exec.Command("python3", "-c", "import sys; assert sys.version_info >= (3, 11)").Run() != nil {
			testenv.Need(t, "it needs Python 3.11 or later, as python3")
		}
		return worker.NewPool("test", 1, "python3", "-B", "-c",
			"import runpy, sys; sys.path[:0] = sys.argv[1:]; runpy.run_path(sys.argv[2] + '/path.py')",
			plumbing("python"), filepath.Join(plumbing("python"), "testdata"))
	},
}

func plumbing(language string) string {
	return filepath.Join(testenv.Root(), "framework", "plumbing", language)
}

func TestEveryHost(t *testing.T) {
	for name, open := range hosts {
		t.Run(name, func(t *testing.T) {
			path := open(t)
			defer path.Close()
			conform(t, path, name)
		})
	}
}

func conform(t *testing.T, path driver.Path, where string) {
	sharesProcess := where == "linked"
	stalled, meeting := make(chan struct{}, 1), make(chan struct{})
	var met atomic.Bool
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/stall" {
			stalled <- struct{}{}
			<-r.Context().Done()
		}
		if r.URL.Path == "/meet" {
			select {
			case meeting <- struct{}{}:
			case <-meeting:
				met.Store(true)
			case <-time.After(10 * time.Second):
			}
		}
		_, _ = io.WriteString(w, "hello")
	}))
	defer provider.Close()
	var reached atomic.Int64
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer elsewhere.Close()
	run := func(ctx context.Context, job host.Job) host.Outcome {
		instance, err := path.Open(ctx)
		require.NoError(t, err)
		defer instance.Release()
		job.BaseURL = provider.URL + "/v1"
		return instance.Run(ctx, job)
	}
	ask := func(prompt, url string) host.Outcome {
		return run(t.Context(), host.Job{Job: spec.Job{Prompt: prompt, Model: url}})
	}

	t.Run("tools answer, fail or are canned", func(t *testing.T) {
		tools := &scenario.Scenario{Tools: []scenario.Tool{
			{Tool: spec.Tool{Name: "a"}, Result: "one"}, {Tool: spec.Tool{Name: "b"}, Error: "two"},
			{Tool: spec.Tool{Name: "c"}},
		}}
		outcome := run(t.Context(), host.Job{
			Job: spec.Job{Prompt: "tools", Tools: tools.ToolsOr(nil)}, Canned: map[string]string{"c": "three"},
		})
		assert.Equal(t, "one|two|three", outcome.Answer)
		assert.Positive(t, outcome.NS.Tools)
	})
	t.Run("settings arrive", func(t *testing.T) {
		assert.Equal(t, "41", run(t.Context(), host.Job{
			Job: spec.Job{Prompt: "settings", Settings: spec.Settings{Seed: new(int64(41))}},
		}).Answer)
	})
	t.Run("a build is kept until the job changes or a run fails", func(t *testing.T) {
		first := ask("builds", "a")
		assert.Positive(t, first.NS.Setup)
		assert.Zero(t, ask("tools", "a").NS.Setup)
		again := ask("builds", "a")
		assert.Equal(t, first.Answer, again.Answer)
		assert.Zero(t, again.NS.Setup)

		changed := ask("builds", "b")
		assert.NotEqual(t, first.Answer, changed.Answer)
		assert.Positive(t, changed.NS.Setup)

		assert.Len(t, ask("fail", "b").Trace, 1, "a kept build reports to the run in progress")
		afterFailure := ask("builds", "b")
		assert.NotEqual(t, changed.Answer, afterFailure.Answer)
		assert.Positive(t, afterFailure.NS.Setup)
		assert.Empty(t, afterFailure.Trace)
		assert.Nil(t, afterFailure.Usage)
	})
	t.Run("a kept build calls the tools of the run in progress", func(t *testing.T) {
		for i, result := range []string{"first", "second"} {
			tools := &scenario.Scenario{Tools: []scenario.Tool{{Tool: spec.Tool{Name: "a"}, Result: result}}}
			outcome := run(t.Context(), host.Job{Job: spec.Job{Prompt: "tools", Tools: tools.ToolsOr(nil)}})
			assert.Equal(t, result, outcome.Answer)
			assert.Equal(t, i == 0, outcome.NS.Setup > 0)
		}
	})
	t.Run("an error has its cause, its class and what was known", func(t *testing.T) {
		outcome := ask("fail", "")
		assert.Equal(t, "outer: inner", outcome.Error)
		assert.Regexp(t, "quietError|RangeError|ValueError", outcome.ErrorClass)
		assert.Equal(t, &spec.Usage{Input: 1, Output: 2}, outcome.Usage)
		assert.Len(t, outcome.Trace, 1)
	})
	t.Run("a pause lists its calls, and the same build gets the decisions", func(t *testing.T) {
		instance, err := path.Open(t.Context())
		require.NoError(t, err)
		defer instance.Release()
		converse := func(prompt string, decided ...spec.Decision) host.Outcome {
			job := spec.Job{BaseURL: provider.URL, Prompt: prompt, Remember: true, Gated: []string{"pay"}}
			return instance.Run(t.Context(), host.Job{Job: job, Decided: decided})
		}
		built, waiting := converse("builds").Answer, converse("pause").Waiting
		require.Len(t, waiting, 1)
		assert.Equal(t, []string{"7", "pay"}, []string{waiting[0].ID, waiting[0].Name})
		assert.JSONEq(t, `{"euros":12}`, waiting[0].Arguments)

		for _, decided := range [][]spec.Decision{
			{{Call: waiting[0], Reason: "No."}}, {{Call: waiting[0], Approved: true}},
		} {
			var count json.Number
			var got []spec.Decision
			outcome := converse("", decided...)
			require.NoError(t, json.Unmarshal([]byte(outcome.Answer), &[]any{&count, &got}), outcome.Error)
			assert.Equal(t, built, count.String())
			assert.Equal(t, decided, got)
			assert.Empty(t, outcome.Waiting)
		}
	})
	t.Run("one build serves two users at once, and each gets its own outcome", func(t *testing.T) {
		outcome := run(t.Context(), host.Job{
			Job: spec.Job{Prompt: "get", Model: provider.URL + "/meet"}, Beside: "get plainly",
		})
		assert.Equal(t, "hello", outcome.Answer, outcome.Error)
		assert.True(t, met.Load(), "the second was asked only after the first")

		before := ask("builds", "before").Answer
		outcome = run(t.Context(), host.Job{Job: spec.Job{Prompt: "builds"}, Beside: "fail"})
		require.NotNil(t, outcome.Beside)
		assert.Equal(t, []string{"", "outer: inner"}, []string{outcome.Error, outcome.Beside.Error})
		count, err := strconv.Atoi(before)
		require.NoError(t, err)
		assert.Equal(t, strconv.Itoa(count+1), outcome.Answer)
	})
	t.Run("a panic is a crash", func(t *testing.T) { assert.Contains(t, ask("leak", "").Panic, "late") })
	t.Run("the default client reaches the provider", func(t *testing.T) {
		outcome := ask("get", provider.URL)
		assert.Equal(t, "hello", outcome.Answer)
		assert.Empty(t, outcome.Outside)
		assert.Empty(t, outcome.OutsideDoubt)
	})
	t.Run("the default client reaches nothing else", func(t *testing.T) {
		refused := elsewhere.URL + "/x"
		if where == "Python" { // It guards sockets, which know no URL.
			refused = elsewhere.Listener.Addr().String()
		}
		assert.Equal(t, []string{refused}, ask("get", elsewhere.URL+"/x").Outside)
		assert.Zero(t, reached.Load())
	})
	t.Run("a request without the run's context is noticed", func(t *testing.T) {
		// In a shared process it may be someone else's, so it is neither refused nor held against the path.
		outcome := ask("get plainly", elsewhere.URL+"/x")
		assert.Equal(t, sharesProcess, outcome.OutsideDoubt != "")
		assert.Equal(t, sharesProcess, len(outcome.Outside) == 0)
	})
	t.Run("the end of the context ends a request", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		go func() { <-stalled; cancel() }()
		outcome := run(ctx, host.Job{Job: spec.Job{Prompt: "get", Model: provider.URL + "/stall"}})
		assert.False(t, outcome.Hung)
		assert.NotEmpty(t, outcome.Error)
	})
}
