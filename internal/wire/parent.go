package wire

import (
	"math"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/spec"
)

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
	least, newcomer := noFit, newcomerOf(next)
	for _, n := range slices.Backward(candidates) {
		if misfit := n.misfit(newcomer, least); misfit == 0 {
			return n
		} else if misfit < least {
			parent, least = n, misfit
		}
	}
	return parent
}

// calls returns those of the node's reply.
func (n *node) calls() []Sighting {
	if n.sighted == nil {
		n.sighted = Calls(n.said.Calls)
	}
	return n.sighted
}

// A newcomer is a request whose parent is sought, with what each candidate needs to know of its history.
type newcomer struct {
	*Request
	// last is the last of the model's own items and the results, or nil.
	last       *Item
	lastEchoes []Sighting
}

func newcomerOf(request *Request) newcomer {
	next := newcomer{Request: request, lastEchoes: Echoed(request.LastEchoes())}
	for i, item := range slices.Backward(request.Items) {
		if item.Kind == Text || item.Kind == Call || item.Kind == Result {
			next.last = &request.Items[i]
			break
		}
	}
	return next
}

// callWeight is the misfit of one call that differs. All that only breaks a tie weighs less.
const callWeight = 8

// misfit is 0 for a request that is this one and all of its reply, and grows with each call that differs.
// It may give noFit for any that is no less than the least so far.
func (n *node) misfit(next newcomer, least int) int {
	switch unknown := n.request.Err != nil || next.Err != nil; {
	case n.request.API != next.API, unknown && (n.followed || !GoesOn(n.said)):
		return noFit
	case unknown:
		return noFit - 1 // with no requests to go by, what comes next goes on from the reply
	case n.said.Failure != nil && !n.followed && n.stepTo(next.Request) == Retry:
		return 0 // after a good reply, the same request may be another run's
	case !n.isEchoedBy(next):
		return noFit
	}
	echoes := next.lastEchoes
	added, extends := next.Beyond(n.request)
	if extends {
		calls := count(added, Call)
		if count(added, System)+count(added, User) == len(added) || callWeight*(calls-len(n.said.Calls)) >= least {
			return noFit
		}
		all, _ := Echoes(added)
		echoes = Echoed(all)
	}
	pairs := Match(n.calls(), echoes)
	shared := len(slice.Keep(pairs, func(pair Pair) bool { return pair.SameArguments }))
	tie := 0
	// Each of these only breaks a tie in those before it.
	otherIDs := slices.ContainsFunc(pairs, func(pair Pair) bool { return !pair.SameID })
	for _, differs := range []bool{!extends, otherIDs, n.followed} {
		if tie *= 2; differs {
			tie++
		}
	}
	return callWeight*(len(pairs)+len(echoes)-2*shared) + tie
}

func count(items []Item, kind Kind) (n int) {
	for i := range items {
		if items[i].Kind == kind {
			n++
		}
	}
	return n
}

// isEchoedBy reports whether next ends with the node's reply, or with a part of it.
// Ids may be reused or made anew, and two agents may make the same call, so it takes two signs.
func (n *node) isEchoedBy(next newcomer) bool {
	// This reads the whole history, so it is asked last.
	extends := func() bool { _, extends := next.Beyond(n.request); return extends }
	if goesOn := n.said.Finish == FinishPaused && extends(); goesOn || next.last == nil {
		return goesOn
	}
	last, text := next.last, strings.TrimSpace(n.said.Text)
	if last.Kind == Text && strings.TrimSpace(last.Text) == text {
		return extends() || text != "" && sharesAQuestion(n.request, next.Request)
	}
	sameID := slices.ContainsFunc(n.said.Calls, func(c spec.Call) bool { return c.ID != "" && c.ID == last.Call.ID })
	sameCall := slices.ContainsFunc(Match(n.calls(), next.lastEchoes),
		func(pair Pair) bool { return pair.SameArguments })
	return sameID && sameCall || (sameID || sameCall) && (extends() || sharesAQuestion(n.request, next.Request))
}

// sharesAQuestion reports whether next holds the first or the last of the user's messages in an earlier request.
func sharesAQuestion(earlier, next *Request) bool {
	asked := earlier.Texts(User)
	return len(asked) > 0 && (next.IndexOfQuestion(asked[0]) >= 0 || next.IndexOfQuestion(asked[len(asked)-1]) >= 0)
}
