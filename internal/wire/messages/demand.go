package messages

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// invalid returns the refusal of a request that no provider could answer, whatever the scenario demands.
func invalid(request *wire.Request) (wire.Demand, bool) {
	if len(request.Unresolved) > 0 {
		return threadNotFound, true
	}
	var body struct {
		MaxTokens *float64 `json:"max_tokens"`
	}
	if json.Unmarshal(request.Body, &body) != nil || body.MaxTokens == nil {
		return wire.Demand{Message: "max_tokens is required, and must be a number"}, true
	}
	// To accept it would make a loop that answers no call with no results look silent.
	if slices.Contains(request.Items, wire.Item{Kind: wire.User}) &&
		anyTurn(func(turn content) bool { return len(turn) == 0 })(request) {
		return wire.Demand{Message: "a user message must have content"}, true
	}
	return wire.Demand{
			Message: "the input of a tool_use block must be an object",
		}, slices.ContainsFunc(request.Items, func(item wire.Item) bool {
			return item.Kind == wire.Call && !strings.HasPrefix(item.Call.Arguments, "{")
		})
}

var plainID = regexp.MustCompile(`^[a-zA-Z0-9_-]+$`)

var demands = map[string]wire.Demand{
	"every-call-answered": {
		OnHistory: true, Code: record.UnansweredCall, Broken: leavesCallsOpen,
		Message: "each tool_use must have one tool_result with its id at the start of the next message",
	},
	"thinking-first": {
		OnHistory: true, Code: record.LostField, Message: "expected thinking or redacted_thinking, but found tool_use",
		Broken: lastToolTurn(func(turn content) bool {
			return !slices.ContainsFunc(turn[:slices.IndexFunc(turn, block.isCall)], block.isThought)
		}),
	},
	"thinking-unchanged": {
		OnHistory: true, OwnSeals: true, Code: record.LostField, Broken: lastToolTurn(changesThinking),
		Message: "thinking or redacted_thinking blocks in the latest assistant message cannot be modified",
	},
	"echo-thinking": {
		OnHistory: true, Code: record.LostField, Message: "thinking must come back with each turn that calls tools",
		Broken: anyTurn(func(turn content) bool {
			return slices.ContainsFunc(turn, block.isCall) && !slices.ContainsFunc(turn, func(b block) bool {
				return b.Thinking != nil && *b.Thinking == thought
			})
		}),
	},
	"server-blocks-paired": {
		OnHistory: true, Code: record.LostField, Broken: splitsServed,
		Message: "a server tool and its result must come back together and whole",
	},
	"id-pattern": {
		OnHistory: true, Message: "the id of a tool_use must hold only letters, digits, _ and -",
		Broken: anyBlockSent(func(b block) bool { return b.isCall() && !plainID.MatchString(b.ID) }),
	},
	"id-kept": {
		OnHistory: true, Message: "the id of a tool_use must have the form functions.NAME:NUMBER",
		Broken: anyBlockSent(func(b block) bool {
			return b.isCall() && !strings.HasPrefix(b.ID, "functions."+b.Name+":")
		}),
	},
	"error-result-not-empty": {
		OnHistory: true, Message: "the content of a tool_result cannot be empty if is_error is true",
		Broken: anyBlockSent(func(b block) bool { return b.isResult() && b.IsError && b.output() == "" }),
	},
	"no-empty-text": {OnHistory: true, Message: blankText, Broken: anyBlockSent(isBlankText)},
	"no-empty-text-in-result": {
		OnHistory: true, Message: blankText,
		Broken: anyBlockSent(func(b block) bool {
			var inner []block
			if b.isResult() {
				_ = json.Unmarshal(b.Content, &inner) // a result that is a string has no blocks, and may be empty
			}
			return slices.ContainsFunc(inner, isBlankText)
		}),
	},
	"forced-tool-choice-rejected": {
		Message: "tool_choice cannot force a call while the model is thinking",
		Broken: func(request *wire.Request) bool {
			choice := rawjson.FieldsOf(request.Body).Child("tool_choice").Text("type")
			return choice == "any" || choice == "tool"
		},
	},
}

const blankText = "text content blocks must contain non-whitespace text"

func isBlankText(b block) bool { return b.Type == "text" && strings.TrimSpace(b.Text) == "" }

// turnsOf returns a request's history with messages of one role in a row joined, as the API joins them.
func turnsOf(request *wire.Request) (turns []content) {
	var body requestBody
	if request.History != nil {
		body.Messages = messagesOf(request.History)
	} else {
		_ = json.Unmarshal(request.Body, &body) // Parse has accepted it
	}
	for i, m := range body.Messages {
		if i > 0 && m.Role == body.Messages[i-1].Role {
			turns[len(turns)-1] = append(turns[len(turns)-1], m.Content...)
		} else {
			turns = append(turns, m.Content)
		}
	}
	return turns
}

func anyTurn(wrong func(content) bool) func(*wire.Request) bool {
	return func(request *wire.Request) bool { return slices.ContainsFunc(turnsOf(request), wrong) }
}

func anyBlockSent(wrong func(block) bool) func(*wire.Request) bool {
	return anyTurn(func(turn content) bool { return slices.ContainsFunc(turn, wrong) })
}

func lastToolTurn(wrong func(content) bool) func(*wire.Request) bool {
	return func(request *wire.Request) bool {
		for _, turn := range slices.Backward(turnsOf(request)) {
			if slices.ContainsFunc(turn, block.isCall) {
				return wrong(turn)
			}
		}
		return false
	}
}

// changesThinking is false for a turn that has lost all of its thinking, which Anthropic has been seen to accept.
func changesThinking(turn content) bool {
	for i, seal := range seals(turn) {
		if b := turn[i]; b.Type == "thinking" && (b.Thinking == nil || b.Signature != seal) ||
			b.Type != "thinking" && rawjson.Unquote(string(b.Data)) != seal {
			return true
		}
	}
	return false
}

// splitsServed is false for a history that has dropped both a tool of the provider's and its result.
func splitsServed(request *wire.Request) bool {
	open := map[string]bool{}
	for _, b := range slices.Concat(turnsOf(request)...) {
		switch {
		case !b.isServed():
		case b.ID != "" && b.Name != "" && b.Input != nil:
			open[b.ID] = true
		case !open[b.CallID] || b.Content == nil:
			return true
		default:
			delete(open, b.CallID)
		}
	}
	return len(open) > 0
}

func leavesCallsOpen(request *wire.Request) bool {
	var open []string
	for _, turn := range turnsOf(request) {
		for len(turn) > 0 && turn[0].isResult() && slices.Contains(open, turn[0].CallID) {
			at := slices.Index(open, turn[0].CallID)
			open, turn = slices.Delete(open, at, at+1), turn[1:]
		}
		if len(open) > 0 || slices.ContainsFunc(turn, block.isResult) {
			return true
		}
		for _, b := range turn {
			if b.isCall() {
				open = append(open, b.ID)
			}
		}
	}
	return len(open) > 0
}
