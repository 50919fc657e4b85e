package plumbing

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync/atomic"
)

// A build is an agent after its set-up. The tools, client and trace that it was given
// lead to the run that is using it, and between runs nowhere.
type build struct {
	key     string
	ask     Ask
	current atomic.Pointer[run]
}

// buildKey is equal for jobs that differ in their prompts alone.
func buildKey(job sentJob) string {
	job.Prompt = ""
	key, _ := json.Marshal(job) // It was decoded from JSON.
	return string(key)
}

// bind returns the job as the agent gets it. Its tools run through call.
func (b *build) bind(sent sentJob, call func(ctx context.Context, name, arguments string) (string, error)) Job {
	job := sent.Job
	job.HTTPClient, job.Trace = &http.Client{Transport: b}, b.trace
	for _, offer := range sent.Tools {
		offer.Call = func(ctx context.Context, arguments string) (string, error) {
			r := b.current.Load()
			if r == nil {
				return "", errors.New(offer.Name + " was called after its run had ended")
			}
			defer r.clock.span(&r.clock.tools)()
			if offer.Canned != nil {
				return *offer.Canned, nil
			}
			return call(ctx, offer.Name, arguments)
		}
		job.Tools = append(job.Tools, offer.Tool)
	}
	return job
}

func (b *build) trace(step Step) {
	if r := b.current.Load(); r != nil {
		r.trace(step)
	}
}

func (b *build) RoundTrip(req *http.Request) (*http.Response, error) {
	if r := b.current.Load(); r != nil {
		return r.RoundTrip(req)
	}
	return nil, refuse(req, "its run has ended")
}
