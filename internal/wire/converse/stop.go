package converse

import (
	"cmp"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// Stop reasons that have no neutral word of their own.
const (
	windowExceeded  = "model_context_window_exceeded"
	guardrail       = "guardrail_intervened"
	malformedOutput = "malformed_model_output"
	malformedCall   = "malformed_tool_use"
)

var (
	stopReasons = map[string]string{
		wire.FinishStop: "end_turn", wire.FinishCalls: "tool_use", wire.FinishLength: "max_tokens",
		wire.FinishFiltered: "content_filtered", wire.FinishRefusal: guardrail,
	}
	// A guardrail's notice is written for the user, as a refusal is.
	finishes = map[string]string{
		"end_turn": wire.FinishStop, "stop_sequence": wire.FinishStop, "tool_use": wire.FinishCalls,
		"max_tokens": wire.FinishLength, windowExceeded: wire.FinishLength, "content_filtered": wire.FinishFiltered,
		guardrail: wire.FinishRefusal,
	}
)

// stopWith gives a reply its stop reason in neutral words, and the failure that the reason amounts to.
func stopWith(said *record.Said, reason string) {
	said.Finish = cmp.Or(finishes[reason], reason)
	switch {
	case said.Failure != nil:
	case reason == malformedOutput, reason == malformedCall:
		said.Failure = &record.Failure{Kind: record.Errored, Message: "the stop reason is " + reason}
	case lacksItsCall(*said):
		said.Failure = wire.Cut("the stop reason is tool_use, but the reply has no call")
	}
}

// lacksItsCall reports whether a reply's text only led up to a call that never came.
func lacksItsCall(said record.Said) bool {
	return said.Finish == wire.FinishCalls && len(said.Calls) == 0 && strings.TrimSpace(said.Text) != ""
}

// unclosed returns the input of a call in which the model was stopped. A JSON reply holds it as
// an object, so only the missing brace tells the judge that the model had not closed it.
func unclosed(input string) string { return strings.TrimSuffix(input, "}") }
