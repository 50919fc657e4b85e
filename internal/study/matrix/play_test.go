package matrix

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/apis"
)

// A stuck is a path that hangs before its first request: always, or only while it loads.
type stuck struct {
	driver.Path
	driver.Instance
	runs   *atomic.Int64
	always bool
}

func (s stuck) Open(ctx context.Context) (_ driver.Instance, err error) {
	s.Instance, err = s.Path.Open(ctx)
	return s, err
}

func (s stuck) Run(ctx context.Context, job host.Job) host.Outcome {
	if loading := s.runs.Add(1) == 1; s.always || loading && job.TimeoutMS < int(firstRequestTimeout.Milliseconds()) {
		return host.Outcome{Hung: true}
	}
	return s.Instance.Run(ctx, job)
}

func playStuck(t *testing.T, always bool) (verdicts []record.Verdict, runs int64) {
	t.Helper()
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	path := stuck{Path: driver.Linked(hardened.Path), runs: &atomic.Int64{}, always: always}
	defer path.Close()
	scenarios, err := scenario.Select([]string{"plain-answer", "parallel-calls-plain"}, "")
	require.NoError(t, err)
	result, err := Run(t.Context(), l, Plan{
		Selection: selection.Selection{Scenarios: scenarios, APIs: apis.All[:1], Paths: []driver.Path{path}},
	})
	require.NoError(t, err)
	for _, c := range result.Cells {
		verdicts = append(verdicts, c.Verdict)
	}
	return verdicts, path.runs.Load()
}

func TestASlowStartIsNoHang(t *testing.T) {
	verdicts, _ := playStuck(t, false)
	assert.Equal(t, slices.Repeat([]record.Verdict{record.Pass}, 4), verdicts)
}

func TestAPathThatNeverAsksIsPlayedOnce(t *testing.T) {
	verdicts, runs := playStuck(t, true)
	assert.Equal(t, []record.Verdict{record.Hang, record.Hang, record.Skip, record.Skip}, verdicts)
	assert.EqualValues(t, 1, runs)
}
