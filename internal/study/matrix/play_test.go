package matrix

import (
	"context"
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

// A slowStarter is still loading when its time is up, unless it has the longer limit.
type slowStarter struct {
	driver.Path
	driver.Instance
}

func (s slowStarter) Open(ctx context.Context) (driver.Instance, error) {
	instance, err := s.Path.Open(ctx)
	return slowStarter{Instance: instance}, err
}

func (s slowStarter) Run(ctx context.Context, job host.Job) host.Outcome {
	if job.TimeoutMS < slowStartTimeoutMS {
		return host.Outcome{Hung: true}
	}
	return s.Instance.Run(ctx, job)
}

func TestASlowStartIsNoHang(t *testing.T) {
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	path := slowStarter{Path: driver.Linked(hardened.Path)}
	defer path.Close()
	s, err := scenario.Find("parallel-calls-plain")
	require.NoError(t, err)

	result, err := Run(t.Context(), l, Plan{
		Selection: selection.Selection{
			Scenarios: []*scenario.Scenario{s}, APIs: apis.All[:1], Paths: []driver.Path{path},
		},
	})
	require.NoError(t, err)
	require.NotEmpty(t, result.Cells)
	for _, c := range result.Cells {
		assert.Equal(t, record.Pass, c.Verdict)
	}
}
