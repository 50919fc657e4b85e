package recording

import (
	"math"
	"slices"

	"github.com/relay/relay/internal/wire"
)

// A Conversation is what one prompt set off: the exchanges up to an answer or a failure.
type Conversation struct {
	// Number is its place in the recording, from 1.
	Number    int
	Run       string
	Exchanges []wire.Exchange
	// Retried holds the failed attempts that the recorded client sent again.
	Retried []wire.Exchange
}

// mostOpen bounds the search for the conversation that a request continues.
const mostOpen = 64

// Conversations sorts the exchanges, which may be interleaved, by the history in their requests.
func (r *Recording) Conversations() []*Conversation {
	var all, open []*Conversation
	for _, stored := range r.Exchanges {
		exchange := stored.Read()
		best, bestFit := &Conversation{Number: len(all) + 1, Run: stored.Run}, 0
		exchange.Step = wire.First
		for _, c := range open {
			if step, fit := c.fit(exchange.Asked); c.Run == stored.Run && fit > bestFit {
				best, bestFit, exchange.Step = c, fit, step
			}
		}
		switch last := len(best.Exchanges) - 1; exchange.Step {
		case wire.First:
			all = append(all, best)
		case wire.Retry:
			best.Retried, best.Exchanges = append(best.Retried, best.Exchanges[last]), best.Exchanges[:last]
		}
		best.Exchanges = append(best.Exchanges, exchange)
		open = slices.DeleteFunc(open, func(c *Conversation) bool { return c == best })
		if len(exchange.Said.Calls) > 0 || exchange.Said.Failure != nil {
			open = append(open[max(0, len(open)+1-mostOpen):], best)
		}
	}
	return all
}

// fit says how next would continue c, and how sure that is: 0 for not at all.
// A file may hold several agents with one prompt, so only a failed request can have been retried.
func (c *Conversation) fit(next *wire.Request) (wire.Step, int) {
	last := c.Exchanges[len(c.Exchanges)-1]
	if last.Asked.Err != nil || next.Err != nil {
		return wire.Next, min(len(last.Said.Calls), 1) // with no requests to go by, a reply's calls are answered next
	}
	switch step := wire.Follow(last.Asked, last.Said, next); {
	case step == wire.Retry && last.Said.Failure != nil:
		return step, math.MaxInt
	case step == wire.Next && len(last.Said.Calls) > 0 && len(next.LastEchoes()) > 0:
		return step, wire.Affinity(last.Asked, last.Said, next)
	}
	return wire.Aside, 0
}
