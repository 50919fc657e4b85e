package replay

import (
	"fmt"
	"maps"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A Recorded is the judge's word on the client that made one conversation of the recording.
type Recorded struct {
	Conversation int              `json:"conversation"`
	Verdict      record.Verdict   `json:"verdict"`
	Findings     []record.Finding `json:"findings"`
	// Reason says why the verdict is a skip.
	Reason string `json:"reason,omitempty"`
	// Agents lists the second agents that begin in it.
	Agents []SecondAgent `json:"agents,omitempty"`
}

// Unchecked says what no verdict on a recorded client covers.
const Unchecked = "traffic does not show whether a tool ran, with what, what it really returned, " +
	"whether anyone approved it, or the final answer"

// JudgeClient judges each conversation from its requests. Those are numbered through the whole file.
func JudgeClient(conversations []*recording.Conversation) []Recorded {
	var sent []recording.Sent
	for _, c := range conversations {
		sent = append(sent, c.Sent...)
	}
	exchanges, followers := make([]wire.Exchange, len(sent)), map[int][]int{}
	for _, s := range sent {
		if exchanges[s.Number-1] = s.Exchange; s.Step != wire.Retry && s.Parent > 0 {
			followers[s.Parent] = append(followers[s.Parent], s.Number)
		}
	}
	shownIn := map[int][]judge.Violation{}
	for _, v := range judge.Check(eventlog.OfTraffic(exchanges)) {
		v.Turn = v.Request
		shownIn[v.Request] = append(shownIn[v.Request], v)
	}
	words, agents := make([]Recorded, len(conversations)), secondAgents(conversations)
	for i, c := range conversations {
		var violations []judge.Violation
		for _, s := range c.Sent {
			violations = append(violations, shownIn[s.Number]...)
		}
		ruling := judge.Rule(violations)
		words[i] = Recorded{c.Number, ruling.Verdict, ruling.Findings, ruling.Skip.Detail, agents[i]}
		if why := unproven(c, followers, shownIn); ruling.Verdict == record.Pass && why != "" {
			words[i].Verdict, words[i].Reason = record.Skip, why
		}
	}
	return words
}

// unproven says why a conversation without a violation has not earned a pass, or returns "".
func unproven(c *recording.Conversation, followers map[int][]int, shownIn map[int][]judge.Violation) string {
	last := c.Sent[len(c.Sent)-1]
	carried := slices.ContainsFunc(c.Sent, func(s recording.Sent) bool {
		return s.Parent > 0 && s.Step != wire.Retry || len(followers[s.Number]) > 0
	})
	for _, number := range followers[last.Number] {
		if ruling := judge.Rule(shownIn[number]); ruling.Verdict.Failed() {
			return fmt.Sprintf("request %d goes on from it with a fault, which stands under a later conversation",
				number)
		} else if ruling.Verdict == record.Skip {
			return ruling.Skip.Detail
		}
	}
	if len(last.Said.Calls) > 0 && last.Said.Failure == nil && len(followers[last.Number]) == 0 {
		return fmt.Sprintf("no request shows what became of the calls in reply %d", last.Number)
	} else if !carried {
		return "no request goes on from a reply, so there was nothing to carry"
	}
	return ""
}

// A Watch judges a client while its traffic passes. The zero Watch has seen none.
type Watch struct {
	reader recording.Resolver
	kept   map[int]watched
}

// A watched is an exchange, with the one whose question set it off.
type watched struct{ exchange, opening wire.Exchange }

// Add returns the faults of the next request, without those that the one before it had too.
func (w *Watch) Add(number int, stored recording.Exchange) []record.Finding {
	e := w.reader.Follow(number, stored, true)
	now, before := watched{e, e}, w.kept[e.Parent]
	// Only the question and the last reply are owed, so the requests between them can go.
	lineage, numbers := []wire.Exchange{e}, []int{number}
	if before.exchange.Asked != nil {
		lineage, numbers = []wire.Exchange{before.opening, before.exchange, e}, []int{e.Parent, e.Parent, number}
		lineage[1].Place = wire.Place{Parent: 1, Step: wire.Next, Due: before.exchange.Due}
		if lineage[2].Parent = 2; e.Step != wire.NewPrompt {
			now.opening = before.opening
		}
	}
	if lineage[0].Place = (wire.Place{Step: wire.First}); w.kept == nil {
		w.kept = map[int]watched{}
	}
	w.kept[number] = now
	maps.DeleteFunc(w.kept, func(n int, _ watched) bool { return n < min(number, w.reader.Oldest(stored.Run)) })
	log := eventlog.OfTraffic(lineage)
	for i := range log.Events {
		log.Events[i].Label = numbers[i]
	}
	isNew := func(v judge.Violation) bool { return v.Request == len(lineage) }
	return judge.Rule(slice.Keep(judge.Check(log), isNew)).Findings
}
