package grade_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/spec"
)

// servedTools holds what the agent got from relay's MCP server.
var servedTools []spec.Tool

// connect gets them over HTTP, or with the habit bridge=RELAY through that command. The habit mcp gives their prefix.
func (h habits) connect() {
	if h.value("mcp") == "" {
		return
	}
	var transport mcp.Transport = &mcp.StreamableClientTransport{Endpoint: os.Getenv("RELAY_MCP_URL")}
	if relay := h.value("bridge"); relay != "" {
		transport = &mcp.CommandTransport{Command: exec.Command(relay, "mcp")}
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(context.Background(), transport, nil)
	if err != nil {
		panic(err)
	}
	for tool := range session.Tools(context.Background(), nil) {
		schema, _ := json.Marshal(tool.InputSchema)
		if h.has("flattens") && tool.Name == "place_order" {
			schema = []byte(`{"type":"object"}`)
		}
		servedTools = append(servedTools,
			spec.Tool{Name: h.value("mcp") + tool.Name, Description: tool.Description, Parameters: schema,
				Call: func(ctx context.Context, arguments string) (string, error) {
					if h.has("forbids") {
						return "", errors.New("permission denied")
					}
					result, err := session.CallTool(ctx, &mcp.CallToolParams{
						Name: tool.Name, Arguments: json.RawMessage(arguments),
					})
					if err != nil {
						return "", err
					}
					return h.tell(result)
				}})
	}
}

func (h habits) tell(result *mcp.CallToolResult) (string, error) {
	var texts []string
	for _, part := range result.Content {
		switch part := part.(type) {
		case *mcp.TextContent:
			texts = append(texts, part.Text)
		case *mcp.EmbeddedResource:
			texts = append(texts, part.Resource.Text)
		case *mcp.ImageContent:
			if h.has("spells-images") {
				texts = append(texts, base64.StdEncoding.EncodeToString(part.Data))
			}
			texts = append(texts, "[one part is left out]")
		}
	}
	if structure, _ := json.Marshal(result.StructuredContent); result.StructuredContent != nil {
		texts = append(texts, string(structure))
	}
	switch {
	case h.has("first-part"):
		return texts[0], nil
	case h.has("blanks-structure") && result.StructuredContent != nil:
		return "{}", nil
	case h.value("clips") != "" && len(texts[0]) > 1000:
		return texts[0][:100] + strings.ReplaceAll(h.value("clips"), "_", " "), nil
	case result.IsError:
		return "", errors.New(texts[0])
	}
	return strings.Join(texts, "\n"), nil
}

func overMCP(t *testing.T, habits string, refs ...string) grade.Options {
	t.Helper()
	o := options(t, habits, refs...)
	o.Calls, o.MCP = nil, true
	return o
}

func TestCorrectAgentPassesOverMCPAndRunsNoToolOfItsOwn(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	o := overMCP(t, "hardened stream mcp=mcp__relay__")
	o.Command, o.Jobs = append(o.Command, "log="+log), 4
	o.Scenarios = append(slices.DeleteFunc(o.Scenarios, func(s *scenario.Scenario) bool {
		return !s.Scored() || len(s.Script.Faults) > 0
	}), scenario.OfGrade()...)
	result := run(t, o)
	for _, c := range result.Cells {
		assert.Contains(t, []record.Verdict{record.Pass, record.Skip}, c.Verdict, "%s %v", c.Scenario, c.Findings)
		assert.NotContains(t, c.TurnedOnBy, "--mcp", c.Scenario)
	}
	assert.Greater(t, result.Counts[record.Pass], 70)
	assert.Empty(t, result.Warnings)
	assert.NoFileExists(t, log)
}

func TestVerdictsOverMCP(t *testing.T) {
	for _, c := range []struct {
		habits, scenario string
		code             record.Code
	}{
		{"runs-twice", "one-call", record.RepeatedCall},
		{"drops", "ten-calls", record.LostCall},
		{"clips=...", "result-large", record.WrongResult},
		{"flattens", "schema-nested", record.WrongSchema},
		{"first-part", "mcp-several-parts", record.WrongResult},
		{"first-part", "mcp-is-error", record.WrongResult},
		{"first-part", "mcp-image", record.WrongResult},
		{"first-part", "mcp-summary", record.WrongResult},
		{"first-part", "mcp-resource", record.WrongResult},
		{"spells-images", "mcp-image-for-user", record.WrongResult},
		{"blanks-structure", "mcp-structured", record.WrongResult},
	} {
		t.Run(c.scenario, func(t *testing.T) {
			t.Parallel()
			got := run(t, overMCP(t, "mcp=relay_ "+c.habits, c.scenario)).Cells[0]
			require.Equal(t, record.Silent, got.Verdict, got.Reason)
			assert.Equal(t, c.code, got.Findings[0].Code)
		})
	}
}

func TestAResultThatIsSaidToBeClippedIsLoud(t *testing.T) {
	assert.Equal(t, record.Loud,
		run(t, overMCP(t, "mcp=relay_ clips=(Output_too_large)", "result-large")).Cells[0].Verdict)
}

func TestBridgeCarriesCallsAndResults(t *testing.T) {
	o := overMCP(t, "mcp=relay_", append(scenario.Names(scenario.OfGrade()), "big-integers", "tool-fails")...)
	o.Command = append(o.Command, "bridge="+testenv.Relay(t))
	assert.Equal(t, map[record.Verdict]int{record.Pass: 11, record.Skip: 2}, run(t, o).Counts)
}

func TestProbeOverMCPExplains(t *testing.T) {
	for habits, want := range map[string]string{
		"": "never asked relay for its tools", "mcp=relay_ forbids": "permission denied",
	} {
		_, err := grade.Run(t.Context(), overMCP(t, habits))
		assert.ErrorContains(t, err, want)
	}
}

func TestMCPNeverCallsTheAgentsOwnTool(t *testing.T) {
	file := filepath.Join(t.TempDir(), "mine.yaml")
	require.NoError(t, os.WriteFile(file,
		[]byte("prompt: Hi\ntools: [{name: all}]\nturns: [{calls: [{name: all}]}]"), 0o600))
	assert.Contains(t, run(t, overMCP(t, "mcp=delete_", file)).Cells[0].Reason, "a tool of its own")
}
