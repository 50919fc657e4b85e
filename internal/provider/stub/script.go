// Package stub is the scripted provider. A Play has four independent parts: a
// script says what the model means, dialects how a provider spells it, faults
// how it breaks, and demands what the next request must hold.
package stub

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/spec"
)

// A Play is all that the stub needs to answer a conversation.
type Play struct {
	// Turns are the model's replies. After them comes Answer.
	Turns []Turn
	// Answer is the last reply's text. By default it is made of the results really returned.
	Answer   string
	Dialects []string
	Faults   []Fault
	Demands  []string
	Delivery Delivery
	// Marker stands in every error that the stub sends, so that it can be followed.
	Marker string
}

// A Turn is one reply. Its text and arguments may hold {{results}}, the results
// returned so far; {{numbers}}, the numbers in the last of them, joined by +;
// {{url}}, the last URL in the prompt; {{turn}}; and {{filler}}, 128 KiB of text.
type Turn struct {
	Text  string `yaml:"text,omitempty"`
	Calls []Call `yaml:"calls,omitempty"`
	// Finish is the finish reason, if not the usual one.
	Finish string `yaml:"finish,omitempty"`
	// Forever repeats this turn without end.
	Forever bool `yaml:"forever,omitempty"`
	// Verbatim turns off the {{…}} placeholders.
	Verbatim bool `yaml:"verbatim,omitempty"`
}

// A Call is a call in a script. Arguments is sent as it is, so it need not parse.
type Call struct {
	Name      string `yaml:"name"`
	Arguments string `yaml:"arguments"`
}

// A Fault breaks the reply with the given number, from 1. Zero means the first.
type Fault struct {
	Name string `yaml:"name"`
	Turn int    `yaml:"turn,omitempty"`
}

// A Delivery varies what must not matter to a reader.
type Delivery struct {
	// Piece is how many characters of text or arguments a chunk holds; 0 means 8.
	Piece int `yaml:"piece,omitempty"`
	// Bytes cuts the body into writes of this size, wherever that falls.
	Bytes int `yaml:"bytes,omitempty"`
	// KeyOrder, unless 0, seeds a shuffle of every object's keys.
	KeyOrder int `yaml:"key_order,omitempty"`
	// ASCII writes every other character as a \u escape.
	ASCII bool `yaml:"ascii,omitempty"`
}

func (p *Play) marker() string { return cmp.Or(p.Marker, "relay-fault-7f3a") }

// turn returns the reply at index, from 0.
func (p *Play) turn(index int) Turn {
	for i, turn := range p.Turns {
		if i == index || turn.Forever {
			return turn
		}
	}
	return Turn{Text: cmp.Or(p.Answer, "The tools returned: {{results}}")}
}

// locate finds the next turn from a request alone. It follows the calls, since
// some frameworks split one assistant message into several, and a lost call
// must not hold the script back.
func (p *Play) locate(request *chat.Request) int {
	turn := -1
	var unseen []Call
	for _, message := range sincePrompt(request) {
		for _, call := range message.Calls() {
			if issued, ok := turnOfID(call.ID); ok {
				turn = issued
				continue
			}
			sameName := func(scripted Call) bool { return scripted.Name == call.Name }
			if !slices.ContainsFunc(unseen, sameName) {
				turn++
				unseen = slices.Clone(p.turn(turn).Calls)
			}
			if i := slices.IndexFunc(unseen, sameName); i >= 0 {
				unseen = slices.Delete(unseen, i, i+1)
			}
		}
	}
	return turn + 1
}

func sincePrompt(request *chat.Request) []chat.Message {
	for i, message := range slices.Backward(request.Messages) {
		if message.Role == "user" {
			return request.Messages[i:]
		}
	}
	return request.Messages
}

// mean works out what the model says at a turn, from the request that it got.
func (p *Play) mean(request *chat.Request, index int) record.Said {
	turn := p.turn(index)
	fill := func(text string, inJSON bool) string {
		if turn.Verbatim {
			return text
		}
		return expand(text, request, index, inJSON)
	}
	said := record.Said{Text: fill(turn.Text, false), Finish: cmp.Or(turn.Finish, "stop")}
	for i, call := range turn.Calls {
		said.Calls = append(said.Calls, spec.Call{ID: callID(index, i), Name: call.Name, Arguments: fill(call.Arguments, true)})
		said.Finish = cmp.Or(turn.Finish, "tool_calls")
	}
	said.Usage = &spec.Usage{Input: estimateInput(request), Output: estimateOutput(said)}
	return said
}

var (
	placeholder = regexp.MustCompile(`\{\{(results|numbers|url|turn|filler)\}\}`)
	number      = regexp.MustCompile(`\d+(\.\d+)?`)
	webAddress  = regexp.MustCompile(`https?://[^\s"<>]*[^\s"<>.,;)]`)
)

func expand(text string, request *chat.Request, index int, inJSON bool) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		var value string
		switch name {
		case "{{results}}":
			value = cmp.Or(strings.Join(results(request), "; "), "nothing")
		case "{{numbers}}":
			value = cmp.Or(strings.Join(number.FindAllString(last(results(request)), -1), " + "), "0")
		case "{{url}}":
			value = last(webAddress.FindAllString(request.TextOf("user"), -1))
		case "{{turn}}":
			value = fmt.Sprint(index + 1)
		case "{{filler}}":
			value = strings.Repeat("All work and no rest. ", (128<<10)/22+1)
		}
		if inJSON {
			quoted := encoder{}.text(nil, value)
			return string(quoted[1 : len(quoted)-1])
		}
		return value
	})
}

// results are in the order of their calls, since some frameworks send them as they finish.
func results(request *chat.Request) []string {
	echoes, orphans := (&chat.Request{Messages: sincePrompt(request)}).Echoes()
	var all []string
	for _, echo := range echoes {
		all = append(all, echo.Results...)
	}
	all = append(all, orphans...)
	for i, result := range all {
		all[i] = chat.Unquote(result)
	}
	return all
}

func last(texts []string) string {
	if len(texts) == 0 {
		return ""
	}
	return texts[len(texts)-1]
}

// Replies is how many times the model replies if nothing goes wrong.
func (p *Play) Replies() int {
	for i, turn := range p.Turns {
		if len(turn.Calls) == 0 {
			return i + 1
		} else if turn.Forever {
			return math.MaxInt
		}
	}
	return len(p.Turns) + 1
}
