package crossing

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

const ownLimit = "the gateway refused to ask the stub: " +
	"turn off its rate limit, and its cooldown after a provider's errors"

// checkUnasked is for a request that the gateway answered without the provider.
func (t *turn) checkUnasked() {
	failure, status := t.Client.Said.Failure, t.Client.Status
	bytes := record.BothSides{From: record.ClientSide, Sent: excerpt(t.Client.Request, nil), Arrived: "nothing"}
	switch {
	case failure == nil:
		t.skip(true, "the gateway answered without asking the stub: turn off its cache and its fallbacks")
	case t.Client.Break == wire.Stall:
		t.add(record.OutranDeadline, record.Hang,
			fmt.Sprintf("the gateway neither passed on request %d nor answered it", t.number), bytes)
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		t.skip(true, ownLimit)
	default:
		t.add(record.GaveUp, record.Loud,
			fmt.Sprintf("the gateway refused request %d: %s", t.number, brief(failure)), bytes)
	}
}

// checkAttempts shows how the gateway retries. That is its owner's choice, so it changes no verdict.
func (t *turn) checkAttempts() {
	for i, again := range t.Provider[1:] {
		switch before, waited := t.Provider[i], again.StartMS-t.Provider[i].EndMS; {
		case before.Said.Failure == nil:
			t.inReply(record.HiddenRetry, record.Pass, "asked again after a reply that had not failed")
		case before.IsFatal():
			t.inReply(record.RetriedFatal, record.Pass, fmt.Sprintf("asked again after HTTP %d", before.Status))
		case waited < float64(before.RetryAfterMS):
			t.inReply(record.RetryTooSoon, record.Pass, "asked again before the provider's wait was over")
		}
	}
}

// checkRefusal is for a request that the provider would not take, though it takes the client's own.
func (t *turn) checkRefusal() {
	refusal := t.provider.Said.Failure
	switch {
	case IsWhole(t.Client.Said):
		t.checkFailure()
	case t.lostToNoPlace, refusal.Code == record.LostField && !t.carriesReasoning():
		t.skip(false, "the provider wants its reasoning back, and "+t.Client.Asked.API.Info().Title+
			" has no place for it")
	default:
		t.inRequest(cmp.Or(refusal.Code, record.RejectedRequest), record.Loud,
			"sent what the provider refuses: "+brief(refusal), wire.ToolNames(t.Client.Asked.Tools)...)
	}
}

// checkFailure is for a reply that was an error, or ended early.
func (t *turn) checkFailure() {
	sent, arrived := t.provider.Said.Failure, t.Client.Said
	quotes := len(sent.Signs) == 0 ||
		slices.ContainsFunc(sent.Signs, func(sign string) bool { return strings.Contains(t.Client.Reply, sign) })
	switch {
	case arrived.Failure == nil && t.stopsInOwnWords():
		t.inReply(record.WrongError, record.Loud, "gave a failure only as the stop reason "+quote(arrived.Finish))
	case arrived.Failure == nil && !isShort(arrived) && sent.Kind == record.Cut:
		t.cameOutWhole("ended early")
	case arrived.Failure == nil && !isShort(arrived):
		t.inReply(record.SwallowedError, record.Silent, "reported success for a failure: "+brief(sent), sent.Signs...)
	case sent.Kind != record.Errored:
	case !quotes && t.Client.Status == http.StatusTooManyRequests && t.provider.Status != t.Client.Status:
		t.skip(true, ownLimit) // a retry has met it
	case !sameStatus(t.provider.Status, t.Client.Status) && t.Client.Status != t.Status:
		t.inReply(record.WrongError, record.Loud,
			fmt.Sprintf("changed HTTP %d to %d", t.provider.Status, t.Client.Status), sent.Signs...)
	case !quotes:
		t.inReply(record.WrongError, record.Loud, "lost the provider's message", sent.Signs...)
	case t.Client.RetryAfterMS < t.provider.RetryAfterMS:
		t.inReply(record.WrongError, record.Loud, "lost the wait that the provider asked for", sent.Signs...)
	}
}

// stopsInOwnWords reports whether the client's stop reason, though relay does not know it, tells of the trouble:
// it is the provider's own, or names an error.
func (t *turn) stopsInOwnWords() bool {
	said := t.Client.Said
	return !isShort(said) && !slices.Contains([]string{"", wire.FinishStop, wire.FinishCalls}, said.Finish) &&
		(strings.Contains(t.provider.Reply, quote(said.Finish)) || strings.Contains(said.Finish, "error"))
}

// sameStatus lets a gateway choose its own status for an error that came with a good one, or for a server's fault.
func sameStatus(sent, arrived int) bool {
	return sent == arrived || sent < http.StatusBadRequest || sent/100 == 5 && arrived/100 == 5
}

// checkShort is for a reply that the token limit or a filter ended.
func (t *turn) checkShort() {
	sent, arrived := t.provider.Said, t.Client.Said
	switch {
	case arrived.Failure != nil, t.stopsInOwnWords():
	case !isShort(arrived):
		t.cameOutWhole("stopped for " + quote(sent.Finish))
	case (sent.Finish == wire.FinishLength) != (arrived.Finish == wire.FinishLength):
		t.inReply(record.WrongStop, record.Loud, t.changeOfStop())
	}
}

// checkMalformed is for a call whose arguments do not parse. They may be passed on, or refused.
func (t *turn) checkMalformed() {
	if !IsWhole(t.Client.Said) {
		return
	}
	if !t.checkRepair() {
		t.checkCalls()
	}
}

// cameOutWhole reports a reply that the client was given as finished, though the provider's was not.
func (t *turn) cameOutWhole(how string) {
	t.inReply(record.CutAnswer, record.Silent, fmt.Sprintf("gave the stop reason %s to a reply that had %s",
		quote(t.Client.Said.Finish), how))
	t.checkRepair()
}

// checkRepair reports whether a call that did not parse arrived as one that does.
func (t *turn) checkRepair() (repaired bool) {
	if parsed := t.provider.Asked.API.Info().ParsedArguments; parsed != nil && parsed.Allows(t.provider.Streamed()) {
		return false // the provider has closed them itself
	}
	sent, arrived := t.provider.Said.Calls, t.Client.Said.Calls
	for i, pair := range wire.Match(wire.Calls(sent), wire.Calls(arrived)) {
		if isMalformed(sent[i]) && pair.At >= 0 && !isMalformed(arrived[pair.At]) {
			repaired = true
			t.inReply(record.RanTruncatedCall, record.Silent,
				fmt.Sprintf("turned the broken call %s into %s", named(sent[i]), named(arrived[pair.At])), sent[i].Name)
		}
	}
	return repaired
}
