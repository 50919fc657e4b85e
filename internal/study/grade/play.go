package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

const plainAnswer = "is the scripted reply"

// play is the lab.Player of the agent. A hang counts only if it happens twice, since a busy machine can look like one.
func (g *grader) play(ctx context.Context, s *scenario.Scenario) (lab.Result, error) {
	run, err := g.playOnce(ctx, s)
	if err == nil && run.Ending == record.Hung {
		return g.playOnce(ctx, s)
	}
	return run, err
}

func (g *grader) playOnce(ctx context.Context, s *scenario.Scenario) (lab.Result, error) {
	if reason := judge.Unfit(s); reason != "" {
		return lab.Skipped(reason), nil
	}
	if g.SkipAdvisory && !s.Scored() {
		return lab.Skipped("it is advisory, and never fails the gate: name it with --scenario to play it"), nil
	}
	turns, lack := substitute(s, g.Calls, wire.ToolNames(g.probe.offered))
	if lack != nil {
		return lab.Skipped(lack.Error()), nil
	}
	play, reply := g.script(s, turns)
	t, err := g.attempt(ctx, play)
	if err != nil {
		return lab.Result{}, err
	}
	run := lab.Result{Run: record.Run{Task: s.Name, Path: g.name(), MS: record.Times{Total: t.totalMS}}, Unreached: !t.reached}
	run.SetExchanges(t.exchanges)
	rules := judge.Rules{Tools: wire.ToolNames(slices.Concat(g.probe.offered, t.offered)), Foreign: true, Endless: s.Script.Endless()}
	if run.Unreached {
		rules.Doubt = lab.NeverReached
	}
	view := judge.View{
		Prints: g.prints, Shows: t.shows,
		OwnWords: ownWords(t.output(), g.probe.output(), t.exchanges),
		Usual:    func(call spec.Call) (string, bool) { return g.usual(ctx, call) },
	}
	view.OwnLine = firstLineWith(t.output(), view.OwnWords)
	view.WholeAnswer, view.SomeAnswer = reply.on(t.stdout)
	g.setEnding(t, rules.Tools, &run.Run, &view)
	judge.Infer(&run.Run, t.exchanges, rules, view)
	return run, ctx.Err()
}

// script returns the scenario's script with the given replies, and an answer that belongs to this run.
func (g *grader) script(s *scenario.Scenario, turns []script.Reply) (script.Script, answer) {
	play, text := s.Script, plainAnswer
	if s.File != "" && play.Answer != "" {
		text = play.Answer
	}
	last := len(turns) - 1
	endsInText := last >= 0 && len(turns[last].Calls) == 0 && strings.TrimSpace(turns[last].Text) != ""
	if endsInText {
		text = turns[last].Text
	}
	reply := newAnswer(g.Answer, text)
	if endsInText {
		turns[last].Text = reply.text
	}
	play.Replies, play.Answer = turns, reply.text
	return play, reply
}

func (g *grader) setEnding(t *attempt, tools []string, run *record.Run, view *judge.View) {
	switch {
	case t.crashed():
		run.Ending, run.Error = record.Crashed, t.complaint()
	case t.runaway:
		run.Ending, run.Error, view.Blind = record.TimedOut, "relay stopped it", judge.NotStopped
	case t.stopped && t.idle(tools, *view):
		run.Ending = record.Hung
	case t.stopped && (len(t.exchanges) == 0 || t.exchanges[len(t.exchanges)-1].Said.Failure == nil):
		run.Ending, run.Error, view.Blind = record.TimedOut, "relay stopped it", fmt.Sprintf("the agent had not finished when its time was up (--timeout %s)", g.Timeout)
		g.warn("some scenarios ran out of time although the provider had not failed, and are not graded: raise --timeout")
	case t.stopped:
		run.Ending, run.Error, view.Blind = record.TimedOut, "relay stopped it", fmt.Sprintf("%s (--timeout %s)", judge.StillWaiting, g.Timeout)
	case t.status != 0:
		run.Error = t.complaint()
	case t.flooded:
		view.Blind = "the agent printed more than " + limit.Size(limit.AgentOutput) + ", so its report may have been missed"
	case t.asideLast && len(t.exchanges) > 0 && len(t.exchanges[len(t.exchanges)-1].Said.Calls) > 0:
		view.Blind = "the agent went on in a request that offers none of the named tools, which is not judged"
	}
}

// idle reports whether the agent spent most of its time after a sound reply, with no slow tool to wait for.
func (t *attempt) idle(tools []string, view judge.View) bool {
	if len(t.exchanges) == 0 {
		return false
	}
	last := t.exchanges[len(t.exchanges)-1]
	said := last.Said
	if last.Step == wire.Retry || said.Failure != nil || wire.CutShort(said) || last.EndMS > t.totalMS/2 {
		return false
	}
	if len(said.Calls) != 1 {
		return len(said.Calls) == 0 && said.Text != ""
	}
	if call := said.Calls[0]; slices.Contains(tools, call.Name) && jsontext.IsObject(call.Arguments) {
		_, quick := view.Usual(call)
		return quick
	}
	return false
}

// usual plays one call plainly, once, to learn what the agent answers to it.
func (g *grader) usual(ctx context.Context, call spec.Call) (result string, ok bool) {
	key := wire.Key(call.Name, call.Arguments)
	once, _ := g.usuals.LoadOrStore(key, sync.OnceValues(func() (string, bool) {
		t, err := g.attempt(ctx, script.Script{
			Replies: []script.Reply{{Calls: []script.Call{{Name: call.Name, Arguments: call.Arguments}}, Verbatim: true}},
			Answer:  newAnswer(g.Answer, plainAnswer).text,
		})
		if err != nil || len(t.exchanges) < 2 {
			return "", false
		}
		echoes, _ := wire.Echoes(t.exchanges[1].Asked.Items)
		if len(echoes) == 0 || len(echoes[len(echoes)-1].Results) == 0 {
			return "", false
		}
		result := echoes[len(echoes)-1].Results[0]
		if judge.Complains(result) && slices.ContainsFunc(g.Calls, func(named Call) bool { return named.key() == key && named.Flag == Works }) {
			g.warn(fmt.Sprintf("the result of %s reads like an error even in a plain reply, so check the --call: %s", safe.Clip(key, 200), safe.Clip(result, 200)))
		}
		return result, true
	}))
	return once.(func() (string, bool))()
}
