package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/wire/apis"
)

// A survey is long work over many paths. It reports its progress in words, and ends in a page.
type survey func(ctx context.Context, chosen selection.Selection, progress func(string)) (document []byte, err error)

// listIn returns the values of a parameter that may repeat, or hold commas.
func listIn(r *http.Request, parameter string) []string {
	return strings.FieldsFunc(strings.Join(r.URL.Query()[parameter], ","), func(c rune) bool { return c == ',' })
}

// conduct runs a survey, as a job of the named view, on the APIs and paths that the query names, or on all paths.
// As on the command line, each path gets processes of its own, so one that dies spoils no more.
func (s *Server) conduct(w http.ResponseWriter, r *http.Request, view string, work survey) error {
	spoken, err := apis.Select(listIn(r, "api"))
	if err != nil {
		return err
	}
	names := listIn(r, "path")
	registry := paths.Open(paths.Options{Self: s.options.Self})
	if err = registry.Check(names); err == nil {
		err = s.admitSurvey(r)
	}
	if err != nil {
		registry.Close()
		return err
	}
	ctx, id := s.jobs.begin(s.contextOf(r), surveyJob(view, r))
	s.surveyor.Store(&ctx)
	var document []byte
	carryOut := func(tell func(string)) {
		defer func() { <-s.surveys; s.surveyor.CompareAndSwap(&ctx, nil) }()
		defer registry.Close()
		progress := func(doing string) { s.jobs.report(id, doing, ""); tell(doing) }
		progress("starting the paths")
		var chosen selection.Selection
		chosen, err = registry.Select(names, func(started, total int) {
			progress(fmt.Sprintf("starting the paths: %d of %d", started, total))
		})
		if chosen.APIs = spoken; err == nil {
			document, err = work(ctx, chosen, progress)
		}
		s.jobs.end(ctx, id, document, err)
	}

	switch {
	case wantsDetached(r):
		detach(w, id, func() { carryOut(func(string) {}) })
	case wantsSteps(r):
		out := startFeed(w)
		relayNews(carryOut, func(news []string) { out.send(object{"progress": news[len(news)-1]}) })
		if err != nil {
			out.fail(err)
		} else {
			out.send(object{"document": string(document), "id": id})
		}
	default:
		if carryOut(func(string) {}); err != nil {
			return refusal{err, http.StatusInternalServerError}
		}
		writeHTML(w, document)
	}
	return nil
}

// surveyJob describes the survey that a request asks for.
func surveyJob(view string, r *http.Request) job {
	spoken, names, form := listIn(r, "api"), listIn(r, "path"), url.Values{}
	if len(spoken) == 1 {
		form.Set("api", spoken[0])
	}
	if len(names) > 0 {
		form.Set("paths", strings.Join(names, ","))
	}
	return job{View: view, Link: "#" + view + "?" + form.Encode(), Title: fmt.Sprintf("%s of %s (%s)", view,
		cmp.Or(strings.Join(names, ", "), "every path"), cmp.Or(strings.Join(spoken, ", "), apis.Default.Info().Name))}
}

// admitSurvey takes the one place for a survey.
// It waits for one that is only clearing up, as after a cancel, and refuses while one is wanted.
func (s *Server) admitSurvey(r *http.Request) error {
	const noticed = 300 * time.Millisecond // how long it may take to see that a client has left
	for waited := false; ; waited = true {
		if last := s.surveyor.Load(); waited && (last == nil || (*last).Err() == nil) || r.Context().Err() != nil {
			return refuse(http.StatusTooManyRequests, "a matrix or a bench is under way, and only one runs at a time: "+
				"wait for it, or cancel it. The page lists it under Jobs")
		}
		select {
		case s.surveys <- struct{}{}:
			return nil
		case <-time.After(noticed):
		}
	}
}
