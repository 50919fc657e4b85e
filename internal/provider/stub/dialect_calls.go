package stub

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/wire/chat"
)

var callDialects = map[string]quirk{
	"calls-whole": {only: Streamed, plan: wholeCalls},
	"index-missing": {only: Streamed, plan: wholeCalls, edit: eachFragment(func(f fragment) {
		f.entry.remove("index")
	})},
	"index-always-zero": {only: Streamed, plan: wholeCalls, edit: eachFragment(func(f fragment) {
		f.entry.set("index", 0)
	})},
	"index-one-based": {only: Streamed, edit: eachFragment(func(f fragment) { f.entry.set("index", f.call+1) })},
	"index-minus-one": {only: Streamed, plan: wholeCalls, edit: eachFragment(func(f fragment) {
		f.entry.set("index", f.call-1)
	})},
	"index-drifts":       {only: Streamed, edit: driftLastIndex},
	"calls-interleaved":  {only: Streamed, edit: interleave},
	"calls-in-one-chunk": {only: Streamed, plan: wholeCalls, edit: callsIntoFinish},
	"calls-in-second-choice": {only: Whole, edit: func(d *draft) {
		if message := content(d.finish); len(d.fragments) > 0 {
			second := &object{{"role", "assistant"}, {"content", nil}, {"tool_calls", message.get("tool_calls")}}
			message.remove("tool_calls")
			d.finish.set("choices", list{choice(d.finish), {{"index", 1}, {"message", second}, {"finish_reason", d.said.Finish}}})
		}
	}},

	"id-empty":               {plan: withIDs(func(int, string) string { return "" })},
	"id-missing":             {plan: withIDs(func(int, string) string { return "" }), edit: eachFragment(func(f fragment) { f.entry.remove("id") })},
	"id-reused-across-turns": {plan: withIDs(func(i int, _ string) string { return fmt.Sprint("call_", i) })},
	"id-duplicate-in-turn":   {plan: withIDs(func(int, string) string { return "call_same" })},
	"id-nine-characters": {plan: withIDs(func(i int, id string) string {
		turn, _ := turnOfID(id)
		return fmt.Sprintf("t%04dn%03d", turn%10000, i%1000)
	})},
	"id-changes-midcall": {only: Streamed, edit: eachContinuation(func(_ *draft, f fragment) {
		f.entry.set("id", fmt.Sprintf("call_c%dp%d", f.call, f.part))
	})},
	"id-repeated": {only: Streamed, edit: eachContinuation(func(d *draft, f fragment) {
		f.entry.set("id", d.said.Calls[f.call].ID)
		f.entry.set("type", "function")
	})},
	"continuation-blank-id": {only: Streamed, edit: eachContinuation(func(_ *draft, f fragment) {
		f.entry.set("id", "")
		f.entry.set("type", "function")
	})},

	"continuation-blank-name": {only: Streamed, edit: eachContinuation(func(_ *draft, f fragment) { f.function.set("name", "") })},
	"name-repeated": {only: Streamed, edit: eachContinuation(func(d *draft, f fragment) {
		f.function.set("name", d.said.Calls[f.call].Name)
	})},
	"name-split":   {only: Streamed, edit: moveName(func(name string) int { return len(name) / 2 })},
	"name-late":    {only: Streamed, edit: moveName(func(string) int { return 0 })},
	"type-missing": {plan: wholeCalls, edit: eachFragment(func(f fragment) { f.entry.remove("type") })},

	"args-cumulative": {only: Streamed, edit: func(d *draft) {
		soFar := map[int]string{}
		for _, f := range d.fragments {
			piece, _ := f.function.get("arguments").(string)
			soFar[f.call] += piece
			f.function.set("arguments", soFar[f.call])
		}
	}},
	"args-replayed": {only: Streamed, edit: func(d *draft) {
		for i, f := range d.fragments {
			if i+1 == len(d.fragments) || d.fragments[i+1].call != f.call {
				again := &object{{"index", f.entry.get("index")}, {"function", &object{{"arguments", d.said.Calls[f.call].Arguments}}}}
				d.events = slices.Insert(d.events, slices.Index(d.events, f.event)+1, d.chunk(&object{{"tool_calls", list{again}}}))
			}
		}
	}},
	"args-object": {plan: wholeCalls, edit: eachFragment(func(f fragment) {
		if text, _ := f.function.get("arguments").(string); chat.IsObject(text) {
			f.function.set("arguments", json.RawMessage(chat.Canonical(text)))
		}
	})},
	"args-empty": {plan: wholeCalls, edit: noArgumentsAs("")},
	"args-null":  {plan: wholeCalls, edit: noArgumentsAs(nil)},
	"tool-calls-empty-array": {edit: func(d *draft) {
		for _, event := range d.events {
			if part := content(event); part != nil && len(d.fragments) == 0 {
				part.set("tool_calls", list{})
			}
		}
	}},
}

func wholeCalls(d *draft) { d.wholeCalls = true }

func withIDs(id func(i int, usual string) string) func(*draft) {
	return func(d *draft) {
		for i, call := range d.said.Calls {
			d.said.Calls[i].ID = id(i, call.ID)
		}
	}
}

func noArgumentsAs(value any) func(*draft) {
	return eachFragment(func(f fragment) {
		if text, _ := f.function.get("arguments").(string); chat.Canonical(text) == "{}" {
			f.function.set("arguments", value)
		}
	})
}

// moveName leaves the first keep(name) bytes of a name in the opening fragment, and sends the rest next.
func moveName(keep func(name string) int) func(*draft) {
	return func(d *draft) {
		for i, f := range d.fragments {
			if f.part != 1 {
				continue
			}
			name, opening := d.said.Calls[f.call].Name, d.fragments[i-1].function
			opening.set("name", name[:keep(name)])
			if keep(name) == 0 {
				opening.remove("name")
			}
			f.function.set("name", name[keep(name):])
		}
	}
}

func driftLastIndex(d *draft) {
	if n := len(d.fragments); n > 0 && d.fragments[n-1].part > 0 {
		d.fragments[n-1].entry.set("index", len(d.said.Calls)+1)
	}
}

func interleave(d *draft) {
	byPart := slices.Clone(d.fragments)
	slices.SortStableFunc(byPart, func(a, b fragment) int { return a.part - b.part })
	isFragment := map[*object]bool{}
	for _, f := range byPart {
		isFragment[f.event] = true
	}
	for i, event := range d.events {
		if isFragment[event] {
			d.events[i], byPart = byPart[0].event, byPart[1:]
		}
	}
}

func callsIntoFinish(d *draft) {
	var entries list
	for i, f := range d.fragments {
		if f.event != d.finish {
			d.drop(f.event)
		}
		entries, d.fragments[i].event = append(entries, f.entry), d.finish
	}
	if entries != nil {
		content(d.finish).set("tool_calls", entries)
	}
}
