// Package plumbing is the child's end of relay's protocol for standalone paths.
//
//	func main() {
//		plumbing.Main(plumbing.Path{Name: "mine", Build: build, Module: "example.com/framework", Sources: sources})
//	}
//
// Its types mirror those of relay's spec package. It has no dependencies, so
// that it cannot raise the version of anything that a framework uses.
package plumbing

import (
	"context"
	"encoding/json"
	"io/fs"
	"net/http"
)

// A Path is an agent, with what reports say about it.
type Path struct {
	Name string
	// Build does the one-time set-up, such as a client and its tools. That is timed apart, and the
	// Ask is kept while jobs differ in their prompts alone and no run fails. The job has no
	// prompt, its HTTPClient, Tools and Trace serve every Ask, and ctx may end after the first.
	Build func(ctx context.Context, job Job) (Ask, error)
	// Agent stands in place of Build for an agent that has no set-up.
	Agent func(ctx context.Context, job Job) (Result, error)
	// Module is the framework's Go module, whose version is read from the binary.
	Module string
	// Constructor and Adapter name the framework's agent and its model client for [Chat].
	Constructor string
	Adapter     string
	// SDK is the module that the adapter sends its requests with, if it is another.
	SDK string
	// Adapters holds the model clients for [Responses] and [Messages]. A path without one does not speak that API.
	Adapters map[string]Adapter
	// DefaultAPI is what the framework's plainest set-up speaks, if not [Chat].
	DefaultAPI string
	// AlwaysStreams is set if the agent cannot ask for plain JSON.
	AlwaysStreams bool
	// Memory names the framework's memory or session. A path that has one honours [Job.Remember],
	// and has a Build. For any other, NoMemory may say why it takes no second prompt.
	Memory, NoMemory string
	Note             string
	// Sources holds the path's own files, for counting and showing.
	Sources fs.FS
}

// An Ask answers one prompt at a time, with usage counted from zero. Each is a new conversation, unless the job says Remember.
type Ask func(ctx context.Context, prompt string) (Result, error)

// An Adapter is a model client, with the module that it sends its requests with, if that is another.
type Adapter struct{ Name, SDK string }

// The APIs in which an agent may talk to its model.
const (
	Chat      = "chat"
	Responses = "responses"
	Messages  = "messages"
)

// Settings are held equal between paths. A zero or nil value is not sent.
type Settings struct {
	System        string `json:"system"`
	MaxModelCalls int    `json:"max_model_calls"`
	MaxTokens     int    `json:"max_tokens"`
	// MaxTokensField is "max_tokens" or "max_completion_tokens". In a job for another API, it is that API's field.
	MaxTokensField string   `json:"max_tokens_field"`
	Temperature    *float64 `json:"temperature"`
	Seed           *int64   `json:"seed"`
	StreamUsage    bool     `json:"stream_usage"`
	// Extra holds further top-level fields of every request. Numbers are json.Number.
	Extra map[string]any `json:"extra"`
}

// A Job is everything that an agent needs for one run.
type Job struct {
	Settings `json:"settings"`
	// API is [Chat], or one for which the path has an adapter.
	API     string `json:"api"`
	BaseURL string `json:"base_url"`
	APIKey  string `json:"api_key"`
	Model   string `json:"model"`
	Prompt  string `json:"prompt"`
	Stream  bool   `json:"stream"`
	// Retries leaves the framework's default retries on. Without it, no request may be sent again.
	Retries bool `json:"retries"`
	// Remember makes all prompts to one [Ask] one conversation, also after a prompt has failed.
	Remember bool   `json:"remember"`
	Tools    []Tool `json:"-"`
	// HTTPClient times requests, and refuses any origin but that of BaseURL.
	HTTPClient *http.Client `json:"-"`
	// Trace takes the agent's own account of each step. It is safe for concurrent use.
	Trace func(Step) `json:"-"`
}

// A Tool is a function that the model may ask for.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Parameters is a JSON Schema of an object.
	Parameters json.RawMessage `json:"parameters"`
	// Call runs the tool on JSON text. Its error is meant for the model.
	Call func(ctx context.Context, arguments string) (string, error) `json:"-"`
}

// A Result is what an agent reports at the end of a run.
type Result struct {
	Answer string `json:"answer"`
	// Stop is why the run ended, in the framework's own word.
	Stop string `json:"stop"`
	// Usage is the agent's own total for the run, or nil if it has none.
	Usage *Usage `json:"usage"`
	// Native holds further figures that the framework reports about itself.
	Native map[string]any `json:"native,omitempty"`
}

// Usage counts tokens.
type Usage struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// The kinds of Step.
const (
	ModelStep = "model"
	ToolStep  = "tool"
)

// A Step is one entry in an agent's own trace: a reply of the model, with Text
// and Calls, or a tool's run, with Name, Arguments and Result or Error.
type Step struct {
	Kind      string `json:"kind"`
	Text      string `json:"text,omitempty"`
	Calls     []Call `json:"calls,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Result    string `json:"result,omitempty"`
	Error     string `json:"error,omitempty"`
}

// A Call is the model's request for a tool. Arguments is JSON text.
type Call struct {
	ID        string `json:"id,omitempty"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}
