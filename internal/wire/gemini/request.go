package gemini

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type requestBody struct {
	all      message
	contents repeated[content]
	system   content
	tools    repeated[tool]
}

// A tool is some functions of the client's, or a tool that the provider runs itself.
type tool struct{ functions repeated[declaration] }

// UnmarshalJSON accepts keys in either case.
func (t *tool) UnmarshalJSON(data []byte) error {
	_, err := bind(data, []binding{{"functionDeclarations", &t.functions}})
	return err
}

type declaration struct {
	all               message
	name, description string
}

// UnmarshalJSON accepts keys in either case.
func (d *declaration) UnmarshalJSON(data []byte) (err error) {
	d.all, err = bind(data, []binding{{"name", &d.name}, {"description", &d.description}})
	return err
}

// schema returns what the function takes, as JSON Schema.
func (d declaration) schema() json.RawMessage {
	if parameters := d.all["parameters"]; parameters != nil {
		return jsonSchema(parameters)
	}
	return d.all["parametersJsonSchema"]
}

func readBody(data []byte) (body requestBody, err error) {
	body.all, err = bind(data, []binding{
		{"contents", &body.contents}, {"systemInstruction", &body.system}, {"tools", &body.tools},
	})
	return body, err
}

// bodyOf reads a request that Parse has accepted.
func bodyOf(request *wire.Request) requestBody {
	body, _ := readBody(request.Body)
	return body
}

func (b requestBody) declarations() (all []declaration) {
	for _, t := range b.tools {
		all = append(all, t.functions...)
	}
	return all
}

// roles holds all that clients have been seen to send. Some still give results a role of their own.
var roles = []string{"", "user", "model", "assistant", "function", "tool"}

// Parse implements [wire.API].
func (API) Parse(_ string, data []byte, _ *wire.Store) (wire.Request, error) {
	body, err := readBody(data)
	if toCount := body.all["generateContentRequest"]; toCount != nil {
		body, err = readBody(toCount)
	}
	if err != nil {
		return wire.Request{}, fmt.Errorf("the request is not Gemini JSON: %w", err)
	} else if len(body.contents) == 0 {
		return wire.Request{}, errors.New("contents is not specified")
	}
	request := wire.Request{WantsUsage: true, Items: make([]wire.Item, 0, len(body.contents)+2)}
	for _, d := range body.declarations() {
		request.Tools = append(request.Tools,
			spec.Tool{Name: d.name, Description: d.description, Parameters: d.schema()})
	}
	if system := body.system.text(); system != "" {
		request.Items, request.Messages = append(request.Items, wire.Item{Kind: wire.System, Text: system}), 1
	}
	for i, c := range body.contents {
		if !slices.Contains(roles, strings.ToLower(c.Role)) {
			return wire.Request{}, fmt.Errorf("contents[%d] has the role %.40q: please use a valid role: user, model",
				i, c.Role)
		}
	}
	for _, turn := range turnsOf(body.contents) {
		addTurn(&request, turn)
	}
	wire.PairInOrder(request.Items)
	return request, nil
}

// turnsOf joins the model's contents that stand in a row. Clients keep one for each chunk of a stream.
func turnsOf(contents []content) (turns []content) {
	for i, c := range contents {
		if i > 0 && c.isModels() && contents[i-1].isModels() {
			last := &turns[len(turns)-1]
			last.Parts = append(last.Parts, c.Parts...)
		} else {
			turns = append(turns, content{c.Role, slices.Clip(c.Parts)})
		}
	}
	return turns
}

// addTurn adds the items of one turn. All the model's text in it is one item, as it is one text in a reply.
// Results come first, since the provider asks only that they be in the turn.
// Each counts as a message, as in chat completions, so that the stub's token counts compare.
func addTurn(request *wire.Request, turn content) {
	var results, others []wire.Item
	kind, spoken := wire.User, false
	if turn.isModels() {
		kind = wire.Text
	}
	for _, p := range turn.Parts {
		switch {
		case p.isResult():
			results = append(results, resultOf(p.result))
		case p.isCall():
			others = append(others, wire.Item{Kind: wire.Call, Call: spec.Call{
				ID: p.call.ID, Name: p.call.Name, Arguments: wire.OrEmpty(string(p.call.Args)),
			}})
		case p.isServed():
			others = append(others, wire.Item{Kind: wire.Served})
		case p.text == "" || p.thought:
		case kind == wire.User:
			others = append(others, wire.Item{Kind: kind, Text: p.text})
		case !spoken:
			spoken, others = true, append(others, wire.Item{Kind: kind, Text: turn.text()})
		}
	}
	if len(results)+len(others) == 0 {
		others = []wire.Item{{Kind: kind}}
	}
	request.Items = append(append(request.Items, results...), others...)
	request.Messages += len(results) + min(1, len(others))
}
