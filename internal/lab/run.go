package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Result is a judged run, with what the record leaves out.
type Result struct {
	record.Run
	Exchanges []wire.Exchange
	// Unreached is true if the behaviour that the scenario is about never met the agent.
	Unreached bool
	// Took is how long it lasted, in milliseconds by relay's clock.
	Took float64
	// Suspect is true if the machine may have ended the run, and not the agent: by a pause, or by a signal.
	Suspect bool
}

// NeverReached is the reason for skipping a run that is Unreached.
const NeverReached = "the scenario's behaviour never reached the agent"

// Skipped is the result of a scenario that is not played.
func Skipped(reason string) Result {
	return Result{Run: record.Run{Verdict: record.Skip, Reason: reason}}
}

// notPlayed makes the result a skip, with nothing in its lists.
func (r *Result) notPlayed(reason string) Result {
	r.Verdict, r.Reason = record.Skip, reason
	r.Trace = []spec.Step{}
	r.ToolCalls = []record.ToolCall{}
	r.Wire = []record.Exchange{}
	r.Findings = []record.Finding{}
	return *r
}

// Unspoken is the reason for skipping a path that lacks an API.
func Unspoken(path record.PathInfo, api wire.API) string {
	return fmt.Sprintf("%s does not speak the %s API, only %s",
		path.Name, api.Info().Title, strings.Join(path.APIs, " and "))
}

// recovered reports whether a reply failed, and a later attempt at it did not.
func (r *Result) recovered() bool {
	for i := 1; i < len(r.Exchanges); i++ {
		if r.Exchanges[i-1].Said.Failure != nil && r.Exchanges[i].Step == wire.Retry &&
			r.Exchanges[i].Said.Failure == nil {
			return true
		}
	}
	return false
}

// Forgetful is the reason for skipping a path that takes no second prompt.
func Forgetful(path record.PathInfo) string {
	return path.Name + " takes no second prompt: " + cmp.Or(path.NoMemory, "it names no memory")
}

// SetExchanges gives the run its wire, and the figures that follow from it.
func (r *Result) SetExchanges(exchanges []wire.Exchange) {
	r.Exchanges, r.Wire, r.ModelCalls = exchanges, []record.Exchange{}, len(exchanges)
	for _, exchange := range exchanges {
		r.Wire = append(r.Wire, exchange.Exchange)
		if usage := exchange.Said.Usage; usage != nil {
			r.Usage = cmp.Or(r.Usage, &spec.Usage{})
			r.Usage.Input += usage.Input
			r.Usage.Output += usage.Output
		}
	}
}

// Play is [Lab.Trial] and [Lab.Run] in one.
func (l *Lab) Play(ctx context.Context, s *scenario.Scenario, path driver.Path, setup Setup) (Result, error) {
	trial, err := l.Trial(s, setup)
	if err != nil {
		return Result{}, err
	}
	return l.Run(ctx, path, trial)
}

// Run puts a path through a trial. It fails only if the path cannot be started.
func (l *Lab) Run(ctx context.Context, path driver.Path, trial Trial) (Result, error) {
	info, s := path.Info(), trial.Scenario
	if !info.Available {
		return Result{}, errors.New(info.Fix)
	}
	api := trial.API.Info().Name
	trial.Stream = trial.Stream || info.AlwaysStreams
	blank := Result{
		Run: record.Run{
			Task: s.Name, Path: info.Name, API: api, Stream: trial.Stream, Prompt: trial.Prompt, Unequal: trial.Unsent,
		},
	}
	switch {
	case !info.Speaks(api):
		return blank.notPlayed(Unspoken(info, trial.API)), nil
	case trial.Provider == nil && !s.AppliesTo(trial.API):
		return blank.notPlayed(s.Unplayable(trial.API, trial.Stream)), nil
	case len(trial.Then) > 0 && info.Memory == "":
		return blank.notPlayed(Forgetful(info)), nil
	}
	instance, err := driver.OpenOn(ctx, path, api)
	if err != nil {
		return Result{}, err
	}
	blank.LOC = l.lines(path, api, trial.Stream)
	r := l.converse(ctx, instance, trial, blank)
	instance.Release()

	r.Again = trial.again(r.Run)
	if trial.Endpoint != nil {
		r.Hint = trial.Endpoint.Hint(r.Run, r.Exchanges, trial.shared)
	}
	ownPage := trial.PageURL != "" && trial.Prompt != s.Prompt
	if s.Correct != nil && r.Answer != "" && r.Ending == "" && !ownPage {
		r.Correct = new(s.Correct(r.Run))
	}
	// The endpoint has hidden what the provider echoed, but a prompt or a fetched page may hold a secret too.
	r.Run = secret.HideIn(trial.Secrets(), r.Run)
	r.Task, r.Path, r.API = s.Name, info.Name, api
	return r, nil
}

// converse gives the agent each prompt in turn, at one address, and judges what comes of it.
func (l *Lab) converse(ctx context.Context, instance driver.Instance, trial Trial, blank Result) Result {
	o := &observer{instance: instance, trial: trial}
	baseURL, unmount := l.Taps.Mount(o)
	defer unmount()
	var conversation judge.Conversation
	var rounds []Result
	var exchanges []wire.Exchange
	scripts := trial.Scenario.Script.Rounds()
	for i, prompt := range append([]string{trial.Prompt}, trial.Then...) {
		r := blank
		r.Prompt = prompt
		outcome := o.observe(ctx, baseURL, scripts[i], &r)
		rules := trial.rules(scripts[i], r, outcome)
		exchanges = append(exchanges, r.Exchanges...)
		if last := i == len(trial.Then) || r.EndsConversation(); last && trial.Endpoint != nil &&
			!happenedLive(trial.Scenario, exchanges) {
			rules.Doubt = cmp.Or(rules.Doubt, notLive)
		}
		conversation.Judge(&r.Run, r.Exchanges, rules)
		if rounds = append(rounds, r); r.EndsConversation() {
			break
		}
	}
	return Join(rounds)
}

// rules returns what one prompt, with the given script, was held to.
func (t Trial) rules(round *script.Script, r Result, outcome host.Outcome) judge.Rules {
	s := t.Scenario
	rules := judge.Rules{
		Prompt: r.Prompt, System: t.Settings.System, Tools: t.Offered, Limit: t.Settings.MaxModelCalls,
		Focus: s.Focus, Foreign: t.Foreign, Retries: round.Retries, Endless: round.Endless(),
		Excuse: round.Ambiguity(t.API),
	}
	switch {
	case r.Unreached && !s.Allows(t.API, r.Stream):
		rules.Doubt = NeverReached + ": it happens only in a stream"
		if r.Stream {
			rules.Doubt = NeverReached + ": it needs a run that does not stream"
		}
	case r.Unreached:
		rules.Doubt = NeverReached
	case slices.Contains(s.Focus, record.OutsideRequest):
		rules.Doubt = outcome.OutsideDoubt
	}
	if t.Excuse != nil {
		rules.Excuse = t.Excuse(r)
	}
	return rules
}
