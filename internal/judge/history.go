package judge

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/wire"
)

// A history is what a request holds of the calls in the turns that it keeps.
type history struct {
	held []*holding
	// spare holds the echoes and results that no call accounts for, and added those of them that are new.
	spare, added []spare
	// notes holds what it newly tells the model outside any result.
	notes []string
	// trimmed is how many of the kept turns it has dropped whole.
	trimmed int
}

// A holding is what one request holds of one call.
type holding struct {
	*call
	// echo is the zero Echo unless at, its index, is 0 or more.
	echo wire.Echo
	at   int
	// told is what an earlier request said of its result, or nil.
	told *string
	// asText is true if its result went to the model as the user's text, and orphaned if it stands without the call.
	asText, orphaned bool
}

func (h *holding) answered() bool { return len(h.echo.Results) > 0 }

// A spare is an echo that stands for no call, or a result that has no echo.
type spare struct {
	wire.Echo
	orphan bool
	// misread is true if it has other arguments than a call that was seen not to run.
	misread bool
}

func (h *holding) asSpare() spare {
	changed := wire.Key(h.Name, h.echo.Arguments) != h.key
	return spare{Echo: h.echo, misread: changed && h.ran == nil && h.turn.of.sees(eventlog.Runs)}
}

// recentTurns is how many of the latest turns a history must hold. Older ones may be trimmed, oldest first and whole.
const recentTurns = 2

func (t *turn) readHistory() {
	var owed []*call
	for _, kept := range t.kept {
		owed = append(owed, kept.calls...)
	}
	for _, c := range owed {
		if c.ran == nil { // a loop that asks again may reuse what it has
			c.ran = cmp.Or(c.earlierAttempt(func(twin *call) bool { return twin.ran != nil }), c).ran
		}
	}
	echoes, orphans := t.sinceBase()
	t.held, t.spare = pairEchoes(owed, echoes, orphans)
	if t.added = t.spare; t.parent == nil {
		return
	}
	t.added = unshared(t.spare, t.parent.spare, func(s spare) string {
		return fmt.Sprint(s.Name, s.Arguments, s.Results)
	})
	t.notes = t.own.NotesSince(t.parent.own)
	notes := t.own.NotesSince(t.base.own)
	for i, h := range t.held {
		h.takeRunOfTwin(t.held)
		h.takeOwnResult(t.held[i+1:])
	}
	for _, h := range t.held {
		if h.turn == t.parent {
			h.told = nil // another request may have gone on from the same reply
		}
		if h.answered() {
			h.result = cmp.Or(h.told, &h.echo.Results[0])
			continue
		}
		h.asText = h.takeNote(notes)
		h.orphaned = slices.ContainsFunc(t.own.Items, func(item wire.Item) bool {
			return item.Kind == wire.Result && item.Call.ID == h.ID && slices.Contains(orphans, item.Text)
		})
	}
	t.shareHoldings()
	for _, kept := range t.kept[:max(0, len(t.kept)-recentTurns)] {
		if len(orphans) > 0 || slices.ContainsFunc(t.held, func(h *holding) bool {
			return h.turn == kept && h.at >= 0
		}) {
			break
		}
		t.trimmed++
	}
}

// shareHoldings takes the parent's holding for each that is the same, or they would grow with the square of the turns.
func (t *turn) shareHoldings() {
	for i, was := range t.parent.held[:min(len(t.parent.held), len(t.held))] {
		if h := t.held[i]; h.call == was.call && h.told == was.told && reflect.DeepEqual(h, was) {
			t.held[i] = was
		}
	}
}

// sinceBase returns the request's echoes and lone results, without those that the agent had brought along before.
func (t *turn) sinceBase() (echoes []wire.Echo, orphans []string) {
	echoes, orphans = wire.Echoes(t.own.Items)
	if t.base == t {
		return echoes, orphans
	}
	old, oldOrphans := wire.Echoes(t.base.own.Items)
	orphans = unshared(orphans, oldOrphans, func(result string) string { return result })
	if _, extends := t.own.Beyond(t.base.own); extends || len(old) == 0 {
		return echoes[len(old):], orphans
	}
	latest := len(echoes) - len(t.own.LastEchoes())
	rest := echoes[:latest]
	// An old call may have been respelled, cleared of its arguments to save room, or given a new id.
	for _, name := range []func(wire.Echo) string{
		func(e wire.Echo) string { return e.ID + " " + e.Name + " " + e.Arguments },
		func(e wire.Echo) string { return e.ID + " " + e.Name },
		func(e wire.Echo) string { return wire.Key(e.Name, e.Arguments) },
	} {
		rest, old = unshared(rest, old, name), unshared(old, rest, name)
	}
	return append(rest, echoes[latest:]...), orphans
}

// unshared returns a list without one item for each of the others that has its name, the oldest first.
func unshared[T any](items, others []T, name func(T) string) []T {
	counts := map[string]int{}
	for _, other := range others {
		counts[name(other)]++
	}
	return slice.Drop(items, func(item T) bool {
		counts[name(item)]--
		return counts[name(item)] >= 0
	})
}

// pairEchoes finds the echo of each call.
// Of equal calls it pairs the newest first, since the oldest may have been trimmed.
func pairEchoes(calls []*call, echoes []wire.Echo, orphans []string) (held []*holding, rest []spare) {
	expected := make([]wire.Echo, len(calls))
	for i, c := range calls {
		output, _ := c.outcome() // any result holds an empty one, so an echo that has a result goes first
		expected[i] = wire.Echo{Call: c.Call, Results: []string{output}}
	}
	earlier, later := wire.Echoed(expected), wire.Echoed(echoes)
	slices.Reverse(earlier)
	slices.Reverse(later)
	pairs := wire.Match(earlier, later)
	slices.Reverse(pairs)
	for i, c := range calls {
		h := &holding{call: c, at: -1, told: c.result}
		if pairs[i].At >= 0 {
			pairs[i].At = len(echoes) - 1 - pairs[i].At
			h.at, h.echo = pairs[i].At, echoes[pairs[i].At]
		}
		held = append(held, h)
	}
	for _, echo := range wire.Unpaired(echoes, pairs) {
		rest = append(rest, spare{Echo: echo})
	}
	for _, result := range orphans {
		rest = append(rest, spare{Echo: wire.Echo{Results: []string{result}}, orphan: true})
	}
	return held, rest
}

// takeRunOfTwin settles which of a reply's equal calls ran: a run has no id, so it is the one that the history holds.
func (h *holding) takeRunOfTwin(all []*holding) {
	for i := 0; h.ran == nil && h.at >= 0 && i < len(all); i++ {
		if twin := all[i]; twin.ran != nil && twin.at < 0 && twin.turn == h.turn && twin.key == h.key {
			h.ran, twin.ran, twin.ran.call = twin.ran, nil, h.call
		}
	}
}

// takeOwnResult gives a call its own result where a reply gave several calls one id,
// since nothing then says in which order they must be answered.
func (h *holding) takeOwnResult(later []*holding) {
	isOwn := func(other *holding) bool {
		return other.answered() && wire.Carries(other.echo.Results[0], h.ran.Output())
	}
	for _, other := range later {
		if h.ran != nil && other.turn == h.turn && sharesID(h, other) && !isOwn(h) && isOwn(other) {
			h.echo.Results, other.echo.Results = other.echo.Results, h.echo.Results
		}
	}
}

// sharesID reports whether nothing tells two calls apart, in the reply or in the history.
// Where results pair by their order, each echo has an id for its place.
func sharesID(a, b *holding) bool { return a.ID == b.ID && a.echo.ID == b.echo.ID }

// takeNote reports whether one of the notes holds the call's output, and takes that out of it.
func (h *holding) takeNote(notes []string) bool {
	if h.ran == nil {
		return false
	}
	output := strings.TrimSpace(h.ran.Output())
	at := slices.IndexFunc(notes, func(note string) bool { return wire.Carries(note, output) })
	// Any note holds an empty result, so an echo that waits for one is still unanswered.
	if at < 0 || output == "" && h.at >= 0 {
		return false
	}
	notes[at] = strings.Replace(notes[at], output, "", 1)
	return true
}

// owed returns the holdings of the turns that have not been trimmed.
func (t *turn) owed() []*holding {
	return slice.Drop(t.held, func(h *holding) bool { return slices.Contains(t.kept[:t.trimmed], h.turn) })
}

// latest returns the holdings of the parent's reply.
func (t *turn) latest() []*holding {
	return slice.Keep(t.held, func(h *holding) bool { return h.turn == t.parent })
}
