package chat

import (
	"slices"
	"sync"

	"github.com/relay/relay/internal/wire"
)

// A quirk is a dialect or a fault: an edit to a draft, and the test that finds it in real traffic.
type quirk = wire.Quirk[*draft, *seen]

var (
	dialects = byName(callDialects, finishDialects, contentDialects, adopt(wire.SharedDialects))
	faults   = byName(ownFaults, adopt(wire.SharedFaults))
)

func adopt(shared []wire.SharedQuirk) []quirk {
	return wire.Adopt(shared, func(d *draft) *wire.Draft { return &d.Draft }, func(s *seen) wire.Exchange { return s.Exchange })
}

func byName(tables ...[]quirk) map[string]quirk {
	all := map[string]quirk{}
	for _, q := range slices.Concat(tables...) {
		all[q.Name] = q
	}
	return all
}

// named returns those of the named quirks that exist in a mode.
func named(all map[string]quirk, names []string, stream bool) (quirks []quirk) {
	for _, name := range names {
		if all[name].Only.Allows(stream) {
			quirks = append(quirks, all[name])
		}
	}
	return quirks
}

// Parts implements [wire.API].
func (API) Parts() wire.Parts { return parts() }

var parts = sync.OnceValue(func() wire.Parts {
	all := wire.Parts{Dialects: map[string]wire.Part{}, Faults: map[string]wire.Part{}, Demands: map[string]wire.Part{}}
	for name, q := range dialects {
		all.Dialects[name] = q.Part()
	}
	for name, q := range faults {
		all.Faults[name] = q.Part()
	}
	for name, d := range demands {
		all.Demands[name] = wire.Part{Name: name, Only: d.only, OnHistory: d.onHistory}
	}
	return all
})
