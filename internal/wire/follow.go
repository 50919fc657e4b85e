package wire

import (
	"slices"

	"github.com/relay/relay/internal/record"
)

// A Step says how a request continues a conversation.
type Step string

// The steps.
const (
	First     Step = "first"      // it opens the conversation
	Next      Step = "next"       // it goes on from the last reply
	Retry     Step = "retry"      // it sends the same history again
	NewPrompt Step = "new-prompt" // it asks something more, after an answer
	Aside     Step = "aside"      // it is no part of the conversation, such as a request for a title
)

// Follow says how next continues a conversation whose last request was previous,
// or nil, and whose last reply meant said. Nothing else in relay decides that.
func Follow(previous *Request, said record.Said, next *Request) Step {
	switch {
	case previous == nil:
		return First
	case slices.EqualFunc(previous.Items, next.Items, func(a, b Item) bool { return a.Kind == b.Kind && a.Text == b.Text }):
		return Retry
	case !extends(next, previous) && Affinity(previous, said, next) < enoughAffinity:
		return Aside
	case said.Text != "" && len(said.Calls) == 0 && said.Failure == nil && next.Items[len(next.Items)-1].Kind == User:
		return NewPrompt
	}
	return Next
}

// The weights of the signs that a request continues a conversation. An id or a call alone is
// not enough, since servers reuse ids and agents make the same calls.
const (
	samePrompt, sameID, sameCall = 3, 2, 1
	enoughAffinity               = 3
)

// Affinity weighs the signs that next follows previous and its reply. Where
// conversations are interleaved, a request belongs to the one with the most.
func Affinity(previous *Request, said record.Said, next *Request) int {
	var prompt, id, call int
	if extends(next, previous) {
		prompt = samePrompt
	}
	for _, pair := range Match(Calls(said.Calls), Echoed(next.LastEchoes())) {
		if pair.SameID {
			id = sameID
		}
		if pair.SameArguments {
			call = sameCall
		}
	}
	return prompt + id + call
}

// extends reports whether next has the same first prompt as previous, and a longer history.
func extends(next, previous *Request) bool {
	return len(next.Items) > len(previous.Items) && append(next.Texts(User), "")[0] == append(previous.Texts(User), "")[0]
}

// A Place is where a request stands in its conversation.
type Place struct {
	Step Step
	// Due is the number of the script's reply that it should get, from 1. A retry gets the same again.
	Due int
}

// A Thread follows one agent's requests as they arrive. It is not safe for concurrent use.
type Thread struct {
	// IsAside, if set, picks the requests that are no part of the conversation.
	// Without it every request belongs, however little it shares with the last.
	IsAside func(*Request, Place) bool

	last *Request
	said record.Said
	due  int
}

// Add returns the place of the next request.
func (t *Thread) Add(request *Request) Place {
	place := Place{Follow(t.last, t.said, request), t.due + 1}
	switch place.Step {
	case Retry:
		place.Due = t.due
	case Aside:
		place.Step = Next
	}
	if t.IsAside != nil && t.IsAside(request, place) {
		return Place{Step: Aside}
	}
	if request.Err == nil {
		t.last, t.said, t.due = request, record.Said{}, place.Due
	}
	return place
}

// Replied tells the thread what the reply to a request meant.
func (t *Thread) Replied(request *Request, said record.Said) {
	if request == t.last {
		t.said = said
	}
}
