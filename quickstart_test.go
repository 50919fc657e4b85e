package relay_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/study/matrix"
)

// TestQuickstarts grades each framework's quickstart, and holds that the record flatters none.
func TestQuickstarts(t *testing.T) {
	testenv.Slow(t)
	recorded := theRecord(t)
	eachPath(t, func(t *testing.T, path driver.Path) {
		info := path.Info()
		if info.Framework == "" {
			return
		}
		table, command := recorded.Tables[slices.Index(recorded.APIs, info.DefaultAPI)], quickstartOf(t, info)
		for _, flags := range [][]string{nil, {"--stream"}} {
			t.Run(modeName(flags != nil), func(t *testing.T) {
				graded := gradeQuickstart(t, info, slices.Concat(command, flags), inDoubt(table, info, flags != nil))
				require.Equal(t, info.DefaultAPI, graded.API)
				require.True(t, graded.AnswerSeen && graded.ToolLog, "it must print its answer, and log its tools")
				require.True(t, graded.Stream || flags == nil, "it must stream")
				assert.Empty(t, flattered(graded.Cells, table, info.Name))
				assertNamed(t, graded.Framework, info)
				t.Log(graded.Counts)
				// Enough must be judged, or a quickstart that relay cannot follow would hold anything.
				judged := slice.Drop(graded.Cells, func(c grade.Ruled) bool { return c.Verdict == record.Skip })
				assert.Greater(t, 3*len(judged), len(graded.Cells))
			})
		}
	})
}

// assertNamed holds that no quickstart is taken for another framework, and that those which name theirs are known.
func assertNamed(t *testing.T, found grade.Framework, info record.PathInfo) {
	nameThemselves := []string{"ai-sdk", "fantasy", "langchain-js", "openai-agents", "openai-agents-py", "pydantic-ai"}
	if found.Name != "" || slices.Contains(nameThemselves, info.Name) {
		assert.Equal(t, info.Name, found.Name)
		assert.Contains(t, []string{"", strings.TrimPrefix(info.Version, "v")}, found.Version)
	}
}

// flattered words the cells in which a quickstart is silent, and the published one is neither that nor flagged.
func flattered(graded []grade.Ruled, table *matrix.Table, path string) (cells []string) {
	for _, c := range graded {
		s := slices.Index(scenario.Names(table.Scenarios), c.Scenario)
		if s < 0 || c.Verdict != record.Silent {
			continue
		}
		published := table.At(s, table.Column(path))[slices.Index(table.Modes, c.Stream)]
		if !isOwnedUp(published) {
			cells = append(cells, fmt.Sprintf("%s is published as %s: %v\n", c.Scenario, published.Verdict, c.Findings))
		}
	}
	return cells
}

func TestASilentQuickstartNeedsASilentOrFlaggedCell(t *testing.T) {
	graded := []grade.Ruled{{Cell: record.Cell{Scenario: "one-call", Verdict: record.Silent}}}
	for want, cells := range map[int][]record.Cell{
		0: {{Verdict: record.Silent}, {Verdict: record.Crash}, {Verdict: record.Pass, Flagged: true}},
		1: {{Verdict: record.Pass}, {Verdict: record.Loud}, {Verdict: record.Skip}},
	} {
		for _, published := range cells {
			table := &matrix.Table{
				Paths: []record.PathInfo{{Name: "p"}}, Scenarios: []*scenario.Scenario{find(t, "one-call")},
				Modes: []bool{false}, Cells: []record.Cell{published},
			}
			assert.Len(t, flattered(graded, table, "p"), want, published)
		}
	}
}

// inDoubt returns the scenarios that the record has a path get through, although they trip others.
// With -every-scenario, it returns all.
func inDoubt(table *matrix.Table, info record.PathInfo, stream bool) (doubted []*scenario.Scenario) {
	m := slices.Index(table.Modes, stream || info.AlwaysStreams)
	for s, played := range table.Scenarios {
		silent, flagged := 0, 0
		for p := range table.Paths {
			if c := table.At(s, p)[m]; c.Own() == record.Silent {
				silent++
			} else if c.Flagged {
				flagged++
			}
		}
		// No quickstart has a deadline, so a stall that never clears would only be a slow skip.
		stalls := slices.ContainsFunc(played.Script.Faults, func(f script.Fault) bool {
			return strings.HasPrefix(f.Name, "stall") && f.Times == 0
		})
		own := table.At(s, table.Column(info.Name))[m]
		trips := (silent > 0 || flagged > 1) && !played.Script.Retries && len(played.Script.Then) == 0
		if own.Class != scenario.Advisory && !stalls && played.Needs == nil &&
			(*everyScenario || played.Name == "one-call" || trips && !isOwnedUp(own)) {
			doubted = append(doubted, played)
		}
	}
	return doubted
}

// isOwnedUp reports whether a published cell is silent, flagged or worse.
func isOwnedUp(c record.Cell) bool {
	return c.Flagged || record.Worse(c.Verdict, record.Silent) == c.Verdict
}

func gradeQuickstart(t *testing.T, info record.PathInfo, command []string, played []*scenario.Scenario) *grade.Result {
	options := grade.Options{
		Command: command, Scenarios: played, Timeout: 90 * time.Second, Jobs: 1, FailOn: record.Silent,
	}
	if *everyScenario { // many of those only wait for a retry
		options.Timeout, options.Jobs = grade.DefaultTimeout, 3
	}
	if info.Language == "go" { // a start costs next to nothing, and Fantasy waits for long
		options.Jobs = 16
	}
	for _, named := range []struct {
		flag grade.Flag
		call string
	}{
		{grade.Works, `get_weather={"city":"Paris"}`}, {grade.Works, `get_time={}`},
		{grade.Fails, `get_weather={"city":"Atlantis"}`}, {grade.Empty, `get_alerts={"city":"Paris"}`},
	} {
		call, err := grade.ParseCall(named.flag, named.call)
		require.NoError(t, err)
		options.Calls = append(options.Calls, call)
	}
	graded, err := grade.Run(t.Context(), options)
	require.NoError(t, err)
	return graded
}

// quickstartOf returns the command that runs a framework's quickstart.
func quickstartOf(t *testing.T, info record.PathInfo) []string {
	folder := filepath.Join(testenv.Root(), "framework", info.Name)
	switch info.Language {
	case "python":
		return keptWarm(t, filepath.Join(folder, ".venv/bin/python"), "testdata/rerun.py",
			filepath.Join(folder, "quickstart/agent.py"))
	case "js":
		return keptWarm(t, "node", "testdata/rerun.mjs", filepath.Join(folder, "quickstart/agent.mjs"))
	}
	program := filepath.Join(t.TempDir(), "quickstart")
	build := exec.CommandContext(t.Context(), "go", "build", "-trimpath", "-buildvcs=false", "-o", program,
		"./quickstart")
	build.Dir, build.Env = folder, append(os.Environ(), "GOTOOLCHAIN=auto")
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return []string{program}
}
