package driver

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// A guard is the transport of a linked path. It times the model, and refuses every other address.
type guard struct {
	base  string
	next  http.RoundTripper
	watch *stopwatch

	mu      sync.Mutex
	outside []string
}

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	origin := request.URL.Scheme + "://" + request.URL.Host
	if !strings.HasPrefix(g.base+"/", origin+"/") {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.outside = append(g.outside, origin+request.URL.Path)
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, fmt.Errorf("relay refused a request to %s, which is not the provider", origin)
	}
	g.watch.shift(1, 0)
	defer g.watch.shift(-1, 0)
	response, err := g.next.RoundTrip(request)
	if err == nil {
		response.Body = timedBody{response.Body, g.watch}
	}
	return response, err
}

func (g *guard) refused() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.outside)
}

type timedBody struct {
	io.ReadCloser
	watch *stopwatch
}

func (b timedBody) Read(into []byte) (int, error) {
	b.watch.shift(1, 0)
	defer b.watch.shift(-1, 0)
	return b.ReadCloser.Read(into)
}

// A stopwatch gives each moment to the model if it is awaited, else to the tools if one is open.
type stopwatch struct {
	mu            sync.Mutex
	since         time.Time
	models, tools int
	ns            Nanoseconds
}

func (s *stopwatch) start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.since = time.Now()
}

func (s *stopwatch) shift(models, tools int) Nanoseconds {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	passed := int64(now.Sub(s.since))
	s.ns.Total += passed
	if s.models > 0 {
		s.ns.Model += passed
	} else if s.tools > 0 {
		s.ns.Tools += passed
	}
	s.since, s.models, s.tools = now, s.models+models, s.tools+tools
	return s.ns
}

func (s *stopwatch) read() Nanoseconds { return s.shift(0, 0) }
