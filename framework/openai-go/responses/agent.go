// Package responses is the agent on the Responses API of OpenAI's Go SDK. The SDK has
// no loop, so this is the one from its tool-calling example, repeated up to a limit.
package responses

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/responses"

	"github.com/relay/relay/spec"
)

// Build returns a loop that asks the model and runs its tools, until it answers.
func Build(job spec.Job) (spec.Ask, error) {
	client := openai.NewClient(
		option.WithBaseURL(job.BaseURL),
		option.WithAPIKey(job.APIKey),
		option.WithHTTPClient(job.HTTPClient),
		retriesOff(job), // Held equal
	)
	shared, err := newParams(job)
	if err != nil {
		return nil, err
	}
	past := &memory{on: job.Remember} // memory

	return func(ctx context.Context, prompt string) (result spec.Result, err error) {
		params := shared
		params.Input.OfString = openai.String(prompt)
		past.recall(&params) // memory

		for range job.MaxModelCalls {
			var response *responses.Response
			if job.Stream {
				response, err = stream(ctx, client, params, job.Show)
			} else {
				response, err = client.Responses.New(ctx, params)
			}
			if err != nil {
				return result, withBody(err)
			}
			if response.Error.Message != "" {
				result.Unraised = response.Error.Message // The SDK returns no error for it.
				return result, nil
			}
			traceReply(job, response, &result) // bridge

			var outputs responses.ResponseInputParam
			for _, item := range response.Output {
				if item.Type != "function_call" {
					continue
				}
				call := item.AsFunctionCall()
				text, err := callTool(ctx, job, call.Name, call.Arguments)
				if err != nil {
					text = "error: " + err.Error()
				}
				output := responses.ResponseInputItemParamOfFunctionCallOutput(text)
				output.OfFunctionCallOutput.CallID = openai.String(call.CallID)
				outputs = append(outputs, output)
			}
			if len(outputs) == 0 {
				past.keep(response) // memory
				result.Answer, result.Stop = response.OutputText(), cmp.Or(response.IncompleteDetails.Reason, string(response.Status))
				return result, nil
			}

			// The provider keeps the history.
			params.PreviousResponseID = openai.String(response.ID)
			params.Input = responses.ResponseNewParamsInputUnion{OfInputItemList: outputs}
		}
		return result, fmt.Errorf("turn limit: no answer after %d model calls", job.MaxModelCalls)
	}, nil
}

// withBody adds what the provider said, since an API error's text holds only the status.
func withBody(err error) error {
	if apiErr, ok := errors.AsType[*openai.Error](err); ok {
		body, _ := io.ReadAll(apiErr.Response.Body)
		return fmt.Errorf("%w: %s", err, body)
	}
	return err
}

func newParams(job spec.Job) (responses.ResponseNewParams, error) {
	params := responses.ResponseNewParams{Model: job.Model}
	if job.System != "" {
		params.Instructions = openai.String(job.System)
	}
	for _, tool := range job.Tools {
		function := responses.FunctionToolParam{Name: tool.Name, Description: openai.String(tool.Description)}
		function.Strict = openai.Bool(false) // Held equal
		if err := json.Unmarshal(tool.Parameters, &function.Parameters); err != nil {
			return params, err
		}
		params.Tools = append(params.Tools, responses.ToolUnionParam{OfFunction: &function})
	}

	// Held equal: the shared settings.
	params.SetExtraFields(job.Extra)
	if job.MaxTokens > 0 {
		params.MaxOutputTokens = openai.Int(int64(job.MaxTokens))
	}
	if job.Temperature != nil {
		params.Temperature = openai.Float(*job.Temperature)
	}

	return params, nil
}

func callTool(ctx context.Context, job spec.Job, name, arguments string) (output string, err error) {
	for _, tool := range job.Tools {
		if tool.Name == name {
			defer func() { traceTool(job, name, arguments, output, err) }() // bridge
			return tool.Call(ctx, arguments)
		}
	}
	return "", fmt.Errorf("unknown tool %s", name)
}
