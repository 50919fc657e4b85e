// Package einoremedies holds the remedies that both of Eino's paths have.
package einoremedies

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cloudwego/eino-ext/libs/acl/openai"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/relay/relay/spec"
)

// Apply changes the agent's parts as the job's remedy says, if it names one.
func Apply(job spec.Job, llm *model.ToolCallingChatModel, tools *compose.ToolsNodeConfig) {
	switch job.Remedy {
	case "":
	case "fill-empty-arguments":
		tools.ToolArgumentsHandler = fillEmptyArguments
	case "run-in-turn":
		tools.ExecuteSequentially = true
	case "check-raw-reply":
		*llm = checkedModel{*llm}
	case "typed-tools":
		for i, t := range job.Tools {
			switch t.Name {
			case "send_parcel":
				tools.Tools[i] = typed[parcel](t)
			case "now_utc":
				tools.Tools[i] = typed[struct{}](t)
			}
		}
	default:
		panic("unknown remedy " + job.Remedy)
	}
}

func fillEmptyArguments(_ context.Context, _, arguments string) (string, error) {
	return cmp.Or(arguments, "{}"), nil
}

// A checkedModel gives each call the option that an application would pass to its run.
type checkedModel struct{ model.ToolCallingChatModel }

// IsCallbacksEnabled says that the model calls the callbacks itself, or each would be called twice.
func (checkedModel) IsCallbacksEnabled() bool { return true }

func (m checkedModel) WithTools(tools []*schema.ToolInfo) (model.ToolCallingChatModel, error) {
	bound, err := m.ToolCallingChatModel.WithTools(tools)
	return checkedModel{bound}, err
}

func (m checkedModel) Generate(ctx context.Context, input []*schema.Message, options ...model.Option) (*schema.Message, error) {
	return m.ToolCallingChatModel.Generate(ctx, input, append(options, openai.WithResponseMessageModifier(checkRawReply))...)
}

// checkRawReply fails on a reply that holds something which the adapter drops.
func checkRawReply(_ context.Context, message *schema.Message, body []byte) (*schema.Message, error) {
	var reply struct {
		Choices []struct {
			Message struct{ Content, Refusal string }
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, fmt.Errorf("the content is not plain text: %w", err)
	}
	if len(reply.Choices) != 1 {
		return nil, fmt.Errorf("the reply has %d choices", len(reply.Choices))
	}
	if refusal := reply.Choices[0].Message.Refusal; refusal != "" {
		return nil, errors.New("the model refused: " + refusal)
	}
	return message, nil
}

type address struct {
	City string `json:"city"`
}

type parcel struct {
	To address `json:"to"`
}

// typed returns a tool whose schema comes from Input, and which gets its arguments through that type.
func typed[Input any](t spec.Tool) tool.BaseTool {
	inferred, err := utils.InferTool(t.Name, t.Description, func(ctx context.Context, input Input) (string, error) {
		arguments, err := json.Marshal(input)
		if err != nil {
			return "", err
		}
		return t.Call(ctx, string(arguments))
	})
	if err != nil {
		panic(err) // Only a wrong type can cause it.
	}
	return inferred
}
