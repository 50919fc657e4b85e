package messages

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type requestBody struct {
	preamble
	Model    string          `json:"model"`
	Stream   bool            `json:"stream"`
	Messages []message       `json:"messages"`
	Thread   *thread         `json:"thread"`
	Choice   json.RawMessage `json:"tool_choice"`
}

type tool struct {
	Type        string          `json:"type,omitempty"`
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"input_schema,omitempty"`
}

// clientTypes matches the types of tool that the client runs. Anthropic defines some, which then have no schema.
var clientTypes = regexp.MustCompile(`^(custom|(bash|text_editor|computer|memory)_\d+)?$`)

type message struct {
	Role    string  `json:"role"`
	Content content `json:"content"`
}

// A block is one element of a message's content, of any type.
type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	Thinking  *string         `json:"thinking,omitempty"`
	Signature string          `json:"signature,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	CallID    string          `json:"tool_use_id,omitempty"`
	Content   json.RawMessage `json:"content,omitempty"`
	IsError   bool            `json:"is_error,omitempty"`
}

func (b block) isCall() bool { return b.Type == "tool_use" }

func (b block) isResult() bool { return b.Type == "tool_result" }

func (b block) isThought() bool { return b.Type == "thinking" || b.Type == "redacted_thinking" }

// isServed reports whether the block is a tool that the provider runs itself, such as server_tool_use, or its result.
func (b block) isServed() bool {
	return strings.HasSuffix(b.Type, "_tool_use") || strings.HasSuffix(b.Type, "_tool_result")
}

// output returns the text of a result. Content in no known form stays JSON text.
func (b block) output() string {
	var inner content
	if json.Unmarshal(b.Content, &inner) != nil ||
		slices.ContainsFunc(inner, func(part block) bool { return part.Type == "" }) {
		return string(b.Content)
	}
	return inner.text()
}

// A content is blocks. A string stands for one block of text.
type content []block

// UnmarshalJSON accepts both forms, and null.
func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]block)(c))
	}
	*c = content{{Type: "text"}}
	return json.Unmarshal(data, &(*c)[0].Text)
}

func (c content) text() string {
	var text strings.Builder
	for _, b := range c {
		if b.Type == "text" {
			text.WriteString(b.Text)
		}
	}
	return text.String()
}

// Parse implements [wire.API].
func (API) Parse(_ string, data []byte, store *wire.Store) (wire.Request, error) {
	var body requestBody
	if err := json.Unmarshal(data, &body); err != nil {
		return wire.Request{}, fmt.Errorf("the request is not Messages JSON: %w", err)
	}
	request := wire.Request{
		Model: body.Model, Stream: body.Stream, WantsUsage: true, Items: make([]wire.Item, 0, len(body.Messages)+2),
		OneCall: len(body.Choice) > 0 && rawjson.FieldsOf(body.Choice)["disable_parallel_tool_use"] == true,
	}
	if body.Thread != nil {
		resolveThread(&request, &body, store)
	}
	if len(body.Messages) == 0 && request.Unresolved == nil {
		return wire.Request{}, errors.New("the request has no messages")
	} else if len(body.Messages) == 0 {
		body.Messages = []message{{Role: "assistant"}} // it goes on from a reply that relay has not seen
	}
	for _, tool := range body.Tools {
		if tool.Schema != nil || clientTypes.MatchString(tool.Type) {
			request.Tools = append(request.Tools, spec.Tool{
				Name: tool.Name, Description: tool.Description, Parameters: tool.Schema,
			})
		}
	}
	if system := body.System.text(); system != "" {
		request.Items, request.Messages = append(request.Items, wire.Item{Kind: wire.System, Text: system}), 1
	}
	for i, m := range body.Messages {
		kind, known := kinds[m.Role]
		if !known {
			return wire.Request{}, fmt.Errorf("messages.%d has the role %.40q: "+
				"the Messages API takes user and assistant, with results as tool_result blocks", i, m.Role)
		}
		addMessage(&request, kind, m.Content)
	}
	return request, nil
}

var kinds = map[string]wire.Kind{"user": wire.User, "assistant": wire.Text, "system": wire.System}

// addMessage adds the items of one message. All the model's text in it is one item, as it is one text in a reply.
// Each result counts as a message, as in chat completions, so that the stub's token counts compare.
func addMessage(request *wire.Request, kind wire.Kind, blocks content) {
	start, results, spoken := len(request.Items), 0, false
	for _, b := range blocks {
		switch {
		case b.isCall():
			request.Items = append(request.Items, wire.Item{
				Kind: wire.Call, Call: spec.Call{ID: b.ID, Name: b.Name, Arguments: string(b.Input)},
			})
		case b.isResult():
			results++
			request.Items = append(request.Items, wire.Item{
				Kind: wire.Result, Text: b.output(), Call: spec.Call{ID: b.CallID}, IsError: b.IsError,
			})
		case b.isServed(), b.Type == "compaction": // the provider's summary of all that came before
			request.Items = append(request.Items, wire.Item{
				Kind: wire.Served, Call: spec.Call{ID: b.ID + b.CallID, Name: b.Name},
			})
		case b.Type != "text" || b.Text == "":
		case kind != wire.Text:
			request.Items = append(request.Items, wire.Item{Kind: kind, Text: b.Text})
		case !spoken:
			spoken, request.Items = true, append(request.Items, wire.Item{Kind: kind, Text: blocks.text()})
		}
	}
	if len(request.Items) == start {
		request.Items = append(request.Items, wire.Item{Kind: kind})
	}
	request.Messages += results + min(1, len(request.Items)-start-results)
}

// Facets implements [wire.API].
func (API) Facets(request *wire.Request) map[string]string {
	facets := request.TopLevel("system", "messages", "tools")
	for role, kind := range kinds {
		if texts := request.Texts(kind); texts != nil {
			facets[role+" message"] = strings.Join(texts, "")
		}
	}
	var body struct{ Tools []map[string]json.RawMessage }
	_ = json.Unmarshal(request.Body, &body) // Parse has accepted it
	var names []string
	for _, tool := range body.Tools {
		name := rawjson.Unquote(string(tool["name"]))
		names = append(names, name)
		for key, value := range tool {
			// A null, or the type that a tool has anyway, says no more than its absence.
			if text := rawjson.Canonical(string(value)); key != "name" && text != "null" &&
				(key != "type" || text != `"custom"`) {
				facets[name+" "+key] = text
			}
		}
	}
	if names != nil {
		facets["tool order"] = strings.Join(names, ", ")
	}
	return facets
}

// Settings implements [wire.API].
func (API) Settings(request *wire.Request) []string {
	return slices.Sorted(maps.Keys(request.TopLevel("system", "messages", "tools", "model", "stream",
		"tool_choice", "thread")))
}
