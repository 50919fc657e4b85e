package bench

import (
	"net/http"
	"sort"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/reply"
)

// A tokenWatch notes when each piece of a run's first reply arrives. The first
// byte will not do: providers open with comments, or a chunk that holds only the role.
type tokenWatch struct {
	provider http.Handler
	used     atomic.Bool
	arrivals []arrival
}

// An arrival says that the reply's first size bytes had come after some time.
type arrival struct {
	size  int
	after time.Duration
}

func (t *tokenWatch) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost && !t.used.Swap(true) {
		w = &watchedWriter{ResponseWriter: w, watch: t, began: time.Now()}
	}
	t.provider.ServeHTTP(w, r)
}

// firstToken takes the first reply once the run is over, and returns milliseconds, or nil if it is no stream.
func (t *tokenWatch) firstToken(body string) *float64 {
	first := sort.Search(len(t.arrivals), func(i int) bool {
		said := reply.Read(http.StatusOK, []byte(body[:min(t.arrivals[i].size, len(body))]))
		return said.Text != "" || said.Reasoning != "" || len(said.Calls) > 0
	})
	if first == len(t.arrivals) || !reply.IsStream([]byte(body)) {
		return nil
	}
	return new(t.arrivals[first].after.Seconds() * 1e3)
}

type watchedWriter struct {
	http.ResponseWriter
	watch *tokenWatch
	began time.Time
	size  int
}

func (w *watchedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *watchedWriter) TakeTruth(said record.Said) {
	if taker, ok := w.ResponseWriter.(record.TruthTaker); ok {
		taker.TakeTruth(said)
	}
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	w.size += len(data)
	w.watch.arrivals = append(w.watch.arrivals, arrival{w.size, time.Since(w.began)})
	return w.ResponseWriter.Write(data)
}
