package handrolled

import (
	"context"

	"github.com/relay/relay/spec"
)

// converse returns the loop with its history, which it keeps between prompts if the job says so.
func converse(job spec.Job) spec.Ask {
	var kept []message
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		job, history := job, &kept // Two users may ask at once.
		if job.Prompt = prompt; !job.Remember {
			history = new([]message)
		}
		return run(ctx, job, history)
	}
}
