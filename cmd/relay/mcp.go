package main

import (
	"errors"
	"net/url"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/provider/toolserver"
)

type mcpCommand struct {
	URL string `arg:"" optional:"" env:"RELAY_MCP_URL" help:"The address that grade gives as {mcp_url}, for a client that does not pass its environment on."`
}

func (*mcpCommand) Help() string {
	return `Name it as an MCP server in an agent that cannot use HTTP. The agent starts it, while relay grade --mcp
runs the agent.

Example:

  relay grade --mcp -- agent --mcp-server 'relay mcp {mcp_url}'`
}

func (m *mcpCommand) Run(c *console) error {
	if address, err := url.Parse(m.URL); err != nil || !loopback.IsHost(address.Host) {
		return errors.New("it needs the loopback address that `relay grade --mcp` gives the agent: " +
			"pass RELAY_MCP_URL on, or give {mcp_url} as the argument")
	}
	return toolserver.Bridge(c.ctx, m.URL)
}
