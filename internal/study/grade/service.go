package grade

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/loopback"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A fixedStub stays at one address, for an agent that is a running service. It serves one question at a time,
// and refuses the requests that the service still sends for an earlier one.
type fixedStub struct {
	*station
	refused chan struct{}

	mu      sync.Mutex
	current question
	// sessions holds those of every question so far.
	sessions []string
}

// A question is one start of the command. Its marker ends the ids of its calls.
type question struct {
	handler         http.Handler
	marker, session string
}

// CheckListen refuses an address at which the stub must not stay.
func CheckListen(address string) error {
	_, port, err := net.SplitHostPort(address)
	if number, _ := strconv.Atoi(port); err != nil || number < 1 || !loopback.IsHost(address) {
		return fmt.Errorf("--listen takes a loopback address and a port, such as 127.0.0.1:8099, not %.80q", address)
	}
	return nil
}

func listenAt(address string, c *confinement) (s *fixedStub, err error) {
	s = &fixedStub{refused: make(chan struct{}, 1)}
	if s.station, err = c.serve(address, s); err != nil {
		return nil, fmt.Errorf("%w. --listen is where relay's stub will be, not the service: choose a free port", err)
	}
	return s, nil
}

func (s *fixedStub) mount(q question) (unmount func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current, s.sessions = q, append(s.sessions, q.session)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.current = question{}
		select {
		case <-s.refused: // that was of an earlier question
		default:
		}
	}
}

func (s *fixedStub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	q, sessions := s.current, s.sessions
	s.mu.Unlock()
	late := q.handler == nil
	if api := apis.Of(r); api != nil && !late {
		body, _ := io.ReadAll(io.LimitReader(r.Body, limit.Request+1)) // the tap refuses what is cut or too large
		r.Body = io.NopCloser(bytes.NewReader(body))
		late = q.isEarlier(new(wire.Store).Parse(api, api.Info().RouteOf(r.URL), body), sessions)
	}
	if !late {
		q.handler.ServeHTTP(w, r)
		return
	}
	// No client should repeat a 400.
	http.Error(w, "relay has gone on to another scenario", http.StatusBadRequest)
	select {
	case s.refused <- struct{}{}:
	default:
	}
}

var anyMarker = regexp.MustCompile(markerStart + `[0-9a-f]{8}`)

// isEarlier reports whether a request answers another question's call, or names another's session and not this one's.
func (q question) isEarlier(request *wire.Request, sessions []string) bool {
	if last := len(request.Items) - 1; last >= 0 && request.Items[last].Kind == wire.Result {
		if marker := anyMarker.FindString(request.Items[last].Call.ID); marker != "" {
			return marker != q.marker
		}
	}
	asked := request.TextOf(wire.User)
	return !strings.Contains(asked, q.session) && slices.ContainsFunc(sessions, func(session string) bool {
		return strings.Contains(asked, session)
	})
}

// The waits of settle: longer than the SDKs' longest pause between retries,
// and long enough for a request that follows at once.
const longestBackoff, quietTime = 10 * time.Second, 300 * time.Millisecond

// settle waits for the service to give up a question that the command left unfinished. A retry of its first request
// would look just like the next question.
func (s *fixedStub) settle(ctx context.Context, t *attempt) {
	if s == nil || !t.leftUnfinished() {
		return
	}
	ctx, stop := context.WithTimeout(ctx, 2*longestBackoff)
	defer stop()
	for wait := longestBackoff; ; wait = quietTime {
		select {
		case <-s.refused:
		case <-time.After(wait):
			return
		case <-ctx.Done():
			return
		}
	}
}

// leftUnfinished reports whether the command ended while the model's last reply was open,
// or long after one that was no answer.
func (t *attempt) leftUnfinished() bool {
	const reactionMS = 400
	if len(t.Exchanges) == 0 {
		return t.stopped
	}
	last := t.last()
	answered := last.Said.Failure == nil && len(last.Said.Calls) == 0 && last.Said.Text != "" || t.waiting() != nil
	return t.stopped || !answered && (t.endMS-last.EndMS > reactionMS || last.Failed(record.Stalled))
}

// askedTwice reports whether a request came again although its reply had not failed, as a late one may make it seem.
func (t *attempt) askedTwice() bool {
	for i, e := range t.Exchanges {
		if i > 0 && (e.Step == wire.Retry || e.Step == wire.Restart) && t.Exchanges[i-1].Said.Failure == nil {
			return true
		}
	}
	return false
}
