package grade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/wire/apis"
)

// providerKey matches the keys of model providers. Other keys stay, since the agent's tools may need them.
var providerKey = regexp.MustCompile(`(?i)^(GOOGLE_API_KEY|AZURE_API_KEY|(\w+_)?(RELAY|LLM|OPENAI|ANTHROPIC|CLAUDE|GEMINI|GENERATIVE_AI|GENAI|BEDROCK|` +
	`AZURE_AI|MISTRAL|GROQ|COHERE|CO_API|TOGETHER(AI)?|FIREWORKS|DEEPSEEK|DEEPINFRA|OPENROUTER|XAI|PERPLEXITY(AI)?|PPLX|CEREBRAS|SAMBANOVA|NVIDIA|` +
	`DASHSCOPE|MOONSHOT|KIMI|ZAI|ZHIPUAI|MINIMAX|NEBIUS|BASETEN|REPLICATE|PARTICLE|OLLAMA|LMSTUDIO|VLLM|LITELLM|AI_GATEWAY|HF|HUGGING_?FACE(HUB)?)` +
	`(_\w+)?_(API_?KEY|KEY|TOKEN|SECRET)(_\w+)?|AWS_BEARER_TOKEN_BEDROCK)$`)

// environment returns the inherited variables without provider keys, and with the stub as the provider.
func environment(inherited []string, baseURL string) []string {
	var kept, direct []string
	for _, pair := range inherited {
		name, value, _ := strings.Cut(pair, "=")
		if strings.EqualFold(name, "NO_PROXY") && value != "" {
			direct = append(direct, value)
		} else if !providerKey.MatchString(name) {
			kept = append(kept, pair)
		}
	}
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
