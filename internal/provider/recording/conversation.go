package recording

import (
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/chat"
	"github.com/relay/relay/internal/wire/reply"
)

// A Conversation is what one prompt set off: the replies up to an answer or a failure.
type Conversation struct {
	// Number is its place in the recording, from 1.
	Number int
	Run    string
	Turns  []Turn
	// Retried holds the failed attempts that the recorded client sent again.
	Retried []Turn
}

// A Turn is an exchange, read.
type Turn struct {
	Exchange
	// Asked is nil if the request was not recorded, or does not parse.
	Asked *chat.Request
	Said  record.Said
}

// Streamed reports whether the turn's request asked for a stream.
func (t Turn) Streamed() bool {
	if t.Asked != nil {
		return t.Asked.Stream
	}
	return reply.IsStream([]byte(t.Reply))
}

// Answers returns the calls, with their results, of the reply that the turn's request answers.
func (t Turn) Answers() []chat.Echo {
	if t.Asked == nil {
		return nil
	}
	messages := t.Asked.Messages
	start := len(messages)
	for _, role := range []string{"", "tool", "assistant"} {
		// Notes to the model may follow the results, and some frameworks split the assistant's message.
		for start > 0 && (messages[start-1].Role == role || role == "" && !slices.Contains([]string{"tool", "assistant"}, messages[start-1].Role)) {
			start--
		}
	}
	echoes, _ := (&chat.Request{Messages: messages[start:]}).Echoes()
	return echoes
}

// mostOpen bounds the search for the conversation that a request continues.
const mostOpen = 64

// Conversations sorts the exchanges, which may be interleaved, by the history in their requests.
func (r *Recording) Conversations() []*Conversation {
	var all, open []*Conversation
	for _, exchange := range r.Exchanges {
		turn := Turn{Exchange: exchange, Said: exchange.Said()}
		turn.Asked, _ = chat.Parse([]byte(exchange.Request))
		var best *Conversation
		bestFit, answers := 0, keysOf(turn.Answers())
		for _, c := range open {
			if fit := c.fit(turn, answers); fit > bestFit {
				best, bestFit = c, fit
			}
		}
		if best == nil {
			best = &Conversation{Number: len(all) + 1, Run: exchange.Run}
			all = append(all, best)
		} else if last := best.last(); last.retriedBy(turn) {
			best.Retried, best.Turns = append(best.Retried, last), best.Turns[:len(best.Turns)-1]
		}
		best.Turns = append(best.Turns, turn)
		open = slices.DeleteFunc(open, func(c *Conversation) bool { return c == best })
		if len(turn.Said.Calls) > 0 || turn.Said.Failure != nil {
			open = append(open[max(0, len(open)+1-mostOpen):], best)
		}
	}
	return all
}

func (c *Conversation) last() Turn { return c.Turns[len(c.Turns)-1] }

func (t Turn) retriedBy(next Turn) bool {
	return t.Said.Failure != nil && next.Asked != nil && next.Asked.Repeats(t.Asked)
}

// A callKey is a call's id or its name and arguments.
type callKey struct{ id, call string }

func keysOf(echoes []chat.Echo) map[callKey]bool {
	keys := map[callKey]bool{}
	for _, echo := range echoes {
		keys[callKey{id: echo.ID}], keys[callKey{call: chat.Key(echo.Name, echo.Arguments)}] = true, true
	}
	return keys
}

// fit says how well next continues c: 0 for not at all. No one sign is enough, since
// servers reuse ids, agents share prompts, and frameworks trim or rewrite their history.
func (c *Conversation) fit(next Turn, answers map[callKey]bool) int {
	const samePrompt, sameCall, sameID = 3, 1, 2
	last := c.last()
	switch {
	case c.Run != next.Run:
		return 0
	case last.retriedBy(next):
		return samePrompt + sameCall + sameID + 1
	case len(last.Said.Calls) == 0:
		return 0
	case last.Asked == nil || next.Asked == nil:
		return 1
	case len(answers) == 0:
		return 0
	}
	var prompt, call, id int
	if len(next.Asked.Messages) > len(last.Asked.Messages) && firstPrompt(next.Asked) == firstPrompt(last.Asked) {
		prompt = samePrompt
	}
	for _, asked := range last.Said.Calls {
		if answers[callKey{call: chat.Key(asked.Name, asked.Arguments)}] {
			call = sameCall
		}
		if asked.ID != "" && answers[callKey{id: asked.ID}] {
			id = sameID
		}
	}
	if prompt+call+id < samePrompt {
		return 0
	}
	return prompt + call + id
}

func firstPrompt(request *chat.Request) chat.Text {
	for _, message := range request.Messages {
		if message.Role == "user" {
			return message.Content
		}
	}
	return ""
}
