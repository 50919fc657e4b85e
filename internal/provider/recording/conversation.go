package recording

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/provider/account"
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
	// Lone and Seen are as in [Exchange].
	Lone bool
	Seen account.Seen
}

// Conversations sorts the exchanges, which may be interleaved, by the history in their requests.
// It takes the requests out of the recording, and of most keeps only what they mean: see [wire.Exchange.DropRequest].
// A later call returns the same.
func (r *Recording) Conversations() []*Conversation {
	if r.sorted == nil {
		r.sorted = r.conversations(limit.Recording)
	}
	return r.sorted
}

// Room is how many bytes references may stand for. Without it, a small file could fill the memory.
func (r *Recording) conversations(room int) []*Conversation {
	var all []*Conversation
	var reader Resolver
	// endsWith holds each conversation by the number of its last exchange.
	endsWith := map[int]*Conversation{}
	r.Exchanges = slices.Clone(r.Exchanges) // whoever made the list may still need its requests
	for i, stored := range r.Exchanges {
		if stored.Told != nil && i > 0 && stored.Run != r.Exchanges[i-1].Run {
			reader = Resolver{} // the exchanges of a trace stand together
		}
		var exchange wire.Exchange
		if place := stored.Seen.Place; place != nil {
			exchange = stored.Read(nil)
			exchange.Place = *place
		} else {
			exchange = reader.Follow(i+1, stored, room >= 0 && stored.Told == nil)
		}
		room -= max(exchange.Asked.HistorySize()-len(stored.Request), 0)
		r.Exchanges[i].Request, r.Exchanges[i].Told = "", nil
		exchange.DropRequest()
		c := endsWith[exchange.Parent]
		if c != nil && exchange.Step == wire.Retry {
			last := len(c.Exchanges) - 1
			c.Retried, c.Exchanges = append(c.Retried, c.Exchanges[last]), c.Exchanges[:last]
			delete(endsWith, exchange.Parent)
		} else if c != nil && wire.GoesOn(c.Exchanges[len(c.Exchanges)-1].Said) {
			delete(endsWith, exchange.Parent)
		} else {
			c = &Conversation{Number: len(all) + 1, Run: stored.Run}
			all = append(all, c)
		}
		c.Exchanges, endsWith[i+1] = append(c.Exchanges, exchange), c
		c.Sent = append(c.Sent, Sent{i + 1, exchange, stored.Lone, stored.Seen})
	}
	return all
}

// A Resolver reads exchanges in their order, and keeps what later ones may go on from. The zero Resolver has read none.
type Resolver struct {
	// runs keeps the exchanges of each run apart, since the stub's ids repeat.
	runs map[string]*resolved
}

type resolved struct {
	store wire.Store
	tree  wire.Tree
}

// Follow is [Exchange.Read] for the exchange with the given number, and gives it its place among the earlier ones.
// With resolve, it also looks up its references in them.
func (r *Resolver) Follow(number int, stored Exchange, resolve bool) (exchange wire.Exchange) {
	if r.runs == nil {
		r.runs = map[string]*resolved{}
	}
	run := cmp.Or(r.runs[stored.Run], &resolved{})
	r.runs[stored.Run] = run
	store := &run.store
	if !resolve {
		store = nil
	}
	exchange = stored.Read(store)
	if exchange.Place = run.tree.Add(number, exchange.Asked); resolve {
		// A recording may start in the middle of a conversation. What follows builds on the part that is known.
		known := *exchange.Asked
		known.Unresolved = nil
		store.Keep(&known, []byte(stored.Reply))
	}
	run.tree.Replied(number, exchange.Said)
	return exchange
}

// Oldest returns the number of the oldest exchange of a run that a later one can still go on from.
func (r *Resolver) Oldest(run string) int { return r.runs[run].tree.Oldest() }
