package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A workload is one conversation with its replies and tool results built ahead.
// It serves one run at a time, and keeps that run's requests to be checked afterwards.
type workload struct {
	api    wire.API
	script *script.Script
	job    host.Job
	close  func()
	// bare holds the requests that a floor sends.
	bare   []string
	calls  []spec.Call
	answer string

	mu       sync.Mutex
	replies  []wire.Reply
	requests [][]byte
	// route is that of the latest request.
	route string
}

// prebuild runs a scenario once, with a loop and tools in this process, and keeps what was said.
func (s *session) prebuild(ctx context.Context, played *scenario.Scenario, stream bool) (*workload, error) {
	trial, err := s.lab.Trial(played, lab.Setup{Settings: spec.Defaults(), API: s.api, Stream: stream})
	if err != nil {
		return nil, err
	}
	trial.Settings.MaxModelCalls += played.Script.Length()
	w := &workload{api: s.api, script: &played.Script}
	baseURL, unmount := s.lab.Taps.Mount(w)
	w.job, w.close = host.Job{Job: trial.Job(baseURL), Canned: map[string]string{}}, unmount

	first := w.job
	first.Tools = canning(w.job.Tools, w.job.Canned)
	loop := driver.Linked(hardened.Path)
	defer loop.Close()
	instance, _ := loop.Open(ctx) // a linked path always opens
	if err := failure(instance.Run(ctx, first)); err != nil {
		w.close()
		return nil, fmt.Errorf("building the replies: %w", err)
	}
	for i, request := range w.take() {
		said := w.replies[i].Said
		w.bare, w.calls, w.answer = append(w.bare, string(request)), append(w.calls, said.Calls...), said.Text
	}
	return w, nil
}

// canning returns tools that put their result into canned, where the driver finds it from then on.
func canning(real []spec.Tool, canned map[string]string) []spec.Tool {
	wrapped := slices.Clone(real)
	for i, tool := range real {
		wrapped[i].Call = func(ctx context.Context, arguments string) (result string, err error) {
			canned[tool.Name], err = tool.Call(ctx, arguments)
			return canned[tool.Name], err
		}
	}
	return wrapped
}

// ServeHTTP reads no request that it has a reply for, and sends that in one write,
// so that the server stays out of the timing.
func (w *workload) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	request := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), limit.Request)+bytes.MinRead))
	_, err := request.ReadFrom(http.MaxBytesReader(out, r.Body, limit.Request))
	reply, ok := w.next(w.api.Info().RouteOf(r.URL), request.Bytes())
	if err != nil || !ok {
		provider.WriteError(out, http.StatusBadRequest, "the task has no reply to this request")
		return
	}
	maps.Copy(out.Header(), reply.Header)
	_, _ = out.Write(reply.Body)
}

func (w *workload) next(route string, request []byte) (reply wire.Reply, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.requests, w.route = append(w.requests, request), route
	turn := len(w.requests)
	if turn > w.script.Length() {
		return reply, false
	} else if turn > len(w.replies) {
		w.replies = append(w.replies, w.script.Spell(wire.ParseAt(w.api, route, request), turn))
	}
	return w.replies[turn-1], true
}

// take returns the requests of the last run, and makes ready for the next.
func (w *workload) take() (requests [][]byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	requests, w.requests = w.requests, nil
	return requests
}

func failure(outcome host.Outcome) error {
	switch {
	case outcome.Hung:
		return errors.New("it did not return when its time was up")
	case outcome.Panic != "":
		return fmt.Errorf("it crashed: %s", safe.Clip(safe.Line(outcome.Panic), 200))
	case outcome.Error != "":
		return fmt.Errorf("it failed: %s", safe.Clip(safe.Line(outcome.Error), 200))
	}
	return nil
}

// check says how a run fell short of the task, so that no path looks fast by doing less.
func (w *workload) check(outcome host.Outcome, requests [][]byte) error {
	if err := failure(outcome); err != nil {
		return err
	}
	if len(requests) != len(w.bare) {
		return fmt.Errorf("it sent %d requests, not %d", len(requests), len(w.bare))
	}
	w.mu.Lock()
	last := wire.ParseAt(w.api, w.route, requests[len(requests)-1])
	w.mu.Unlock()
	if len(last.Unresolved) > 0 {
		last = w.resolved(requests)[len(requests)-1]
	}
	switch returned := w.resultsIn(last); {
	case last.Err != nil:
		return last.Err
	case last.Stream != w.job.Stream:
		return fmt.Errorf("it did not ask for %s replies", record.ModeName(w.job.Stream))
	case returned != len(w.calls):
		return fmt.Errorf("it returned %d of %d tool results", returned, len(w.calls))
	case strings.TrimSpace(outcome.Answer) != strings.TrimSpace(w.answer):
		return errors.New("its answer is not what the model said")
	}
	return nil
}

// resolved reads a whole run's requests, each with what it refers to in the earlier ones and their replies.
func (w *workload) resolved(requests [][]byte) (read []*wire.Request) {
	var store wire.Store
	for i, body := range requests {
		read = append(read, store.Parse(w.api, "", body))
		store.Keep(read[i], w.replies[i].Body)
	}
	return read
}

// resultsIn counts the calls that a request answers with their tool's result, in any wrapping.
func (w *workload) resultsIn(request *wire.Request) (count int) {
	echoes, _ := wire.Echoes(request.Items)
	for _, echo := range echoes {
		result, known := w.job.Canned[echo.Name]
		if known && len(echo.Results) == 1 && wire.Carries(echo.Results[0], result) {
			count++
		}
	}
	return count
}

// sent sizes a run's requests. The tokens are the stub's estimate.
func (w *workload) sent(requests [][]byte) (size, tokens int) {
	for _, request := range w.resolved(requests) {
		size, tokens = size+len(request.Body), tokens+script.InputTokens(request)
	}
	return size, tokens
}
