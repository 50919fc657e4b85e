package gemini

import (
	"context"

	"github.com/relay/relay/spec"
)

// Converse returns the loop with its history, which it keeps between prompts if the job says so.
func Converse(job spec.Job) spec.Ask {
	kept := &conversation{}
	return func(ctx context.Context, prompt string) (_ spec.Result, err error) {
		job, c := job, kept // Two users may ask at once.
		if job.Prompt = prompt; !job.Remember {
			c = &conversation{}
		}
		if err := c.load(job.StateDir); err != nil { // restart
			return spec.Result{}, err // restart
		} // restart
		defer c.save(job.StateDir, &err) // restart
		return c.run(ctx, job)
	}
}
