// Package wire is a conversation with a model, in no API's spelling.
//
//	request := wire.Parse(api, body)
//	place := tree.Add(1, request)
//	reply := api.Spell(request, cue)
//
// Each folder below it holds one [API]. All else in relay sees only the types here.
package wire

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// A Request is what a client sent to the model.
type Request struct {
	// API is the one that it was sent in, and Body its bytes.
	API  API
	Body []byte
	// Route is where it was posted, as [Info.RouteOf] gives it.
	Route string
	// Err says why Body could not be read. The fields below are then empty.
	Err error

	Model  string
	Stream bool
	// WantsUsage says whether the reply should count its tokens.
	WantsUsage bool
	Tools      []spec.Tool
	// OneCall is true if it rules out several calls in one reply.
	OneCall bool
	// Items is the whole history, flat. Messages is how many messages the client made of it.
	Items    []Item
	Messages int
	// History holds the same in the API's own spelling, with its references resolved, for an API that has any.
	History []json.RawMessage
	// Unresolved lists the ids that it refers to and that were not stored. Items then lacks what they stand for.
	Unresolved []string
}

// Parse reads a request. It never returns nil: one that cannot be read has its Err set.
func Parse(api API, body []byte) *Request { return ParseAt(api, "", body) }

// ParseAt is Parse for a request whose route may name its model and its mode.
func ParseAt(api API, route string, body []byte) *Request {
	return (*Store)(nil).Parse(api, route, body)
}

// HistorySize is about how much memory the history takes, with its references resolved.
// It is 0 in an API that has none.
func (r *Request) HistorySize() (size int) {
	for _, entry := range r.History {
		size += len(entry) + entryCost
	}
	return size
}

// An Item is one entry of a history.
type Item struct {
	Kind Kind
	Text string
	// Call is the whole of a [Call] item. Of a [Result], it holds the ID that is answered: see also [PairInOrder].
	Call spec.Call
	// IsError is true for a [Result] that is marked as a failure, in an API that has such a mark.
	IsError bool
	// Wrapped, if set, is a [Result] as it was sent, in an API that takes no bare text. Text and IsError were read
	// out of it, though what looks like a wrapping may be the tool's own output.
	Wrapped string
}

// A Kind says who an [Item] is from.
type Kind int

// The kinds of Item.
const (
	System Kind = iota // instructions from the agent
	User               // a prompt, or anything else that the agent sends in the user's name
	Text               // what the model said
	Call               // a call that the model made
	Result             // the answer to a call
	Served             // a tool that the provider ran itself, or its result
)

// Texts returns the text of each item of a kind.
func (r *Request) Texts(kind Kind) (texts []string) {
	for _, item := range r.Items {
		if item.Kind == kind {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// TextOf joins the text of all items of a kind, one to a line.
func (r *Request) TextOf(kind Kind) string { return strings.Join(r.Texts(kind), "\n") }

// An Exchange is a request and its reply, read.
type Exchange struct {
	record.Exchange
	Asked *Request `json:"-"`
	// Place says how Asked continues the conversation.
	Place
	Break Break `json:"break,omitempty"`
	// Host is the one that the request named, if that is known.
	Host string `json:"host,omitempty"`
	// ShouldRetry is the reply's [ShouldRetryHeader], if it has one.
	ShouldRetry *bool `json:"should_retry,omitempty"`
}

// DropRequest lets go of a request's bytes, which are most of a long conversation's memory, and keeps what they mean.
// They stay where they are evidence: if the request could not be read whole, failed, or was sent again.
func (e *Exchange) DropRequest() {
	isWhole := e.Asked.Err == nil && len(e.Asked.Unresolved) == 0
	if isWhole && e.Said.Failure == nil && e.Step != Retry && e.Step != Restart {
		e.Request, e.Asked.Body = "", nil
	}
}

// SameRecipient reports whether two requests ask one model at one provider. If not, the later is a fallback.
func (e Exchange) SameRecipient(other Exchange) bool {
	return e.Host == other.Host && e.Asked.API == other.Asked.API && e.Asked.Model == other.Asked.Model
}

// Streamed reports whether a stream was asked for. Where the request is unknown, it goes by the reply.
func (e Exchange) Streamed() bool {
	if e.Asked.Err == nil || e.Asked.Route != "" {
		return e.Asked.Stream
	}
	return IsStream([]byte(e.Reply))
}

// A Break says how a reply ended, if not by the server's closing it in good order.
type Break string

// The breaks, as recordings spell them.
const (
	Reset Break = "broken"  // the connection broke
	Stall Break = "stalled" // the reply was still open when the client left
)

// The finish reasons that relay acts on. Each API's reader gives its own in these words.
const (
	FinishStop     = "stop"
	FinishCalls    = "tool_calls"
	FinishLength   = "length"
	FinishFiltered = "content_filter"
	FinishRefusal  = "refusal"
	// FinishPaused is no end: the model goes on when it is sent its own reply.
	FinishPaused = "pause_turn"
)

// CutShort reports whether the provider stopped the model before it had finished.
func CutShort(said record.Said) bool {
	return said.Finish == FinishLength || said.Finish == FinishFiltered
}

// GoesOn reports whether a reply asks for another request: it has calls, or is paused.
func GoesOn(said record.Said) bool { return len(said.Calls) > 0 || said.Finish == FinishPaused }

// ToolNames returns the name of each tool.
func ToolNames(tools []spec.Tool) []string {
	names := make([]string, len(tools))
	for i, tool := range tools {
		names[i] = tool.Name
	}
	return names
}

// SameToolNames reports whether two requests offer tools of the same names, in any order.
func SameToolNames(a, b *Request) bool {
	names := func(r *Request) []string { return slices.Sorted(slices.Values(ToolNames(r.Tools))) }
	return slices.Equal(names(a), names(b))
}
