//go:build full

package converse_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	bedrock "github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func TestTheGoSDKReadsEveryDialect(t *testing.T) {
	t.Parallel()
	client := newClient(serve(t))
	var outcomes []outcome
	for _, model := range models() {
		outcomes = append(outcomes, play(t.Context(), client, model, false), play(t.Context(), client, model, true))
	}
	check(t, outcomes)

	count, err := client.CountTokens(t.Context(), &bedrock.CountTokensInput{
		ModelId: new("m"), Input: &types.CountTokensInputMemberConverse{},
	})
	require.NoError(t, err)
	assert.EqualValues(t, 7, *count.InputTokens)
}

func newClient(url string) *bedrock.Client {
	return bedrock.New(bedrock.Options{
		BaseEndpoint: &url, Region: "us-east-1", Retryer: aws.NopRetryer{},
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "dummy", SecretAccessKey: "dummy"}, nil
		}),
	})
}

var toolConfig = &types.ToolConfiguration{Tools: []types.Tool{&types.ToolMemberToolSpec{Value: types.ToolSpecification{
	Name: new("f"), InputSchema: &types.ToolInputSchemaMemberJson{Value: asDocument(`{"type":"object"}`)},
}}}}

func asDocument(text string) document.Interface {
	var value any
	_ = json.Unmarshal([]byte(wire.OrEmpty(text)), &value) // what does not parse is null, which no check accepts
	return document.NewLazyDocument(value)
}

func play(ctx context.Context, client *bedrock.Client, model string, stream bool) outcome {
	o := outcome{Model: model, Stream: stream}
	messages := []types.Message{
		{Role: "user", Content: []types.ContentBlock{&types.ContentBlockMemberText{Value: "Go."}}},
	}
	for range script {
		blocks, usage, err := ask(ctx, client, model, stream, messages)
		if err != nil {
			o.Error = err.Error()
			break
		}
		reply, results := hear(blocks, usage), types.Message{Role: "user"}
		for _, call := range reply.Calls {
			results.Content = append(results.Content, &types.ContentBlockMemberToolResult{Value: types.ToolResultBlock{
				ToolUseId: &call.ID,
				Content:   []types.ToolResultContentBlock{&types.ToolResultContentBlockMemberText{Value: "1"}},
			}})
		}
		o.Replies = append(o.Replies, reply)
		messages = append(messages, types.Message{Role: "assistant", Content: blocks}, results)
	}
	return o
}

func ask(
	ctx context.Context, client *bedrock.Client, model string, stream bool, messages []types.Message,
) ([]types.ContentBlock, *types.TokenUsage, error) {
	if stream {
		reply, err := client.ConverseStream(ctx,
			&bedrock.ConverseStreamInput{ModelId: &model, Messages: messages, ToolConfig: toolConfig})
		if err != nil {
			return nil, nil, err
		}
		return assemble(reply.GetStream())
	}
	reply, err := client.Converse(ctx,
		&bedrock.ConverseInput{ModelId: &model, Messages: messages, ToolConfig: toolConfig})
	if err != nil {
		return nil, nil, err
	}
	return reply.Output.(*types.ConverseOutputMemberMessage).Value.Content, reply.Usage, nil
}

func hear(blocks []types.ContentBlock, usage *types.TokenUsage) heard {
	input := *usage.InputTokens + aws.ToInt32(usage.CacheReadInputTokens) + aws.ToInt32(usage.CacheWriteInputTokens)
	h := heard{Input: int(input), Output: int(*usage.OutputTokens)}
	for _, b := range blocks {
		switch b := b.(type) {
		case *types.ContentBlockMemberText:
			h.Text += b.Value
		case *types.ContentBlockMemberCitationsContent:
			for _, part := range b.Value.Content {
				h.Text += part.(*types.CitationGeneratedContentMemberText).Value
			}
		case *types.ContentBlockMemberToolUse:
			if use := b.Value; use.Type != types.ToolUseTypeServerToolUse {
				arguments, _ := use.Input.MarshalSmithyDocument() // the check of the arguments would show it
				h.Calls = append(h.Calls, spec.Call{ID: *use.ToolUseId, Name: *use.Name, Arguments: string(arguments)})
			}
		}
	}
	return h
}

// assemble joins each block's events, which the SDK leaves to its user.
func assemble(stream *bedrock.ConverseStreamEventStream) ([]types.ContentBlock, *types.TokenUsage, error) {
	var blocks []types.ContentBlock
	var usage *types.TokenUsage
	var open openBlock
	for e := range stream.Events() {
		switch e := e.(type) {
		case *types.ConverseStreamOutputMemberContentBlockStart:
			open.start = e.Value.Start
		case *types.ConverseStreamOutputMemberContentBlockDelta:
			open.add(e.Value.Delta)
		case *types.ConverseStreamOutputMemberContentBlockStop:
			if b := open.whole(); b != nil {
				blocks = append(blocks, b)
			}
			open = openBlock{}
		case *types.ConverseStreamOutputMemberMetadata:
			usage = e.Value.Usage
		}
	}
	return blocks, usage, stream.Close()
}

type openBlock struct {
	start         types.ContentBlockStart
	text, thought string
	signature     *string
	redacted      []byte
	results       []types.ToolResultContentBlock
}

func (b *openBlock) add(delta types.ContentBlockDelta) {
	switch delta := delta.(type) {
	case *types.ContentBlockDeltaMemberText:
		b.text += delta.Value
	case *types.ContentBlockDeltaMemberToolUse:
		b.text += *delta.Value.Input
	case *types.ContentBlockDeltaMemberToolResult:
		output := delta.Value[0].(*types.ToolResultBlockDeltaMemberJson).Value
		b.results = append(b.results, &types.ToolResultContentBlockMemberJson{Value: output})
	case *types.ContentBlockDeltaMemberReasoningContent:
		switch part := delta.Value.(type) {
		case *types.ReasoningContentBlockDeltaMemberText:
			b.thought += part.Value
		case *types.ReasoningContentBlockDeltaMemberSignature:
			b.signature = &part.Value
		case *types.ReasoningContentBlockDeltaMemberRedactedContent:
			b.redacted = part.Value
		}
	}
}

// whole returns nil for a block that holds nothing.
func (b *openBlock) whole() types.ContentBlock {
	switch start := b.start.(type) {
	case *types.ContentBlockStartMemberToolUse:
		return &types.ContentBlockMemberToolUse{Value: types.ToolUseBlock{
			ToolUseId: start.Value.ToolUseId, Name: start.Value.Name, Type: start.Value.Type, Input: asDocument(b.text),
		}}
	case *types.ContentBlockStartMemberToolResult:
		return &types.ContentBlockMemberToolResult{
			Value: types.ToolResultBlock{ToolUseId: start.Value.ToolUseId, Content: b.results},
		}
	}
	switch {
	case b.redacted != nil:
		return &types.ContentBlockMemberReasoningContent{
			Value: &types.ReasoningContentBlockMemberRedactedContent{Value: b.redacted},
		}
	case b.thought != "":
		return &types.ContentBlockMemberReasoningContent{Value: &types.ReasoningContentBlockMemberReasoningText{
			Value: types.ReasoningTextBlock{Text: new(b.thought), Signature: b.signature},
		}}
	case b.text != "":
		return &types.ContentBlockMemberText{Value: b.text}
	}
	return nil
}
