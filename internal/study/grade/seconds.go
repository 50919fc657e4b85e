package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// A second is an agent that a named call leads to: after a handoff, or inside a tool.
type second struct {
	call Call
	// asked is its request in a plain play of that call.
	asked *wire.Request
}

func (s *second) role() string {
	if s.call.Flag == Handoff {
		return script.AsHandoff
	}
	return script.AsTool
}

// offered names its tools.
func (s *second) offered() []string { return wire.ToolNames(s.asked.Tools) }

// around returns a script in which the first agent calls on this one, who then gets the replies of inner.
func (s *second) around(inner script.Script) script.Script {
	outer := inner
	outer.Agents = []script.Agent{{
		Name: s.call.Name, As: s.role(), Replies: inner.Replies, Answer: inner.Answer, Faults: inner.Faults,
	}}
	outer.Replies, outer.Faults = []script.Reply{{Calls: []script.Call{s.opening()}, Verbatim: true}}, nil
	return outer
}

// opening is the call that leads to it.
func (s *second) opening() script.Call {
	return script.Call{Name: s.call.Name, Arguments: s.call.Arguments, Agent: s.call.Name}
}

func sameSystem(a, b *wire.Request) bool {
	return wire.Steady(a.TextOf(wire.System)) == wire.Steady(b.TextOf(wire.System))
}

// isFirsts reports whether a request is of the agent that the probe met. That may withhold its tools for its answer.
func (g *grader) isFirsts(request *wire.Request) bool {
	first := g.probe.Exchanges[0].Asked
	withholds := len(request.Tools) == 0 && len(request.LastEchoes()) > 0
	return request.Err != nil || sameSystem(request, first) && (wire.SameToolNames(request, first) || withholds)
}

// threadOf returns what tells a second agent's requests from the first's: their system prompt, or else their tools.
// While it is not known yet, it has all that are not the first's.
func (g *grader) threadOf(s *second) func(*wire.Request) string {
	return func(request *wire.Request) string {
		first := g.probe.Exchanges[0].Asked
		switch {
		case g.isFirsts(request):
			return ""
		case s.asked == nil, sameSystem(request, s.asked) && !sameSystem(first, s.asked),
			wire.SameToolNames(request, s.asked) && (len(request.Tools) > 0 || sameSystem(request, s.asked)):
			return s.call.Name
		}
		return ""
	}
}

// secondBehind returns the agent that a named call leads to, or nil. It plays the call once to find out.
// A tool that asks a model is an agent only if it returns that model's answer.
func (g *grader) secondBehind(ctx context.Context, call Call) *second {
	return once(&g.seconds, call.key(), func() *second {
		mayLead := g.offers(call.Name) &&
			(call.Flag == Handoff || call.Flag == Works && g.routineOf(ctx, call.spec()).delegates)
		if !mayLead {
			return nil
		}
		found, reply, inner := &second{call: call}, g.newAnswer(plainAnswer), newAnswer("", plainAnswer)
		at := newTalk(probePrompt)
		at.second = found
		t, err := g.try(ctx, found.plainly(reply, inner), at)
		if err != nil {
			return nil
		}
		for _, e := range t.Exchanges {
			results := e.Asked.TextOf(wire.Result)
			if e.Thread == "" && call.Flag == Works && inner.signsOn(results) == len(inner.signs) {
				return found
			} else if e.Thread != "" && e.Parent > 0 && (found.asked == nil || len(e.Asked.Tools) > 0) {
				found.asked = e.Asked
			}
		}
		if call.Flag == Works || found.asked == nil {
			return nil
		}
		return found
	})
}

// plainly returns a script in which the second agent gets the given replies, and each agent then answers.
// Inner is the answer of one that is a tool.
func (s *second) plainly(reply, inner answer, replies ...script.Reply) script.Script {
	if s.call.Flag == Handoff {
		inner = reply
	}
	whole := s.around(inner.after(replies...))
	outer := reply.after(whole.Replies...)
	outer.Agents = whole.Agents
	return outer
}

// secondsAs returns the agents with a role, or with any, that the named calls lead to.
func (g *grader) secondsAs(ctx context.Context, role string) (all []*second) {
	for _, call := range g.Calls {
		if role != "" && role != (&second{call: call}).role() {
			continue
		}
		if found := g.secondBehind(ctx, call); found != nil {
			all = append(all, found)
		}
	}
	return all
}

// offers reports whether the first agent has a tool.
func (g *grader) offers(tool string) bool {
	return slices.Contains(wire.ToolNames(g.probe.offered), tool)
}

// ownerOf returns the second agent that has a tool which the first lacks, or nil.
func (g *grader) ownerOf(ctx context.Context, tool string) *second {
	if g.offers(tool) || g.MCP {
		return nil
	}
	for _, role := range []string{script.AsHandoff, script.AsTool} {
		if owners := slice.Keep(g.secondsAs(ctx, role), func(s *second) bool {
			return slices.Contains(s.offered(), tool)
		}); len(owners) > 0 {
			return owners[0]
		}
	}
	return nil
}

// checkCalls refuses a named call that no agent can be asked for.
func (g *grader) checkCalls(ctx context.Context) error {
	for _, call := range g.Calls {
		switch {
		case call.Flag == Handoff && g.offers(call.Name) && g.secondBehind(ctx, call) == nil:
			return fmt.Errorf("no other agent took over after the call %s: no request with another system prompt or "+
				"other tools followed. Check its arguments, or name it with --call if it is no handoff", call)
		case g.offers(call.Name), call.Flag != Handoff && g.ownerOf(ctx, call.Name) != nil:
			continue
		}
		names, advice := wire.ToolNames(g.probe.offered), ""
		if call.Flag != Handoff {
			for _, other := range g.secondsAs(ctx, "") {
				names = append(names, other.offered()...)
			}
			advice = " If a second agent has it, name the call that leads there, with --handoff or --call."
		}
		return fmt.Errorf("%s names a tool that the agent does not offer: %s", call.Flag,
			strings.TrimSpace(suggest.Unknown("tool", call.Name, names).Error()+advice))
	}
	return nil
}
