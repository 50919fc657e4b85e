package einoreact

import (
	"context"

	"github.com/cloudwego/eino/flow/agent/react"
	"github.com/cloudwego/eino/schema"
)

func stream(ctx context.Context, agent *react.Agent, messages []*schema.Message, options ...option) (*schema.Message, error) {
	chunks, err := agent.Stream(ctx, messages, options...)
	if err != nil {
		return nil, err
	}
	return schema.ConcatMessageStream(chunks)
}
