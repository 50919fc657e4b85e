package responses

import (
	"context"

	"github.com/openai/openai-go/v3/option"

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

// retriesOff is the option that turns the SDK's retries off, or one that does nothing if they are to stay on.
func retriesOff(job spec.Job) option.RequestOption {
	if job.Retries {
		return option.WithMiddleware()
	}
	return option.WithMaxRetries(0)
}
