package replay

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
)

// A spelling follows one reply chunk by chunk, and marks where it differs from OpenAI's own.
type spelling struct {
	signs
	streamed bool
	said     record.Said

	replyID          string
	finishes, usages int
	calls            []*spelledCall
	byIndex          map[float64]*spelledCall
	latest           *spelledCall
}

type spelledCall struct {
	id, name  string
	index     any
	fragments int
	// pieces holds the fragments' arguments that are not empty.
	pieces []string
}

func (s *spelling) add(chunk object) {
	choices := chunk.list("choices")
	hasUsage := chunk.child("usage") != nil
	s.mark("azure-filter-chunks", s.streamed && chunk.has("prompt_filter_results") && len(choices) == 0)
	s.mark("usage-in-x-groq", chunk.child("x_groq").child("usage") != nil)
	s.replyID = cmp.Or(s.replyID, chunk.text("id"))
	s.mark("chunk-id-changes", chunk.text("id") != "" && chunk.text("id") != s.replyID)
	if hasUsage {
		s.usages++
	}
	for i, choice := range choices {
		finished := choice.text("finish_reason") != ""
		if finished && i == 0 {
			s.finishes++
		}
		s.mark("error-with-finish", choice.text("finish_reason") == "error")
		s.mark("usage-in-choice", choice.child("usage") != nil)
		part := choice.child("message")
		if s.streamed {
			part = choice.child("delta")
			s.mark("finish-empty-string", choice["finish_reason"] == "")
			s.mark("usage-with-finish", hasUsage && finished)
			s.mark("azure-async-filter", part == nil && choice.has("content_filter_results"))
			s.mark("calls-in-one-chunk", countNamed(part.list("tool_calls")) > 1)
		} else {
			s.mark("calls-in-second-choice", i > 0 && len(part.list("tool_calls")) > 0 && len(choices[0].child("message").list("tool_calls")) == 0)
		}
		s.addPart(part)
	}
}

func countNamed(entries []object) (named int) {
	for _, entry := range entries {
		if entry.child("function").text("name") != "" {
			named++
		}
	}
	return named
}

func (s *spelling) addPart(part object) {
	entries, isList := part["tool_calls"].([]any)
	s.mark("tool-calls-empty-array", isList && len(entries) == 0)
	s.mark("content-parts-array", len(part.list("content")) > 0)
	s.mark("reasoning-content", part.text("reasoning_content") != "")
	s.mark("reasoning-field", part.text("reasoning") != "")
	s.mark("echo-reasoning-details", len(part.list("reasoning_details")) > 0)
	s.mark("echo-thought-signature", isSigned(part))
	for _, entry := range part.list("tool_calls") {
		s.addFragment(entry)
	}
}

func isSigned(o object) bool {
	return o.child("extra_content").child("google").has("thought_signature")
}

func (s *spelling) addFragment(entry object) {
	function := entry.child("function")
	call := s.owner(entry)
	if call == nil {
		call = s.open(entry)
	} else {
		s.continues(call, entry)
	}
	if index, ok := entry["index"].(float64); ok {
		if s.byIndex == nil {
			s.byIndex = map[float64]*spelledCall{}
		}
		s.byIndex[index] = call
	}
	s.latest = call
	call.fragments++
	if piece := function.text("arguments"); piece != "" {
		call.pieces = append(call.pieces, piece)
	}
	s.mark("index-missing", s.streamed && entry["index"] == nil)
	s.mark("args-object", function.child("arguments") != nil)
	s.mark("echo-thought-signature", isSigned(entry))
}

// owner returns the call that a fragment continues, or nil. The reply's meaning says how many there are.
func (s *spelling) owner(entry object) *spelledCall {
	if !s.streamed || s.latest == nil {
		return nil
	}
	call, id, name := s.latest, entry.text("id"), entry.child("function").text("name")
	index, indexed := entry["index"].(float64)
	if indexed && s.byIndex[index] != nil {
		call = s.byIndex[index]
	}
	newIndex := indexed && s.byIndex[index] == nil
	another := name != "" && call.name != "" && (id != call.id && id != "" || id == "" && strings.HasPrefix(entry.child("function").text("arguments"), "{") && len(call.pieces) > 0)
	if len(s.calls) < len(s.said.Calls) && (another || newIndex && id+name != "") {
		return nil
	}
	return call
}

func (s *spelling) open(entry object) *spelledCall {
	function := entry.child("function")
	call := &spelledCall{id: entry.text("id"), name: function.text("name"), index: entry["index"]}
	if index, ok := call.index.(float64); ok && s.streamed {
		s.mark("index-minus-one", index == -1)
		s.mark("index-one-based", index == 1 && len(s.calls) == 0)
		s.mark("index-always-zero", index == 0 && s.byIndex[0] != nil)
	}
	s.mark("id-missing", entry["id"] == nil)
	s.mark("id-empty", entry["id"] == "")
	s.mark("type-missing", entry["type"] == nil)
	s.mark("type-missing-after-text", entry["type"] == nil && strings.TrimSpace(s.said.Text) != "")
	s.mark("args-null", function.has("arguments") && function["arguments"] == nil && s.meansNoArguments(len(s.calls)))
	s.calls = append(s.calls, call)
	return call
}

func (s *spelling) meansNoArguments(i int) bool {
	return i < len(s.said.Calls) && s.said.Calls[i].Arguments == ""
}

func (s *spelling) continues(call *spelledCall, entry object) {
	function := entry.child("function")
	id, name := entry.text("id"), function.text("name")
	index, indexed := entry["index"].(float64)
	s.mark("index-drifts", indexed && call.index != nil && call.index != index)
	s.mark("calls-interleaved", call != s.latest)
	s.mark("continuation-blank-id", entry["id"] == "" && call.id != "")
	s.mark("id-repeated", id != "" && id == call.id)
	s.mark("id-changes-midcall", id != "" && call.id != "" && id != call.id)
	s.mark("continuation-blank-name", function["name"] == "")
	s.mark("name-repeated", name != "" && name == call.name)
	s.mark("name-split", name != "" && call.name != "" && name != call.name)
	s.mark("name-late", name != "" && call.name == "")
	if call.name == "" {
		call.name = name
	}
}

// end marks what only the whole of a good reply shows.
func (s *spelling) end() {
	if !s.streamed {
		return
	}
	s.mark("finish-missing", s.finishes == 0)
	s.mark("finish-repeated", s.finishes > 1)
	s.mark("usage-every-chunk", s.usages > 2)
	s.mark("calls-whole", len(s.calls) > 0 && !slices.ContainsFunc(s.calls, func(call *spelledCall) bool { return call.fragments > 1 }))
	for _, call := range s.calls {
		if len(call.pieces) < 2 {
			continue
		}
		last, earlier := call.pieces[len(call.pieces)-1], call.pieces[:len(call.pieces)-1]
		replayed := strings.Join(earlier, "") == last
		s.mark("args-replayed", replayed && chat.IsObject(last))
		s.mark("args-cumulative", !replayed && chat.IsObject(last) && !chat.IsObject(strings.Join(call.pieces, "")) && strings.HasPrefix(last, earlier[0]))
	}
}
