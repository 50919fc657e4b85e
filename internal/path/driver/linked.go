package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/base/version"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// Linked drives a path inside this process.
func Linked(path spec.Path) Path {
	return &linked{path: path, transport: &http.Transport{MaxIdleConnsPerHost: 64}}
}

// Alone is [Linked] for a process that does nothing else, so that every request in it is the path's.
func Alone(path spec.Path) Path {
	WatchDefaultTransport()
	return &linked{path: path, transport: &http.Transport{MaxIdleConnsPerHost: 64}, alone: true}
}

type linked struct {
	alone     bool
	path      spec.Path
	transport *http.Transport
	// kept is the build of the last run, if that went well. A run takes it out, so no two share one.
	kept atomic.Pointer[build]
}

func (l *linked) Name() string { return l.path.Name }

func (l *linked) Info() record.PathInfo {
	info := record.PathInfo{
		Name: l.path.Name, Version: version.Relay(), Available: true, Framework: l.path.Module,
		Constructor: l.path.Constructor, Adapter: l.path.Adapter, Note: l.path.Note, Memory: l.path.Memory, NoMemory: l.path.NoMemory,
		Runtime: runtime.Version(), Language: "go",
	}
	info.SetAPIs(map[string]string{spec.Responses: l.path.ResponsesAdapter, spec.Messages: l.path.MessagesAdapter}, l.path.DefaultAPI)
	if l.path.Module != "" {
		info.Version = version.Of(l.path.Module)
	}
	return info
}

func (l *linked) Sources() []lines.Source {
	if l.path.Sources == nil {
		return nil
	}
	sources, _ := lines.FromFS(l.path.Sources) // a path with unreadable sources counts no lines
	return sources
}

func (l *linked) Open(context.Context) (Instance, error) { return &opened{linked: l}, nil }
func (l *linked) Release()                               {}
func (l *linked) Close()                                 { l.transport.CloseIdleConnections() }

// An opened path holds the build of its own conversation, which no other run may take.
type opened struct {
	*linked
	talking *build
}

func (l *opened) Run(ctx context.Context, job Job) Outcome {
	watch := &stopwatch{}
	r := &run{job: job, watch: watch, guard: &guard{base: job.BaseURL, next: l.transport, watch: watch, alone: l.alone}}
	guards.Store(r.guard, true)
	defer guards.Delete(r.guard)
	ctx = context.WithValue(ctx, guardKey{}, r.guard)
	b := l.buildFor(job)
	b.current.Store(r)

	done := make(chan Outcome, 1)
	go l.call(ctx, b, b.bind(job.Job), watch, done)
	var outcome Outcome
	select {
	case outcome = <-done:
	case <-ctx.Done():
		select {
		case outcome = <-done:
		case <-time.After(Grace):
			outcome = Outcome{Hung: true, NS: watch.read()}
		}
	}
	b.current.Store(nil)
	if job.Remember {
		l.talking = b
	} else if b.key != "" && ctx.Err() == nil && outcome.Error == "" && outcome.Panic == "" {
		l.kept.Store(b)
	}
	outcome.Trace = r.traced()
	outcome.Outside, outcome.OutsideDoubt = r.guard.seen()
	return outcome
}

// buildFor returns the kept build if it serves the job, or else one whose set-up is still to come.
func (l *opened) buildFor(job Job) *build {
	if _, hasSetup := l.path.Agent.(spec.BuildFunc); !hasSetup {
		return &build{}
	}
	key := buildKey(job)
	if l.talking != nil && l.talking.key == key {
		return l.talking
	}
	if kept := l.kept.Swap(nil); kept != nil && kept.key == key {
		return kept
	}
	return &build{key: key}
}

func (l *linked) call(ctx context.Context, b *build, job spec.Job, watch *stopwatch, done chan<- Outcome) {
	outcome := Outcome{Panic: "the agent's goroutine exited"}
	defer func() {
		if cause := recover(); cause != nil {
			outcome.Panic = fmt.Sprintf("panic: %v\n%s", cause, debug.Stack())
		}
		outcome.NS = watch.read()
		done <- outcome
	}()
	agent := l.path.Agent
	if setUp, hasSetup := agent.(spec.BuildFunc); hasSetup {
		agent = b.once(setUp, watch)
	}
	watch.start()
	result, err := agent.Run(ctx, job)
	outcome = Outcome{Result: result}
	if err != nil {
		outcome.Error, outcome.ErrorClass = describe(err)
	}
}

// describe returns an error's text, with any cause that the text leaves out, and the innermost
// type in its chain that is more than a wrapper or a string. The Go plumbing does the same.
func describe(err error) (text, class string) {
	class = "error"
	for err != nil {
		if own := err.Error(); !strings.Contains(text, own) {
			text = strings.TrimPrefix(text+": "+own, ": ")
		}
		t := reflect.TypeOf(err)
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if !slices.Contains([]string{"", "fmt", "errors", "github.com/pkg/errors"}, t.PkgPath()) {
			class = t.String()
		}
		// Of several causes it follows the last, where "%w: %w" puts the detail.
		if several, ok := err.(interface{ Unwrap() []error }); ok && len(several.Unwrap()) > 0 { //nolint:errorlint // it walks the chain itself
			err = several.Unwrap()[len(several.Unwrap())-1]
		} else {
			err = errors.Unwrap(err)
		}
	}
	// An empty text would read as success.
	return cmp.Or(text, class), class
}

func (l *linked) Floor(ctx context.Context, url string, bodies []string) Outcome {
	client, began := &http.Client{Transport: l.transport}, time.Now()
	for _, body := range bodies {
		if err := roundTrip(ctx, client, url, body); err != nil {
			return Outcome{Error: err.Error()}
		}
	}
	return Outcome{NS: Nanoseconds{Total: int64(time.Since(began))}}
}

func roundTrip(ctx context.Context, client *http.Client, url, body string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, response.Body)
	return errors.Join(err, response.Body.Close())
}
