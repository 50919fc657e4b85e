package host

import (
	"cmp"
	"encoding/json"
	"io"
	"runtime/debug"
	"sync"

	"github.com/relay/relay/spec"
)

// Protocol is the version of the messages in this file. docs/formats.md lists them.
const Protocol = 1

// Hello is a path's first message. Its fields mean what those of relay's record.PathInfo do.
// A path speaks chat, unless Adapters has an empty "chat". Version is read from what is installed.
type Hello struct {
	Type          string            `json:"type"`
	Protocol      int               `json:"protocol"`
	Name          string            `json:"name"`
	Framework     string            `json:"framework"`
	Version       string            `json:"version"`
	Constructor   string            `json:"constructor"`
	Adapter       string            `json:"adapter"`
	Adapters      map[string]string `json:"adapters,omitempty"`
	DefaultAPI    string            `json:"default_api,omitempty"`
	Runtime       string            `json:"runtime"`
	Language      string            `json:"language"`
	AlwaysStreams bool              `json:"always_streams"`
	Note          string            `json:"note"`
	Memory        string            `json:"memory,omitempty"`
	NoMemory      string            `json:"no_memory,omitempty"`
	Streaming     string            `json:"streaming,omitempty"`
	Sources       []Source          `json:"sources"`

	Features map[spec.Feature]string `json:"features,omitempty"`
	Lacks    map[spec.Feature]string `json:"lacks,omitempty"`
}

// A Source is one of a path's own files.
type Source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Version returns that of a module in this binary. A replaced one says so, and never passes for a release.
func Version(module string) string {
	info, _ := debug.ReadBuildInfo()
	return versionAmong(cmp.Or(info, &debug.BuildInfo{}).Deps, module)
}

func versionAmong(linked []*debug.Module, module string) string {
	for _, dependency := range linked {
		if dependency.Path != module {
			continue
		}
		switch by := dependency.Replace; {
		case by == nil:
			return dependency.Version
		case by.Version == "" || by.Version == "(devel)":
			return dependency.Version + " => " + by.Path + " (local)"
		default:
			return dependency.Version + " => " + by.Path + " " + by.Version
		}
	}
	return "unknown"
}

// An Order is a run, floor or cancel message from relay. For a floor, the path posts each body in turn, reads every
// byte of the reply, and answers done. A cancel ends the agent's context, and is ignored between runs.
type Order struct {
	Type   string   `json:"type"`
	Job    *SentJob `json:"job,omitempty"`
	URL    string   `json:"url,omitempty"`
	Bodies []string `json:"bodies,omitempty"`
	// ByUser tells a cancel by the user from the end of the run's time. An open tool then gets no result, and the
	// path holds done back for 200 ms, so that work behind the agent's return is seen.
	ByUser bool `json:"by_user,omitempty"`
}

// A SentJob is a job whose tools have their canned results with them. The path returns those without a tool message.
// It ignores timeout_ms, since relay keeps the time.
type SentJob struct {
	spec.Job
	Tools   []sentTool      `json:"tools"`
	Decided []spec.Decision `json:"decisions,omitempty"`
	Beside  string          `json:"beside,omitempty"`
}

type sentTool struct {
	spec.Tool
	Canned *string `json:"canned,omitempty"`
}

// RunOrder returns the message that asks for a job.
func RunOrder(job Job) Order {
	sent := &SentJob{Job: job.Job, Tools: []sentTool{}, Decided: job.Decided, Beside: job.Beside}
	sent.API = cmp.Or(job.API, spec.Chat)
	if job.Extra == nil {
		sent.Extra = map[string]any{}
	}
	for _, tool := range job.Tools {
		offered := sentTool{Tool: tool}
		if result, ok := job.Canned[tool.Name]; ok {
			offered.Canned = &result
		}
		sent.Tools = append(sent.Tools, offered)
	}
	return Order{Type: "run", Job: sent}
}

// A ToolCall asks relay to run a tool. The path chooses the ID, and may have several open at once.
type ToolCall struct {
	Type      string `json:"type"`
	ID        int    `json:"id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// A ToolResult answers a ToolCall.
type ToolResult struct {
	Type   string `json:"type"`
	ID     int    `json:"id"`
	Result string `json:"result"`
	Error  string `json:"error,omitempty"`
}

type done struct {
	Type string `json:"type"`
	Outcome
}

// A Sender writes whole messages from any goroutine.
type Sender struct {
	Out io.Writer
	mu  sync.Mutex
}

// Send drops errors: a broken pipe shows at the other end as the end of input.
func (s *Sender) Send(message any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = json.NewEncoder(s.Out).Encode(message)
}
