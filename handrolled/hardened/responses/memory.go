package responses

import (
	"context"

	"github.com/relay/relay/spec"
)

// Converse returns the loop with its history, which it keeps between prompts if the job says so.
func Converse(job spec.Job) spec.Ask {
	var history []item
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		if job.Prompt = prompt; !job.Remember {
			history = nil
		}
		return run(ctx, job, &history)
	}
}
