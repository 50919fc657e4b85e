package recording

import (
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/endpoint"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/wire"
)

// A Recorder hands on each exchange that passes it, as it ends and without any secret.
type Recorder struct {
	// Next answers the requests.
	Next provider.Provider
	// Secrets are hidden, besides those in each request's own headers and query.
	Secrets secret.Set
	// Keep gets one exchange at a time, with the place of its request among all, from 1.
	// A later request may well end first.
	Keep func(arrival int, exchange Exchange)

	arrivals atomic.Int64
	store    wire.Store
	keeping  sync.Mutex
}

func (r *Recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if !endpoint.Asks(request) {
		r.Next.ServeHTTP(w, request)
		return
	}
	var arrival int
	tap.New(r.Next, tap.Options{
		Store:  &r.store,
		Arrive: func() { arrival = int(r.arrivals.Add(1)) },
		Notify: func(_ int, seen wire.Exchange) {
			// Taken first, so that the exchange is kept before any that follows from it.
			r.keeping.Lock()
			defer r.keeping.Unlock()
			r.Keep(arrival, fromWire(seen.Exchange, r.Secrets.With(secret.Of(endpoint.SecretsOf(request)...))))
		},
	}).ServeHTTP(w, request)
}
