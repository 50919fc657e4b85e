package replay

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// claude writes a transcript from lines of the form "ID PARENT KIND [REPLY] VALUE".
func claude(lines ...string) string {
	file := asText(obj{"type": "summary", "summary": "Ferries", "leafUuid": "z"}) + "\n"
	for _, line := range lines {
		words := strings.Fields(line)
		entry, value := obj{"uuid": words[0], "parentUuid": words[1], "type": "user"}, strings.Join(words[3:], " ")
		reply := func(block obj) {
			entry["type"], entry["message"] = "assistant",
				obj{"id": words[3], "role": "assistant", "content": []obj{block}}
		}
		switch words[2] {
		case "prompt":
			entry["message"] = obj{"role": "user", "content": value}
		case "result":
			entry["message"] = obj{"role": "user", "content": []obj{
				{"type": "tool_result", "tool_use_id": words[3], "content": strings.Join(words[4:], " ")},
			}}
		case "call":
			reply(obj{"type": "tool_use", "id": words[4], "name": "ferry", "input": ferryTo(words[4])})
		case "text":
			reply(obj{"type": "text", "text": value})
		case "error":
			reply(obj{"type": "text", "text": "API Error: " + value})
			entry["isApiErrorMessage"] = true
		default:
			entry["type"] = words[2]
		}
		if words[1] == "-" {
			entry["parentUuid"] = nil
		}
		file += asText(entry) + "\n"
	}
	return file
}

func TestClaudeCodeTranscripts(t *testing.T) {
	for name, c := range map[string]struct {
		rest    []string
		want    string
		replies int
	}{
		"one reply on three lines": {
			[]string{"d c call m1 Poros", "e d result Poros 15:45", "f e result Hydra 14:20", "g f text m2 Soon."},
			"pass", 2,
		},
		"a result between the lines": {
			[]string{"d c result Hydra 14:20", "e d call m1 Poros", "f e result Poros 15:45", "g f text m2 Soon."},
			"pass", 2,
		},
		"a result on a side branch": {[]string{
			"d c result Hydra 14:20", "p c progress", "e p call m1 Poros", "f e result Poros 15:45",
			"g f text m2 Soon.",
		}, "pass", 2},
		"lines that a resumed session stores again": {[]string{
			"d c result Hydra 14:20", "c b call m1 Hydra", "d c result Hydra 14:20", "g d text m2 Soon.",
		}, "pass", 2},
		"a sidechain": {[]string{
			"s - prompt Look.", "t s call n1 Spetses", "u t result Spetses none", "v u text n2 None.",
			"d c result Hydra None.", "g d text m2 Soon.",
		}, "pass, pass", 2},
		"a rewind, which has no calls": {[]string{
			"d c result Hydra 14:20", "g d text m2 Soon.", "h g prompt And back?", "i h text m3 Late.",
			"j g prompt And on?", "k j text m4 Never.",
		}, "pass, skip, skip", 2},
		"a compaction": {[]string{
			"d c result Hydra 14:20", "e - system", "f e prompt Summary.", "g f call m2 Poros",
			"h g result Poros 15:45",
			"i h text m3 Soon.",
		}, "skip, pass", 1},
		"a missing result": {
			[]string{"d c call m1 Poros", "e d result Poros 15:45", "g e text m2 Soon."}, "skip unanswered-call?", 2,
		},
		"a missing result, refused": {[]string{
			"d c call m1 Poros", "e d result Poros 15:45", "g e error 400 tool_use ids were found without tool_result",
		}, "loud unanswered-call", 2},
		"a lost object": {[]string{"d c result Hydra [object Object]", "g d text m2 Soon."}, "silent wrong-result", 2},
	} {
		r := judgedFile(t, claude(append([]string{"a - prompt When?", "b a text m1 I will look.", "c b call m1 Hydra"},
			c.rest...)...))
		assert.Equal(t, c.want, wordsOf(r), name)
		assert.Equal(t, c.replies, r.Conversations[0].Replies, name)
		assert.Contains(t, r.Conversations[0].Opening, `I will look. [ferry {"to":"Hydra"}]`, name)
	}
}

func TestALastLineThatIsStillBeingWrittenIsLeftOut(t *testing.T) {
	file := claude("a - prompt When?", "c a call m1 Hydra", "d c result Hydra 14:20", "g d text m2 Soon.")
	r := judgedFile(t, file[:len(file)-20])
	assert.Equal(t, "skip", wordsOf(r))
	assert.Contains(t, r.Notes[0], "cut within the entry on line 5")
}

func TestCodexRollouts(t *testing.T) {
	item := func(payload obj) obj { return obj{"type": "response_item", "payload": payload} }
	message := func(role, kind, text string) obj {
		return item(obj{"type": "message", "role": role, "content": []obj{{"type": kind, "text": text}}})
	}
	opening := []obj{
		{"type": "session_meta", "payload": obj{"id": "s"}}, message("user", "input_text", "<environment_context/>"),
		message("user", "input_text", "When?"), item(obj{"type": "reasoning", "summary": []obj{}}),
		item(obj{"type": "function_call", "call_id": "a", "name": "shell", "arguments": `{"cmd":"ls"}`}),
		{"type": "event_msg", "payload": obj{"type": "token_count"}},
		item(obj{"type": "custom_tool_call", "call_id": "b", "name": "apply_patch", "input": "+ferry"}),
		item(obj{"type": "function_call_output", "call_id": "a", "output": "ferries.txt"}),
	}
	patched := item(obj{"type": "custom_tool_call_output", "call_id": "b", "output": "Done."})
	answer := message("assistant", "output_text", "Soon.")
	refusal := obj{"type": "event_msg", "payload": obj{"type": "error", "message": "status 400: No tool output found"}}
	for want, rest := range map[string][]obj{
		"pass":                  {patched, answer},
		"skip unanswered-call?": {answer},
		"loud unanswered-call":  {refusal},
		"skip, skip":            {patched, {"type": "compacted", "payload": obj{"message": "Summary."}}, answer},
	} {
		var file string
		for _, line := range append(opening[:len(opening):len(opening)], rest...) {
			file += asText(line) + "\r\n"
		}
		r := judgedFile(t, file)
		assert.Equal(t, want, wordsOf(r))
		assert.Equal(t, "When?", r.Conversations[0].Prompt)
		assert.Equal(t, 2, r.Conversations[0].Calls)
	}
}
