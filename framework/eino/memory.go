package eino

import (
	"slices"

	"github.com/cloudwego/eino/schema"
)

// A memory carries the conversation, which a runner leaves to its caller. It keeps the prompts that were answered.
type memory struct {
	on            bool
	kept, current []*schema.Message
}

func (m *memory) begin(prompt *schema.Message) []*schema.Message {
	m.current = append(slices.Clone(m.kept), prompt)
	return slices.Clone(m.current)
}

func (m *memory) add(message *schema.Message) { m.current = append(m.current, message) }

func (m *memory) keep() {
	if m.on {
		m.kept = m.current
	}
}
