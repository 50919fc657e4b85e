package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/relay/relay/internal/record"
)

// A Demand is what a provider requires of a request.
type Demand struct {
	// Only, OnHistory and OwnSeals are as in [Part].
	Only                Mode
	OnHistory, OwnSeals bool
	Broken              func(*Request) bool
	// Status is that of the refusal, if not 400.
	Status int
	// Message is the refusal, and must need no escapes. Envelope, if set, is its body, with %s for the quoted message.
	Message, Envelope string
	// Code is the finding that the refusal earns, if not rejected-request.
	Code record.Code
}

// Reject replaces the reply with a demand's refusal. The envelope is for a demand that has none of its own.
func (d *Draft) Reject(m Demand, envelope string) {
	d.Fail(cmp.Or(m.Status, http.StatusBadRequest),
		fmt.Sprintf(cmp.Or(m.Envelope, envelope), `"Refused: `+m.Message+` (MARKER)."`))
	d.Said.Failure.Kind = record.Rejected
	d.Said.Failure.Code = cmp.Or(m.Code, record.RejectedRequest)
	d.Said.Failure.Message = m.Message
}

// A Table holds the dialects, faults and demands of an API whose drafts are of type D,
// and whose read replies of type R.
type Table[D, R any] struct {
	dialects, faults map[string]Quirk[D, R]
	demands          map[string]Demand
	parts            Parts
}

// NewTable returns a Table. Of two quirks with one name, the later counts.
func NewTable[D, R any](dialects, faults []Quirk[D, R], demands map[string]Demand) *Table[D, R] {
	t := &Table[D, R]{demands: demands, parts: Parts{Demands: map[string]Part{}}}
	t.dialects, t.parts.Dialects = byName(dialects)
	t.faults, t.parts.Faults = byName(faults)
	for name, d := range demands {
		t.parts.Demands[name] = Part{Name: name, Only: d.Only, OnHistory: d.OnHistory, OwnSeals: d.OwnSeals}
	}
	return t
}

func byName[D, R any](all []Quirk[D, R]) (map[string]Quirk[D, R], map[string]Part) {
	quirks, parts := map[string]Quirk[D, R]{}, map[string]Part{}
	for _, q := range all {
		quirks[q.Name], parts[q.Name] = q, q.Part()
	}
	return quirks, parts
}

// Parts describes all that the table holds.
func (t *Table[D, R]) Parts() Parts { return t.parts }

// Broken returns the first of the named demands that a request breaks.
func (t *Table[D, R]) Broken(request *Request, names []string) (Demand, bool) {
	// No provider could read such a history. To accept it would make a loud failure look silent.
	if slices.ContainsFunc(request.Items,
		func(item Item) bool { return item.Kind == Call && item.Call.ID+item.Call.Name == "" }) {
		return Demand{Message: "a tool call in the history has neither an id nor a name"}, true
	}
	for _, name := range names {
		if m, known := t.demands[name]; known && m.Only.Allows(request.Stream) && m.Broken(request) {
			return m, true
		}
	}
	return Demand{}, false
}

// Apply plans the cue's dialects and faults in a draft, calls spell, and then makes their edits.
func (t *Table[D, R]) Apply(draft D, cue Cue, stream bool, spell func()) {
	var quirks []Quirk[D, R]
	for _, name := range cue.Dialects {
		quirks = append(quirks, t.dialects[name])
	}
	for _, name := range cue.Faults {
		quirks = append(quirks, t.faults[name])
	}
	quirks = slices.DeleteFunc(quirks, func(q Quirk[D, R]) bool { return !q.Only.Allows(stream) })
	for _, q := range quirks {
		if q.Plan != nil {
			q.Plan(draft)
		}
	}
	spell()
	for _, q := range quirks {
		if q.Edit != nil {
			q.Edit(draft)
		}
	}
}

// Shows names the dialects and faults that can be seen in a reply.
func (t *Table[D, R]) Shows(reply R) (names []string) {
	for _, quirks := range []map[string]Quirk[D, R]{t.dialects, t.faults} {
		for name, q := range quirks {
			if q.Shows != nil && q.Shows(reply) {
				names = append(names, name)
			}
		}
	}
	return names
}
