package wire

import (
	"encoding/json"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/spec"
)

// A Question is a request that is yet to be spelled: see [ClientCodec].
type Question struct {
	Model    string
	Stream   bool
	Tools    []spec.Tool
	History  []Turn
	Controls Controls
}

// A Turn is what one side adds to a history at once.
type Turn struct {
	// Items are all the model's, or all the client's.
	Items []Item
	// Reply, if set, is the reply that Items were read from, in the API of the question and as [Info.Text] gives it.
	// It goes back as an SDK would send it, with its reasoning and signatures.
	Reply []byte
}

// TurnOf returns a reply as its client sends it back.
func TurnOf(e Exchange) Turn {
	turn := Turn{Reply: []byte(e.Reply)}
	if e.Said.Text != "" {
		turn.Items = []Item{{Kind: Text, Text: e.Said.Text}}
	}
	for _, call := range e.Said.Calls {
		turn.Items = append(turn.Items, Item{Kind: Call, Call: call})
	}
	return turn
}

// FromModel reports whether the turn is the model's.
func (t Turn) FromModel() bool {
	return t.Reply != nil || len(t.Items) > 0 && t.Items[0].Kind.FromModel()
}

// FromModel reports whether an item of this kind is part of a reply.
func (k Kind) FromModel() bool { return k == Text || k == Call || k == Served }

// Turns groups a flat history.
func Turns(items []Item) (turns []Turn) {
	for i, item := range items {
		if i == 0 || item.Kind.FromModel() != items[i-1].Kind.FromModel() {
			turns = append(turns, Turn{})
		}
		last := &turns[len(turns)-1]
		last.Items = append(last.Items, item)
	}
	return turns
}

// System returns the texts of the question's instructions, for an API that takes them apart from the history.
func (q Question) System() (texts []string) {
	for _, turn := range q.History {
		texts = append(texts, (&Request{Items: turn.Items}).Texts(System)...)
	}
	return texts
}

// Controls are what a request asks of the model, besides the conversation. The zero value leaves all to the provider.
type Controls struct {
	Choice Choice
	// Tool is the one that must be called, with [MustCall].
	Tool string
	// Strict holds the arguments of every tool to its schema.
	Strict bool
	// OneCall rules out several calls in one reply.
	OneCall   bool
	MaxTokens int
	// Reasoning has the model reason, and show that.
	Reasoning bool
}

// A Choice says whether the model may call tools. The zero Choice leaves that to the model.
type Choice string

// The choices.
const (
	MustCall Choice = "required"
	NoCall   Choice = "none"
)

// ThinkingBudget is how many tokens relay lets a model reason with. It is the least that Claude takes.
const ThinkingBudget = 1024

// Ask returns a question as its API's provider would read it.
func Ask(api API, q Question) *Request {
	route, body := api.Ask(q)
	if api.Info().RoutePattern == nil {
		route = ""
	}
	return ParseAt(api, route, body)
}

// ObjectOr returns arguments for an API that takes them as an object. It has no place for any that are malformed.
func ObjectOr(arguments string) json.RawMessage {
	if !rawjson.IsObject(arguments) {
		arguments = "{}"
	}
	return json.RawMessage(arguments)
}

// Schema returns what a tool takes, also if it does not say.
func Schema(tool spec.Tool) json.RawMessage {
	if len(tool.Parameters) == 0 {
		return json.RawMessage(`{"type":"object","properties":{}}`)
	}
	return tool.Parameters
}

// Seals returns the signatures and the encrypted reasoning in a request: what only the provider can read or make.
func (r *Request) Seals() (seals []string) {
	var walk func(value any)
	walk = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				walk(item)
			}
		case map[string]any:
			for key, inner := range value {
				if text, _ := inner.(string); text != "" && slices.Contains(r.API.Info().SealFields, key) {
					seals = append(seals, text)
				}
				walk(inner)
			}
		}
	}
	walk(map[string]any(rawjson.FieldsOf(r.Body)))
	slices.Sort(seals)
	return seals
}
