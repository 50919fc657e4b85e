package gemini

import (
	"slices"

	"github.com/relay/relay/internal/wire"
)

// thought is what the model thinks before it speaks.
const thought = "Let me work out what is being asked."

var contentDialects = []quirk{{
	// Only the first of a reply's calls is signed. Without one, its last part is: in a stream, an empty text.
	Name: "thought-signature",
	Plan: reshape(func(d *draft) {
		at := slices.IndexFunc(d.parts, isCall)
		if at < 0 && d.Stream {
			d.endWithEmptyText()
		}
		if at < 0 {
			at = len(d.parts) - 1
		}
		if at >= 0 && (d.Said.Calls != nil || d.endsWell()) {
			d.parts[at].Set("thoughtSignature", signature(d.Number))
		}
	}),
	Shows: anyPart(func(p part) bool { return p.signature != "" }),
}, {
	Name: "empty-text-last", Only: wire.Streamed, Plan: reshape((*draft).endWithEmptyText),
	Shows: func(s *seen) bool {
		return s.stream && anyPart(func(p part) bool { return p.isEmptyText() && p.signature == "" })(s)
	},
}, {
	Name: "thought-parts",
	Plan: reshape(func(d *draft) {
		if d.Said.Usage.Output > 0 {
			d.parts = slices.Insert(d.parts, 0, &object{{"text", thought}, {"thought", true}})
			d.Said.Reasoning = thought
		}
	}),
	Shows: anyPart(func(p part) bool { return p.thought }),
}, {
	Name: "code-execution", Slot: "served", Plan: reshape(runCode), Shows: anyPart(part.isServed),
}, {
	// Each round of the provider's own tool may end in a STOP. A reply that is cut after one looks whole.
	Name: "stop-twice", Only: wire.Streamed, Slot: "served", Plan: reshape(runCode), Conflicts: []string{"cut-cleanly"},
	Edit: func(d *draft) {
		for _, event := range d.Events {
			candidate := event.Get("candidates").(list)[0]
			if held := candidate.Child("content"); held != nil && d.endsWell() {
				if parts, _ := held.Get("parts").(list); len(parts) > 0 && parts[0].Get("executableCode") != nil {
					candidate.Set("finishReason", stop)
				}
			}
		}
	},
	Shows: func(s *seen) bool { return s.reasons > 1 },
}}

// endsWell reports whether the model gets to the end of what it has to say.
func (d *draft) endsWell() bool { return !d.breaks && (d.reason == stop || d.reason == unexpectedCall) }

// endWithEmptyText has a stream's finish reason come in a chunk of its own, as Gemini 3 sends it.
func (d *draft) endWithEmptyText() {
	if d.endsWell() && !d.emptyTextLast {
		d.parts, d.emptyTextLast = append(d.parts, &object{{"text", ""}}), true
	}
}

// runCode puts code that the provider has run, and its result, before the reply's text and calls.
func runCode(d *draft) {
	if d.Said.Text != "" || d.Said.Calls != nil {
		d.parts = slices.Insert(d.parts, 0,
			&object{{"executableCode", &object{{"language", "PYTHON"}, {"code", "print('ready')"}}}},
			&object{{"codeExecutionResult", &object{{"outcome", "OUTCOME_OK"}, {"output", "ready\n"}}}})
	}
}
