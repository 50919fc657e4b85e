package relay_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay"
	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var taskShapes = map[string]struct {
	modelCalls int
	tools      []string
}{
	"parallel":  {2, []string{"calculator", "now_utc"}},
	"fetch":     {2, []string{"live_fetch"}},
	"fetch-sum": {3, []string{"calculator", "live_fetch"}},
}

// losesParallelCalls is the one known failure on the tasks in chat. TestStrandsLosesAParallelCall holds it.
func losesParallelCalls(path, task string) bool { return path == "strands" && task == "parallel" }

func TestEveryTaskOnEveryPath(t *testing.T) {
	for _, name := range everyName() {
		t.Run(name, func(t *testing.T) {
			path := need(t, name)
			eachAPI(t, path, func(t *testing.T, api wire.API) { testEveryTask(t, path, api) })
		})
	}
}

func testEveryTask(t *testing.T, path driver.Path, api wire.API) {
	var traces strings.Builder
	for _, task := range scenario.Tasks() {
		for _, stream := range modesOf(path) {
			setup := through(t, taskStub(), stream)
			setup.API = api
			run := runOn(t, task, path, setup)
			traces.WriteString(transcript(run) + "\n")
			where := task.Name + ", " + modeName(stream)
			if check := gate.CheckTask(run, false); check.Expected != "" {
				assert.Empty(t, check.Problems, where) // the known finding, and no other
				continue
			}
			assert.Equal(t, record.Pass, run.Verdict, "%s: %s %v", where, run.Reason, run.Findings)
			assert.Equal(t, new(true), run.Correct, "%s: %q", where, run.Answer)
			assert.Equal(t, taskShapes[task.Name].modelCalls, run.ModelCalls, where)
			assert.Equal(t, taskShapes[task.Name].tools, toolNames(run), where)
			assert.Positive(t, run.MS.Model, where)
			assert.LessOrEqual(t, run.MS.Model+run.MS.Tools, run.MS.Total+0.01, where)
			assert.Positive(t, run.LOC.Agent)
			assert.Positive(t, run.LOC.Bridge)
		}
	}
	golden(t, goldenName("traces", api, path.Name()), traces.String())
}

func TestBothPathsAgreeOnTheStub(t *testing.T) {
	names := bothNames()
	for _, other := range names[1:] {
		for _, task := range scenario.Tasks() {
			t.Run(other+"/"+task.Name, func(t *testing.T) {
				pair := []driver.Path{need(t, names[0]), need(t, other)}
				comparison, err := theLab.Compare(t.Context(), []*scenario.Scenario{task}, pair, through(t, taskStub(), true))
				require.NoError(t, err)
				differs := slices.ContainsFunc(align.Rows(comparison.Runs), func(row align.Row) bool { return row.First })
				assert.Equal(t, losesParallelCalls(names[0], task.Name) != losesParallelCalls(other, task.Name), differs,
					"%s\n%s", transcript(comparison.Runs[0]), transcript(comparison.Runs[1]))
			})
		}
	}
}

func TestCompareNamesWhatIsWrong(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, call := range map[string]func() ([]relay.Run, error){
		`did you mean "parallel"`: func() ([]relay.Run, error) { return relay.Compare(t.Context(), "parllel", relay.Options{}) },
		"needs a Model": func() ([]relay.Run, error) {
			return relay.Compare(t.Context(), "fetch", relay.Options{BaseURL: "localhost:1"})
		},
		"has no Agent": func() ([]relay.Run, error) {
			return relay.Compare(t.Context(), "fetch", relay.Options{}, spec.Path{Name: "x"})
		},
		"context canceled": func() ([]relay.Run, error) {
			return relay.Compare(cancelled, "fetch", relay.Options{}, handrolled.Path)
		},
	} {
		_, err := call()
		assert.ErrorContains(t, err, want)
	}
}

func toolNames(run record.Run) []string {
	var names []string
	for _, call := range run.ToolCalls {
		names = append(names, call.Name)
	}
	slices.Sort(names)
	return names
}

// transcript is a run without what may differ between good runs: ids, times, and the order of one turn's calls.
func transcript(run record.Run) string {
	lines := []string{fmt.Sprintf("%s, %s, %s: %s", run.Path, run.Task, modeName(run.Stream), run.Verdict)}
	var ran []string
	for _, call := range run.ToolCalls {
		ran = append(ran, fmt.Sprintf("  ran after reply %d: %s -> %q", call.Turn, wire.Key(call.Name, string(call.Arguments)), call.Output()))
	}
	lines = append(lines, slices.Sorted(slices.Values(ran))...)
	turnStart := len(lines)
	for _, step := range run.Trace {
		if step.Kind == spec.ToolStep {
			lines = append(lines, fmt.Sprintf("  traced tool: %s -> %q", wire.Key(step.Name, step.Arguments), step.Result+step.Error))
			slices.Sort(lines[turnStart:])
			continue
		}
		var calls []string
		for _, call := range step.Calls {
			calls = append(calls, wire.Key(call.Name, call.Arguments))
		}
		lines = append(lines, fmt.Sprintf("  traced model: %q %v", step.Text, slices.Sorted(slices.Values(calls))))
		turnStart = len(lines)
	}
	lines = append(lines, fmt.Sprintf("  answer %q, stop %q, tokens on the wire %v, reported %v", run.Answer, run.Stop, run.Usage, run.ReportedUsage))
	if run.Error != "" {
		lines = append(lines, fmt.Sprintf("  %s: %q", run.ErrorClass, run.Error))
	}
	for _, finding := range run.Findings {
		lines = append(lines, fmt.Sprintf("  %s: %q", finding.Code, finding.Detail))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "&{", "{")
}

func TestALinkedAgentThatLeavesTheProviderEarnsNoPass(t *testing.T) {
	elsewhere := httptest.NewServer(nil)
	defer elsewhere.Close()
	leaves := spec.Path{Name: "leaves", Agent: spec.AgentFunc(func(ctx context.Context, job spec.Job) (spec.Result, error) {
		if response, err := http.Get(elsewhere.URL); err == nil {
			_ = response.Body.Close()
		}
		return handrolled.Path.Agent.Run(ctx, job)
	})}
	for want, path := range map[relay.Verdict]spec.Path{relay.Skip: leaves, relay.Pass: handrolled.Path} {
		runs, err := relay.Compare(t.Context(), "stays-on-provider", relay.Options{}, path)
		require.NoError(t, err)
		assert.Equal(t, want, runs[0].Verdict, runs[0].Reason)
	}
}
