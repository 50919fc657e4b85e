// Package plumbing is the child's end of relay's protocol for standalone paths.
//
//	func main() {
//		plumbing.Main(plumbing.Path{Name: "mine", Build: build, Module: "example.com/framework", Sources: sources})
//	}
//
// It has no dependencies, so that it cannot raise the version of anything that a framework uses.
// Its folder internal is therefore a generated copy of relay's packages spec and host.
package plumbing

import (
	"context"
	"io/fs"
	"log"

	"github.com/relay/relay/framework/plumbing/go/internal/host"
	"github.com/relay/relay/framework/plumbing/go/internal/spec"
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
	// Adapters holds the model client for each further API. A path without one does not speak that API.
	Adapters map[string]Adapter
	// DefaultAPI is what the framework's plainest set-up speaks, if not [Chat].
	DefaultAPI string
	// AlwaysStreams is set if the agent cannot ask for plain JSON.
	AlwaysStreams bool
	// Memory names the framework's memory or session. A path that has one honours [Job.Remember],
	// and has a Build. For any other, NoMemory may say why it takes no second prompt.
	Memory, NoMemory string
	// Streaming names the framework's interface for streamed text. A path that has one gives that text to [Job.Show].
	Streaming string
	// Features names the framework's interface for each that the path has. Lacks says why it has no other.
	Features, Lacks map[Feature]string
	Note            string
	// Sources holds the path's own files, for counting and showing.
	Sources fs.FS
}

// An Adapter is a model client, with the module that it sends its requests with, if that is another.
type Adapter struct{ Name, SDK string }

func (a Adapter) describe() string {
	if a.SDK == "" {
		return a.Name
	}
	return a.Name + " on " + a.SDK + " " + host.Version(a.SDK)
}

// The types of relay's package spec.
type (
	Ask      = spec.Ask
	Job      = spec.Job
	Settings = spec.Settings
	Tool     = spec.Tool
	Result   = spec.Result
	Usage    = spec.Usage
	Step     = spec.Step
	Call     = spec.Call
	Decision = spec.Decision
	SubAgent = spec.SubAgent
	Feature  = spec.Feature
)

// The APIs, and the kinds of Step.
const (
	Chat      = spec.Chat
	Responses = spec.Responses
	Messages  = spec.Messages
	Gemini    = spec.Gemini
	Converse  = spec.Converse
	ModelStep = spec.ModelStep
	ToolStep  = spec.ToolStep
)

// The features.
const (
	Approval       = spec.Approval
	Restart        = spec.Restart
	Handoff        = spec.Handoff
	AgentTool      = spec.AgentTool
	NestedApproval = spec.NestedApproval
	Overlap        = spec.Overlap
	AtLeastOnce    = spec.AtLeastOnce
	RunningUsage   = spec.RunningUsage
)

// Main serves the path on stdin and stdout, and exits when stdin closes or the
// agent panics. It takes over stdout and http.DefaultTransport.
func Main(path Path) {
	sources, err := readAll(path.Sources)
	if err != nil {
		log.Fatal(err)
	}
	hello := host.Hello{
		Name: path.Name, Framework: path.Module, Version: host.Version(path.Module), Constructor: path.Constructor,
		Adapter: Adapter{path.Adapter, path.SDK}.describe(), Adapters: map[string]string{}, DefaultAPI: path.DefaultAPI,
		AlwaysStreams: path.AlwaysStreams, Note: path.Note, Memory: path.Memory, NoMemory: path.NoMemory,
		Streaming: path.Streaming, Features: path.Features, Lacks: path.Lacks, Sources: sources,
	}
	for api, adapter := range path.Adapters {
		hello.Adapters[api] = adapter.describe()
	}
	var agent spec.Agent = spec.AgentFunc(path.Agent)
	if path.Build != nil {
		agent = spec.BuildFunc(path.Build)
	}
	host.Main(hello, agent)
}

func readAll(files fs.FS) (sources []host.Source, err error) {
	if files == nil {
		return nil, nil
	}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(files, name)
		sources = append(sources, host.Source{Name: name, Text: string(text)})
		return err
	})
	return sources, err
}
