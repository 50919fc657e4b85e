// Package paths knows every path, and finds the standalone ones.
package paths

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/framework/eino"
	einoreact "github.com/relay/relay/framework/eino-react"
	openaigo "github.com/relay/relay/framework/openai-go"
	"github.com/relay/relay/handrolled"
	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

var linked = []spec.Path{handrolled.Path, hardened.Path, eino.Path, einoreact.Path, openaigo.Path}

// standalone names the paths that are listed even where they are neither built nor in sight.
var standalone = []string{
	"fantasy", "genkit", "langchaingo",
	"handrolled-js", "strands", "ai-sdk", "openai-agents", "langchain-js",
	"handrolled-py", "pydantic-ai", "langchain-py", "openai-agents-py", "strands-py", "agent-framework", "google-adk",
}

// Default names Path A and Path B.
var Default = []string{"handrolled", "eino"}

// mostProcesses is how many copies of one path's program may run at a time.
const mostProcesses = 4

// Options say how a Registry runs its paths.
type Options struct {
	// Self, if set, is relay's own binary. Linked paths then run as "Self worker NAME",
	// so that they are measured, and can crash, as standalone ones do.
	Self string
}

// A Registry holds every path. No process starts until a path is used.
type Registry struct {
	all []driver.Path
	// unbuilt says, by its name, why an annex is not there.
	unbuilt map[string]string
}

// Open returns a Registry, which must be closed.
func Open(options Options) *Registry {
	return lookAround().open(options)
}

func (p places) open(options Options) *Registry {
	r := &Registry{unbuilt: map[string]string{}}
	for _, own := range linked {
		path := driver.Linked(own)
		if options.Self != "" {
			path = worker.NewPool(own.Name, mostProcesses, options.Self, "worker", own.Name)
		}
		if name := annexOf(own.Name); name != "" {
			if program, fix := p.find(name); fix != "" {
				r.unbuilt[name] = fix
			} else {
				path = annexed{path, worker.NewPool(own.Name, mostProcesses, program, own.Name)}
			}
		}
		r.all = append(r.all, path)
	}
	for _, name := range p.names() {
		if program, fix := p.find(name); fix != "" {
			r.all = append(r.all, missing{name, fix})
		} else {
			r.all = append(r.all, standalonePath{worker.NewPool(name, mostProcesses, program)})
		}
	}
	return r
}

// All returns every path, available or not.
func (r *Registry) All() []driver.Path { return slices.Clone(r.all) }

// Get returns the named path, or an error that says why it cannot run.
func (r *Registry) Get(name string) (driver.Path, error) {
	var names []string
	for _, path := range r.all {
		names = append(names, path.Name())
		if path.Name() != name {
			continue
		}
		if info := path.Info(); !info.Available {
			return nil, errors.New(info.Fix)
		}
		return path, nil
	}
	return nil, suggest.Unknown("path", name, names)
}

// Check refuses the names that Select would, as far as that shows without starting a process.
func (r *Registry) Check(names []string) error {
	for _, name := range names {
		name = strings.TrimSpace(name)
		at := slices.IndexFunc(r.all, func(path driver.Path) bool { return path.Name() == name })
		if name != "all" && (at < 0 || r.Missing(name) != "") {
			_, err := r.Get(name)
			return err
		}
	}
	return nil
}

// Select is Get for each name, once. The name "all" stands for every path that is available.
func (r *Registry) Select(names []string) ([]driver.Path, error) {
	var chosen []driver.Path
	for _, name := range names {
		var found []driver.Path
		if name = strings.TrimSpace(name); name == "all" {
			found, _ = r.Available()
		} else if path, err := r.Get(name); err != nil {
			return nil, err
		} else {
			found = append(found, path)
		}
		for _, path := range found {
			if !slices.Contains(chosen, path) {
				chosen = append(chosen, path)
			}
		}
	}
	return chosen, nil
}

// Available returns the paths that can run, and describes those that cannot.
func (r *Registry) Available() (available []driver.Path, unavailable []record.PathInfo) {
	for i, info := range r.Infos() {
		if info.Available {
			available = append(available, r.all[i])
		} else {
			unavailable = append(unavailable, info)
		}
	}
	return available, unavailable
}

// Infos describes every path. That starts each standalone one.
func (r *Registry) Infos() []record.PathInfo { return driver.Infos(r.all) }

// Close ends every path's processes.
func (r *Registry) Close() {
	for _, path := range r.all {
		path.Close()
	}
}

// Linked returns a linked path by name.
func Linked(name string) (spec.Path, error) {
	for _, path := range linked {
		if path.Name == name {
			return path, nil
		}
	}
	return spec.Path{}, fmt.Errorf("%s is not a linked path", name)
}

// Missing says why a standalone path or an annex is not there, or returns "". It starts no process.
func (r *Registry) Missing(name string) string {
	for _, path := range r.all {
		if absent, ok := path.(missing); ok && absent.name == name {
			return absent.fix
		}
	}
	return r.unbuilt[name]
}
