package scenario

import (
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/base/yamlfile"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func (p *parser) followUp(n *yaml.Node) {
	var next script.FollowUp
	p.Fields(n, yamlfile.Fields{"prompt": p.Into(&next.Prompt), "turns": p.replies(&next.Replies), "answer": p.Into(&next.Answer)})
	if strings.TrimSpace(next.Prompt) == "" {
		p.Fail(n, "each entry of `then:` needs a prompt")
	}
	p.s.Script.Then = append(p.s.Script.Then, next)
}

func (p *parser) replies(into *[]script.Reply) func(*yaml.Node) {
	return func(n *yaml.Node) {
		p.Each(n, func(n *yaml.Node) { *into = append(*into, p.reply(n, *into)) })
	}
}

func (p *parser) reply(n *yaml.Node, earlier []script.Reply) (reply script.Reply) {
	if len(earlier) > 0 && (earlier[len(earlier)-1].Ends() || earlier[len(earlier)-1].Forever) {
		p.Fail(n, "this turn is never reached: the one before it has no calls, or goes on forever. A further prompt goes under `then:`")
	}
	p.Fields(n, yamlfile.Fields{
		"text": p.Into(&reply.Text), "finish": p.Into(&reply.Finish), "forever": p.Flag(&reply.Forever), "verbatim": p.Flag(&reply.Verbatim),
		"calls": func(n *yaml.Node) {
			p.Each(n, func(n *yaml.Node) { reply.Calls = append(reply.Calls, p.call(n)) })
		},
	})
	if len(reply.Calls) > limit.CallsPerTurn {
		p.Fail(n, "a turn may have at most %d calls", limit.CallsPerTurn)
	}
	return reply
}

func (p *parser) call(n *yaml.Node) script.Call {
	call, invalid := script.Call{Arguments: "{}"}, false
	p.Fields(n, yamlfile.Fields{
		"name": p.Into(&call.Name), "invalid": p.Flag(&invalid),
		"arguments": func(n *yaml.Node) { call.Arguments = cmp.Or(p.TextOrJSON(n), "{}") },
	})
	p.checks = append(p.checks, func() {
		names := wire.ToolNames(p.s.ToolsOr(spec.Tools()))
		switch {
		case call.Name == "":
			p.Fail(n, "a call needs a name")
		case invalid:
		case !slices.Contains(names, call.Name):
			p.Fail(n, "%v If that is meant, add `invalid: true` to the call", suggest.Unknown("tool", call.Name, names))
		case !jsontext.IsObject(call.Arguments):
			p.Fail(n, "the arguments of %s are not a JSON object. If that is meant, add `invalid: true` to the call", call.Name)
		}
	})
	return call
}

func (p *parser) fault(n *yaml.Node) {
	var fault script.Fault
	_, faults, _ := apis.Parts(apis.All...)
	name := func(n *yaml.Node) { fault.Name = p.OneOf(n, "fault", faults) }
	if n.Kind == yaml.ScalarNode {
		name(n)
	} else {
		p.Fields(n, yamlfile.Fields{
			"name": name, "turn": p.Count(&fault.Reply), "retry_after": p.atMost(3600, "retry_after, in seconds,", &fault.RetryAfter),
			"times": func(n *yaml.Node) {
				if p.Count(&fault.Times)(n); fault.Times == 0 {
					p.Fail(n, "times must be 1 or more; without it, the fault never clears")
				}
			},
		})
	}
	p.s.Script.Faults = append(p.s.Script.Faults, fault)
	position := len(p.s.Script.Faults) - 1
	p.checks = append(p.checks, func() {
		switch _, exists := p.s.Script.ReplyAt(max(fault.Reply, 1)); {
		case fault.Name == "":
			p.Fail(n, "a fault needs a name")
		case !exists:
			p.Fail(n, "the fault is at turn %d, but the model replies only %d times", fault.Reply, p.replyCount())
		case fault.RetryAfter > 0 && !strings.HasPrefix(fault.Name, "http-"):
			p.Fail(n, "retry_after goes with an HTTP error, such as http-429, and not with %s", fault.Name)
		case slices.ContainsFunc(p.s.Script.Faults[:position], func(other script.Fault) bool { return other.Strikes(max(fault.Reply, 1)) }):
			p.Fail(n, "turn %d has a fault already: give this one another `turn:`", max(fault.Reply, 1))
		}
	})
}

// The moments of a cancel.
const (
	duringReply = "reply"
	duringTools = "tools"
)

func (p *parser) cancel(n *yaml.Node) {
	cancel := &p.s.Script.Cancel
	p.Fields(n, yamlfile.Fields{
		"turn": p.Count(&cancel.Reply),
		"during": func(n *yaml.Node) {
			cancel.InTools = p.OneOf(n, "moment", []string{duringReply, duringTools}) == duringTools
		},
	})
	cancel.Reply = max(cancel.Reply, 1)
	p.checks = append(p.checks, func() {
		switch reply, exists := p.s.Script.ReplyAt(cancel.Reply); {
		case !exists:
			p.Fail(n, "the cancel is at turn %d, but the model replies only %d times", cancel.Reply, p.replyCount())
		case cancel.InTools && len(reply.Calls) == 0:
			p.Fail(n, "turn %d has no calls, so no tool runs after it: choose another `turn:`, or `during: reply`", cancel.Reply)
		case p.s.Script.FaultAt(cancel.Reply).Name != "":
			p.Fail(n, "turn %d has a fault already: give the cancel another `turn:`", cancel.Reply)
		}
	})
}

// replyCount is how often the model replies to all prompts, if each has an end.
func (p *parser) replyCount() (count int) {
	for _, round := range p.s.Script.Rounds() {
		count += round.Length()
	}
	return count
}

// atMost reads a count that has a limit.
func (p *parser) atMost(most int, key string, into *int) func(*yaml.Node) {
	return func(n *yaml.Node) {
		if p.Count(into)(n); *into > most {
			p.Fail(n, "%s may be at most %d", key, most)
		}
	}
}
