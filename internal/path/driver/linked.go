package driver

import (
	"cmp"
	"context"
	"maps"
	"runtime"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/version"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// Linked drives a path inside this process.
func Linked(path spec.Path) Path { return &linked{path, host.New(path.Agent)} }

// Main serves a linked path as a program of its own, in which a panic in any goroutine cannot end relay.
func Main(path spec.Path) {
	hello := helloOf(path)
	hello.Sources = sourcesOf(path)
	host.Main(hello, path.Agent)
}

type linked struct {
	path  spec.Path
	agent *host.Agent
}

func (l *linked) Name() string                           { return l.path.Name }
func (l *linked) Info() record.PathInfo                  { return Describe(helloOf(l.path)) }
func (l *linked) Sources() []lines.Source                { return sourcesOf(l.path) }
func (l *linked) Open(context.Context) (Instance, error) { return session{l.agent.Open()}, nil }
func (l *linked) Close()                                 { l.agent.Close() }

type session struct{ *host.Session }

func (session) Release() {}

// Restart can end no process, so it drops the agent that was built.
func (s session) Restart(context.Context) (Instance, error) { return session{s.Open()}, nil }

func sourcesOf(path spec.Path) []lines.Source {
	sources, _ := lines.FromFS(path.Sources) // a path with unreadable sources counts no lines
	return sources
}

func helloOf(path spec.Path) host.Hello {
	hello := host.Hello{
		Name: path.Name, Framework: path.Module, Version: version.Relay(), Runtime: runtime.Version(), Language: "go",
		Constructor: path.Constructor, Adapter: path.Adapter, DefaultAPI: path.DefaultAPI,
		Adapters: map[string]string{spec.Responses: path.ResponsesAdapter, spec.Messages: path.MessagesAdapter},
		Note:     path.Note, Memory: path.Memory, NoMemory: path.NoMemory, Streaming: path.Streaming,
	}
	if path.Adapters != nil {
		maps.Copy(hello.Adapters, *path.Adapters)
	}
	if path.Lifecycle != nil {
		hello.Features, hello.Lacks = path.Lifecycle.Features, path.Lifecycle.Lacks
	}
	if path.Module != "" {
		hello.Version = host.Version(path.Module)
	}
	return hello
}

// Describe turns a path's greeting into what reports say. It speaks each API for which it names an adapter.
func Describe(hello host.Hello) record.PathInfo {
	info := record.PathInfo{
		Name: hello.Name, Available: true, Framework: hello.Framework, Version: hello.Version,
		Runtime: hello.Runtime, Language: hello.Language, Constructor: hello.Constructor, Adapter: hello.Adapter,
		Adapters:      map[string]string{},
		AlwaysStreams: hello.AlwaysStreams, Note: hello.Note, Memory: hello.Memory, NoMemory: hello.NoMemory,
		Streaming: hello.Streaming, Features: hello.Features, Lacks: hello.Lacks,
	}
	for _, api := range spec.APIs() {
		switch adapter, named := hello.Adapters[api]; {
		case api == spec.Chat && (!named || adapter != ""): // its adapter has a field of its own, which may be empty
			info.APIs, info.Adapter = append(info.APIs, api), cmp.Or(adapter, info.Adapter)
		case adapter != "":
			info.APIs, info.Adapters[api] = append(info.APIs, api), adapter
		}
	}
	info.DefaultAPI = cmp.Or(hello.DefaultAPI, slice.First(info.APIs))
	return info
}
