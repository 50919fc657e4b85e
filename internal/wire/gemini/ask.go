package gemini

import (
	"encoding/json"
	"maps"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// Ask implements [wire.API].
func (API) Ask(q wire.Question) (route string, body []byte) {
	var contents list
	// names holds the tool of each call so far, by its id.
	names := map[string]string{}
	for _, turn := range q.History {
		role, parts := "user", []message(nil)
		for _, item := range turn.Items {
			if item.Kind == wire.Call {
				names[item.Call.ID] = item.Call.Name
			}
			if made := spellItem(item, names); made != nil {
				parts = append(parts, made)
			}
		}
		if turn.FromModel() {
			role = "model"
		}
		if turn.Reply != nil {
			parts = echo(turn.Reply)
		}
		if parts != nil {
			contents = append(contents, &object{{"role", role}, {"parts", rawjson.Of(parts)}})
		}
	}
	request := object{{"contents", contents}}
	if system := q.System(); system != nil {
		request.Set("systemInstruction", &object{{"parts", list{{{"text", strings.Join(system, "\n")}}}}})
	}
	var functions list
	for _, tool := range q.Tools {
		functions = append(functions, &object{
			{"name", tool.Name}, {"description", tool.Description}, {"parametersJsonSchema", wire.Schema(tool)},
		})
	}
	if functions != nil {
		request.Set("tools", list{{{"functionDeclarations", functions}}})
	}
	setControls(&request, q.Controls)
	return info.RouteTo(q.Model, q.Stream), rawjson.Encoder{}.Object(nil, request)
}

func spellItem(item wire.Item, names map[string]string) message {
	call := item.Call
	function := func(key string, made object) message {
		if call.ID != "" {
			made.Set("id", call.ID)
		}
		return message{key: rawjson.Encoder{}.Object(nil, made)}
	}
	switch {
	case item.Kind == wire.Call:
		return function("functionCall", object{{"name", call.Name}, {"args", wire.ObjectOr(call.Arguments)}})
	case item.Kind == wire.Result:
		key := "output"
		if item.IsError {
			key = "error"
		}
		if call.Name == "" {
			call.Name = names[call.ID]
		}
		return function("functionResponse", object{{"name", call.Name}, {"response", &object{{key, item.Text}}}})
	case item.Kind != wire.System && item.Text != "":
		return message{"text": rawjson.Of(item.Text)}
	}
	return nil
}

// echo returns a reply's parts, with the pieces of each text joined. A signature stays on its own part.
func echo(reply []byte) (parts []message) {
	var last part
	for _, c := range read(reply).chunks {
		for _, p := range c.candidate().Content.Parts {
			switch isPiece := p.all["text"] != nil && p.signature == ""; {
			case isPiece && p.text == "":
			case isPiece && last.text != "" && last.signature == "" && last.thought == p.thought:
				last.text += p.text
				parts[len(parts)-1]["text"] = rawjson.Of(last.text)
			default:
				last, parts = p, append(parts, maps.Clone(p.all))
			}
		}
	}
	return parts
}

var (
	modes   = map[wire.Choice]string{wire.MustCall: "ANY", wire.NoCall: "NONE"}
	choices = map[string]wire.Choice{"ANY": wire.MustCall, "NONE": wire.NoCall}
)

func setControls(request *object, c wire.Controls) {
	if c.Choice != "" {
		calling := &object{{"mode", modes[c.Choice]}}
		if c.Tool != "" {
			calling.Set("allowedFunctionNames", rawjson.Of([]string{c.Tool}))
		}
		request.Set("toolConfig", &object{{"functionCallingConfig", calling}})
	}
	var config object
	if c.MaxTokens > 0 {
		config.Set(info.TokenField, c.MaxTokens)
	}
	if c.Reasoning {
		config.Set("thinkingConfig", &object{{"includeThoughts", true}, {"thinkingBudget", wire.ThinkingBudget}})
	}
	if config != nil {
		request.Set(generationConfig, &config)
	}
}

// Controls implements [wire.API].
func (API) Controls(request *wire.Request) (c wire.Controls) {
	options := bodyOf(request).options()
	calling := messageOf(messageOf(options["toolConfig"])["functionCallingConfig"])
	var allowed []string
	// What is absent, or of another type, asks for nothing.
	_ = json.Unmarshal(calling["allowedFunctionNames"], &allowed)
	_ = json.Unmarshal(options[info.TokenField], &c.MaxTokens)
	thinking := messageOf(options["thinkingConfig"])
	c.Reasoning = string(thinking["includeThoughts"]) == "true" || thinking["thinkingLevel"] != nil ||
		thinking["thinkingBudget"] != nil && string(thinking["thinkingBudget"]) != "0"
	if c.Choice = choices[strings.ToUpper(rawjson.Unquote(string(calling["mode"])))]; len(allowed) == 1 {
		c.Tool = allowed[0]
	}
	return c
}
