package tap

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
)

// An Upstream passes requests on to a live provider, with the real key, and
// each piece of the reply back as it arrives, without it.
type Upstream struct {
	base      *url.URL
	key       string
	transport *http.Transport
}

// NewUpstream returns an Upstream for a base URL. With an empty key, no Authorization is sent.
func NewUpstream(base *url.URL, key string) *Upstream {
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: 32}
	return &Upstream{base: base, key: key, transport: transport}
}

// Close drops idle connections.
func (u *Upstream) Close() { u.transport.CloseIdleConnections() }

func (u *Upstream) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	target := u.base.JoinPath(strings.TrimPrefix(r.URL.Path, "/v1"))
	request, err := http.NewRequestWithContext(r.Context(), r.Method, target.String(), r.Body)
	if err != nil {
		u.unreachable(w, err)
		return
	}
	request.ContentLength = r.ContentLength
	for _, name := range []string{"Content-Type", "Accept", "User-Agent"} {
		if value := r.Header.Get(name); value != "" {
			request.Header.Set(name, value)
		}
	}
	if u.key != "" {
		request.Header.Set("Authorization", "Bearer "+u.key)
	}
	// RoundTrip follows no redirect, so the key goes to this host alone.
	response, err := u.transport.RoundTrip(request)
	if r.Context().Err() != nil && err != nil {
		panic(http.ErrAbortHandler)
	}
	if err != nil {
		u.unreachable(w, err)
		return
	}
	defer func() { _ = response.Body.Close() }()
	u.pass(w, response)
}

func (u *Upstream) pass(w http.ResponseWriter, response *http.Response) {
	scrub := newScrubber(u.key, response.StatusCode >= 300)
	for _, name := range []string{"Content-Type", "Retry-After", "Retry-After-Ms"} {
		if value := response.Header.Get(name); value != "" {
			w.Header().Set(name, scrub.all(value))
		}
	}
	if location := response.Header.Get("Location"); location != "" && response.StatusCode/100 == 3 {
		stub.WriteError(w, http.StatusBadGateway, scrub.all("the provider redirects to "+location+": use that address as the base URL"))
		return
	}
	w.WriteHeader(response.StatusCode)
	buffer := buffers.Get().(*[16 << 10]byte)
	defer buffers.Put(buffer)
	flusher, open := http.NewResponseController(w), response.ContentLength < 0
	if open {
		_ = flusher.Flush()
	}
	for {
		n, err := response.Body.Read(buffer[:])
		if _, failed := w.Write(scrub.next(buffer[:n], err != nil)); failed != nil {
			return
		}
		// The last piece of a stream must not wait while the tap reads the whole reply.
		ended := errors.Is(err, io.EOF)
		if open || !ended {
			_ = flusher.Flush()
		}
		if ended {
			return
		} else if err != nil {
			panic(http.ErrAbortHandler)
		}
	}
}

var buffers = sync.Pool{New: func() any { return new([16 << 10]byte) }}

func (u *Upstream) unreachable(w http.ResponseWriter, err error) {
	message := newScrubber(u.key, true).all("relay cannot reach " + u.base.Host + ": " + err.Error())
	if taker, ok := w.(record.TruthTaker); ok {
		taker.TakeTruth(record.Said{Failure: &record.Failure{Kind: record.Unreachable, Message: message}})
	}
	stub.WriteError(w, http.StatusBadGateway, message)
}
