package main

import (
	"context"

	"github.com/cloudwego/eino/schema"
)

// hasCalls reads the whole reply. react.NewAgent's docs ask for that with Claude, whose calls follow its text.
func hasCalls(_ context.Context, chunks *schema.StreamReader[*schema.Message]) (bool, error) {
	reply, err := schema.ConcatMessageStream(chunks)
	return err == nil && len(reply.ToolCalls) > 0, err
}
