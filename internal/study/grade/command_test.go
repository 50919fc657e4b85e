package grade_test

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/relaybin"
)

var named = []string{"--call", `get_weather={"city":"Paris, Texas"}`, "--call", "get_time", "--scenario", "one-call", "--scenario", "parallel-calls-plain"}

func relayGrade(t *testing.T, flags []string, habits ...string) *icmd.Result {
	t.Helper()
	return icmd.RunCommand(relaybin.Path(t), slices.Concat([]string{"grade"}, flags, []string{"--"}, agent(habits...))...)
}

func TestCommandListsToolsWithoutACall(t *testing.T) {
	relayGrade(t, nil).Assert(t, icmd.Expected{
		ExitCode: 2, Out: `relay grade --call 'get_weather={"city":"example"}' --call 'get_time={}' -- `, Err: "nothing was graded",
	})
}

func TestCommandPlaysAdvisoryScenariosOnlyWhenAsked(t *testing.T) {
	relayGrade(t, []string{"--call", "get_time", "--scenario", "calls-in-second-choice"}, "hardened").Assert(t, icmd.Success)
	o := options(t, "", "calls-in-second-choice")
	o.SkipAdvisory = true
	assert.Contains(t, run(t, o).Cells[0].Reason, "advisory")
}

func TestCommandPrintsTheFixAndACommandThatRepeatsTheFailure(t *testing.T) {
	result := relayGrade(t, named, "drops")
	result.Assert(t, icmd.Expected{ExitCode: 1, Out: "fix: Run every whole call", Err: "cut value"})
	if runtime.GOOS == "windows" {
		return
	}
	_, again, _ := strings.Cut(result.Stdout(), "again: relay ")
	again, _, _ = strings.Cut(again, "\n")
	icmd.RunCommand("sh", "-c", `"$0" `+again, relaybin.Path(t)).Assert(t, icmd.Expected{ExitCode: 1, Out: "(JSON): 1 silent\n"})
}

func TestCommandBaseline(t *testing.T) {
	flags := slices.Concat(named, []string{"--baseline", filepath.Join(t.TempDir(), "known.yaml")})
	relayGrade(t, flags, "drops").Assert(t, icmd.Expected{ExitCode: 2, Err: "add --update"})
	relayGrade(t, append(flags, "--update"), "drops").Assert(t, icmd.Success)
	relayGrade(t, flags, "drops").Assert(t, icmd.Expected{Out: "(known)"})
	relayGrade(t, flags, "drops", "answers-twice").Assert(t, icmd.Expected{ExitCode: 1, Out: "not in the baseline"})
	relayGrade(t, flags).Assert(t, icmd.Expected{ExitCode: 1, Out: "now passes"})
}

func TestCommandIgnoresWhatABaselineSaysOfAnAdvisoryScenario(t *testing.T) {
	file := filepath.Join(t.TempDir(), "known.yaml")
	require.NoError(t, os.WriteFile(file, []byte("format: 2\nfailures: {calls-in-second-choice: silent}\npasses: [index-drifts]"), 0o600))
	flags := []string{"--call", "get_time", "--scenario", "calls-in-second-choice", "--scenario", "index-drifts", "--baseline", file}
	relayGrade(t, flags, "hardened").Assert(t, icmd.Expected{Out: "1 pass, 1 skip"})
}

func TestCommandWritesJSONAndJUnit(t *testing.T) {
	file := filepath.Join(t.TempDir(), "junit.xml")
	result := relayGrade(t, slices.Concat(named, []string{"--scenario", "ten-calls", "--json", "--junit", file}), "drops", "<&\x01>")
	var printed struct {
		Format int
		Cells  []struct{ Scenario, Class, Verdict string }
	}
	require.NoError(t, json.Unmarshal([]byte(result.Stdout()), &printed))
	assert.Equal(t, 1, printed.Format)
	assert.Equal(t, []struct{ Scenario, Class, Verdict string }{
		{"one-call", "standard", "pass"}, {"parallel-calls-plain", "standard", "silent"}, {"ten-calls", "standard", "skip"},
	}, printed.Cells)

	var written struct {
		Suite struct {
			Tests    int      `xml:"tests,attr"`
			Failures int      `xml:"failures,attr"`
			Skipped  int      `xml:"skipped,attr"`
			Texts    []string `xml:"testcase>failure"`
		} `xml:"testsuite"`
	}
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	require.NoError(t, xml.Unmarshal(data, &written))
	assert.Equal(t, []int{3, 1, 1}, []int{written.Suite.Tests, written.Suite.Failures, written.Suite.Skipped})
	assert.Contains(t, written.Suite.Texts[0], "lost: get_time {}")
}

func TestCommandExitStatus(t *testing.T) {
	for flags, want := range map[string]icmd.Expected{
		"--scenario http-500":                   {Out: "1 loud"},
		"--scenario http-500 --fail-on loud":    {ExitCode: 1, Out: "--fail-on loud --"},
		"--scenario one-call":                   {ExitCode: 2, Err: "every scenario was skipped"},
		"--call f={} --call f":                  {ExitCode: 2, Err: "named twice"},
		"--update":                              {ExitCode: 2, Err: "needs --baseline"},
		"--jobs 0":                              {ExitCode: 2, Err: "--jobs"},
		"--timeout 0":                           {ExitCode: 2, Err: "--timeout"},
		"--like olama":                          {ExitCode: 2, Err: `"ollama"`},
		"--call get_time --junit no/such/x.xml": {ExitCode: 2, Err: "does not exist"},
	} {
		relayGrade(t, strings.Fields(flags), "says=Sorry!").Assert(t, want)
	}
}
