package host

import (
	"net/http"
	"net/url"
	"sync"
)

// watched is [http.DefaultTransport] once [WatchDefaultTransport] has been called.
var watched *http.Transport

// guards holds the guard of every run that is under way.
var guards sync.Map

// WatchDefaultTransport lets linked paths be seen when they bypass the job's client, as http.Get does.
// It uses the transport's Proxy function, so that the transport keeps its type and its behaviour.
// It must be called before any goroutine sends a request.
func WatchDefaultTransport() {
	transport, ok := http.DefaultTransport.(*http.Transport)
	if !ok || transport == watched || transport.Proxy == nil {
		return
	}
	proxy := transport.Proxy
	watched, transport.Proxy = transport, func(request *http.Request) (*url.URL, error) {
		for g := range guards.Range {
			if err := g.(*guard).notice(request); err != nil {
				return nil, err
			}
		}
		return proxy(request)
	}
}

// guardKey finds a run's guard in its context.
type guardKey struct{}

// notice takes note of a request that passed the default transport. One that is
// surely this run's is refused; any other only raises a doubt.
func (g *guard) notice(request *http.Request) error {
	owner := request.Context().Value(guardKey{})
	if owner == g {
		return g.refuseOutside(request)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if owner == nil && !g.isProvider(request) {
		g.doubt = "something in this process sent a request to " + request.URL.Host +
			", and relay cannot tell whether it was the path"
	}
	return nil
}
