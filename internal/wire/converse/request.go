package converse

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type requestBody struct {
	System     []block     `json:"system"`
	Messages   []message   `json:"messages"`
	ToolConfig *toolConfig `json:"toolConfig"`
	// Variables fill in a stored prompt, which the route names in place of a model.
	Variables json.RawMessage `json:"promptVariables"`
}

type toolConfig struct {
	// Tools also holds cache points and the provider's own tools, which have no Spec.
	Tools []struct {
		Spec *toolSpec `json:"toolSpec"`
	} `json:"tools"`
	Choice fields `json:"toolChoice"`
}

type toolSpec struct {
	Name        string  `json:"name"`
	Description *string `json:"description"`
	Schema      struct {
		JSON json.RawMessage `json:"json"`
	} `json:"inputSchema"`
}

func (b requestBody) specs() (specs []*toolSpec) {
	if b.ToolConfig != nil {
		for _, tool := range b.ToolConfig.Tools {
			if tool.Spec != nil {
				specs = append(specs, tool.Spec)
			}
		}
	}
	return specs
}

var kinds = map[string]wire.Kind{"user": wire.User, "assistant": wire.Text, "system": wire.System}

// Parse implements [wire.API].
func (API) Parse(_ string, data []byte, _ *wire.Store) (wire.Request, error) {
	var body requestBody
	if err := json.Unmarshal(data, &body); err != nil {
		return wire.Request{}, fmt.Errorf("the request is not Converse JSON: %w", err)
	}
	if len(body.Messages) == 0 && body.Variables == nil {
		return wire.Request{}, errors.New("the request has no messages")
	} else if len(body.Messages) == 0 {
		body.Messages = []message{{Role: "user", Content: []block{{Text: new(string(body.Variables))}}}}
	}
	request := wire.Request{WantsUsage: true, Items: make([]wire.Item, 0, len(body.Messages)+2)}
	for _, tool := range body.specs() {
		request.Tools = append(request.Tools, spec.Tool{
			Name: tool.Name, Description: orZero(tool.Description), Parameters: tool.Schema.JSON,
		})
	}
	if system := textOf(body.System); system != "" {
		request.Items, request.Messages = append(request.Items, wire.Item{Kind: wire.System, Text: system}), 1
	}
	markServed(body.Messages)
	for i, m := range body.Messages {
		kind, known := kinds[m.Role]
		if !known {
			return wire.Request{}, fmt.Errorf("messages.%d has the role %.40q: "+
				"the Converse API takes user and assistant, with results as toolResult blocks", i, m.Role)
		}
		addMessage(&request, kind, m.Content)
	}
	return request, nil
}

// bodyOf returns a request that Parse has accepted, in this API's own shape.
func bodyOf(request *wire.Request) (body requestBody) {
	_ = json.Unmarshal(request.Body, &body)
	markServed(body.Messages)
	return body
}

// addMessage adds the items of one message. All the model's text in it is one item, as it is one text in a reply.
// Each result counts as a message, as in chat completions, so that the stub's token counts compare.
func addMessage(request *wire.Request, kind wire.Kind, blocks []block) {
	start, results, spoken := len(request.Items), 0, false
	add := func(item wire.Item) { request.Items = append(request.Items, item) }
	for _, b := range blocks {
		switch {
		case b.isCall():
			call := spec.Call{ID: b.Use.ID, Name: b.Use.Name, Arguments: string(b.Use.Input)}
			add(wire.Item{Kind: wire.Call, Call: call})
		case b.isResult():
			results++
			add(wire.Item{
				Kind: wire.Result, Text: b.Result.output(), Call: spec.Call{ID: b.Result.ID},
				IsError: b.Result.failed(),
			})
		case b.Use != nil:
			add(wire.Item{Kind: wire.Served, Call: spec.Call{ID: b.Use.ID, Name: b.Use.Name}})
		case b.Result != nil:
			add(wire.Item{Kind: wire.Served, Call: spec.Call{ID: b.Result.ID}})
		case b.text() == "":
		case kind != wire.Text:
			add(wire.Item{Kind: kind, Text: b.text()})
		case !spoken:
			spoken = true
			add(wire.Item{Kind: kind, Text: textOf(blocks)})
		}
	}
	if len(request.Items) == start {
		add(wire.Item{Kind: kind})
	}
	request.Messages += results + min(1, len(request.Items)-start-results)
}

func textOf(blocks []block) string {
	var text strings.Builder
	for _, b := range blocks {
		text.WriteString(b.text())
	}
	return text.String()
}
