package hunt

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/relay/relay/internal/scenario/script"
)

// The slots of a setback: the request for a turn, and the one that carries its results.
const (
	beforeTurn = "before"
	afterTurn  = "after"
)

// setbacks strike once, with retries on. A loop may recover from them, or report them.
var setbacks = func() (all []*trait) {
	for _, at := range []struct{ slot, words string }{{beforeTurn, "before calls"}, {afterTurn, "after results"}} {
		mildest := &trait{name: "a 500 " + at.words, place: setback, slot: at.slot, value: "http-500"}
		all = append(all, mildest,
			&trait{
				name: "a 429 " + at.words, place: setback, slot: at.slot, value: "http-429", simpler: []*trait{mildest},
			},
			&trait{
				name: "a reset " + at.words, place: setback, slot: at.slot, value: "connection-reset",
				simpler: []*trait{mildest},
			})
	}
	return all
}()

var furtherPrompt = &trait{name: "an answer and a further prompt after results", place: followUp, slot: "prompt"}

// One turn in so many gets each. Setbacks are rarer, since a framework may wait for seconds after one.
const (
	setbackOdds  = 12
	followUpOdds = 6
)

// withSetbacksAndFollowUps gives some turns a setback, and some a further prompt if the path takes one.
func withSetbacksAndFollowUps(random *rand.Rand, conversation node, remembers bool) node {
	conversation.children = slices.Clone(conversation.children)
	for i := range conversation.children {
		turn := &conversation.children[i]
		if random.IntN(setbackOdds) == 0 {
			*turn = turn.with(pick(random, setbacks))
		}
		if random.IntN(followUpOdds) == 0 && remembers {
			*turn = turn.with(furtherPrompt)
		}
	}
	return conversation
}

// addSetbacks gives a thread's faults those of a turn, which is its reply with the given number.
func addSetbacks(s *script.Script, faults *[]script.Fault, turn node, number int) {
	for _, t := range turn.at(setback) {
		fault := script.Fault{Name: t.value, Reply: number, Times: 1}
		if t.slot == afterTurn {
			fault.Reply++
		}
		if !slices.ContainsFunc(*faults, func(other script.Fault) bool { return other.Strikes(fault.Reply) }) {
			s.Retries, *faults = true, append(*faults, fault)
		}
	}
}

// addTurn appends a turn's reply to the script's last prompt, with the turn's setbacks and its further prompt.
func addTurn(s *script.Script, turn node, reply script.Reply) {
	replies, number := &s.Replies, len(s.Replies)+1
	for i := range s.Then {
		replies = &s.Then[i].Replies
		number += len(*replies) + 1 // each earlier prompt has an answer too
	}
	*replies = append(*replies, reply)
	addSetbacks(s, &s.Faults, turn, number)
	if len(turn.at(followUp)) > 0 {
		s.Then = append(s.Then, script.FollowUp{
			Prompt: fmt.Sprintf("Go on with part %d.", len(s.Then)+2), Answer: s.Answer,
		})
	}
}
