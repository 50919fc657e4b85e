package wire

import (
	"math"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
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
	// lengths holds, for each reply that has been due, how much of the model's the history then held.
	lengths []int
}

// Add returns the place of the request with the given number.
func (t *Tree) Add(number int, request *Request) Place {
	n := &node{Place: Place{Step: First, Due: 1}, number: number, request: request}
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
	}
	n.lengths = append(slices.Clip(n.lengths[:n.Due-1]), length)
	t.nodes, t.bytes = append(t.nodes, n), t.bytes+request.size()
	for len(t.nodes) > mostNodes || t.bytes > mostNodeBytes && len(t.nodes) > 1 {
		t.bytes -= t.nodes[0].request.size()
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
			n.said = said
		}
	}
}

// Oldest returns the number of the oldest request that a later one can still go on from.
func (t *Tree) Oldest() int { return t.nodes[0].number }

func (r *Request) size() int { return len(r.Body) + r.HistorySize() }

// noFit is the misfit of a request that shows no sign of following another.
const noFit = math.MaxInt

// parentOf returns the request in a thread that next fits best, and of equals the latest.
func (t *Tree) parentOf(next *Request, thread string) (parent *node) {
	candidates := t.nodes
	if t.OnePrompt {
		// Only requests that overlap leave more than one open.
		candidates = slice.Drop(t.nodes, func(n *node) bool { return n.followed || n.Thread != thread })
		if len(candidates) == 0 {
			return nil
		} else if parent = candidates[len(candidates)-1]; len(candidates) == 1 {
			return parent
		}
	}
	least := noFit
	for _, n := range slices.Backward(candidates) {
		if misfit := n.misfit(next); misfit == 0 {
			return n
		} else if misfit < least {
			parent, least = n, misfit
		}
	}
	return parent
}

// misfit is 0 for a request that is this one and all of its reply, and grows with each call that differs.
func (n *node) misfit(next *Request) int {
	switch unknown := n.request.Err != nil || next.Err != nil; {
	case n.request.API != next.API, unknown && (n.followed || !GoesOn(n.said)):
		return noFit
	case unknown:
		return noFit - 1 // with no requests to go by, what comes next goes on from the reply
	case n.said.Failure != nil && !n.followed && n.stepTo(next) == Retry:
		return 0 // after a good reply, the same request may be another run's
	}
	added, extends := next.Beyond(n.request)
	echoes, _ := Echoes(added)
	if !extends {
		echoes = next.LastEchoes()
	}
	if extends && len(modelItems(added)) == 0 || !n.isEchoedBy(next, extends) {
		return noFit
	}
	pairs := Match(Calls(n.said.Calls), Echoed(echoes))
	shared := len(slice.Keep(pairs, func(pair Pair) bool { return pair.SameArguments }))
	misfit := len(pairs) + len(echoes) - 2*shared
	// Each of these only breaks a tie in those before it.
	otherIDs := slices.ContainsFunc(pairs, func(pair Pair) bool { return !pair.SameID })
	for _, differs := range []bool{!extends, otherIDs, n.followed} {
		if misfit *= 2; differs {
			misfit++
		}
	}
	return misfit
}

// isEchoedBy reports whether next ends with the node's reply, or with a part of it.
// Ids may be reused or made anew, and two agents may make the same call, so it takes two signs.
func (n *node) isEchoedBy(next *Request, extends bool) bool {
	own := slice.Drop(next.modelItems(), func(item Item) bool { return item.Kind == Served })
	if len(own) == 0 || n.said.Finish == FinishPaused && extends {
		return n.said.Finish == FinishPaused && extends
	}
	last, text := own[len(own)-1], strings.TrimSpace(n.said.Text)
	if last.Kind == Text && strings.TrimSpace(last.Text) == text {
		return extends || text != "" && sharesAQuestion(n.request, next)
	}
	sameID := slices.ContainsFunc(n.said.Calls, func(c spec.Call) bool { return c.ID != "" && c.ID == last.Call.ID })
	sameCall := slices.ContainsFunc(Match(Calls(n.said.Calls), Echoed(next.LastEchoes())),
		func(pair Pair) bool { return pair.SameArguments })
	return sameID && sameCall || (sameID || sameCall) && (extends || sharesAQuestion(n.request, next))
}

// sharesAQuestion reports whether next holds the first or the last of the user's messages in an earlier request.
func sharesAQuestion(earlier, next *Request) bool {
	asked := earlier.Texts(User)
	return len(asked) > 0 && (next.IndexOfQuestion(asked[0]) >= 0 || next.IndexOfQuestion(asked[len(asked)-1]) >= 0)
}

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
