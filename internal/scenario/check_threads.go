package scenario

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/scenario/script"
)

// agentName is what every framework takes as one.
var agentName = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

// checkAgents checks the file's second agents, and fills in what they leave out.
func (p *parser) checkAgents(own script.Script) {
	whole := &p.s.Script
	if whole.Agents != nil && (whole.Then != nil || whole.Beside != nil || whole.Cancel.Reply > 0) {
		p.Fail(p.At("agents"), "`agents` cannot go with `then`, `beside` or `cancel`, since frameworks differ by "+
			"design in who gets the next prompt: write two scenarios")
	}
	for i := range own.Agents {
		agent := &own.Agents[i]
		agent.Description = cmp.Or(agent.Description, "Handles all that concerns "+agent.Name+".")
		agent.System = cmp.Or(strings.TrimSpace(agent.System), "You are the "+agent.Name+" agent. Answer briefly.")
		p.checkAgent(i)
	}
}

func (p *parser) checkAgent(i int) {
	whole, n := &p.s.Script, p.At("agents", i)
	agent, earlier := whole.Agents[i], whole.Agents[:i]
	calls := slice.Keep(whole.AllCalls(), func(call script.Call) bool { return call.Agent == agent.Name })
	switch {
	case !agentName.MatchString(agent.Name):
		p.Fail(n, "an agent needs a name of small letters, digits and _, such as billing, not %.80q", agent.Name)
	case slices.Contains(whole.Given, agent.Name), slices.Index(whole.Threads(), agent.Name) < i:
		p.Fail(n, "the name %s is taken by a tool or another agent", agent.Name)
	case agent.As == "":
		p.Fail(n, "say what %s is to the first agent: `as: handoff` or `as: tool`", agent.Name)
	case len(calls) > 1:
		p.Fail(n, "%s is called %d times, and has turns for one call: add another agent", agent.Name, len(calls))
	case slices.ContainsFunc(earlier, func(other script.Agent) bool {
		return strings.Contains(other.System, agent.System) || strings.Contains(agent.System, other.System)
	}):
		p.Fail(n, "relay tells agents apart by their system prompts: give %s one of its own", agent.Name)
	}
	for t, tool := range agent.Tools {
		if !slices.Contains(whole.Given, tool) {
			p.Fail(p.At("agents", i, "tools", t), "%v", suggest.Unknown("tool", tool, whole.Given))
		}
	}
	p.checkReplies(agent.Replies, "agents", i, "turns")
	for _, call := range whole.Thread(agent.Name).AllCalls() {
		if call.Agent != "" {
			p.Fail(n, "only the first agent can call on another: move the call of %s to `turns:`", call.Agent)
		} else if !call.Invalid && !slices.Contains(agent.Tools, call.Name) {
			p.Fail(n, "%s calls %s, which it does not have: add that to its `tools:`", agent.Name, call.Name)
		}
	}
	for _, reply := range whole.Replies {
		for _, call := range reply.Calls {
			if !call.Invalid && slices.Contains(agent.Tools, call.Name) {
				p.Fail(n, "the first agent calls %s, which only %s has: give each its own tool", call.Name, agent.Name)
			}
		}
	}
	for f, fault := range agent.Faults {
		if length := whole.Thread(agent.Name).Length(); fault.Name == "" || fault.Reply > length {
			p.Fail(p.At("agents", i, "faults", f), "a fault needs a name, and a turn from 1 to %d", length)
		}
	}
}

// checkAgentCall also gives an agent that is a tool the user's question as its input, if it has none.
func (p *parser) checkAgentCall(call *script.Call, n *yaml.Node) {
	agents := p.s.Script.Agents
	switch at := slices.IndexFunc(agents, func(agent script.Agent) bool { return agent.Name == call.Agent }); {
	case agents == nil:
		p.Fail(n, "the call names the agent %.80q, and there is none: describe it under `agents:`", call.Agent)
	case at < 0:
		p.Fail(n, "%v", suggest.Unknown("agent", call.Agent, p.s.Script.Threads()))
	case *call != script.Call{Agent: call.Agent, Input: call.Input}:
		p.Fail(n, "a call of an agent takes only `agent` and `input`: relay spells it as the framework wants it")
	case agents[at].As == script.AsTool:
		call.Input = cmp.Or(call.Input, p.s.Prompt)
	}
}

func (p *parser) checkBeside(own script.Script) {
	whole, n := &p.s.Script, p.At("beside")
	if whole.Beside == nil {
		return
	}
	first, other := strings.TrimSpace(p.s.Prompt), strings.TrimSpace(whole.Beside.Prompt)
	switch {
	case other == "":
		p.Fail(n, "`beside:` needs the other user's prompt")
	case first != "" && (strings.Contains(first, other) || strings.Contains(other, first)):
		p.Fail(n, "relay tells the two users apart by their prompts, so neither may hold the other")
	case whole.Then != nil || p.s.Gated() != nil || whole.Cancel.Reply > 0:
		p.Fail(n, "`beside` cannot go with `then`, `cancel` or a tool that needs approval: write two scenarios")
	case own.Beside != nil:
		p.checkReplies(own.Beside.Replies, "beside", "turns")
	}
}
