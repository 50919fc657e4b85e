package grade

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The texts are parts of what relay's paths send.
func TestAFrameworkIsKnownByItsHeaders(t *testing.T) {
	for client, want := range map[string]Framework{
		"agent-framework-python/1.26.0":                                   {"agent-framework", "1.26.0"},
		"ai-sdk-agent/tool-loop ai-sdk-provider-utils/5.0.91 node.js/24":  {"ai-sdk", ""},
		"Charm-Fantasy/0.48.0 (https://charm.land/fantasy)":               {"fantasy", "0.48.0"},
		"genkit-go/1.4.0 google-genai-sdk/1.85.0 gl-go/go1.26.8":          {"genkit", "1.4.0"},
		"gl-python/3.11.7 google-adk/2.17.1 gl-python/3.11.7":             {"google-adk", "2.17.1"},
		"langchainjs-openai/1.0.0 ((node/v24.16.0; linux; x64))":          {"langchain-js", ""},
		"langchain-anthropic/1.9.3":                                       {"langchain-py", ""},
		"Botocore/1.45.11 x-client-framework:langchain-aws":               {"langchain-py", ""},
		"gl-python/3.11.7 langchain-google-genai/4.6.0-ChatGoogle":        {"langchain-py", ""},
		"Agents/JavaScript 0.20.0":                                        {"openai-agents", "0.20.0"},
		"google-genai-sdk/3.12.0 gl-python/3.11.7 pydantic-ai/2.85.0":     {"pydantic-ai", "2.85.0"},
		"api/bedrock-runtime#3.1196.0 m/N,E,e strands-agents-ts-sdk":      {"strands", ""},
		"Botocore/1.45.11 strands-agents":                                 {"strands-py", ""},
		"AsyncAnthropic/Python 2.25.0 strands-agents/1.72.0":              {"strands-py", "1.72.0"},
		"ai-sdk-anthropic/4.0.129 ai-sdk-provider-utils/5.0.99 node.js/2": {}, // OpenAI Agents, on Messages
		"AsyncOpenAI/Python 3.77.0":                                       {},
		"OpenAI/Go 1.8.2":                                                 {}, // Genkit
	} {
		assert.Equal(t, want, frameworkOf(client), client)
	}
}
