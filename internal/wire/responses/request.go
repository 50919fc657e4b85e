package responses

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type requestBody struct {
	Model        string        `json:"model"`
	Stream       bool          `json:"stream"`
	Instructions string        `json:"instructions"`
	Input        input         `json:"input"`
	Previous     string        `json:"previous_response_id"`
	Conversation loose         `json:"conversation"`
	Tools        []tool        `json:"tools"`
	Parallel     any           `json:"parallel_tool_calls"`
	Prompt       *storedPrompt `json:"prompt"`
}

// A storedPrompt names a template that only the provider has.
type storedPrompt struct {
	ID        string                     `json:"id"`
	Variables map[string]json.RawMessage `json:"variables"`
}

// asMessage stands in for the user's message that the template would make: its id, and a line for each variable.
func (p *storedPrompt) asMessage() json.RawMessage {
	lines := []string{p.ID}
	for _, name := range slices.Sorted(maps.Keys(p.Variables)) {
		value := p.Variables[name]
		lines = append(lines, name+": "+cmp.Or(rawjson.FieldsOf(value).Text("text"), rawjson.Unquote(string(value))))
	}
	raw, _ := json.Marshal(map[string]string{"role": "user", "content": strings.Join(lines, "\n")}) // strings always do
	return raw
}

type tool struct {
	Type string `json:"type"`
	spec.Tool
	// Tools holds those of a namespace, or of an item that offers more.
	Tools []tool `json:"tools"`
}

// An input is a list of items, or a string that stands for one message of the user's.
type input []json.RawMessage

// UnmarshalJSON accepts both forms.
func (in *input) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*in = input{fmt.Appendf(nil, `{"role":"user","content":%s}`, data)}
		return nil
	}
	return json.Unmarshal(data, (*[]json.RawMessage)(in))
}

// Parse implements [wire.API]. History leaves out the instructions, which no later request inherits.
func (API) Parse(_ string, data []byte, store *wire.Store) (wire.Request, error) {
	var body requestBody
	if err := json.Unmarshal(data, &body); err != nil {
		return wire.Request{}, fmt.Errorf("the request is not Responses JSON: %w", err)
	}
	h := history{
		store: store, searches: map[loose]bool{},
		Request: wire.Request{
			Model: body.Model, Stream: body.Stream, WantsUsage: true, OneCall: body.Parallel == false,
		},
	}
	h.addTools(body.Tools)
	if body.Instructions != "" {
		h.append(wire.Item{Kind: wire.System, Text: body.Instructions})
	}
	if id := conversationOf(body.Conversation); id != "" {
		h.addConversation(id)
	}
	if body.Previous != "" {
		h.addStored(body.Previous)
	}
	if len(h.History)+len(h.Unresolved) == 0 && body.Prompt != nil && !slices.ContainsFunc(itemsOf(body.Input),
		func(it item) bool { return it.Role == "user" }) {
		h.add(body.Prompt.asMessage(), false)
	}
	for _, raw := range body.Input {
		h.add(raw, true)
	}
	switch {
	case h.err != nil:
		return wire.Request{}, h.err
	case len(h.Items) == 0 && len(h.Unresolved) > 0:
		return wire.Request{}, errors.New(
			"the request has no input but ids that are not stored: send the items themselves")
	case len(h.Items) == 0:
		return wire.Request{}, errors.New("the request has no input")
	}
	return h.Request, nil
}

// A history is a request whose items are being resolved. After an error it takes no more.
type history struct {
	wire.Request
	store *wire.Store
	// searches holds the call ids of tool searches, which OpenAI lets a function's output answer.
	searches map[loose]bool
	size     int
	err      error
}

// addTools takes the functions that a call can name without a namespace.
func (h *history) addTools(tools []tool) {
	for _, t := range tools {
		if t.Type == "function" {
			h.Tools = append(h.Tools, t.Tool)
		} else if t.Type == "namespace" && t.Name == "functions" {
			h.addTools(t.Tools)
		}
	}
}

// addConversation resolves only the stub's own. A real provider's may have been changed by calls that relay never saw.
func (h *history) addConversation(id string) {
	if !strings.HasPrefix(id, ownConversation) {
		h.Unresolved = append(h.Unresolved, id)
	} else if _, begun := h.store.Get(id); begun {
		h.addStored(id)
	}
}

func (h *history) addStored(id string) {
	entries, ok := h.store.Get(id)
	if !ok {
		h.Unresolved = append(h.Unresolved, id)
	}
	for i := 0; i < len(entries) && h.err == nil; i++ {
		h.add(entries[i], false)
	}
}

// add takes one item. Only the client's own may be a reference, so that none leads in a circle.
func (h *history) add(raw json.RawMessage, fromClient bool) {
	var it item
	if h.size += len(raw); h.size > limit.Request {
		h.err = errors.New("the input, with what it refers to, is larger than " + limit.Size(limit.Request))
	} else if raw[0] != '{' || json.Unmarshal(raw, &it) != nil {
		h.err = errors.New("an item of the input is not an object: " + wire.Excerpt(string(raw)))
	}
	if h.err != nil {
		return
	}
	switch it.kind() {
	case referenceItem:
		if fromClient {
			h.addStored(string(it.ID))
		}
		return
	case messageItem:
		h.append(wire.Item{Kind: kindOf(it.Role), Text: it.Content.text})
	case callItem:
		h.append(wire.Item{
			Kind: wire.Call, Call: spec.Call{
				ID: string(it.CallID), Name: string(it.Name), Arguments: string(it.Arguments),
			},
		})
	case searchItem:
		h.searches[it.CallID] = true
		h.append(wire.Item{Kind: wire.Served})
	case resultItem:
		if it.CallID != "" && h.searches[it.CallID] {
			h.append(wire.Item{Kind: wire.Served})
			break
		}
		h.append(wire.Item{Kind: wire.Result, Text: it.Output.text, Call: spec.Call{ID: string(it.CallID)}})
	case "additional_tools":
		var offer tool
		_ = json.Unmarshal(raw, &offer) // what is no tool is left out
		h.addTools(offer.Tools)
	case reasoningItem:
	default:
		h.append(wire.Item{Kind: wire.Served})
	}
	h.History = append(h.History, raw)
}

// append counts all the items of one reply as one message, as chat would send them.
func (h *history) append(next wire.Item) {
	if n := len(h.Items); n == 0 || !next.Kind.FromModel() || !h.Items[n-1].Kind.FromModel() {
		h.Messages++
	}
	h.Items = append(h.Items, next)
}

func kindOf(role loose) wire.Kind {
	switch role {
	case "system", "developer":
		return wire.System
	case "assistant":
		return wire.Text
	}
	return wire.User
}

// Facets implements [wire.API]. Instructions count as a system message.
func (API) Facets(request *wire.Request) map[string]string {
	facets := request.TopLevel("instructions", "input", "tools")
	if facets["include"] == "[]" {
		delete(facets, "include")
	}
	roles := map[wire.Kind]string{wire.System: "system", wire.User: "user", wire.Text: "assistant", wire.Result: "tool"}
	for _, it := range request.Items {
		if role, ok := roles[it.Kind]; ok {
			facets[role+" message"] += it.Text
		}
	}
	var body struct{ Tools []map[string]json.RawMessage }
	_ = json.Unmarshal(request.Body, &body) // what does not parse has no tools
	var order []string
	for _, tool := range body.Tools {
		name := rawjson.Unquote(string(tool["type"]))
		if tool["name"] != nil {
			name = rawjson.Unquote(string(tool["name"]))
		}
		order = append(order, name)
		for key, value := range tool {
			if key != "name" && key != "type" && string(value) != "null" {
				facets[name+" "+key] = rawjson.Canonical(string(value))
			}
		}
	}
	if order != nil {
		facets["tool order"] = strings.Join(order, ", ")
	}
	return facets
}

// Settings implements [wire.API].
func (API) Settings(request *wire.Request) []string {
	return slices.Sorted(maps.Keys(request.TopLevel("model", "instructions", "input", "tools", "stream", "tool_choice",
		"previous_response_id", "conversation")))
}
