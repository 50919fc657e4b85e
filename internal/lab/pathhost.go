package lab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/path/phrases"
	"github.com/relay/relay/internal/record"
)

// A pathHost hands each prompt to one instance of a path.
type pathHost struct {
	// ctx ends when the user stops the run.
	ctx      context.Context
	instance driver.Instance
	trial    Trial
	baseURL  string
	// shows is true if the path tells of the text that it streams.
	shows bool
	watch atomic.Pointer[Watch]
	// stateDirs holds a folder for each process that the conversation has had, if it is restarted.
	stateDirs []string

	times  record.Times
	native map[string]any
}

func (h *pathHost) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.watch.Load().ServeHTTP(w, r) }

func (h *pathHost) close() {
	if h.instance != nil {
		h.instance.Release()
	}
	for _, folder := range h.stateDirs {
		_ = os.RemoveAll(folder)
	}
}

// prepare gives the path its folder and, if it is due, a new process.
// That gets a copy of the folder as it is now, so what the old one has yet to write is lost, as in a crash.
func (h *pathHost) prepare(w *Watch) (stateDir string, err error) {
	if !w.Prompt.Script.Restart {
		return "", nil
	}
	if stateDir, err = os.MkdirTemp("", "relay-state-"); err != nil {
		return "", err
	}
	if h.stateDirs = append(h.stateDirs, stateDir); !w.Restart {
		return stateDir, nil
	}
	if err := os.CopyFS(stateDir, os.DirFS(h.stateDirs[len(h.stateDirs)-2])); err != nil {
		return "", fmt.Errorf("cannot copy the state that the path has saved: %w", err)
	}
	if h.trial.Restarting != nil {
		h.trial.Restarting()
	}
	h.instance, err = h.instance.Restart(h.ctx)
	return stateDir, err
}

func (h *pathHost) ask(ctx context.Context, w *Watch) (eventlog.Return, error) {
	stateDir, err := h.prepare(w)
	if err != nil {
		return eventlog.Return{}, err
	}
	if ms := h.trial.Settings.TimeoutMS; ms > 0 {
		timer := time.AfterFunc(time.Duration(ms)*time.Millisecond, w.Stop)
		// A loop that backs off for long would only do so again.
		defer func() { w.PlayAgain = !timer.Stop() && (!w.Prompt.Script.Retries || len(w.All) == 0) || w.PlayAgain }()
	}
	h.watch.Store(w)
	job := host.Job{Job: host.WithTools(h.trial.Job(h.baseURL), w.Tools), Decided: slices.Clone(w.Decisions)}
	if job.Prompt, job.StateDir = w.Prompt.Text, stateDir; w.Decisions != nil {
		job.Prompt = ""
	}
	if beside := w.Prompt.Script.Beside; beside != nil {
		job.Beside = beside.Prompt
	}
	beganMS := w.Now()
	outcome := h.instance.Run(ctx, job)
	ended := ctx.Err() != nil
	outcome.NS.Total = cmp.Or(outcome.NS.Total, int64((w.Now()-beganMS)*1e6))
	w.End()

	end := h.returned(outcome, w, ended)
	if w.Prompt.Script.Beside != nil {
		w.BesideEnd = h.returned(*cmp.Or(outcome.Beside, &outcome), w, ended)
	}
	if outcome.OutsideDoubt != "" && slices.Contains(w.Log.Terms.Focus, record.OutsideRequest) {
		w.Log.Hide(eventlog.Subject, outcome.OutsideDoubt, "")
	}
	// A busy machine may hold up a tool that was started in time.
	w.PlayAgain = outcome.Hung || outcome.Killed || w.CancelledMS > 0 &&
		slices.ContainsFunc(w.Runs, func(ran eventlog.ToolRun) bool { return ran.StartMS > w.CancelledMS })
	ms, ns := func(ns int64) float64 { return float64(max(ns, 0)/1000) / 1000 }, outcome.NS
	h.native, h.times = outcome.Native, record.Times{
		Total: h.times.Total + ms(ns.Total), Model: h.times.Model + ms(ns.Model), Tools: h.times.Tools + ms(ns.Tools),
		Loop: h.times.Loop + ms(ns.Total-ns.Model-ns.Tools),
	}
	return end, nil
}

// returned reads an outcome as what the caller got. Ended says whether the agent's time was up.
func (h *pathHost) returned(outcome host.Outcome, w *Watch, ended bool) eventlog.Return {
	end := eventlog.Return{
		Answer: outcome.Answer, Stop: outcome.Stop, Reason: phrases.ReasonOf(outcome.Result), Error: outcome.Error,
		ErrorClass: outcome.ErrorClass, Bug: phrases.IsBug(outcome.ErrorClass, outcome.Error),
		Usage: outcome.Usage, Trace: outcome.Trace, Outside: outcome.Outside,
	}
	if end.Error == "" && outcome.Unraised != "" {
		end.Error, end.Unraised = outcome.Unraised, true
	}
	if h.shows {
		end.Shown = outcome.Shown
	}
	switch {
	case h.ctx.Err() != nil:
		end.Ending = record.Cancelled
	case outcome.Panic != "":
		end.Ending, end.Error = record.Crashed, outcome.Panic
	case outcome.Hung:
		end.Ending, end.Error = record.Hung, "it did not return when its time was up"
	case w.CancelledMS > 0:
		end.Ending = record.Interrupted
	case ended:
		end.Ending = record.TimedOut
	}
	// The address of the tap means nothing to a reader, and would let one use the key while the run lasts.
	end.Error = strings.ReplaceAll(end.Error, h.baseURL, "{base_url}")
	for _, folder := range h.stateDirs {
		end.Error = strings.ReplaceAll(end.Error, folder, "{state_dir}")
	}
	if len(outcome.Waiting) > 0 && end.Error == "" {
		end.Waiting = outcome.Waiting
	}
	return end
}
