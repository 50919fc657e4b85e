package gemini

import (
	"context"

	"github.com/relay/relay/spec"
)

// Run answers the job's prompt in a new conversation, and calls its tools as the model asks.
func Run(ctx context.Context, job spec.Job) (spec.Result, error) {
	return Converse(job)(ctx, job.Prompt)
}
