package recording

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A Recorder saves the exchanges that pass it, after each one.
type Recorder struct {
	// Next answers the requests.
	Next provider.Provider
	File string
	// Provider is as in Recording. Key, and each request's own, are kept out of the file.
	Provider, Key string
	// Secrets are kept out of it too, such as the values of the user's own headers.
	Secrets []string
	// Report gets the outcome of each save, and the number of exchanges in the file.
	Report func(saved int, err error)

	arrivals atomic.Int64
	store    wire.Store

	mu sync.Mutex
	// order holds the arrival number of each exchange: a later request may well end first.
	order     []int64
	exchanges []Exchange
	saved     int
	err       error
}

func (r *Recorder) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	arrival := r.arrivals.Add(1)
	tap.New(r.Next, tap.Options{Store: &r.store, Notify: func(_ int, seen wire.Exchange) {
		keys := append([]string{r.Key}, r.Secrets...)
		for _, api := range apis.All { // a request may carry a key in each one's way
			own, _ := api.Key(request.Header)
			keys = append(keys, own)
		}
		r.add(arrival, fromWire(seen.Exchange, keys))
	}}).ServeHTTP(w, request)
}

func (r *Recorder) add(arrival int64, exchange Exchange) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if errors.Is(r.err, errFull) {
		return
	}
	at, _ := slices.BinarySearch(r.order, arrival)
	r.order, r.exchanges = slices.Insert(r.order, at, arrival), slices.Insert(r.exchanges, at, exchange)
	if r.err = (&Recording{Provider: r.Provider, Exchanges: r.exchanges}).Save(r.File); r.err == nil {
		r.saved = len(r.exchanges)
	}
	r.Report(r.saved, r.err)
}

// Err waits for a save in progress, and says whether the file lacks any of the traffic.
func (r *Recorder) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err != nil {
		return fmt.Errorf("only %d exchanges were saved: %w", r.saved, r.err)
	}
	return nil
}
