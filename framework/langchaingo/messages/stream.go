package messages

import (
	"context"

	"github.com/tmc/langchaingo/llms"
)

// streaming ignores the chunks, since GenerateContent still returns the whole reply.
func streaming() llms.CallOption {
	return llms.WithStreamingFunc(func(context.Context, []byte) error { return nil })
}
