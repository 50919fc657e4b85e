package judge_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// A story is the log of a faultless conversation, made of plain values, with the parts that a test may change.
type story struct {
	*eventlog.Log
	requests []*wire.Exchange
	runs     []*eventlog.ToolRun
	returns  []*eventlog.Return
}

var ledger = spec.Tool{Name: "ledger", Description: "Reads the books.", Parameters: json.RawMessage(
	`{"type":"object","properties":{"account":{"type":"string"},"from":{"type":"number"},"to":{"type":"number"}}}`)}

// tell makes up the story of a seed: one or two prompts, each with up to three replies of up to three calls.
// No two of its values are equal, so that each change is a change.
func tell(seed uint64) *story {
	random, next := rand.New(rand.NewPCG(seed, 24)), 100
	number := func() int { next += 1 + random.IntN(50); return next }
	s := &story{Log: &eventlog.Log{Terms: eventlog.Terms{
		System: "You keep the books.", Tools: []spec.Tool{ledger}, Limit: 8, NoRetries: true,
	}}}
	s.Hide(eventlog.Claims, "", "")
	items := history{system(s.Terms.System)}
	for of := range 1 + random.IntN(2) {
		add := func(e eventlog.Event) { e.Of = of + 1; s.Events = append(s.Events, e) }
		question := fmt.Sprintf("What is owed on day %d?", number())
		add(eventlog.Event{Prompt: &eventlog.Prompt{Text: question}})
		items = append(items, user(question))
		for due, last := 1, 2+random.IntN(2); due <= last; due++ {
			e := &wire.Exchange{
				Asked: &wire.Request{API: apis.Default, Items: slices.Clone(items), Tools: []spec.Tool{ledger}},
				Place: wire.Place{Parent: len(s.requests), Step: wire.Next, Due: due},
			}
			if due == 1 {
				e.Place = wire.Place{Step: wire.First, Due: 1}
			}
			e.Status, e.Said.Text = 200, fmt.Sprintf("The books show %d so far.", number())
			s.requests, items = append(s.requests, e), append(items, model(e.Said.Text))
			add(eventlog.Event{Request: e})
			var results history
			for n := 1 + random.IntN(3); n > 0 && due < last; n-- {
				made := spec.Call{ID: fmt.Sprint("call", number()), Name: ledger.Name}
				made.Arguments = fmt.Sprintf(`{"account":"00%d","from":%d,"to":%d}`, number(), number(), number())
				output := fmt.Sprintf(`{"account":"00%d","from":%d,"to":%d,"note":"paid in full"}`, number(), number(),
					number())
				ran := &eventlog.ToolRun{ToolCall: record.ToolCall{
					Name: made.Name, Arguments: json.RawMessage(made.Arguments), Result: output, Turn: len(s.requests),
				}}
				e.Said.Calls, s.runs = append(e.Said.Calls, made), append(s.runs, ran)
				items = append(items, wire.Item{Kind: wire.Call, Call: made})
				results = append(results, result(made.ID, output))
				add(eventlog.Event{Tool: ran})
			}
			items = append(items, results...)
		}
		s.returns = append(s.returns, &eventlog.Return{Answer: s.last().Said.Text})
		add(eventlog.Event{Return: s.end()})
	}
	return s
}

func (s *story) last() *wire.Exchange  { return s.requests[len(s.requests)-1] }
func (s *story) end() *eventlog.Return { return s.returns[len(s.returns)-1] }

// rewrite changes the nth item of a kind, in every request that holds it. Edit returns what takes its place.
func (s *story) rewrite(kind wire.Kind, n int, edit func(wire.Item) history) {
	all := slices.DeleteFunc(slices.Clone(s.last().Asked.Items), func(i wire.Item) bool { return i.Kind != kind })
	for _, e := range s.requests {
		if at := slices.Index(e.Asked.Items, all[n%len(all)]); at >= 0 {
			e.Asked.Items = slices.Replace(e.Asked.Items, at, at+1, edit(all[n%len(all)])...)
		}
	}
}

// failLast has the last reply fail, with a marker, and the agent return nothing.
func (s *story) failLast() {
	s.last().Said = record.Said{Failure: &record.Failure{Kind: record.Errored, Message: "down (mark-7)",
		Signs: []string{"mark-7"}}}
	s.end().Answer = ""
}

// asProgram makes the agent a command that prints its answers, and exits with 0.
func (s *story) asProgram() {
	for _, end := range s.returns {
		end.Output = &record.Output{Stdout: end.Answer + "\n"}
	}
}

// word is a verdict with the codes that fail.
func (s *story) word() string {
	ruling := judge.Judge(s.Log)
	word := string(ruling.Verdict)
	for _, finding := range ruling.Findings {
		if finding.Verdict.Failed() {
			word += " " + string(finding.Code)
		}
	}
	return word
}
