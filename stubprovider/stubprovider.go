// Package stubprovider is a scripted chat-completions provider for unit tests.
//
//	server := stubprovider.Start(stubprovider.Call("get_time", `{}`), stubprovider.Text("It is noon."))
//	defer server.Close()
//	client := newClient(server.URL)
//
// It listens on loopback, takes any key and model, and streams a reply if the request asks for that.
package stubprovider

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"

	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/chat"
)

// A Server is a running provider. It is safe for concurrent use.
type Server struct {
	// URL is the base URL, such as http://127.0.0.1:41234/v1.
	URL string

	server   *http.Server
	mu       sync.Mutex
	requests []Request
	ranOut   error
}

// Start serves the replies in order, one to each request, retries included.
// A request beyond the last gets HTTP 400, and makes Close return an error.
// Like httptest.NewServer, it panics if it cannot listen.
func Start(replies ...Reply) *Server {
	replies = slices.Clone(replies)
	s := &Server{}
	err := s.listen(func(w http.ResponseWriter, r *http.Request, request *chat.Request, body []byte, index int) {
		if index < len(replies) {
			replies[index].send(w, r, request, body, index)
		} else {
			stub.WriteError(w, http.StatusBadRequest, s.runOut(index+1, len(replies)).Error())
		}
	})
	if err != nil {
		panic(err)
	}
	return s
}

// StartScenario plays a scenario to any number of conversations. Ref is a name
// from `relay scenarios`, or a scenario file. Its calls are sent as they are written.
func StartScenario(ref string) (*Server, error) {
	played, err := scenario.Find(ref)
	if err != nil {
		return nil, fmt.Errorf("stubprovider: %w", err)
	}
	provider, s := stub.Handler(func(*chat.Request) *stub.Play { return &played.Play }), &Server{}
	err = s.listen(func(w http.ResponseWriter, r *http.Request, _ *chat.Request, body []byte, _ int) {
		r.Body = io.NopCloser(bytes.NewReader(body))
		provider.ServeHTTP(w, r)
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

// A responder answers the request with the given index, from 0.
type responder func(w http.ResponseWriter, r *http.Request, request *chat.Request, body []byte, index int)

func (s *Server) listen(respond responder) error {
	server, origin, err := tap.ServeLoopback(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if request, body, ok := stub.Accept(w, r); ok {
			respond(w, r, request, body, s.keep(newRequest(r.Header, request, body)))
		}
	}))
	if err != nil {
		return fmt.Errorf("stubprovider: %w", err)
	}
	s.server, s.URL = server, origin+"/v1"
	return nil
}

func (s *Server) keep(request Request) (index int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	return len(s.requests) - 1
}

func (s *Server) runOut(request, replies int) error {
	err := fmt.Errorf("stubprovider: the script ran out: request %d came, but it ends after reply %d", request, replies)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ranOut == nil {
		s.ranOut = err
	}
	return err
}

// Requests returns the chat-completions requests so far, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Close stops the server and ends open requests. It returns an error if the
// script ran out, since the code under test may have swallowed that.
func (s *Server) Close() error {
	err := s.server.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.ranOut, err)
}
