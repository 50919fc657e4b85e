package grade

import (
	"context"
	"errors"
	"slices"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// play is the lab.Player of the agent. Of a scenario that is played for each named call, the worst run counts.
func (g *grader) play(ctx context.Context, s *scenario.Scenario) (worst lab.Result, _ error) {
	plans, err := g.plans(ctx, s)
	if lack, ok := errors.AsType[unplayable](err); ok {
		return lab.Skipped(lack.why, lack.remedy), nil
	}
	rank := func(r lab.Result) int { // a skip outweighs a pass
		return slices.Index([]record.Verdict{"", record.Pass, record.Skip, record.Loud, record.Silent, record.Hang,
			record.Crash}, r.Verdict)
	}
	for i := 0; i < len(plans) && err == nil; i++ {
		var run lab.Result
		if run, err = g.converse(ctx, s, plans[i]); rank(run) > rank(worst) {
			worst = run
		}
	}
	return worst, err
}

// converse has the agent answer a plan's prompts, with one start for each, and returns the judged run.
func (g *grader) converse(ctx context.Context, s *scenario.Scenario, p plan) (lab.Result, error) {
	at := newTalk("")
	at.served, at.second = p.served, p.second
	run, err := lab.Converse(ctx, func(agents context.Context, w *lab.Watch) (eventlog.Return, error) {
		at.prompt = p.prompts[w.Number-1]
		t, err := g.attempt(ctx, agents, w, at)
		if err != nil {
			return eventlog.Return{}, err
		}
		routines := g.routinesIn(ctx, t)
		g.noteDoubts(s, t, routines)
		if t.beside == nil {
			return g.returned(t, at, p.answers[w.Number-1], routines), ctx.Err()
		}
		first, other, own := t.ofUser(false), t.ofUser(true), p.answers[0]
		end := g.returned(first, at, own, routines)
		w.BesideEnd = g.returned(other, talk{prompt: w.Prompt.Script.Beside.Prompt}, []answer{p.besideAnswer}, routines)
		// To print the other's answer is to give it.
		if p.besideAnswer.signsOn(first.shown) > 0 {
			end.Answer = first.shown
		}
		if own[0].signsOn(other.shown) > 0 {
			w.BesideEnd.Answer = other.shown
		}
		return end, ctx.Err()
	}, p.Conversation)
	if err != nil {
		return run, err
	}
	run.Task, run.Path, run.API, run.Stream = s.Name, g.name(), g.api.Info().Name, g.streams()
	if run.Judge(); g.Keep != nil {
		g.Keep(eventlog.Store(run.Run, run.Log, g.secrets))
	}
	return run, nil
}
