package relaytest_test

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/relaytest"
	"github.com/relay/relay/spec"
)

// loop is a correct agent with the given limit of model calls.
func loop(stream bool, limit int) relaytest.Agent { return loopIn(spec.Chat, stream, limit) }

func loopIn(api string, stream bool, limit int) relaytest.Agent {
	return func(ctx context.Context, job relaytest.Job) (string, error) {
		given := spec.Job{
			Settings: spec.Settings{MaxModelCalls: limit}, API: api, BaseURL: job.BaseURL, APIKey: job.APIKey,
			Model: job.Model, Prompt: job.Prompt, Stream: stream, HTTPClient: http.DefaultClient,
			Trace: func(spec.Step) {},
		}
		for _, tool := range job.Tools {
			given.Tools = append(given.Tools, spec.Tool(tool))
		}
		result, err := hardened.Path.Agent.Run(ctx, given)
		return result.Answer, err
	}
}

var correct = loop(true, 5)

type toolCall = func(context.Context, string) (string, error)

// around is the correct agent with a fault around each tool.
func around(fault func(call toolCall) toolCall) relaytest.Agent {
	return func(ctx context.Context, job relaytest.Job) (string, error) {
		for i, tool := range job.Tools {
			job.Tools[i].Call = fault(tool.Call)
		}
		return correct(ctx, job)
	}
}

var runsTwice = around(func(call toolCall) toolCall {
	return func(ctx context.Context, arguments string) (string, error) {
		_, _ = call(ctx, arguments)
		return call(ctx, arguments)
	}
})

func swallows(ctx context.Context, job relaytest.Job) (string, error) {
	answer, _ := correct(ctx, job)
	return answer, nil
}

func TestCorrectAgent(t *testing.T) {
	t.Run("streamed", func(t *testing.T) { relaytest.Run(t, loop(true, 30), relaytest.FailOnLoud()) })
	t.Run("JSON", func(t *testing.T) { relaytest.Run(t, loop(false, 30), relaytest.FailOnLoud()) })
}

func TestFollowsTheAgentsAPI(t *testing.T) {
	for _, api := range []string{spec.Responses, spec.Messages} {
		agent := loopIn(api, true, 30)
		t.Run(api, func(t *testing.T) {
			relaytest.Run(t, agent, relaytest.FailOnLoud())
		})
		assert.ErrorContains(t, relaytest.Check(t.Context(), agent, relaytest.Scenarios("index-missing")),
			"nothing was graded")

		err := relaytest.Check(t.Context(), func(ctx context.Context, job relaytest.Job) (string, error) {
			answer, _ := agent(ctx, job)
			return answer, nil
		})
		assert.Regexp(t, "(?m)^"+api+`-\S+: silent`, err)
	}
}

func TestCheckCatches(t *testing.T) {
	skipsTheClock := around(func(call toolCall) toolCall {
		return func(ctx context.Context, arguments string) (string, error) {
			if arguments == "{}" {
				return "noon", nil
			}
			return call(ctx, arguments)
		}
	})
	panics := around(func(toolCall) toolCall { return func(context.Context, string) (string, error) { panic("boom") } })
	for _, c := range []struct {
		agent          relaytest.Agent
		scenario, want string
	}{
		{runsTwice, "one-call", "repeated-call"},
		{skipsTheClock, "parallel-calls-plain", "lost-call"},
		{swallows, "error-in-stream", "swallowed-error"},
		{swallows, "never-stops", "turn-limit"},
		{panics, "one-call", "panic: boom"},
	} {
		err := relaytest.Check(t.Context(), c.agent, relaytest.Scenarios(c.scenario))
		assert.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, "fix: ")
	}
}

func TestWatchdog(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	release := make(chan struct{})
	defer close(release)
	deaf := func(ctx context.Context, job relaytest.Job) (string, error) {
		answer, err := correct(ctx, job)
		if err != nil {
			<-release
		}
		return answer, err
	}
	assert.ErrorContains(t, relaytest.Check(t.Context(), deaf, relaytest.Scenarios("stall")), "stall: hang")
}

func TestWhatCannotBeToldIsNotGraded(t *testing.T) {
	t.Parallel()
	retries := func(ctx context.Context, job relaytest.Job) (string, error) {
		answer, err := correct(ctx, job)
		if err != nil {
			<-ctx.Done()
		}
		return answer, errors.Join(ctx.Err())
	}
	assert.ErrorContains(t, relaytest.Check(t.Context(), retries, relaytest.Scenarios("http-500"),
		relaytest.Timeout(3*time.Second)), "nothing was graded")
	assert.ErrorContains(t, relaytest.Check(t.Context(), loop(true, 1000), relaytest.Scenarios("never-stops")),
		"hang\nturn-limit", "as under grade")
}

func TestKnownFailuresAndLoud(t *testing.T) {
	one, known := relaytest.Scenarios("one-call"), relaytest.KnownFailures("one-call")
	assert.NoError(t, relaytest.Check(t.Context(), runsTwice, one, known))
	assert.ErrorContains(t, relaytest.Check(t.Context(), correct, one, known), "remove it from KnownFailures")
	assert.NoError(t, relaytest.Check(t.Context(), loop(true, 1), one))
	assert.ErrorContains(t, relaytest.Check(t.Context(), loop(true, 1), one, relaytest.FailOnLoud()), "gave-up")
}

func TestMistakesInTheSetUp(t *testing.T) {
	offline := func(context.Context, relaytest.Job) (string, error) { return "", errors.New("no key") }
	toolless := func(ctx context.Context, job relaytest.Job) (string, error) {
		job.Tools = nil
		return correct(ctx, job)
	}
	for want, err := range map[string]error{
		"Its error: no key":       relaytest.Check(t.Context(), offline),
		"hand it job.Tools":       relaytest.Check(t.Context(), toolless),
		"is nil":                  relaytest.Check(t.Context(), nil),
		`did you mean "one-call"`: relaytest.Check(t.Context(), correct, relaytest.KnownFailures("one-cal")),
		`did you mean "ollama"`:   relaytest.Check(t.Context(), correct, relaytest.Like("olama")),
		"too short":               relaytest.Check(t.Context(), correct, relaytest.Timeout(20)),
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestRunFailsOnlyTheScenarioAtFault(t *testing.T) {
	if os.Getenv("RELAYTEST_CHILD") != "" {
		relaytest.Run(t, runsTwice, relaytest.Scenarios("plain-answer", "one-call"))
		return
	}
	child := exec.Command(os.Args[0], "-test.v", "-test.run", t.Name())
	child.Env = append(os.Environ(), "RELAYTEST_CHILD=1")
	output, err := child.CombinedOutput()
	require.Error(t, err)
	for _, want := range []string{
		"--- PASS: " + t.Name() + "/plain-answer", "--- FAIL: " + t.Name() + "/one-call",
		"go test -run '^" + t.Name() + "$/^one-call$'",
	} {
		assert.Contains(t, string(output), want)
	}
}

func TestImportsNoFramework(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", ".",
		"../stubprovider").Output()
	require.NoError(t, err)
	require.Contains(t, string(output), "relay/internal/judge")
	for path := range strings.FieldsSeq(string(output)) {
		assert.Regexp(t, `^(github.com/relay/relay/|go.yaml.in/|golang.org/x/|`+
			`github.com/google/(jsonschema-go/|uuid$)|github.com/agnivade/levenshtein$|github.com/aws/)`, path)
		assert.NotRegexp(t, `relay/(framework|handrolled|internal/path/paths)|aws-sdk-go-v2/(config|service)`, path)
	}
}

func TestAnyScenarioFailsByDefaultAndTheErrorHasTheLineThatAcceptsIt(t *testing.T) {
	losesDefinitions := func(ctx context.Context, job relaytest.Job) (string, error) {
		for i, tool := range job.Tools {
			job.Tools[i].Parameters = bytes.Replace(tool.Parameters, []byte(`"$defs"`), []byte(`"lost"`), 1)
		}
		return correct(ctx, job)
	}
	err := relaytest.Check(t.Context(), losesDefinitions)
	require.ErrorContains(t, err, "wrong-schema")
	assert.ErrorContains(t, err, `relaytest.KnownFailures("schema-with-defs"),`)
	assert.NoError(t, relaytest.Check(t.Context(), losesDefinitions, relaytest.KnownFailures("schema-with-defs")))
}

func TestFollowUpsAreSkippedWithoutAMemory(t *testing.T) {
	assert.ErrorContains(t, relaytest.Check(t.Context(), correct, relaytest.Scenarios("follow-up")),
		"every scenario was skipped")
}

func TestWorkBehindTheReturnOfACancelledPromptIsSeen(t *testing.T) {
	t.Parallel()
	converse := func(job relaytest.Job) func(context.Context, string) (string, error) {
		return func(ctx context.Context, prompt string) (string, error) {
			job.Prompt = prompt
			context.AfterFunc(ctx, func() {
				if errors.Is(context.Cause(ctx), context.Canceled) {
					time.Sleep(20 * time.Millisecond)
					_, _ = job.Tools[0].Call(context.Background(), `{"expression":"7 * 8"}`)
				}
			})
			return correct(ctx, job)
		}
	}
	file := filepath.Join(t.TempDir(), "cancel.yaml")
	require.NoError(t,
		os.WriteFile(file, []byte("script: one-call\ncancel: {turn: 1}\nthen: [{prompt: Go on.}]"), 0o600))
	assert.ErrorContains(t,
		relaytest.Check(t.Context(), correct, relaytest.FollowUps(converse), relaytest.Scenarios(file)),
		"ran-after-cancel")
}
