package messages

import (
	"context"
	"slices"

	"github.com/relay/relay/spec"
)

// Converse returns the loop with its history, which it keeps between prompts if the job says so.
func Converse(job spec.Job) spec.Ask {
	var history []message
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		if job.Prompt = prompt; !job.Remember {
			history = nil
		}
		// The API refuses a message without content, which a reply without an answer may have left.
		history = slices.DeleteFunc(history, func(m message) bool { blocks, ok := m.Content.([]any); return ok && len(blocks) == 0 })
		return run(ctx, job, &history)
	}
}
