package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func newLab(t *testing.T) *lab.Lab {
	l, err := lab.New()
	require.NoError(t, err)
	t.Cleanup(l.Close)
	return l
}

var plain = handrolled.Path.Agent.Run

func pathOf(t *testing.T, name string, agent spec.AgentFunc) driver.Path {
	described := handrolled.Path
	described.Name, described.Agent = name, agent
	path := driver.Linked(described)
	t.Cleanup(path.Close)
	return path
}

// clocked is a path whose own clock says what the test wants, so that no test depends on speed.
type clocked struct {
	driver.Path
	driver.Instance
	ns      func(host.Job) int64
	streams bool
}

func clockedPath(t *testing.T, name string, ns func(host.Job) int64) *clocked {
	path := pathOf(t, name, plain)
	instance, err := path.Open(t.Context())
	require.NoError(t, err)
	return &clocked{Path: path, Instance: instance, ns: ns}
}

func always(ns int64) func(host.Job) int64 { return func(host.Job) int64 { return ns } }

func (c *clocked) Open(context.Context) (driver.Instance, error) { return c, nil }

func (c *clocked) Info() record.PathInfo {
	info := c.Path.Info()
	info.AlwaysStreams = c.streams
	return info
}

func (c *clocked) Run(ctx context.Context, job host.Job) host.Outcome {
	outcome := c.Instance.Run(ctx, job)
	outcome.NS.Total = c.ns(job)
	return outcome
}

func (c *clocked) Floor(ctx context.Context, url string, bodies []string) host.Outcome {
	outcome := c.Instance.Floor(ctx, url, bodies)
	outcome.NS.Total = 100_000
	return outcome
}

func TestOnlyAnAgentThatHasAnsweredBeforeIsTimed(t *testing.T) {
	var asked int
	described := handrolled.Path
	described.Agent = spec.BuildFunc(func(_ context.Context, job spec.Job) (spec.Ask, error) {
		asked = 0
		return func(ctx context.Context, prompt string) (spec.Result, error) {
			asked, job.Prompt = asked+1, prompt
			return plain(ctx, job)
		}, nil
	})
	path := driver.Linked(described)
	defer path.Close()
	instance, err := path.Open(t.Context())
	require.NoError(t, err)
	slowAtFirst := func(host.Job) int64 { return map[bool]int64{true: 9_000_000, false: 200_000}[asked == 1] }
	s := &session{lab: newLab(t), api: apis.Default}
	task, err := scenario.Find("one-call")
	require.NoError(t, err)
	work, err := s.prebuild(t.Context(), task, false)
	require.NoError(t, err)
	defer work.close()

	e := &subject{runner: &runner{path: &clocked{Path: path, Instance: instance, ns: slowAtFirst}}, work: work}
	assert.Equal(t, []float64{200, 200, 200}, e.timings(t.Context(), 3))
	assert.NoError(t, e.err)
}

func TestRowsAreSetAgainstTheFloorAndTheBaseline(t *testing.T) {
	streaming := clockedPath(t, "streaming", always(200_000))
	streaming.streams = true
	result, err := Run(t.Context(), newLab(t), Plan{Samples: 6, Selection: selection.Selection{Paths: []driver.Path{
		clockedPath(t, "first", always(200_000)), clockedPath(t, "slow", always(600_000)), streaming,
	}}})
	require.NoError(t, err)

	var shown []string
	for _, row := range result.Rows {
		against := cmp.Or(row.VsBaseline, &Difference{})
		shown = append(shown, fmt.Sprint(row.Path, " ", record.ModeName(row.Stream), " ", *row.MedianUS, *row.VsFloor,
			against.Ratio, against.Significant))
		assert.True(t, row.FloorDiffers)
		assert.Greater(t, row.BytesSent, 4*row.TokensSent)
		assert.Greater(t, row.TokensSent, 500)
	}
	assert.Equal(t, []string{
		"first JSON 200 2 0 false", "first streamed 200 2 0 false", "slow JSON 600 6 3 true",
		"slow streamed 600 6 3 true", "streaming streamed 200 2 1 false",
	}, shown)
}

func TestWarmUpIsNotTimedAndSamplesInterleave(t *testing.T) {
	var order []string
	path := func(name string) driver.Path {
		runs := 0
		return clockedPath(t, name, func(host.Job) int64 {
			if runs++; runs <= 7 {
				return 1e9
			}
			order = append(order, name)
			return 1000
		})
	}
	result, err := Run(t.Context(), newLab(t), Plan{
		Warmup: 7, Samples: 4, Selection: selection.Selection{
			Stream: new(false), Paths: []driver.Path{path("a"), path("b")},
		},
	})
	require.NoError(t, err)
	assert.Equal(t, []float64{1, 1, 1, 1}, result.Rows[0].SamplesUS)
	for round := range slices.Chunk(order, 2*burst) {
		assert.Contains(t, []string{"aaaaabbbbb", "bbbbbaaaaa"}, strings.Join(round, ""))
	}
}

func TestAPathThatDoesLessIsNotTimed(t *testing.T) {
	var runs atomic.Int64
	for reason, agent := range map[string]spec.AgentFunc{
		"it sent 0 requests, not 3": func(context.Context, spec.Job) (spec.Result, error) {
			return spec.Result{Answer: "The numbers add up to 54."}, nil
		},
		"it sent 4 requests, not 3": func(ctx context.Context, job spec.Job) (spec.Result, error) {
			defer func() { _, _ = plain(ctx, job) }()
			return plain(ctx, job)
		},
		"it returned 1 of 2 tool results": func(ctx context.Context, job spec.Job) (spec.Result, error) {
			job.Tools[0].Call = func(context.Context, string) (string, error) { return "", nil }
			return plain(ctx, job)
		},
		"its answer is not what the model said": func(ctx context.Context, job spec.Job) (spec.Result, error) {
			result, err := plain(ctx, job)
			result.Answer = result.Answer[:5]
			return result, err
		},
		"it failed: only once": func(ctx context.Context, job spec.Job) (spec.Result, error) {
			if runs.Add(1) == 7 {
				return spec.Result{}, errors.New("only once")
			}
			return plain(ctx, job)
		},
		"it crashed: panic: boom": func(context.Context, spec.Job) (spec.Result, error) { panic("boom") },
	} {
		t.Run(reason, func(t *testing.T) {
			plan := Plan{
				Samples: 2, Selection: selection.Selection{
					Stream: new(false), Paths: []driver.Path{pathOf(t, "less", agent), pathOf(t, "whole", plain)},
				},
			}
			result, err := Run(t.Context(), newLab(t), plan)
			require.NoError(t, err)
			assert.Contains(t, result.Rows[0].NotComparable, reason)
			assert.Nil(t, result.Rows[0].MedianUS)
			assert.Nil(t, result.Rows[0].VsFloor)
			assert.Empty(t, result.Rows[0].SamplesUS)
			assert.Len(t, result.Rows[1].SamplesUS, 2)
		})
	}
}

func TestNoPathDoingTheTaskIsAnError(t *testing.T) {
	lost := pathOf(t, "lost", func(context.Context, spec.Job) (spec.Result, error) {
		return spec.Result{}, http.ErrNoCookie
	})
	result, err := Run(t.Context(), newLab(t), Plan{
		Samples: 1, Selection: selection.Selection{Paths: []driver.Path{lost}},
	})
	require.ErrorIs(t, err, ErrNoAnswer)
	assert.Contains(t, result.Rows[0].NotComparable, "it failed")
}

func TestCancellingEndsTheRunAndLeavesNoFile(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	for _, stage := range []string{"warming up", "timing", "building", "silent", "growth"} {
		ctx, cancel := context.WithCancel(t.Context())
		plan := Plan{
			Samples: 1, Starts: 1, Budget: time.Minute, Build: stage == "building", Silent: stage == "silent",
			Selection: selection.Selection{Paths: []driver.Path{pathOf(t, "a", plain)}},
		}
		plan.Progress = func(doing string) {
			if strings.HasPrefix(doing, stage) {
				cancel()
			}
		}
		result, err := Run(ctx, newLab(t), plan)
		cancel()
		assert.ErrorIs(t, err, context.Canceled, stage)
		assert.Nil(t, result, stage)
	}
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}
