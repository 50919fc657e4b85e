// Package tap stands between a path and its provider. It reads each request once, says where it
// stands in the conversation, records both directions as they pass, and changes nothing.
package tap

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A Tap records the traffic of one run.
type Tap struct {
	provider provider.Provider
	options  Options
	began    time.Time
	closed   context.Context
	close    context.CancelFunc
	serving  sync.WaitGroup

	mu        sync.Mutex
	tree      wire.Tree
	exchanges []wire.Exchange
	others    []string
	// live is true once a reply's meaning was known only after it had been sent.
	live bool
}

// Options may all be left out.
type Options struct {
	// Arrive is called as each request to the model arrives, in their order.
	Arrive func()
	// Notify gets each exchange as it ends. Turns are numbered from 1.
	Notify func(turn int, exchange wire.Exchange)
	// IsAside, ThreadOf and Branches are as in [wire.Tree].
	IsAside  func(*wire.Request, wire.Place) bool
	ThreadOf func(*wire.Request) string
	Branches bool
	// Earlier holds what another tap saw of the same prompt, before a pause. This one goes on from there.
	Earlier []wire.Exchange
	// Began, if set, is when its clock started, so that several taps can share one.
	Began time.Time
	// Store, if set, is shared with other taps that see parts of the same conversations.
	Store *wire.Store
	// Traffic, if set, counts the bytes of a run, and may be shared likewise.
	// Past [limit.Traffic], requests are refused.
	Traffic *atomic.Int64
	// DropRequests has [wire.Exchange.DropRequest] called on each exchange as it ends.
	DropRequests bool
}

// New returns a tap in front of p.
func New(p provider.Provider, options Options) *Tap {
	closed, cancel := context.WithCancel(context.Background())
	options.Store = cmp.Or(options.Store, &wire.Store{})
	t := &Tap{
		provider: p, options: options, began: cmp.Or(options.Began, time.Now()), closed: closed, close: cancel,
		exchanges: slices.Clone(options.Earlier),
	}
	t.followAgain()
	return t
}

// Now is the run's clock, in milliseconds.
func (t *Tap) Now() float64 { return float64(time.Since(t.began).Microseconds()) / 1000 }

// Turn is the number of requests to the model so far.
func (t *Tap) Turn() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.exchanges)
}

// Others lists the requests that were not to the model, as "METHOD /path".
func (t *Tap) Others() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.others)
}

// Close ends any open request, and returns all that passed.
func (t *Tap) Close() []wire.Exchange {
	t.mu.Lock()
	t.close()
	t.mu.Unlock()
	t.serving.Wait()
	if t.live || !t.inOrder() {
		t.followAgain()
	}
	return t.exchanges
}

// inOrder reports whether the requests were read in the order of their arrival. Those that overlap may not be.
func (t *Tap) inOrder() bool {
	for i, exchange := range t.exchanges {
		if exchange.Parent > i {
			return false
		}
	}
	return true
}

// followAgain places the requests in the order of their arrival. Those to a live
// provider are read beside the traffic, so a quick agent's next one may have come first.
func (t *Tap) followAgain() {
	o := t.options
	t.tree = wire.Tree{OnePrompt: true, IsAside: o.IsAside, ThreadOf: o.ThreadOf, Branches: o.Branches}
	for i, exchange := range t.exchanges {
		if len(exchange.Asked.Unresolved) > 0 {
			exchange.Asked = t.options.Store.Parse(exchange.Asked.API, exchange.Asked.Route, exchange.Asked.Body)
			t.options.Store.Keep(exchange.Asked, []byte(exchange.Reply))
		}
		t.exchanges[i].Asked, t.exchanges[i].Place = exchange.Asked, t.tree.Add(i+1, exchange.Asked)
		t.tree.Replied(i+1, exchange.Said)
	}
}

func (t *Tap) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api := apis.Of(r)
	turn, open := t.admit(r, api)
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
	if api != nil {
		provider.Abort(t.record(w, r.WithContext(ctx), api, turn))
	} else {
		provider.ServeOther(t.provider, w, r.WithContext(ctx), t.options.Store)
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

func (t *Tap) admit(r *http.Request, api wire.API) (turn int, open bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed.Err() != nil {
		return 0, false
	}
	t.serving.Add(1)
	if api != nil {
		t.exchanges = append(t.exchanges, wire.Exchange{})
		if t.options.Arrive != nil {
			t.options.Arrive()
		}
	} else if len(t.others) < 100 {
		t.others = append(t.others, r.Method+" "+r.URL.Path)
	}
	return len(t.exchanges), true
}

// record passes one request on and its reply back, and returns how the connection is to end.
func (t *Tap) record(w http.ResponseWriter, r *http.Request, api wire.API, turn int) (end wire.Break) {
	defer func() {
		if cause := recover(); cause != nil {
			end = t.spoil(turn, api, cause)
		}
	}()
	out := &copier{ResponseWriter: w, now: t.Now}
	out.seen.API, out.seen.StartMS = api.Info().Name, t.Now()
	in, reply := provider.Receive(limited{t.provider, t.options.Traffic}, w, r, api, t.options.Store,
		func(request *wire.Request) wire.Place { return t.follow(turn, request) })
	if reply.Said != nil {
		in.Read()
		t.replied(turn, *reply.Said) // the next request may arrive before Send has returned
	}
	end = reply.Send(out)
	request := in.Read()
	exchange := wire.Exchange{
		Exchange: out.seen, Asked: request.Request, Place: request.Place, Break: end, Host: r.Host,
		ShouldRetry: wire.ShouldRetry(w.Header()),
	}
	// Requests are most of a run's memory, and nothing changes a body once it has arrived.
	exchange.Request = unsafe.String(unsafe.SliceData(request.Body), len(request.Body))
	exchange.Route, exchange.Reply, exchange.EndMS = request.Route, string(api.Info().Text(out.body.Bytes())), t.Now()
	exchange.RetryAfterMS = api.Info().WaitMS(w.Header(), exchange.Status, out.body.Bytes())
	switch {
	case out.tooLarge:
		exchange.Said.Failure = &record.Failure{Kind: record.OverLimit, Message: errTooLarge.Error(), Broken: true}
		end, exchange.Break = wire.Reset, wire.Reset
	case reply.Said != nil:
		exchange.Said = *reply.Said
	default:
		exchange.Said = wire.ReadReply(api, exchange.Status, out.body.Bytes(), end)
		t.options.Store.Keep(request.Request, out.body.Bytes())
	}
	if t.options.Traffic != nil {
		t.options.Traffic.Add(int64(max(len(request.Body), request.HistorySize()) + len(exchange.Reply)))
		exchange.Said.Failure = cmp.Or(tooDeep(exchange), exchange.Said.Failure)
	}

	t.keep(turn, exchange, reply.Said == nil)
	return end
}

func (t *Tap) keep(turn int, exchange wire.Exchange, live bool) {
	t.replied(turn, exchange.Said)
	t.mu.Lock()
	if t.options.DropRequests {
		exchange.DropRequest()
	}
	t.exchanges[turn-1], t.live = exchange, t.live || live
	t.mu.Unlock()
	if t.options.Notify != nil {
		t.options.Notify(turn, exchange)
	}
}

// spoil records a panic of the provider's as the failure of one exchange, so that no other run suffers.
func (t *Tap) spoil(turn int, api wire.API, cause any) wire.Break {
	spoiled := wire.Exchange{Asked: &wire.Request{API: api}, Place: wire.Place{Step: wire.First, Due: 1}}
	spoiled.API, spoiled.StartMS, spoiled.EndMS, spoiled.Break = api.Info().Name, t.Now(), t.Now(), wire.Reset
	spoiled.Said.Failure = &record.Failure{Kind: record.OwnBug, Message: fmt.Sprint("panic: ", cause), Broken: true}
	t.keep(turn, spoiled, false)
	return wire.Reset
}

func (t *Tap) follow(turn int, request *wire.Request) wire.Place {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.tree.Add(turn, request)
}

func (t *Tap) replied(turn int, said record.Said) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tree.Replied(turn, said)
}

var errTooLarge = errors.New("the reply is larger than " + limit.Size(limit.Reply))

// A copier keeps a copy of what is written through it.
type copier struct {
	http.ResponseWriter
	now      func() float64
	seen     record.Exchange
	body     bytes.Buffer
	tooLarge bool
}

func (c *copier) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (c *copier) WriteHeader(status int) {
	c.seen.Status, c.seen.ContentType = status, c.Header().Get("Content-Type")
	c.ResponseWriter.WriteHeader(status)
}

func (c *copier) Write(data []byte) (int, error) {
	if c.seen.Status == 0 {
		c.WriteHeader(http.StatusOK)
	}
	if c.body.Len() == 0 {
		c.seen.FirstByteMS = c.now()
	}
	if c.body.Len()+len(data) > limit.Reply {
		c.body.Truncate(min(c.body.Len(), 4<<10))
		c.tooLarge = true
		return 0, errTooLarge
	}
	c.body.Write(data)
	return c.ResponseWriter.Write(data)
}
