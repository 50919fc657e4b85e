package main

import (
	"slices"

	"github.com/firebase/genkit/go/ai"
)

// A memory carries the conversation, which Generate leaves to its caller. A prompt that fails returns no history to keep.
type memory struct {
	on       bool
	messages []*ai.Message
}

func (m *memory) recall(options []ai.GenerateOption) []ai.GenerateOption {
	if m.messages == nil {
		return options
	}
	return append(options, ai.WithMessages(m.messages...))
}

// keep leaves out the system prompt, which each call is given anew.
func (m *memory) keep(resp *ai.ModelResponse) {
	if m.on {
		m.messages = slices.DeleteFunc(slices.Clone(resp.History()), func(message *ai.Message) bool { return message.Role == ai.RoleSystem })
	}
}
