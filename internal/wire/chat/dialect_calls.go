package chat

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var (
	// withoutIDs names the dialects that leave only the index to say where a call begins.
	withoutIDs = []string{"id-missing", "id-empty", "id-duplicate-in-turn"}
	// namingAgain names the dialects that put a name into a call's further entries.
	namingAgain = []string{"name-repeated", "name-late", "name-split"}
	// cutting names the faults that leave arguments unfinished, with no sign in the framing.
	cutting = []string{"length", "length-mislabelled", "content-filter"}
)

var callDialects = []quirk{{
	Name: "calls-whole", Only: wire.Streamed, Slot: "calls", Plan: wholeCalls,
	Shows: func(s *seen) bool { return s.stream && s.whole() && len(s.calls) > 0 && len(s.calls) == len(s.entries) },
}, {
	Name: "calls-interleaved", Only: wire.Streamed, Slot: "calls", Edit: interleave,
	Shows: func(s *seen) bool { return s.interleaved },
}, {
	Name: "calls-in-one-chunk", Only: wire.Streamed, Slot: "calls", Plan: wholeCalls, Edit: callsIntoFinish,
	Shows: inStream(anyDelta(func(delta fields) bool {
		return count(delta.List("tool_calls"), func(entry fields) bool { return nameOf(entry) != "" }) > 1
	})),
}, {
	Name: "calls-in-second-choice", Only: wire.Whole, Slot: "calls", Edit: callsIntoSecondChoice,
	// Only its finish reason says that the first choice is not the whole reply.
	Conflicts: append([]string{"finish-stop-with-calls"}, cutting...),
	Shows:     func(s *seen) bool { return !s.stream && len(s.entries) > 0 && s.deltas[0].First("tool_calls") == nil },
}, {
	Name: "index-missing", Only: wire.Streamed, Slot: "index", Conflicts: withoutIDs, Plan: wholeCalls,
	Edit:  eachEntry(func(e entry) { e.fields.Remove("index") }),
	Shows: func(s *seen) bool { return s.stream && count(s.entries, hasIndex(nil)) > 0 },
}, {
	Name: "index-always-zero", Only: wire.Streamed, Slot: "index", Conflicts: withoutIDs, Plan: wholeCalls,
	Edit: eachEntry(func(e entry) { e.fields.Set("index", 0) }),
	Shows: func(s *seen) bool {
		return s.stream && len(s.calls) > 1 && s.calls[0][0]["index"] == 0.0 && s.calls[1][0]["index"] == 0.0
	},
}, {
	Name: "index-one-based", Only: wire.Streamed, Slot: "index",
	Edit:  eachEntry(func(e entry) { e.fields.Set("index", e.call+1) }),
	Shows: func(s *seen) bool { return s.stream && len(s.entries) > 0 && s.entries[0]["index"] == 1.0 },
}, {
	Name: "index-minus-one", Only: wire.Streamed, Slot: "index", Plan: wholeCalls,
	Edit:  eachEntry(func(e entry) { e.fields.Set("index", e.call-1) }),
	Shows: inStream(anyOpening(hasIndex(-1.0))),
}, {
	Name: "index-drifts", Only: wire.Streamed, Slot: "index", Edit: driftLastIndex,
	Conflicts: append([]string{"id-repeated", "id-changes-midcall"}, namingAgain...),
	Shows: anyContinuation(func(first, next fields) bool {
		index, ok := next["index"].(float64)
		return ok && first["index"] != nil && first["index"] != index
	}),
}, {
	Name: "id-empty", Slot: "id", Plan: withIDs(func(_, _ int) string { return "" }),
	Shows: anyOpening(func(entry fields) bool { return entry["id"] == "" }),
}, {
	Name: "id-missing", Slot: "id", Plan: withIDs(func(_, _ int) string { return "" }),
	Edit:  eachEntry(func(e entry) { e.fields.Remove("id") }),
	Shows: anyOpening(func(entry fields) bool { return entry["id"] == nil }),
}, {
	Name: "id-reused-across-turns", Slot: "id",
	Plan: withIDs(func(_, call int) string { return fmt.Sprint("call_", call) }),
	Shows: func(s *seen) bool {
		return s.whole() && slices.ContainsFunc(s.earlier, func(e wire.Exchange) bool {
			return shareID(s.Said.Calls, e.Said.Calls)
		})
	},
}, {
	Name: "id-duplicate-in-turn", Slot: "id", Plan: withIDs(func(_, _ int) string { return "call_same" }),
	Shows: func(s *seen) bool {
		for i := range s.Said.Calls {
			if s.whole() && shareID(s.Said.Calls[i:i+1], s.Said.Calls[:i]) {
				return true
			}
		}
		return false
	},
}, {
	Name: "id-nine-characters", Slot: "id",
	Plan:  withIDs(func(reply, call int) string { return fmt.Sprintf("t%04dn%03d", (reply-1)%10000, call%1000) }),
	Shows: anyOpening(func(entry fields) bool { return nineCharacters.MatchString(entry.Text("id")) }),
}, {
	// With a name beside it, a new id looks like a new call.
	Name: "id-changes-midcall", Only: wire.Streamed, Slot: "id", Conflicts: namingAgain,
	Edit: eachContinuation(func(e entry, _ spec.Call) {
		e.fields.Set("id", fmt.Sprintf("call_c%dp%d", e.call, e.piece))
	}),
	Shows: anyContinuation(func(first, next fields) bool {
		return first.Text("id") != "" && next.Text("id") != "" && next.Text("id") != first.Text("id")
	}),
}, {
	Name: "id-repeated", Only: wire.Streamed, Slot: "id",
	Edit: eachContinuation(func(e entry, call spec.Call) {
		e.fields.Set("id", call.ID)
		e.fields.Set("type", "function")
	}),
	Shows: anyContinuation(func(first, next fields) bool {
		return first.Text("id") != "" && next.Text("id") == first.Text("id")
	}),
}, {
	Name: "continuation-blank-id", Only: wire.Streamed, Slot: "id",
	Edit:  eachContinuation(func(e entry, _ spec.Call) { e.fields.Set("id", ""); e.fields.Set("type", "function") }),
	Shows: anyContinuation(func(first, next fields) bool { return first.Text("id") != "" && next["id"] == "" }),
}, {
	Name: "continuation-blank-name", Only: wire.Streamed, Slot: "name",
	Edit:  eachContinuation(func(e entry, _ spec.Call) { e.function.Set("name", "") }),
	Shows: anyContinuation(func(_, next fields) bool { return next.Child("function")["name"] == "" }),
}, {
	Name: "name-repeated", Only: wire.Streamed, Slot: "name",
	Edit: eachContinuation(func(e entry, call spec.Call) { e.function.Set("name", call.Name) }),
	Shows: anyContinuation(func(first, next fields) bool {
		return nameOf(first) != "" && nameOf(next) == nameOf(first)
	}),
}, {
	Name: "name-split", Only: wire.Streamed, Slot: "name",
	Edit: moveName(func(name string) int { return len(name) / 2 }),
	Shows: anyContinuation(func(first, next fields) bool {
		return nameOf(first) != "" && nameOf(next) != "" && nameOf(next) != nameOf(first)
	}),
}, {
	Name: "name-late", Only: wire.Streamed, Slot: "name", Edit: moveName(func(string) int { return 0 }),
	Shows: anyContinuation(func(first, next fields) bool { return nameOf(first) == "" && nameOf(next) != "" }),
}, {
	Name: "type-missing", Plan: wholeCalls,
	Edit:  eachEntry(func(e entry) { e.fields.Remove("type") }),
	Shows: anyOpening(func(entry fields) bool { return entry["type"] == nil }),
}, {
	Name: "args-cumulative", Only: wire.Streamed, Slot: "args", Conflicts: cutting, Edit: accumulateArguments,
	Shows: endsInWholeArguments(func(earlier []string, last string) bool {
		before := strings.Join(earlier, "")
		return before != last && !rawjson.IsObject(before+last) && strings.HasPrefix(last, earlier[0])
	}),
}, {
	Name: "args-replayed", Only: wire.Streamed, Slot: "args", Edit: replayArguments,
	Conflicts: append([]string{"calls-in-one-chunk", "calls-interleaved", "index-one-based"}, cutting...),
	Shows: endsInWholeArguments(func(earlier []string, last string) bool {
		return strings.Join(earlier, "") == last
	}),
}, {
	Name: "args-object", Slot: "args", Plan: wholeCalls,
	Edit: eachEntry(func(e entry) {
		if text, _ := e.function.Get("arguments").(string); rawjson.IsObject(text) {
			e.function.Set("arguments", json.RawMessage(rawjson.Canonical(text)))
		}
	}),
	Shows: func(s *seen) bool {
		return slices.ContainsFunc(s.entries, func(entry fields) bool {
			return entry.Child("function").Child("arguments") != nil
		})
	},
}, {
	Name: "args-empty", Slot: "args", Plan: wholeCalls, Edit: noArgumentsAs(""),
	Shows: func(s *seen) bool {
		empty := slices.ContainsFunc(s.Said.Calls, func(call spec.Call) bool { return call.Arguments == "" })
		return empty && s.whole() && s.Said.Finish != wire.FinishLength && !anyCall(hasNullArguments)(s)
	},
}, {
	Name: "args-null", Slot: "args", Plan: wholeCalls, Edit: noArgumentsAs(nil), Shows: anyCall(hasNullArguments),
}, {
	Name: "tool-calls-empty-array",
	Edit: func(d *draft) {
		for _, event := range d.Events {
			if part := delta(event); part != nil && len(d.entries) == 0 {
				part.Set("tool_calls", list{})
			}
		}
	},
	Shows: anyDelta(hasEmptyCalls),
}}

func wholeCalls(d *draft) { d.wholeCalls = true }

func withIDs(id func(reply, call int) string) func(*draft) {
	return func(d *draft) {
		for i := range d.Said.Calls {
			d.Said.Calls[i].ID = id(d.Number, i)
		}
	}
}

func noArgumentsAs(value any) func(*draft) {
	return eachEntry(func(e entry) {
		if text, _ := e.function.Get("arguments").(string); rawjson.Canonical(text) == "{}" {
			e.function.Set("arguments", value)
		}
	})
}

// moveName leaves the first keep(name) bytes of a name in the opening entry, and sends the rest next.
func moveName(keep func(name string) int) func(*draft) {
	return func(d *draft) {
		for i, e := range d.entries {
			if e.piece != 1 {
				continue
			}
			name, opening := d.Said.Calls[e.call].Name, d.entries[i-1].function
			opening.Set("name", name[:keep(name)])
			if keep(name) == 0 {
				opening.Remove("name")
			}
			e.function.Set("name", name[keep(name):])
		}
	}
}

func driftLastIndex(d *draft) {
	if n := len(d.entries); n > 0 && d.entries[n-1].piece > 0 {
		d.entries[n-1].fields.Set("index", len(d.Said.Calls)+1)
	}
}

func interleave(d *draft) {
	byPiece := slices.SortedStableFunc(slices.Values(d.entries), func(a, b entry) int { return a.piece - b.piece })
	holdsEntry := map[*object]bool{}
	for _, e := range byPiece {
		holdsEntry[e.event] = true
	}
	for i, event := range d.Events {
		if holdsEntry[event] {
			d.Events[i], byPiece = byPiece[0].event, byPiece[1:]
		}
	}
}

func callsIntoFinish(d *draft) {
	var calls list
	for i, e := range d.entries {
		if e.event != d.Finish {
			d.drop(e.event)
		}
		calls, d.entries[i].event = append(calls, e.fields), d.Finish
	}
	if calls != nil {
		delta(d.Finish).Set("tool_calls", calls)
	}
}

func callsIntoSecondChoice(d *draft) {
	if message := delta(d.Finish); len(d.entries) > 0 {
		second := &object{
			{"role", "assistant"}, {"content", nil}, {"refusal", nil}, {"tool_calls", message.Get("tool_calls")},
		}
		message.Remove("tool_calls")
		d.Finish.Set("choices", list{
			choice(d.Finish), {{"index", 1}, {"message", second}, {"logprobs", nil}, {"finish_reason", d.Said.Finish}},
		})
	}
}

func accumulateArguments(d *draft) {
	soFar := map[int]string{}
	for _, e := range d.entries {
		piece, _ := e.function.Get("arguments").(string)
		soFar[e.call] += piece
		e.function.Set("arguments", soFar[e.call])
	}
}

func replayArguments(d *draft) {
	for i, e := range d.entries {
		if i+1 == len(d.entries) || d.entries[i+1].call != e.call {
			again := &object{
				{"index", e.fields.Get("index")}, {"function", &object{{"arguments", d.Said.Calls[e.call].Arguments}}},
			}
			d.Events = slices.Insert(d.Events, slices.Index(d.Events, e.event)+1,
				d.chunk(&object{{"tool_calls", list{again}}}))
		}
	}
}

func hasIndex(index any) func(fields) bool {
	return func(entry fields) bool { return entry["index"] == index }
}

func hasEmptyCalls(message fields) bool {
	calls, isList := message["tool_calls"].([]any)
	return isList && len(calls) == 0
}

func shareID(these, those []spec.Call) bool {
	return slices.ContainsFunc(these, func(a spec.Call) bool {
		return a.ID != "" && slices.ContainsFunc(those, func(b spec.Call) bool { return a.ID == b.ID })
	})
}

// argumentPieces returns the pieces of a call's arguments that are not empty.
func argumentPieces(entries []fields) (pieces []string) {
	for _, entry := range entries {
		if piece := entry.Child("function").Text("arguments"); piece != "" {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

func hasNullArguments(entries []fields) bool {
	opening := entries[0].Child("function")
	return opening.Has("arguments") && opening["arguments"] == nil && argumentPieces(entries) == nil
}

// endsInWholeArguments looks at the calls whose last piece of several is a whole object.
func endsInWholeArguments(matches func(earlier []string, last string) bool) func(*seen) bool {
	return anyCall(func(entries []fields) bool {
		pieces := argumentPieces(entries)
		last := len(pieces) - 1
		return last > 0 && rawjson.IsObject(pieces[last]) && matches(pieces[:last], pieces[last])
	})
}
