package lab

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/scenario/settings"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A Setup is what is held equal between the runs.
type Setup struct {
	Settings spec.Settings
	// API is the one to speak. Nil means the default.
	API    wire.API
	Stream bool
	// Endpoint is the live provider, or nil for the stub.
	Endpoint *endpoint.Endpoint
	Model    string
	// Remedy is as in [spec.Job].
	Remedy string
	// Isolated runs the paths one by one, not at the same time.
	Isolated bool
	Tools    tools.Options
	// OnlyTools, unless nil, names the tools that are offered.
	OnlyTools []string
	// PageURL, if set, is fetched instead of the sample page.
	PageURL string
	// Flags are the command-line flags that repeat the settings, for each run's Again.
	Flags []string
	// Foreign is for someone's own agent, which may retry, has its own limit, and gives no trace and no usage.
	Foreign bool
	// Unkept keeps the run's log from [Lab.Keep].
	Unkept bool
	// DropRequests saves memory: the run's wire then lacks the bytes of most requests.
	DropRequests bool
	// Restarting, if set, is called when a run begins to wait for a new process.
	Restarting func()
	// Notify, if set, gets each step as it happens, from any goroutine.
	Notify func(record.Event)
}

// ModelName is the model that the paths ask for.
func (s Setup) ModelName() string { return cmp.Or(s.Model, cmp.Or(s.API, apis.Default).Info().Model) }

// Secrets returns what must be kept out of the results.
func (s Setup) Secrets() secret.Set {
	return secret.Inherited().With(secret.Of(s.Endpoint.Secrets()...))
}

// Repeatable is the setup of the matrix and the hunt. Its clock stands still, so that evidence repeats.
func Repeatable(api wire.API, stream bool) Setup {
	held := spec.Defaults()
	held.TimeoutMS = 20_000
	noon := func() time.Time { return time.Date(2026, time.January, 1, 12, 0, 0, 0, time.UTC) }
	return Setup{Settings: held, API: api, Stream: stream, Tools: tools.Options{Now: noon}}
}

// A Trial is a scenario made ready to run.
type Trial struct {
	// Setup has the scenario's own settings applied, in the fields of its API.
	Setup
	Scenario *scenario.Scenario
	// Prompt is the first prompt, and Then holds the others.
	Prompt  string
	Then    []string
	Offered []spec.Tool
	// shared holds the settings as the user spells them.
	shared spec.Settings
	// Unsent says which settings the API has no field for.
	Unsent []string
	// Provider answers the requests. If it is nil, the stub plays the scenario's script.
	Provider provider.Provider
	// Excuse, if set, says why a run's failure would not be the path's own doing, or returns "".
	Excuse func(*eventlog.Log) string
}

// Trial makes a scenario ready to run.
func (l *Lab) Trial(s *scenario.Scenario, setup Setup) (trial Trial, err error) {
	prompts := s.PromptsFor(cmp.Or(setup.PageURL, l.SampleURL))
	trial = Trial{Setup: setup, Scenario: s, Prompt: prompts[0], Then: prompts[1:]}
	if trial.shared, err = settings.Apply(setup.Settings, s.Settings); err != nil {
		return trial, fmt.Errorf("%s: %w", s.Ref(), err)
	}
	trial.API = cmp.Or(setup.API, apis.Default)
	trial.Settings, trial.Unsent = trial.API.Adapt(trial.shared)
	trial.Offered = slices.DeleteFunc(s.ToolsOr(l.realTools(setup.Tools)), func(tool spec.Tool) bool {
		return setup.OnlyTools != nil && !slices.Contains(setup.OnlyTools, tool.Name)
	})
	if setup.Endpoint != nil {
		trial.Provider = setup.Endpoint
	} else if slow := stragglers(s, trial.API); slow != nil {
		for i, tool := range trial.Offered {
			trial.Offered[i] = lagging(tool, slow)
		}
	}
	return trial, nil
}

// noLimit is what a path is told when the limit of model calls is lifted.
const noLimit = 10_000

// Job is what a path gets for the trial, with its provider at baseURL.
func (t Trial) Job(baseURL string) spec.Job {
	job := spec.Job{
		Settings: t.Settings, API: t.API.Info().Name, BaseURL: baseURL, APIKey: provider.DummyKey,
		Model:  t.ModelName(),
		Prompt: t.Prompt, Tools: t.toolsOf(nil), Stream: t.Stream, Retries: t.Scenario.Script.Retries,
		Remedy: t.Remedy, Gated: t.Scenario.Gated(), Agents: t.agents(),
	}
	job.Remember = len(t.Then)+len(job.Gated) > 0
	job.MaxModelCalls = cmp.Or(job.MaxModelCalls, noLimit)
	return job
}

// toolsOf returns the tools of a second agent, or for nil those of the first.
func (t Trial) toolsOf(agent *script.Agent) []spec.Tool {
	return slices.DeleteFunc(slices.Clone(t.Offered), func(tool spec.Tool) bool {
		has := func(a script.Agent) bool { return slices.Contains(a.Tools, tool.Name) }
		if agent == nil {
			return slices.ContainsFunc(t.Scenario.Script.Agents, has)
		}
		return !has(*agent)
	})
}

func (t Trial) agents() (agents []spec.SubAgent) {
	for _, a := range t.Scenario.Script.Agents {
		agents = append(agents, spec.SubAgent{
			Name: a.Name, Description: a.Description, System: a.System, Tools: t.toolsOf(&a),
			Handoff: a.As == script.AsHandoff,
		})
	}
	return agents
}

// conversation returns what the trial asks of a path, and holds it to.
func (t Trial) conversation() Conversation {
	c := NewConversation(t.Scenario, t.API, append([]string{t.Prompt}, t.Then...))
	c.Provider, c.Terms.System, c.Terms.Tools = t.Provider, t.Settings.System, t.toolsOf(nil)
	for _, agent := range t.agents() {
		c.Terms.Agents = append(c.Terms.Agents, eventlog.Agent{SubAgent: agent})
	}
	c.Reason, c.Terms.Usual, c.DropRequests = refusalReason, successes(t.Scenario), t.DropRequests
	if t.Foreign {
		c.Unseen = append(c.Unseen, eventlog.Unknown{Fact: eventlog.Claims})
		return c
	}
	c.Terms.Limit, c.Terms.NoRetries = t.Settings.MaxModelCalls, !t.Scenario.Script.Retries
	if c.MostRequests = 2*cmp.Or(t.Settings.MaxModelCalls, noLimit) + 8; t.Scenario.Script.Retries {
		c.MostRequests = max(c.MostRequests, MostRequests)
	}
	return c
}

// again returns the command that repeats a run.
func (t Trial) again(run record.Run) string {
	cell := selection.Cell{Command: "run", Subject: t.Scenario.Ref(), Path: run.Path, API: run.API, Stream: run.Stream}
	if t.Scenario.Asked {
		cell.Subject = "--prompt=" + t.Scenario.Prompt
	}
	if t.Endpoint != nil {
		cell.Flags = []string{"--base-url", t.Endpoint.String(), "--model", t.Model}
	}
	cell.Flags = append(cell.Flags, t.Flags...)
	return cell.Again(t.Secrets())
}
