// Package driver runs a job on a path, wherever the path lives, and brings back what it claims.
package driver

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// Grace is how long a path may take to return once its context has ended. After that it has hung.
const Grace = 4 * time.Second

// A Path is one implementation of the agent. It is safe for concurrent use.
type Path interface {
	Name() string
	// Info and Sources may start the path's process. Info says so if the path is not available.
	Info() record.PathInfo
	Sources() []lines.Source
	// Open returns an instance that is ready to run, so that start-up is no part of any run.
	Open(ctx context.Context) (Instance, error)
	// Close ends the path's idle processes and connections.
	Close()
}

// A Split is a Path that runs some APIs in another program.
type Split interface {
	// Host returns the part of the path that runs jobs on the named API.
	Host(api string) Path
}

// OpenOn is [Path.Open] for jobs on the named API.
func OpenOn(ctx context.Context, path Path, api string) (Instance, error) {
	if split, ok := path.(Split); ok {
		path = split.Host(api)
	}
	return path.Open(ctx)
}

// An Instance runs one job at a time.
type Instance interface {
	Run(ctx context.Context, job Job) Outcome
	// Floor posts each body in turn with the bare HTTP client of the path's language.
	Floor(ctx context.Context, url string, bodies []string) Outcome
	// Release hands the instance back to its path.
	Release()
}

// A Job is a spec.Job whose HTTPClient and Trace the driver supplies.
type Job struct {
	spec.Job
	// Canned holds results, by tool name, that the path's own process returns without calling the tool.
	Canned map[string]string
}

// An Outcome is what came of a job. It is also the protocol's done message.
type Outcome struct {
	spec.Result
	Error      string      `json:"error"`
	ErrorClass string      `json:"error_class"`
	Panic      string      `json:"panic"`
	Trace      []spec.Step `json:"trace"`
	Outside    []string    `json:"outside"`
	NS         Nanoseconds `json:"ns"`
	// PeakRSS is in bytes. Only a path in a process of its own has one.
	PeakRSS int64 `json:"peak_rss"`
	Hung    bool  `json:"hung,omitempty"`
	// Killed is true if a signal ended the path's process, which may have come from outside.
	Killed bool `json:"-"`
	// OutsideDoubt says why Outside may lack a request. Only a path that shares its process has one.
	OutsideDoubt string `json:"-"`
}

// Nanoseconds splits a run by the path's own clock.
type Nanoseconds struct {
	Total int64 `json:"total"`
	Model int64 `json:"model"`
	Tools int64 `json:"tools"`
	// Setup came before Total. It is 0 if the agent was reused, or has no set-up.
	Setup int64 `json:"setup"`
}

// Infos describes the paths. It starts their processes side by side.
func Infos(paths []Path) []record.PathInfo { return Greet(paths, func(int) {}) }

// Greet is [Infos], and tells progress how many paths have answered, from any goroutine.
func Greet(paths []Path, progress func(answered int)) []record.PathInfo {
	infos := make([]record.PathInfo, len(paths))
	var answered atomic.Int64
	var greeted sync.WaitGroup
	for i, path := range paths {
		greeted.Go(func() {
			infos[i] = path.Info()
			progress(int(answered.Add(1)))
		})
	}
	greeted.Wait()
	return infos
}

// Speaking returns those of the paths that have the named API.
func Speaking(api string, paths []Path) []Path {
	return slices.DeleteFunc(slices.Clone(paths), func(path Path) bool { return !path.Info().Speaks(api) })
}
