package responses

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

var demands = map[string]wire.Demand{
	"every-call-answered": {
		OnHistory: true, Code: record.UnansweredCall,
		Message: "each function call needs an output with its call_id, and each output a call",
		Broken: func(request *wire.Request) bool {
			echoes, orphans := wire.Echoes(request.Items)
			return len(orphans) > 0 || slices.ContainsFunc(echoes, func(echo wire.Echo) bool {
				return len(echo.Results) == 0
			})
		},
	},
	"calls-adjacent": {
		OnHistory: true, Message: "no message may stand between the calls of a turn and their outputs",
		Broken: interruptsCalls,
	},
	"reasoning-paired": {
		OnHistory: true, Code: record.LostField, Broken: splitsReasoning,
		Message: "a reasoning item and the item that followed it must come back together, or both without their ids",
	},
	"echo-reasoning-text": {
		OnHistory: true, Code: record.LostField,
		Message: "the reasoning_text of a turn that calls tools must be passed back",
		Broken:  lacksReasoningText,
	},
	"encrypted-content-intact": {
		OnHistory: true, OwnSeals: true, Code: record.LostField,
		Message: "the encrypted content of a reasoning item could not be verified",
		Envelope: `{"error":{"message":%s,"type":"invalid_request_error","param":null,` +
			`"code":"invalid_encrypted_content"}}`,
		Broken: anySent(func(it item) bool {
			return it.Encrypted != "" && it.Encrypted != sealed && it.Encrypted != resealed
		}),
	},
	"item-ids-checked": {
		OnHistory: true, Message: "an item id stands twice, or does not begin as the ids of its type do",
		Broken: hasBadIDs,
	},
	"nothing-stored": {
		OnHistory: true, Status: http.StatusNotFound,
		Message: "an id was not found, since nothing is persisted when store is false",
		Broken: func(request *wire.Request) bool {
			return chains(request) || anySent(func(it item) bool {
				return it.kind() == referenceItem ||
					it.Type == reasoningItem && it.ID != "" && it.Encrypted == "" && it.Content.text == ""
			})(request)
		},
	},
	"no-previous-response": {
		OnHistory: true, Message: "previous_response_id cannot be used with zero data retention", Broken: chains,
	},
	"forced-tool-choice-rejected": {
		Message: "tool_choice cannot force a call while the model is thinking",
		Broken: func(request *wire.Request) bool {
			choice := rawjson.FieldsOf(request.Body)["tool_choice"]
			return choice != nil && choice != "auto" && choice != "none"
		},
	},
}

// refusal returns what a request fails to meet: the schema, one of the named demands,
// or that all it refers to is stored.
func refusal(request *wire.Request, names []string) (wire.Demand, bool) {
	if message := invalid(request); message != "" {
		return wire.Demand{Message: message}, true
	} else if len(request.Unresolved) == 0 {
		return table.Broken(request, names)
	}
	switch body := rawjson.FieldsOf(request.Body); {
	case body["conversation"] != nil && !strings.HasPrefix(conversationIn(request), ownConversation):
		return wire.Demand{
			Status: http.StatusNotFound, Message: "the conversation was not found, since the stub did not make it",
		}, true
	case body["previous_response_id"] == request.Unresolved[0]:
		return wire.Demand{
			Message: "the previous response was not found",
			Envelope: `{"error":{"message":%s,"type":"invalid_request_error","param":"previous_response_id",` +
				`"code":"previous_response_not_found"}}`,
		}, true
	}
	return wire.Demand{
		Status: http.StatusNotFound, Message: "an item was not found: items are not persisted when store is false",
	}, true
}

func chains(request *wire.Request) bool {
	return rawjson.FieldsOf(request.Body).Text("previous_response_id") != ""
}

func itemsOf(entries []json.RawMessage) []item {
	items := make([]item, len(entries))
	for i, raw := range entries {
		_ = json.Unmarshal(raw, &items[i]) // it has been parsed before
	}
	return items
}

// anySent looks at the input as the client sent it, with no reference resolved.
func anySent(wrong func(item) bool) func(*wire.Request) bool {
	return func(request *wire.Request) bool {
		var body requestBody
		_ = json.Unmarshal(request.Body, &body) // as above
		return slices.ContainsFunc(itemsOf(body.Input), wrong)
	}
}

func interruptsCalls(request *wire.Request) bool {
	open := 0
	for _, it := range request.Items {
		switch {
		case it.Kind == wire.Call:
			open++
		case it.Kind == wire.Result:
			open--
		case open > 0 && it.Kind != wire.Served:
			return true
		}
	}
	return false
}

// keyOf returns the key of the reply in which the stub gave an id.
func keyOf(id loose) string { return append(strings.Split(string(id), "_"), "")[1] }

func splitsReasoning(request *wire.Request) bool {
	items, reasoned := itemsOf(request.History), map[string]bool{}
	stored := isStored(request)
	for i, it := range items {
		answers := it.Type == callItem || it.kind() == messageItem
		switch key := keyOf(it.ID); {
		case it.Type == reasoningItem && it.ID != "":
			if reasoned[key] = true; i+1 == len(items) || !items[i+1].canFollowReasoning(stored) {
				return true
			}
		case it.Type == reasoningItem: // its encrypted content says whose it is
			reasoned[keyOf(items[min(i+1, len(items)-1)].ID)] = true
		case answers && strings.HasSuffix(key, reasonedMark) && !reasoned[key]:
			return true
		}
	}
	return false
}

// canFollowReasoning reports whether an item may come after reasoning that has its id.
// OpenAI is recorded refusing a message without its own, but only where it stores the items.
func (i *item) canFollowReasoning(stored bool) bool {
	return i.fromModel() && (!stored || i.kind() != messageItem || i.ID != "")
}

func (i *item) fromModel() bool {
	return i.Role == "assistant" || i.kind() != messageItem && i.Type != resultItem
}

func lacksReasoningText(request *wire.Request) bool {
	passedBack := false
	for _, it := range itemsOf(request.History) {
		if it.Type == callItem && !passedBack {
			return true
		}
		passedBack = it.fromModel() && (passedBack || it.Type == reasoningItem && it.Content.text == thought)
	}
	return false
}

func hasBadIDs(request *wire.Request) bool {
	prefixes := map[string]string{messageItem: "msg", reasoningItem: "rs", callItem: "fc", resultItem: "fc"}
	used := map[loose]bool{}
	for _, it := range itemsOf(request.History) {
		if it.ID != "" && (used[it.ID] || !strings.HasPrefix(string(it.ID), prefixes[it.kind()])) {
			return true
		}
		used[it.ID] = true
	}
	return false
}
