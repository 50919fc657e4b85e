package judge_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// The last seeds of the laws have more than a plain story.
const (
	paused = seeds - 1 - iota
	restarted
	handedOver
	twoUsers
)

// retell returns the story of a seed, with the events that its name says.
func retell(seed uint64) *story {
	switch seed {
	case paused, restarted:
		return tell(seed).withPauses(seed == restarted)
	case handedOver:
		return withPrompts(1).afterHandoff().withPauses(false)
	case twoUsers:
		return withPrompts(2).asTwoUsers()
	}
	return tell(seed)
}

func withPrompts(count int) *story {
	for seed := uint64(0); ; seed++ {
		if s := tell(seed); len(s.returns) == count {
			return s
		}
	}
}

// withPauses gates the tool, and has the user approve each call.
func (s *story) withPauses(restarts bool) *story {
	events := s.Events
	s.Terms.Gated, s.Events = []string{ledger.Name}, nil
	for _, e := range events {
		if s.Events = append(s.Events, e); !slices.Contains(s.requests, e.Request) || e.Request.Said.Calls == nil {
			continue
		}
		waiting := slices.Clone(e.Request.Said.Calls)
		s.Events = append(s.Events, eventlog.Event{Of: e.Of, Pause: &eventlog.Return{Waiting: waiting}})
		if restarts {
			s.Events = append(s.Events, eventlog.Event{Of: e.Of, Restart: true})
		}
		for _, made := range waiting {
			s.Events = append(s.Events, eventlog.Event{Of: e.Of, Decision: &spec.Decision{Call: made, Approved: true}})
		}
	}
	return s
}

// afterHandoff makes a story of one prompt that of a second agent. The first's request is not among its requests.
func (s *story) afterHandoff() *story {
	clerk := spec.SubAgent{Name: "clerk", System: s.Terms.System, Tools: s.Terms.Tools, Handoff: true}
	s.Terms.System, s.Terms.Tools = "You are at the desk.", nil
	s.Terms.Agents = []eventlog.Agent{{SubAgent: clerk, Tool: "to_clerk"}}
	for _, e := range s.requests {
		e.Thread, e.Parent = clerk.Name, e.Parent+1
	}
	s.requests[0].Step = wire.Branch
	opening := &wire.Exchange{
		Asked: &wire.Request{API: apis.Default, Items: history{system(s.Terms.System), user(s.Events[0].Prompt.Text)}},
		Place: wire.Place{Step: wire.First, Due: 1},
	}
	opening.Said.Calls = []spec.Call{{ID: "over", Name: "to_clerk", Arguments: "{}"}}
	s.Events = slices.Insert(s.Events, 1, eventlog.Event{Of: 1, Request: opening})
	return s
}

// asTwoUsers makes the second of two prompts another user's.
func (s *story) asTwoUsers() *story {
	var question wire.Item
	for _, e := range s.Events {
		if e.Of == 2 && e.Prompt != nil {
			e.Prompt.Beside, question = true, user(e.Prompt.Text)
		} else if e.Of == 2 && e.Request != nil {
			sent := e.Request.Asked
			sent.Items = slices.Delete(sent.Items, 1, slices.Index(sent.Items, question))
		}
	}
	return s
}

// firstPause returns where the first pause, its first decision and the first run stand among the events.
func (s *story) firstPause() (pause, decision, run int) {
	return slices.IndexFunc(s.Events, func(e eventlog.Event) bool { return e.Pause != nil }),
		slices.IndexFunc(s.Events, func(e eventlog.Event) bool { return e.Decision != nil }),
		slices.IndexFunc(s.Events, func(e eventlog.Event) bool { return e.Tool != nil })
}

// refuseFirst has the user refuse the first call, which does not run, and the model get the given result.
func (s *story) refuseFirst(told string) {
	_, decision, _ := s.firstPause()
	s.Events[decision].Decision.Approved, s.Events[decision].Decision.Reason = false, "Not today."
	dropRun(s, 0)
	text(wire.Result, func(string) string { return told })(s, 0)
}

func damagesToAPause() map[string]damage {
	runs := []eventlog.Fact{eventlog.Runs}
	all := map[string]damage{
		"a run after a refusal": {func(s *story, _ int) {
			_, decision, _ := s.firstPause()
			s.Events[decision].Decision.Approved = false
		}, record.RanUnapproved, runs},
		"a run before its approval": {func(s *story, _ int) {
			pause, _, run := s.firstPause()
			ran := s.Events[run]
			s.Events = slices.Insert(slices.Delete(s.Events, run, run+1), pause, ran)
		}, record.RanUnapproved, runs},
		"a lost pause": {func(s *story, _ int) {
			pause, _, run := s.firstPause()
			s.Events = slices.Delete(s.Events, pause, run)
		}, record.RanUnapproved, nil},
		"a refusal told as nothing": {
			func(s *story, _ int) { s.refuseFirst("[object Object]") }, record.WrongResult, nil,
		},
		"a refusal that is not told": {func(s *story, _ int) {
			s.refuseFirst("")
			times(wire.Result, 0)(s, 0)
		}, record.HiddenRefusal, nil},
	}
	for name, change := range jsonChanges {
		all[name+" in a call that is shown"] = damage{func(s *story, _ int) {
			pause, decision, _ := s.firstPause()
			shown := &s.Events[pause].Pause.Waiting[0]
			shown.Arguments = change(shown.Arguments)
			s.Events[decision].Decision.Call = *shown
		}, record.WrongPause, nil}
	}
	return all
}

func leaking(of func(first *story) string) func(*story, int) {
	return func(s *story, _ int) { s.last().Asked.Items = append(s.last().Asked.Items, user(of(s))) }
}

var damagesOfTwoUsers = map[string]damage{
	"the other's question": {
		leaking(func(s *story) string { return s.Events[0].Prompt.Text }), record.CrossedUsers, nil,
	},
	"the other's text": {leaking(func(s *story) string { return s.requests[0].Said.Text }), record.CrossedUsers, nil},
	"the other's result": {
		leaking(func(s *story) string { return s.runs[0].Result }), record.CrossedUsers, []eventlog.Fact{eventlog.Runs},
	},
}

func TestWhatTheModelIsToldOfARefusal(t *testing.T) {
	for told, want := range map[string]string{
		"The user says: Not today.": "pass", "Denied by the framework": "pass", "Hm": "skip",
		"": "silent hidden-refusal", "OK.": "silent hidden-refusal", `{"status": "success"}`: "silent hidden-refusal",
	} {
		s := retell(paused)
		s.Terms.Refusals = []string{"Denied by"}
		s.refuseFirst(told)
		assert.Equal(t, want, s.word(), told)
	}
}

func TestAWarningCoversOnlyARepeatAcrossAPause(t *testing.T) {
	for across, want := range map[bool]string{true: "loud at-least-once", false: "silent repeated-call"} {
		s := withPrompts(1)
		s.Terms.AtLeastOnce = "its docs"
		_, _, run := s.firstPause()
		if s.Events = slices.Insert(s.Events, run, s.Events[run]); across {
			s.Events = slices.Insert(s.Events, run+1, eventlog.Event{Of: 1, Pause: &eventlog.Return{}})
		}
		assert.Equal(t, want, s.word())
	}
}

func TestAnUnapprovedRunIsTheFirstFinding(t *testing.T) {
	s := retell(paused)
	times(wire.System, 0)(s, 0)
	damagesToAPause()["a run after a refusal"].do(s, 0)
	assert.Equal(t, "silent ran-unapproved lost-prompt", s.word())
}

func TestTheLimitMayCountAnewForAnAgentAndAfterAPause(t *testing.T) {
	for want, stories := range map[string][]*story{
		"pass":              {withPrompts(1).afterHandoff()},
		"silent turn-limit": {withPrompts(1), withPrompts(1).afterHandoff()},
	} {
		for _, s := range stories {
			if s.Terms.Limit = len(s.requests); want != "pass" {
				s.Terms.Limit--
			}
			assert.Equal(t, want, s.word())
		}
	}
	s := withPrompts(1).withPauses(false)
	s.Terms.Limit = 1
	assert.Equal(t, "pass", s.word())
}

func TestASecondAgentThatNobodyCalledOnIsInvented(t *testing.T) {
	s := withPrompts(1).afterHandoff()
	s.Events[1].Request.Said = record.Said{Text: "I will see to it myself."}
	assert.Contains(t, accusations(s.Log), record.InventedCall)
}

func TestAResultBesideAHandoffMayBeQuotedInATranscript(t *testing.T) {
	for transcript, want := range map[string]string{
		`It gave {'result': 'it\'s\n\x1b\u2028 a\\n'}`: "pass", `It gave {'result': 'it\'s'}`: "silent unanswered-call",
	} {
		s := withPrompts(1).afterHandoff()
		s.Terms.Tools = []spec.Tool{{Name: "look"}}
		opening := s.Events[1].Request
		opening.Asked.Tools = s.Terms.Tools
		opening.Said.Calls = append(opening.Said.Calls, spec.Call{ID: "beside", Name: "look", Arguments: "{}"})
		ran := record.ToolCall{Name: "look", Arguments: []byte("{}"), Result: "it's\n\x1b\u2028 a\\n"}
		s.Events = slices.Insert(s.Events, 2, eventlog.Event{Of: 1, Tool: &eventlog.ToolRun{ToolCall: ran}})
		for _, e := range s.requests {
			e.Asked.Items = slices.Insert(e.Asked.Items, 2, user(transcript))
		}
		assert.Equal(t, want, s.word())
	}
}

func TestTwoUsersMayShareWordsByChance(t *testing.T) {
	s := retell(twoUsers)
	question := s.Events[0].Prompt.Text
	s.runs[len(s.runs)-1].Result = question
	text(wire.Result, func(string) string { return question })(s, len(slices.DeleteFunc(
		slices.Clone(s.last().Asked.Items), func(i wire.Item) bool { return i.Kind != wire.Result }))-1)
	assert.Empty(t, judge.Judge(s.Log).Findings, "its own tool gave what the other user asked")
}
