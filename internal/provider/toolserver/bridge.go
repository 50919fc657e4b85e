package toolserver

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Bridge offers the tools at an address on stdin and stdout, until stdin or ctx ends.
func Bridge(ctx context.Context, address string) error {
	remote, err := mcp.NewClient(self(), nil).
		Connect(ctx, &mcp.StreamableClientTransport{Endpoint: address, DisableStandaloneSSE: true}, nil)
	if err != nil {
		return fmt.Errorf("cannot reach the tools, which are served only while `relay grade --mcp` runs the agent: %w",
			err)
	}
	defer func() { _ = remote.Close() }()
	local := mcp.NewServer(self(), nil)
	for tool, err := range remote.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		local.AddTool(tool, func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			call := &mcp.CallToolParams{Name: request.Params.Name}
			if len(request.Params.Arguments) > 0 {
				call.Arguments = request.Params.Arguments
			}
			return remote.CallTool(ctx, call)
		})
	}
	return local.Run(ctx, &mcp.StdioTransport{})
}
