package mutation_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A habit is something that real loops do, and that loses nothing.
type habit struct {
	mutant
	// scenarios are those in which it shows, if the conversation does not do.
	scenarios []string
	// foreign is true of a habit that only someone's own agent may have.
	foreign bool
}

func editing(edit func(l *life, items []wire.Item) []wire.Item) mutant {
	return mutant{request: func(l *life, r *wire.Request) { r.Items = edit(l, r.Items) }}
}

func wrapping(wrap func(output string) string) mutant {
	return mutant{run: func(l *life, call spec.Call) (string, error) {
		output, err := l.do(call)
		return wrap(output), err
	}}
}

func withClock(l *life, items []wire.Item) []wire.Item {
	items[0].Text += fmt.Sprintf("\nIt is now 2026-03-01 09:41:%02d.", l.requests)
	return items
}

func reminding(kind wire.Kind) mutant {
	return editing(func(l *life, items []wire.Item) []wire.Item {
		if l.requests == 1 {
			return items
		}
		return append(items, wire.Item{Kind: kind, Text: "Answer with what the tools gave you. If you cannot, say so."})
	})
}

// keepingLast trims the history to the prompts and the last so many items.
func keepingLast(count int) mutant {
	return editing(func(_ *life, items []wire.Item) []wire.Item {
		return slices.Delete(items, 2, max(2, len(items)-count))
	})
}

var habits = map[string]habit{
	"none":                         {},
	"a clock in the system prompt": {mutant: editing(withClock)},
	"a clock, and a retry": {mutant{
		request: editing(withClock).request, retries: true,
	}, []string{"http-500", "http-500-after-tool"}, true},
	"a reminder from the user":   {mutant: reminding(wire.User)},
	"a reminder from the system": {mutant: reminding(wire.System)},
	"results wrapped in words": {
		mutant: wrapping(func(output string) string { return "<result>\n" + output + "\n</result>" }),
	},
	"results wrapped in JSON": {mutant: wrapping(func(output string) string {
		wrapped, _ := json.Marshal(object{"output": output})
		return string(wrapped)
	})},
	"results as the user's text": {mutant: editing(func(_ *life, items []wire.Item) []wire.Item {
		for i, item := range items {
			switch item.Kind {
			case wire.Call:
				items[i] = wire.Item{
					Kind: wire.Text, Text: "Calling tool: " + item.Call.Name + " with " + item.Call.Arguments,
				}
			case wire.Result:
				items[i] = wire.Item{Kind: wire.User, Text: "Observation:\n" + item.Text}
			}
		}
		return items
	})},
	"ids of its own": {mutant: editing(func(_ *life, items []wire.Item) []wire.Item {
		for i := range items {
			items[i].Call.ID = "own-" + items[i].Call.ID
		}
		return items
	})},
	"old turns trimmed in whole pairs": {mutant: keepingLast(4), scenarios: []string{"long-run", "never-stops"}},
	"a tool of its own": {mutant: mutant{request: func(_ *life, r *wire.Request) {
		r.Tools = append(r.Tools, spec.Tool{Name: "think", Parameters: json.RawMessage(`{"type":"object"}`)})
	}}},
	"strict schemas": {mutant: mutant{request: func(_ *life, r *wire.Request) {
		for i, tool := range r.Tools {
			strict := strings.Replace(string(tool.Parameters), `{"$ref":"#/$defs/Seat"}`,
				`{"anyOf":[{"type":"string"},{"type":"null"}]}`, 1)
			r.Tools[i].Parameters = json.RawMessage(`{"additionalProperties":false,` + strict[1:])
		}
	}}},
	"refusing arguments that break the schema": {scenarios: []string{"testdata/wrong-type.yaml"},
		mutant: mutant{run: func(l *life, call spec.Call) (string, error) {
			if strings.Contains(call.Arguments, `"city":7`) {
				return "", errors.New("invalid arguments: city must be a string")
			}
			return l.do(call)
		}}},
}
