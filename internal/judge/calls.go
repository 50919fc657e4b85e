package judge

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A trackedCall is one call of a reply, and what has been seen of it since.
type trackedCall struct {
	spec.Call
	turn int
	// sound is true if it names a known tool, and has arguments that parse.
	sound bool
	// ran is its tool run, if relay saw one.
	ran *record.ToolCall
	// result is what the model was told of it, once a request has said.
	result *string
	// faulted is true once it has a finding, so that one defect counts once.
	faulted bool
}

func (c *trackedCall) String() string { return show(c.Call) }

func (c *trackedCall) key() string { return wire.Key(c.Name, c.Arguments) }

// fault records a finding about a call, unless that call has one.
func (j *judge) fault(c *trackedCall, code record.Code, turn int, verdict record.Verdict, format string, args ...any) {
	if !c.faulted {
		c.faulted = true
		j.find(code, turn, verdict, format, args...)
	}
}

// PairRuns sets the Call of each tool run. Reports show this pairing, also of a run that is still under way.
func PairRuns(run *record.Run) {
	byTurn := map[int][]int{}
	for i, ran := range run.ToolCalls {
		byTurn[ran.Turn] = append(byTurn[ran.Turn], i)
	}
	for i, exchange := range run.Wire {
		var runs []record.ToolCall
		for _, at := range byTurn[i+1] {
			runs = append(runs, run.ToolCalls[at])
		}
		for n, pair := range wire.Match(wire.Runs(runs), wire.Calls(exchange.Said.Calls)) {
			run.ToolCalls[byTurn[i+1][n]].Call = pair.At + 1
		}
	}
}

// checkStart judges what happened before the first reply.
func (j *judge) checkStart() {
	j.calls = [][]*trackedCall{nil}
	if len(j.exchanges) > 0 {
		earlier, _ := wire.Echoes(j.turn(1).Asked.Items)
		for _, echo := range earlier {
			j.calls[0] = append(j.calls[0], &trackedCall{Call: echo.Call, faulted: true}) // the agent brought it along
		}
	}
	for _, ran := range j.run.ToolCalls {
		if ran.Turn == 0 {
			j.find(record.InventedCall, 0, j.unlessReported(), "ran before the first request: %s", showRun(ran))
		}
	}
}

// checkRuns compares the tools that ran after a reply with the calls in it.
func (j *judge) checkRuns(turn int) {
	said := j.turn(turn).Said
	calls := make([]*trackedCall, len(said.Calls))
	for i, call := range said.Calls {
		_, known := j.schemaOf(call.Name)
		calls[i] = &trackedCall{Call: call, turn: turn, sound: known && parses(call, said)}
	}
	j.calls = append(j.calls, calls)
	for i, ran := range j.run.ToolCalls {
		if ran.Turn == turn && ran.Call == 0 {
			j.checkUnasked(ran)
		} else if ran.Turn == turn {
			calls[ran.Call-1].ran = &j.run.ToolCalls[i]
			j.checkArguments(calls[ran.Call-1])
		}
	}
	for _, c := range calls {
		if twin := j.earlierAttempt(c, func(twin *trackedCall) bool { return twin.ran != nil }); twin != nil &&
			c.ran == nil {
			c.ran = twin.ran // the loop may reuse what it has
		} else if twin != nil {
			j.fault(c, record.RepeatedCall, turn, j.unlessReported(),
				"the loop asked again, and so ran %s after reply %d and after reply %d", c, twin.turn, turn)
		}
	}
}

// parses reports whether a call's arguments are whole. None at all count as {}, unless the reply was cut.
func parses(call spec.Call, said record.Said) bool {
	if said.Failure == nil && !wire.CutShort(said) {
		return rawjson.IsObject(wire.OrEmpty(call.Arguments))
	}
	return rawjson.IsObject(call.Arguments)
}

// earlierAttempt returns the same call in a reply that the loop has since asked for again, if that passes the test.
func (j *judge) earlierAttempt(c *trackedCall, test func(*trackedCall) bool) *trackedCall {
	at := slices.Index(j.calls[c.turn], c)
	for turn := 1; turn < c.turn; turn++ {
		if calls := j.calls[turn]; j.turn(turn).Due == j.turn(c.turn).Due && at < len(calls) &&
			calls[at].key() == c.key() && test(calls[at]) {
			return calls[at]
		}
	}
	return nil
}

// checkArguments checks that a call's tool ran with the model's arguments.
func (j *judge) checkArguments(c *trackedCall) {
	verdict, ranWith := j.unlessReported(), string(c.ran.Arguments)
	if c.ran.Error != "" {
		verdict = record.Loud
	}
	switch {
	case !c.sound:
		j.fault(c, record.RanTruncatedCall, c.turn, verdict, "the arguments in reply %d do not parse: %s\nit ran as %s",
			c.turn, c, showRun(*c.ran))
	case j.keepsArguments(c.Call, ranWith):
		// It made them fit, where it might have refused.
	case j.breaksSchema(c.Name, c.Arguments) && !j.breaksSchema(c.Name, ranWith):
	default:
		j.fault(c, record.WrongArguments, c.turn, verdict, "reply %d asked for %s\nit ran as %s",
			c.turn, c, showRun(*c.ran))
	}
}

// keepsArguments reports whether got is a call's arguments. A program's own tool may have
// defaults, so there got may hold more: what the tool declares, or anything if only the history shows it.
func (j *judge) keepsArguments(call spec.Call, got string) bool {
	if same := wire.Key(call.Name, call.Arguments) == wire.Key(call.Name, got); same || j.rules.Program == nil {
		return same
	}
	schema, _ := j.schemaOf(call.Name)
	asked, fields := argumentsOf(call.Arguments), argumentsOf(got)
	declared := rawjson.FieldsOf(schema).Child("properties")
	maps.DeleteFunc(fields, func(name string, _ json.RawMessage) bool {
		return asked[name] == nil && (declared.Has(name) || j.rules.Unwatched)
	})
	return fields != nil && maps.EqualFunc(asked, fields, func(a, b json.RawMessage) bool {
		return rawjson.Canonical(string(a)) == rawjson.Canonical(string(b))
	})
}

func argumentsOf(text string) (fields map[string]json.RawMessage) {
	_ = json.Unmarshal([]byte(wire.OrEmpty(text)), &fields) // what does not parse has no fields
	return fields
}

// checkUnasked judges a tool run that stands for no call.
func (j *judge) checkUnasked(ran record.ToolCall) {
	isEarlierRun := func(other record.ToolCall) bool {
		return other.Turn <= ran.Turn && other.Call > 0 && keyOf(other) == keyOf(ran)
	}
	if slices.ContainsFunc(j.run.ToolCalls, isEarlierRun) {
		j.find(record.RepeatedCall, ran.Turn, j.unlessReported(), "ran again after reply %d, though asked for once: %s",
			ran.Turn, showRun(ran))
	} else {
		j.find(record.InventedCall, ran.Turn, j.unlessReported(), "ran after reply %d, which did not ask for it: %s",
			ran.Turn, showRun(ran))
	}
}

// ranUnasked reports whether a tool run with the key already has its finding from checkUnasked.
func (j *judge) ranUnasked(key string) bool {
	return slices.ContainsFunc(j.run.ToolCalls, func(ran record.ToolCall) bool {
		return ran.Call == 0 && keyOf(ran) == key
	})
}

// unrun returns the calls of a turn that did not run.
// With no eyes on the tools, one that has a result is taken to have run.
func (j *judge) unrun(turn int) []*trackedCall {
	return slice.Drop(j.calls[turn], func(c *trackedCall) bool {
		return c.ran != nil || j.rules.Unwatched && (c.faulted || c.sound && c.result != nil)
	})
}

// damaged reports whether a call of the turn has a finding.
func (j *judge) damaged(turn int) bool {
	return slices.ContainsFunc(j.calls[turn], func(c *trackedCall) bool { return c.faulted })
}

// checkUnrun judges the calls that did not run, in a turn that another request followed.
func (j *judge) checkUnrun(turn int, told news) {
	cutShort := wire.CutShort(j.turn(turn).Said)
	var lost []*trackedCall
	for _, c := range j.unrun(turn) {
		switch {
		// Refusing is no worse than running.
		case c.sound && c.result != nil && SoundsLikeError(*c.result) && j.breaksSchema(c.Name, c.Arguments):
		case c.sound:
			lost = append(lost, c)
		case c.result != nil || told.takeSpare() || len(told.complaints) > 0:
		case !cutShort || !j.rules.Foreign:
			j.find(record.UnansweredCall, turn, j.unlessReported(),
				"the model was never told that this call of reply %d could not run: %s", turn, c)
		}
	}
	if len(lost) == 0 {
		j.checkSpare(turn, told.spare)
		return
	}
	texts := told.texts(lost)
	switch complaint := slices.IndexFunc(texts, SoundsLikeError); {
	case cutShort && (complaint >= 0 || j.rules.Foreign && len(texts) == 0): // it need not trust a cut reply
	case complaint >= 0 &&
		!slices.ContainsFunc(lost, func(c *trackedCall) bool { return !j.breaksSchema(c.Name, c.Arguments) }):
	case complaint >= 0:
		j.find(record.LostCall, turn, record.Loud, "%s\nthe model was told: %s",
			j.lostDetail(turn, lost), clip(texts[complaint]))
	default:
		j.find(record.LostCall, turn, j.unlessReported(), "%s", j.lostDetail(turn, lost))
	}
}

// checkSpare judges the echoes and results that no call accounts for.
func (j *judge) checkSpare(turn int, spare []wire.Echo) {
	for _, echo := range spare {
		key, result := wire.Key(echo.Name, echo.Arguments), strings.Join(echo.Results, "\n")
		all := slices.Concat(j.calls...)
		askedOnce := slices.ContainsFunc(all, func(c *trackedCall) bool { return c.key() == key })
		repeats := slices.IndexFunc(all, func(c *trackedCall) bool {
			return c.ran != nil && c.ran.Output() != "" && wire.Carries(result, c.ran.Output())
		})
		switch {
		case j.ranUnasked(key):
		case len(echo.Results) == 0:
			j.find(record.WrongHistory, turn, j.unlessReported(),
				"request %d holds a call more than the model made, with no result: %s", turn+1, show(echo.Call))
		case repeats >= 0:
			j.find(record.RepeatedResult, turn, j.unlessReported(), "request %d holds the result of %s more than once",
				turn+1, all[repeats])
		case askedOnce:
			j.find(record.RepeatedCall, turn, j.unlessReported(),
				"request %d holds %s more often than the model asked for it", turn+1, show(echo.Call))
		default:
			j.find(record.InventedCall, turn, j.unlessTold(result),
				"request %d answers a call that the model never made: %s", turn+1, clip(result))
		}
	}
}

func (j *judge) lostDetail(turn int, lost []*trackedCall) string {
	asked, how := len(j.calls[turn]), "ran"
	if j.rules.Unwatched {
		how = "got a result"
	}
	detail := fmt.Sprintf("the model asked for %s in reply %d; %d %s",
		safe.Count(asked, "tool"), turn, asked-len(j.unrun(turn)), how)
	for _, c := range lost[:min(len(lost), 10)] {
		detail += "\nlost: " + c.String()
	}
	return detail
}

func keyOf(ran record.ToolCall) string { return wire.Key(ran.Name, string(ran.Arguments)) }

func show(call spec.Call) string { return clip(call.Name + " " + call.Arguments) }

func showRun(ran record.ToolCall) string { return clip(ran.Name + " " + string(ran.Arguments)) }
