package converse

import (
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A rule is something that Bedrock requires of a request, and the words of its refusal.
type rule struct {
	message string
	broken  func(requestBody) bool
}

// shapeRules hold for every model, whatever the scenario demands.
var shapeRules = []rule{
	{
		"The content field in the Message object is empty",
		anyMessage(func(m message) bool { return len(m.Content) == 0 }),
	},
	{
		"The format of the value at toolUse.input is invalid. Provide a json object for the field",
		anyBlockSent(func(b block) bool { return b.Use != nil && !isObject(b.Use.Input) }),
	},
	{
		"The format of the value at toolResult.content.json is invalid. Provide a json object for the field",
		anyPart(func(part resultPart) bool { return part.JSON != nil && !isObject(part.JSON) }),
	},
	{
		"Value at toolResult.content failed to satisfy constraint: Member must not be null",
		anyBlockSent(func(b block) bool { return b.Result != nil && b.Result.Content == nil }),
	},
	{"Value at system.text " + tooShort, func(body requestBody) bool {
		return slices.ContainsFunc(body.System, func(b block) bool { return b.Text != nil && *b.Text == "" })
	}},
	{"Value at toolConfig.tools " + tooShort, func(body requestBody) bool {
		return body.ToolConfig != nil && len(body.ToolConfig.Tools) == 0
	}},
	{
		"Value at toolSpec.description " + tooShort,
		anySpec(func(tool *toolSpec) bool { return tool.Description != nil && *tool.Description == "" }),
	},
	{"Value at toolSpec.name " + badName, anySpec(func(tool *toolSpec) bool { return !isName(tool.Name) })},
	{
		"The format of the value at toolSpec.inputSchema.json is invalid. Provide a json object for the field",
		anySpec(func(tool *toolSpec) bool { return !isObject(tool.Schema.JSON) }),
	},
}

const (
	tooShort   = "failed to satisfy constraint: Member must have length greater than or equal to 1"
	badPattern = "failed to satisfy constraint: Member must satisfy regular expression pattern: "
	badName    = badPattern + "[a-zA-Z0-9_-]+"
	// modelSays starts a refusal that is the model's own.
	modelSays = "The model returned the following errors: "
)

// invalid returns the refusal of a request that no model could answer.
func invalid(request *wire.Request) (wire.Demand, bool) {
	body := bodyOf(request)
	for _, r := range shapeRules {
		if r.broken(body) {
			return wire.Demand{Message: r.message}, true
		}
	}
	return wire.Demand{}, false
}

var demands = map[string]wire.Demand{
	"every-call-answered": onHistory(record.UnansweredCall, leavesCallsOpen,
		"Expected toolResult blocks in the next message, one for each toolUse block of the previous turn and no more"),
	"tool-config-required": onHistory("", func(body requestBody) bool {
		return body.ToolConfig == nil &&
			anyBlockSent(func(b block) bool { return b.Use != nil || b.Result != nil })(body)
	}, "The toolConfig field must be defined when using toolUse and toolResult content blocks"),
	"user-first": onHistory("", func(body requestBody) bool {
		return len(body.Messages) > 0 && body.Messages[0].Role == "assistant"
	}, "A conversation must start with a user message"),
	"no-empty-text": onHistory("",
		anyBlockSent(func(b block) bool { return b.Text != nil && strings.TrimSpace(*b.Text) == "" }),
		"The text field in the ContentBlock object is blank. Add text to the text field, and try again"),
	"error-result-not-empty": onHistory("", anyBlockSent(isEmptyError),
		"The content field at toolResult cannot be empty when status value is error"),
	"id-pattern": onHistory("", anyBlockSent(func(b block) bool {
		return b.Use != nil && !validID.MatchString(b.Use.ID) || b.Result != nil && !validID.MatchString(b.Result.ID)
	}), "Value at toolUseId "+badPattern+"[a-zA-Z0-9_.:-]+"),
	"name-pattern": onHistory("", anyBlockSent(func(b block) bool { return b.Use != nil && !isName(b.Use.Name) }),
		"Value at toolUse.name "+badName),
	"thinking-first": onHistory(record.LostField, lacksThinking,
		modelSays+"Expected thinking or redacted_thinking at the start of the final assistant message"),
	"thinking-unchanged": {
		OnHistory: true, OwnSeals: true, Code: record.LostField,
		Broken:  func(request *wire.Request) bool { return changesThinking(bodyOf(request)) },
		Message: modelSays + "thinking or redacted_thinking blocks in the latest assistant message cannot be modified",
	},
}

func onHistory(code record.Code, broken func(requestBody) bool, message string) wire.Demand {
	return wire.Demand{
		OnHistory: true, Code: code, Message: message,
		Broken: func(request *wire.Request) bool { return broken(bodyOf(request)) },
	}
}

var (
	validID   = regexp.MustCompile(`^[a-zA-Z0-9_.:-]{1,64}$`)
	notInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)
)

func isName(name string) bool { return name != "" && len(name) <= 64 && !notInName.MatchString(name) }

func isObject(value []byte) bool { return len(value) > 0 && value[0] == '{' }

func isEmptyError(b block) bool {
	return b.Result != nil && b.Result.failed() && !slices.ContainsFunc(b.Result.Content, func(part resultPart) bool {
		return part.Text == nil || *part.Text != ""
	})
}

func anyMessage(wrong func(message) bool) func(requestBody) bool {
	return func(body requestBody) bool { return slices.ContainsFunc(body.Messages, wrong) }
}

func anyBlockSent(wrong func(block) bool) func(requestBody) bool {
	return anyMessage(func(m message) bool { return slices.ContainsFunc(m.Content, wrong) })
}

func anyPart(wrong func(resultPart) bool) func(requestBody) bool {
	return anyBlockSent(func(b block) bool { return b.Result != nil && slices.ContainsFunc(b.Result.Content, wrong) })
}

func anySpec(wrong func(*toolSpec) bool) func(requestBody) bool {
	return func(body requestBody) bool { return slices.ContainsFunc(body.specs(), wrong) }
}

// openTurn returns the model's last messages as one, if they have a call. After an answer, their reasoning may go.
func openTurn(body requestBody) (turn message) {
	for _, m := range slices.Backward(body.Messages) {
		if m.Role == "assistant" {
			turn.Content = slices.Concat(m.Content, turn.Content)
		} else if turn.Content != nil {
			break
		}
	}
	if !slices.ContainsFunc(turn.Content, block.isCall) {
		return message{}
	}
	return turn
}

func lacksThinking(body requestBody) bool {
	turn := openTurn(body)
	return turn.Content != nil && turn.Content[0].Reasoning == nil
}

// leavesCallsOpen joins no messages: Bedrock refuses results that are spread over several.
func leavesCallsOpen(body requestBody) bool {
	var open []string
	for _, m := range body.Messages {
		var asked []string
		for _, b := range m.Content {
			if b.isCall() {
				asked = append(asked, b.Use.ID)
			} else if b.isResult() {
				at := slices.Index(open, b.Result.ID)
				if at < 0 || m.Role != "user" {
					return true
				}
				open = slices.Delete(open, at, at+1)
			}
		}
		if len(open) > 0 && m.Role != "assistant" {
			return true
		}
		open = append(open, asked...)
	}
	return len(open) > 0
}
