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
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/path/worker"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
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

// DefaultOn is Default for some APIs: where Path A lacks one of them, hardened joins it or, if it lacks all, stands in.
func DefaultOn(some ...wire.API) []string {
	lacked := slice.Drop(apis.Names(some), driver.Linked(handrolled.Path).Info().Speaks)
	switch len(lacked) {
	case 0:
		return Default
	case len(some):
		return []string{hardened.Path.Name, Default[1]}
	}
	return []string{Default[0], hardened.Path.Name, Default[1]}
}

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
				path = annexed{path, p.standalone(name, own.Name, program, own.Name)}
			}
		}
		r.all = append(r.all, path)
	}
	for _, name := range p.names() {
		if program, fix := p.find(name); fix != "" {
			r.all = append(r.all, missing{name, fix})
		} else {
			r.all = append(r.all, p.standalone(name, name, program))
		}
	}
	return r
}

// All returns every path, available or not.
func (r *Registry) All() []driver.Path { return slices.Clone(r.all) }

// Get returns the named path, or an error that says why it cannot run.
func (r *Registry) Get(name string) (driver.Path, error) {
	path, err := r.find(name)
	if err == nil && !path.Info().Available {
		return nil, errors.New(path.Info().Fix)
	}
	return path, err
}

// find returns the named path, if it is there. It starts no process.
func (r *Registry) find(name string) (driver.Path, error) {
	var names []string
	for _, path := range r.all {
		if absent, ok := path.(missing); ok && absent.name == name {
			return nil, errors.New(absent.fix)
		} else if path.Name() == name {
			return path, nil
		}
		names = append(names, path.Name())
	}
	return nil, suggest.Unknown("path", name, names)
}

const all = "all"

// named returns the paths that some names stand for, each once.
func (r *Registry) named(names []string) (paths []driver.Path, err error) {
	if len(names) == 0 {
		return r.all, nil
	}
	for _, name := range names {
		found := r.all
		if name = strings.TrimSpace(name); name != all {
			path, err := r.find(name)
			if err != nil {
				return nil, err
			}
			found = []driver.Path{path}
		}
		for _, path := range found {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

// Check refuses the names that Select would, as far as that shows without starting a process.
func (r *Registry) Check(names []string) error {
	_, err := r.named(names)
	return err
}

// Select starts the named paths. The name "all", or none, stands for every path that can run.
// Progress, unless nil, is told from any goroutine how many have started.
func (r *Registry) Select(names []string, progress func(started, total int)) (selection.Selection, error) {
	wanted, err := r.named(names)
	if err != nil {
		return selection.Selection{}, err
	}
	isNamed := func(name string) bool {
		return slices.ContainsFunc(names, func(typed string) bool { return strings.TrimSpace(typed) == name })
	}
	chosen := selection.Selection{NamedPaths: len(names) > 0 && !isNamed(all)}
	for i, info := range driver.Greet(wanted, progress) {
		switch {
		case info.Available:
			chosen.Paths = append(chosen.Paths, wanted[i])
		case isNamed(info.Name):
			return chosen, errors.New(info.Fix)
		default:
			chosen.Missing = append(chosen.Missing, info)
			if r.Missing(info.Name) == "" {
				chosen.Unstarted = append(chosen.Unstarted, info.Fix)
			}
		}
	}
	return chosen, nil
}

// Recorded returns the same paths for listing and counting: each is described by what its build recorded.
// Only a program that has no current record is started.
func (r *Registry) Recorded() *Registry {
	recorded := &Registry{unbuilt: r.unbuilt}
	for _, path := range r.all {
		recorded.all = append(recorded.all, fromRecord(path))
	}
	return recorded
}

// List describes every path, by its record.
func (r *Registry) List() []record.PathInfo { return driver.Infos(r.Recorded().all) }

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
