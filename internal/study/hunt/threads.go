package hunt

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// turn writes a turn to its thread. A second user or a handoff gets all the later turns, and an agent as a tool one.
func (w *scriptWriter) turn(turn node) {
	party := slice.First(turn.at(secondParty))
	switch {
	case party == nil || w.thread != "":
		w.add(turn, w.reply(turn))
	case party == secondUser:
		w.thread = script.OtherUser
		w.script.Beside = &script.FollowUp{
			Prompt: "I am another user.", Answer: "For the other user: " + w.script.Answer,
		}
		w.add(turn, w.reply(turn))
	case party.value == "":
		call := w.addAgent(party.slot)
		w.add(node{}, script.Reply{Calls: []script.Call{call}})
		w.thread = call.Agent
		w.add(turn, w.reply(turn))
	default:
		reply, call, at := w.reply(turn), w.addAgent(party.slot), 0
		if party.value == afterCalls {
			at = len(reply.Calls)
		}
		reply.Calls = slices.Insert(reply.Calls, at, call)
		w.add(turn, reply)
		w.thread = call.Agent
	}
}

func (w *scriptWriter) add(turn node, reply script.Reply) {
	switch s := w.script; w.thread {
	case "":
		addTurn(s, turn, reply)
	case script.OtherUser:
		s.Beside.Replies = append(s.Beside.Replies, reply)
	default:
		agent := &s.Agents[len(s.Agents)-1]
		agent.Replies = append(agent.Replies, reply)
		if addSetbacks(s, &agent.Faults, turn, len(agent.Replies)); agent.As == script.AsTool {
			w.thread = ""
		}
	}
}

// addAgent returns the call of a new agent.
func (w *scriptWriter) addAgent(role string) script.Call {
	number := len(w.script.Agents) + 1
	call := script.Call{Agent: fmt.Sprint("helper_", number)}
	if role == script.AsTool {
		call.Input = fmt.Sprintf("Do part %d.", number)
	}
	w.script.Agents = append(w.script.Agents, script.Agent{
		Name: call.Agent, As: role, Description: "A helper.", System: fmt.Sprintf("You help with part %d.", number),
		Answer: fmt.Sprintf("Part %d: %s", number, w.script.Answer),
	})
	return call
}

// finish gives each agent its tools, and approves each call of a gated tool that has no decision of its own.
func (w *scriptWriter) finish(s *scenario.Scenario) {
	for i, agent := range s.Script.Agents {
		s.Script.Given = wire.ToolNames(s.ToolsOr(nil))
		for _, tool := range slice.Keep(w.tools, func(d *toolDraft) bool { return d.thread == agent.Name }) {
			s.Script.Agents[i].Tools = append(s.Script.Agents[i].Tools, tool.name)
		}
	}
	gated := s.Gated()
	for _, reply := range s.Script.AllReplies() {
		for i, call := range reply.Calls {
			if slices.Contains(gated, call.Name) {
				reply.Calls[i].Decision = cmp.Or(call.Decision, script.Approve)
			}
		}
	}
}
