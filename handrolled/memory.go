package handrolled

import (
	"context"

	"github.com/relay/relay/spec"
)

// converse returns the loop with its history, which it keeps between prompts if the job says so.
func converse(job spec.Job) spec.Ask {
	var history []message
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		if job.Prompt = prompt; !job.Remember {
			history = nil
		}
		return run(ctx, job, &history)
	}
}
