package web

import (
	"context"
	"net/http"
	"slices"
	"sync"

	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/publish"
)

// contextOf returns the context of a request's work: the server's own if it is to outlive the request.
func (s *Server) contextOf(r *http.Request) context.Context {
	if wantsDetached(r) {
		return s.alive
	}
	return r.Context()
}

// detach has a job's work go on, and answers with its id.
func detach(w http.ResponseWriter, id string, work func()) {
	go work()
	writeJSON(w, http.StatusAccepted, object{"id": id})
}

func (s *Server) jobOf(r *http.Request) (job, error) {
	found, err := s.jobs.find(r.URL.Query().Get("id"))
	if err != nil {
		return found, refusal{err, http.StatusNotFound}
	}
	return found, nil
}

// starterCookie marks the browser that started a private job.
func starterCookie(id string) *http.Cookie {
	return &http.Cookie{
		Name: "relay-" + id, Value: "1", Path: "/jobs", HttpOnly: true, SameSite: http.SameSiteStrictMode,
	}
}

// listJobs leaves out others' live runs, since any program on the machine may ask.
func (s *Server) listJobs(w http.ResponseWriter, r *http.Request) error {
	isOthers := func(j job) bool { return j.private && len(r.CookiesNamed(starterCookie(j.ID).Name)) == 0 }
	return list(w, object{"jobs": slices.DeleteFunc(s.jobs.list(), isOthers)})
}

func (s *Server) job(w http.ResponseWriter, r *http.Request) error {
	found, err := s.jobOf(r)
	if err != nil {
		return err
	}
	return list(w, object{"job": found})
}

func (s *Server) cancel(w http.ResponseWriter, r *http.Request) error {
	found, err := s.jobOf(r)
	if err != nil {
		return err
	}
	found.cancel()
	return list(w, object{"id": found.ID})
}

var publishedPage = sync.OnceValues(func() ([]byte, error) {
	published, notes, err := publish.Results()
	if err != nil {
		return nil, err
	}
	return page.Published(published, notes...), nil
})

// result serves the page of a job that has ended, or with no id that of the published matrix.
func (s *Server) result(w http.ResponseWriter, r *http.Request) error {
	if r.URL.Query().Get("id") == "" {
		document, err := publishedPage()
		if err != nil {
			return refusal{err, http.StatusInternalServerError}
		}
		writeHTML(w, document)
		return nil
	}
	found, err := s.jobOf(r)
	if err != nil {
		return err
	} else if found.Document == "" {
		return refuse(http.StatusNotFound, "that job has no page: its state is %s", found.State)
	}
	writeHTML(w, []byte(found.Document))
	return nil
}
