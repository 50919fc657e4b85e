package wire

import (
	"regexp"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
)

// A Step says how a request continues a conversation.
type Step string

// The steps.
const (
	First     Step = "first"      // it opens the conversation
	Next      Step = "next"       // it goes on from the last reply
	Retry     Step = "retry"      // it sends the same history again
	Restart   Step = "restart"    // it goes back to an earlier history, as a rule the first
	NewPrompt Step = "new-prompt" // it asks something more, after an answer
	Aside     Step = "aside"      // it is no part of the conversation, such as a request for a title
)

// Follow says how next continues a conversation whose last request was previous,
// or nil, and whose last reply meant said. Nothing else in relay decides that.
func Follow(previous *Request, said record.Said, next *Request) Step {
	if previous == nil {
		return First
	}
	before, after := previous.modelItems(), next.modelItems()
	awaitsResults := len(said.Calls) > 0 && said.Failure == nil && !CutShort(said)
	switch {
	case awaitsResults && holdsID(after, said.Calls[0].ID) && !holdsID(before, said.Calls[0].ID):
		// A loop that trims its history and gets the same call again may send the same items, with new ids.
	case slices.EqualFunc(before, after, sameItem) &&
		slices.EqualFunc(previous.Texts(User), next.Texts(User), SameButForClock):
		return Retry
	case !awaitsResults && len(after) < len(before) && slices.EqualFunc(before[:len(after)], after, sameItem) &&
		samePrompt(previous, next):
		return Restart
	}
	switch {
	case !extends(next, previous) && Affinity(previous, said, next) < enoughAffinity:
		return Aside
	case said.Text != "" && len(said.Calls) == 0 && said.Finish != FinishPaused && said.Failure == nil &&
		next.Items[len(next.Items)-1].Kind == User:
		return NewPrompt
	}
	return Next
}

// modelItems returns what the model said and the results, without what the agent adds of its own.
func (r *Request) modelItems() []Item {
	return slice.Drop(r.Items, func(item Item) bool { return item.Kind == System || item.Kind == User })
}

// sameItem leaves out ids, which some loops make up anew for each request.
func sameItem(a, b Item) bool {
	a.Call.ID, b.Call.ID = "", ""
	return a == b
}

func holdsID(items []Item, id string) bool {
	return id != "" && slices.ContainsFunc(items, func(item Item) bool { return item.Call.ID == id })
}

// clock matches a date, a time of day or a Unix time.
var clock = regexp.MustCompile(
	`\d{4}-\d\d-\d\d|\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[AaPp][Mm]\b)?|\b1\d{9}(\d{3})?(\.\d+)?\b`)

// WithoutClock returns text with every date and time replaced by one mark.
func WithoutClock(text string) string { return clock.ReplaceAllLiteralString(text, "⏱") }

// SameButForClock reports whether two texts differ at most in the dates and times that they hold.
func SameButForClock(a, b string) bool { return a == b || WithoutClock(a) == WithoutClock(b) }

// The weights of the signs that a request continues a conversation. An id or a call alone is
// not enough, since servers reuse ids and agents make the same calls.
const (
	promptWeight, idWeight, callWeight = 3, 2, 1
	enoughAffinity                     = 3
)

// Affinity weighs the signs that next follows previous and its reply. Where
// conversations are interleaved, a request belongs to the one with the most.
func Affinity(previous *Request, said record.Said, next *Request) int {
	var prompt, id, call int
	if extends(next, previous) {
		prompt = promptWeight
	}
	for _, pair := range Match(Calls(said.Calls), Echoed(next.LastEchoes())) {
		if pair.SameID {
			id = idWeight
		}
		if pair.SameArguments {
			call = callWeight
		}
	}
	return prompt + id + call
}

func samePrompt(a, b *Request) bool {
	return SameButForClock(slice.First(a.Texts(User)), slice.First(b.Texts(User)))
}

func extends(next, previous *Request) bool {
	return len(next.Items) > len(previous.Items) && samePrompt(next, previous)
}

// A Place is where a request stands in its conversation.
type Place struct {
	Step Step
	// Due is the number of the script's reply that it should get, from 1.
	// A retry or a restart gets the one that the same history got before.
	Due int
}

// A Thread follows one agent's requests as they arrive. It is not safe for concurrent use.
type Thread struct {
	// IsAside, if set, picks the requests that are no part of the conversation.
	// Without it every request belongs, however little it shares with the last.
	IsAside func(*Request, Place) bool

	last *Request
	said record.Said
	// lengths holds, for each reply that has been due, how much of the model's the history then held.
	lengths []int
}

// Add returns the place of the next request.
func (t *Thread) Add(request *Request) Place {
	place, length := Place{Follow(t.last, t.said, request), len(t.lengths) + 1}, len(request.modelItems())
	switch place.Step {
	case Retry:
		place.Due--
	case Restart:
		place.Due = 1 + slices.IndexFunc(t.lengths, func(earlier int) bool { return earlier >= length })
	case Aside:
		place.Step = Next
	}
	if t.IsAside != nil && t.IsAside(request, place) {
		return Place{Step: Aside}
	}
	if request.Err == nil {
		t.last, t.said, t.lengths = request, record.Said{}, append(t.lengths[:place.Due-1], length)
	}
	return place
}

// Replied tells the thread what the reply to a request meant.
func (t *Thread) Replied(request *Request, said record.Said) {
	if request == t.last {
		t.said = said
	}
}
