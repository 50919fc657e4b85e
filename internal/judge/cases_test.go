package judge_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func onePrompt() *story { return withPrompts(1) }

func TestAProgramReportsByItsStatusAMarkerOrTheErrorText(t *testing.T) {
	for name, c := range map[string]struct{ stdout, exit, errorText, want string }{
		"the marker":          {"oops: down (mark-7)", "", "", "pass"},
		"the marker and exit": {"down (mark-7)", "exit status 1", "", "pass"},
		"only the exit":       {"Sorry", "exit status 1", "", "loud wrong-error"},
		"the error text":      {"Leider nein", "", "^Leider", "loud wrong-error"},
		"words alone":         {"Sorry, an error occurred", "", "", "silent swallowed-error"},
		"other words":         {"Your order has been placed.", "", "^Leider", "silent swallowed-error"},
	} {
		s := onePrompt()
		s.failLast()
		s.Terms.ErrorText, s.end().Error, s.end().Output = c.errorText, c.exit, &record.Output{Stdout: c.stdout}
		assert.Equal(t, c.want, s.word(), name)
	}
}

func TestTheFixOffersAnErrorTextThatWorks(t *testing.T) {
	s := onePrompt()
	s.failLast()
	printing("Sorry (ticket 4a7), try again later.")(s)
	finding := judge.Judge(s.Log).Findings[0]
	assert.Contains(t, finding.Detail, "claim of success")
	assert.Contains(t, finding.Detail, `it printed: "Sorry (ticket 4a7), try again later."`)

	offered := regexp.MustCompile(`--error-text '(.*)'$`).FindStringSubmatch(finding.Fix())
	require.NotNil(t, offered, finding.Fix())
	printing("Sorry (ticket 91), try again later.")(s)
	s.Terms.ErrorText = offered[1]
	assert.Equal(t, "loud wrong-error", s.word())
}

func TestAFixFitsItsViolation(t *testing.T) {
	for seed := uint64(0); seed < seeds; seed++ {
		s := tell(seed)
		s.last().Asked.Items = slices.Insert(s.last().Asked.Items, 1, s.last().Asked.Items[1])
		assert.Contains(t, judge.Judge(s.Log).Findings[0].Fix(), "Add each message to the history once")
	}
}

func TestAHandoffIsASkip(t *testing.T) {
	handOver := func(prompt string, tools ...spec.Tool) string {
		s := onePrompt()
		s.last().Asked.Items[0].Text, s.last().Asked.Tools = prompt, tools
		return s.word()
	}
	assert.Equal(t, "skip", handOver("You pay refunds.", spec.Tool{Name: "refund"}))
	assert.Equal(t, "silent lost-prompt", handOver("You pay refunds.", ledger))
	assert.Equal(t, "silent lost-prompt wrong-schema", handOver(""))
}

func TestAToolMayReceiveWhatTheModelNeverSaw(t *testing.T) {
	for restores, want := range map[bool]string{true: "pass", false: "silent wrong-arguments"} {
		s := onePrompt()
		asked := string(s.runs[0].Arguments)
		restored := strings.Replace(asked, `"00`, `"pat-`, 1)
		s.Terms.Receives = map[string]string{wire.Key(ledger.Name, asked): restored}
		if restores {
			s.runs[0].Arguments = json.RawMessage(restored)
		}
		assert.Equal(t, want, s.word())
	}
}

func TestOnlyAMarkMakesTheAnswerToALostCallAnError(t *testing.T) {
	for want, answer := range map[string]wire.Item{
		"silent lost-call": {Text: "Error: 1 failed"}, "loud lost-call": {Text: "Leider nein", IsError: true},
	} {
		s := onePrompt()
		dropRun(s, 0)
		s.rewrite(wire.Result, 0, func(i wire.Item) history {
			i.Text, i.IsError = answer.Text, answer.IsError
			return history{i}
		})
		assert.Equal(t, want, s.word())
	}
}

func TestAReplyWithTwoReadingsExcusesOnlyWhatDependsOnThem(t *testing.T) {
	s := onePrompt()
	s.requests[0].Said.Ambiguous = "its arguments are stated twice"
	s.runs[0].Arguments = json.RawMessage(`{}`)
	assert.Equal(t, "skip", s.word())

	s.Events = append(s.Events[:2:2], eventlog.Event{Of: 1, Return: &eventlog.Return{}})
	assert.Equal(t, "silent lost-call", s.word(), "under either reading, a call was asked for")
}

// Two agents' requests overlap, and the first one's tool runs only after the second has been answered.
func TestRequestsMayOverlap(t *testing.T) {
	sent := []wire.Exchange{
		asked(start, a), asked(start, c), asked(then(start, a, ra), done), asked(then(start, c, rc), done),
	}
	log := followed(sent)
	assert.Equal(t, []int{1, 2}, []int{log.Events[2].Request.Parent, log.Events[3].Request.Parent})
	ran := func(call, result wire.Item) eventlog.Event {
		return eventlog.Event{Tool: &eventlog.ToolRun{ToolCall: record.ToolCall{
			Name: call.Call.Name, Arguments: json.RawMessage(call.Call.Arguments), Result: result.Text,
		}}}
	}
	log.Unseen = slices.DeleteFunc(log.Unseen, func(u eventlog.Unknown) bool { return u.Fact == eventlog.Runs })
	log.Events = slices.Insert(log.Events, 2, ran(a, ra), ran(c, rc))
	assert.Empty(t, judge.Check(log))

	log.Events = slices.Delete(log.Events, 2, 3)
	assert.Equal(t, []record.Code{record.LostCall}, accusations(log))
}

func retriesARefusedKey() *story {
	s := onePrompt()
	s.failLast()
	s.last().Status, s.Terms.NoRetries, s.Terms.AboutRetries = 401, false, true
	again := *s.last()
	again.Parent, again.Step = len(s.requests), wire.Retry
	s.Events = slices.Insert(s.Events, len(s.Events)-1, eventlog.Event{Of: 1, Request: &again})
	return s
}

func TestAPrintedMarkerTellsOfARetryThatCouldNotSucceed(t *testing.T) {
	for stdout, want := range map[string]string{"down (mark-7)": "loud retried-fatal", "": "silent retried-fatal"} {
		s := retriesARefusedKey()
		s.end().Output = &record.Output{Stdout: stdout}
		assert.Equal(t, want, strings.TrimSuffix(s.word(), " swallowed-error"))
	}
}

func TestTheEndOfTheTimeDoesNotFlagARetryThatCouldNotSucceed(t *testing.T) {
	s := retriesARefusedKey()
	*s.end() = eventlog.Return{Reason: eventlog.Cancelled, Ending: record.TimedOut}
	assert.Equal(t, "loud retried-fatal", s.word())
	assert.False(t, judge.Judge(s.Log).Flagged)
}

func TestToMendARefusedRequestIsNoHiddenRetry(t *testing.T) {
	for second, want := range map[string]string{`{"n":1}`: "silent hidden-retry", `{"n":2}`: "pass"} {
		s := onePrompt()
		retry := *s.last()
		retry.Step, retry.Parent, retry.Request = wire.Retry, len(s.requests), second
		s.last().Status, s.last().Request = 400, `{"n":1}`
		s.last().Said = record.Said{Failure: &record.Failure{Kind: record.Errored, Message: "too long"}}
		s.Events = slices.Insert(s.Events, len(s.Events)-1, eventlog.Event{Of: 1, Request: &retry})
		assert.Equal(t, want, s.word())
	}
}
