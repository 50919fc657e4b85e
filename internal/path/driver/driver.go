// Package driver runs a job on a path, wherever the path lives, and brings back what it claims.
package driver

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
)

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
	Run(ctx context.Context, job host.Job) host.Outcome
	// Floor posts each body in turn with the bare HTTP client of the path's language.
	Floor(ctx context.Context, url string, bodies []string) host.Outcome
	// Restart ends the instance's process, and returns one in another. The instance is released, also if that fails.
	Restart(ctx context.Context) (Instance, error)
	// Release hands the instance back to its path.
	Release()
}

// Infos describes the paths.
func Infos(paths []Path) []record.PathInfo { return Greet(paths, nil) }

// Greet is [Infos], and tells progress, unless nil, how many paths have answered, from any goroutine.
// It starts one process for each core at a time, so that none is taken for dead while it waits for the CPU.
func Greet(paths []Path, progress func(answered, total int)) []record.PathInfo {
	infos := make([]record.PathInfo, len(paths))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var answered atomic.Int64
	var greeted sync.WaitGroup
	for i, path := range paths {
		cores <- struct{}{}
		greeted.Go(func() {
			infos[i] = path.Info()
			if progress != nil {
				progress(int(answered.Add(1)), len(paths))
			}
			<-cores
		})
	}
	greeted.Wait()
	return infos
}

// Speaking returns those of the paths that have the named API.
func Speaking(api string, paths []Path) []Path {
	return slice.Keep(paths, func(path Path) bool { return path.Info().Speaks(api) })
}
