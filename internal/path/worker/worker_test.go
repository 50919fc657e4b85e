package worker_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/spec"
)

// With arguments "worker HOW", the test binary is a path that misbehaves on prompts about the time.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "worker" {
		goleak.VerifyTestMain(m)
		return
	}
	how := os.Args[2]
	if how == "banner" {
		fmt.Println("Welcome!")
	}
	agent := spec.AgentFunc(func(ctx context.Context, job spec.Job) (spec.Result, error) {
		if strings.Contains(job.Prompt, "time") {
			misbehave(how)
		}
		if how == "pid" {
			return spec.Result{Answer: strconv.Itoa(os.Getpid())}, nil
		}
		if how == "env" {
			return spec.Result{Answer: strings.Join(os.Environ(), "\n")}, nil
		}
		return handrolled.Path.Agent.Run(ctx, job)
	})
	_ = host.Serve(host.Hello{Name: how}, agent, os.Stdin, os.Stdout)
}

func misbehave(how string) {
	switch how {
	case "exits":
		os.Exit(3)
	case "killed":
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		select {}
	case "panics":
		go panic("in a goroutine of its own")
		select {}
	case "junk":
		fmt.Println("debug: \x1b[2J")
	}
}

func TestABadRunSpoilsOneCellOnly(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	scenarios, err := scenario.Select([]string{"one-call", "no-arguments", "two-turns"}, "")
	require.NoError(t, err)
	for how, want := range map[string]string{
		"exits": "exit status 3", "killed": "its process ended", "panics": "in a goroutine of its own",
		"junk": "not relay's protocol",
	} {
		pool := worker.NewPool(how, 1, os.Args[0], "worker", how)
		result, err := matrix.Run(t.Context(), l, matrix.Plan{
			Selection: selection.Selection{Paths: []driver.Path{pool}, Scenarios: scenarios, Stream: new(true)},
		})
		pool.Close()
		require.NoError(t, err)
		var verdicts []record.Verdict
		for _, c := range result.Cells {
			verdicts = append(verdicts, c.Verdict)
		}
		assert.Equal(t, []record.Verdict{record.Pass, record.Crash, record.Pass}, verdicts, how)
		assert.Contains(t, result.Cells[1].Run.Error, want)
	}
}

func TestAProcessThatIgnoresItsDeadlineIsEnded(t *testing.T) {
	pool := worker.NewPool("deaf", 1, "sh", "-c", `echo '{"type":"hello","protocol":1}'; exec sleep 600`)
	defer pool.Close()
	instance, err := pool.Open(t.Context())
	require.NoError(t, err)
	defer instance.Release()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	// The prompt is more than a pipe holds, and nothing reads it.
	assert.True(t, instance.Run(ctx, host.Job{Job: spec.Job{Prompt: strings.Repeat("x", 1<<20)}}).Hung)
}

func TestAPathThatCannotStartSaysWhy(t *testing.T) {
	for want, command := range map[string][]string{
		`not relay's protocol: "Welcome!"`: {os.Args[0], "worker", "banner"},
		"no module named x":                {"sh", "-c", "echo no module named x >&2; exit 1"},
		"it speaks protocol 9":             {"sh", "-c", `echo '{"type":"hello","protocol":9}'`},
	} {
		pool := worker.NewPool("p", 1, command...)
		assert.False(t, pool.Info().Available)
		assert.Contains(t, pool.Info().Fix, want)
		pool.Close()
	}
}

func TestNoKeyReachesAPath(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "sk-secret")
	pool := worker.NewPool("env", 1, os.Args[0], "worker", "env")
	defer pool.Close()
	instance, err := pool.Open(t.Context())
	require.NoError(t, err)
	defer instance.Release()
	environment := instance.Run(t.Context(), host.Job{}).Answer
	assert.Contains(t, environment, "PATH=")
	assert.NotContains(t, environment, "sk-secret")
}
