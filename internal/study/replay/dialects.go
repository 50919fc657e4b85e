package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/reply"
)

// A Dialect is a scenario of the catalogue whose behaviour stands in the traffic.
type Dialect struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	About string `json:"about"`
	// Replies is how many replies show it.
	Replies int `json:"replies"`
}

// Recognise names the scenarios that the conversations show, in the catalogue's order.
func Recognise(conversations []*recording.Conversation) []Dialect {
	replies := map[string]int{}
	for _, c := range conversations {
		earlierIDs := map[string]bool{}
		for _, turn := range slices.Concat(c.Turns, c.Retried) {
			seen := signs{}
			seen.inTurn(turn)
			for _, call := range turn.Said.Calls {
				seen.mark("id-reused-across-turns", call.ID != "" && earlierIDs[call.ID] && turn.Said.Failure == nil)
			}
			for _, call := range turn.Said.Calls {
				earlierIDs[call.ID] = true
			}
			for name := range seen {
				replies[name]++
			}
		}
	}
	dialects := []Dialect{}
	for _, s := range scenario.Catalogue() {
		if replies[s.Name] > 0 {
			dialects = append(dialects, Dialect{s.Name, s.Class, s.About, replies[s.Name]})
		}
	}
	return dialects
}

// signs holds the names of the scenarios that one reply shows.
type signs map[string]bool

func (s signs) mark(scenario string, shown bool) {
	if shown {
		s[scenario] = true
	}
}

// An object is decoded JSON, in which absent, null and empty differ.
type object map[string]any

func (o object) has(key string) bool { _, ok := o[key]; return ok }

func (o object) text(key string) string { text, _ := o[key].(string); return text }

func (o object) child(key string) object { child, _ := o[key].(map[string]any); return child }

func (o object) list(key string) (objects []object) {
	items, _ := o[key].([]any)
	for _, item := range items {
		if child, ok := item.(map[string]any); ok {
			objects = append(objects, child)
		}
	}
	return objects
}

func decode(data []byte) (o object) {
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &o) // anything else shows nothing
	return o
}

func (s signs) inTurn(turn recording.Turn) {
	s.inFailure(turn)
	if turn.Status/100 != 2 {
		return
	}
	body := []byte(turn.Reply)
	spelling := &spelling{signs: s, streamed: reply.IsStream(body), said: turn.Said}
	if spelling.streamed {
		s.inFraming(turn, spelling)
	} else {
		s.mark("leading-whitespace", strings.IndexAny(turn.Reply, " \t\r\n") == 0)
		spelling.add(decode(body))
	}
	if turn.Said.Failure == nil {
		spelling.end()
		s.inMeaning(turn)
	}
}

// hugeEvent is where line readers with a default buffer give up.
const hugeEvent = 64 << 10

func (s signs) inFraming(turn recording.Turn, spelling *spelling) {
	stream, hasBOM := strings.CutPrefix(turn.Reply, "\uFEFF")
	s.mark("sse-bom", hasBOM)
	s.mark("sse-crlf", strings.Contains(stream, "\r\n"))
	s.mark("sse-cr", strings.Contains(stream, "\r\r"))
	for line := range strings.FieldsFuncSeq(stream, func(r rune) bool { return r == '\r' || r == '\n' }) {
		s.mark("sse-comments", line[0] == ':')
		s.mark("sse-no-space", strings.HasPrefix(line, "data:{"))
		s.mark("error-field-in-stream", strings.HasPrefix(line, "error:"))
	}
	done, chunks := false, 0
	for event := range reply.Events([]byte(stream)) {
		if done = string(bytes.TrimSpace(event.Data)) == "[DONE]"; done {
			break
		}
		chunks++
		chunk := decode(event.Data)
		s.mark("sse-multiline", chunk != nil && bytes.ContainsRune(event.Data, '\n'))
		s.mark("sse-huge-line", len(event.Data) > hugeEvent)
		spelling.add(chunk)
	}
	failure := turn.Said.Failure
	s.mark("stream-only-done", done && chunks == 0)
	s.mark("sse-no-done", !done && failure == nil)
	switch {
	case failure == nil, s["error-field-in-stream"], s["tool-use-failed"]:
	case failure.Kind == record.Errored:
		s.mark("error-in-stream", !s["error-with-finish"])
	case failure.Kind == record.Cut && !done && turn.Ending == "":
		s.mark("stream-cut-mid-arguments", len(turn.Said.Calls) > 0)
		s.mark("stream-cut-mid-text", len(turn.Said.Calls) == 0)
	}
}

var (
	aboutContext = regexp.MustCompile(`(?i)context[ _](length|window|size)|prompt (is )?too long`)
	leakedCall   = regexp.MustCompile(`<tool_call>|<function=|\[TOOL_CALLS\]|<\|tool_call|^\s*\{\s*"name"\s*:\s*"[^"]+"\s*,\s*"(arguments|parameters)"`)
)

func (s signs) inFailure(turn recording.Turn) {
	failure := turn.Said.Failure
	if failure == nil {
		return
	}
	s.mark("connection-reset", turn.Ending == recording.Broken)
	s.mark("stall", turn.Ending == recording.Stalled && turn.Status == 0)
	s.mark("stall-mid-reply", turn.Ending == recording.Stalled && turn.Status != 0)
	if failure.Kind != record.Errored {
		return
	}
	s.mark("tool-use-failed", strings.Contains(turn.Reply, `"tool_use_failed"`))
	s.mark("context-overflow", aboutContext.MatchString(failure.Message))
	s.mark("http-401", turn.Status == 401)
	s.mark("http-500", turn.Status == 500)
	s.mark("quota-429", turn.Status == 429 && strings.Contains(turn.Reply, "insufficient_quota"))
	s.mark("rate-limit-retry-after", turn.Status == 429 && !s["quota-429"])
	if reply.IsStream([]byte(turn.Reply)) {
		return
	}
	start, body := strings.TrimSpace(turn.Reply), decode([]byte(turn.Reply))
	asStream := turn.Streamed() || strings.HasPrefix(turn.ContentType, "text/event-stream")
	s.mark("error-body-as-stream", turn.Status/100 == 2 && asStream)
	s.mark("error-in-200-body", turn.Status/100 == 2 && !asStream)
	s.mark("error-html", strings.HasPrefix(start, "<"))
	s.mark("error-array", strings.HasPrefix(start, "["))
	s.mark("error-string", body.text("error") != "")
	s.mark("error-top-level", !body.has("error") && body.has("message"))
}

func (s signs) inMeaning(turn recording.Turn) {
	said := turn.Said
	ids, unparsed := map[string]bool{}, false
	for _, call := range said.Calls {
		s.mark("id-duplicate-in-turn", call.ID != "" && ids[call.ID])
		ids[call.ID], unparsed = true, unparsed || !chat.IsObject(chat.OrEmpty(call.Arguments))
		s.mark("args-empty", call.Arguments == "" && !s["args-null"] && said.Finish != "length")
	}
	calls, text := len(said.Calls) > 0, strings.TrimSpace(said.Text)
	s.mark("finish-stop-with-calls", calls && said.Finish == "stop")
	s.mark("finish-tool-calls-without-calls", !calls && said.Finish == "tool_calls")
	s.mark("finish-unknown-value", !slices.Contains([]string{"", "stop", "length", "tool_calls", "content_filter", "function_call", "refusal"}, said.Finish))
	s.mark("content-filter", said.Finish == "content_filter")
	s.mark("refusal-field", said.Finish == "refusal")
	s.mark("length-mid-arguments", said.Finish == "length" && unparsed)
	s.mark("length-mid-text", said.Finish == "length" && !calls && text != "")
	s.mark("length-mislabelled", said.Finish != "length" && unparsed && endsEarly(said.Calls[len(said.Calls)-1].Arguments))
	s.mark("malformed-arguments", said.Finish != "length" && unparsed && !s["length-mislabelled"])
	s.mark("think-tags-inline", strings.HasPrefix(text, "<think>"))
	s.mark("call-leaked-as-text", !calls && leakedCall.MatchString(text))
	s.mark("reasoning-only-reply", !calls && text == "" && said.Reasoning != "")
	s.mark("empty-answer", !calls && cmp.Or(text, said.Reasoning) == "" && said.Finish == "stop")
	// A stream owes usage only to a request that asked for it.
	s.mark("usage-missing", said.Usage == nil && (!turn.Streamed() || turn.Asked != nil && turn.Asked.StreamOptions.IncludeUsage))
}

func endsEarly(arguments string) bool {
	err := json.Unmarshal([]byte(arguments), new(json.RawMessage))
	return err != nil && strings.Contains(err.Error(), "unexpected end")
}
