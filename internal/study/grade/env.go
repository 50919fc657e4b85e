package grade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/wire/apis"
)

// hosted matches the names of model providers that are of no use without a key, and keyless those of the others.
const (
	hosted = `LLM|OPENAI|CODEX|ANTHROPIC|CLAUDE|GEMINI|GENERATIVE_AI|GENAI|BEDROCK|AZURE_AI|MISTRAL|GROQ|COHERE|CO_API|TOGETHER(AI)?|FIREWORKS|` +
		`DEEPSEEK|DEEPINFRA|OPENROUTER|XAI|PERPLEXITY(AI)?|PPLX|CEREBRAS|SAMBANOVA|DASHSCOPE|MOONSHOT|KIMI|ZAI|ZHIPUAI|MINIMAX|NEBIUS|BASETEN|` +
		`REPLICATE|LITELLM|AI_GATEWAY`
	keyless = `RELAY|NVIDIA|PARTICLE|OLLAMA|LMSTUDIO|VLLM|HF|HUGGING_?FACE(HUB)?`
)

var (
	// withheld matches the keys of model providers, headers that may hold one, and switches to a cloud that needs none.
	// Other keys stay, since the agent's tools may need them.
	withheld = regexp.MustCompile(`(?i)^(GOOGLE_API_KEY|AZURE_API_KEY|AWS_BEARER_TOKEN_BEDROCK|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY)|` +
		`(\w+_)?(` + hosted + `|` + keyless + `)(_\w+)?_(API_?KEY|KEY|TOKEN|SECRET|HEADERS)(_\w+)?)$`)
	// providerURL matches their addresses. These name the stub, since a client that finds none takes the real one.
	providerURL = regexp.MustCompile(`(?i)^(RELAY_BASE_URL|AZURE_API_BASE|(\w+_)?(` + hosted + `)(_\w+)?_(BASE_?URL|API_(BASE|URL|HOST)|ENDPOINT))$`)
)

// unspokenURLs bring the clients of Gemini and Bedrock to the stub, so that the probe can say what is wrong.
var unspokenURLs = []string{"GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"}

// origin returns a base URL without its version.
func origin(baseURL string) string { return strings.TrimSuffix(baseURL, "/v1") }

// environment returns the inherited variables without provider keys, and with the stub as the provider.
func environment(inherited []string, baseURL string) []string {
	var kept, direct []string
	for _, pair := range inherited {
		name, value, _ := strings.Cut(pair, "=")
		switch {
		case strings.EqualFold(name, "NO_PROXY") && value != "":
			direct = append(direct, value)
		case withheld.MatchString(name):
		case providerURL.MatchString(name) && value != "":
			kept = append(kept, name+"="+baseURL)
		default:
			kept = append(kept, pair)
		}
	}
	for _, name := range unspokenURLs {
		kept = append(kept, name+"="+origin(baseURL))
	}
	// A client may add the version again: the stub takes a route after any prefix.
	for _, api := range apis.All {
		for _, name := range api.Info().BaseURLVariables {
			kept = append(kept, name+"="+baseURL)
		}
		for _, name := range api.Info().KeyVariables {
			kept = append(kept, name+"="+lab.DummyKey)
		}
	}
	noProxy := strings.Join(append(slices.Compact(direct), "127.0.0.1"), ",")
	if slices.Contains(direct, "*") {
		noProxy = "*"
	}
	return append(kept, "NO_PROXY="+noProxy, "no_proxy="+noProxy,
		// The Agents SDK would upload a trace of every scenario, with the dummy key.
		"OPENAI_AGENTS_DISABLE_TRACING=1")
}
