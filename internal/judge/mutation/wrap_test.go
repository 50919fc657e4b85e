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
	"os"
	"slices"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/path/host"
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
	// text edits a reply as relay holds it: frames too are text there.
	text func(string) string
	// run stands in for each tool run.
	run func(*life, spec.Call) (string, error)
	// retries sends a failed request once more, and restarts begins a failed run once more.
	retries, restarts bool
	// neverGivesUp sends a failed request again for as long as it fails.
	neverGivesUp bool
	// later keeps the hooks on requests off until the second prompt, a decision or a restart.
	later bool
	// resume stands in for going on from a pause.
	resume func(*life, []spec.Decision)
	// declares is what its path says of itself, beside what the hardened loop has.
	declares spec.Feature
	// serve, if set, answers in its place. A life is for one user, so two at once need this.
	serve spec.BuildFunc
}

// A life is one conversation of a mutant.
type life struct {
	mutant
	api   wire.API
	ctx   context.Context
	job   spec.Job
	tools []spec.Tool
	next  http.RoundTripper
	// inner is the hardened loop, which takes decided for the user's word.
	inner   spec.Ask
	decided []spec.Decision
	// held lists the calls that wait, and that it does not show.
	held []spec.Call
	// restarted is true if it was built on a saved state.
	restarted bool

	prompts, requests, runs int
	question                string
	said                    []record.Said
	result                  spec.Result
	err                     error
}

func (m mutant) Run(ctx context.Context, job spec.Job) (spec.Result, error) {
	return spec.BuildFunc(m.build).Run(ctx, job)
}

func (m mutant) build(ctx context.Context, job spec.Job) (_ spec.Ask, err error) {
	if m.serve != nil {
		return m.serve(ctx, job)
	}
	l := &life{mutant: m, ctx: ctx, tools: host.Job{Job: job}.AllTools(), next: job.HTTPClient.Transport}
	if l.api, err = apis.Named(job.API); err != nil {
		return nil, err
	}
	if l.next == nil {
		l.next = http.DefaultTransport
	}
	saved, _ := os.ReadDir(job.StateDir)
	l.job, l.restarted = host.WithTools(job, l.hooked), len(saved) > 0
	l.job.HTTPClient, l.job.Decisions = &http.Client{Transport: l}, func() []spec.Decision { return l.decided }
	if m.start != nil {
		m.start(l)
	}
	l.inner, err = hardened.Path.Agent.(spec.BuildFunc)(ctx, l.job)
	return func(ctx context.Context, prompt string) (spec.Result, error) {
		l.ctx = ctx
		switch l.prompts++; {
		case prompt != "" || job.Decisions == nil:
			l.question = prompt
			if l.result, l.err = l.inner(ctx, prompt); l.err != nil && m.restarts {
				l.result, l.err = l.inner(ctx, prompt)
			}
		case m.resume != nil:
			m.resume(l, slices.Clone(job.Decisions()))
		default:
			l.goOn(job.Decisions())
		}
		if m.end != nil {
			m.end(l)
		}
		return l.result, l.err
	}, err
}

func (l *life) hooked(tools []spec.Tool) []spec.Tool {
	tools = slices.Clone(tools)
	for i, tool := range tools {
		tools[i].Call = func(_ context.Context, arguments string) (string, error) {
			call := spec.Call{Name: tool.Name, Arguments: arguments}
			if l.runs++; l.run != nil {
				return l.run(l, call)
			}
			return l.do(call)
		}
	}
	return tools
}

// goOn really goes on from a pause.
func (l *life) goOn(decisions []spec.Decision) {
	l.decided = decisions
	l.result, l.err = l.inner(l.ctx, "")
}

// do really runs a tool.
func (l *life) do(call spec.Call) (string, error) {
	return l.tools[slices.Index(wire.ToolNames(l.tools), call.Name)].Call(l.ctx, call.Arguments)
}

func (l *life) parse(r *http.Request, body []byte) *wire.Request {
	return wire.ParseAt(l.api, l.api.Info().RouteOf(r.URL), body)
}

func (l *life) RoundTrip(r *http.Request) (*http.Response, error) {
	l.requests++
	data, _ := io.ReadAll(r.Body)
	request, body := l.parse(r, data), object{}
	if (l.request != nil || l.body != nil) && (!l.later || l.prompts > 1 || l.restarted) {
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
	said := l.api.Read(response.StatusCode, l.api.Info().Text(data))
	if l.said = append(l.said, said); l.reply != nil {
		said.Calls, said.Usage = slices.Clone(said.Calls), cmp.Or(said.Usage, &spec.Usage{})
		l.reply(l, &said)
		data = l.api.Spell(request, wire.Cue{Said: said, Number: l.requests}).Body
	} else if info := l.api.Info(); l.text != nil {
		data = info.Bytes([]byte(l.text(string(info.Text(data)))))
	}
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(data))
	return response, nil
}
