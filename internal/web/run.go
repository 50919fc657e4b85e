package web

import (
	"cmp"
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
}

func (s *Server) run(w http.ResponseWriter, r *http.Request) error {
	request, err := readRequest(w, r)
	if err != nil {
		return err
	}
	leave, err := admit(s.runs, tooManyRuns)
	if err != nil {
		return err
	}
	defer leave()
	var o order
	if o.paths, err = s.pathsOf(strings.TrimPrefix(r.URL.Path, "/run/"), request.Paths); err != nil {
		return err
	}
	if o.scenario, err = request.scenario(); err != nil {
		return err
	}
	var release func()
	if o.setup, release, err = s.setupOf(r, request); err != nil {
		return err
	}
	defer release()
	if err = request.fit(o.scenario, &o.setup); err != nil {
		return err
	}
	if r.URL.Path == "/run/both" && len(request.Paths) == 0 { // a path that was named is a skip instead
		if o.paths, err = s.pathsOf("both", paths.DefaultOn(o.setup.API)); err != nil {
			return err
		}
		o.paths = slices.DeleteFunc(o.paths, func(path driver.Path) bool {
			return !path.Info().Speaks(o.setup.API.Info().Name)
		})
	}
	if wantsSteps(r) {
		s.runStepwise(startFeed(w), r, o)
		return nil
	}
	comparison, err := s.compare(r, o)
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

func (s *Server) compare(r *http.Request, o order) (record.Comparison, error) {
	return s.lab.Compare(r.Context(), []*scenario.Scenario{o.scenario}, o.paths, o.setup)
}

// runStepwise sends each step as it happens, and then the result. The page gets both as HTML.
func (s *Server) runStepwise(out feed, r *http.Request, o order) {
	prompt := secret.HideIn(o.setup.Secrets(), o.scenario.PromptFor(cmp.Or(o.setup.PageURL, s.lab.SampleURL)))
	var soFar []record.Run
	for _, path := range o.paths {
		soFar = append(soFar, record.Run{
			Task: o.scenario.Name, Path: path.Name(), API: o.setup.API.Info().Name, Prompt: prompt,
		})
	}
	tell := func(events []record.Event) {
		for _, event := range events {
			out.send(object{"step": event})
		}
	}
	if wantsHTML(r) {
		tell = func(events []record.Event) {
			for _, event := range events {
				addStep(soFar, event)
			}
			out.send(object{"html": page.Steps(soFar, o.scenario.Needs != nil)})
		}
		tell(nil)
	}
	var comparison record.Comparison
	var err error
	relayNews(func(report func(record.Event)) {
		o.setup.Notify = report
		comparison, err = s.compare(r, o)
	}, tell)
	switch {
	case err != nil:
		out.fail(err)
	case wantsHTML(r):
		out.send(object{"document": string(page.Comparison(comparison, o.paths))})
	default:
		out.send(object{"result": comparison})
	}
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
