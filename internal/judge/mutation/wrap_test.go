// Package mutation_test proves the judge. It wraps the hardened loop, which passes every
// scenario, in one fault or one harmless habit at a time, and checks the verdict.
package mutation_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

type object = map[string]any

// A mutant is the hardened loop with hooks on all that goes in and out of it.
type mutant struct {
	// start edits the job, and end what comes of it.
	start func(*life)
	end   func(*life)
	// request edits a request in no API's spelling, and body as it is spelled.
	request func(*life, *wire.Request)
	body    func(object)
	// reply edits what the loop is told that the model said.
	reply func(*life, *record.Said)
	// run stands in for each tool run.
	run func(*life, spec.Call) (string, error)
	// retries sends a failed request once more, and restarts begins a failed run once more.
	retries, restarts bool
	// neverGivesUp sends a failed request again for as long as it fails.
	neverGivesUp bool
	// later keeps the hooks on requests off until the second prompt.
	later bool
}

// A life is one conversation of a mutant.
type life struct {
	mutant
	api   wire.API
	ctx   context.Context
	job   spec.Job
	tools []spec.Tool
	next  http.RoundTripper

	prompts, requests, runs int
	said                    []record.Said
	result                  spec.Result
	err                     error
}

func (m mutant) Run(ctx context.Context, job spec.Job) (spec.Result, error) {
	return spec.BuildFunc(m.build).Run(ctx, job)
}

func (m mutant) build(ctx context.Context, job spec.Job) (spec.Ask, error) {
	l := &life{mutant: m, ctx: ctx, job: job, tools: job.Tools, next: job.HTTPClient.Transport}
	if l.api, l.err = apis.Named(job.API); l.err != nil {
		return nil, l.err
	}
	if l.next == nil {
		l.next = http.DefaultTransport
	}
	l.job.HTTPClient, l.job.Tools = &http.Client{Transport: l}, slices.Clone(job.Tools)
	for i, tool := range job.Tools {
		l.job.Tools[i].Call = func(_ context.Context, arguments string) (string, error) {
			call := spec.Call{Name: tool.Name, Arguments: arguments}
			if l.runs++; m.run != nil {
				return m.run(l, call)
			}
			return l.do(call)
		}
	}
	if m.start != nil {
		m.start(l)
	}
	ask, err := hardened.Path.Agent.(spec.BuildFunc)(ctx, l.job)
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		l.ctx = ctx
		l.prompts++
		if l.result, l.err = ask(ctx, prompt); l.err != nil && m.restarts {
			l.result, l.err = ask(ctx, prompt)
		}
		if m.end != nil {
			m.end(l)
		}
		return l.result, l.err
	}, err
}

// do really runs a tool.
func (l *life) do(call spec.Call) (string, error) {
	return l.tools[slices.Index(wire.ToolNames(l.tools), call.Name)].Call(l.ctx, call.Arguments)
}

func (l *life) RoundTrip(r *http.Request) (*http.Response, error) {
	l.requests++
	data, _ := io.ReadAll(r.Body)
	request, body := wire.Parse(l.api, data), object{}
	if (l.request != nil || l.body != nil) && (!l.later || l.prompts > 1) {
		_ = json.Unmarshal(data, &body)
		if l.request != nil {
			l.request(l, request)
			spellers[l.api.Info().Name](request, body)
		} else {
			l.body(body)
		}
		data, _ = json.Marshal(body)
	}
	send := func() (*http.Response, error) {
		r = r.Clone(r.Context())
		r.Body, r.ContentLength, r.GetBody = io.NopCloser(bytes.NewReader(data)), int64(len(data)), nil
		return l.next.RoundTrip(r)
	}
	response, err := send()
	for again := l.retries || l.neverGivesUp; again && err == nil &&
		response.StatusCode != http.StatusOK; again = l.neverGivesUp {
		_ = response.Body.Close()
		response, err = send()
	}
	if err != nil {
		return nil, err
	}
	defer func(original io.Closer) { _ = original.Close() }(response.Body)
	data, err = io.ReadAll(response.Body)
	said := l.api.Read(response.StatusCode, data)
	if l.said = append(l.said, said); l.reply != nil {
		said.Calls, said.Usage = slices.Clone(said.Calls), cmp.Or(said.Usage, &spec.Usage{})
		l.reply(l, &said)
		data = l.api.Spell(request, wire.Cue{Said: said, Number: l.requests}).Body
	}
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(data))
	return response, nil
}
