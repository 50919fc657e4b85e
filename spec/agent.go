package spec

import (
	"context"
	"io/fs"
	"net/http"
)

// An Agent answers a job's prompt, calling its tools as the model asks. It
// returns when ctx ends. Beside an error, the result holds what is known.
type Agent interface {
	Run(ctx context.Context, job Job) (Result, error)
}

// AgentFunc makes a function an Agent.
type AgentFunc func(ctx context.Context, job Job) (Result, error)

// Run calls f.
func (f AgentFunc) Run(ctx context.Context, job Job) (Result, error) { return f(ctx, job) }

// BuildFunc is an Agent with one-time set-up, such as a client and its tools. relay times that
// apart, and keeps the Ask while jobs differ in their prompts alone and no run fails. The job has
// no prompt, its HTTPClient, Tools and Trace serve every Ask, and ctx may end after the first.
type BuildFunc func(ctx context.Context, job Job) (Ask, error)

// An Ask answers one prompt at a time, with usage counted from zero. Each is a new conversation, unless
// the job says Remember. A [Feature] may ask more of it: to go on from a pause, or to answer two at once.
type Ask func(ctx context.Context, prompt string) (Result, error)

// Run builds the agent and asks it once.
func (f BuildFunc) Run(ctx context.Context, job Job) (Result, error) {
	prompt := job.Prompt
	job.Prompt = ""
	ask, err := f(ctx, job)
	if err != nil {
		return Result{}, err
	}
	return ask(ctx, prompt)
}

// A Job is everything that an agent needs for one run.
type Job struct {
	Settings `json:"settings"`
	// API is the one to speak, such as [Responses]. Empty means [Chat]. The settings are in its own fields.
	API string `json:"api"`
	// BaseURL ends in /v1. The API's route follows it.
	BaseURL string `json:"base_url"`
	APIKey  string `json:"api_key"`
	Model   string `json:"model"`
	// HTTPClient sends every request. relay's own times them, and refuses other addresses.
	HTTPClient *http.Client `json:"-"`
	Prompt     string       `json:"prompt"`
	Tools      []Tool       `json:"tools"`
	Stream     bool         `json:"stream"`
	// Retries leaves the framework's default retries on. Without it, no request may be sent again.
	Retries bool `json:"retries,omitempty"`
	// Remember makes all prompts to one [Ask] one conversation, also after a prompt has failed.
	// Only a [Path] with a Memory gets it, or one that is to pause.
	Remember bool `json:"remember,omitempty"`
	// Gated names the tools that need an [Approval], whichever agent has them.
	Gated []string `json:"gated,omitempty"`
	// Decisions returns one for each call that waited, while an [Ask] goes on from a pause.
	Decisions func() []Decision `json:"-"`
	// StateDir, if set, is a folder for all that must outlast a [Restart]. It is empty in a new conversation.
	// Its name may change with the process.
	StateDir string `json:"state_dir,omitempty"`
	// Agents are those that the first may hand over to, or call as tools.
	Agents []SubAgent `json:"agents,omitempty"`
	// Trace takes the agent's own account of each step. It is safe for concurrent use.
	Trace func(Step) `json:"-"`
	// Screen, unless nil, takes the text that a streaming caller is given. An agent uses [Job.Show] and [Job.Discard].
	Screen Screen `json:"-"`
	// Remedy names a change that the findings offer for this path, to be tried. A path without that one fails.
	Remedy string `json:"remedy,omitempty"`
}

// A Screen shows streamed text to a user. It is safe for concurrent use.
type Screen interface {
	Show(text string)
	Discard()
}

// Show gives the caller a piece of streamed text.
func (j Job) Show(text string) {
	if j.Screen != nil {
		j.Screen.Show(text)
	}
}

// Discard tells the caller to drop the text of the reply that has just failed, since it is asked for again.
func (j Job) Discard() {
	if j.Screen != nil {
		j.Screen.Discard()
	}
}

// A Result is what an agent reports at the end of a run.
type Result struct {
	Answer string `json:"answer"`
	// Stop is why the run ended, in the agent's own word.
	Stop string `json:"stop"`
	// Unraised is the text of a failure that the framework only records, in its result or an event.
	Unraised string `json:"unraised,omitempty"`
	// Waiting lists the calls for which the run has paused, as a person would be shown them.
	// Each ID is whatever the agent needs to find its call again.
	Waiting []Call `json:"waiting,omitempty"`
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

// A Path is one implementation of the agent, with what reports say about it.
type Path struct {
	Name  string
	Agent Agent
	// Module is the framework's Go module, whose version is read from the
	// binary. It is empty for a hand-rolled loop.
	Module string
	// Constructor and Adapter name the framework's agent and its model client.
	Constructor string
	Adapter     string
	// Adapters, unless nil, names its model client for each further API. A path without one does not speak that API,
	// but it speaks [Chat] unless that has an empty one.
	Adapters *Adapters
	// ResponsesAdapter and MessagesAdapter are short for those two entries of Adapters.
	ResponsesAdapter, MessagesAdapter string
	// DefaultAPI is what the framework's plainest set-up speaks, if not [Chat].
	DefaultAPI string
	// Memory names the framework's memory or session. A path that has one honours [Job.Remember],
	// and its Agent is a [BuildFunc]. For any other, NoMemory may say why it takes no second prompt.
	Memory, NoMemory string
	// Streaming names the framework's interface for streamed text. A path that has one gives that text to [Job.Show].
	Streaming string
	// Lifecycle, unless nil, says which features it has.
	Lifecycle *Lifecycle
	// Note is anything else that a reader of the figures should know.
	Note string
	// Sources holds the path's own files, for counting and showing.
	Sources fs.FS
}
