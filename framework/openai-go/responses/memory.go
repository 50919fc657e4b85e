package responses

import (
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/responses"
)

// A memory goes on from the last answer, which the provider keeps with all that led to it.
type memory struct {
	on         bool
	lastAnswer string
}

func (m *memory) recall(params *responses.ResponseNewParams) {
	if m.lastAnswer != "" {
		params.PreviousResponseID = openai.String(m.lastAnswer)
	}
}

func (m *memory) keep(answer *responses.Response) {
	if m.on {
		m.lastAnswer = answer.ID
	}
}
