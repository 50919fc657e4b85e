// Package tap stands between a path and its provider. It records both
// directions as they pass, changes nothing, and alone holds the API key.
package tap

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/reply"
)

// A Tap records the chat-completions traffic of one run.
type Tap struct {
	provider http.Handler
	notify   func(turn int, exchange record.Exchange)
	began    time.Time
	closed   context.Context
	close    context.CancelFunc
	serving  sync.WaitGroup

	mu        sync.Mutex
	exchanges []record.Exchange
	others    []string
}

// New returns a tap in front of provider. Notify, if not nil, gets each exchange as it ends.
func New(provider http.Handler, notify func(turn int, exchange record.Exchange)) *Tap {
	closed, cancel := context.WithCancel(context.Background())
	return &Tap{provider: provider, notify: notify, began: time.Now(), closed: closed, close: cancel}
}

// Now is the run's clock, in milliseconds.
func (t *Tap) Now() float64 { return float64(time.Since(t.began).Microseconds()) / 1000 }

// Turn is the number of requests so far.
func (t *Tap) Turn() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.exchanges)
}

// Others lists the requests that were not chat completions, as "METHOD /path".
func (t *Tap) Others() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.others[:len(t.others):len(t.others)]
}

// Close ends any open request, and returns all that passed.
func (t *Tap) Close() []record.Exchange {
	t.mu.Lock()
	t.close()
	t.mu.Unlock()
	t.serving.Wait()
	return t.exchanges
}

func (t *Tap) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	isChat := r.Method == http.MethodPost && strings.HasSuffix(strings.TrimRight(r.URL.Path, "/"), "/chat/completions")
	turn, open := t.admit(r, isChat)
	if !open {
		http.Error(w, "this run has ended", http.StatusGone)
		return
	}
	defer t.serving.Done()
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer t.onClose(func() {
		cancel()
		// A client that has stopped reading or sending must not hold the run open.
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(100 * time.Millisecond))
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(100 * time.Millisecond))
	})()
	r = r.WithContext(ctx)
	if isChat {
		t.record(w, r, turn)
	} else {
		t.provider.ServeHTTP(w, r)
	}
}

// onClose runs interrupt if the tap closes before the returned function is called.
func (t *Tap) onClose(interrupt func()) (stop func()) {
	done := make(chan struct{})
	cancel := context.AfterFunc(t.closed, func() { defer close(done); interrupt() })
	return func() {
		if !cancel() {
			<-done
			// The connection now has a deadline, so it must not serve another run.
			panic(http.ErrAbortHandler)
		}
	}
}

func (t *Tap) admit(r *http.Request, isChat bool) (turn int, open bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed.Err() != nil {
		return 0, false
	}
	t.serving.Add(1)
	if isChat {
		t.exchanges = append(t.exchanges, record.Exchange{})
	} else if len(t.others) < 100 {
		t.others = append(t.others, r.Method+" "+r.URL.Path)
	}
	return len(t.exchanges), true
}

func (t *Tap) record(w http.ResponseWriter, r *http.Request, turn int) {
	copier := &copier{ResponseWriter: w, now: t.Now}
	copier.exchange.StartMS = t.Now()
	body := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 1<<20)+bytes.MinRead))
	_, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, limit.Request))
	copier.exchange.Request = body.String()
	// Deferred, because a provider breaks a connection by panicking.
	defer func() {
		exchange := copier.finish(r.Context().Err() != nil)
		t.mu.Lock()
		t.exchanges[turn-1] = exchange
		t.mu.Unlock()
		if t.notify != nil {
			t.notify(turn, exchange)
		}
	}()
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		copier.exchange.Request = ""
		http.Error(copier, "relay: the request is larger than "+limit.Size(limit.Request), http.StatusRequestEntityTooLarge)
		return
	}
	r.Body = io.NopCloser(body)
	t.provider.ServeHTTP(copier, r)
}

// A copier keeps a copy of what is written through it.
type copier struct {
	http.ResponseWriter
	now      func() float64
	exchange record.Exchange
	body     bytes.Buffer
	truth    *record.Said
}

func (c *copier) TakeTruth(said record.Said) { c.truth = &said }

func (c *copier) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c *copier) WriteHeader(status int) {
	c.exchange.Status, c.exchange.ContentType = status, c.Header().Get("Content-Type")
	c.ResponseWriter.WriteHeader(status)
}

func (c *copier) Write(data []byte) (int, error) {
	if c.exchange.Status == 0 {
		c.WriteHeader(http.StatusOK)
	}
	if c.body.Len() == 0 {
		c.exchange.FirstByteMS = c.now()
	}
	if c.body.Len()+len(data) > limit.Reply {
		c.body.Truncate(min(c.body.Len(), 4<<10))
		c.TakeTruth(record.Said{Failure: &record.Failure{
			Kind: record.OverLimit, Message: "the reply is larger than " + limit.Size(limit.Reply),
		}})
		panic(http.ErrAbortHandler)
	}
	c.body.Write(data)
	return c.ResponseWriter.Write(data)
}

func (c *copier) finish(abandoned bool) record.Exchange {
	exchange := c.exchange
	exchange.EndMS, exchange.Reply = c.now(), c.body.String()
	switch {
	case c.truth != nil:
		exchange.Said = *c.truth
	case exchange.Status == 0:
		exchange.Said.Failure = &record.Failure{Kind: record.Stalled, Message: "no reply came"}
	default:
		exchange.Said = reply.Read(exchange.Status, c.body.Bytes())
		if failure := exchange.Said.Failure; abandoned && failure != nil && failure.Kind == record.Cut {
			failure.Kind, failure.Message = record.Stalled, "the reply had not ended when the path left"
		}
	}
	return exchange
}
