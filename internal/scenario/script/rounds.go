package script

import (
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/wire"
)

// A FollowUp is a further prompt to the same agent, and what the model replies to it.
type FollowUp struct {
	Prompt  string  `yaml:"prompt,omitempty"`
	Replies []Reply `yaml:"turns,omitempty"`
	Answer  string  `yaml:"answer,omitempty"`
}

// A Cancel is the moment at which the user cancels a prompt.
type Cancel struct {
	// Reply is the number of the reply that is under way, from 1, or 0 for no cancel.
	Reply int
	// InTools waits until that reply has ended, and the first of its tools is running.
	InTools bool
}

// endlessReplies stands for the length of a prompt that has no end. No run is allowed so many.
const endlessReplies = 100_000

// Rounds returns a script for each prompt, in which the replies count from 1 again.
func (s *Script) Rounds() (rounds []*Script) {
	if len(s.Then) == 0 {
		return []*Script{s}
	}
	before := 0
	for _, part := range append([]FollowUp{{Replies: s.Replies, Answer: s.Answer}}, s.Then...) {
		round := *s
		round.Replies = part.Replies
		round.Answer = part.Answer
		round.Then = nil
		round.Faults = nil
		round.Cancel = Cancel{}
		round.before = before
		length := min(round.Length(), endlessReplies)
		for _, fault := range s.Faults {
			if fault.Reply = max(fault.Reply, 1) - before; fault.Reply >= 1 && fault.Reply <= length {
				round.Faults = append(round.Faults, fault)
			}
		}
		if n := s.Cancel.Reply - before; n >= 1 && n <= length {
			round.Cancel = Cancel{n, s.Cancel.InTools}
		}
		rounds, before = append(rounds, &round), before+length
	}
	return rounds
}

// ReplyAt returns reply n, counted through all prompts, and whether there is one.
func (s *Script) ReplyAt(n int) (Reply, bool) {
	for _, round := range s.Rounds() {
		if own := n - round.before; own >= 1 && own <= min(round.Length(), endlessReplies) {
			return round.reply(own), true
		}
	}
	return Reply{}, false
}

// AllReplies returns the replies that are written out, of every prompt and agent.
func (s *Script) AllReplies() []Reply {
	all := slices.Clone(s.Replies)
	for _, next := range s.Then {
		all = append(all, next.Replies...)
	}
	for _, name := range s.Threads() {
		all = append(all, s.Thread(name).Replies...)
	}
	return all
}

// AllCalls returns every call that the model may make.
func (s *Script) AllCalls() (all []Call) {
	for _, reply := range s.AllReplies() {
		all = slices.Concat(all, reply.Calls, reply.Again)
	}
	return all
}

// AllFaults returns the faults of every agent.
func (s *Script) AllFaults() []Fault {
	all := slices.Clone(s.Faults)
	for _, agent := range s.Agents {
		all = append(all, agent.Faults...)
	}
	return all
}

// RoundOf returns the script of the prompt that a request is about, for a stub that remembers nothing.
func (s *Script) RoundOf(request *wire.Request) *Script {
	rounds, asked := s.Rounds(), request.Texts(wire.User)
	asked = asked[min(len(asked), 1):] // the first is no follow-up
	for _, text := range slices.Backward(asked) {
		var same []int
		for _, matches := range []func(a, b string) bool{strings.EqualFold, strings.Contains} {
			for i, next := range s.Then {
				if matches(strings.TrimSpace(text), strings.TrimSpace(next.Prompt)) {
					same = append(same, i+1)
				}
			}
			if same != nil {
				// A prompt may come several times, such as "Go on."
				times := len(slice.Keep(asked, func(other string) bool { return other == text }))
				return rounds[same[min(times, len(same))-1]]
			}
		}
	}
	return rounds[0]
}
