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
	// alone is true if nothing but the path runs in this process.
	alone bool

	mu      sync.Mutex
	outside []string
	doubt   string
}

func (g *guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := g.refuseOutside(request); err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	g.watch.shift(1, 0)
	defer g.watch.shift(-1, 0)
	response, err := g.next.RoundTrip(request)
	if err == nil {
		response.Body = timedBody{response.Body, g.watch}
	}
	return response, err
}

func (g *guard) isProvider(request *http.Request) bool {
	return strings.HasPrefix(g.base+"/", request.URL.Scheme+"://"+request.URL.Host+"/")
}

func (g *guard) refuseOutside(request *http.Request) error {
	if g.isProvider(request) {
		return nil
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.outside = append(g.outside, request.URL.Redacted())
	return fmt.Errorf("relay refused a request to %s, which is not the provider", request.URL.Host)
}

// seen returns the addresses that were refused, and why there may have been more.
func (g *guard) seen() (outside []string, doubt string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if http.DefaultTransport != watched {
		g.doubt = "relay cannot watch this program's http.DefaultTransport, so requests to other addresses cannot be seen"
	}
	return slices.Clone(g.outside), g.doubt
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

// endSetup books all time so far as set-up. That is never 0, which would say that there was none.
func (s *stopwatch) endSetup() {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	s.since, s.ns = now, Nanoseconds{Setup: max(1, s.ns.Total+int64(now.Sub(s.since)))}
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
