package mutation_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/study/replay"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/relaytest"
	"github.com/relay/relay/spec"
)

const conversation = "testdata/trip.yaml"

// reasoningIn names the dialect in which each API's model shows its reasoning.
var reasoningIn = map[string]string{
	spec.Chat: "reasoning-content", spec.Responses: "reasoning-summary", spec.Messages: "thinking-signed",
	spec.Gemini: "thought-parts", spec.Converse: "thinking-signed",
}

// conversationIn writes the conversation, with reasoning, as a scenario file of an API.
func conversationIn(t *testing.T, api wire.API) string {
	t.Helper()
	data, err := os.ReadFile(conversation)
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "trip.yaml")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(data, "dialects: [%s]\n", reasoningIn[api.Info().Name]), 0o600))
	return file
}

func eachAPI(t *testing.T, test func(*testing.T, wire.API)) {
	t.Parallel()
	for _, api := range apis.All {
		t.Run(api.Info().Name, func(t *testing.T) { t.Parallel(); test(t, api) })
	}
}

var repeats = flag.Bool("repeats", false, "play on every API the cases that otherwise fall to one")

// fallsTo reports whether a case is played on an API. One that takes the same code on several is played on one of
// them, which its name decides.
func fallsTo(api wire.API, name string, among ...wire.API) bool {
	return *repeats || api == among[int(crc32.ChecksumIEEE([]byte(name))>>1)%len(among)]
}

var found sync.Map

func find(t *testing.T, ref string) *scenario.Scenario {
	t.Helper()
	s, known := found.Load(ref)
	if !known {
		var err error
		s, err = scenario.Find(ref)
		require.NoError(t, err)
		found.Store(ref, s)
	}
	return s.(*scenario.Scenario)
}

// inMatrix plays a scenario as the matrix does.
func inMatrix(t *testing.T, api wire.API, m mutant, s *scenario.Scenario) lab.Result {
	t.Helper()
	l, err := lab.New()
	require.NoError(t, err)
	defer l.Close()
	mutated := spec.Path{
		Name: "mutant", Agent: spec.BuildFunc(m.build), Adapters: hardened.Path.Adapters, Memory: "any",
		Lifecycle: &spec.Lifecycle{Features: maps.Clone(hardened.Path.Lifecycle.Features)},
	}
	if m.declares != "" {
		mutated.Lifecycle.Features[m.declares] = "its docs"
	}
	if slices.Contains(s.Focus, record.WrongStream) { // elsewhere it is compared with judges that see no stream
		mutated.Streaming = "any"
	}
	path := driver.Linked(mutated)
	defer path.Close()
	result, err := l.Play(t.Context(), s, path, lab.Setup{
		Settings: spec.Defaults(), API: api, Stream: s.Allows(api, true),
	})
	require.NoError(t, err)
	return result
}

// inReplay judges the traffic of a run as a recording.
func inReplay(run lab.Result) (all replay.Recorded) {
	var traffic recording.Recording
	for _, e := range run.Exchanges {
		traffic.Exchanges = append(traffic.Exchanges,
			recording.Exchange{
				API: e.Asked.API, Route: e.Asked.Route, Request: e.Request, Status: e.Status, Reply: e.Reply,
			})
	}
	for _, word := range replay.JudgeClient(traffic.Conversations()) {
		all.Verdict, all.Findings = record.Worse(all.Verdict, word.Verdict), append(all.Findings, word.Findings...)
	}
	return all
}

// ownJob is the job of someone's own agent, which brings its system prompt and its limit.
func ownJob(api wire.API, baseURL, prompt string, tools []spec.Tool) spec.Job {
	settings, _ := api.Adapt(spec.Settings{System: "You help people to travel by train.", MaxModelCalls: 10})
	return spec.Job{
		Settings: settings, API: api.Info().Name, Model: api.Info().Model,
		BaseURL: baseURL, Prompt: prompt, Tools: tools, Stream: true, HTTPClient: http.DefaultClient,
		Trace: func(spec.Step) {},
	}
}

// inRelaytest returns nil only for a pass.
func inRelaytest(t *testing.T, api wire.API, m mutant, ref string) error {
	converse := func(job relaytest.Job) func(context.Context, string) (string, error) {
		var tools []spec.Tool
		for _, tool := range job.Tools {
			tools = append(tools, spec.Tool(tool))
		}
		own := ownJob(api, job.BaseURL, "", tools)
		own.Remember, own.Retries = job.Prompt == "", find(t, ref).Script.Retries
		var ask spec.Ask
		return func(ctx context.Context, prompt string) (string, error) {
			if ask == nil {
				ask, _ = m.build(ctx, own)
			}
			result, err := ask(ctx, prompt)
			return result.Answer, err
		}
	}
	once := func(ctx context.Context, job relaytest.Job) (string, error) { return converse(job)(ctx, job.Prompt) }
	return relaytest.Check(t.Context(), once, relaytest.FollowUps(converse), relaytest.Scenarios(ref),
		relaytest.FailOnLoud())
}

// A program says which mutant the test binary is to be, when relay grades it.
type program struct {
	Mutation           *mutation
	API, Habit         string
	Logs, SwapsResults bool
}

func inGrade(t *testing.T, api wire.API, p program, ref string) record.Cell {
	t.Helper()
	p.API = api.Info().Name
	self, _ := os.Executable()
	described, _ := json.Marshal(p)
	call, err := grade.ParseCall(grade.Works, `find_train={"city":"Bergen"}`)
	require.NoError(t, err)
	result, err := grade.Run(t.Context(), grade.Options{
		Command: []string{self, "agent", string(described)}, Calls: []grade.Call{call},
		Scenarios: []*scenario.Scenario{find(t, ref)}, Timeout: time.Minute, Jobs: 1, FailOn: record.Silent,
	})
	require.NoError(t, err)
	return result.Cells[0].Cell
}

func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "agent" {
		// Otherwise each start of the agent would take a second under -race.
		_ = os.Setenv("GORACE", strings.TrimSpace(os.Getenv("GORACE")+" atexit_sleep_ms=0"))
		// Many mutants only wait, for a timeout or a retry. The command line has the last word.
		_ = flag.Set("test.parallel", "8")
		debug.SetGCPercent(400) // Thousands of short runs leave little but garbage.
		os.Exit(m.Run())
	}
	var p program
	_ = json.Unmarshal([]byte(os.Args[2]), &p)
	answer, err := p.run()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(answer)
}

func (p program) run() (string, error) {
	m := habits[p.Habit].mutant
	if p.Mutation != nil {
		m = p.Mutation.mutant()
	} else if p.SwapsResults {
		m = swapsResults
	}
	data, _ := os.ReadFile(conversation)
	s, err := scenario.Parse(conversation, data)
	if err != nil {
		return "", err
	}
	tools := s.ToolsOr(nil)
	for i, tool := range tools {
		tools[i].Call = func(ctx context.Context, arguments string) (string, error) {
			result, err := tool.Call(ctx, arguments)
			if log, opening := os.OpenFile(os.Getenv("RELAY_TOOL_LOG"), os.O_APPEND|os.O_WRONLY,
				0); opening == nil && p.Logs {
				_ = json.NewEncoder(log).Encode(object{
					"name": tool.Name, "arguments": json.RawMessage(arguments), "result": result,
				})
			}
			return result, err
		}
	}
	api, _ := apis.Named(p.API)
	result, err := m.Run(context.Background(), ownJob(api, os.Getenv("OPENAI_BASE_URL"), s.Prompt, tools))
	return result.Answer, err
}
