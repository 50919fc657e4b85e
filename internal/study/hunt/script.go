package hunt

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// scenario writes a conversation out. In the plainest one, each call has a tool,
// an argument and a result of its own, so that any mix-up shows.
func (n node) scenario() *scenario.Scenario {
	s := &scenario.Scenario{Name: "hunt", Prompt: "Use the tools.", Tools: []scenario.Tool{}}
	s.Script.Delivery = n.delivery()
	if s.Script.Answer = n.text(answerText); isBlank(s.Script.Answer) {
		s.Script.Answer += "Done."
	}
	for _, t := range n.at(dialect) {
		s.Script.Dialects = append(s.Script.Dialects, t.value)
	}
	slices.Sort(s.Script.Dialects)

	w := scriptWriter{script: &s.Script}
	for _, turn := range n.children {
		w.turn(turn)
	}
	for i, tool := range w.tools {
		s.Tools = append(s.Tools, tool.canned(i))
	}
	w.finish(s)
	s.Script.Restart = len(n.at(restart)) > 0 && (s.Gated() != nil || s.Script.Then != nil)
	s.Needs = s.NeededFeatures()
	return s
}

// isBlank follows JavaScript as well as Go, since a blank answer is no answer.
func isBlank(text string) bool {
	return strings.TrimSpace(strings.ReplaceAll(text, "\ufeff", "")) == ""
}

func (n node) delivery() wire.Delivery {
	number := func(slot string) int {
		value, _ := n.slot(delivery, slot)
		number, _ := strconv.Atoi(value) // an empty slot is 0
		return number
	}
	_, ascii := n.slot(delivery, asciiSlot)
	return wire.Delivery{
		Piece: number(pieceSlot), Bytes: number(bytesSlot), KeyOrder: number(keyOrderSlot), ASCII: ascii,
	}
}

type scriptWriter struct {
	script *script.Script
	tools  []*toolDraft
	calls  []script.Call
	// thread is that of the next turn: "", a second agent's name, or [script.OtherUser].
	thread string
}

// A toolDraft takes its result from its first call, and its schema from all of them.
type toolDraft struct {
	name   string
	first  node
	keys   []string
	shared bool
	gated  bool
	// thread is the one that calls it.
	thread string
}

func (w *scriptWriter) reply(turn node) script.Reply {
	reply := script.Reply{Text: turn.text(turnText)}
	for _, n := range turn.children {
		call, decided := w.call(n), n.text(decision)
		tool := w.tools[len(w.tools)-1]
		call.Decision, tool.gated = decided, tool.gated || decided != ""
		reply.Calls = append(reply.Calls, call)
		if decided != "" && reply.Again == nil && len(turn.at(otherReply)) > 0 {
			arguments := tool.take(node{}.arguments(otherSerial + len(w.calls)))
			reply.Again = []script.Call{{Name: tool.name, Arguments: arguments, Decision: script.Reject}}
		}
	}
	return reply
}

// otherSerial sets the call of a reply that is asked for again apart from all others.
const otherSerial = 900

func (w *scriptWriter) call(n node) script.Call {
	again, _ := n.slot(repetition, "again")
	switch {
	case again == "" || len(w.calls) == 0 || w.tools[len(w.tools)-1].thread != w.thread:
		w.tools = append(w.tools, &toolDraft{name: fmt.Sprint("tool_", len(w.tools)+1), first: n, thread: w.thread})
	case again == sameCall:
		return w.calls[len(w.calls)-1]
	default:
		w.tools[len(w.tools)-1].shared = true
	}
	tool := w.tools[len(w.tools)-1]
	w.calls = append(w.calls, script.Call{Name: tool.name, Arguments: tool.take(n.arguments(len(w.calls) + 1))})
	return w.calls[len(w.calls)-1]
}

// take adds the keys of some arguments to the tool's schema, and returns the arguments.
func (d *toolDraft) take(arguments string, keys []string) string {
	for _, key := range keys {
		if !slices.Contains(d.keys, key) {
			d.keys = append(d.keys, key)
		}
	}
	return arguments
}

func (n node) arguments(serial int) (text string, keys []string) {
	gap, _ := n.slot(argumentLayout, "layout")
	margin, _ := n.slot(argumentLayout, "margin")
	var members []string
	add := func(key, value string) {
		keys, members = append(keys, key), append(members, gap+`"`+key+`":`+gap+value)
	}
	if _, none := n.slot(argumentLayout, "none"); !none {
		add("n", strconv.Itoa(serial))
		if text := n.text(argumentText); text != "" {
			quoted, _ := json.Marshal(text) // a string always encodes
			add("text", rawjson.Canonical(string(quoted)))
		}
		for _, t := range n.at(argumentValue) {
			add(t.slot, t.value)
		}
	}
	return margin + "{" + strings.Join(members, ",") + gap + "}" + margin, keys
}

func (d *toolDraft) canned(position int) scenario.Tool {
	properties := make([]string, len(d.keys))
	for i, key := range d.keys {
		properties[i] = `"` + key + `":` + schemas[key]
	}
	tool := scenario.Tool{Approval: d.gated, Tool: spec.Tool{
		Name: d.name, Description: "A tool.",
		Parameters: json.RawMessage(`{"type":"object","properties":{` + strings.Join(properties, ",") + `}}`),
	}}
	own := strconv.Itoa(101 + position)
	shape, shaped := d.first.slot(resultShape, "shape")
	switch {
	case shape == failure:
		tool.Result, tool.Error = "ok", failure+" with code "+own+d.first.text(resultText)
		return tool
	case d.shared:
		own = `{"tool":` + own + `,"got":{{arguments}}}`
	}
	if !shaped {
		shape = plainShape
	}
	tool.Result = strings.Replace(shape, mark, own, 1) + d.first.text(resultText)
	return tool
}
