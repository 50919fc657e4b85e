package stub

import "github.com/relay/relay/spec"

var finishDialects = map[string]quirk{
	"finish-stop-with-calls": {plan: renameFinish("tool_calls", "stop")},
	"finish-unknown-value":   {plan: renameFinish("stop", "eos")},
	"finish-empty-string": {only: Streamed, edit: eachChoice(func(choice *object) {
		if choice.get("finish_reason") == nil {
			choice.set("finish_reason", "")
		}
	})},
	"finish-repeated": {only: Streamed, edit: func(d *draft) {
		again := d.chunk(&object{{"role", "assistant"}, {"content", ""}})
		choice(again).set("finish_reason", d.said.Finish)
		if d.usage != nil && d.usage != d.finish {
			d.usage.set("choices", again.get("choices"))
		} else {
			d.events = append(d.events, again)
		}
	}},
	"finish-missing": {only: Streamed, edit: func(d *draft) {
		d.said.Finish = ""
		choice(d.finish).set("finish_reason", nil)
	}},

	"usage-with-finish": {only: Streamed, edit: moveUsage(func(finish, usage *object) { finish.set("usage", usage) })},
	"usage-in-x-groq": {only: Streamed, edit: moveUsage(func(finish, usage *object) {
		finish.set("x_groq", &object{{"id", "req_relay"}, {"usage", usage}})
	})},
	"usage-in-choice": {only: Streamed, edit: moveUsage(func(finish, usage *object) { choice(finish).set("usage", usage) })},
	"usage-every-chunk": {only: Streamed, edit: func(d *draft) {
		for i, event := range d.events {
			if d.usage != nil {
				soFar := d.said.Usage.Output * (i + 1) / len(d.events)
				event.set("usage", usageObject(spec.Usage{Input: d.said.Usage.Input, Output: soFar}))
			}
		}
	}},
	"usage-missing": {edit: func(d *draft) {
		if d.usage != nil && choice(d.usage) == nil {
			d.drop(d.usage)
		} else if d.usage != nil {
			d.usage.remove("usage")
		}
		d.usage = nil
	}},
}

func renameFinish(from, to string) func(*draft) {
	return func(d *draft) {
		if d.said.Finish == from {
			d.said.Finish = to
		}
	}
}

func moveUsage(put func(finish, usage *object)) func(*draft) {
	return func(d *draft) {
		if d.usage != nil && d.usage != d.finish {
			d.drop(d.usage)
			put(d.finish, d.usage.child("usage"))
			d.usage = d.finish
		}
	}
}
