package scenario

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// checkScript refuses what the file's own script means, if the whole scenario could not play it.
func (p *parser) checkScript(own script.Script) {
	p.checkReplies(own.Replies, "turns")
	for i, next := range own.Then {
		if strings.TrimSpace(next.Prompt) == "" {
			p.Fail(p.At("then", i), "each entry of `then:` needs a prompt")
		}
		p.checkReplies(next.Replies, "then", i, "turns")
	}
	for i := range own.Faults {
		p.checkFault(i)
	}
	if p.s.Script.Cancel.Reply > 0 {
		p.checkCancel()
	}
	p.checkAgents(own)
	p.checkBeside(own)
	if p.s.Script.Restart && p.s.Gated() == nil && p.s.Script.Then == nil {
		p.Fail(p.At("restart"), "the agent is restarted at a pause or before a further prompt, and here is neither: "+
			"give a tool `approval: true`, or add `then:`")
	}
}

// checkReplies checks the replies to one prompt or agent. Place leads to them in the file.
func (p *parser) checkReplies(replies []script.Reply, place ...any) {
	for i, reply := range replies {
		if i > 0 && (replies[i-1].Ends() || replies[i-1].Forever) {
			p.Fail(p.At(append(place, i)...), "this turn is never reached: the one before it has no calls, "+
				"or goes on forever. A further prompt goes under `then:`")
		} else if len(reply.Calls) > limit.CallsPerTurn {
			p.Fail(p.At(append(place, i)...), "a turn may have at most %d calls", limit.CallsPerTurn)
		} else if reply.Again != nil && reply.Calls == nil {
			p.Fail(p.At(append(place, i)...), "`again` stands in for a turn's calls, and this turn has none")
		}
		for c := range reply.Calls {
			p.checkCall(&reply.Calls[c], reply, p.At(append(place, i, "calls", c)...))
		}
		for c := range reply.Again {
			p.checkCall(&reply.Again[c], reply, p.At(append(place, i, "again", c)...))
		}
	}
}

// checkCall also gives {} to a call without arguments.
func (p *parser) checkCall(call *script.Call, reply script.Reply, n *yaml.Node) {
	if call.Agent != "" {
		p.checkAgentCall(call, n)
		return
	}
	const ifMeant = "If that is meant, add `invalid: true` to the call"
	tools := wire.ToolNames(p.s.ToolsOr(spec.Tools()))
	switch call.Arguments = cmp.Or(call.Arguments, "{}"); {
	case call.Name == "":
		p.Fail(n, "a call needs a name")
	case !call.Invalid && !slices.Contains(tools, call.Name):
		p.Fail(n, "%v %s", suggest.Unknown("tool", call.Name, tools), ifMeant)
	case !call.Invalid && !rawjson.IsObject(call.Arguments):
		p.Fail(n, "the arguments of %s are not a JSON object. %s", call.Name, ifMeant)
	case call.Receives != "" && !rawjson.IsObject(call.Receives):
		p.Fail(n, "receives must be the arguments that %s should get, as an object such as {to: pat}", call.Name)
	case call.Receives != "" && !reply.Verbatim && script.HasPlaceholder(call.Arguments):
		p.Fail(n, "a call with `receives` cannot have a {{placeholder}} in its arguments: write the value out")
	case call.Decision != "" && !slices.Contains(p.s.Gated(), call.Name):
		p.Fail(n, "the call has a decision, but %s needs none: give that tool `approval: true` under `tools:`",
			call.Name)
	case call.Input != "":
		p.Fail(n, "`input` goes with `agent`. A tool takes `arguments`")
	}
}

func (p *parser) checkFault(i int) {
	faults, n := p.s.Script.Faults, p.At("faults", i)
	fault := faults[i]
	turn := max(fault.Reply, 1)
	switch _, exists := p.s.Script.ReplyAt(turn); {
	case fault.Name == "":
		p.Fail(n, "a fault needs a name")
	case p.At("faults", i, "times").Value == "0":
		p.Fail(n, "times must be 1 or more; without it, the fault never clears")
	case !exists:
		p.Fail(n, "the fault is at turn %d, but the model replies only %d times", turn, p.replyCount())
	case fault.RetryAfter > 0 && !strings.HasPrefix(fault.Name, "http-"):
		p.Fail(n, "retry_after goes with an HTTP error, such as http-429, and not with %s", fault.Name)
	case slices.ContainsFunc(faults[:i], func(other script.Fault) bool { return other.Strikes(turn) }):
		p.Fail(n, "turn %d has a fault already: give this one another `turn:`", turn)
	}
}

func (p *parser) checkCancel() {
	turn, n := p.s.Script.Cancel.Reply, p.At("cancel")
	switch reply, exists := p.s.Script.ReplyAt(turn); {
	case !exists:
		p.Fail(n, "the cancel is at turn %d, but the model replies only %d times", turn, p.replyCount())
	case p.s.Script.Cancel.InTools && len(reply.Calls) == 0:
		p.Fail(n, "turn %d has no calls, so no tool runs after it: choose another `turn:`, or `during: reply`", turn)
	case p.s.Script.FaultAt(turn).Name != "":
		p.Fail(n, "turn %d has a fault already: give the cancel another `turn:`", turn)
	}
}

// replyCount is how often the model replies to all prompts, if each has an end.
func (p *parser) replyCount() (count int) {
	for _, round := range p.s.Script.Rounds() {
		count += round.Length()
	}
	return count
}
