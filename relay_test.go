// These tests play the tasks. Those of the matrix, of a live provider and of speed have a file each.
package relay_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/relay/relay"
	einoreact "github.com/relay/relay/framework/eino-react"
	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/study/replay"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

var (
	registry *paths.Registry
	theLab   *lab.Lab
)

func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "worker" {
		path, _ := paths.Linked(os.Args[2])
		driver.Main(path)
	}
	if len(os.Args) >= 3 && os.Args[1] == "rerun" {
		rerun(os.Args[2], os.Args[3:])
	}
	var err error
	if theLab, err = lab.New(); err != nil {
		panic(err)
	}
	defer theLab.Close()
	registry = paths.Open(paths.Options{})
	defer registry.Close()
	m.Run()
}

// chosenNames returns the paths in RELAY_PATHS, which are then the only ones.
// It is no variable, because go test's cache overlooks what is read before the tests start.
func chosenNames() []string {
	return strings.Fields(strings.ReplaceAll(os.Getenv("RELAY_PATHS"), ",", " "))
}

// bothNames is Path A, then the paths that it is compared with.
func bothNames() []string {
	if len(chosenNames()) > 0 {
		return chosenNames()
	}
	return []string{"handrolled", "eino", "strands"}
}

func need(t testing.TB, name string) driver.Path {
	t.Helper()
	testenv.SkipOrFail(t, registry.Missing(name))
	path, err := registry.Get(name)
	require.NoError(t, err)
	return path
}

// needInTier is need for a test, which plays a standalone path only in the full tier, or if it was chosen.
func needInTier(t *testing.T, name string) driver.Path {
	t.Helper()
	_, notLinked := paths.Linked(name)
	if len(chosenNames()) > 0 && !slices.Contains(chosenNames(), name) {
		t.Skip("RELAY_PATHS leaves it out")
	} else if len(chosenNames()) == 0 && notLinked != nil && !testenv.Full {
		t.Skipf("`make test ONLY=%s` plays it", name)
	}
	if testenv.Full && strings.HasPrefix(name, "eino") {
		testenv.SkipOrFail(t, registry.Missing("eino-annex"))
	}
	return need(t, name)
}

// eachPath runs a subtest for each path. Several run at once, since a cell may wait for most of a minute.
func eachPath(t *testing.T, test func(*testing.T, driver.Path)) {
	names := chosenNames()
	if len(names) == 0 {
		for _, path := range slices.Backward(registry.All()) { // the slowest first, or they would end alone
			names = append(names, path.Name())
		}
	}
	var subtests errgroup.Group
	subtests.SetLimit(3 * runtime.GOMAXPROCS(0))
	for _, name := range names {
		subtests.Go(func() error {
			t.Run(name, func(t *testing.T) { test(t, needInTier(t, name)) })
			return nil
		})
	}
	require.NoError(t, subtests.Wait())
}

func modeName(stream bool) string {
	if stream {
		return "stream"
	}
	return "json"
}

func modesOf(path driver.Path) []bool { return selection.Selection{}.ModesOf(path.Info()) }

// through returns a setup that reaches provider over HTTP, as it would a live one.
func through(t testing.TB, provider http.Handler, stream bool) lab.Setup {
	t.Helper()
	server := httptest.NewServer(provider)
	t.Cleanup(server.Close)
	live, err := endpoint.New(server.URL+"/v1", "", endpoint.CommandLine)
	require.NoError(t, err)
	t.Cleanup(live.Close)
	noon := func() time.Time { return time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC) }
	return lab.Setup{
		Settings: spec.Defaults(), Stream: stream, Endpoint: live, Model: script.Model, Tools: tools.Options{Now: noon},
	}
}

func taskStub() http.Handler { return provider.Handler(stub.Choosing(scenario.ScriptForRequest)) }

func find(t testing.TB, name string) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Find(name)
	require.NoError(t, err)
	return s
}

func runOn(t testing.TB, s *scenario.Scenario, path driver.Path, setup lab.Setup) record.Run {
	t.Helper()
	result, err := theLab.Play(t.Context(), s, path, setup)
	require.NoError(t, err)
	return result.Run
}

// golden holds text against golden/NAME.txt, which `make golden` rewrites.
func golden(t *testing.T, name, text string) {
	t.Helper()
	text = strings.ReplaceAll(text, theLab.SampleURL, "http://127.0.0.1:PORT/sample")
	goldie.New(t, goldie.WithFixtureDir("golden"), goldie.WithNameSuffix(".txt")).Assert(t, name, []byte(text))
}

// eachAPI runs a subtest for each API that a path speaks.
func eachAPI(t *testing.T, path driver.Path, test func(*testing.T, wire.API)) {
	for _, api := range apis.All {
		if name := api.Info().Name; path.Info().Speaks(name) {
			t.Run(name, func(t *testing.T) { test(t, api) })
		}
	}
}

// losesParallelCalls is the one known failure on the tasks in chat. TestStrandsLosesAParallelCall holds it.
func losesParallelCalls(path, task string) bool { return path == "strands" && task == "parallel" }

// answersWrapped is where the stub's answer repeats results that the path has wrapped in an object.
func answersWrapped(path, task string) bool { return path == "google-adk" && task != "fetch-sum" }

func TestEveryTaskOnEveryPath(t *testing.T) {
	eachPath(t, func(t *testing.T, path driver.Path) {
		eachAPI(t, path, func(t *testing.T, api wire.API) { testEveryTask(t, path, api) })
	})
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
			check := gate.CheckTask(run, false)
			assert.Empty(t, check.Problems, where)
			if check.Expected != "" {
				continue
			}
			assert.Equal(t, record.Pass, run.Verdict, "%s: %s %v", where, run.Reason, run.Findings)
			assert.Positive(t, run.MS.Model, where)
			assert.LessOrEqual(t, run.MS.Model+run.MS.Tools, run.MS.Total+0.01, where)
			assert.Positive(t, run.LOC.Agent)
			assert.Positive(t, run.LOC.Bridge)
		}
	}
	golden(t, "traces/"+api.Info().Name+"/"+path.Name(), traces.String())
}

func TestBothPathsAgreeOnTheStub(t *testing.T) {
	names := bothNames()
	for _, other := range names[1:] {
		for _, task := range scenario.Tasks() {
			t.Run(other+"/"+task.Name, func(t *testing.T) {
				pair := []driver.Path{needInTier(t, names[0]), needInTier(t, other)}
				comparison, err := theLab.Compare(t.Context(), []*scenario.Scenario{task}, pair,
					through(t, taskStub(), true))
				require.NoError(t, err)
				differs := slices.ContainsFunc(align.Rows(comparison.Runs), func(row align.Row) bool {
					return row.First
				})
				oneLoses := losesParallelCalls(names[0], task.Name) != losesParallelCalls(other, task.Name)
				oneWraps := answersWrapped(names[0], task.Name) != answersWrapped(other, task.Name)
				assert.Equal(t, oneLoses || oneWraps, differs,
					"%s\n%s", transcript(comparison.Runs[0]), transcript(comparison.Runs[1]))
			})
		}
	}
}

func TestCompareNamesWhatIsWrong(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for want, call := range map[string]func() ([]relay.Run, error){
		`did you mean "parallel"`: func() ([]relay.Run, error) {
			return relay.Compare(t.Context(), "parllel", relay.Options{})
		},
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
		ran = append(ran, fmt.Sprintf("  ran after reply %d: %s -> %q",
			call.Turn, wire.Key(call.Name, string(call.Arguments)), call.Output()))
	}
	lines = append(lines, slices.Sorted(slices.Values(ran))...)
	turnStart := len(lines)
	for _, step := range run.Trace {
		if step.Kind == spec.ToolStep {
			lines = append(lines, fmt.Sprintf("  traced tool: %s -> %q",
				wire.Key(step.Name, step.Arguments), step.Result+step.Error))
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
	lines = append(lines, fmt.Sprintf("  answer %q, stop %q, tokens on the wire %v, reported %v",
		run.Answer, run.Stop, run.Usage, run.ReportedUsage))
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
	leaves := spec.Path{Name: "leaves",
		Agent: spec.AgentFunc(func(ctx context.Context, job spec.Job) (spec.Result, error) {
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

func TestStrandsLosesAParallelCall(t *testing.T) {
	strands, task := needInTier(t, "strands"), find(t, "parallel")
	byHand := runOn(t, task, need(t, "handrolled"), through(t, taskStub(), true))
	framework := runOn(t, task, strands, through(t, taskStub(), true))

	require.Equal(t, byHand.Wire[0].Reply, framework.Wire[0].Reply, "both must get the same stream")
	require.Equal(t, record.Pass, byHand.Verdict)
	if framework.Verdict == record.Pass {
		t.Fatalf("Strands %s now runs both parallel calls: the bug is fixed. Retire this test and losesParallelCalls, "+
			"run `make golden`, and rewrite the README's example.", strands.Info().Version)
	}
	assert.Equal(t, record.Silent, framework.Verdict)
	require.Len(t, framework.Findings, 1)
	assert.Equal(t, record.LostCall, framework.Findings[0].Code)
	assert.Equal(t, []string{"now_utc"}, toolNames(framework), "only the last call runs")
	assert.Equal(t, record.Silent, judgeRecording(framework)[0].Verdict, "the traffic alone shows it too")

	golden(t, "strands/lost-call", "# The reply that both got\n\n"+framework.Wire[0].Reply+
		"# The next request of handrolled\n\n"+messagesOf(t, byHand.Wire[1].Request)+
		"\n# The next request of strands\n\n"+messagesOf(t, framework.Wire[1].Request)+
		"\n# Traces\n\n"+transcript(byHand)+"\n"+transcript(framework))
}

func TestStrandsAgreesWhenCallsComeOneAtATime(t *testing.T) {
	needInTier(t, "strands")
	evidence := ""
	for _, name := range []string{"fetch", "fetch-sum"} {
		byHand := runOn(t, find(t, name), need(t, "handrolled"), through(t, taskStub(), true))
		framework := runOn(t, find(t, name), needInTier(t, "strands"), through(t, taskStub(), true))
		assert.Equal(t, record.Pass, framework.Verdict)
		assert.Equal(t, byHand.Answer, framework.Answer)
		evidence += transcript(byHand) + "\n" + transcript(framework) + "\n"
	}
	golden(t, "strands/boundary", evidence)
}

func TestStrandsFailsOnAProviderThatOnlySendsJSON(t *testing.T) {
	onlyJSON := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte(`"stream":true`),
			[]byte(`"stream":false`))))
		taskStub().ServeHTTP(w, r)
	})
	byHand := runOn(t, find(t, "fetch"), need(t, "handrolled"), through(t, onlyJSON, false))
	framework := runOn(t, find(t, "fetch"), needInTier(t, "strands"), through(t, onlyJSON, false))

	assert.Equal(t, record.Pass, byHand.Verdict)
	assert.Equal(t, record.Loud, framework.Verdict)
	assert.True(t, framework.Stream, "the record must say that it streamed all the same")
	assert.Contains(t, framework.Hint, "the provider sent plain JSON")
	golden(t, "strands/json-only", transcript(byHand)+"\n"+transcript(framework))
}

// judgeRecording judges a run by its traffic alone.
func judgeRecording(run record.Run) []replay.Recorded {
	return replay.JudgeClient(recording.FromComparison(record.Comparison{Runs: []record.Run{run}}).Conversations())
}

func messagesOf(t *testing.T, request string) string {
	t.Helper()
	var body struct{ Messages []json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(request), &body))
	text := ""
	for _, message := range body.Messages {
		text += string(message) + "\n"
	}
	return text
}

func ExampleCompare() {
	runs, err := relay.Compare(context.Background(), "text-before-call", relay.Options{Stream: true}, handrolled.Path,
		einoreact.Path)
	if err != nil {
		log.Fatal(err)
	}
	for _, run := range runs {
		fmt.Println(run.Path, run.Verdict, len(run.ToolCalls))
	}
	if last := runs[1]; last.Verdict == relay.Silent && last.Findings[0].Code == relay.LostCall {
		fmt.Println("it lost a call, and reported success")
	}
	// Output:
	// handrolled pass 1
	// eino-react silent 0
	// it lost a call, and reported success
}

func TestThePackageHasEveryCode(t *testing.T) {
	declared := func(file string) (names []string) {
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments)
		require.NoError(t, err)
		for _, declaration := range parsed.Decls {
			if block, ok := declaration.(*ast.GenDecl); ok && strings.HasPrefix(block.Doc.Text(), "The codes.") {
				for _, constant := range block.Specs {
					names = append(names, constant.(*ast.ValueSpec).Names[0].Name)
				}
			}
		}
		return names
	}
	assert.Len(t, declared("relay.go"), len(record.Codes()))
	assert.ElementsMatch(t, declared("internal/record/code.go"), declared("relay.go"))
}
