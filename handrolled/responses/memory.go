package responses

import (
	"context"

	"github.com/relay/relay/spec"
)

// Converse returns the loop with its history, which it keeps between prompts if the job says so.
func Converse(job spec.Job) spec.Ask {
	var kept []any
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		job, history := job, &kept // Two users may ask at once.
		if job.Prompt = prompt; !job.Remember {
			history = new([]any)
		}
		return run(ctx, job, history)
	}
}
