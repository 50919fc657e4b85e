package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/paths"
	"github.com/relay/relay/internal/record"
)

// A survey is long work over many paths. It reports its progress in words, and ends in a page.
type survey func(chosen []driver.Path, missing []record.PathInfo, progress func(string)) (document []byte, err error)

// listIn returns the values of a parameter that may repeat, or hold commas.
func listIn(r *http.Request, parameter string) []string {
	return strings.FieldsFunc(strings.Join(r.URL.Query()[parameter], ","), func(c rune) bool { return c == ',' })
}

// namesPaths reports whether the query chooses each path. One that lacks the API is then a skip, and not left out.
func namesPaths(r *http.Request) bool {
	names := listIn(r, "path")
	return len(names) > 0 && !slices.Contains(names, "all")
}

// conduct runs a survey on the paths that the query names, or on all. As on the
// command line, each path gets processes of its own, so one that dies spoils no more.
func (s *Server) conduct(w http.ResponseWriter, r *http.Request, work survey) error {
	leave, err := admit(s.surveys, "a matrix or a bench is under way, and only one runs at a time")
	if err != nil {
		return err
	}
	defer leave()
	registry := paths.Open(paths.Options{Self: s.options.Self})
	defer registry.Close()
	var chosen []driver.Path
	var missing []record.PathInfo
	if names := listIn(r, "path"); len(names) == 0 {
		chosen, missing = registry.Available()
	} else if chosen, err = registry.Select(names); err != nil {
		return err
	}

	var document []byte
	if !wantsSteps(r) {
		if document, err = work(chosen, missing, func(string) {}); err != nil {
			return refusal{err, http.StatusInternalServerError}
		}
		writeHTML(w, document)
		return nil
	}
	out := startFeed(w)
	relayNews(
		func(report func(string)) { document, err = work(chosen, missing, report) },
		func(news []string) { out.send(object{"progress": news[len(news)-1]}) },
	)
	if err != nil {
		out.fail(err)
	} else {
		out.send(object{"document": string(document)})
	}
	return nil
}
