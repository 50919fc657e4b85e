package responses

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/spec"
)

// A statement is an item as one event spells it. A stream states each item up to three times.
type statement struct {
	item
	raw json.RawMessage
}

// UnmarshalJSON keeps the bytes too.
func (s *statement) UnmarshalJSON(data []byte) error {
	s.raw = bytes.Clone(data)
	return json.Unmarshal(data, &s.item)
}

// A partial is all that a reply has said of one item.
type partial struct {
	kind, callID, name, phase string
	ids                       []string
	// index is its place in the output.
	index              float64
	added, done, final *statement
	// deltas joins its pieces, and closed what the events after them restate.
	deltas, closed strings.Builder
	refusal        bool
}

func (o *partial) note(s *statement) *statement {
	o.callID = cmp.Or(o.callID, string(s.CallID))
	o.name = cmp.Or(o.name, string(s.Name))
	o.phase = cmp.Or(string(s.Phase), o.phase)
	o.refusal = o.refusal || s.Content.refusal
	if id := string(s.ID); id != "" && (o.ids == nil || o.ids[len(o.ids)-1] != id) {
		o.ids = append(o.ids, id)
	}
	return s
}

// versions returns each account of the item's text that is not empty, the most trusted first.
func (o *partial) versions() (all []string) {
	for _, stated := range []*statement{o.done, o.final} {
		if stated != nil {
			all = append(all, stated.text())
		}
	}
	if o.closed.Len() >= o.deltas.Len() || o.kind == callItem { // else only some of its parts have closed
		all = append(all, o.closed.String())
	}
	all = slices.DeleteFunc(append(all, o.deltas.String()), func(text string) bool { return text == "" })
	if len(all) == 0 && o.added != nil {
		return []string{o.added.text()}
	}
	return all
}

func (o *partial) text() string { return cmp.Or(o.versions()...) }

// An assembly puts a reply's items together from its events.
type assembly struct {
	outputs []*partial
	calls   int
	// known finds the latest item of a kind by its id, by its index, or by neither.
	known map[handle]*partial
}

type handle struct {
	kind, id string
	index    float64
	indexed  bool
}

// innerKinds gives the kind of item that each family of events fills.
var innerKinds = map[string]string{
	"response.output_text": messageItem, "response.refusal": messageItem, "response.function_call_arguments": callItem,
	"response.reasoning_text": reasoningItem, "response.reasoning_summary_text": reasoningItem,
	"response.reasoning": reasoningItem,
}

func (a *assembly) add(kind string, e *event) {
	if e.Item != nil && (kind == itemAdded || kind == itemDone) {
		a.addItem(kind, e)
		return
	}
	family, isDelta := strings.CutSuffix(kind, ".delta")
	inner := innerKinds[strings.TrimSuffix(family, ".done")]
	if inner == "" {
		return
	}
	o := a.find(inner, string(e.ItemID), e.Index)
	if o == nil {
		o = a.open(inner, e.Index, e.ItemID)
	}
	o.refusal = o.refusal || strings.HasPrefix(family, "response.refusal")
	if isDelta {
		o.deltas.WriteString(string(e.Delta))
		return
	} else if inner == callItem {
		o.closed.Reset()
	}
	o.closed.WriteString(string(e.Text + e.Refusal + e.Arguments))
}

func (a *assembly) addItem(kind string, e *event) {
	it := e.Item
	o := a.find(it.kind(), string(cmp.Or(it.ID, it.CallID)), e.Index)
	if o != nil && (kind == itemAdded && o.added != nil || o.done != nil) {
		// Its place is taken, so this is a new item unless it only repeats the old.
		if old := cmp.Or(o.done, o.added); old.ID != it.ID || old.CallID != it.CallID ||
			it.ID+it.CallID == "" && kind == itemAdded {
			o = nil
		}
	}
	if o == nil {
		o = a.open(it.kind(), e.Index, it.ID, it.CallID)
	}
	if kind == itemAdded {
		o.added = o.note(it)
	} else {
		o.done = o.note(it)
	}
}

// find returns the item that an event is about, or nil.
// Ids may change and indexes may repeat, so it tries both together first.
func (a *assembly) find(kind, id string, index *float64) *partial {
	if index == nil {
		return cmp.Or(a.known[handle{kind: kind, id: id}], a.known[handle{kind: kind}])
	}
	at := cmp.Or(a.known[handle{kind, id, *index, true}], a.known[handle{kind, "", *index, true}])
	if named := a.known[handle{kind: kind, id: id}]; at == nil && id != "" && named != nil && named.done == nil {
		return named
	}
	return at
}

func (a *assembly) open(kind string, index *float64, ids ...loose) *partial {
	o := &partial{kind: kind, index: *cmp.Or(index, new(float64(len(a.outputs))))}
	if a.outputs = append(a.outputs, o); a.known == nil {
		a.known = map[handle]*partial{}
	}
	if kind == callItem {
		a.calls++
	}
	for _, id := range append(ids, "") {
		a.known[handle{kind: kind, id: string(id)}], a.known[handle{kind, string(id), o.index, true}] = o, o
	}
	return o
}

// addFinal pairs the response's own output with what was streamed: by id, and the rest in order.
func (a *assembly) addFinal(output []*statement) {
	output = slices.DeleteFunc(output, func(it *statement) bool { return it == nil })
	paired, uses := make([]bool, len(output)), map[loose]int{}
	for _, it := range output {
		uses[it.CallID]++
		uses[it.ID]++
	}
	for i, it := range output {
		for _, id := range []loose{it.CallID, it.ID} {
			// An id that several items share tells nothing.
			if o := a.known[handle{kind: it.kind(), id: string(id)}]; !paired[i] && id != "" && uses[id] == 1 &&
				o != nil && o.final == nil {
				o.final, paired[i] = o.note(it), true
			}
		}
	}
	waiting := map[string][]*partial{}
	for _, o := range a.outputs {
		if o.final == nil {
			waiting[o.kind] = append(waiting[o.kind], o)
		}
	}
	for i, it := range output {
		if paired[i] {
			continue
		}
		var o *partial
		if queue := waiting[it.kind()]; len(queue) > 0 && (queue[0].name == "" || queue[0].name == string(it.Name)) {
			o, waiting[it.kind()] = queue[0], queue[1:]
		} else {
			o = a.open(it.kind(), new(float64(i)))
			o.index -= 0.5 // it stands before a streamed item that took this index
		}
		o.final = o.note(it)
	}
}

func (a *assembly) sort() {
	slices.SortStableFunc(a.outputs, func(x, y *partial) int { return cmp.Compare(x.index, y.index) })
}

// clientItems ask the client to act, as a function call does.
var clientItems = []string{
	"custom_tool_call", "local_shell_call", "computer_call", "apply_patch_call", "mcp_approval_request",
}

// meaning returns the text, reasoning and calls.
// Commentary before a final answer is no part of it, and counts as reasoning.
func (a *assembly) meaning() (said record.Said, refused bool) {
	var text, reasoning strings.Builder
	answered := a.calls == 0 && slices.ContainsFunc(a.outputs, func(o *partial) bool {
		return o.phase == "final_answer" && o.text() != ""
	})
	listsCalls := slices.ContainsFunc(a.outputs, func(o *partial) bool { return o.kind == callItem && o.final != nil })
	for _, o := range a.outputs {
		versions := o.versions()
		first := cmp.Or(versions...)
		switch {
		case o.kind == reasoningItem:
			reasoning.WriteString(first)
		case o.kind == messageItem && answered && o.phase == "commentary":
			reasoning.WriteString(first)
			said.Ambiguous = "commentary stands before the answer, and OpenAI's own SDKs join the two"
		case o.kind == messageItem:
			if text.Len() > 0 && first != "" {
				said.Ambiguous = "it holds several messages, which a client may join or keep apart"
			}
			text.WriteString(first)
			refused = refused || o.refusal
			if slices.ContainsFunc(versions,
				func(other string) bool { return strings.TrimSpace(other) != strings.TrimSpace(first) }) {
				said.Ambiguous = "the text of a message is stated in more than one way"
			}
		case o.kind == callItem:
			said.Calls = append(said.Calls, spec.Call{ID: o.callID, Name: o.name, Arguments: first})
			differs := func(other string) bool {
				return other != first && rawjson.Canonical(other) != rawjson.Canonical(first)
			}
			if slices.ContainsFunc(versions, differs) {
				said.Ambiguous = "the arguments of " + safe.Clip(o.name, 80) + " are stated in more than one way"
			} else if strings.TrimPrefix(o.name, "multi_tool_use.") == "parallel" &&
				rawjson.FieldsOf([]byte(first)).Has("tool_uses") {
				said.Ambiguous = "a call named parallel wraps others, which a client may run or refuse"
			} else if listsCalls && o.final == nil {
				said.Ambiguous = "the stream holds a call of " + safe.Clip(o.name, 80) +
					" that is not among those of its last event"
			}
		case slices.Contains(clientItems, o.kind):
			said.Ambiguous = "it holds a " + o.kind + ", which the client may have to answer"
		}
	}
	said.Text, said.Reasoning = text.String(), reasoning.String()
	return said, refused
}
