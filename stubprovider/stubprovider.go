// Package stubprovider is a scripted model provider for unit tests.
//
//	server := stubprovider.Start(stubprovider.Call("get_time", `{}`), stubprovider.Text("It is noon."))
//	defer server.Close()
//	client := newClient(server.URL)
//
// It listens on loopback and takes any key and model. Each reply is in the API of its request
// (any that package spec names), and is streamed if the request asks for that.
package stubprovider

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario"
)

// A Server is a running provider. It is safe for concurrent use.
type Server struct {
	// URL is the base URL, such as http://127.0.0.1:41234/v1. A client may add /v1 again, as Anthropic's does.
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
	err := s.listen(func(request provider.Request, number int) provider.Reply {
		if number > len(replies) {
			return provider.Error(request.API, http.StatusBadRequest, s.runOut(number, len(replies)).Error())
		}
		return replies[number-1].answer(request, number)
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
	s, play := &Server{}, stub.Always(&played.Script)
	err = s.listen(func(request provider.Request, _ int) provider.Reply { return play(request) })
	if err != nil {
		return nil, err
	}
	return s, nil
}

// listen serves answer, which gets each request with its number, from 1.
func (s *Server) listen(answer func(request provider.Request, number int) provider.Reply) error {
	server, origin, err := loopback.Serve(provider.Handler(stub.Func(func(request provider.Request) provider.Reply {
		return answer(request, s.keep(newRequest(request)))
	})))
	if err != nil {
		return fmt.Errorf("stubprovider: %w", err)
	}
	s.server, s.URL = server, origin+"/v1"
	return nil
}

func (s *Server) keep(request Request) (number int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	return len(s.requests)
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

// Requests returns the requests to the model so far, oldest first.
// Side calls, such as to count tokens, are not among them.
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
