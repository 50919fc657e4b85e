package einoreact

import (
	"slices"

	"github.com/cloudwego/eino/flow/agent"
	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"

	"github.com/relay/relay/spec"
)

type option = agent.AgentOption

// A memory carries the conversation, which the agent leaves to its caller. It keeps the prompts that were answered.
type memory struct {
	job    spec.Job
	kept   []*schema.Message
	future react.MessageFuture
}

// recall returns the conversation so far, or else opening, and the option that collects what follows.
func (m *memory) recall(opening []*schema.Message) ([]*schema.Message, []option) {
	if !m.job.Remember {
		return opening, nil
	}
	var collect option
	if collect, m.future = react.WithMessageFuture(); m.kept != nil {
		opening = slices.Clone(m.kept)
	}
	return opening, []option{collect}
}

func (m *memory) keep(messages []*schema.Message) error {
	for m.job.Remember {
		message, more, err := m.next()
		if err != nil {
			return err
		} else if !more {
			m.kept = messages
			break
		}
		messages = append(messages, message)
	}
	return nil
}

func (m *memory) next() (message *schema.Message, more bool, err error) {
	if !m.job.Stream {
		return m.future.GetMessages().Next()
	}
	chunks, more, err := m.future.GetMessageStreams().Next()
	if more && err == nil {
		message, err = schema.ConcatMessageStream(chunks)
	}
	return message, more, err
}
