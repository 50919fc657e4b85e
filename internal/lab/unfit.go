package lab

import (
	"encoding/json"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var unseen = map[record.Code]string{
	record.WrongUsage:     "the agent's own count of tokens cannot be seen",
	record.TraceMismatch:  "the agent's own trace cannot be seen",
	record.WrongStream:    "the agent's streamed text cannot be told from its answer",
	record.JoinedRemarks:  "the agent's answer cannot be told from its streamed text",
	record.OutsideRequest: "requests to other addresses cannot be seen",
}

// Unfit says why a scenario cannot be judged on someone's own agent, which sent the given request, or returns "".
func Unfit(s *scenario.Scenario, sent *wire.Request) string {
	for _, code := range s.Focus {
		if reason, ok := unseen[code]; ok {
			return reason
		}
	}
	if len(s.Settings) > 0 && !onlyLetsItReason(s) && !optsIn(s, sent) {
		return "it needs request settings that relay cannot impose on your agent"
	}
	return ""
}

// onlyLetsItReason reports whether a built-in scenario's settings do no more than allow the reasoning in its replies.
// Such models reason unless they are told not to.
func onlyLetsItReason(s *scenario.Scenario) bool {
	settings := rawjson.FieldsOf(s.Settings)
	extra := settings.Child("extra")
	delete(extra, wire.ReasoningEffort)
	return s.File == "" && len(s.Script.Dialects) > 0 && len(settings) == 1 && settings.Has("extra") && len(extra) == 0
}

// optsIn reports whether a request turns on by itself what the extra fields of a built-in scenario do,
// such as thinking.
// The value of the default settings turns nothing on.
func optsIn(s *scenario.Scenario, sent *wire.Request) bool {
	var wanted struct{ Extra map[string]json.RawMessage }
	if s.File != "" || json.Unmarshal(s.Settings, &wanted) != nil {
		return false
	}
	fields := sent.TopLevel()
	defaults, _ := sent.API.Adapt(spec.Defaults())
	for name, value := range wanted.Extra {
		off, _ := json.Marshal(defaults.Extra[name])
		alike := fields[name] == rawjson.Canonical(string(value)) ||
			rawjson.IsObject(string(value)) && turnsOn(rawjson.FieldsOf([]byte(fields[name])), rawjson.FieldsOf(value))
		if !alike || fields[name] == rawjson.Canonical(string(off)) {
			return false
		}
	}
	return len(wanted.Extra) > 0
}

// turnsOn reports whether an object has the objects and switches of the wanted one. Its kinds and sizes may differ.
func turnsOn(sent, wanted rawjson.Fields) bool {
	for name, value := range wanted {
		switch value.(type) {
		case map[string]any:
			if !turnsOn(sent.Child(name), wanted.Child(name)) {
				return false
			}
		case bool:
			if sent[name] != value {
				return false
			}
		case string:
			if sent[name] == "disabled" {
				return false
			}
		}
	}
	return len(sent) > 0
}
