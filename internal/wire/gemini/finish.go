package gemini

import (
	"cmp"
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// The finish reasons that the stub sends.
const (
	stop           = "STOP"
	maxTokens      = "MAX_TOKENS"
	safety         = "SAFETY"
	recitation     = "RECITATION"
	malformedCall  = "MALFORMED_FUNCTION_CALL"
	unexpectedCall = "UNEXPECTED_TOOL_CALL"
)

var (
	reasons = map[string]string{
		wire.FinishStop: stop, wire.FinishCalls: stop, wire.FinishLength: maxTokens, wire.FinishFiltered: safety,
	}
	filters = []string{
		safety, recitation, "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "ESCALATION", "MODEL_ARMOR",
		"PUP_LIMITED_DISABLED", "IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION",
	}
	// failures are errors that come with a good status.
	failures = []string{
		malformedCall, unexpectedCall, "TOO_MANY_TOOL_CALLS", "MISSING_THOUGHT_SIGNATURE", "MALFORMED_RESPONSE",
	}
)

// finishWith gives a reply its finish reason in neutral words, and the failure that the reason amounts to.
func finishWith(said *record.Said, reason string) {
	said.Finish = reason
	switch {
	case len(said.Calls) > 0 && (reason == stop || reason == unexpectedCall):
		said.Finish = wire.FinishCalls
	case reason == stop:
		said.Finish = wire.FinishStop
	case reason == maxTokens:
		said.Finish = wire.FinishLength
	case reason == "CONTINUATION":
		said.Finish, said.Ambiguous = wire.FinishLength, "a client may ask for the rest with the continuation token"
	case slices.Contains(filters, reason):
		said.Finish = wire.FinishFiltered
	case slices.Contains(failures, reason):
		said.Failure = cmp.Or(said.Failure,
			&record.Failure{Kind: record.Errored, Message: "the finish reason is " + reason})
	}
}
