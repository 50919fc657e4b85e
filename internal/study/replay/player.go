package replay

import (
	"io"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
)

// A player is the provider of one run. A request that repeats the last one
// gets the same reply, and any other the next; after the last, the stub answers.
type player struct {
	turns    []recording.Turn
	supplied atomic.Bool

	mu   sync.Mutex
	last *chat.Request
	at   int
}

func (p *player) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, body, ok := stub.Accept(w, r)
	if !ok {
		return
	}
	if at := p.advance(request); at < len(p.turns) {
		send(w, r, p.turns[at])
		return
	}
	p.supplied.Store(true)
	(&stub.Play{Answer: "The recording ends here."}).Reply(w, r, request, body, 0)
}

func (p *player) advance(request *chat.Request) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.last != nil && !request.Repeats(p.last) {
		p.at++
	}
	p.last = request
	return p.at
}

func send(w http.ResponseWriter, r *http.Request, turn recording.Turn) {
	if taker, ok := w.(record.TruthTaker); ok {
		taker.TakeTruth(turn.Said)
	}
	if turn.Status != 0 {
		w.Header()["Content-Type"] = nil // or net/http would guess one
		if turn.ContentType != "" {
			w.Header().Set("Content-Type", turn.ContentType)
		}
		w.WriteHeader(turn.Status)
		_, _ = io.WriteString(w, turn.Reply)
	}
	if turn.Ending == "" {
		return
	}
	if turn.Status != 0 {
		_ = http.NewResponseController(w).Flush()
	}
	if turn.Ending == recording.Stalled {
		<-r.Context().Done()
	}
	panic(http.ErrAbortHandler)
}
