package bench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/reply"
	"github.com/relay/relay/spec"
)

// A workload is one conversation with its replies and tool results built ahead.
// It serves one run at a time, and keeps that run's requests to be checked afterwards.
type workload struct {
	play  stub.Play
	job   driver.Job
	close func()
	// bare holds the requests that a floor sends.
	bare   []string
	calls  []spec.Call
	answer string

	mu       sync.Mutex
	replies  [][]byte
	requests [][]byte
}

// prebuild rehearses a play with a loop and tools in this process, and keeps what was said.
func prebuild(ctx context.Context, l *lab.Lab, play stub.Play, prompt string, stream bool) (*workload, error) {
	w := &workload{play: play}
	w.job = driver.Job{Canned: map[string]string{}, Job: spec.Job{
		Settings: spec.Defaults(), APIKey: lab.DummyKey, Model: stub.Model, Stream: stream,
		Prompt: strings.ReplaceAll(prompt, "{{url}}", l.SampleURL), Tools: l.RealTools(tools.Options{}),
	}}
	w.job.MaxModelCalls += play.Replies()
	w.job.BaseURL, w.close = l.Taps.Mount(w)

	rehearsal := w.job
	rehearsal.Tools = canning(w.job.Tools, w.job.Canned)
	loop := driver.Linked(hardened.Path)
	defer loop.Close()
	instance, _ := loop.Open(ctx) // a linked path always opens
	outcome := instance.Run(ctx, rehearsal)
	for i, request := range w.take() {
		said := reply.Read(http.StatusOK, w.replies[i])
		w.bare, w.calls, w.answer = append(w.bare, string(request)), append(w.calls, said.Calls...), said.Text
	}
	if err := failure(outcome); err != nil {
		w.close()
		return nil, fmt.Errorf("building the replies: %w", err)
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

// ServeHTTP sends the next reply in one write, so that the server stays out of the reading.
func (w *workload) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	request := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), limit.Request)+bytes.MinRead))
	if _, err := request.ReadFrom(http.MaxBytesReader(out, r.Body, limit.Request)); err != nil {
		stub.WriteError(out, http.StatusBadRequest, err.Error())
		return
	}
	body, err := w.next(request.Bytes())
	if err != nil {
		stub.WriteError(out, http.StatusBadRequest, err.Error())
		return
	}
	out.Header().Set("Content-Type", "application/json")
	if w.job.Stream {
		out.Header().Set("Content-Type", "text/event-stream")
	}
	_, _ = out.Write(body)
}

func (w *workload) next(request []byte) ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	turn := len(w.requests)
	if turn == len(w.replies) && turn < w.play.Replies() {
		body, err := w.play.Render(request, turn)
		if err != nil {
			return nil, err
		}
		w.replies = append(w.replies, body)
	}
	if w.requests = append(w.requests, request); turn >= len(w.replies) {
		return nil, errors.New("the task needs no more requests")
	}
	return w.replies[turn], nil
}

// take returns the requests of the last run, and makes ready for the next.
func (w *workload) take() (requests [][]byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	requests, w.requests = w.requests, nil
	return requests
}

func failure(outcome driver.Outcome) error {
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
func (w *workload) check(outcome driver.Outcome, requests [][]byte) error {
	if err := failure(outcome); err != nil {
		return err
	}
	if len(requests) != len(w.bare) {
		return fmt.Errorf("it sent %d requests, not %d", len(requests), len(w.bare))
	}
	last, err := chat.Parse(requests[len(requests)-1])
	if err != nil {
		return err
	}
	switch returned := w.resultsIn(last); {
	case last.Stream != w.job.Stream:
		return fmt.Errorf("it did not ask for %s", modeName(w.job.Stream))
	case returned != len(w.calls):
		return fmt.Errorf("it returned %d of %d tool results", returned, len(w.calls))
	case strings.TrimSpace(outcome.Answer) != strings.TrimSpace(w.answer):
		return errors.New("its answer is not what the model said")
	}
	return nil
}

// resultsIn counts the calls that a request answers with their tool's result, bare or inside JSON.
func (w *workload) resultsIn(request *chat.Request) (count int) {
	echoes, _ := request.Echoes()
	for _, echo := range echoes {
		result, known := w.job.Canned[echo.Name]
		quoted, _ := json.Marshal(result)
		if known && len(echo.Results) == 1 && (strings.Contains(echo.Results[0], result) || strings.Contains(echo.Results[0], string(quoted))) {
			count++
		}
	}
	return count
}

// sent sizes a run's requests. The tokens are the stub's estimate.
func (w *workload) sent(requests [][]byte) (size, tokens int) {
	for turn, request := range requests {
		size += len(request)
		if body, err := w.play.Render(request, turn); err == nil {
			if usage := reply.Read(http.StatusOK, body).Usage; usage != nil {
				tokens += usage.Input
			}
		}
	}
	return size, tokens
}
