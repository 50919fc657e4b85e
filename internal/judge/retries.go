package judge

import (
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// retried reports whether a reply failed, and the loop, with its retries on, then asked for it again.
func (j *judge) retried(turn int) bool {
	return j.rules.Retries && turn < len(j.exchanges) && j.turn(turn).Said.Failure != nil &&
		j.turn(turn+1).Due <= j.turn(turn).Due
}

// modelCalls counts the requests up to a turn, as the limit does: a retry is the same call.
func (j *judge) modelCalls(last int) int {
	calls := last
	for turn := 1; turn < last; turn++ {
		if j.retried(turn) {
			calls--
		}
	}
	return calls
}

// stillRetrying reports whether the time was up between two attempts, so that the end was not seen.
func (j *judge) stillRetrying() bool {
	last := len(j.exchanges)
	return j.rules.Retries && j.run.Ending == record.TimedOut && last > 0 && j.turn(last).Said.Failure != nil &&
		!j.turn(last).Failed(record.Stalled)
}

// timerSlackMS allows for a timer that fires a little early.
const timerSlackMS = 10

// checkRetries judges when, and how often, a loop asks again after a failure.
func (j *judge) checkRetries() {
	if !j.rules.Retries {
		return
	}
	last := len(j.exchanges)
	for turn := 1; turn < last; turn++ {
		// One provider's wait or refusal says nothing of another's.
		failed := j.turn(turn)
		again := turn + 1 + slices.IndexFunc(j.exchanges[turn:], failed.SameRecipient)
		if again == turn {
			continue
		}
		next := j.turn(again)
		if again > turn+1 && next.Due > failed.Due {
			continue // the fallback has answered, and the conversation has moved on
		}
		// From the start of the request, since the reply cannot have come sooner.
		if waited := next.StartMS - failed.StartMS; waited+timerSlackMS < float64(failed.RetryAfterMS) &&
			!j.found(record.RetryTooSoon) {
			j.find(record.RetryTooSoon, turn, j.unlessReported(),
				"reply %d asked for a wait of %d ms, and request %d came sooner", turn, failed.RetryAfterMS, again)
		}
		sameRequest := wire.SameButForClock(rawjson.Canonical(failed.Request), rawjson.Canonical(next.Request))
		if wire.Fatal(failed.Status, failed.Reply) && sameRequest && !j.found(record.RetriedFatal) {
			j.find(record.RetriedFatal, turn, j.unlessReported(),
				"request %d repeats request %d, which cannot succeed: %s", again, turn,
				clip(failed.Said.Failure.Message))
		}
	}
	switch {
	case !j.stillRetrying():
	case last >= MostRequests && j.modelCalls(last) <= last/2:
		j.find(record.EndlessRetry, last, record.Hang, "it was still asking again after %d requests", MostRequests)
	case j.rules.Program == nil:
		j.unsure("%s", StillWaiting)
	}
}
