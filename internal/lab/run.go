package lab

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Play is [Lab.Trial] and [Lab.Run] in one.
func (l *Lab) Play(ctx context.Context, s *scenario.Scenario, path driver.Path, setup Setup) (Result, error) {
	trial, err := l.Trial(s, setup)
	if err != nil {
		return Result{}, err
	}
	return l.Run(ctx, path, trial)
}

// Run puts a path through a trial. It fails only if the path cannot be started.
func (l *Lab) Run(ctx context.Context, path driver.Path, trial Trial) (r Result, err error) {
	info, s, api := path.Info(), trial.Scenario, trial.API.Info().Name
	trial.Stream = trial.Stream || info.AlwaysStreams
	switch {
	case !info.Available:
		return r, errors.New(info.Fix)
	case !info.Speaks(api):
		r = Skipped(Unspoken(info, trial.API), "")
	case trial.Provider == nil && !s.AppliesTo(trial.API):
		r = Skipped(s.Unplayable(trial.API, trial.Stream), "")
	case Lacking(info, s) != "":
		r = Skipped(Lacking(info, s), "")
	case len(trial.Then) > 0 && info.Memory == "":
		r = Skipped(info.Name+" takes no second prompt: "+cmp.Or(info.NoMemory, "it names no memory"), "")
	default:
		if r, err = l.converse(ctx, path, trial); err != nil {
			return r, err
		}
		r.LOC = l.lines(path, api, trial.Stream)
	}
	name := func() { r.Task, r.Path, r.API = s.Name, info.Name, api }
	name()
	if r.Stream, r.Prompt, r.Unequal = trial.Stream, trial.Prompt, trial.Unsent; r.Log == nil {
		return r, nil
	}
	r.Again = trial.again(r.Run)
	if trial.Endpoint != nil {
		r.Hint = trial.Endpoint.Hint(r.Run, r.Exchanges, trial.shared)
	}
	ownPage := trial.PageURL != "" && trial.Prompt != s.Prompt
	if s.Correct != nil && r.Answer != "" && r.Ending == "" && !ownPage {
		r.Correct = new(s.Correct(r.Run))
	}
	if l.Keep != nil && !trial.Unkept {
		l.Keep(eventlog.Store(r.Run, r.Log, trial.Secrets()))
	}
	// The endpoint has hidden what the provider echoed, but a prompt or a fetched page may hold a secret too.
	r.Run = secret.HideIn(trial.Secrets(), r.Run)
	name()
	return r, nil
}

// converse has the path answer the trial's prompts, at one address, and returns the judged run.
func (l *Lab) converse(ctx context.Context, path driver.Path, trial Trial) (Result, error) {
	api, s, c := trial.API.Info().Name, trial.Scenario, trial.conversation()
	instance, err := driver.OpenOn(ctx, path, api)
	if err != nil {
		return Result{}, err
	}
	info := path.Info()
	h := &pathHost{ctx: ctx, instance: instance, trial: trial}
	defer h.close()
	h.shows = trial.Stream && info.Streaming != "" && s.Script.Beside == nil
	c.Terms.AtLeastOnce, c.Terms.RunningUsage = info.Features[spec.AtLeastOnce], info.Features[spec.RunningUsage] != ""
	if s.Script.Beside != nil {
		c.Hide(eventlog.Claims, "", "")
	}
	baseURL, unmount := l.Taps.Mount(h)
	defer unmount()
	if h.baseURL = baseURL; trial.Notify != nil {
		name, secrets := path.Name(), trial.Secrets()
		c.Notify = func(event record.Event) {
			event = secret.HideIn(secrets, event)
			event.Task, event.Path, event.API = s.Name, name, api
			trial.Notify(event)
		}
	}
	r, err := Converse(ctx, h.ask, c)
	if err != nil {
		return r, err
	}
	r.MS, r.Native, r.Estimated = h.times, h.native, trial.Provider == nil
	switch {
	case r.Unreached && !s.Allows(trial.API, trial.Stream):
		r.Log.Hide(eventlog.Subject, NeverReached+": "+s.Unplayable(trial.API, trial.Stream), "")
	case !trial.Foreign && slices.ContainsFunc(r.Log.Exchanges(), func(e wire.Exchange) bool { return e.API != api }):
		const elsewhere = "the path spoke another API than the one that it was asked to"
		r.Log.Hide(eventlog.Subject, elsewhere, "")
		r.Log.Hide(eventlog.Cause, elsewhere, "")
	case trial.Endpoint != nil && !happenedLive(s, r.Log.Exchanges()):
		r.Log.Hide(eventlog.Subject, notLive, "")
	}
	if trial.Excuse != nil {
		if why := trial.Excuse(r.Log); why != "" {
			r.Log.Hide(eventlog.Reading, why, "")
		}
	}
	r.Judge()
	return r, nil
}
