// This program is the agent on Genkit.
package main

import (
	"context"
	"encoding/json"

	"github.com/firebase/genkit/go/ai"
	"github.com/firebase/genkit/go/core/api"
	"github.com/firebase/genkit/go/genkit"

	plumbing "github.com/relay/relay/framework/plumbing/go"
)

func build(ctx context.Context, job plumbing.Job, plugin api.Plugin, config any) (plumbing.Ask, error) {
	g := genkit.Init(ctx, genkit.WithPlugins(plugin))

	var tools []ai.ToolRef
	defineTyped(g, &job, &tools) // remedies
	for _, t := range job.Tools {
		var schema map[string]any
		if err := json.Unmarshal(t.Parameters, &schema); err != nil {
			return nil, err
		}
		if job.IsGated(t.Name) { // approval
			tools = append(tools, genkit.DefineTool(g, t.Name, t.Description, gated(t), ai.WithInputSchema(schema))) // approval
			continue                                                                                                 // approval
		} // approval
		tools = append(tools, genkit.DefineTool(g, t.Name, t.Description, toolFunc(t), ai.WithInputSchema(schema)))
	}

	options := []ai.GenerateOption{
		ai.WithModelName(plugin.Name() + "/" + job.Model),
		ai.WithTools(tools...),
		// A turn is a round of tools, and one more model call follows the last.
		ai.WithMaxTurns(job.MaxModelCalls - 1),
		// Zero turns would mean the default of five.
		ai.WithReturnToolRequests(job.MaxModelCalls == 1),
		ai.WithConfig(config), // Held equal
	}
	if job.System != "" {
		options = append(options, ai.WithSystem("%s", job.System))
	}
	past := &memory{on: job.Remember}               // memory
	if err := past.load(job.StateDir); err != nil { // restart
		return nil, err // restart
	} // restart

	return func(ctx context.Context, prompt string) (result plumbing.Result, err error) {
		options := append([]ai.GenerateOption{ai.WithPrompt("%s", prompt)}, options...)
		if decisions := job.Decisions(); len(decisions) > 0 { // approval
			if options, err = resume(options[1:], tools, past.messages, decisions); err != nil { // approval
				return result, err // approval
			} // approval
		} // approval
		middleware := tracer(job.API, job.Trace, &result)        // bridge
		middleware = withRemedy(job, middleware)                 // remedies
		options = append(options, ai.WithMiddleware(middleware)) // bridge
		options = past.recall(options)                           // memory
		var resp *ai.ModelResponse
		if job.Stream {
			resp, err = stream(ctx, g, options, job.Show)
		} else {
			resp, err = genkit.Generate(ctx, g, options...)
		}
		if err != nil {
			return result, err
		}
		past.keep(resp) // memory
		result.Answer, result.Stop = resp.Text(), string(resp.FinishReason)
		result.Waiting = waiting(resp) // approval
		err = past.save(job.StateDir)  // restart
		return result, err
	}, nil
}

// toolFunc makes a tool's error its output. Otherwise it would end the run.
func toolFunc(t plumbing.Tool) ai.ToolFunc[any, any] {
	return func(ctx *ai.ToolContext, input any) (any, error) {
		arguments, err := json.Marshal(input)
		if err != nil {
			return nil, err
		}
		output, err := t.Call(ctx, string(arguments))
		if err != nil {
			return map[string]any{"error": err.Error()}, nil
		}
		return output, nil
	}
}
