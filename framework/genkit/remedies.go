package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/genkit"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

var remedies = map[string]ai.ModelMiddleware{
	"fail-on-unknown": failOnUnknown,
	"fail-on-empty":   failOnEmpty,
	"keep-request":    keepRequest,
	"sort-tools":      sortTools,
	"drop-reasoning":  dropReasoning,
	"sort-results":    sortResults,
}

// withRemedy puts the middleware that the job's remedy names around another, since Generate takes that option only once.
func withRemedy(job plumbing.Job, inner ai.ModelMiddleware) ai.ModelMiddleware {
	if job.Remedy == "" || job.Remedy == "typed-tools" {
		return inner
	}
	outer, known := remedies[job.Remedy]
	if !known {
		panic("unknown remedy " + job.Remedy)
	}
	return func(next ai.ModelFunc) ai.ModelFunc { return outer(inner(next)) }
}

func failOnUnknown(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, cb ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := next(ctx, req, cb)
		if err == nil && cmp.Or(resp.FinishReason, ai.FinishReasonUnknown) == ai.FinishReasonUnknown {
			return nil, errors.New("the reply ended for an unknown reason")
		}
		return resp, err
	}
}

func failOnEmpty(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, cb ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := next(ctx, req, cb)
		if err == nil && resp.Text() == "" && len(resp.ToolRequests()) == 0 {
			return nil, errors.New("the reply has neither text nor calls. " + resp.FinishMessage)
		}
		return resp, err
	}
}

func keepRequest(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, cb ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		resp, err := next(ctx, req, cb)
		if err == nil {
			resp.Request = req
		}
		return resp, err
	}
}

func sortTools(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, cb ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		slices.SortFunc(req.Tools, func(a, b *ai.ToolDefinition) int { return cmp.Compare(a.Name, b.Name) })
		return next(ctx, req, cb)
	}
}

func sortResults(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, cb ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		if last := len(req.Messages) - 1; req.Messages[last].Role == ai.RoleTool {
			calls := (&ai.ModelResponse{Message: req.Messages[last-1]}).ToolRequests()
			place := func(result *ai.Part) int {
				return slices.IndexFunc(calls, func(c *ai.ToolRequest) bool { return c.Ref == result.ToolResponse.Ref })
			}
			slices.SortFunc(req.Messages[last].Content, func(a, b *ai.Part) int { return place(a) - place(b) })
		}
		return next(ctx, req, cb)
	}
}

func dropReasoning(next ai.ModelFunc) ai.ModelFunc {
	return func(ctx context.Context, req *ai.ModelRequest, cb ai.ModelStreamCallback) (*ai.ModelResponse, error) {
		if cb == nil {
			return next(ctx, req, nil)
		}
		return next(ctx, req, func(ctx context.Context, chunk *ai.ModelResponseChunk) error {
			chunk.Content = slices.DeleteFunc(chunk.Content, (*ai.Part).IsReasoning)
			return cb(ctx, chunk)
		})
	}
}

type address struct {
	City string `json:"city"`
}

type parcel struct {
	To address `json:"to"`
}

type order struct {
	ID int64 `json:"id"`
}

type taskChange struct {
	Due *string `json:"due,omitempty" jsonschema:"nullable"`
}

// MarshalJSON writes a nil as null, which is how a tool that gets this type must read it.
func (c taskChange) MarshalJSON() ([]byte, error) {
	return json.Marshal(map[string]*string{"due": c.Due})
}

// defineTyped moves the tools that have a type here from the job to tools, if the job's remedy asks for that.
func defineTyped(g *genkit.Genkit, job *plumbing.Job, tools *[]ai.ToolRef) {
	if job.Remedy != "typed-tools" {
		return
	}
	var raw []plumbing.Tool
	for _, t := range job.Tools {
		switch t.Name {
		case "send_parcel":
			*tools = append(*tools, typed[parcel](g, t))
		case "get_order":
			*tools = append(*tools, typed[order](g, t))
		case "update_task":
			*tools = append(*tools, typed[taskChange](g, t))
		default:
			raw = append(raw, t)
		}
	}
	job.Tools = raw
}

// typed defines a tool whose schema comes from Input, and which gets its arguments through that type.
func typed[Input any](g *genkit.Genkit, t plumbing.Tool) ai.ToolRef {
	return genkit.DefineTool(g, t.Name, t.Description, func(ctx *ai.ToolContext, input Input) (any, error) {
		return toolFunc(t)(ctx, input)
	})
}
