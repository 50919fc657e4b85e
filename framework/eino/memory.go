package eino

import (
	"slices"

	"github.com/cloudwego/eino/schema"
)

// A memory carries the conversation, which a runner leaves to its caller. It keeps each message
// as its event comes, so a prompt that fails loses only a reply whose calls still lack results.
type memory struct {
	on            bool
	Kept, Current []*schema.Message
	OpenCalls     int
}

func (m *memory) begin(prompt *schema.Message) []*schema.Message {
	messages := append(slices.Clone(m.Kept), prompt)
	if m.on {
		m.Current, m.OpenCalls = slices.Clone(messages), 0
	}
	return messages
}

func (m *memory) add(message *schema.Message) {
	if !m.on {
		return
	}
	m.Current, m.OpenCalls = append(m.Current, message), m.OpenCalls+len(message.ToolCalls)
	if message.Role == schema.Tool {
		m.OpenCalls--
	}
	if m.OpenCalls == 0 {
		m.Kept = m.Current
	}
}
