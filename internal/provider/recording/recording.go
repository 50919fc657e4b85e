// Package recording saves chat-completions traffic, and reads it back from
// relay's own files, raw reply bodies, and go-vcr, Ruby VCR and vcrpy cassettes.
//
//	r, err := recording.Read("bug.sse", data, recording.Options{})
//	for _, conversation := range r.Conversations() { … }
package recording

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/reply"
)

// MaxExchanges is the most exchanges that one file may hold.
const MaxExchanges = 10_000

// A Recording is the traffic in one file, in the order in which the requests were sent.
type Recording struct {
	// Kind names the sort of file that it was read from.
	Kind string
	// Provider is the base URL that answered, if known.
	Provider  string
	Exchanges []Exchange
	// Notes say what was left out or changed in reading the file.
	Notes []string
}

// An Exchange is one request and its reply, byte for byte.
type Exchange struct {
	// Run names the run that it belongs to, if known.
	Run string
	// Request is empty if it was not recorded.
	Request string
	// Status is 0 if no reply began.
	Status      int
	ContentType string
	Reply       string
	Ending      Ending
}

// An Ending says how a reply ended, if not by the server's closing it in good order.
type Ending string

// The endings.
const (
	Broken  Ending = "broken"  // the connection broke
	Stalled Ending = "stalled" // the reply was still open when the client left
)

// Said is what the reply means.
func (e Exchange) Said() record.Said {
	var said record.Said
	if e.Status != 0 {
		said = reply.Read(e.Status, []byte(e.Reply))
	}
	if e.Status != 0 && (said.Failure == nil || said.Failure.Kind != record.Cut) {
		return said
	}
	switch e.Ending {
	case Broken:
		said.Failure = &record.Failure{Kind: record.Cut, Message: tap.BrokenMessage}
	case Stalled:
		said.Failure = &record.Failure{Kind: record.Stalled, Message: "the reply never ended"}
	}
	return said
}

// FromComparison returns the traffic of every run, without any of the keys.
func FromComparison(c record.Comparison, keys ...string) *Recording {
	r := &Recording{Provider: c.Provider}
	for _, run := range c.Runs {
		for _, seen := range run.Wire {
			exchange := fromWire(seen, keys)
			exchange.Run = run.Task + " on " + run.Path
			r.Exchanges = append(r.Exchanges, exchange)
		}
	}
	return r
}

func fromWire(seen record.Exchange, keys []string) Exchange {
	e := Exchange{Request: seen.Request, Status: seen.Status, ContentType: seen.ContentType, Reply: seen.Reply}
	for _, key := range keys {
		key = strings.TrimPrefix(strings.TrimSpace(key), "Bearer ")
		e.Request, e.Reply = tap.Scrub(key, e.Request), tap.Scrub(key, e.Reply)
	}
	switch failure := seen.Said.Failure; {
	case failure != nil && failure.Kind == record.Stalled, e.Status == 0:
		e.Ending = Stalled
	case failure != nil && failure.Message == tap.BrokenMessage:
		e.Ending = Broken
	}
	return e
}

func (r *Recording) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

func checkStatus(status int) error {
	if status < 200 || status > 599 {
		return fmt.Errorf("%d is not the HTTP status of a reply, which is from 200 to 599", status)
	}
	return nil
}

// guessType labels a body that came with no label.
func guessType(body string) string {
	switch start := strings.TrimSpace(body); {
	case reply.IsStream([]byte(body)):
		return "text/event-stream"
	case strings.HasPrefix(start, "{"), strings.HasPrefix(start, "["):
		return "application/json"
	case strings.HasPrefix(start, "<"):
		return "text/html"
	}
	return "text/plain"
}
