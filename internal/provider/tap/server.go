package tap

import (
	"crypto/rand"
	"net/http"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/loopback"
)

// A Server gives each run an address of its own on one loopback port. The
// address cannot be guessed, because whoever has it can use the API key.
type Server struct {
	origin string
	server *http.Server
	runs   sync.Map
}

// Listen starts a Server.
func Listen() (*Server, error) {
	s := &Server{}
	var err error
	s.server, s.origin, err = loopback.Serve(http.HandlerFunc(s.route))
	return s, err
}

// Mount serves handler under the returned base URL until unmount is called.
// The handler sees paths that start with /v1.
func (s *Server) Mount(handler http.Handler) (baseURL string, unmount func()) {
	token := strings.ToLower(rand.Text())
	s.runs.Store(token, http.StripPrefix("/"+token, handler))
	return s.origin + "/" + token + "/v1", func() { s.runs.Delete(token) }
}

func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	if handler, ok := s.runs.Load(token); ok {
		handler.(http.Handler).ServeHTTP(w, r)
		return
	}
	http.Error(w, "no run is at this address", http.StatusNotFound)
}

// Close stops the server.
func (s *Server) Close() { _ = s.server.Close() }
