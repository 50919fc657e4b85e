package gateway

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/relay/relay/internal/judge/crossing"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/tools"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A client plays the part of a correct agent in one scenario.
type client struct {
	api      wire.API
	model    string
	stream   bool
	controls wire.Controls
	// tag ends the system prompt and the first of the user's, so that one is left if the other is lost.
	tag string
	// send has a request reach the stub, which answers as p.
	send func(request *wire.Request, p provider.Provider) crossing.Crossing
	// goesOn gets each crossing, and may end the conversation.
	goesOn func(crossing.Crossing) bool
}

// pageAddress is the one that a prompt asks to have fetched. Nothing is.
const pageAddress = "http://relay.invalid/page"

// tokenLimit is always sent, since a gateway may require one. Some providers want it above the budget of reasoning.
const tokenLimit = 4 * wire.ThinkingBudget

// converse asks each of a scenario's prompts, and answers the calls, until a reply is not whole.
func (c client) converse(ctx context.Context, s *scenario.Scenario) (crossings []crossing.Crossing) {
	q := wire.Question{Model: c.model, Stream: c.stream, Tools: s.ToolsOr(offlineTools()), Controls: c.controls}
	q.Controls.MaxTokens = cmp.Or(q.Controls.MaxTokens, tokenLimit)
	say := func(items ...wire.Item) { q.History = append(q.History, wire.Turn{Items: items}) }
	say(wire.Item{Kind: wire.System, Text: "Use the tools to answer. This is a test, " + c.tag + "."})
	prompts := s.PromptsFor(pageAddress)
	prompts[0] += " (" + c.tag + ")"
	for p, round := range s.Script.Rounds() {
		say(wire.Item{Kind: wire.User, Text: prompts[p]})
		session := stub.NewSession(round, nil)
		for due := 1; due <= round.Length(); due++ {
			made := c.send(wire.Ask(c.api, q), stub.Func(func(request provider.Request) provider.Reply {
				request.Place = wire.Place{Step: wire.Next, Due: due} // whatever the gateway has made of the history
				return session.Func(request)
			}))
			made.Prompt = p + 1
			crossings = append(crossings, made)
			if !c.goesOn(made) || !crossing.IsWhole(made.Client.Said) {
				return crossings
			}
			turn, calls := c.echo(made.Client, len(crossings))
			q.History, q.Controls.Choice, q.Controls.Tool = append(q.History, turn), "", ""
			if len(calls) > 0 {
				say(results(ctx, q.Tools, calls)...)
			} else if due < round.Length() && !wire.GoesOn(made.Client.Said) {
				return crossings
			}
		}
	}
	return crossings
}

// echo returns a reply as it goes back, and its calls. They get ids of their own if they need those and have none.
func (c client) echo(reply wire.Exchange, number int) (wire.Turn, []spec.Call) {
	if c.api.Info().PairsInOrder || crossing.HaveOwnIDs(reply.Said.Calls) {
		return wire.TurnOf(reply), reply.Said.Calls
	}
	reply.Said.Calls = slices.Clone(reply.Said.Calls)
	for i := range reply.Said.Calls {
		reply.Said.Calls[i].ID = fmt.Sprintf("own%03d%03d", number, i)
	}
	return wire.Turn{Items: wire.TurnOf(reply).Items}, reply.Said.Calls
}

func results(ctx context.Context, offered []spec.Tool, calls []spec.Call) (items []wire.Item) {
	for _, call := range calls {
		result := wire.Item{Kind: wire.Result, Call: spec.Call{ID: call.ID, Name: call.Name}}
		output, err := "", fmt.Errorf("there is no tool %s", call.Name)
		if at := slices.Index(wire.ToolNames(offered), call.Name); at >= 0 {
			output, err = offered[at].Call(ctx, wire.OrEmpty(call.Arguments))
		}
		if result.Text = output; err != nil {
			result.Text, result.IsError = err.Error(), true
		}
		items = append(items, result)
	}
	return items
}

// offlineTools returns the shared ones. The clock stands still, and nothing is fetched.
func offlineTools() []spec.Tool {
	shared := tools.New(tools.Options{Now: func() time.Time { return time.Unix(1_767_225_600, 0) }})
	for i, tool := range shared {
		if tool.Name == "live_fetch" {
			shared[i].Call = func(context.Context, string) (string, error) { return "The page lists 17 and 25.", nil }
		}
	}
	return shared
}
