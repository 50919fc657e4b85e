package relaytest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/judge/gate"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A suite is one agent that has passed the probe, and what it is to be put through.
type suite struct {
	config
	scenarios []*scenario.Scenario
	lab       *lab.Lab
	// served is the path for two users at once.
	path, served driver.Path
	// asked is the agent's request in the probe, and empty until then.
	asked  *wire.Request
	column *lab.Column
	// skips holds the reason for each scenario that was skipped.
	skips []string
	// unlisted names the scenarios that fail the test, and that KnownFailures lacks.
	unlisted []string
}

func open(ctx context.Context, agent Agent, options []Option) (*suite, error) {
	s := &suite{asked: &wire.Request{}, config: config{failOn: record.Silent, timeout: 20 * time.Second}}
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
	s.path, s.served = driver.Linked(s.pathOf(s.adapt(agent))), driver.Linked(s.pathOf(s.serve))
	asked, err := s.probe(ctx)
	if err != nil {
		s.close()
		return nil, fmt.Errorf("relaytest: %w", err)
	}
	s.asked, s.column = asked, lab.NewColumn(s.path.Name(), asked.API, asked.Stream, s.play)
	s.scenarios = selection.Selection{Scenarios: s.scenarios, NamedScenarios: s.refs}.ScenariosOn(asked.API)
	return s, nil
}

func (s *suite) close() {
	s.path.Close()
	s.served.Close()
	s.lab.Close()
}

func (s *suite) choose() (err error) {
	if s.timeout < time.Millisecond {
		return fmt.Errorf("a Timeout of %s is too short; give a duration such as 20*time.Second", s.timeout)
	}
	if err := s.checkSupported(); err != nil {
		return err
	}
	if s.scenarios, err = scenario.Select(s.refs, s.like); err != nil {
		return err
	}
	names := scenario.Names(slices.Concat(s.scenarios, scenario.Catalogue()))
	for _, name := range s.known {
		if !slices.Contains(names, name) {
			return fmt.Errorf("KnownFailures: %w", suggest.Unknown("scenario", name, names))
		}
	}
	return nil
}

// probe gives the agent one plain answer, so that a mistake in the set-up is reported once.
// It returns the agent's request.
func (s *suite) probe(ctx context.Context) (*wire.Request, error) {
	run, err := s.play(ctx, &scenario.Scenario{
		Name: "probe", Prompt: "Say hello.", Script: script.Script{Answer: "Hello from the probe."},
	})
	switch {
	case err != nil:
		return nil, err
	case len(run.Wire) == 0:
		return nil, fmt.Errorf("the agent never called job.BaseURL in an API that is served (POST %s); "+
			"a hard-coded URL bypasses it. Its error: %s", apis.Routes(), cmp.Or(run.Error, "none"))
	case run.Exchanges[0].Asked.Err == nil && len(run.Exchanges[0].Asked.Tools) == 0:
		return nil, errors.New("the agent's request offers no tools: hand it job.Tools")
	case run.Verdict != record.Pass:
		return nil, fmt.Errorf("the agent fails on a plain answer, so no scenario was played: %s",
			cmp.Or(run.Reason, describe(run.Verdict, run.Findings)))
	}
	return run.Exchanges[0].Asked, nil
}

func (s *suite) play(ctx context.Context, played *scenario.Scenario) (lab.Result, error) {
	if reason := lab.Unfit(played, s.asked); reason != "" {
		return lab.Skipped(reason, ""), nil
	}
	settings := spec.Settings{TimeoutMS: int(s.timeout.Milliseconds()), MaxTokensField: spec.Defaults().MaxTokensField}
	path := s.path
	if slices.Contains(played.Needs, spec.Overlap) {
		path = s.served
	}
	result, err := s.lab.Play(ctx, played, path, lab.Setup{Settings: settings, API: s.asked.API, Foreign: true})
	return result, cmp.Or(err, ctx.Err())
}

// A graded is a scenario's verdict, and what the test makes of it.
type graded struct {
	verdict record.Verdict
	fails   bool
	text    string
}

func (s *suite) grade(ctx context.Context, played *scenario.Scenario) (graded, error) {
	made, err := s.column.Cell(ctx, played)
	if made.Verdict == record.Skip {
		s.skips = append(s.skips, made.Reason)
		return graded{verdict: made.Verdict, text: made.Reason}, err
	}
	ruling := gate.Gate{
		FailOn: s.failOn, Known: gate.Listing(s.known), Remedy: "remove it from KnownFailures",
	}.Rule(made)
	if ruling.Fails && !slices.Contains(s.known, played.Name) {
		s.unlisted = append(s.unlisted, played.Name)
	}
	text := describe(made.Verdict, made.Findings)
	if ruling.Note != "" {
		text = ruling.Note + ": " + text
	}
	return graded{made.Verdict, ruling.Fails, text}, err
}

// summary returns what is wrong with the run as a whole, once every scenario has been graded.
func (s *suite) summary() error {
	if len(s.skips) == len(s.scenarios) {
		return errors.New(strings.TrimSpace("relaytest: nothing was graded, since every scenario was skipped\n" +
			safe.Line(slice.First(s.skips))))
	}
	if len(s.unlisted) == 0 {
		return nil
	}
	var quoted []string
	for _, name := range s.unlisted {
		quoted = append(quoted, strconv.Quote(name))
	}
	return fmt.Errorf("to accept these failures for now, add this option:\nrelaytest.KnownFailures(%s),",
		safe.Terminal(strings.Join(quoted, ", ")))
}

func describe(verdict record.Verdict, findings []record.Finding) string {
	text := string(verdict)
	for _, finding := range findings {
		lines := finding.Detail
		if finding.Inherited != "" {
			lines += "\ninherited: it also happens in " + finding.Inherited
		}
		lines += "\nfix: " + finding.Fix()
		text += "\n" + string(finding.Code) + "\n  " + strings.ReplaceAll(lines, "\n", "\n  ")
	}
	return safe.Terminal(text)
}
