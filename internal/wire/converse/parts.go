package converse

import (
	"slices"

	"github.com/relay/relay/internal/wire"
)

// A quirk is a dialect or a fault: an edit to a draft, and the test that finds it in real traffic.
type quirk = wire.Quirk[*draft, *seen]

var table = wire.NewTable(
	slices.Concat(blockDialects, thinkingDialects, adopt(wire.DeliveryDialects, "split-characters", "split-escapes")),
	slices.Concat(sharedFaults(), ownFaults),
	demands,
)

// adopt takes the shared quirks that have the given names. With no names, it takes all.
func adopt(shared []wire.SharedQuirk, names ...string) []quirk {
	all := wire.Adopt(shared, func(d *draft) *wire.Draft { return &d.Draft }, func(s *seen) wire.Exchange {
		return s.Exchange
	})
	return slices.DeleteFunc(all, func(q quirk) bool { return names != nil && !slices.Contains(names, q.Name) })
}

// Parts implements [wire.API].
func (API) Parts() wire.Parts { return table.Parts() }

// A seen is a reply taken apart, for each quirk to look for itself in.
type seen struct {
	wire.Exchange
	reader
}

// Shows implements [wire.API].
func (API) Shows(reply wire.Exchange, _ []wire.Exchange) []string {
	s := &seen{Exchange: reply}
	if reply.Status/100 == 2 {
		s.read([]byte(reply.Reply))
	}
	return table.Shows(s)
}

// anyBlock looks only at a reply that is no failure, since what a broken one lacks says nothing.
func anyBlock(matches func(*partialBlock) bool) func(*seen) bool {
	return func(s *seen) bool { return s.Said.Failure == nil && slices.ContainsFunc(s.blocks, matches) }
}
