// Package recording saves traffic, and reads it back from
// relay's own files, raw reply bodies, and the files of other recorders.
//
//	r, err := recording.Read("bug.sse", data, recording.Options{})
//	for _, conversation := range r.Conversations() { … }
package recording

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/provider/account"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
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
	// Unchecked, if set, says what a file of its kind does not show. Such a file has no bytes of replies.
	Unchecked string

	// ownFields holds, as JSON members, what the user added to a file.
	// They are read only with keepsOwnFields, to be written back.
	ownFields      string
	keepsOwnFields bool
	// folder is where its file lies, or "".
	folder string
	// sorted is what [Recording.Conversations] has returned.
	sorted []*Conversation
}

// HasBytes reports whether the replies are known by their bytes, and not only by what they said.
func (r *Recording) HasBytes() bool { return r.Unchecked == "" }

// HasReplies is false for one request alone.
func (r *Recording) HasReplies() bool { return len(r.Exchanges) != 1 || !r.Exchanges[0].Lone }

// An Exchange is one request and its reply, byte for byte.
type Exchange struct {
	// Run names the run that it belongs to, if known.
	Run string
	// API is the one that it was sent in. Nil means the default.
	API wire.API
	// Route is as in [record.Exchange], and so is Reply.
	Route string
	// Request is empty if it was not recorded.
	Request string
	// Status is 0 if no reply began.
	Status      int
	ContentType string
	Reply       string
	Break       wire.Break
	// Lone is true for a request that was saved without its reply. Told, if set, stands in for the bytes of both.
	Lone bool
	Told *account.Exchange
	Seen account.Seen

	ownFields string
}

// Read says what the request and the reply mean. The store, which may be nil, holds what the request refers to.
func (e Exchange) Read(store *wire.Store) wire.Exchange {
	api := cmp.Or(e.API, apis.Default)
	if e.Told != nil {
		return e.Told.Read(api)
	}
	seen := record.Exchange{
		API: api.Info().Name, Route: e.Route, Request: e.Request, Status: e.Status, ContentType: e.ContentType,
		Reply: e.Reply,
	}
	seen.Said = wire.ReadReply(api, e.Status, []byte(e.Reply), e.Break)
	return wire.Exchange{Exchange: seen, Asked: store.Parse(api, e.Route, []byte(e.Request)), Break: e.Break}
}

// FromComparison returns the traffic of every run. The lab has taken the secrets out.
func FromComparison(c record.Comparison) *Recording {
	r := &Recording{Provider: c.Provider}
	for _, run := range c.Runs {
		for _, seen := range run.Wire {
			exchange := fromWire(seen, nil)
			exchange.Run = run.Task + " on " + run.Path
			if exchange.API != apis.Default {
				exchange.Run += ", " + seen.API
			}
			r.Exchanges = append(r.Exchanges, exchange)
		}
	}
	return r
}

func fromWire(seen record.Exchange, secrets secret.Set) Exchange {
	// A stream spreads a URL over its chunks, so its password is looked for in what they mean.
	secrets = secrets.WithURLsIn(seen.Request, seen.Reply, seen.Said.Text, seen.Said.Reasoning)
	for _, call := range seen.Said.Calls {
		secrets = secrets.WithURLsIn(call.Arguments)
	}
	e := Exchange{
		Request: secrets.Hide(seen.Request), Status: seen.Status, ContentType: secrets.Hide(seen.ContentType),
		Reply: secrets.Hide(seen.Reply), Route: secrets.Hide(seen.Route),
	}
	e.API, _ = apis.Named(seen.API) // the tap has named it
	switch failure := seen.Said.Failure; {
	case failure != nil && failure.Kind == record.Stalled, e.Status == 0:
		e.Break = wire.Stall
	case failure != nil && failure.Broken:
		e.Break = wire.Reset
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
func guessType(api wire.API, body string) string {
	switch start := strings.TrimSpace(body); {
	case wire.IsStream([]byte(body)):
		return api.Info().StreamType()
	case strings.HasPrefix(start, "{"), strings.HasPrefix(start, "["):
		return "application/json"
	case strings.HasPrefix(start, "<"):
		return "text/html"
	}
	return "text/plain"
}
