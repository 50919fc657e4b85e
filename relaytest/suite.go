package relaytest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/judge/foreign"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/lab/cell"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// A suite is one agent that has passed the probe, and what it is to be put through.
type suite struct {
	config
	scenarios []*scenario.Scenario
	lab       *lab.Lab
	path      driver.Path
	column    *cell.Column
	skipped   int
}

func open(ctx context.Context, agent Agent, options []Option) (*suite, error) {
	s := &suite{config: config{failOn: record.Silent, timeout: 20 * time.Second}}
	for _, option := range options {
		option(&s.config)
	}
	err := s.choose()
	if err == nil && agent == nil {
		err = errors.New("the agent is nil")
	}
	if err == nil {
		s.lab, err = lab.New()
	}
	if err != nil {
		return nil, fmt.Errorf("relaytest: %w", err)
	}
	s.path = driver.Linked(spec.Path{Name: "agent", Agent: adapt(agent)})
	stream, err := s.probe(ctx)
	if err != nil {
		s.close()
		return nil, fmt.Errorf("relaytest: %w", err)
	}
	s.column = cell.NewColumn(s.path.Name(), stream, s.play)
	return s, nil
}

func (s *suite) close() {
	s.path.Close()
	s.lab.Close()
}

func (s *suite) choose() (err error) {
	if s.timeout < time.Millisecond {
		return fmt.Errorf("a Timeout of %s is too short; give a duration such as 20*time.Second", s.timeout)
	}
	if s.scenarios, err = scenario.Select(s.refs, s.like); err != nil {
		return err
	}
	var names []string
	for _, known := range slices.Concat(s.scenarios, scenario.Catalogue()) {
		names = append(names, known.Name)
	}
	for _, name := range s.known {
		if !slices.Contains(names, name) {
			return fmt.Errorf("KnownFailures: %w", suggest.Unknown("scenario", name, names))
		}
	}
	return nil
}

func adapt(agent Agent) spec.AgentFunc {
	return func(ctx context.Context, given spec.Job) (spec.Result, error) {
		job := Job{BaseURL: given.BaseURL, APIKey: given.APIKey, Model: given.Model, Prompt: given.Prompt}
		for _, tool := range given.Tools {
			job.Tools = append(job.Tools, Tool{tool.Name, tool.Description, tool.Parameters, tool.Call})
		}
		answer, err := agent(ctx, job)
		return spec.Result{Answer: answer}, err
	}
}

// probe gives the agent one plain answer, so that a mistake in the set-up is reported once.
func (s *suite) probe(ctx context.Context) (stream bool, err error) {
	run, _, err := s.play(ctx, &scenario.Scenario{Name: "probe", Prompt: "Say hello.", Play: stub.Play{Answer: "Hello from the probe."}})
	switch {
	case err != nil:
		return false, err
	case len(run.Wire) == 0:
		return false, fmt.Errorf("the agent never called job.BaseURL + \"/chat/completions\", the one API that is served; "+
			"a hard-coded URL bypasses it. Its error: %s", cmp.Or(run.Error, "none"))
	case run.Verdict != record.Pass:
		return false, fmt.Errorf("the agent fails on a plain answer, so no scenario was played: %s", cmp.Or(run.Reason, describe(run.Verdict, run.Findings)))
	}
	request, err := chat.Parse([]byte(run.Wire[0].Request))
	if err != nil {
		return false, err
	}
	if len(request.Tools) == 0 {
		return false, errors.New("the agent's request offers no tools: hand it job.Tools")
	}
	return request.Stream, nil
}

func (s *suite) play(parent context.Context, played *scenario.Scenario) (record.Run, bool, error) {
	if reason := foreign.Unfit(played); reason != "" {
		return foreign.Skipped(reason), true, nil
	}
	ctx, stop := context.WithCancel(parent)
	defer stop()
	session := &stub.Session{Play: played.Play}
	trial := lab.Trial{
		Task: played.Name, Prompt: strings.ReplaceAll(played.Prompt, "{{url}}", s.lab.SampleURL), Provider: session, Foreign: true,
		Settings: spec.Settings{TimeoutMS: int(s.timeout.Milliseconds())}, Tools: played.ToolsOr(s.lab.RealTools(tools.Options{})),
		Notify: func(event record.Event) {
			if event.Turn >= foreign.MostRequests {
				stop()
			}
		},
	}
	run, err := s.lab.Run(ctx, s.path, trial)
	if err = cmp.Or(err, parent.Err()); err != nil {
		return run, false, err
	}
	switch {
	case run.Ending == record.Cancelled:
		return foreign.Skipped(foreign.NotStopped), true, nil
	case run.Ending == record.TimedOut && len(run.Wire) > 0 && mayRetry(run.Wire[len(run.Wire)-1].Said):
		return foreign.Skipped(foreign.StillWaiting), true, nil
	case foreign.Endless(played) && len(run.Wire) > 1 && run.Ending == "":
		// Wherever it stopped is its own limit.
		rules := judge.Rules{Limit: len(run.Wire), Foreign: true}
		for _, tool := range trial.Tools {
			rules.Tools = append(rules.Tools, tool.Name)
		}
		judge.Judge(&run, rules)
	}
	return run, session.Reached(), nil
}

func mayRetry(said record.Said) bool {
	return said.Failure != nil && said.Failure.Kind != record.Stalled
}

// An outcome is a scenario's verdict, and what the test makes of it.
type outcome struct {
	verdict record.Verdict
	fails   bool
	text    string
}

func (s *suite) grade(ctx context.Context, played *scenario.Scenario) (outcome, error) {
	made, err := s.column.Cell(ctx, played)
	o := outcome{verdict: made.Verdict, text: describe(made.Verdict, made.Findings)}
	switch known := slices.Contains(s.known, played.Name); {
	case made.Verdict == record.Skip:
		s.skipped++
		o.text = made.Reason
	case known && made.Verdict == record.Pass:
		o.fails, o.text = true, "it now passes: remove it from KnownFailures"
	case known:
		o.text = "known failure: " + o.text
	case !played.Scored():
		o.text = "advisory: " + o.text
	default:
		o.fails = foreign.Gates(made.Verdict, s.failOn)
	}
	return o, err
}

func describe(verdict record.Verdict, findings []record.Finding) string {
	text := string(verdict)
	for _, finding := range findings {
		lines := finding.Detail
		if finding.Inherited != "" {
			lines += "\ninherited: it also happens in " + finding.Inherited
		}
		lines += "\nfix: " + record.Fixes[finding.Code]
		text += "\n" + string(finding.Code) + "\n  " + strings.ReplaceAll(lines, "\n", "\n  ")
	}
	return safe.Terminal(text)
}
