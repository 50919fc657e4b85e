package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/show/align"
	"github.com/relay/relay/internal/show/page"
)

var tooManyRuns = fmt.Sprintf("%d runs are under way, which is the limit", maxRuns)

// An order is a request that has been checked.
type order struct {
	scenario *scenario.Scenario
	paths    []driver.Path
	setup    lab.Setup
	// release gives up its place and its connection.
	release func()
}

func (s *Server) run(w http.ResponseWriter, r *http.Request) error {
	request, err := readRequest(w, r)
	if err != nil {
		return err
	}
	o, err := s.orderOf(r, request)
	if err != nil {
		return err
	} else if wantsDetached(r) {
		s.runDetached(w, o, request.Link)
		return nil
	}
	defer o.release()
	if wantsSteps(r) {
		s.runStepwise(startFeed(w), r, o)
		return nil
	}
	comparison, err := s.compare(r.Context(), o)
	switch {
	case err != nil:
		return refusal{err, http.StatusInternalServerError}
	case wantsHTML(r):
		writeHTML(w, page.Comparison(comparison, o.paths))
	default:
		writeJSON(w, http.StatusOK, comparison)
	}
	return nil
}

// orderOf checks a request, and takes a place among the runs for it.
func (s *Server) orderOf(r *http.Request, request Request) (o order, err error) {
	leave, err := admit(s.runs, tooManyRuns)
	if err != nil {
		return o, err
	}
	o.release = leave
	defer func() {
		if err != nil {
			o.release()
		}
	}()
	if o.paths, err = s.pathsOf(strings.TrimPrefix(r.URL.Path, "/run/"), request.Paths); err != nil {
		return o, err
	}
	if o.scenario, err = request.scenario(); err != nil {
		return o, err
	}
	var disconnect func()
	if o.setup, disconnect, err = s.setupOf(r, request); err != nil {
		return o, err
	}
	o.release = func() { disconnect(); leave() }
	if err = request.fit(o.scenario, &o.setup); err != nil {
		return o, err
	}
	if r.URL.Path == "/run/both" && len(request.Paths) == 0 { // a path that was named is a skip instead
		o.paths, err = s.pathsOf("both", paths.DefaultOn(o.setup.API))
		o.paths = driver.Speaking(o.setup.API.Info().Name, o.paths)
	}
	return o, err
}

func (s *Server) pathsOf(named string, listed []string) ([]driver.Path, error) {
	if named == "both" {
		if len(listed) == 0 {
			listed = paths.Default
		}
		chosen, err := s.registry.Select(listed, nil)
		if err == nil && chosen.Unstarted != nil {
			err = refuse(http.StatusInternalServerError, "%s", strings.Join(chosen.Unstarted, "\n"))
		}
		return chosen.Paths, err
	}
	path, err := s.registry.Get(named)
	if err != nil {
		return nil, refusal{err, http.StatusNotFound}
	}
	if len(listed) > 0 && !slices.Contains(listed, named) {
		return nil, errors.New("the address names one path and the body others: post paths to /run/both")
	}
	return []driver.Path{path}, nil
}

func (s *Server) compare(ctx context.Context, o order) (record.Comparison, error) {
	return s.lab.Compare(ctx, []*scenario.Scenario{o.scenario}, o.paths, o.setup)
}

// watch is compare, and tells of the steps as they happen.
func (s *Server) watch(ctx context.Context, o order, tell func([]record.Event)) (c record.Comparison, err error) {
	relayNews(func(report func(record.Event)) {
		o.setup.Notify = report
		c, err = s.compare(ctx, o)
	}, tell)
	return c, err
}

// drawing returns a function for watch that shows all the steps so far, as HTML. It shows the empty board at once.
func (s *Server) drawing(o order, show func(html string)) func([]record.Event) {
	prompt := secret.HideIn(o.setup.Secrets(), o.scenario.PromptFor(cmp.Or(o.setup.PageURL, s.lab.SampleURL)))
	var soFar []record.Run
	for _, path := range o.paths {
		soFar = append(soFar, record.Run{
			Task: o.scenario.Name, Path: path.Name(), API: o.setup.API.Info().Name, Prompt: prompt,
		})
	}
	tell := func(events []record.Event) {
		for _, event := range events {
			addStep(soFar, event)
		}
		show(string(page.Steps(soFar, o.scenario.Needs != nil)))
	}
	tell(nil)
	return tell
}

// runStepwise sends each step as it happens, and then the result: as JSON, or as HTML.
func (s *Server) runStepwise(out feed, r *http.Request, o order) {
	tell := func(events []record.Event) {
		for _, event := range events {
			out.send(object{"step": event})
		}
	}
	if wantsHTML(r) {
		tell = s.drawing(o, func(html string) { out.send(object{"html": html}) })
	}
	comparison, err := s.watch(r.Context(), o, tell)
	switch {
	case err != nil:
		out.fail(err)
	case wantsHTML(r):
		out.send(object{"document": string(page.Comparison(comparison, o.paths))})
	default:
		out.send(object{"result": comparison})
	}
}

// runDetached makes a job of an order. Link is the address of its form.
func (s *Server) runDetached(w http.ResponseWriter, o order, link string) {
	var names []string
	for _, path := range o.paths {
		names = append(names, path.Name())
	}
	link = "#run?" + secret.HideIn(o.setup.Secrets(), strings.TrimPrefix(link, "#run?"))
	ctx, id := s.jobs.begin(s.alive, job{
		View: runView, Link: link, Title: o.scenario.Name + " on " + strings.Join(names, " and "),
		private: o.setup.Endpoint != nil,
	})
	if o.setup.Endpoint != nil {
		http.SetCookie(w, starterCookie(id))
	}
	tell := s.drawing(o, func(html string) { s.jobs.report(id, "", html) })
	detach(w, id, func() {
		defer o.release()
		var document []byte
		comparison, err := s.watch(ctx, o, tell)
		if err == nil {
			document = page.ComparisonAt(link+"&result="+id, comparison, o.paths)
		}
		s.jobs.end(ctx, id, document, err)
	})
}

func addStep(runs []record.Run, event record.Event) {
	run := &runs[slices.IndexFunc(runs, func(run record.Run) bool { return run.Path == event.Path })]
	defer align.PairRuns(run)
	if event.Tool != nil {
		run.ToolCalls = append(run.ToolCalls, *event.Tool)
		return
	}
	for len(run.Wire) < event.Turn {
		run.Wire = append(run.Wire, record.Exchange{})
	}
	run.Wire[event.Turn-1] = *event.Exchange
}
