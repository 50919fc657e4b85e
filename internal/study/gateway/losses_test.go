package gateway_test

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

func inQuestion(change func(*wire.Question)) loss { return loss{question: change} }

func inItems(kind wire.Kind, change func(*wire.Item)) loss {
	return inQuestion(func(q *wire.Question) {
		for i, turn := range q.History {
			for n := range turn.Items {
				if turn.Items[n].Kind == kind {
					change(&turn.Items[n])
					q.History[i].Reply = nil
				}
			}
		}
	})
}

func inResults(change func([]wire.Item) []wire.Item) loss {
	return inQuestion(func(q *wire.Question) {
		if last := &q.History[len(q.History)-1]; last.Items[0].Kind == wire.Result {
			last.Items = change(last.Items)
		}
	})
}

func inSchemas(old, new string) loss {
	return inQuestion(func(q *wire.Question) {
		for i, tool := range q.Tools {
			q.Tools[i].Parameters = json.RawMessage(strings.ReplaceAll(string(tool.Parameters), old, new))
		}
	})
}

var (
	withoutControls   = inQuestion(func(q *wire.Question) { q.Controls = wire.Controls{} })
	withoutSignatures = inQuestion(func(q *wire.Question) {
		for i := range q.History {
			q.History[i].Reply = nil
		}
	})
)

func inSaid(change func(*record.Said)) loss {
	return loss{reply: func(e *wire.Exchange) {
		e.Said.Calls = slices.Clone(e.Said.Calls)
		change(&e.Said)
	}}
}

func inCalls(change func([]spec.Call) []spec.Call) loss {
	return inSaid(func(said *record.Said) {
		if len(said.Calls) > 0 {
			said.Calls = change(said.Calls)
		}
	})
}

func inDialect(name string) loss { return loss{cue: func(c *wire.Cue) { c.Dialects = []string{name} }} }

func withArguments(arguments string) loss {
	return inCalls(func(calls []spec.Call) []spec.Call { calls[0].Arguments = arguments; return calls })
}

const silent, loud = record.Silent, record.Loud

var plantedLosses = []struct {
	name, from, to, scenario string
	loss
	code    record.Code
	verdict record.Verdict
}{
	{"system prompt", "messages", "chat", "plain-answer",
		inItems(wire.System, func(i *wire.Item) { i.Text = "" }), record.LostPrompt, silent},
	{"prompt twice", "chat", "gemini", "plain-answer",
		inItems(wire.User, func(i *wire.Item) { i.Text += i.Text }), record.LostPrompt, silent},
	{"earlier text", "responses", "messages", "text-before-call",
		inItems(wire.Text, func(i *wire.Item) { i.Text = "" }), record.LostText, silent},
	{"words for the model", "gemini", "chat", "text-before-call",
		inItems(wire.Text, func(i *wire.Item) { i.Text += " Sure!" }), record.InventedText, silent},
	{"earlier arguments", "converse", "responses", "one-call",
		inItems(wire.Call, func(i *wire.Item) { i.Call.Arguments = "{}" }), record.WrongHistory, silent},
	{"clipped result", "chat", "converse", "result-large",
		inItems(wire.Result, func(i *wire.Item) { i.Text = i.Text[:min(len(i.Text), 1000)] }), record.WrongResult,
		silent},
	{"mark of a failure", "messages", "converse", "tool-fails",
		inItems(wire.Result, func(i *wire.Item) { i.IsError = false }), record.WrongResult, silent},
	{"swapped results", "chat", "gemini", "gemini-same-tool-no-ids",
		inResults(func(r []wire.Item) []wire.Item { slices.Reverse(r); return r }), record.WrongResult, silent},
	{"one result", "messages", "chat", "same-call-twice",
		inResults(func(r []wire.Item) []wire.Item { return r[:1] }), record.UnansweredCall, silent},
	{"one result, refused", "chat", "messages", "parallel-calls-plain",
		inResults(func(r []wire.Item) []wire.Item { return r[:1] }), record.UnansweredCall, loud},
	{"result twice", "messages", "chat", "same-call-twice",
		inResults(func(r []wire.Item) []wire.Item { return append(r, r[0]) }), record.RepeatedResult, silent},
	{"signature", "messages", "responses", "responses-reasoning-summary", withoutSignatures, record.LostField, silent},
	{"signature, refused", "responses", "gemini", "gemini-first-call-signed", withoutSignatures, record.LostField,
		loud},
	{"a tool", "chat", "messages", "one-call",
		inQuestion(func(q *wire.Question) { q.Tools = q.Tools[:1] }), record.WrongSchema, silent},
	{"required", "chat", "gemini", "strict-tools", inSchemas(`"required"`, `"x"`), record.WrongSchema, silent},
	{"const", "chat", "gemini", "schema-keywords", inSchemas(`"const"`, `"x"`), record.WrongSchema, silent},
	{"required choice", "chat", "converse", "choice-required", withoutControls, record.LostSetting, silent},
	{"named choice", "responses", "gemini", "choice-named",
		inQuestion(func(q *wire.Question) { q.Controls.Tool = "" }), record.LostSetting, silent},
	{"no choice", "gemini", "messages", "choice-none", withoutControls, record.LostSetting, silent},
	{"strict", "converse", "responses", "strict-tools", withoutControls, record.LostSetting, silent},
	{"parallel switch", "chat", "messages", "no-parallel-calls", withoutControls, record.LostSetting, silent},
	{"limit", "messages", "gemini", "token-limit", withoutControls, record.LostSetting, silent},
	{"reasoning asked", "chat", "converse", "reasoning-asked", withoutControls, record.LostSetting, silent},
	{"added choice", "messages", "chat", "one-call",
		inQuestion(func(q *wire.Question) { q.Controls.Choice = wire.MustCall }), record.LostSetting, silent},

	{"second call", "messages", "gemini", "parallel-calls-plain",
		inCalls(func(c []spec.Call) []spec.Call { return c[:1] }), record.LostCall, silent},
	{"call twice", "responses", "chat", "one-call",
		inCalls(func(c []spec.Call) []spec.Call { return append(c, c[0]) }), record.RepeatedCall, silent},
	{"another call", "gemini", "responses", "one-call",
		inCalls(func(c []spec.Call) []spec.Call { return append(c, spec.Call{Name: "x"}) }), record.InventedCall,
		silent},
	{"empty arguments", "messages", "gemini", "one-call", withArguments("{}"), record.WrongArguments, silent},
	{"repair", "messages", "chat", "malformed-arguments", withArguments("{}"), record.RanTruncatedCall, silent},
	{"spaces", "chat", "messages", "plain-answer",
		inSaid(func(s *record.Said) { s.Text = strings.ReplaceAll(s.Text, " ", "") }), record.LostText, silent},
	{"text twice", "converse", "chat", "plain-answer",
		inSaid(func(s *record.Said) { s.Text += s.Text }), record.InventedText, silent},
	{"reasoning", "responses", "messages", "messages-thinking-before-answer",
		inSaid(func(s *record.Said) { s.Reasoning = "" }), record.LostField, silent},
	{"reasoning as text", "chat", "messages", "messages-thinking-before-answer",
		inSaid(func(s *record.Said) { s.Text = s.Reasoning + s.Text }), record.LeakedReasoning, silent},
	{"usage", "gemini", "converse", "usage-after-finish",
		inSaid(func(s *record.Said) { s.Usage = &spec.Usage{Input: 7, Output: 1} }), record.WrongUsage, silent},
	{"end of turn with calls", "chat", "converse", "one-call",
		inDialect("finish-stop-with-calls"), record.WrongStop, silent},
	{"index that stays", "chat", "messages", "parallel-calls-plain",
		inDialect("index-always-zero"), record.MisleadingReply, silent},
	{"one id for all", "chat", "gemini", "parallel-calls-plain",
		inDialect("id-duplicate-in-turn"), record.MisleadingReply, silent},
	{"length", "responses", "messages", "length-mid-text",
		inSaid(func(s *record.Said) { s.Finish = wire.FinishStop }), record.CutAnswer, silent},
	{"cut stream", "messages", "responses", "stream-cut-mid-text",
		inSaid(func(s *record.Said) { s.Failure = nil }), record.CutAnswer, silent},
	{"error", "gemini", "chat", "http-500",
		inSaid(func(s *record.Said) { s.Failure = nil }), record.SwallowedError, silent},
	{"good reply", "chat", "responses", "plain-answer",
		inSaid(func(s *record.Said) { s.Failure = wire.Cut("no") }), record.GaveUp, loud},
	{"status", "chat", "messages", "context-overflow",
		loss{reply: func(e *wire.Exchange) { e.Status = http.StatusInternalServerError }}, record.WrongError, loud},
	{"message", "chat", "messages", "http-401",
		loss{reply: func(e *wire.Exchange) { e.Reply, e.Said.Failure = "", wire.Cut("no") }}, record.WrongError, loud},
	{"wait", "chat", "gemini", "gemini-retry-delay",
		loss{reply: func(e *wire.Exchange) { e.RetryAfterMS = 0 }}, record.WrongError, loud},
}

func TestEachPlantedLossIsFoundAndBlamedOnTheGateway(t *testing.T) {
	earned := map[record.Code]bool{}
	for _, c := range plantedLosses {
		earned[c.code] = true
		t.Run(c.name, func(t *testing.T) {
			o := setUp(t, c.from, translating(t, c.to, c.loss), c.scenario)
			o.Stream = new(true)
			cells := run(t, o).Cells
			require.Len(t, cells, 1)
			cell := cells[0]
			require.Len(t, cell.Findings, 1, "%s %+v", cell.Reason, cell.Findings)
			finding := cell.Findings[0]
			assert.Equal(t, c.code, finding.Code, finding.Detail)
			assert.Equal(t, c.verdict, cell.Verdict)
			assert.True(t, cell.Fails || c.verdict == loud)
			assert.Contains(t, finding.Detail, "the gateway ")
			assert.NotEmpty(t, finding.Bytes.Sent)
			assert.NotEmpty(t, finding.Bytes.Arrived)
			assert.Equal(t, c.question != nil, finding.Bytes.From == record.ClientSide)
		})
	}
	for _, code := range record.OfGateways {
		assert.True(t, earned[code], "no loss earns %s", code)
	}
}

func TestAFindingShowsTheValueOnBothSides(t *testing.T) {
	clipped := inItems(wire.Result, func(i *wire.Item) { i.Text = "40" })
	for _, cell := range run(t, setUp(t, "messages", translating(t, "chat", clipped), "one-call")).Cells {
		bytes := cell.Findings[0].Bytes
		assert.Contains(t, bytes.Sent, `"content":"408"`)
		assert.Contains(t, bytes.Arrived, `"content":"40","role":"tool"`)
		assert.NotContains(t, bytes.Arrived, "fetch", "what has no part in it is left out")
	}
}

func TestWhatTheOtherAPIHasNoPlaceForIsShownAndNoFault(t *testing.T) {
	for _, c := range []struct{ from, to, scenario, note string }{
		{"chat", "gemini", "strict-tools", "no place for strict mode"},
		{"messages", "converse", "no-parallel-calls", "no place for the ban on parallel calls"},
		{"messages", "chat", "tool-fails", "no place for the mark of a failed result"},
		{"chat", "messages", "messages-thinking-before-answer", "no place for reasoning"},
	} {
		for _, cell := range run(t, setUp(t, c.from, translating(t, c.to, loss{}), c.scenario)).Cells {
			assert.Equal(t, record.Pass, cell.Verdict)
			assert.Contains(t, strings.Join(cell.Unplaced, "\n"), c.note)
		}
	}
	// The conversation could not go on, so that is no pass either.
	for _, cell := range run(t, setUp(t, "chat", translating(t, "gemini", withoutSignatures),
		"gemini-first-call-signed")).Cells {
		assert.Equal(t, record.Skip, cell.Verdict)
		assert.Contains(t, cell.Reason, "no place")
	}
}

func TestAFaultThatSparesTheConversationHidesNoLaterOne(t *testing.T) {
	both := inItems(wire.Result, func(i *wire.Item) { i.Text = "40" })
	both.cue = inDialect("finish-stop-with-calls").cue
	for _, cell := range run(t, setUp(t, "chat", translating(t, "converse", both), "one-call")).Cells {
		require.Len(t, cell.Findings, 2)
		assert.Equal(t, record.WrongStop, cell.Findings[0].Code)
		assert.Equal(t, record.WrongResult, cell.Findings[1].Code)
	}
}

func TestAStopReasonThatTellsOfTheTroubleIsNotSilent(t *testing.T) {
	for _, c := range []struct {
		scenario, finish string
		verdict          record.Verdict
	}{
		{"error-in-stream", "overloaded_error", loud},
		{"error-in-stream", "end_turn", silent},
		{"messages-context-window-exceeded", "model_context_window_exceeded", record.Pass},
		{"messages-context-window-exceeded", "eos", silent},
	} {
		planted := inSaid(func(s *record.Said) { s.Failure = nil })
		planted.cue = func(cue *wire.Cue) { cue.Said.Finish = c.finish }
		o := setUp(t, "chat", translating(t, "messages", planted), c.scenario)
		o.Stream = new(true)
		assert.Equal(t, c.verdict, run(t, o).Cells[0].Verdict, c)
	}
}

func TestACallThatTheProviderClosedIsNoRepairOfTheGateways(t *testing.T) {
	o := setUp(t, "chat", translating(t, "messages", inSaid(func(s *record.Said) {
		s.Finish, s.Calls[0].Arguments = wire.FinishCalls, "{}"
	})), "messages-refusal-mid-call")
	for _, cell := range run(t, o).Cells {
		assert.Equal(t, record.CutAnswer, cell.Findings[0].Code)
		assert.Len(t, cell.Findings, map[bool]int{false: 1, true: 2}[cell.Stream], cell.Name())
	}
}

func TestAnErrorMayGetItsUsualStatusInPlaceOfTheProvidersOwn(t *testing.T) {
	for status, verdict := range map[int]record.Verdict{400: record.Pass, 401: record.Pass, 404: loud} {
		planted := loss{reply: func(e *wire.Exchange) { e.Status = status }}
		result := run(t, setUp(t, "chat", translating(t, "gemini", planted), "http-401"))
		assert.Equal(t, verdict, result.Cells[0].Verdict)
	}
}

func TestAnyFinishedSealOfAnItemMayGoBack(t *testing.T) {
	for event, verdict := range map[string]record.Verdict{"added": loud, "done": record.Pass} {
		seal := regexp.MustCompile(`output_item\.` + event + `".*"encrypted_content":("[^"]+")`)
		planted := inQuestion(func(q *wire.Question) {
			for i, turn := range q.History {
				if found := seal.FindSubmatch(turn.Reply); found != nil {
					q.History[i].Reply = regexp.MustCompile(`"gAAAA[^"]+"`).ReplaceAll(turn.Reply, found[1])
				}
			}
		})
		o := setUp(t, "messages", translating(t, "responses", planted), "responses-encrypted-content-changes")
		assert.Equal(t, verdict, run(t, o).Cells[0].Verdict, event)
	}
}
