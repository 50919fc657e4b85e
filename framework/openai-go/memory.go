package openaigo

import "github.com/openai/openai-go/v3"

// A memory keeps the list of messages between prompts, as the SDK's example of a conversation does.
type memory struct {
	on       bool
	messages []openai.ChatCompletionMessageParamUnion
}

func (m *memory) recall(params *openai.ChatCompletionNewParams) {
	if m.messages != nil {
		params.Messages = m.messages
	}
}

func (m *memory) keep(params *openai.ChatCompletionNewParams) {
	if m.on {
		m.messages = params.Messages
	}
}
