package main

import (
	"context"

	"charm.land/fantasy"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

// A memory carries the conversation, which the agent leaves to its caller. A prompt that fails returns no steps to keep.
type memory struct {
	agent    fantasy.Agent
	messages []fantasy.Message
	dir      string // restart
}

func withMemory(job plumbing.Job, agent fantasy.Agent) fantasy.Agent {
	if job.Remember {
		return &memory{agent: agent, dir: job.StateDir}
	}
	return agent
}

func (m *memory) Generate(ctx context.Context, call fantasy.AgentCall) (*fantasy.AgentResult, error) {
	if err := m.load(); err != nil { // restart
		return nil, err // restart
	} // restart
	call.Messages = m.messages
	out, err := m.agent.Generate(ctx, call)
	return m.keep(call.Prompt, out, err)
}

func (m *memory) Stream(ctx context.Context, call fantasy.AgentStreamCall) (*fantasy.AgentResult, error) {
	if err := m.load(); err != nil { // restart
		return nil, err // restart
	} // restart
	call.Messages = m.messages
	out, err := m.agent.Stream(ctx, call)
	return m.keep(call.Prompt, out, err)
}

func (m *memory) keep(prompt string, out *fantasy.AgentResult, err error) (*fantasy.AgentResult, error) {
	if err == nil {
		m.messages = append(m.messages, fantasy.NewUserMessage(prompt))
		for _, step := range out.Steps {
			m.messages = append(m.messages, step.Messages...)
		}
		err = m.save() // restart
	}
	return out, err
}
