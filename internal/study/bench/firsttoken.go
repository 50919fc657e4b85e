package bench

import (
	"net/http"
	"sort"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/wire"
)

// A tokenWatch notes when each piece of a run's first reply arrives. The first
// byte will not do: providers open with comments, or a chunk that holds only the role.
type tokenWatch struct {
	provider.Provider
	used     atomic.Bool
	arrivals []arrival
}

// An arrival says that the reply's first size bytes had come after some time.
type arrival struct {
	size  int
	after time.Duration
}

func (t *tokenWatch) Answer(request provider.Incoming) provider.Reply {
	began, first := time.Now(), !t.used.Swap(true)
	reply := t.Provider.Answer(request)
	if send := reply.Send; first {
		reply.Send = func(w http.ResponseWriter) wire.Break {
			return send(&watchedWriter{ResponseWriter: w, watch: t, began: began})
		}
	}
	return reply
}

// firstToken takes the first reply once the run is over, and returns milliseconds, or nil if it is no stream.
func (t *tokenWatch) firstToken(api wire.API, body string) *float64 {
	sent := api.Info().Bytes([]byte(body))
	first := sort.Search(len(t.arrivals), func(i int) bool {
		said := wire.ReadReply(api, http.StatusOK, sent[:min(t.arrivals[i].size, len(sent))], "")
		return said.Text != "" || said.Reasoning != "" || len(said.Calls) > 0
	})
	if first == len(t.arrivals) || !wire.IsStream([]byte(body)) {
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

func (w *watchedWriter) Write(data []byte) (int, error) {
	w.size += len(data)
	w.watch.arrivals = append(w.watch.arrivals, arrival{w.size, time.Since(w.began)})
	return w.ResponseWriter.Write(data)
}
