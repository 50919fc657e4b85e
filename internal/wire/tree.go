package wire

import (
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
)

// A Step says how a request continues a conversation.
type Step string

// The steps.
const (
	First     Step = "first"      // it opens the conversation
	Next      Step = "next"       // it goes on from its parent's reply
	Retry     Step = "retry"      // it sends its parent's history again
	Restart   Step = "restart"    // it goes back to an earlier history, as a rule the first
	NewPrompt Step = "new-prompt" // it asks something more, after an answer
	Branch    Step = "branch"     // it is the first of a second agent, which its parent's reply has called on
	Aside     Step = "aside"      // it is no part of the conversation, such as a request for a title
)

// A Place is where a request stands in its tree.
type Place struct {
	// Parent is the number of the request that it comes after, or 0.
	Parent int  `json:"parent,omitempty"`
	Step   Step `json:"step"`
	// Due is the number of the script's reply that it should get, from 1.
	// A retry or a restart gets the one that the same history got before.
	Due int `json:"due,omitempty"`
	// Thread names the second agent or the other user that it is of. Each thread counts its own replies.
	Thread string `json:"thread,omitempty"`
}

// What a Tree remembers is bounded, so that it can follow traffic for hours.
const (
	mostNodes     = 256
	mostNodeBytes = 64 << 20
)

// A Tree gives each request its parent and its step. It is not safe for concurrent use.
type Tree struct {
	// OnePrompt says that one prompt set off every request, so that each has a parent, however little they share.
	// In other traffic, a request that shows no sign of an earlier reply opens a conversation.
	OnePrompt bool
	// IsAside, if set, picks the requests that are no part of the conversation.
	IsAside func(*Request, Place) bool
	// ThreadOf, if set beside OnePrompt, names a request's thread. Branches says whether that is one of a second agent.
	ThreadOf func(*Request) string
	Branches bool

	// nodes holds the latest requests, the oldest first.
	nodes []*node
	bytes int
}

type node struct {
	Place
	number   int
	request  *Request
	said     record.Said
	followed bool
	// sighted is what calls has returned.
	sighted []Sighting
	// lengths holds, for each reply that has been due, how much of the model's the history then held.
	lengths []int
	// size is that of the request when it was added.
	size    int
	backing backing
}

// Add returns the place of the request with the given number.
// From then on the request shares memory with its parent, so neither's history may be changed in place.
func (t *Tree) Add(number int, request *Request) Place {
	n := &node{Place: Place{Step: First, Due: 1}, number: number, request: request, backing: backingOf(request)}
	if t.ThreadOf != nil {
		n.Thread = t.ThreadOf(request)
	}
	length, parent := len(request.modelItems()), t.parentOf(request, n.Thread)
	if parent != nil {
		n.Place = Place{parent.number, parent.stepTo(request), parent.Due + 1, n.Thread}
		n.lengths = parent.lengths
	} else if caller := t.caller(); caller != nil && n.Thread != "" && t.Branches {
		n.Parent, n.Step = caller.number, Branch
	}
	switch n.Step {
	case Retry:
		n.Due = parent.Due
	case Restart:
		n.Due = 1 + slices.IndexFunc(n.lengths, func(earlier int) bool { return earlier >= length })
	}
	if t.IsAside != nil && t.IsAside(request, n.Place) {
		return Place{Step: Aside}
	} else if t.OnePrompt && request.Err != nil {
		return n.Place
	}
	if parent != nil {
		parent.followed = true
		n.share(parent)
	}
	n.lengths = append(slices.Clip(n.lengths[:n.Due-1]), length)
	n.size = len(request.Body) + request.HistorySize()
	t.nodes, t.bytes = append(t.nodes, n), t.bytes+n.size
	for len(t.nodes) > mostNodes || t.bytes > mostNodeBytes && len(t.nodes) > 1 {
		t.bytes -= t.nodes[0].size
		t.nodes = slices.Delete(t.nodes, 0, 1)
	}
	return n.Place
}

// caller returns the first agent's latest request whose reply has calls, or nil.
func (t *Tree) caller() *node {
	for _, n := range slices.Backward(t.nodes) {
		if n.Thread == "" && len(n.said.Calls) > 0 {
			return n
		}
	}
	return nil
}

// Replied tells the tree what the reply to a request meant.
func (t *Tree) Replied(number int, said record.Said) {
	for _, n := range t.nodes {
		if n.number == number {
			n.said, n.sighted = said, nil
		}
	}
}

// Oldest returns the number of the oldest request that a later one can still go on from.
func (t *Tree) Oldest() int { return t.nodes[0].number }

// stepTo says how a request that comes after the node continues it.
func (n *node) stepTo(next *Request) Step {
	said, before, after := n.said, n.request.modelItems(), next.modelItems()
	awaitsResults := len(said.Calls) > 0 && said.Failure == nil && !CutShort(said)
	switch {
	case n.request.Err != nil:
		return Next
	case awaitsResults && holdsID(after, said.Calls[0].ID) && !holdsID(before, said.Calls[0].ID):
		return Next // a loop that trims its history and gets the same call again may send the same items, with new ids
	case slices.EqualFunc(before, after, sameItem) &&
		slices.EqualFunc(n.request.Texts(User), next.Texts(User), SameButForClock):
		return Retry
	case !awaitsResults && len(after) < len(before) && slices.EqualFunc(before[:len(after)], after, sameItem) &&
		SameButForClock(slice.First(n.request.Texts(User)), slice.First(next.Texts(User))):
		return Restart
	case said.Text != "" && !GoesOn(said) && said.Failure == nil && len(next.Items) > 0 &&
		next.Items[len(next.Items)-1].Kind == User:
		return NewPrompt
	}
	return Next
}

func (r *Request) modelItems() []Item { return modelItems(r.Items) }

// modelItems returns what the model said and the results, without what the agent adds of its own.
func modelItems(items []Item) []Item {
	return slice.Drop(items, func(item Item) bool { return item.Kind == System || item.Kind == User })
}

// sameItem leaves out ids, which some loops make up anew for each request.
func sameItem(a, b Item) bool {
	a.Call.ID, b.Call.ID = "", ""
	return a == b
}

func holdsID(items []Item, id string) bool {
	return id != "" && slices.ContainsFunc(items, func(item Item) bool { return item.Call.ID == id })
}
