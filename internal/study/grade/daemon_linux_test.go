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
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
)

// These tests are not parallel. A test that grades in this process adopts every orphan below it and ends it,
// so it would also end the daemons that these watch.

func TestNoDaemonOutlivesGrade(t *testing.T) {
	for _, jobs := range []string{"1", "2"} {
		pids := filepath.Join(t.TempDir(), "pids")
		relayGrade(t, append([]string{"--jobs", jobs}, named...), "daemons="+pids).Assert(t, icmd.Success)
		require.Greater(t, len(lines(t, pids)), 6)
		for _, pid := range lines(t, pids) {
			assert.NoDirExists(t, "/proc/"+pid)
		}
	}
}

func TestADaemonFromBeforeGradeIsLeftAlone(t *testing.T) {
	// After exec, the daemon is a child of relay's. It ends when its input does.
	pid := filepath.Join(t.TempDir(), "pid")
	const script = `setsid sh -c 'echo $$ > "$0"; exec cat <&3' "$0" >/dev/null 2>&1 & until [ -s "$0" ]; ` +
		`do sleep 0.05; done; exec "$@"`
	input, hold, err := os.Pipe()
	require.NoError(t, err)
	defer func() { _ = hold.Close(); _ = input.Close() }()
	relay := exec.Command("sh",
		slices.Concat([]string{"-c", script, pid, testenv.Relay(t), "grade"}, named, []string{"--"}, agent())...)
	relay.ExtraFiles = []*os.File{input}
	require.NoError(t, relay.Run())
	assert.Regexp(t, `\) [SR] `, lines(t, "/proc/"+lines(t, pid)[0]+"/stat")[0])
}

func TestKillingGradeEndsADaemon(t *testing.T) {
	pids := filepath.Join(t.TempDir(), "pids")
	relay := exec.Command(testenv.Relay(t),
		slices.Concat([]string{"grade"}, named, []string{"--"}, agent("sleeps", "daemons="+pids))...)
	relay.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
	require.NoError(t, relay.Start())
	assert.Eventually(t, func() bool { data, _ := os.ReadFile(pids); return strings.Count(string(data), "\n") == 2 },
		20*time.Second, 50*time.Millisecond)
	require.NoError(t, relay.Process.Kill())
	require.Error(t, relay.Wait())
	assertEnds(t, lines(t, pids)[0])
	_ = exec.Command("kill", lines(t, pids)[1]).Run() // nothing shows any more whose it is
}
