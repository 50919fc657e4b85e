package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/phrases"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// noteDoubts writes in the log what a start leaves unseen, apart from its answer and its end.
func (g *grader) noteDoubts(s *scenario.Scenario, t *attempt, routines []routine) {
	log := t.Log
	says := func(why string) { log.Hide(eventlog.Subject, why, ""); log.Hide(eventlog.Cause, why, "") }
	// It may fall back on another provider, as long as the script can be played there too.
	for i, e := range t.Exchanges {
		if asked := e.Asked; asked.API != g.api && (i == 0 || !s.Allows(asked.API, asked.Stream)) {
			says("the agent spoke the " + g.api.Info().Title + " API in the probe, and the " + asked.API.Info().Title +
				" API here")
		}
	}
	if g.MCP && len(t.Exchanges) == 0 && t.asideLast() {
		says("the agent did not offer this scenario's tools: it must ask the MCP server for them anew, and wait " +
			"for them")
	} else if len(t.Exchanges) == 0 && t.Exit == 0 {
		says("it sent no request that offers a named tool")
	}
	if t.logProblem != nil || slices.ContainsFunc(routines, func(r routine) bool { return !r.logged }) {
		log.Hide(eventlog.Runs, "write to "+toolLogVariable+" to have that graded", "a tool log, or --mcp")
	}
	refused := g.toolRefusals(t)
	why := "a tool may have failed for relay's sake. " + g.explain(refused)
	if len(refused) > 0 && !t.survived(refused, routines) {
		log.Hide(eventlog.Cause, why, "--allow-host, or --mcp")
	}
	if len(refused) > 0 && slices.ContainsFunc(t.calls(), func(c spec.Call) bool { return g.isNamed(c, Empty) }) {
		log.Hide(eventlog.Subject, why, "--allow-host, or --mcp") // so its result was not empty
	}
	said := t.last().Said
	if len(said.Calls) == 1 && said.Calls[0].Name == g.FinalTool && rawjson.IsObject(said.Calls[0].Arguments) &&
		(wire.CutShort(said) || said.Failure != nil && len(said.Failure.Signs) == 0) {
		log.Hide(eventlog.Reading,
			"the reply broke off only after the final tool's whole call, which an agent may trust", "")
	}
}

// returned reads what the caller got from a start's exit status and output, against the agent's routines.
func (g *grader) returned(t *attempt, at talk, answers []answer, routines []routine) eventlog.Return {
	said, reply := t.last().Said.Text, answers[len(answers)-1]
	if answers[0].signsOn(said) > 0 {
		reply = answers[0]
	}
	usual, bare := g.probe.output()+"\n"+at.prompt, g.bare && t.uneventful()
	for _, r := range routines {
		usual, bare = usual+"\n"+r.output, bare && r.bare
	}
	end := eventlog.Return{Output: &t.Output, Remark: t.remark(usual)}
	if t.shown != t.Stdout {
		end.Output = &record.Output{Stdout: t.Stdout + "\n" + t.shown, Stderr: t.Stderr, Exit: t.Exit}
	}
	if reply.signsOn(t.shown) > 0 {
		end.Answer = t.shown
	}
	if bare = bare && reply.fills(t.shown); reply.call != nil || reply.given {
		end.Sought = reply.sought(bare)
	}
	if !bare {
		t.Log.Hide(eventlog.Layout, "", "")
	}
	if !g.bare && t.last().Said.Reasoning == "" {
		usual += "\n" + fieldsIn(t.last().Reply) // an agent that decorates its answer may dump the reply's blocks
	}
	if !g.prints {
		t.Log.Hide(eventlog.Answer, "the answer could not be seen: the agent does not print it", "the answer on stdout")
	} else if !printed.Holds(t.shown, said) && reply.signsOn(t.shown) == 2 && inPieces(t.shown, said, usual) {
		t.Log.Hide(eventlog.Answer,
			"the answer is on stdout in pieces, and whether the agent joins them cannot be seen", "")
	}
	// An agent may wait for its answer without exiting. If none is due, that is all that it has to do.
	if end.Waiting = t.waiting(); end.Waiting == nil || !t.stopped || t.Prompt.Decides {
		g.setEnding(t, &end, routines)
	}
	if end.Waiting != nil {
		end.Remark = cmp.Or(end.Remark, t.wordOfPause())
	} else if len(t.Decisions) > 1 && len(t.All) == t.earlier && t.Exit == 0 {
		t.Log.Hide(eventlog.Cause, "relay gives one decision for all the calls of a pause, "+
			"and the agent may be waiting for another", "")
	}
	t.PlayAgain = end.Ending == record.Hung || end.Ending == record.Crashed && t.Exit < 0 ||
		g.fixed != nil && t.askedTwice()
	return end
}

func (t *attempt) calls() (calls []spec.Call) {
	for _, e := range t.Exchanges {
		calls = append(calls, e.Said.Calls...)
	}
	return calls
}

// uneventful reports whether nothing happened that an agent might remark on beside its answer.
func (t *attempt) uneventful() bool {
	return !slices.ContainsFunc(t.Exchanges, func(e wire.Exchange) bool {
		return e.Said.Failure != nil || wire.CutShort(e.Said) ||
			!slices.Contains([]wire.Step{wire.First, wire.Next, wire.Branch}, e.Step) ||

			slices.ContainsFunc(e.Said.Calls, func(call spec.Call) bool { return !t.canRun(call) })
	})
}

func (t *attempt) canRun(call spec.Call) bool {
	return slices.Contains(wire.ToolNames(t.offered), call.Name) && rawjson.IsObject(wire.OrEmpty(call.Arguments))
}

func (g *grader) setEnding(t *attempt, end *eventlog.Return, routines []routine) {
	const moreTime = "a longer --timeout, or a shorter one in the agent"
	switch limited := fmt.Sprintf(" when its time was up (--timeout %s)", g.Timeout); {
	case t.crashed():
		end.Ending, end.Error = record.Crashed, t.complaint()
	case t.stopped && !t.Runaway && t.idle(routines):
		end.Ending = record.Hung
		end.Error = "its last reply had ended, and the agent neither asked again nor exited before its time was up"
	case t.stopped && t.last().Said.Failure == nil && !t.Runaway:
		g.warn("some scenarios ran out of time although the provider had not failed, and are not graded: raise " +
			"--timeout")
		t.Log.Hide(eventlog.End, "the agent had not finished"+limited, moreTime)
		end.Ending, end.Error = record.TimedOut, "relay stopped it"
	case t.stopped:
		t.Log.Hide(eventlog.End, "the agent was still waiting or retrying"+limited, moreTime)
		end.Ending, end.Error = record.TimedOut, "relay stopped it"
	case t.Exit != 0:
		end.Error = t.complaint()
		end.Bug = phrases.IsBug(errorClass.FindString(strings.TrimPrefix(end.Error, t.how+": ")), end.Error)
	case t.flooded:
		t.Log.Hide(eventlog.Report, "the agent printed more than "+limit.Size(limit.AgentOutput)+
			", so its report may have been missed", "")
	case end.Waiting == nil && t.asideLast() && len(t.last().Said.Calls) > 0 &&
		t.last().Said.Calls[0].Name != g.FinalTool:
		t.Log.Hide(eventlog.End,
			"the agent went on in a request that offers none of the named tools, which is not judged", "")
	}
}

// idle reports whether the agent spent most of its time after a sound reply, with no slow tool to wait for.
func (t *attempt) idle(routines []routine) bool {
	last := t.last()
	said := last.Said
	if last.Step == wire.Retry || said.Failure != nil || wire.CutShort(said) ||
		last.EndMS-t.Prompt.StartMS > t.endMS-last.EndMS {
		return false
	} else if len(said.Calls) != 1 || !t.canRun(said.Calls[0]) {
		return len(said.Calls) == 0 && strings.TrimSpace(said.Text) != ""
	}
	return len(routines) == 0 || routines[len(routines)-1].answered
}
