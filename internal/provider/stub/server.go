package stub

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
)

// Model is the name of the stub's model. It answers to any other, too.
const Model = "stub"

// Handler serves any number of conversations at once and remembers nothing:
// each request shows where its conversation stands. Choose picks its play.
func Handler(choose func(*chat.Request) *Play) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if request, body, ok := Accept(w, r); ok {
			play := choose(request)
			play.Reply(w, r, request, body, play.locate(request))
		}
	})
}

// Reply answers an accepted request with the play's turn, from 0.
func (p *Play) Reply(w http.ResponseWriter, r *http.Request, request *chat.Request, body []byte, turn int) {
	deliver(p.compose(request, body, turn), w, r, nil)
}

// A Session plays one conversation to one agent. A request that repeats the
// last one gets the same turn; any other gets the next.
type Session struct {
	Play Play
	// Stalled, if set, is called when a stall has begun.
	Stalled func()
	// Ignore, if set, picks requests that are no part of the conversation. They get a plain reply.
	Ignore func(*chat.Request) bool

	mu      sync.Mutex
	last    *chat.Request
	turn    int
	reached bool
}

func (s *Session) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request, body, ok := Accept(w, r)
	if !ok {
		return
	}
	if s.Ignore != nil && s.Ignore(request) {
		(&Play{Answer: "OK."}).Reply(w, r, request, body, 0)
		return
	}
	s.mu.Lock()
	if s.last != nil && !request.Repeats(s.last) {
		s.turn++
	}
	s.last = request
	d := s.Play.compose(request, body, s.turn)
	s.reached = s.reached || s.Play.shows(d, body, s.turn)
	s.mu.Unlock()
	deliver(d, w, r, s.Stalled)
}

// Reached reports whether the behaviour that the play is about has met the agent.
func (s *Session) Reached() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reached
}

func deliver(d *draft, w http.ResponseWriter, r *http.Request, stalled func()) {
	if taker, ok := w.(record.TruthTaker); ok {
		taker.TakeTruth(d.truth())
	}
	d.send(r.Context(), w, stalled)
}

// Accept reads a chat-completions request. Anything else it answers itself, and reports false.
func Accept(w http.ResponseWriter, r *http.Request) (request *chat.Request, body []byte, ok bool) {
	route := strings.TrimRight(r.URL.Path, "/")
	if r.Method == http.MethodGet && strings.HasSuffix(route, "/models") {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"object":"list","data":[{"id":%q,"object":"model","created":1767225600,"owned_by":"relay"}]}`, Model)
		return nil, nil, false
	}
	if r.Method != http.MethodPost || !strings.HasSuffix(route, "/chat/completions") {
		WriteError(w, http.StatusNotFound, fmt.Sprintf("relay's stub has no %s %s: it serves POST /v1/chat/completions and GET /v1/models", r.Method, r.URL.Path))
		return nil, nil, false
	}
	buffer := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 1<<20)+bytes.MinRead))
	_, err := buffer.ReadFrom(http.MaxBytesReader(w, r.Body, limit.Request))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		WriteError(w, http.StatusRequestEntityTooLarge, "the request is larger than "+limit.Size(limit.Request))
		return nil, nil, false
	}
	if err == nil {
		request, err = chat.Parse(buffer.Bytes())
	}
	if err != nil {
		WriteError(w, http.StatusBadRequest, err.Error())
		return nil, nil, false
	}
	return request, buffer.Bytes(), true
}

// WriteError sends an error in OpenAI's envelope.
func WriteError(w http.ResponseWriter, status int, message string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"error": map[string]any{"message": message, "type": "relay_error"}})
}
