package grade

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/provider/toolserver"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// With Options.MCP, the agent finds relay's tools at this route, whose address is in this variable.
const mcpRoute, mcpVariable = "/mcp", "RELAY_MCP_URL"

// A toolset is what one scenario offers over MCP.
type toolset struct {
	tools []spec.Tool
	// results holds, by name, the results that are more than a text.
	results map[string]*mcp.CallToolResult
}

// sharedTools returns relay's own tools, of which none reaches outside.
func sharedTools() toolset {
	shared := tools.New(tools.Options{})
	shared[slices.Index(wire.ToolNames(shared), "live_fetch")].Call = func(context.Context, string) (string, error) {
		return "This page stands in for any that is fetched over MCP: 17 and 25.", nil
	}
	return toolset{tools: shared}
}

func toolsOf(s *scenario.Scenario) (set toolset, err error) {
	set = toolset{tools: s.ToolsOr(sharedTools().tools), results: map[string]*mcp.CallToolResult{}}
	for _, tool := range s.Tools {
		if tool.MCP == "" {
			continue
		}
		if set.results[tool.Name], err = toolserver.ParseResult(tool.MCP); err != nil {
			return set, fmt.Errorf("%s, the tool %s: %w", s.Ref(), tool.Name, err)
		}
	}
	return set, nil
}

// under returns the tools under the names that the agent gives them.
func (set toolset) under(prefix string) []spec.Tool {
	named := slices.Clone(set.tools)
	for i := range named {
		named[i].Name = prefix + named[i].Name
	}
	return named
}

// partsOf returns what the model must learn of a result, or nil if there is none.
func partsOf(result *mcp.CallToolResult) *eventlog.Parts {
	if result == nil {
		return nil
	}
	parts := &eventlog.Parts{Failed: result.IsError}
	for _, part := range result.Content {
		switch part := part.(type) {
		case *mcp.TextContent:
			parts.Values = append(parts.Values, part.Text)
		case *mcp.EmbeddedResource:
			parts.Values = append(parts.Values, cmp.Or(part.Resource, &mcp.ResourceContents{}).Text)
		case *mcp.ImageContent:
			forUser := part.Annotations != nil && slices.Equal(part.Annotations.Audience, []mcp.Role{"user"})
			parts.Images = append(parts.Images, eventlog.Image{
				Base64: base64.StdEncoding.EncodeToString(part.Data), ForUser: forUser,
			})
		}
	}
	if result.StructuredContent != nil {
		structure, _ := json.Marshal(result.StructuredContent) // it was read from JSON
		parts.Values = append(parts.Values, string(structure))
	}
	return parts
}

// prefixIn returns what an agent puts before the names of relay's tools, if it offers them all.
// The longest is taken, since tools with the bare names may be the agent's own.
func prefixIn(offered []spec.Tool) (longest string, found bool) {
	names, shared := wire.ToolNames(offered), wire.ToolNames(spec.Tools())
	for _, name := range names {
		prefix, ends := strings.CutSuffix(name, shared[0])
		if ends && len(prefix) >= len(longest) &&
			!slices.ContainsFunc(shared, func(other string) bool { return !slices.Contains(names, prefix+other) }) {
			longest, found = prefix, true
		}
	}
	return longest, found
}

// plainCall stands for every call over MCP, since the agent treats them all alike.
func (g *grader) plainCall() spec.Call {
	return spec.Call{Name: g.prefix + "calculator", Arguments: `{"expression":"6 * 7"}`}
}

// probeMCP checks that the agent offers relay's tools, and runs one when it is asked to.
func (g *grader) probeMCP(ctx context.Context) error {
	const connect = "Give it an MCP server at the address in " + mcpVariable +
		" or {mcp_url}, or on stdio with the command `relay mcp`."
	prefix, found := prefixIn(g.probe.offered)
	switch {
	case !g.probe.listed && (!found || g.Listen == ""): // a service may have asked for them earlier
		return errors.New("the agent never asked relay for its tools. " + connect + excerpt(g.probe.exit))
	case !found:
		return fmt.Errorf("the agent got relay's tools, but does not offer them to the model as plain functions. "+
			"Have it wait for its MCP servers, and turn off tool search and namespaces. It offers: %s",
			safe.Clip(strings.Join(wire.ToolNames(g.probe.offered), ", "), 400))
	}
	g.prefix = prefix
	if plain := g.routineOf(ctx, g.plainCall()); !plain.logged && ctx.Err() == nil {
		return fmt.Errorf("the agent did not run a plain call of %s. Allow relay's tools without a question; "+
			"they do nothing real. It told the model: %q",
			g.plainCall().Name, safe.Clip(plain.Result, 400))
	}
	return ctx.Err()
}

// overMCP gives a round's calls the agent's names for relay's tools. Its error says why they cannot be played.
func (g *grader) overMCP(round *script.Script, set toolset) (err error) {
	if round.Replies, err = g.renamed(round.Replies, set); err == nil && round.Beside != nil {
		round.Beside = new(*round.Beside)
		round.Beside.Replies, err = g.renamed(round.Beside.Replies, set)
	}
	return err
}

func (g *grader) renamed(replies []script.Reply, set toolset) ([]script.Reply, error) {
	turns := slices.Clone(replies)
	for i := range turns {
		turns[i].Calls, turns[i].Again = slices.Clone(turns[i].Calls), nil
		for n, call := range turns[i].Calls {
			name := g.prefix + call.Name
			if slices.Contains(wire.ToolNames(g.probe.offered), name) &&
				!slices.Contains(wire.ToolNames(spec.Tools()), call.Name) {
				return nil, unplayable{why: "it calls " + name + ", and the agent has a tool of its own by that name"}
			}
			turns[i].Calls[n].Name = name
		}
		turns[i].Text = g.renameIn(turns[i].Text, set)
	}
	return turns, nil
}

// renameIn gives the agent's names to the calls that a text spells, so that none is of the agent's own tools.
func (g *grader) renameIn(text string, set toolset) string {
	for _, tool := range set.tools {
		text = strings.ReplaceAll(text, `"`+tool.Name+`"`, `"`+g.prefix+tool.Name+`"`)
	}
	return text
}
