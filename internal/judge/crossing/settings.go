package crossing

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

func (t *turn) checkTools() {
	arrived := t.provider.Asked.Tools
	names := wire.ToolNames(arrived)
	for _, sent := range t.Client.Asked.Tools {
		problem, at := "it is not offered", slices.Index(names, sent.Name)
		switch {
		case at < 0 && t.Controls.Choice == wire.NoCall:
			continue // that keeps the model from calling it too
		case at < 0:
		case slices.Contains(names[at+1:], sent.Name):
			problem = "it is offered twice"
		default:
			if problem = judge.ToolProblem(sent, arrived[at]); problem == "" && t.Keywords {
				problem = strings.Join(
					lostKeywords(rawjson.FieldsOf(sent.Parameters), rawjson.FieldsOf(arrived[at].Parameters)), "; ")
			}
		}
		if problem != "" {
			t.inRequest(record.WrongSchema, record.Silent, "changed the tool "+quote(sent.Name)+": "+problem,
				append(slices.Collect(maps.Keys(rawjson.FieldsOf(sent.Parameters).Child("properties"))), sent.Name)...)
		}
	}
}

// lostKeywords says what each property no longer tells the model. A keyword may have moved to its description.
func lostKeywords(sent, arrived rawjson.Fields) (lost []string) {
	properties := sent.Child("properties")
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		want, got := properties.Child(name), arrived.Child("properties").Child(name)
		for _, keyword := range slices.Sorted(maps.Keys(want)) {
			value := fmt.Sprint(want[keyword]) // an API may write a number as a string
			kept := fmt.Sprint(got[keyword]) == value ||
				keyword == "const" && fmt.Sprint(got["enum"]) == "["+value+"]" ||
				strings.Contains(got.Text("description"), value)
			if !kept && keyword != "type" {
				lost = append(lost, fmt.Sprintf("the property %s lacks `%s: %s`", name, keyword, value))
			}
		}
	}
	return lost
}

func (t *turn) checkControls() {
	api := t.provider.Asked.API
	sent, arrived := t.Client.Asked.API.Controls(t.Client.Asked), api.Controls(t.provider.Asked)
	if sent.Choice == wire.NoCall && len(t.provider.Asked.Tools) == 0 {
		arrived.Choice = wire.NoCall
	}
	unasked := lacking(wire.Controls{Choice: arrived.Choice, Tool: arrived.Tool, OneCall: arrived.OneCall}, sent)
	switch lost := lacking(t.Controls, arrived); {
	case t.number > 1: // a forced choice is for one request
	case lost != "" && !HasPlace(api, t.Controls):
		t.noPlace(api, lost)
	case lost != "":
		t.inRequest(record.LostSetting, record.Silent, "dropped "+lost, t.settingAnchors()...)
	case unasked != "":
		t.inRequest(record.LostSetting, record.Silent, "added "+unasked)
	}
}

// settingAnchors finds the tools, for the one setting that stands in them.
func (t *turn) settingAnchors() []string {
	if t.Controls.Strict {
		return wire.ToolNames(t.Client.Asked.Tools[:1])
	}
	return nil
}

// lacking names the first of the wanted controls that others lack, or returns "".
func lacking(want, got wire.Controls) string {
	switch {
	case want.Tool != "" && want.Tool != got.Tool:
		return "the choice of the tool " + quote(want.Tool)
	case want.Choice != "" && want.Choice != got.Choice:
		return "the tool choice " + quote(string(want.Choice))
	case want.Strict && !got.Strict:
		return "strict mode"
	case want.OneCall && !got.OneCall:
		return "the ban on parallel calls"
	case want.MaxTokens > 0 && want.MaxTokens != got.MaxTokens:
		return fmt.Sprintf("the limit of %d tokens", want.MaxTokens)
	case want.Reasoning && !got.Reasoning:
		return "the request for reasoning"
	}
	return ""
}
