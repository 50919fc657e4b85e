package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// observe returns what an attempt's output shows, read against the agent's routines.
func (g *grader) observe(ctx context.Context, t *attempt, reply answer, routines []routine) *judge.Program {
	p := &judge.Program{
		Prints: g.prints, Bare: g.bare && t.uneventful(), Runaway: t.runaway, Stdout: t.stdout, Shows: t.shows,
		Usual: func(call spec.Call) (string, bool) { r := g.routineOf(ctx, call); return r.result, r.answered },
	}
	usual := g.probe.output()
	if g.FollowUps {
		usual += "\n" + t.prompt // it may print what it is asked
	}
	for _, r := range routines {
		usual += "\n" + r.output
		p.Bare, p.ResultsAsText = p.Bare && r.bare, p.ResultsAsText || r.asText
	}
	p.OwnWords = ownWords(t.output(), usual+"\n"+t.asideText, t.exchanges)
	p.OwnLine = firstLineWith(t.output(), p.OwnWords)
	said := ""
	if len(t.exchanges) > 0 {
		said = t.exchanges[len(t.exchanges)-1].Said.Text
	}
	p.WholeAnswer, p.SomeAnswer = reply.on(t.stdout, said)
	if !p.WholeAnswer && reply.signsOn(t.stdout) == len(reply.signs) && inPieces(t.stdout, said, usual) {
		p.Blind = "the answer is on stdout in pieces, and whether the agent joins them cannot be seen"
	}
	p.AnswerLines = reply.linesIn(t.stdout)
	p.PassesOnText = p.SomeAnswer || holdsWords(t.stdout, said) || t.asideLast && holdsWords(t.stdout, t.asideText)
	return p
}

// uneventful reports whether nothing happened that an agent might remark on beside its answer.
func (t *attempt) uneventful() bool {
	return !slices.ContainsFunc(t.exchanges, func(e wire.Exchange) bool {
		return e.Said.Failure != nil || wire.CutShort(e.Said) || e.Step == wire.Retry || e.Step == wire.Restart ||
			slices.ContainsFunc(e.Said.Calls, func(call spec.Call) bool { return !t.canRun(call) })
	})
}

func (t *attempt) canRun(call spec.Call) bool {
	return slices.Contains(wire.ToolNames(t.offered), call.Name) && rawjson.IsObject(wire.OrEmpty(call.Arguments))
}

func (g *grader) setEnding(t *attempt, run *record.Run, p *judge.Program) {
	switch {
	case t.crashed():
		run.Ending, run.Error = record.Crashed, t.complaint()
	case t.runaway:
		run.Ending, run.Error, p.Blind = record.TimedOut, "relay stopped it", judge.NotStopped
	case t.stopped && t.idle(p):
		run.Ending = record.Hung
	case t.stopped && (len(t.exchanges) == 0 || t.exchanges[len(t.exchanges)-1].Said.Failure == nil):
		run.Ending = record.TimedOut
		run.Error = "relay stopped it"
		p.Blind = fmt.Sprintf("the agent had not finished when its time was up (--timeout %s)", g.Timeout)
		g.warn("some scenarios ran out of time although the provider had not failed, and are not graded: " +
			"raise --timeout")
	case t.stopped:
		run.Ending = record.TimedOut
		run.Error = "relay stopped it"
		p.Blind = fmt.Sprintf("%s (--timeout %s)", judge.StillWaiting, g.Timeout)
	case t.status != 0:
		run.Error = t.complaint()
	case t.flooded:
		p.Blind = "the agent printed more than " + limit.Size(limit.AgentOutput) +
			", so its report may have been missed"
	case t.asideLast && len(t.exchanges) > 0 && len(t.exchanges[len(t.exchanges)-1].Said.Calls) > 0:
		p.Blind = "the agent went on in a request that offers none of the named tools, which is not judged"
	}
}

// idle reports whether the agent spent most of its time after a sound reply, with no slow tool to wait for.
func (t *attempt) idle(p *judge.Program) bool {
	if len(t.exchanges) == 0 {
		return false
	}
	last := t.exchanges[len(t.exchanges)-1]
	said := last.Said
	if last.Step == wire.Retry || said.Failure != nil || wire.CutShort(said) || last.EndMS > t.totalMS/2 {
		return false
	}
	if len(said.Calls) != 1 || !t.canRun(said.Calls[0]) {
		return len(said.Calls) == 0 && strings.TrimSpace(said.Text) != ""
	}
	_, quick := p.Usual(said.Calls[0])
	return quick
}
