package responses

import (
	"context"

	"github.com/relay/relay/spec"
)

// Run is [Build] and one prompt.
func Run(ctx context.Context, job spec.Job) (spec.Result, error) {
	ask, err := Build(job)
	if err != nil {
		return spec.Result{}, err
	}
	return ask(ctx, job.Prompt)
}
