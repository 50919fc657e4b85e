package gemini

import (
	"slices"

	"github.com/relay/relay/internal/wire"
)

// A quirk is a dialect or a fault: an edit to a draft, and the test that finds it in real traffic.
type quirk = wire.Quirk[*draft, *seen]

var table = wire.NewTable(
	slices.Concat(callDialects, contentDialects, usageDialects, adopt(wire.SharedDialects), []quirk{
		{Name: "sse-crlf", Only: wire.Streamed}, // it changes nothing: Google's lines end so anyway
	}),
	slices.Concat(breakFaults(), errorFaults, finishFaults),
	demands,
)

// adopt returns shared quirks as this API's own, except the named ones.
func adopt(shared []wire.SharedQuirk, except ...string) []quirk {
	own := wire.Adopt(shared, func(d *draft) *wire.Draft { return &d.Draft }, func(s *seen) wire.Exchange {
		return s.Exchange
	})
	return slices.DeleteFunc(own, func(q quirk) bool { return slices.Contains(except, q.Name) })
}

// Parts implements [wire.API].
func (API) Parts() wire.Parts { return table.Parts() }
