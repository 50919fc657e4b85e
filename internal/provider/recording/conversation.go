package recording

import (
	"cmp"
	"math"
	"slices"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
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
	// Sent holds both kinds, in their order.
	Sent []Sent
}

// A Sent is an exchange with its place in the recording, from 1.
type Sent struct {
	Number int
	wire.Exchange
}

// mostOpen bounds the search for the conversation that a request continues.
const mostOpen = 64

// Conversations sorts the exchanges, which may be interleaved, by the history in their requests.
func (r *Recording) Conversations() []*Conversation { return r.conversations(limit.Recording) }

// Room is how many bytes references may stand for. Without it, a small file could fill the memory.
func (r *Recording) conversations(room int) []*Conversation {
	var all, open []*Conversation
	var reader Resolver
	for i, stored := range r.Exchanges {
		var exchange wire.Exchange
		if room < 0 {
			exchange = stored.Read(nil)
		} else {
			exchange = reader.Read(stored)
			room -= max(exchange.Asked.HistorySize()-len(stored.Request), 0)
		}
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
		best.Exchanges, best.Sent = append(best.Exchanges, exchange), append(best.Sent, Sent{i + 1, exchange})
		open = slices.DeleteFunc(open, func(c *Conversation) bool { return c == best })
		if GoesOn(exchange.Said) || exchange.Said.Failure != nil {
			open = append(open[max(0, len(open)+1-mostOpen):], best)
		}
	}
	return all
}

// GoesOn reports whether a reply asks for another request: it has calls, or is paused.
func GoesOn(said record.Said) bool { return len(said.Calls) > 0 || said.Finish == wire.FinishPaused }

// A Resolver reads exchanges in their order, and keeps what the provider kept of them. The zero Resolver has read none.
type Resolver struct {
	// stores has one for each run, since the stub's ids repeat.
	stores map[string]*wire.Store
}

// Read is [Exchange.Read], with references looked up in the earlier exchanges.
func (r *Resolver) Read(stored Exchange) wire.Exchange {
	if r.stores == nil {
		r.stores = map[string]*wire.Store{}
	}
	store := cmp.Or(r.stores[stored.Run], &wire.Store{})
	r.stores[stored.Run] = store
	exchange := stored.Read(store)
	// A recording may start in the middle of a conversation. What follows builds on the part that is known.
	known := *exchange.Asked
	known.Unresolved = nil
	store.Keep(&known, []byte(stored.Reply))
	return exchange
}

// fit says how next would continue c, and how sure that is: 0 for not at all.
// A file may hold several agents with one prompt, so only a failed request can have been retried.
func (c *Conversation) fit(next *wire.Request) (wire.Step, int) {
	last := c.Exchanges[len(c.Exchanges)-1]
	switch unknown := last.Asked.Err != nil || next.Err != nil; {
	case last.Asked.API != next.API, unknown && !GoesOn(last.Said):
		return wire.Aside, 0
	case unknown:
		return wire.Next, 1 // with no requests to go by, what comes next goes on from the reply
	}
	switch step := wire.Follow(last.Asked, last.Said, next); {
	case step == wire.Retry && last.Said.Failure != nil:
		return step, math.MaxInt
	case step == wire.Next &&
		(len(last.Said.Calls) > 0 && len(next.LastEchoes()) > 0 || last.Said.Finish == wire.FinishPaused):
		return step, wire.Affinity(last.Asked, last.Said, next)
	}
	return wire.Aside, 0
}
