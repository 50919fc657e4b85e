package grade

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// The proxy is what confines an agent.
// These variables are for the clients that ignore one, so no list here needs to be complete.

// hosted matches the names of model providers that are of no use without a key, and keyless those of the others.
const (
	hosted = `LLM|OPEN_?AI|CODEX|ANTHROPIC|CLAUDE|GEMINI|GENERATIVE_AI|GENAI|VERTEX(AI)?|BEDROCK|AZURE_AI|` +
		`AZURE_INFERENCE|FOUNDRY|MISTRAL|GROQ|COHERE|CO_API|` +
		`TOGETHER(AI)?|FIREWORKS|DEEPSEEK|DEEPINFRA|OPENROUTER|XAI|GROK|PERPLEXITY(AI)?|PPLX|CEREBRAS|SAMBANOVA|` +
		`DASHSCOPE|QWEN|MOONSHOT(AI)?|KIMI|ZAI|` +
		`ZHIPUAI|MINIMAX|NEBIUS|BASETEN|REPLICATE|WATSONX|HEROKU_INFERENCE|LITELLM|PORTKEY|PAIG|(AI|MASTRA)_GATEWAY`
	keyless = `RELAY|NVIDIA|PARTICLE|OLLAMA|LMSTUDIO|VLLM|HF|HUGGING_?FACE(HUB)?`
	named   = `(\w+_)?(` + hosted + `|` + keyless + `)(_\w*)?_`
)

var (
	// providerKey matches the keys of model providers. Other keys stay, since the agent's tools may need them.
	providerKey = regexp.MustCompile(`(?i)^((GOOGLE|AZURE|ALIBABA|GITHUB|OVHCLOUD|OR)_API_KEY|(AZURE_AD|VERCEL_OIDC|` +
		`DATABRICKS)_TOKEN|AWS_BEARER_TOKEN_BEDROCK|` +
		named + `(API_?KEY|KEY|TOKEN|SECRET)(_\w+)?)$`)
	// emptied matches what a dummy cannot stand for: headers or a file that may hold a key, switches to a cloud that
	// needs none, and the tokens that only upload traces.
	emptied = regexp.MustCompile(`(?i)^(` + named +
		`(HEADERS(_\w+)?|(API_?KEY|KEY|TOKEN|SECRET)_(FILE|PATH|FILE_DESCRIPTOR))|` +
		`CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)|LOGFIRE_TOKEN|SENTRY_DSN)$`)
	// providerURL matches their addresses. These name the stub, since a client that finds none takes the real one.
	providerURL = regexp.MustCompile(`(?i)^(RELAY_BASE_URL|AZURE_API_BASE|(\w+_)?(` + hosted +
		`)(_\w*)?_(BASE_?URL|API_(BASE|URL|HOST)|ENDPOINT))$`)
	// setting matches the value of a variable that is only named like a key, such as LLM_TOKEN_LIMIT.
	setting = regexp.MustCompile(`(?i)^(\d{1,7}|true|false)$`)
)

// unspokenURLs bring the clients of Claude on Vertex and Bedrock to the stub, so that the probe can say what is wrong.
var unspokenURLs = []string{"ANTHROPIC_VERTEX_BASE_URL", "AWS_BEDROCK_RUNTIME_ENDPOINT", "ANTHROPIC_BEDROCK_BASE_URL"}

// switchedOff turns off the uploads of traces, which would be of a hundred made-up runs, telemetry,
// and look-ups of a cloud's metadata.
var switchedOff = []string{
	"OPENAI_AGENTS_DISABLE_TRACING=1", "LANGSMITH_TRACING=false", "LANGSMITH_TRACING_V2=false",
	"LANGCHAIN_TRACING=false", "LANGCHAIN_TRACING_V2=false",
	"LOGFIRE_SEND_TO_LOGFIRE=false", "LANGFUSE_TRACING_ENABLED=false", "OTEL_SDK_DISABLED=true",
	"DD_TRACE_ENABLED=false", "WEAVE_DISABLED=true",
	"CREWAI_TRACING_ENABLED=false", "CREWAI_DISABLE_TELEMETRY=true", "MASTRA_TELEMETRY_DISABLED=1",
	"ANONYMIZED_TELEMETRY=false", "DO_NOT_TRACK=1", "PYDANTIC_AI_NO_VERSION_CHECK=1",
	"LITELLM_LOCAL_MODEL_COST_MAP=True", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	"AWS_EC2_METADATA_DISABLED=true", "METADATA_SERVER_DETECTION=none", "NO_GCE_CHECK=true",
}

// origin returns a base URL without its version.
func origin(baseURL string) string { return strings.TrimSuffix(baseURL, "/v1") }

// stubVariables returns the pairs that make the stub the provider,
// and disarm those of the user's that lead to a real one.
// It removes none, since a loader of .env files puts back what is missing: but see [absent].
func stubVariables(users []string, baseURL string) (pairs []string) {
	for _, pair := range users {
		switch name, value, _ := strings.Cut(pair, "="); {
		case value == "":
		case emptied.MatchString(name):
			pairs = append(pairs, name+"=")
		case providerKey.MatchString(name) && !setting.MatchString(value):
			pairs = append(pairs, name+"="+provider.DummyKey)
		case providerURL.MatchString(name):
			pairs = append(pairs, name+"="+baseURL)
		}
	}
	for _, name := range unspokenURLs {
		pairs = append(pairs, name+"="+origin(baseURL))
	}
	for _, api := range apis.All {
		pairs = append(pairs, clientVariables(api.Info().Environment, users, baseURL)...)
	}
	return append(pairs, switchedOff...)
}

// clientVariables returns the pairs for the clients of one API.
func clientVariables(e wire.Environment, users []string, baseURL string) (pairs []string) {
	// A client may add the version again: the stub takes a route after any prefix.
	for _, name := range e.BaseURL {
		pairs = append(pairs, name+"="+baseURL)
	}
	for _, name := range e.Origin {
		pairs = append(pairs, name+"="+origin(baseURL))
	}
	for _, name := range e.Keys {
		pairs = append(pairs, name+"="+provider.DummyKey)
	}
	if !slices.ContainsFunc(e.Defaults, func(pair string) bool { return valueIn(users, nameOf(pair)) != "" }) {
		pairs = append(pairs, e.Defaults...)
	}
	places := strings.NewReplacer("{host}", strings.TrimPrefix(origin(baseURL), "http://"), "{none}", os.DevNull)
	for _, pair := range e.Guards {
		pairs = append(pairs, places.Replace(pair))
	}
	return pairs
}

// absent names the variables that an agent must not have at all, since some clients take an empty one for a value.
// One that stands in a .env file stays empty instead.
func absent(dotenv []string) (names []string) {
	for _, api := range apis.All {
		for _, pair := range api.Info().Environment.Guards {
			if name, empty := strings.CutSuffix(pair, "="); empty && valueIn(dotenv, name) == "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// without returns the pairs that have none of the names.
func without(pairs, names []string) []string {
	return slice.Drop(pairs, func(pair string) bool { return slices.Contains(names, nameOf(pair)) })
}

func nameOf(pair string) string { name, _, _ := strings.Cut(pair, "="); return name }

// valueIn returns the value of the last pair with a name.
func valueIn(pairs []string, name string) string {
	for _, pair := range slices.Backward(pairs) {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

// ownProxy matches a variable that gives one client a proxy of its own, such as OPENAI_PROXY,
// which it would prefer to relay's.
var ownProxy = regexp.MustCompile(`(?i)^(\w+_PROXY)=(https?|socks\w*)://`)

// redirectProxies returns the pairs that put relay's proxy in the place of each of those.
func redirectProxies(users []string, proxy string) (pairs []string) {
	for _, pair := range users {
		if found := ownProxy.FindStringSubmatch(pair); found != nil {
			pairs = append(pairs, found[1]+"="+proxy)
		}
	}
	return pairs
}
