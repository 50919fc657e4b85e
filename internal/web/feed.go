package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/relay/relay/internal/record"
)

const jsonLines = "application/x-ndjson"

func asked(r *http.Request, name string) bool {
	value := r.URL.Query().Get(name)
	on, _ := strconv.ParseBool(value)
	return on || value == "" && r.URL.Query().Has(name)
}

// wantsDetached reports whether the work is to go on as a job, while the reply gives only its id.
func wantsDetached(r *http.Request) bool { return asked(r, "detach") }

func wantsHTML(r *http.Request) bool { return asked(r, "html") || wantsDetached(r) }

func wantsSteps(r *http.Request) bool {
	return asked(r, "steps") || strings.Contains(r.Header.Get("Accept"), jsonLines)
}

// A feed is a reply that is sent a line of JSON at a time.
type feed struct{ w http.ResponseWriter }

func startFeed(w http.ResponseWriter) feed {
	w.Header().Set("Content-Type", jsonLines)
	_ = http.NewResponseController(w).Flush()
	return feed{w}
}

// send ignores a failed write, which ends the request's context and so its work.
func (f feed) send(line object) {
	line["format"] = record.Format
	connection := http.NewResponseController(f.w)
	_ = connection.SetWriteDeadline(time.Now().Add(sendTime))
	_ = json.NewEncoder(f.w).Encode(line)
	_ = connection.Flush()
	_ = connection.SetWriteDeadline(time.Time{})
}

// fail ends the feed. If the work was cancelled and the client still reads, that was another's doing.
func (f feed) fail(err error) {
	if errors.Is(err, context.Canceled) {
		err = errors.New("it was cancelled, or relay serve was stopped")
	}
	f.send(object{"error": err.Error()})
}

// relayNews runs work, and hands what it reports to tell, in order and in batches.
// Reporting never waits, so a slow client is no part of a run's time.
func relayNews[T any](work func(report func(T)), tell func([]T)) {
	var (
		mu      sync.Mutex
		pending []T
		arrived = make(chan struct{}, 1)
		ended   = make(chan struct{})
	)
	go func() {
		defer close(ended)
		work(func(news T) {
			mu.Lock()
			pending = append(pending, news)
			mu.Unlock()
			select {
			case arrived <- struct{}{}:
			default:
			}
		})
	}()
	for working := true; working; {
		select {
		case <-arrived:
		case <-ended:
		}
		// The pause gathers a batch, and keeps the telling from competing with a short run.
		select {
		case <-time.After(50 * time.Millisecond):
		case <-ended:
			working = false
		}
		mu.Lock()
		batch := pending
		pending = nil
		mu.Unlock()
		if len(batch) > 0 {
			tell(batch)
		}
	}
}
