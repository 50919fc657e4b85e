package tap

import (
	"crypto/rand"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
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
	s.server, s.origin, err = ServeLoopback(http.HandlerFunc(s.route))
	return s, err
}

// ServeLoopback serves handler on a free loopback port, and returns its origin.
func ServeLoopback(handler http.Handler) (server *http.Server, origin string, err error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	server = &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(listener) }()
	return server, "http://" + listener.Addr().String(), nil
}

// Mount serves handler under the returned base URL until unmount is called.
// The handler sees paths such as /v1/chat/completions.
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
