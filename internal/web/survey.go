package web

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/path/selection"
	"github.com/relay/relay/internal/wire/apis"
)

// A survey is long work over many paths. It reports its progress in words, and ends in a page.
type survey func(chosen selection.Selection, progress func(string)) (document []byte, err error)

// listIn returns the values of a parameter that may repeat, or hold commas.
func listIn(r *http.Request, parameter string) []string {
	return strings.FieldsFunc(strings.Join(r.URL.Query()[parameter], ","), func(c rune) bool { return c == ',' })
}

// conduct runs a survey on the APIs and paths that the query names, or on all paths. As on the
// command line, each path gets processes of its own, so one that dies spoils no more.
func (s *Server) conduct(w http.ResponseWriter, r *http.Request, work survey) error {
	spoken, err := apis.Select(listIn(r, "api"))
	if err != nil {
		return err
	}
	leave, err := s.admitSurvey(r)
	if err != nil {
		return err
	}
	defer leave()
	registry := paths.Open(paths.Options{Self: s.options.Self})
	defer registry.Close()
	names := listIn(r, "path")
	if err := registry.Check(names); err != nil {
		return err
	}
	survey := func(progress func(string)) ([]byte, error) {
		progress("starting the paths")
		chosen, err := registry.Select(names, func(started, total int) {
			progress(fmt.Sprintf("starting the paths: %d of %d", started, total))
		})
		if err != nil {
			return nil, err
		}
		chosen.APIs = spoken
		return work(chosen, progress)
	}

	var document []byte
	if !wantsSteps(r) {
		if document, err = survey(func(string) {}); err != nil {
			return refusal{err, http.StatusInternalServerError}
		}
		writeHTML(w, document)
		return nil
	}
	out := startFeed(w)
	relayNews(
		func(report func(string)) { document, err = survey(report) },
		func(news []string) { out.send(object{"progress": news[len(news)-1]}) },
	)
	if err != nil {
		out.fail(err)
	} else {
		out.send(object{"document": string(document), "id": s.results.keep(document)})
	}
	return nil
}

// admitSurvey waits for a survey that is only clearing up, as after a cancel, and refuses while one is wanted.
func (s *Server) admitSurvey(r *http.Request) (leave func(), err error) {
	const noticed = 300 * time.Millisecond // how long it may take to see that a client has left
	for waited := false; ; waited = true {
		if last := s.surveyor.Load(); waited && (last == nil || last.Context().Err() == nil) ||
			r.Context().Err() != nil {
			return nil, refuse(http.StatusTooManyRequests,
				"a matrix or a bench is under way, and only one runs at a time: try again when it has ended")
		}
		select {
		case s.surveys <- struct{}{}:
			s.surveyor.Store(r)
			return func() { <-s.surveys; s.surveyor.CompareAndSwap(r, nil) }, nil
		case <-time.After(noticed):
		}
	}
}
