package wire

import (
	"maps"
	"slices"
)

// A Part is something that a scenario can ask of the stub.
type Part struct {
	Name string
	// Only is the mode in which it exists, if not both.
	Only Mode
	// Slot names what a dialect respells. No provider has two dialects with one slot.
	Slot string
	// Conflicts names the dialects and faults that are clear alone, but with this one leave a reader to guess.
	Conflicts []string
	// Visible says whether [API.Shows] can find it. The size of a write, for one, leaves no mark in the bytes.
	Visible bool
	// OnHistory is true for a demand that only a request with a call in its history can break.
	OnHistory bool
	// OwnSeals is true for a demand that looks for the stub's own signatures, and so says nothing of real traffic.
	OwnSeals bool
}

// Parts holds an API's parts by name. A dialect is how a provider spells a reply,
// a fault is how a reply breaks, and a demand is what a provider requires of a request.
type Parts struct{ Dialects, Faults, Demands map[string]Part }

// Names returns the sorted names of some parts.
func Names(parts map[string]Part) []string { return slices.Sorted(maps.Keys(parts)) }

// Clashes reports whether two parts cannot be used together.
func (p Part) Clashes(other Part) bool {
	return p.Name == other.Name || p.Slot != "" && p.Slot == other.Slot ||
		slices.Contains(p.Conflicts, other.Name) || slices.Contains(other.Conflicts, p.Name)
}

// A Mode is how a reply is sent. The zero Mode stands for both.
type Mode string

// The modes.
const (
	Streamed Mode = "stream"
	Whole    Mode = "json"
)

// Allows reports whether something that exists in m can reach a request that streams, or does not.
func (m Mode) Allows(stream bool) bool { return m == "" || (m == Streamed) == stream }

// A Quirk is a dialect or a fault: how to make it in a draft of type D, and how to know it in a reply of type R.
type Quirk[D, R any] struct {
	// Name, Only, Slot and Conflicts are as in [Part].
	Name      string
	Only      Mode
	Slot      string
	Conflicts []string
	// Plan runs before the reply is spelled, and Edit after. Either may be nil.
	Plan, Edit func(D)
	// Shows is nil only if the quirk leaves the bytes as they are.
	Shows func(R) bool
}

// Part describes the quirk.
func (q Quirk[D, R]) Part() Part {
	return Part{Name: q.Name, Only: q.Only, Slot: q.Slot, Conflicts: q.Conflicts, Visible: q.Shows != nil}
}

// A SharedQuirk is written once, for every API.
type SharedQuirk = Quirk[*Draft, Exchange]

// Adopt turns shared quirks into an API's own, given how to get from its types to the shared ones.
func Adopt[D, R any](shared []SharedQuirk, draft func(D) *Draft, reply func(R) Exchange) (own []Quirk[D, R]) {
	for _, q := range shared {
		adopted := Quirk[D, R]{Name: q.Name, Only: q.Only, Slot: q.Slot, Conflicts: q.Conflicts}
		if q.Plan != nil {
			adopted.Plan = func(d D) { q.Plan(draft(d)) }
		}
		if q.Edit != nil {
			adopted.Edit = func(d D) { q.Edit(draft(d)) }
		}
		if q.Shows != nil {
			adopted.Shows = func(r R) bool { return q.Shows(reply(r)) }
		}
		own = append(own, adopted)
	}
	return own
}
