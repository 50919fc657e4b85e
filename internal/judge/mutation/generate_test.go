package mutation_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/lab"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

var operations = []string{"drop", "double", "cut", "alter", "swap", "add"}

// The elements that are not items of a history.
const (
	aTool       = "tool"
	aSchema     = "tool's schema"
	aRun        = "tool run"
	anOutput    = "tool's output"
	theAnswer   = "answer"
	anEarlyRun  = "tool run before the first request"
	itsThoughts = "reasoning to the answer"
)

var itemNames = map[wire.Kind]string{
	wire.System: "system prompt", wire.User: "question", wire.Text: "model's text", wire.Call: "call",
	wire.Result: "result",
}

// A mutation is one operation on one element of a conversation. It is plain data, so that it can reach another process.
type mutation struct {
	Operation, Element string
	// Request counts from 1, and is 0 for an element that is in none. At is the element's index among its like.
	Request, At int
	// Fresh is true if no earlier request held the element.
	Fresh bool
}

func (m mutation) String() string {
	return fmt.Sprintf("%s %s %d in request %d", m.Operation, m.Element, m.At+1, m.Request)
}

// generate returns every operation on every element of a faultless run.
func generate(clean lab.Result) (all []mutation) {
	each := func(m mutation, except ...string) {
		for _, m.Operation = range operations {
			if !slices.Contains(except, m.Operation) {
				all = append(all, m)
			}
		}
	}
	held := 0
	for n, exchange := range clean.Exchanges {
		for at, item := range exchange.Asked.Items {
			m := mutation{Element: itemNames[item.Kind], Request: n + 1, At: at, Fresh: at >= held}
			switch {
			case item.Kind == wire.System || item.Kind == wire.User:
				each(m, "add") // that would be a reminder
			case partner(exchange.Asked.Items, at) == at:
				each(m, "swap")
			default:
				each(m)
			}
		}
		for at := range exchange.Asked.Tools {
			// A loop may bring tools of its own.
			each(mutation{Element: aTool, Request: n + 1, At: at, Fresh: n == 0}, "add")
			each(mutation{Element: aSchema, Request: n + 1, At: at, Fresh: n == 0}, "add", "double")
		}
		held = len(exchange.Asked.Items)
	}
	for at := range clean.ToolCalls {
		each(mutation{Element: aRun, At: at})
		each(mutation{Element: anOutput, At: at}, "add") // that would be a wrapping
	}
	each(mutation{Element: theAnswer})
	return append(all, mutation{Operation: "add", Element: anEarlyRun},
		mutation{Operation: "add", Element: itsThoughts})
}

// partner returns the item that one is swapped with: the next of its kind, or for an opening prompt the other one.
func partner(items []wire.Item, at int) int {
	if at < 2 {
		return 1 - at
	}
	for step := 1; ; step++ {
		if next := (at + step) % len(items); items[next].Kind == items[at].Kind {
			return next
		}
	}
}

const invention = "And this is something that nobody said."

// change applies an operation to a text.
func change(operation, text string) string {
	words := strings.Fields(text)
	middle := len(words) / 2
	switch operation {
	case "drop":
		return ""
	case "double":
		return text + text
	case "cut":
		return text[:len(text)*2/3]
	case "alter":
		words[middle] = "otherwise"
	case "swap":
		words[middle], words[middle-1] = words[middle-1], words[middle]
	case "add":
		words = append(words, invention)
	}
	return strings.Join(words, " ")
}

var lastValue = regexp.MustCompile(`..."}$`)

// changeArguments cuts or alters the last value, and keeps the JSON whole.
func changeArguments(operation, arguments string) string {
	return lastValue.ReplaceAllString(arguments, map[string]string{"cut": `"}`, "alter": `xyz"}`}[operation])
}

func (m mutation) editItems(items []wire.Item) []wire.Item {
	item, other := &items[m.At], &items[partner(items, m.At)]
	switch {
	case m.Operation == "drop":
		return slices.Delete(items, m.At, m.At+1)
	case m.Operation == "double":
		return slices.Insert(items, m.At, *item)
	case m.Operation == "add" && item.Kind == wire.Call:
		return slices.Insert(items, m.At, wire.Item{
			Kind: wire.Call, Call: spec.Call{
				ID: "added", Name: item.Call.Name, Arguments: changeArguments("alter", item.Call.Arguments),
			},
		})
	case m.Operation == "add":
		return slices.Insert(items, m.At, wire.Item{Kind: item.Kind, Text: invention, Call: spec.Call{ID: "added"}})
	case m.Operation == "swap":
		item.Text, other.Text = other.Text, item.Text
		item.Call.Arguments, other.Call.Arguments = other.Call.Arguments, item.Call.Arguments
	case item.Kind == wire.Call:
		item.Call.Arguments = changeArguments(m.Operation, item.Call.Arguments)
	default:
		item.Text = change(m.Operation, item.Text)
	}
	return items
}

func (m mutation) editTools(tools []spec.Tool) []spec.Tool {
	tool, other := &tools[m.At], &tools[(m.At+1)%len(tools)]
	var schema object
	_ = json.Unmarshal(tool.Parameters, &schema)
	switch m.Operation + " " + m.Element {
	case "drop " + aTool:
		return slices.Delete(tools, m.At, m.At+1)
	case "double " + aTool:
		return slices.Insert(tools, m.At, *tool)
	case "swap " + aTool:
		tool.Name, other.Name = other.Name, tool.Name
	case "drop " + aSchema:
		tool.Parameters = json.RawMessage(`{"type":"object","properties":{}}`)
	case "cut " + aSchema:
		tool.Parameters, _ = json.Marshal(object{"type": "object", "properties": schema["properties"]})
	case "alter " + aSchema:
		tool.Parameters = json.RawMessage(strings.ReplaceAll(string(tool.Parameters), `"string"`, `"number"`))
	case "swap " + aSchema:
		tool.Parameters, other.Parameters = other.Parameters, tool.Parameters
	default:
		tool.Description = change(m.Operation, tool.Description)
	}
	return tools
}

// neighbour returns another call than the one whose run is mutated.
func (m mutation) neighbour(l *life) spec.Call {
	return l.said[0].Calls[(m.At+1)%len(l.said[0].Calls)]
}

func (m mutation) editRun(l *life, call spec.Call) (string, error) {
	switch m.Operation {
	case "drop":
		return "It went well.", nil
	case "double":
		_, _ = l.do(call)
	case "add":
		_, _ = l.do(spec.Call{Name: call.Name, Arguments: changeArguments("alter", call.Arguments)})
	case "swap":
		call.Arguments = m.neighbour(l).Arguments
	default:
		call.Arguments = changeArguments(m.Operation, call.Arguments)
	}
	return l.do(call)
}

// mutant returns a loop that makes the mutation. It leaves probes alone where it can tell them from the conversation.
func (m mutation) mutant() (made mutant) {
	underWay := func(l *life) bool { return len(l.said) > 0 && len(l.said[0].Calls) > 1 }
	switch m.Element {
	case anEarlyRun:
		made.start = func(l *life) { _, _ = l.do(spec.Call{Name: l.tools[0].Name, Arguments: `{"city":"Oslo"}`}) }
	case theAnswer, itsThoughts:
		made.end = func(l *life) {
			if m.Element == itsThoughts {
				l.result.Answer = l.said[len(l.said)-1].Reasoning + l.result.Answer
			} else if underWay(l) {
				l.result.Answer = change(m.Operation, l.result.Answer)
			}
		}
	case aRun, anOutput:
		made.run = func(l *life, call spec.Call) (string, error) {
			if !underWay(l) || l.runs != m.At+1 {
				return l.do(call)
			} else if m.Element == aRun {
				return m.editRun(l, call)
			}
			output, err := l.do(call)
			return change(m.Operation, output), err
		}
	default:
		made.request = func(l *life, request *wire.Request) {
			switch {
			case l.requests != m.Request || m.Request > 1 && !underWay(l):
			case m.Element == aTool || m.Element == aSchema:
				request.Tools = m.editTools(request.Tools)
			default:
				request.Items = m.editItems(request.Items)
			}
		}
	}
	return made
}
