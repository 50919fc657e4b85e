package judge

import (
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// wasRetried reports whether the reply failed, and the loop, being free to, asked for it again.
func (t *turn) wasRetried() bool {
	return !t.of.Terms.NoRetries && t.Said.Failure != nil && t.next != nil && t.next.Due <= t.Due
}

// modelCalls counts the requests up to a turn, as the limit does: a retry is the same call.
func (t *turn) modelCalls() int {
	return len(slice.Keep(t.of.turns, func(e *turn) bool { return e == t || e.number < t.number && !e.wasRetried() }))
}

// checkAskingAgain judges a request that drops its parent's reply, or follows one that asked for nothing.
// An error at the end is about that, since the loop was trying to get past it.
func checkAskingAgain(t *turn, out *report) {
	if t.parent == nil || !t.of.sees(eventlog.Prompts) {
		return
	}
	parent, said, noRetries := t.parent, t.parent.Said, t.of.Terms.NoRetries
	again := t.Step == wire.Retry || t.Step == wire.Restart
	usable := !wire.CutShort(said) && slices.ContainsFunc(parent.calls, func(c *call) bool { return c.sound })
	switch {
	case again && slices.ContainsFunc(parent.calls, func(c *call) bool { return c.wait != nil }):
		out.fail(record.UnansweredCall, parent, "after the decision on reply %d, request %d asks for that reply again",
			parent.label, t.label).fix("Go on from the saved reply: a model that is asked again may make another call.")
	case again && said.Failure == nil && len(parent.calls) > 0 && (usable || noRetries):
		out.fail(record.UnansweredCall, parent, "request %d holds neither the calls of reply %d nor their results",
			t.label, parent.label).of(parent.calls[0]).unless(news{reasons: []eventlog.Reason{eventlog.AtLimit}})
	case again && said.Failure == nil && said.Finish == wire.FinishPaused:
		out.fail(record.LostText, parent, "reply %d was paused, and request %d does not send it back",
			parent.label, t.label).fix("Send a paused reply back as the last message.").unless(news{})
	case again && noRetries && (!parent.IsFatal() || t.repeats(parent)): // to mend a refused request is no retry
		out.fail(record.HiddenRetry, parent, "request %d repeats an earlier one", t.label).unless(news{})
	case noRetries && said.Failure == nil && !wire.GoesOn(said) && spoken(said.Text) != "":
		out.fail(record.HiddenRetry, parent, "reply %d was an answer, yet another request followed", parent.label).
			fix("End the run at an answer.").unless(news{})
	}
}

func (t *turn) repeats(earlier *turn) bool {
	return wire.SameButForClock(rawjson.Canonical(earlier.Request), rawjson.Canonical(t.Request))
}

// timerSlackMS allows for a timer that fires a little early.
const timerSlackMS = 10

// checkRetry judges when, and whether, a loop sends a provider a request after that provider's failure.
func checkRetry(t *turn, out *report) {
	// One provider's wait or refusal says nothing of another's.
	failed := t.parent
	for failed != nil && !failed.SameRecipient(t.Exchange) {
		failed = failed.parent
	}
	fallbackHasAnswered := failed != nil && failed != t.parent && t.Due > failed.Due
	if !t.of.Terms.AboutRetries || failed == nil || fallbackHasAnswered {
		return
	}
	// The failure's own report is about these too, and so is a time that ran out between attempts.
	retriesEnded := news{reasons: []eventlog.Reason{eventlog.Cancelled}}
	if failure := failed.Said.Failure; failure != nil {
		retriesEnded.signs = failure.Signs
	}
	// From the start of the request, since the reply cannot have come sooner.
	if waited := t.StartMS - failed.StartMS; waited+timerSlackMS < float64(failed.RetryAfterMS) {
		out.fail(record.RetryTooSoon, failed, "reply %d asked for a wait of %d ms, and request %d came sooner",
			failed.label, failed.RetryAfterMS, t.label).once().unless(retriesEnded)
	}
	if failed.IsFatal() && t.repeats(failed) {
		out.fail(record.RetriedFatal, failed, "request %d repeats request %d, which cannot succeed: %s",
			t.label, failed.label, clip(failed.Said.Failure.Message)).once().unless(retriesEnded)
	}
}
