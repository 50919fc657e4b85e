package crossing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func (t *turn) checkReply() {
	sent, arrived := t.provider.Said, t.Client.Said
	switch {
	case t.Client.Break == wire.Stall && t.provider.Break != wire.Stall && arrived.Failure != nil:
		t.inReply(record.OutranDeadline, record.Hang, "kept the client waiting after the provider had ended")
	case t.provider.Failed(record.Rejected), t.provider.Asked.Err != nil:
		t.checkRefusal()
	case sent.Failure != nil:
		t.checkFailure()
	case t.Client.Failed(record.Unreadable):
		t.skip(true, "relay cannot read the gateway's reply: "+brief(arrived.Failure))
	case isShort(sent):
		t.checkShort()
	case slices.ContainsFunc(sent.Calls, isMalformed):
		t.checkMalformed()
	case arrived.Failure != nil && isEmpty(sent): // an error is an honest account of it
	case arrived.Failure != nil:
		t.inReply(record.GaveUp, record.Loud, "turned a good reply into a failure: "+brief(arrived.Failure))
	case arrived.Ambiguous != "":
		t.skip(true, "the gateway's reply can be read in two ways: "+arrived.Ambiguous)
	default:
		t.checkCalls()
		t.checkText()
		t.checkStop()
		t.checkSpelling()
		t.checkUsage()
	}
}

// IsWhole reports whether a client may act on a reply.
func IsWhole(said record.Said) bool {
	return said.Failure == nil && !isShort(said) && !slices.ContainsFunc(said.Calls, isMalformed)
}

func isShort(said record.Said) bool { return wire.CutShort(said) || said.Finish == wire.FinishRefusal }

func isMalformed(call spec.Call) bool { return !rawjson.IsObject(wire.OrEmpty(call.Arguments)) }

func isEmpty(said record.Said) bool {
	return len(said.Calls) == 0 && strings.TrimSpace(said.Text) == ""
}

func brief(failure *record.Failure) string { return safe.Brief(failure.Message, 240) }

func named(call spec.Call) string { return safe.Brief(call.Name+" "+call.Arguments, 200) }

func (t *turn) checkCalls() {
	sent, arrived := t.provider.Said.Calls, t.Client.Said.Calls
	pairs := wire.Match(wire.Calls(sent), wire.Calls(arrived))
	for i, pair := range pairs {
		switch call := sent[i]; {
		case pair.At < 0:
			t.inReply(record.LostCall, record.Silent, "lost the call "+named(call), call.Name, call.ID)
		case !pair.SameArguments:
			t.inReply(record.WrongArguments, record.Silent,
				fmt.Sprintf("changed the call %s to %s", named(call), named(arrived[pair.At])), call.Name)
		}
	}
	for _, call := range wire.Unpaired(arrived, pairs) {
		if wire.Match(wire.Calls([]spec.Call{call}), wire.Calls(sent))[0].SameArguments {
			t.inReply(record.RepeatedCall, record.Silent, "repeated the call "+named(call), call.Name)
		} else {
			t.inReply(record.InventedCall, record.Silent, "added the call "+named(call), call.Name, call.ID)
		}
	}
}

// inlineReasoning is how some providers mark reasoning in the text. A gateway may move it to a field.
const inlineReasoning = "</think>"

func (t *turn) checkText() {
	sent, arrived := t.provider.Said, t.Client.Said
	want, got := strings.TrimSpace(sent.Text), strings.TrimSpace(arrived.Text)
	if _, answer, inline := strings.Cut(want, inlineReasoning); inline && !strings.Contains(got, inlineReasoning) {
		want = strings.TrimSpace(answer)
	}
	thought := squeeze(sent.Reasoning)
	switch change := fmt.Sprintf("changed the text %s to %s", quote(want), quote(got)); {
	case squeeze(want) == squeeze(got) && len(got) >= len(want): // it may put a line between two blocks
	case thought != "" && strings.Contains(squeeze(got), thought):
		t.inReply(record.LeakedReasoning, record.Silent, "put the reasoning into the text: "+quote(got), sent.Reasoning)
	case strings.Contains(got, want):
		t.inReply(record.InventedText, record.Silent, change, want, got)
	default:
		t.inReply(record.LostText, record.Silent, change, want, got)
	}
	switch {
	case strings.Contains(squeeze(arrived.Reasoning+got), thought):
	case !t.carriesReasoning():
		t.noPlace(t.Client.Asked.API, "reasoning")
	default:
		t.inReply(record.LostField, record.Silent,
			fmt.Sprintf("changed the reasoning %s to %s", quote(sent.Reasoning), quote(arrived.Reasoning)),
			sent.Reasoning)
	}
}

// checkStop is for a reply that the model has finished.
func (t *turn) checkStop() {
	sent, arrived := t.provider.Said.Finish, t.Client.Said.Finish
	hasCalls, change := len(t.Client.Said.Calls) > 0, t.changeOfStop()
	switch {
	case sent == arrived:
	case sent == wire.FinishPaused && t.translates():
		t.noPlace(t.Client.Asked.API, "a paused turn")
	case sent == wire.FinishPaused:
		t.inReply(record.WrongStop, record.Silent, change)
	case isShort(t.Client.Said) && isEmpty(t.provider.Said):
	case isShort(t.Client.Said):
		t.inReply(record.WrongStop, record.Loud, change)
	case !t.Intact() && hasCalls != (len(t.provider.Said.Calls) > 0): // it follows from the calls
	case hasCalls && sent == wire.FinishCalls:
		t.inReply(record.WrongStop, record.Silent, "gave the stop reason "+quote(arrived)+" to a reply with calls")
	case !hasCalls && arrived == wire.FinishCalls:
		t.inReply(record.WrongStop, record.Silent, change)
	case sent == wire.FinishStop && !hasCalls:
		t.inReply(record.WrongStop, record.Pass, change)
	}
}

func (t *turn) changeOfStop() string {
	return fmt.Sprintf("changed the stop reason %s to %s", quote(t.provider.Said.Finish), quote(t.Client.Said.Finish))
}

// checkSpelling looks for what relay's reader can put right, and a client that follows the reference cannot.
func (t *turn) checkSpelling() {
	api, calls := t.Client.Asked.API, t.Client.Said.Calls
	var passedOn []string
	if !t.translates() {
		passedOn = api.Shows(t.provider, nil)
	}
	for _, dialect := range slices.Sorted(slices.Values(api.Shows(t.Client, nil))) {
		if slices.Contains(api.Info().Misleading, dialect) && !slices.Contains(passedOn, dialect) {
			t.inReply(record.MisleadingReply, record.Silent, "wrote the dialect "+dialect+
				", from which a client that follows the API's reference puts together another reply", namesOf(calls)...)
		}
	}
	ownFault := t.provider.Asked.API.Info().PairsInOrder || HaveOwnIDs(t.provider.Said.Calls)
	if ownFault && !api.Info().PairsInOrder && !HaveOwnIDs(calls) {
		t.inReply(record.MisleadingReply, record.Silent, "gave a call no id of its own, so no result can name it",
			namesOf(calls)...)
	}
}

// HaveOwnIDs reports whether each of a reply's calls has an id that no other has.
func HaveOwnIDs(calls []spec.Call) bool {
	seen := map[string]bool{"": true}
	for _, call := range calls {
		seen[call.ID] = true
	}
	return len(seen) > len(calls)
}

func namesOf(calls []spec.Call) (names []string) {
	for _, call := range calls {
		names = append(names, call.Name)
	}
	return names
}

func (t *turn) checkUsage() {
	sent, arrived := t.provider.Said.Usage, t.Client.Said.Usage
	switch {
	case !t.Usage:
	case !t.provider.Asked.WantsUsage:
		t.inRequest(record.WrongUsage, record.Silent, "did not ask for the token counts")
	case sent == nil:
	case arrived == nil:
		t.inReply(record.WrongUsage, record.Silent, "dropped the token counts", fmt.Sprint(sent.Input))
	case *sent != *arrived:
		t.inReply(record.WrongUsage, record.Silent, fmt.Sprintf("changed %d tokens in and %d out to %d and %d",
			sent.Input, sent.Output, arrived.Input, arrived.Output), fmt.Sprint(sent.Input), fmt.Sprint(arrived.Input))
	}
}
