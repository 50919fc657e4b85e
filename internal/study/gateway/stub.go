package gateway

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A backStub is the provider behind the gateway. It knows each conversation by a tag in its prompts.
type backStub struct {
	server *http.Server
	// store is shared, as a provider's is.
	store wire.Store

	mu   sync.Mutex
	open map[string]*line
	// strays lists the first few requests that were in no API.
	strays []string
}

// A line takes the gateway's requests for one of the client's.
type line struct {
	*tap.Tap
	serving sync.WaitGroup
}

var anyTag = regexp.MustCompile(`relay-tag-[a-z2-7]{8}`)

// newTag also keeps a gateway from answering out of its cache.
func newTag() string { return "relay-tag-" + strings.ToLower(rand.Text()[:8]) }

func listen(address string) (s *backStub, err error) {
	s = &backStub{open: map[string]*line{}}
	if s.server, _, err = loopback.ServeAt(address, s); err != nil {
		return nil, fmt.Errorf("%w. --listen is where relay's stub will be, not the gateway: choose a free port", err)
	}
	// relay breaks connections on purpose, and that must not reach into another conversation.
	s.server.SetKeepAlivesEnabled(false)
	return s, nil
}

func (s *backStub) close() { _ = s.server.Close() }

// lingering is how long a reply may still be under way at the stub, once the client has all of its own.
const lingering = time.Second

// during has p answer the requests with a tag while ask runs, and returns them.
func (s *backStub) during(tag string, p provider.Provider, began time.Time, ask func()) []wire.Exchange {
	l := &line{Tap: tap.New(p, tap.Options{Began: began, Store: &s.store})}
	s.mu.Lock()
	s.open[tag] = l
	s.mu.Unlock()
	ask()
	s.mu.Lock()
	delete(s.open, tag)
	s.mu.Unlock()
	exchanges := sync.OnceValue(l.Close)
	defer time.AfterFunc(lingering, func() { exchanges() }).Stop()
	l.serving.Wait()
	return exchanges()
}

func (s *backStub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api := apis.Of(r)
	if api == nil {
		s.noteStray(r.Method + " " + r.URL.Path)
		provider.ServeOther(stub.Func(nil), w, r, &s.store)
		return
	}
	body, _ := io.ReadAll(io.LimitReader(r.Body, limit.Request+1)) // the tap refuses what is cut or too large
	r.Body = io.NopCloser(bytes.NewReader(body))
	l := s.take(string(anyTag.Find(body)))
	if l == nil {
		// No client should repeat a 400.
		provider.Error(api, http.StatusBadRequest, "this request is part of no conversation of relay's").Send(w)
		return
	}
	defer l.serving.Done()
	l.ServeHTTP(w, r)
}

// take returns the line of a tag, or nil. A request that has lost its tag can still be the only one that is due.
func (s *backStub) take(tag string) *line {
	s.mu.Lock()
	defer s.mu.Unlock()
	for own, l := range s.open {
		if own == tag || tag == "" && len(s.open) == 1 {
			l.serving.Add(1)
			return l
		}
	}
	return nil
}

func (s *backStub) noteStray(request string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.strays) < 3 && !slices.Contains(s.strays, request) {
		s.strays = append(s.strays, request)
	}
}

func (s *backStub) strayRequests() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.strays, ", ")
}
