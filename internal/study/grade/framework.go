package grade

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/study/matrix"
)

// A Framework is what an agent is built on.
type Framework struct {
	// Name is that of relay's own path on it. Version is empty if it is not known.
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
}

// signatures holds what each framework puts in a request's headers, on some API, with VERSION for its own.
// A provider's SDK is no sign, since many are built on one.
var signatures = []struct{ path, pattern string }{
	{"agent-framework", `agent-framework-python/VERSION`},
	{"ai-sdk", `(?:^| )ai/VERSION|ai-sdk-agent/`},
	{"fantasy", `Charm-Fantasy/VERSION`},
	{"genkit", `genkit-go/VERSION`},
	{"google-adk", `google-adk/VERSION gl-python/`},
	{"langchain-js", `langchainjs-`},
	{"langchain-py", `langchain-anthropic/|Botocore/.*langchain-aws|gl-python/.*langchain-google-genai/`},
	{"openai-agents", `Agents/JavaScript VERSION`},
	{"openai-agents-py", `Agents/Python VERSION`},
	{"pydantic-ai", `pydantic-ai/VERSION`},
	{"strands", `strands-agents-ts-sdk`},
	{"strands-py", `strands-agents(?:/VERSION| |$)`},
}

// clientOf returns the headers in which a client names itself.
func clientOf(header http.Header) string {
	return strings.Join(append(header.Values("User-Agent"), header.Values("X-Goog-Api-Client")...), " ")
}

// frameworkOf returns the framework that such headers name, or the zero Framework.
func frameworkOf(client string) Framework {
	for _, s := range signatures {
		pattern := regexp.MustCompile(strings.ReplaceAll(s.pattern, "VERSION", `v?(\d[\w.+-]{0,40})`))
		if found := pattern.FindStringSubmatch(client); found != nil {
			return Framework{s.path, strings.Join(found[1:], "")}
		}
	}
	return Framework{}
}

// ParseFramework reads NAME or NAME@VERSION, where the name is that of a published path on a framework.
func ParseFramework(typed string, published *matrix.Result) (Framework, error) {
	name, version, _ := strings.Cut(strings.TrimSpace(typed), "@")
	var names []string
	for _, info := range published.Paths {
		if info.Framework == "" {
			continue
		} else if strings.EqualFold(info.Name, name) {
			return Framework{info.Name, version}, nil
		}
		names = append(names, info.Name)
	}
	return Framework{}, fmt.Errorf("--framework: %w", suggest.Unknown("framework", typed, names))
}

// framework returns the one that the user named, or else the one that the probe's requests did.
func (g *grader) framework() Framework {
	named, seen := g.Framework, frameworkOf(g.probe.client)
	if named.Name == seen.Name {
		named.Version = cmp.Or(named.Version, seen.Version)
	} else if named.Name != "" && seen.Name != "" {
		g.warn(fmt.Sprintf("--framework names %s, but the agent's requests name %s", named.Name, seen.Name))
	}
	return cmp.Or(named, seen)
}

// AddPrecedents gives each failure the cause and remedy that a published matrix has for it in the agent's framework.
func (r *Result) AddPrecedents(published func() *matrix.Result) {
	for i, c := range r.Cells {
		if r.Framework.Name != "" && c.Verdict.Failed() {
			r.Cells[i].Precedent = published().Precedent(r.Framework.Name, r.Framework.Version, c.Cell)
		}
	}
}
