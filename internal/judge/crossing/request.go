package crossing

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

func (t *turn) checkRequest() {
	t.checkWords(wire.System, record.LostPrompt, "the system prompt")
	t.checkWords(wire.User, record.LostPrompt, "the user's prompt")
	t.checkWords(wire.Text, record.LostText, "the model's earlier text")
	t.checkOrder()
	t.checkEchoes()
	t.checkSeals()
	t.checkTools()
	t.checkControls()
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

// checkWords checks that the texts of one kind arrive in their order. An API may join or split them.
func (t *turn) checkWords(kind wire.Kind, code record.Code, what string) {
	sent, arrived := t.Client.Asked.Texts(kind), t.provider.Asked.TextOf(kind)
	rest, added := squeeze(arrived), ""
	for _, text := range sent {
		before, after, found := strings.Cut(rest, squeeze(text))
		if !found {
			t.inRequest(code, record.Silent, "lost or changed "+what+" "+quote(text), t.near(kind, text)...)
			return
		}
		rest, added = after, added+before
	}
	added += rest
	repeats := slices.IndexFunc(sent, func(text string) bool {
		return squeeze(text) != "" && strings.Contains(added, squeeze(text))
	})
	extra := slice.Keep(t.provider.Asked.Texts(kind), func(text string) bool {
		return !strings.Contains(squeeze(strings.Join(sent, "")), squeeze(text))
	})
	switch detail := "added to " + what + ": " + quote(strings.Join(extra, "\n")); {
	case repeats >= 0:
		t.inRequest(code, record.Silent, "repeated "+what+" "+quote(sent[repeats]), sent[repeats])
	case added == "":
	case kind == wire.Text:
		t.inRequest(record.InventedText, record.Silent, detail, extra...)
	default: // a company's proxy does that on purpose, and some providers need a filler
		t.inRequest(record.InventedText, record.Pass, detail, extra...)
	}
}

// near returns the anchors of a text. If that is the model's and is gone, its calls still show the place.
func (t *turn) near(kind wire.Kind, text string) []string {
	anchors := []string{text}
	for _, item := range t.Client.Asked.Items {
		if kind == wire.Text && item.Kind == wire.Call {
			anchors = append(anchors, item.Call.Name)
		}
	}
	return anchors
}

// checkOrder checks that the request still ends with what the model is to answer: a prompt, or results.
func (t *turn) checkOrder() {
	sent := t.Client.Asked.Items[len(t.Client.Asked.Items)-1]
	for _, item := range slices.Backward(t.provider.Asked.Items) {
		if item.Kind == sent.Kind && (item.Kind == wire.Result || strings.Contains(item.Text, sent.Text)) {
			return
		} else if item.Kind == wire.Call && t.Intact() {
			t.inRequest(record.WrongHistory, record.Silent, "moved "+quote(sent.Text)+" before a call", sent.Text)
			return
		}
	}
}

func (t *turn) checkEchoes() {
	sent, _ := wire.Echoes(t.Client.Asked.Items)
	arrived, orphans := wire.Echoes(t.provider.Asked.Items)
	pairs := wire.Match(wire.Echoed(sent), wire.Echoed(arrived))
	for i, pair := range pairs {
		call := sent[i]
		switch anchors := anchorsOf(call); {
		case pair.At < 0:
			t.inRequest(record.UnansweredCall, record.Silent, "lost the call "+named(call.Call), anchors...)
		case !pair.SameArguments:
			t.inRequest(record.WrongHistory, record.Silent,
				fmt.Sprintf("changed the call %s to %s", named(call.Call), named(arrived[pair.At].Call)), anchors...)
		default:
			t.checkResult(call, arrived[pair.At])
		}
	}
	for _, call := range wire.Unpaired(arrived, pairs) {
		t.inRequest(record.WrongHistory, record.Silent, "added the call "+named(call.Call), anchorsOf(call)...)
	}
	if len(orphans) > 0 && t.Intact() {
		t.inRequest(record.WrongResult, record.Silent, "sent "+quote(orphans[0])+" as the result of no call",
			orphans[0])
	}
}

func anchorsOf(call wire.Echo) []string { return append([]string{call.Name, call.ID}, call.Results...) }

func (t *turn) checkResult(sent, arrived wire.Echo) {
	call, result := named(sent.Call), slice.First(sent.Results)
	anchors := append(anchorsOf(sent), anchorsOf(arrived)...)
	carries := func(output string) bool {
		return wire.Carries(arrived.Results[0], output) ||
			arrived.Wrapped != "" && wire.Carries(arrived.Wrapped, output)
	}
	switch {
	case len(arrived.Results) == 0:
		t.inRequest(record.UnansweredCall, record.Silent, "lost the result of "+call, anchors...)
	case len(arrived.Results) > 1:
		t.inRequest(record.RepeatedResult, record.Silent, "sent more than one result for "+call, anchors...)
	case strings.TrimSpace(result) != "" && !carries(result):
		t.inRequest(record.WrongResult, record.Silent,
			fmt.Sprintf("changed the result of %s from %s to %s", call, quote(result), quote(arrived.Results[0])),
			anchors...)
	case !sent.IsError || arrived.IsError || sent.Wrapped != "" && carries(sent.Wrapped):
	case marksFailures(t.provider.Asked.API):
		t.inRequest(record.WrongResult, record.Silent, "no longer marks the result of "+call+" as a failure",
			anchors...)
	default:
		t.noPlace(t.provider.Asked.API, "the mark of a failed result")
	}
}

// checkSeals checks that the provider gets back what it has signed, for the calls that are still being answered.
func (t *turn) checkSeals() {
	var owed, replies []string
	for _, c := range t.earlier {
		if c.Prompt == t.Prompt && len(c.Provider) > 0 && c.Last().Asked.API == t.provider.Asked.API {
			owed, replies = append(owed, Seals(c.Last())...), append(replies, c.Last().Reply)
		}
	}
	arrived := t.provider.Asked.Seals()
	if len(t.provider.Asked.History) > 0 { // it may refer to what the provider has stored
		for _, entry := range t.provider.Asked.History {
			arrived = append(arrived, (&wire.Request{API: t.provider.Asked.API, Body: entry}).Seals()...)
		}
	}
	// A stream may seal one item anew in each event. The provider refuses those that it does not take.
	restated := func(seal string) bool {
		return !slices.Contains(owed, seal) && strings.Contains(strings.Join(replies, ""), `"`+seal+`"`)
	}
	for _, seal := range owed {
		at := slices.IndexFunc(arrived, func(other string) bool { return sameSeal(seal, other) || restated(other) })
		switch {
		case at >= 0:
			arrived = slices.Delete(arrived, at, at+1)
		case !t.carriesReasoning():
			t.lostToNoPlace = true
			t.noPlace(t.Client.Asked.API, "the signature of reasoning")
		default:
			t.inRequest(record.LostField, record.Silent, "did not return the provider's signature "+quote(seal),
				slices.Concat(t.near(wire.Text, seal), t.Client.Asked.Seals(), arrived)...)
		}
	}
}

// Seals returns those that a client owes the provider for a reply.
func Seals(e wire.Exchange) []string {
	return wire.Ask(e.Asked.API, wire.Question{History: []wire.Turn{wire.TurnOf(e)}}).Seals()
}

// sameSeal allows either alphabet of Base64, as the providers that take bytes do.
func sameSeal(a, b string) bool {
	plain := strings.NewReplacer("-", "+", "_", "/", "=", "")
	return plain.Replace(a) == plain.Replace(b)
}

func (t *turn) carriesReasoning() bool {
	return !t.translates() || !t.Client.Asked.API.Info().NoReasoning
}
