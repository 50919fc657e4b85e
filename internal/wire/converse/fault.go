package converse

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/aws/smithy-go/eventstream"

	"github.com/relay/relay/internal/wire"
)

// In each message, MARKER stands for the cue's marker. Frameworks tell errors by these words, which are Bedrock's.
const (
	badKey      = "The security token included in the request is invalid (MARKER)."
	throttled   = "Too many requests, please wait before trying again (MARKER)."
	dailyQuota  = "Too many tokens per day, please wait before trying again (MARKER)."
	serverError = "The system encountered an unexpected error during processing (MARKER)."
	tooLong     = "Input is too long for requested model (MARKER)."
	badSequence = "Model produced invalid sequence as part of ToolUse"
)

// sharedFaults leaves out the errors that are spelled as only other providers do.
func sharedFaults() []quirk {
	faults := slices.Concat(adopt(wire.SharedFaults), adopt(wire.ErrorFaults(wire.ErrorBodies{
		Quota: errorBody(dailyQuota), Server: errorBody(serverError), Context: errorBody(tooLong),
	}), "http-429", "quota-429", "http-500", "context-overflow"))
	for i := range faults {
		switch fault := &faults[i]; fault.Name {
		case "length-mislabelled": // a JSON reply holds its input as an object, which cannot be cut unmarked
			fault.Only = wire.Streamed
		case "http-429": // Bedrock sends no Retry-After
			fault.Edit = func(d *draft) { d.Fail(http.StatusTooManyRequests, errorBody(throttled)) }
		}
	}
	return faults
}

var ownFaults = []quirk{{
	// A wrong key has this name in every API, though Bedrock's status for it is 403.
	Name: "http-401",
	Edit: func(d *draft) {
		d.Fail(http.StatusForbidden, errorBody(badKey))
		d.Header.Set(errorHeader, errorType(http.StatusUnauthorized))
	},
	Shows: func(s *seen) bool { return s.Status == http.StatusUnauthorized || s.Status == http.StatusForbidden },
}, {
	Name: "error-in-stream", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit:  func(d *draft) { d.raise("internalServerException", serverError) },
	Shows: func(s *seen) bool { return s.exception != "" && !isThrottled(s) && !refusesOwnCall(s) },
}, {
	Name: "throttled-in-stream", Only: wire.Streamed, Plan: (*draft).SayNothing,
	Edit:  func(d *draft) { d.raise("throttlingException", throttled) },
	Shows: isThrottled,
}, {
	Name: "tool-use-failed", Plan: (*draft).SayNothing,
	Edit: func(d *draft) {
		if message := badSequence + " (MARKER)."; d.Stream {
			d.raise("modelStreamErrorException", message)
		} else {
			d.Fail(http.StatusFailedDependency, errorBody(message))
		}
	},
	Shows: refusesOwnCall,
}, {
	Name: "cut-cleanly", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit: func(d *draft) { d.BreakOff(wire.Cut(noEnd), "") },
	Shows: func(s *seen) bool {
		return s.started && !s.stopped && s.Break == "" && s.exception == "" && !s.cutFrame && !s.damagedFrame
	},
}, {
	Name: "cut-in-frame", Only: wire.Streamed, Plan: (*draft).Shorten,
	Edit: func(d *draft) {
		d.BreakOff(wire.Cut(endsInFrame), "")
		d.Rewrite = func(body []byte) []byte { lost := lostFrame(); return append(body, lost[:len(lost)/2]...) }
	},
	Shows: func(s *seen) bool { return s.cutFrame && !s.stopped && s.Break == "" },
}, {
	Name: "frame-damaged", Only: wire.Streamed, Plan: (*draft).Shorten, Edit: damage,
	Shows: func(s *seen) bool { return s.damagedFrame },
}, {
	Name:  "context-window-exceeded",
	Plan:  func(d *draft) { d.Shorten(); d.Said.Finish = windowExceeded },
	Shows: stopsWith(windowExceeded),
}, {
	Name: "malformed-tool-use", Plan: leadUpTo(malformedCall), Shows: stopsWith(malformedCall),
}, {
	Name: "tool-use-without-call", Plan: leadUpTo(wire.FinishCalls),
	Shows: func(s *seen) bool { return lacksItsCall(s.Said) },
}, {
	Name: "guardrail-intervened",
	Plan: func(d *draft) {
		d.SayNothing()
		d.Said.Text, d.Said.Finish = "Sorry, the model cannot answer this question.", guardrail
	},
	Shows: stopsWith(guardrail),
}}

// raise ends a stream with an exception, under the good status that it began with.
func (d *draft) raise(exception, message string) {
	d.FailMidStream(exceptionType + " " + exception + dataLine + errorBody(message))
}

func isThrottled(s *seen) bool { return s.exception == "throttlingException" }

func refusesOwnCall(s *seen) bool {
	return s.Said.Failure != nil && strings.Contains(s.Said.Failure.Message, badSequence)
}

func stopsWith(reason string) func(*seen) bool {
	return func(s *seen) bool { return s.stopReason == reason }
}

// leadUpTo returns the Plan of a reply that announces a call, and then stops without one.
func leadUpTo(finish string) func(*draft) {
	return func(d *draft) {
		d.Said.Text = cmp.Or(strings.TrimSpace(d.Said.Text), "I will use a tool for that.")
		d.Said.Calls, d.Said.Finish = nil, finish
	}
}

// lostFrame stands for the rest of a reply that was shortened. Its payload is cut, so no client can use it.
func lostFrame() []byte {
	lost := frame{header: eventType, name: blockDelta, payload: []byte(`{"contentBlockIndex":`)}
	return lost.appendTo(nil, eventstream.NewEncoder())
}

// damage puts a frame that fails its checksum where the rest of the last block should be. The stream then ends well.
func damage(d *draft) {
	d.Said.Finish, d.Said.Failure = "", wire.Cut(damaged)
	before := slices.Index(d.Events, d.Finish)
	d.Rewrite = func(body []byte) []byte {
		at, lost := 0, lostFrame()
		for range before {
			at += firstSize(body[at:])
		}
		lost[len(lost)-1]++
		return slices.Insert(body, at, lost...)
	}
}
