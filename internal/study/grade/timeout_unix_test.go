//go:build unix

package grade_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
)

const shortTimeout = 5 * time.Second

func TestStillWaitingIsSkipped(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	o := options(t, "", "stall")
	o.Timeout = shortTimeout
	got := run(t, o).Cells[0]
	assert.Equal(t, record.Skip, got.Verdict)
	assert.Contains(t, got.Reason, "still waiting")
}

func TestSlowAgentIsSkippedWithAWarning(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	o := options(t, "dawdles", "parallel-calls-plain")
	o.Timeout = shortTimeout
	result := run(t, o)
	assert.Equal(t, record.Skip, result.Cells[0].Verdict)
	assert.Contains(t, strings.Join(result.Warnings, ""), "raise --timeout")
}

func TestHangEndsTheWholeGroup(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	folder := t.TempDir()
	o := options(t, "lingers", "one-call")
	alone := *o.Scenarios[0]
	alone.Control = nil
	o.Scenarios[0], o.Timeout = &alone, shortTimeout
	o.Command = append(o.Command, "log="+filepath.Join(folder, "log"), "pid="+filepath.Join(folder, "pid"))
	assert.Equal(t, record.Hang, run(t, o).Cells[0].Verdict)

	assertEnds(t, lines(t, filepath.Join(folder, "pid"))[0])
}

func TestKillingGradeEndsTheAgentsGroup(t *testing.T) {
	t.Parallel()
	log, pid := filepath.Join(t.TempDir(), "log"), filepath.Join(t.TempDir(), "pid")
	relay := exec.Command(testenv.Relay(t),
		slices.Concat([]string{"grade"}, named, []string{"--"}, agent("lingers", "log="+log, "pid="+pid))...)
	require.NoError(t, relay.Start())
	assert.Eventually(t, func() bool { data, _ := os.ReadFile(pid); return len(data) > 0 }, 20*time.Second,
		50*time.Millisecond)
	require.NoError(t, relay.Process.Kill())
	require.Error(t, relay.Wait())
	assertEnds(t, lines(t, pid)[0])
}

func assertEnds(t *testing.T, pid string) {
	t.Helper()
	assert.Eventually(t, func() bool {
		state, err := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
		_, gone := err.(*exec.ExitError) //nolint:errorlint // Output does not wrap it
		return gone || strings.HasPrefix(strings.TrimSpace(string(state)), "Z")
	}, 20*time.Second, 50*time.Millisecond)
}
