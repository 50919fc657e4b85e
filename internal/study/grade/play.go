package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/judge/foreign"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

const plainAnswer = "is the scripted reply"

// play is the cell.Player of the agent. A hang counts only if it happens twice, since a busy machine can look like one.
func (g *grader) play(ctx context.Context, s *scenario.Scenario) (record.Run, bool, error) {
	run, reached, err := g.playOnce(ctx, s)
	if err == nil && run.Ending == record.Hung {
		return g.playOnce(ctx, s)
	}
	return run, reached, err
}

func (g *grader) playOnce(ctx context.Context, s *scenario.Scenario) (record.Run, bool, error) {
	if reason := foreign.Unfit(s); reason != "" {
		return foreign.Skipped(reason), true, nil
	}
	if g.SkipAdvisory && !s.Scored() {
		return foreign.Skipped("it is advisory, and never fails the gate: name it with --scenario to play it"), true, nil
	}
	turns, lack := cast(s, g.Calls, toolNames(g.probe.offered))
	if lack != nil {
		return foreign.Skipped(lack.Error()), true, nil
	}
	play, reply := g.script(s, turns)
	t, err := g.take(ctx, play)
	if err != nil {
		return record.Run{}, false, err
	}
	run := record.Run{Task: s.Name, Path: g.name(), MS: record.Times{Total: t.totalMS}}
	lab.SetWire(&run, t.wire)
	view := judge.View{
		Tools: toolNames(slices.Concat(g.probe.offered, t.offered)), Prints: g.prints, Shows: t.shows, Endless: foreign.Endless(s),
		OwnWords: ownWords(t.output(), g.probe.output(), t.wire),
		Usual:    func(call spec.Call) (string, bool) { return g.usual(ctx, call) },
	}
	view.OwnLine = firstLineWith(t.output(), view.OwnWords)
	view.WholeAnswer, view.SomeAnswer = reply.on(t.stdout)
	g.setEnding(t, &run, &view)
	judge.Infer(&run, view)
	// An agent that was stopped early has its own reason for a skip.
	return run, t.reached || run.Verdict == record.Skip, ctx.Err()
}

// script returns the scenario's play with the given turns, and an answer that belongs to this run.
func (g *grader) script(s *scenario.Scenario, turns []stub.Turn) (stub.Play, answer) {
	play, text := s.Play, plainAnswer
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
	play.Turns, play.Answer = turns, reply.text
	return play, reply
}

func (g *grader) setEnding(t *take, run *record.Run, view *judge.View) {
	switch {
	case t.crashed():
		run.Ending, run.Error = record.Crashed, t.complaint()
	case t.runaway:
		run.Ending, run.Error, view.Blind = record.TimedOut, "relay stopped it", foreign.NotStopped
	case t.stopped && t.idle(*view):
		run.Ending = record.Hung
	case t.stopped && (len(t.wire) == 0 || t.wire[len(t.wire)-1].Said.Failure == nil):
		run.Ending, run.Error, view.Blind = record.TimedOut, "relay stopped it", fmt.Sprintf("the agent had not finished when its time was up (--timeout %s)", g.Timeout)
		g.warn("some scenarios ran out of time although the provider had not failed, and are not graded: raise --timeout")
	case t.stopped:
		run.Ending, run.Error, view.Blind = record.TimedOut, "relay stopped it", fmt.Sprintf("%s (--timeout %s)", foreign.StillWaiting, g.Timeout)
	case t.status != 0:
		run.Error = t.complaint()
	case t.flooded:
		view.Blind = "the agent printed more than " + limit.Size(limit.AgentOutput) + ", so its report may have been missed"
	case t.asideLast && len(t.wire) > 0 && len(t.wire[len(t.wire)-1].Said.Calls) > 0:
		view.Blind = "the agent went on in a request that offers none of the named tools, which is not judged"
	}
}

// idle reports whether the agent spent most of its time after a sound reply, with no slow tool to wait for.
func (t *take) idle(view judge.View) bool {
	if len(t.wire) == 0 {
		return false
	}
	last := t.wire[len(t.wire)-1]
	said := last.Said
	retrying := len(t.wire) > 1 && t.requests[len(t.wire)-1].Repeats(t.requests[len(t.wire)-2])
	if retrying || said.Failure != nil || said.Finish == "length" || said.Finish == "content_filter" || last.EndMS > t.totalMS/2 {
		return false
	}
	if len(said.Calls) != 1 {
		return len(said.Calls) == 0 && said.Text != ""
	}
	if call := said.Calls[0]; slices.Contains(view.Tools, call.Name) && chat.IsObject(call.Arguments) {
		_, quick := view.Usual(call)
		return quick
	}
	return false
}

// usual plays one call plainly, once, to learn what the agent answers to it.
func (g *grader) usual(ctx context.Context, call spec.Call) (result string, ok bool) {
	key := chat.Key(call.Name, call.Arguments)
	once, _ := g.usuals.LoadOrStore(key, sync.OnceValues(func() (string, bool) {
		t, err := g.take(ctx, stub.Play{
			Turns:  []stub.Turn{{Calls: []stub.Call{{Name: call.Name, Arguments: call.Arguments}}, Verbatim: true}},
			Answer: newAnswer(g.Answer, plainAnswer).text,
		})
		if err != nil || len(t.requests) < 2 {
			return "", false
		}
		echoes, _ := t.requests[1].Echoes()
		if len(echoes) == 0 || len(echoes[len(echoes)-1].Results) == 0 {
			return "", false
		}
		result := echoes[len(echoes)-1].Results[0]
		if judge.Complains(result) && slices.ContainsFunc(g.Calls, func(named Call) bool { return named.key() == key && named.Outcome == Works }) {
			g.warn(fmt.Sprintf("the result of %s reads like an error even in a plain reply, so check the --call: %s", safe.Clip(key, 200), safe.Clip(result, 200)))
		}
		return result, true
	}))
	return once.(func() (string, bool))()
}
