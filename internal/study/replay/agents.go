package replay

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// A SecondAgent is one that the traffic shows. Requests and replies are numbered through the whole file.
type SecondAgent struct {
	// As is "handoff" or "tool".
	As string `json:"as"`
	// Request is its first, and Reply the one whose call it takes up.
	Request int `json:"request"`
	Reply   int `json:"reply"`
	// Calls names the tool that calls on it or, where traffic does not single that out, all that the reply calls.
	Calls []string `json:"calls"`
	// Tools names those that it offers.
	Tools []string `json:"tools"`
}

// TakesOver reports whether it has the conversation from then on.
func (a SecondAgent) TakesOver() bool { return a.As == script.AsHandoff }

func secondAgent(as string, first recording.Sent, reply int, calls ...string) SecondAgent {
	return SecondAgent{as, first.Number, reply, calls, append([]string{}, wire.ToolNames(first.Asked.Tools)...)}
}

// A bridge is a reply with calls, and the request that goes on from it.
type bridge struct {
	from, to recording.Sent
	run      string
}

// secondAgents returns those that begin in each conversation.
func secondAgents(conversations []*recording.Conversation) [][]SecondAgent {
	sent := inOrder(conversations)
	found := make([][]SecondAgent, len(conversations))
	// Only a bridge with other requests beneath it can hold an agent that is a tool.
	var long []bridge
	for i, c := range conversations {
		for _, s := range c.Sent {
			if s.Step != wire.Next {
				continue
			}
			b := bridge{*sent[s.Parent-1], s, c.Run}
			if len(b.from.Said.Calls) == 0 || s.Asked.Err != nil || b.from.Asked.Err != nil {
				continue
			}
			if s.Number > s.Parent+1 {
				long = append(long, b)
			}
			if !sharesSystem(b.from.Asked, s.Asked) && !wire.SameToolNames(b.from.Asked, s.Asked) {
				var calls []string
				for _, call := range b.from.Said.Calls {
					calls = append(calls, call.Name)
				}
				found[i] = append(found[i], secondAgent(script.AsHandoff, s, s.Parent, calls...))
			}
		}
	}
	// Of nested agents, the innermost caller comes first.
	slices.SortFunc(long, func(a, b bridge) int { return b.from.Number - a.from.Number })
	for i, c := range conversations {
		for _, b := range long {
			if call := b.callOf(c); call != "" {
				found[i] = slices.Insert(found[i], 0, secondAgent(script.AsTool, c.Sent[0], b.from.Number, call))
				break
			}
		}
	}
	return found
}

// callOf names the call that a conversation serves, or returns "". Another user's, or a request for a title,
// may also lie beneath the bridge. So it must be asked what the call says, or its answer must be the result.
func (b bridge) callOf(c *recording.Conversation) string {
	first, last := c.Sent[0], c.Sent[len(c.Sent)-1]
	if c.Run != b.run || first.Number <= b.from.Number || last.Number >= b.to.Number || first.Asked.Err != nil ||
		sharesSystem(b.from.Asked, first.Asked) && wire.SameToolNames(b.from.Asked, first.Asked) {
		return ""
	}
	question, answer := strings.TrimSpace(promptOf(first.Asked)), strings.TrimSpace(last.Said.Text)
	for _, call := range b.from.Said.Calls {
		arguments, _ := rawjson.Decode(call.Arguments)
		if question != "" && (slices.Contains(rawjson.Strings(arguments), question) ||
			wire.Key(call.Name, call.Arguments) == wire.Key(call.Name, question)) {
			return call.Name
		}
	}
	for _, echo := range b.to.Asked.LastEchoes() {
		if answer != "" && wire.Carries(slice.First(echo.Results), answer) {
			return echo.Name
		}
	}
	return ""
}

// sharesSystem reports whether a later request still holds the system prompt of an earlier one, or has none.
func sharesSystem(earlier, later *wire.Request) bool {
	was, is := systemOf(earlier), systemOf(later)
	return is == "" || was != "" && strings.Contains(is, was)
}

func systemOf(request *wire.Request) string {
	return wire.Steady(strings.TrimSpace(request.TextOf(wire.System)))
}
