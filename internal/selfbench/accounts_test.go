package selfbench

import (
	"fmt"
	"strings"
	"testing"

	"github.com/relay/relay/internal/base/rawjson"
)

// A step is one turn of a talk, in the spelling of the Messages API. The last has no call.
type step struct {
	id            string
	history       []object
	reply, result object
	call          object
	output        string
}

func (t talk) steps() (all []step) {
	history := []object{{"role": "user", "content": prose(t.seed, t.promptSize)}}
	for turn := 1; turn <= t.turns; turn++ {
		s := step{id: fmt.Sprint(t.seed, "-", turn), history: history, output: prose(t.seed+turn, t.pageSize)}
		s.reply = object{"id": s.id, "role": "assistant", "content": "At nine."}
		if turn < t.turns {
			s.call = object{"type": "tool_use", "id": "c" + s.id, "name": lookUp.Name, "input": object{"page": turn}}
			s.reply["content"] = []object{s.call}
			s.result = object{"role": "user", "content": []object{
				{"type": "tool_result", "tool_use_id": "c" + s.id, "content": s.output},
			}}
		}
		all, history = append(all, s), append(history[:len(history):len(history)], s.reply, s.result)
	}
	return all
}

func text(value any) string { return string(rawjson.Of(value)) }

// filled returns the writer of a file with tenths of 100 MB of talks. A JSON file is one export of OTLP's.
func filled(name string, shape talk, entriesOf func(talk) []object) func(*testing.B, int) string {
	return func(b *testing.B, tenths int) string {
		var entries []string
		for size, t := 0, shape; size <= tenths*10*megabyte; t.seed += t.turns {
			for _, entry := range entriesOf(t) {
				entries = append(entries, text(entry))
				size += len(entries[len(entries)-1])
			}
		}
		if strings.HasSuffix(name, ".json") {
			return writeFile(b, name,
				[]byte(`{"resourceSpans":[{"scopeSpans":[{"spans":[`+strings.Join(entries, ",")+"]}]}]}"))
		}
		return writeFile(b, name, []byte(strings.Join(entries, "\n")))
	}
}

func otlpOf(t talk) (spans []object) {
	add := func(id string, pairs ...string) {
		var attributes []object
		for i := 0; i < len(pairs); i += 2 {
			attributes = append(attributes, object{"key": pairs[i], "value": object{"stringValue": pairs[i+1]}})
		}
		spans = append(spans, object{"traceId": fmt.Sprint(t.seed), "spanId": id, "attributes": attributes})
	}
	for _, s := range t.steps() {
		add(s.id, "gen_ai.operation.name", "chat", "gen_ai.input.messages", text(s.history),
			"gen_ai.output.messages", text([]object{s.reply}))
		if s.call != nil {
			add("t"+s.id, "gen_ai.operation.name", "execute_tool", "gen_ai.tool.name", lookUp.Name,
				"gen_ai.tool.call.arguments", text(s.call["input"]), "gen_ai.tool.call.result", s.output)
		}
	}
	return spans
}

func langfuseOf(t talk) (observations []object) {
	add := func(id, kind string, input, output any) {
		observations = append(observations, object{
			"id": id, "trace_id": fmt.Sprint(t.seed), "type": kind, "name": lookUp.Name,
			"start_time": "2026-01-01 10:00:00", "input": text(input), "output": text(output),
		})
	}
	for _, s := range t.steps() {
		if add(s.id, "GENERATION", s.history, s.reply); s.call != nil {
			add("t"+s.id, "TOOL", s.call["input"], s.output)
		}
	}
	return observations
}

// transcriptOf returns a part of one long session: each talk goes on from the one before.
func transcriptOf(t talk) (lines []object) {
	parent := fmt.Sprint(t.seed-t.turns, "-", t.turns)
	add := func(id string, message object) {
		lines = append(lines, object{"parentUuid": parent, "uuid": id, "type": message["role"], "message": message})
		parent = id
	}
	steps := t.steps()
	add("u"+steps[0].id, steps[0].history[0])
	for _, s := range steps {
		if add(s.id, s.reply); s.call != nil {
			add("r"+s.id, s.result)
		}
	}
	return lines
}
