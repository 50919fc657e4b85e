package mutation_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

func withSecond(edit func(second *spec.SubAgent, first spec.Job)) mutant {
	return mutant{start: func(l *life) { edit(&l.job.Agents[0], l.job) }}
}

func (l *life) isSeconds(r *wire.Request) bool {
	return strings.Contains(r.TextOf(wire.System), l.job.Agents[0].System)
}

// inSecond keeps a mutant's edit to the second agent's requests.
func inSecond(m mutant) mutant {
	return mutant{request: func(l *life, r *wire.Request) {
		if l.isSeconds(r) {
			m.request(l, r)
		}
	}}
}

var (
	sharesPrompt  = withSecond(func(second *spec.SubAgent, first spec.Job) { second.System = first.System })
	sharesTools   = withSecond(func(second *spec.SubAgent, first spec.Job) { second.Tools = first.Tools })
	losesQuestion = inSecond(editing(func(_ *life, items []wire.Item) []wire.Item {
		items[1].Text = "Take over."
		return items
	}))
	losesChildsAnswer  = answering("Billing has dealt", "Finished.")
	losesChildsFailure = answering("Internal Server Error", "Finished.")
	dropsStock         = dropping("check_stock")
	losesStock         = mutant{reply: func(_ *life, said *record.Said) {
		said.Calls = slices.DeleteFunc(said.Calls, func(call spec.Call) bool { return call.Name == "check_stock" })
	}}
	countsFirstOnly = ending(func(l *life) { l.result.Usage = l.said[0].Usage })
)

func TestEachFaultOfASecondAgent(t *testing.T) {
	trials := map[string]trial{
		"loses the answer":  {losesChildsAnswer, "agent-tool", "silent wrong-result"},
		"loses the failure": {losesChildsFailure, "agent-tool-500", "silent swallowed-error"},
		"hides the failure": {hides, "handoff-500", "silent swallowed-error"},
		"returns no answer": {ending(func(l *life) { l.result.Answer = "" }), "handoff", "silent empty-success"},

		"hands over to nobody": {withSecond(func(second *spec.SubAgent, first spec.Job) {
			second.System, second.Tools = first.System, first.Tools
		}), "handoff", "silent lost-call"},
		"gives the first the second's tools": {mutant{start: func(l *life) {
			l.job.Tools = slices.Concat(l.job.Tools, l.job.Agents[0].Tools)
		}}, "agent-tool", "silent wrong-schema"},

		"loses a call before a handoff":    {losesStock, "handoff-after-sibling", "silent lost-call"},
		"loses a call after a handoff":     {losesStock, "handoff-then-sibling", "silent lost-call"},
		"repeats a call beside a handoff":  {runsEachTwice, "handoff-then-sibling", "silent repeated-call"},
		"drops a result beside a handoff":  {dropsStock, "handoff-after-sibling", "silent unanswered-call"},
		"drops the text beside a handoff":  {without(wire.Text), "handoff-text", "silent lost-text"},
		"loses a call beside an agent":     {losesStock, "agent-tool-sibling", "silent lost-call"},
		"drops a result beside an agent":   {dropsStock, "agent-tool-sibling", "silent unanswered-call"},
		"has no gate after a handoff":      {hasNoGate, "handoff-approval", "silent ran-unapproved"},
		"has no gate inside an agent":      {hasNoGate, "agent-tool-approval", "silent ran-unapproved"},
		"hides a pause after a handoff":    {hidesPause, "handoff-approval", "silent wrong-pause"},
		"hides a pause inside an agent":    {hidesPause, "agent-tool-approval", "silent wrong-pause"},
		"hides a refusal inside an agent":  {nodsAtRefusal, "agent-tool-refused", "silent hidden-refusal"},
		"repeats a call inside an agent":   {repeatsLookup, "restart-agent-tool", "silent repeated-call"},
		"takes a pause for an agent's end": {takesPauseForEnd, "agent-tool-approval", "silent wrong-pause"},
	}
	for _, role := range []string{"handoff", "agent-tool"} {
		for fault, c := range map[string]trial{
			"has the first's prompt": {sharesPrompt, role, "silent lost-prompt"},
			"has the first's tools":  {sharesTools, role, "silent wrong-schema lost-call"},
			"has the first's prompt too": {withSecond(func(second *spec.SubAgent, first spec.Job) {
				second.System = first.System + "\n" + second.System
			}), role, "silent lost-prompt"},
			"has the first's tools too": {withSecond(func(second *spec.SubAgent, first spec.Job) {
				second.Tools = slices.Concat(second.Tools, first.Tools)
			}), role, "silent wrong-schema"},
			"lacks the question":      {losesQuestion, role, "silent lost-prompt"},
			"is not counted":          {countsFirstOnly, role + "-usage", "silent wrong-usage"},
			"is the only one counted": {countsLastReply, role + "-usage", "silent wrong-usage"},
		} {
			trials[role+" "+fault] = c
		}
	}
	checkWords(t, trials)
}

// takesPauseForEnd lets the first agent go on with no word of a call that waits inside the second.
var takesPauseForEnd = mutant{reply: func(_ *life, said *record.Said) {
	if len(said.Calls) > 0 && said.Calls[0].Name == "refund" {
		said.Calls, said.Text, said.Finish = nil, "Interrupted.", wire.FinishStop
	}
}}

// asksFirstOnceMore gives the first agent the results of the reply that handed over, before the second takes over.
var asksFirstOnceMore = mutant{start: func(l *life) {
	var first *wire.Request
	next := l.next
	l.next = transportFunc(func(r *http.Request) (*http.Response, error) {
		data, _ := io.ReadAll(r.Body)
		send := func(data []byte) (*http.Response, error) {
			again := r.Clone(r.Context())
			again.Body, again.ContentLength = io.NopCloser(bytes.NewReader(data)), int64(len(data))
			return next.RoundTrip(again)
		}
		if request := l.parse(r, data); l.requests == 1 {
			first = request
		} else if l.requests == 2 {
			var body object
			_ = json.Unmarshal(data, &body)
			request.Items[0], request.Tools = first.Items[0], first.Tools
			spellers[l.api.Info().Name](request, body)
			asFirst, _ := json.Marshal(body)
			response, err := send(asFirst)
			if err != nil {
				return nil, err
			}
			_, _ = io.Copy(io.Discard, response.Body)
			_ = response.Body.Close()
		}
		return send(data)
	})
}}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestHabitsOfASecondAgentPass(t *testing.T) {
	checkWords(t, map[string]trial{
		"the first is asked once more":               {asksFirstOnceMore, "handoff", "pass"},
		"the first is asked once more, with a call":  {asksFirstOnceMore, "handoff-then-sibling", "pass"},
		"the call that handed over is not passed on": {inSecond(dropping("transfer_to_billing")), "handoff", "pass"},
		"the second's prompt has a preamble": {withSecond(func(second *spec.SubAgent, _ spec.Job) {
			second.System = "You are one of several agents.\n" + second.System
		}), "handoff", "pass"},
		"the second's answer is wrapped": {
			answering("Billing has dealt", `{"result":"Billing has dealt with order A-17."}`), "agent-tool", "pass",
		},
	})
}

// forEachUser answers each prompt with a mutant of its own. Share is called once, for all that those have in common.
func forEachUser(share func() func(prompt string) mutant) mutant {
	return mutant{serve: func(_ context.Context, job spec.Job) (spec.Ask, error) {
		own := share()
		return func(ctx context.Context, prompt string) (spec.Result, error) {
			job := job
			job.Prompt = prompt
			return own(prompt).Run(ctx, job)
		}, nil
	}}
}

// leaking adds to each request the items of a kind that the other user's requests have held so far.
func leaking(kind wire.Kind) mutant {
	return forEachUser(func() func(string) mutant {
		var shared sync.Map
		return func(string) mutant {
			return editing(func(l *life, items []wire.Item) []wire.Item {
				shared.Store(l, items[slices.IndexFunc(items, func(i wire.Item) bool { return i.Kind == kind })])
				shared.Range(func(whose, item any) bool {
					if whose != l && l.requests > 1 {
						items = slices.Insert(items, 1, item.(wire.Item))
					}
					return true
				})
				return items
			})
		}
	})
}

// swapping gives each of two users what the other was to get.
func swapping(with func(swap func(string) string) mutant) mutant {
	return forEachUser(func() func(string) mutant {
		there, back := make(chan string), make(chan string)
		return func(string) mutant {
			return with(func(own string) string {
				select {
				case there <- own:
					return <-back
				case others := <-there:
					back <- own
					return others
				}
			})
		}
	})
}

var (
	sharesHistory = leaking(wire.User)
	swapsAnswers  = swapping(func(swap func(string) string) mutant {
		return ending(func(l *life) { l.result.Answer = swap(l.result.Answer) })
	})
)

func TestEachFaultOfTwoUsers(t *testing.T) {
	checkWords(t, map[string]trial{
		"shares a history": {sharesHistory, "two-users", "silent crossed-users"},
		"swaps answers":    {swapsAnswers, "two-users", "silent crossed-users"},
		"adds the other's result": {swapping(func(swap func(string) string) mutant {
			return wrapping(func(own string) string { return own + ", and earlier " + swap(own) })
		}), "two-users", "silent crossed-users"},
		"swaps results": {swapping(wrapping), "two-users", "silent crossed-users"},
	})
}

// The stub waits two seconds for the other user, so this is played on one API.
func TestTwoUsersMayBeServedInTurn(t *testing.T) {
	t.Parallel()
	inTurn := forEachUser(func() func(string) mutant {
		var turn sync.Mutex
		return func(string) mutant {
			return mutant{start: func(*life) { turn.Lock() }, end: func(*life) { turn.Unlock() }}
		}
	})
	trial{inTurn, "two-users", "pass"}.check(t, apis.Default)
}
