package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
)

// How many ended jobs are kept, and how many bytes of them. Runs and surveys count apart,
// so that no flurry of runs pushes out a matrix that took minutes.
const (
	keptSurveys = 8
	keptRuns    = 32
	keptBytes   = 64 << 20
)

// The views of the page that have jobs.
const (
	runView    = "run"
	matrixView = "matrix"
	costView   = "cost"
)

type jobState string

const (
	running   jobState = "running"
	done      jobState = "done"
	cancelled jobState = "cancelled"
	failed    jobState = "failed"
)

// A job is a run, a matrix or a bench that can be found by its id. It holds no key.
type job struct {
	ID    string `json:"id"`
	View  string `json:"view"`
	Title string `json:"title"`
	// Link is the address, in the page, of the form that asks for it.
	Link  string    `json:"link"`
	Began time.Time `json:"began"`
	State jobState  `json:"state"`
	// Progress, in words, and HTML, its steps so far, are set while it runs.
	Progress string `json:"progress,omitempty"`
	HTML     string `json:"html,omitempty"`
	// Document is its page. A run that was cancelled has one too.
	Document string `json:"document,omitempty"`
	Error    string `json:"error,omitempty"`

	// private is true for a live run. Only the browser that started it is told its id.
	private bool
	cancel  context.CancelFunc
}

// jobs holds those that run, and the latest that have ended. The oldest stands first.
type jobs struct {
	mu  sync.Mutex
	all []*job
}

// begin adds a job. Its work must stop when the returned context ends, and then call end.
func (j *jobs) begin(ctx context.Context, made job) (_ context.Context, id string) {
	made.ID, made.Began, made.State = strings.ToLower(rand.Text()[:8]), time.Now(), running
	ctx, made.cancel = context.WithCancel(ctx)
	j.mu.Lock()
	defer j.mu.Unlock()
	j.all = append(j.all, &made)
	return ctx, made.ID
}

func (j *jobs) indexOf(id string) int {
	return slices.IndexFunc(j.all, func(kept *job) bool { return kept.ID == id })
}

// report tells what a running job is doing.
func (j *jobs) report(id, progress, html string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	under := j.all[j.indexOf(id)]
	under.Progress, under.HTML = progress, html
}

// end keeps what a job has come to. The context is that of begin.
func (j *jobs) end(ctx context.Context, id string, document []byte, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	at := j.indexOf(id)
	ended := j.all[at]
	ended.State, ended.Progress, ended.HTML, ended.Document = done, "", "", string(document)
	if errors.Is(ctx.Err(), context.Canceled) {
		ended.State = cancelled
	} else if err != nil {
		ended.State, ended.Error = failed, err.Error()
	}
	ended.cancel()
	ended.cancel = func() {} // its context leads to the request, which may hold a key
	j.all = append(slices.Delete(j.all, at, at+1), ended)
	j.forgetOldest()
}

// forgetOldest holds the ended jobs to their limits. One without a page pushes out none that has one.
func (j *jobs) forgetOldest() {
	type shelf struct{ isRun, hasPage bool }
	count, size := map[shelf]int{}, map[shelf]int{}
	for at, kept := range slices.Backward(j.all) {
		if kept.State == running {
			continue
		}
		own, most := shelf{kept.View == runView, kept.Document != ""}, keptSurveys
		if own.isRun {
			most = keptRuns
		}
		count[own]++
		size[own] += len(kept.Document) + len(kept.Link) + len(kept.Error)
		if count[own] > most || size[own] > keptBytes && count[own] > 1 {
			j.all[at] = nil
		}
	}
	j.all = slices.DeleteFunc(j.all, func(kept *job) bool { return kept == nil })
}

var errExpired = fmt.Errorf("that result has expired: relay serve keeps its last %d runs and its last %d matrices "+
	"and benches, and only until it stops", keptRuns, keptSurveys)

func (j *jobs) find(id string) (job, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if at := j.indexOf(id); at >= 0 {
		return *j.all[at], nil
	}
	return job{}, errExpired
}

// list returns them without their pages, the latest first.
func (j *jobs) list() []job {
	j.mu.Lock()
	defer j.mu.Unlock()
	listed := []job{}
	for _, kept := range slices.Backward(j.all) {
		brief := *kept
		brief.HTML, brief.Document = "", ""
		listed = append(listed, brief)
	}
	return listed
}
