package lab

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/path/phrases"
	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// MostRequests is where relay stops waiting for an agent's own limit. Where the model never stops asking
// for tools, mostTurns takes its place, which lies above the common limits of 50 and 100.
const MostRequests, mostTurns = 64, 128

// A Host gives an agent one prompt, or the decisions for its pause, and returns what the caller got.
// Its context ends when the agent should. It fails only if the agent cannot be started.
type Host func(context.Context, *Watch) (eventlog.Return, error)

// A Conversation is what an agent is to be asked. Its log has no events yet.
type Conversation struct {
	eventlog.Log
	Prompts []Prompt
	// Provider answers the requests. If it is nil, the stub plays each prompt's script.
	Provider provider.Provider
	// MostRequests, unless 0, is where relay ends a prompt that does not end itself.
	MostRequests int
	// DropRequests is as in [tap.Options].
	DropRequests bool
	// Reason is what the user says with a refusal, if the agent can be told.
	Reason string
	// Notify, if set, gets each step as it happens, from any goroutine.
	Notify func(record.Event)
}

// A Prompt is one of a conversation, with the model's replies to it.
type Prompt struct {
	eventlog.Prompt
	Script *script.Script
}

// NewConversation returns that of a scenario, with the given texts for its prompts.
func NewConversation(s *scenario.Scenario, api wire.API, texts []string) (c Conversation) {
	c.Terms = eventlog.Terms{
		Focus: s.Focus, AboutRetries: s.Script.Retries, Receives: s.Script.Receives(), Gated: s.Gated(),
		Refusals: slices.Concat(phrases.Refusals, phrases.Refused),
	}
	for i, round := range s.Script.Rounds() {
		asked := eventlog.Prompt{Text: texts[i], Endless: round.Endless()}
		asked.Decides = slices.ContainsFunc(round.AllCalls(), func(c script.Call) bool { return c.Decision != "" })
		c.Prompts = append(c.Prompts, Prompt{asked, round})
	}
	if why := s.Script.Ambiguity(api); why != "" {
		c.Hide(eventlog.Reading, why, "")
	}
	return c
}

// Converse gives an agent each prompt in turn, and logs all that it sees. The result is not judged yet.
func Converse(ctx context.Context, host Host, c Conversation) (r Result, err error) {
	r.Log = &c.Log
	shared := tap.Options{Began: time.Now(), Store: &wire.Store{}, Traffic: &atomic.Int64{}}
	shared.DropRequests = c.DropRequests
	for i, prompt := range c.Prompts {
		w := &Watch{Prompt: prompt, Log: r.Log, Number: i + 1, before: len(r.Log.Exchanges())}
		w.Restart = i > 0 && prompt.Script.Restart
		end, err := w.answer(ctx, host, c, shared)
		if err != nil {
			return r, err
		}
		r.RefusedCalls += w.refusedCalls
		r.PlayAgain, r.Unreached = r.PlayAgain || w.PlayAgain, r.Unreached || w.missedItsSubject(len(c.Prompts) > 1)
		// After a request that the provider refused, the next would only be refused for the same reason.
		refused := len(w.Exchanges) > 0 && w.Exchanges[len(w.Exchanges)-1].Failed(record.Rejected)
		if refused || slices.Contains(finalEndings, end.Ending) || end.Waiting != nil {
			break
		}
	}
	return r, nil
}

var finalEndings = []record.Ending{record.Crashed, record.Hung, record.Cancelled, record.Refused}
