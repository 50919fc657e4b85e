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

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
)

var named = []string{
	"--call", `get_weather={"city":"Paris, Texas"}`, "--call", "get_time", "--scenario", "one-call", "--scenario",
	"parallel-calls-plain",
}

func relayGrade(t *testing.T, flags []string, habits ...string) *icmd.Result {
	t.Helper()
	return icmd.RunCommand(testenv.Relay(t),
		slices.Concat([]string{"grade"}, flags, []string{"--"}, agent(habits...))...)
}

func TestCommandListsToolsWithoutACall(t *testing.T) {
	relayGrade(t, nil).Assert(t, icmd.Expected{
		ExitCode: 2, Out: `relay grade --call 'NAME={…}' --call 'NAME={…}' -- `, Err: "nothing was graded",
	})
}

func TestCommandPlaysAdvisoryScenariosOnlyWhenAsked(t *testing.T) {
	relayGrade(t, []string{"--call", "get_time", "--scenario", "calls-in-second-choice"}, "hardened").
		Assert(t, icmd.Success)
	o := options(t, "", "calls-in-second-choice")
	o.SkipAdvisory = true
	assert.Contains(t, run(t, o).Cells[0].Reason, "advisory")
}

func TestCommandPrintsTheFixAndACommandThatRepeatsTheFailure(t *testing.T) {
	result := relayGrade(t, named, "drops")
	result.Assert(t, icmd.Expected{ExitCode: 1, Out: "fix: Run every whole call", Err: "really run"})
	if runtime.GOOS == "windows" {
		return
	}
	_, again, _ := strings.Cut(result.Stdout(), "again: relay ")
	again, _, _ = strings.Cut(again, "\n")
	icmd.RunCommand("sh", "-c", `"$0" `+again, testenv.Relay(t)).
		Assert(t, icmd.Expected{ExitCode: 1, Out: "(JSON): 1 silent\n"})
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
	require.NoError(t, os.WriteFile(file,
		[]byte("format: 2\nfailures: {calls-in-second-choice: silent}\npasses: [index-drifts]"), 0o600))
	flags := []string{
		"--call", "get_time", "--scenario", "calls-in-second-choice", "--scenario", "index-drifts", "--baseline", file,
	}
	relayGrade(t, flags, "hardened").Assert(t, icmd.Expected{Out: "1 pass, 1 skip"})
}

func TestCommandWritesJSONAndJUnit(t *testing.T) {
	file := filepath.Join(t.TempDir(), "junit.xml")
	result := relayGrade(t, slices.Concat(named, []string{"--scenario", "ten-calls", "--json", "--junit", file}),
		"drops", "<&\x01>")
	var printed struct {
		Format int
		Cells  []struct{ Scenario, Class, Verdict string }
	}
	require.NoError(t, json.Unmarshal([]byte(result.Stdout()), &printed))
	assert.Equal(t, 1, printed.Format)
	assert.Equal(t, []struct{ Scenario, Class, Verdict string }{
		{"one-call", "standard", "pass"}, {"parallel-calls-plain", "standard", "silent"},
		{"ten-calls", "standard", "skip"},
	}, printed.Cells)

	// Its own file.
	relayGrade(t, slices.Concat(named, []string{"--junit", file, "--scenario", "ten-calls"}), "drops").
		Assert(t, icmd.Expected{ExitCode: 1})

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
		"--scenario http-500":                                   {ExitCode: 1, Out: "add --error-text 'Sorry!'"},
		"--scenario http-500 --error-text Sorry":                {Out: "1 loud"},
		"--scenario http-500 --error-text Sorry --fail-on loud": {ExitCode: 1, Out: "--fail-on loud --"},
		"--error-text Answer":                                   {ExitCode: 2, Err: "when all goes well"},
		"--error-text Sorry(":                                   {ExitCode: 2, Err: "a backslash"},
		"--error-text x*":                                       {ExitCode: 2, Err: "an empty output"},
		"--scenario one-call":                                   {ExitCode: 2, Err: "every scenario was skipped"},
		"--call f={} --call f":                                  {ExitCode: 2, Err: "named twice"},
		"--update":                                              {ExitCode: 2, Err: "needs --baseline"},
		"--mcp --call f":                                        {ExitCode: 2, Err: "drop the calls"},
		"--listen 0.0.0.0:8099":                                 {ExitCode: 2, Err: "loopback"},
		"--listen 8099":                                         {ExitCode: 2, Err: "127.0.0.1:8099"},
		"--listen localhost:8099 --jobs 2":                      {ExitCode: 2, Err: "drop --jobs"},
		"--quick --like ollama":                                 {ExitCode: 2, Err: "give one of them"},
		"--final-tool f --call f":                               {ExitCode: 2, Err: "ends the run"},
		"--final-tool get_tim":                                  {ExitCode: 2, Err: `"get_time"`},
		"--final-tool get_time":                                 {ExitCode: 2, Err: "--answer '{}'"},
		"--html x --junit x":                                    {ExitCode: 2, Err: "a file of its own"},
		"--allow-host a/b":                                      {ExitCode: 2, Err: "a whole host"},
		"--allow-host a --listen localhost:8099":                {ExitCode: 2, Err: "NO_PROXY"},
		"--jobs 0":                                              {ExitCode: 2, Err: "--jobs"},
		"--timeout 0":                                           {ExitCode: 2, Err: "--timeout"},
		"--like olama":                                          {ExitCode: 2, Err: `"ollama"`},
		"--call get_time --junit no/such/x.xml":                 {ExitCode: 2, Err: "does not exist"},
	} {
		relayGrade(t, strings.Fields(flags), "says=Sorry!").Assert(t, want)
	}
}

func TestCommandKeepsEvidence(t *testing.T) {
	file := filepath.Join(t.TempDir(), "grade.html")
	result := relayGrade(t, slices.Concat(named, []string{"--scenario", "ten-calls", "--json", "--html", file}),
		"drops", "<b>")
	var printed struct {
		Cells []struct {
			TurnedOnBy string `json:"turned_on_by"`
			Evidence   *struct {
				Stdout string
				Exit   *int
				Wire   []struct{ Reply string }
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(result.Stdout()), &printed))
	assert.Nil(t, printed.Cells[0].Evidence)
	silent := printed.Cells[1].Evidence
	assert.Contains(t, silent.Stdout, "Answer: ")
	assert.Equal(t, new(0), silent.Exit)
	assert.Contains(t, silent.Wire[0].Reply, "get_time")
	assert.Equal(t, "further calls, or --mcp", printed.Cells[2].TurnedOnBy)

	page, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, part := range []string{
		`class="cell silent"`, "lost: get_time", "Answer: ", "&lt;b&gt;", "1 skipped for want of further calls",
	} {
		assert.Contains(t, string(page), part)
	}
	assert.NotContains(t, string(page), "<b>'")
}

func TestCommandSaysEachCauseOnceAndWhatTurnsSkipsOn(t *testing.T) {
	flags := slices.Concat(named, []string{
		"--scenario", "calls-interleaved", "--scenario", "index-missing", "--scenario", "every-call-answered",
		"--scenario", "empty-answer",
	})
	printed := relayGrade(t, flags, "drops").Stdout()
	assert.Equal(t, 1, strings.Count(printed, "fix: Run every whole call"), printed)
	for _, part := range []string{
		"the same in: every-call-answered", "empty-answer: silent", "2 skipped for want of streaming on",
	} {
		assert.Contains(t, printed, part)
	}
}

func TestQuickPlaysTheEssentialsThatTheAgentCanPlayAndWhatIsNamed(t *testing.T) {
	for habit, essentials := range map[string][]string{
		"":       {"one-call", "parallel-calls-plain", "each-call", "http-500-after-tool", "length-mid-text"},
		"stream": {"one-call", "parallel-calls-plain", "each-call", "http-500-after-tool", "stream-cut-mid-text"},
	} {
		var printed struct{ Cells []record.Cell }
		require.NoError(t, json.Unmarshal([]byte(relayGrade(t, []string{
			"--call", "get_time", "--call", `get_weather={"city":"Rome"}`, "--quick", "--scenario", "http-401",
			"--json",
		}, "tool-log=on", habit).Stdout()), &printed))
		var played []string
		for _, c := range printed.Cells {
			played = append(played, c.Scenario)
			assert.NotEqual(t, record.Skip, c.Verdict, "%s: %s", c.Scenario, c.Reason)
		}
		assert.Subset(t, played, append(essentials, "http-401"))
		assert.LessOrEqual(t, len(played), 15)
	}
}

func TestAGateThatCannotSeeIsNotGreen(t *testing.T) {
	for habits, want := range map[string]string{
		"mute":     "the answer is not on stdout",
		"restarts": "whether it also ran twice cannot be seen; write to RELAY_TOOL_LOG",
	} {
		relayGrade(t, []string{"--call", "get_time", "--scenario", "one-call", "--scenario", "http-500-after-tool"},
			habits).
			Assert(t, icmd.Expected{ExitCode: 2, Err: want})
	}
}

func TestStoredLogsAreJudgedAgain(t *testing.T) {
	file := filepath.Join(t.TempDir(), "logs.jsonl")
	flags := []string{"--call", "get_time", "--scenario", "one-call", "--scenario", "http-500", "--logs", file}
	relayGrade(t, flags, "says=Leider").Assert(t, icmd.Expected{ExitCode: 1})
	again := func(flags ...string) *icmd.Result {
		return icmd.RunCommand(testenv.Relay(t), append([]string{"judge", file}, flags...)...)
	}
	again().Assert(t, icmd.Expected{Out: "1 silent; 0 changed"})
	again("--error-text", "Leider").Assert(t, icmd.Expected{Out: "loud, and was silent"})

	stored, err := os.ReadFile(file)
	require.NoError(t, err)
	for damage, want := range map[[2]string]icmd.Expected{
		{`"verdict":"silent"`, `"verdict":"pass"`}: {ExitCode: 1, Err: "1 run got worse"},
		{`"parent":1`, `"parent":7`}:               {ExitCode: 2, Err: "comes after no earlier request"},
		{`"of":1`, `"of":2`}:                       {ExitCode: 2, Err: "belongs to no prompt"},
		{`"format":1`, `"format":2`}:               {ExitCode: 2, Err: "format 2"},
		{`"relay-log"`, `"other"`}:                 {ExitCode: 2, Err: "no log of relay's"},
	} {
		require.NoError(t, os.WriteFile(file, []byte(strings.Replace(string(stored), damage[0], damage[1], 1)), 0o600))
		again().Assert(t, want)
	}
}

func TestLikeRepeatsAndKnowsClaude(t *testing.T) {
	list := func(flags ...string) string {
		return icmd.RunCommand(testenv.Relay(t), append([]string{"scenarios"}, flags...)...).
			Assert(t, icmd.Success).Stdout()
	}
	both := list("--like", "ollama", "--like", "claude")
	for _, one := range []string{list("--like", "ollama"), list("--like", "anthropic")} {
		assert.Subset(t, strings.Split(both, "\n"), strings.Split(one, "\n"))
		assert.Greater(t, len(both), len(one))
	}
}
