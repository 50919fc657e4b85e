package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A Ref names a conversation. Those of each file are numbered from 1, and File is set only in a folder.
type Ref struct {
	File         string `json:"file,omitempty"`
	Conversation int    `json:"conversation"`
}

func (r Ref) String() string {
	return strings.TrimPrefix(fmt.Sprintf("%s, conversation %d", r.File, r.Conversation), ", ")
}

// A Recorded is the judge's word on the client that made one conversation of the recording.
type Recorded struct {
	Ref
	Verdict  record.Verdict   `json:"verdict"`
	Findings []record.Finding `json:"findings"`
	// Reason says why the verdict is a skip.
	Reason string `json:"reason,omitempty"`
	// Suspected lists the faults that it seems to have, and that a gap in the file would explain as well.
	Suspected []record.Code `json:"suspected,omitempty"`
	// Breach is the rule of its API that a refused or a lone request breaks.
	Breach *wire.Breach `json:"breach,omitempty"`
	// Lone is true for one request, of which it is not known how the provider took it.
	Lone bool `json:"lone,omitempty"`
	// Agents lists the second agents that begin in it.
	Agents []SecondAgent `json:"agents,omitempty"`
}

// Unchecked says what no verdict on a recorded client covers.
const Unchecked = "traffic does not show whether a tool ran, with what, what it really returned, " +
	"whether anyone approved it, or the final answer"

// JudgeClient judges each conversation from its requests. Those are numbered through the whole file.
func JudgeClient(conversations []*recording.Conversation) []Recorded {
	sent, followers := inOrder(conversations), map[int][]int{}
	for _, s := range sent {
		if s.Step != wire.Retry && s.Parent > 0 {
			followers[s.Parent] = append(followers[s.Parent], s.Number)
		}
	}
	shownIn := violationsIn(sent)
	words, agents := make([]Recorded, len(conversations)), secondAgents(conversations)
	for i, c := range conversations {
		var violations []judge.Violation
		for _, s := range c.Sent {
			violations = append(violations, shownIn[s.Number]...)
		}
		ruling, word := judge.Rule(violations), &words[i]
		*word = Recorded{
			Ref: Ref{Conversation: c.Number}, Verdict: ruling.Verdict, Findings: ruling.Findings,
			Reason: ruling.Skip.Detail, Agents: agents[i], Lone: c.Sent[0].Lone && c.Sent[0].Status == 0,
		}
		for _, v := range violations {
			if v.Verdict == record.Skip && v.Code != "" && !slices.Contains(word.Suspected, v.Code) {
				word.Suspected = append(word.Suspected, v.Code)
			}
		}
		if why := unproven(c, sent, followers, shownIn); ruling.Verdict == record.Pass && why != "" {
			word.Verdict, word.Reason = record.Skip, why
		}
		word.addBreach(c)
	}
	return words
}

// inOrder returns every request. That with the number n has the index n-1.
func inOrder(conversations []*recording.Conversation) (sent []*recording.Sent) {
	for _, c := range conversations {
		for i := range c.Sent {
			sent = append(sent, &c.Sent[i])
		}
	}
	slices.SortFunc(sent, func(a, b *recording.Sent) int { return a.Number - b.Number })
	return sent
}

// stretchesOf parts requests wherever none goes on from one before that place. The judge holds one stretch at a time.
func stretchesOf(sent []*recording.Sent) (stretches [][]*recording.Sent) {
	end, earliest := len(sent), len(sent)
	for i, s := range slices.Backward(sent) {
		if earliest = min(earliest, cmp.Or(s.Parent, s.Number)); earliest == s.Number {
			stretches, end = append(stretches, sent[i:end]), i
		}
	}
	return stretches
}

// violationsIn returns those of each request, and of the tools that ran for its reply, by its number.
func violationsIn(sent []*recording.Sent) map[int][]judge.Violation {
	shownIn := map[int][]judge.Violation{}
	for _, stretch := range stretchesOf(sent) {
		before := stretch[0].Number - 1
		exchanges, runs := make([]wire.Exchange, len(stretch)), make([][]record.ToolCall, len(stretch))
		for i, s := range stretch {
			exchanges[i], runs[i] = s.Exchange, s.Seen.Runs
			exchanges[i].Parent = max(s.Parent-before, 0)
		}
		log := eventlog.OfTraffic(exchanges)
		for i := range log.Events {
			log.Events[i].Label = before + i + 1
		}
		log.AddRuns(runs)
		for _, v := range judge.Check(log) {
			if v.Turn = before + cmp.Or(v.Request, v.Turn); v.Turn > before {
				shownIn[v.Turn] = append(shownIn[v.Turn], v)
			}
		}
	}
	for _, s := range sent {
		if shownIn[s.Number] == nil {
			continue
		}
		violations := excuse(shownIn[s.Number], *s, sent)
		if at := slices.IndexFunc(violations, func(v judge.Violation) bool { return v.Verdict.Failed() }); at >= 0 &&
			s.Seen.Where != "" {
			violations[at].Detail += fmt.Sprintf("\nrequest %d is %s", s.Number, s.Seen.Where)
		}
		shownIn[s.Number] = violations
	}
	return shownIn
}

// unproven says why a conversation without a violation has not earned a pass, or returns "".
func unproven(
	c *recording.Conversation, sent []*recording.Sent, followers map[int][]int, shownIn map[int][]judge.Violation,
) string {
	last := c.Sent[len(c.Sent)-1]
	if why := knownGap(c.Sent...); why != "" {
		return why
	} else if last.Lone {
		return "its messages break none of the rules that relay knows of its API, and " +
			"one request does not show what was lost before it"
	}
	carried := slices.ContainsFunc(c.Sent, func(s recording.Sent) bool {
		return s.Parent > 0 && s.Step != wire.Retry || len(followers[s.Number]) > 0
	})
	for _, number := range followers[last.Number] {
		if why := knownGap(*sent[number-1]); why != "" {
			return why
		} else if ruling := judge.Rule(shownIn[number]); ruling.Verdict.Failed() {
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
