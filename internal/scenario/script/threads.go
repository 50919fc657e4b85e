package script

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// An Agent is a second agent, and what the model replies to it.
type Agent struct {
	Name        string `yaml:"name,omitempty"`
	As          string `yaml:"as,omitempty" oneof:"role"`
	Description string `yaml:"description,omitempty"`
	System      string `yaml:"system,omitempty"`
	// Tools names those of the scenario's tools that are its alone.
	Tools   []string `yaml:"tools,omitempty"`
	Replies []Reply  `yaml:"turns,omitempty"`
	Answer  string   `yaml:"answer,omitempty"`
	// Faults count its own replies.
	Faults []Fault `yaml:"faults,omitempty" text:"name"`
}

// The roles of an Agent.
const (
	AsHandoff = "handoff"
	AsTool    = "tool"
)

// OtherUser is the thread of the prompt that is asked beside the first. No agent can have that name.
const OtherUser = "other user"

// Threads names those that the script has replies for, besides the first agent's with its user.
func (s *Script) Threads() (names []string) {
	for _, agent := range s.Agents {
		names = append(names, agent.Name)
	}
	if s.Beside != nil {
		names = append(names, OtherUser)
	}
	return names
}

// Thread returns the script of one of [Script.Threads], in which the replies count from 1. For "", that is s.
func (s *Script) Thread(name string) *Script {
	if name == "" {
		return s
	}
	thread := *s
	thread.Agents, thread.Beside, thread.Then, thread.Cancel = nil, nil, nil, Cancel{}
	thread.before += min(s.Length(), endlessReplies)
	for _, agent := range s.Agents {
		thread.Replies, thread.Answer, thread.Faults = agent.Replies, agent.Answer, agent.Faults
		if agent.Name == name {
			if agent.As == AsTool {
				thread.AnswerCall = nil
			}
			return &thread
		}
		thread.before += min(thread.Length(), endlessReplies)
	}
	thread.Replies, thread.Answer, thread.Faults = s.Beside.Replies, s.Beside.Answer, nil
	return &thread
}

// ThreadOf returns the thread that a request belongs to. A second agent's has that agent's system prompt or,
// failing that, its tools and none of the first agent's.
func (s *Script) ThreadOf(request *wire.Request) string {
	if s.Beside != nil && request.IndexOfQuestion(s.Beside.Prompt) >= 0 {
		return OtherUser
	}
	for _, agent := range s.Agents {
		if agent.System != "" && strings.Contains(request.TextOf(wire.System), strings.TrimSpace(agent.System)) {
			return agent.Name
		}
	}
	isGiven := func(name string) bool { return slices.Contains(s.Given, name) }
	offered := slice.Keep(wire.ToolNames(request.Tools), isGiven)
	for _, agent := range s.Agents {
		isAnothers := func(name string) bool { return !slices.Contains(agent.Tools, name) }
		if len(offered) > 0 && !slices.ContainsFunc(offered, isAnothers) {
			return agent.Name
		}
	}
	return ""
}

// ToolFor returns the one among the offered tools that calls on an agent. Each framework names that in its own way.
func (s *Script) ToolFor(agent string, offered []spec.Tool) spec.Tool {
	isNamedFor := func(tool spec.Tool, name string) bool {
		return tool.Name == name || strings.HasSuffix(tool.Name, "_to_"+name)
	}
	added := slice.Drop(offered, func(tool spec.Tool) bool {
		isAnothers := slices.ContainsFunc(s.Agents, func(other Agent) bool { return isNamedFor(tool, other.Name) })
		return slices.Contains(s.Given, tool.Name) || isAnothers && !isNamedFor(tool, agent)
	})
	for _, fits := range []func(spec.Tool) bool{
		func(tool spec.Tool) bool { return isNamedFor(tool, agent) },
		func(tool spec.Tool) bool { return strings.Contains(tool.Name, agent) },
		func(tool spec.Tool) bool { return strings.Contains(tool.Description+string(tool.Parameters), agent) },
		func(spec.Tool) bool { return true },
	} {
		if at := slices.IndexFunc(added, fits); at >= 0 {
			return added[at]
		}
	}
	return spec.Tool{Name: "transfer_to_" + agent}
}

// spelled returns a call of an agent as a model would make it, given the tools that it is offered.
func (s *Script) spelled(call Call, offered []spec.Tool) Call {
	if call.Agent == "" || call.Name != "" {
		return call
	}
	tool := s.ToolFor(call.Agent, offered)
	schema, arguments := rawjson.FieldsOf(tool.Parameters), map[string]string{}
	required, _ := schema["required"].([]any)
	for _, name := range slices.Sorted(maps.Keys(schema.Child("properties"))) {
		if strings.Contains(strings.ToLower(name), "agent") {
			arguments[name] = call.Agent
		} else if slices.Contains(required, any(name)) {
			arguments[name] = cmp.Or(call.Input, "Please take this over.")
		}
	}
	text, _ := json.Marshal(arguments) // they are all text
	call.Name, call.Arguments = tool.Name, string(text)
	return call
}
