package replay

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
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
	var replies []shown
	for _, c := range conversations {
		exchanges := slices.Concat(c.Exchanges, c.Retried)
		for i, e := range exchanges {
			replies = append(replies, shown{e, e.Asked.API.Shows(e, exchanges[:i])})
		}
	}
	dialects := []Dialect{}
	for _, s := range scenario.Catalogue() {
		found := Dialect{Name: s.Name, Class: s.Class, About: s.About}
		for _, reply := range replies {
			if reply.is(s) {
				found.Replies++
			}
		}
		if found.Replies > 0 {
			dialects = append(dialects, found)
		}
	}
	return dialects
}

// A shown is a reply, with the names of the dialects and faults that its API sees in it.
type shown struct {
	wire.Exchange
	parts []string
}

func (r shown) has(part string) bool { return slices.Contains(r.parts, part) }

// is reports whether the reply shows a scenario: by default, if it has all of its visible parts.
// No reply shows what a provider demands, what happens in a later turn, that a fault will clear, or a pause.
func (r shown) is(s *scenario.Scenario) bool {
	if !s.AppliesTo(r.Asked.API) || s.Script.Retries || s.Needs != nil {
		return false
	}
	if test, ok := byMeaning[s.Name]; ok {
		return test(r)
	}
	needs := slice.Keep(s.Script.Dialects, func(name string) bool { return r.Asked.API.Parts().Dialects[name].Visible })
	for _, fault := range s.Script.Faults {
		if !fault.Strikes(1) {
			return false
		}
		needs = append(needs, fault.Name)
	}
	return len(s.Script.Demands) == 0 && len(needs) > 0 && !slices.ContainsFunc(needs, func(part string) bool {
		return !r.has(part)
	})
}

// byMeaning holds the scenarios that their parts alone do not tell apart.
var byMeaning = map[string]func(shown) bool{
	"echo-reasoning-details":   with("reasoning-details"),
	"echo-thought-signature":   withCalls("thought-signature"),
	"type-missing-after-text":  func(r shown) bool { return r.has("type-missing") && r.text() != "" },
	"stream-cut-mid-arguments": func(r shown) bool { return r.has("cut-cleanly") && r.hasBegunACall() },
	"stream-cut-mid-text":      func(r shown) bool { return r.has("cut-cleanly") && !r.hasBegunACall() },
	"length-mid-arguments":     func(r shown) bool { return r.has("length") && r.hasBrokenArguments() },
	"length-mid-text":          func(r shown) bool { return r.has("length") && r.hasNoCalls() && r.text() != "" },
	"length-mislabelled":       func(r shown) bool { return r.has("length-mislabelled") && !wire.CutShort(r.Said) },
	"malformed-arguments": func(r shown) bool {
		return r.hasBrokenArguments() && !r.has("length") && !r.has("length-mislabelled")
	},
	"finish-tool-calls-without-calls": func(r shown) bool { return r.hasNoCalls() && r.Finished(wire.FinishCalls) },
	"empty-answer": func(r shown) bool {
		return r.hasNoCalls() && r.text()+r.Said.Reasoning == "" && r.Finished(wire.FinishStop)
	},
	"reasoning-only-reply": isOnlyReasoning,
	"call-leaked-as-text":  func(r shown) bool { return r.hasNoCalls() && leakedCall.MatchString(r.text()) },
	"sse-huge-line": func(r shown) bool {
		return r.HasEvent(func(data []byte) bool { return len(data) > hugeEvent })
	},

	"gemini-limit-after-call":        withCalls("length"),
	"gemini-signature-on-empty-text": withoutCalls("thought-signature"),
	"gemini-empty-text-after-call":   withCalls("empty-text-last"),

	"converse-reasoning-only":       isOnlyReasoning,
	"converse-signature-comes-last": with("thinking-signed"),
	"converse-thinking-unsigned":    withCalls("thinking-unsigned"),
	"converse-redacted-thinking":    with("redacted-thinking"),
	"converse-server-tool-blocks":   with("server-tool-blocks"),

	"messages-pause-turn":                 func(r shown) bool { return r.Finished(wire.FinishPaused) },
	"messages-thinking-before-answer":     withoutCalls("thinking-signed"),
	"messages-signature-comes-last":       withCalls("thinking-signed"),
	"messages-context-window-exceeded":    withoutCalls("context-window-exceeded"),
	"messages-context-window-mid-call":    withCalls("context-window-exceeded"),
	"messages-error-mid-call":             withCalls("error-in-stream"),
	"messages-refusal-mid-call":           withCalls("content-filter"),
	"messages-redacted-thinking":          with("redacted-thinking"),
	"messages-server-tool-blocks":         with("server-tool-blocks"),
	"messages-thinking-empty":             with("thinking-empty"),
	"messages-thinking-unchanged":         with("thinking-interleaved"),
	"responses-commentary-then-call":      withCalls("message-phases"),
	"responses-reasoning-then-calls":      withCalls("reasoning-encrypted"),
	"responses-encrypted-content-changes": with("encrypted-content-changes"),
}

func isOnlyReasoning(r shown) bool { return r.hasNoCalls() && r.text() == "" && r.Said.Reasoning != "" }

func with(part string) func(shown) bool { return func(r shown) bool { return r.has(part) } }

func withCalls(part string) func(shown) bool {
	return func(r shown) bool { return r.has(part) && len(r.Said.Calls) > 0 }
}

func withoutCalls(part string) func(shown) bool {
	return func(r shown) bool { return r.has(part) && len(r.Said.Calls) == 0 }
}

// hugeEvent is where line readers with a default buffer give up.
const hugeEvent = 64 << 10

var leakedCall = regexp.MustCompile(
	`<tool_call>|<function=|\[TOOL_CALLS\]|<\|tool_call|^\s*\{\s*"name"\s*:\s*"[^"]+"\s*,\s*"(arguments|parameters)"`)

func (r shown) text() string { return strings.TrimSpace(r.Said.Text) }

func (r shown) hasNoCalls() bool { return r.Said.Failure == nil && len(r.Said.Calls) == 0 }

// hasBegunACall goes by the lack of text where calls come whole, since one that is cut cannot be read.
func (r shown) hasBegunACall() bool {
	parsed := r.Asked.API.Info().ParsedArguments
	return len(r.Said.Calls) > 0 ||
		parsed != nil && parsed.Allows(true) && r.text()+r.Said.Reasoning == "" && r.HasEvent(func(data []byte) bool {
			return rawjson.EndsEarly(string(data))
		})
}

func (r shown) hasBrokenArguments() bool {
	return r.Said.Failure == nil && slices.ContainsFunc(r.Said.Calls, func(call spec.Call) bool {
		return !rawjson.IsObject(wire.OrEmpty(call.Arguments))
	})
}
