package web

import (
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/relay/relay/internal/show/page"
	"github.com/relay/relay/internal/show/publish"
)

// mostResults is how many finished surveys are kept. They are all of the stub, so they hold no key.
const mostResults = 8

// results keeps the latest surveys' pages, so that reload and links find them.
type results struct {
	mu   sync.Mutex
	kept []result
}

type result struct {
	id       string
	document []byte
}

func (r *results) keep(document []byte) (id string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	id = strings.ToLower(rand.Text()[:8])
	r.kept = append(slices.Delete(r.kept, 0, max(0, len(r.kept)+1-mostResults)), result{id, document})
	return id
}

func (r *results) find(id string) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at := slices.IndexFunc(r.kept, func(kept result) bool { return kept.id == id }); at >= 0 {
		return r.kept[at].document
	}
	return nil
}

var publishedPage = sync.OnceValues(func() ([]byte, error) {
	published, notes, err := publish.Results()
	if err != nil {
		return nil, err
	}
	return page.Published(published, notes...), nil
})

// result serves the page of a finished survey, or with no id that of the published matrix.
func (s *Server) result(w http.ResponseWriter, r *http.Request) (err error) {
	id := r.URL.Query().Get("id")
	document := s.results.find(id)
	if id == "" {
		if document, err = publishedPage(); err != nil {
			return refusal{err, http.StatusInternalServerError}
		}
	} else if document == nil {
		return refuse(http.StatusNotFound,
			"that result is gone: relay serve keeps its last %d, and only while it runs", mostResults)
	}
	writeHTML(w, document)
	return nil
}
