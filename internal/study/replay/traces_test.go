package replay

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/record"
)

type obj = map[string]any

func asText(value any) string { return string(rawjson.Of(value)) }

func judgedFile(t *testing.T, file string) *Result {
	t.Helper()
	traffic, err := recording.Read("some.file", []byte(file), recording.Options{})
	require.NoError(t, err)
	return judged(traffic, false)
}

// wordsOf gives each conversation's verdict, its findings, and with a question mark what is only suspected.
func wordsOf(r *Result) string {
	var words []string
	for _, c := range r.Recorded {
		word := string(c.Verdict)
		for _, f := range c.Findings {
			word += " " + string(f.Code)
		}
		for _, code := range c.Suspected {
			word += " " + string(code) + "?"
		}
		words = append(words, word)
	}
	return strings.Join(words, ", ")
}

// A said is one message. A result has the id of its call.
type said struct {
	role, text, id string
	calls          []string
}

func ferryTo(port string) obj { return obj{"to": port} }

// A traced is a call of the model, or else a run of the tool.
type traced struct {
	input       []said
	output      said
	failure     string
	id, got     string
	gave        string
	isATool     bool
	hasNoOutput bool
}

var (
	brief       = said{role: "system", text: "Be brief."}
	whenFerries = said{role: "user", text: "When are the ferries?"}
	lookUp      = said{role: "assistant", text: "I will look both up.", calls: []string{"Hydra", "Poros"}}
	toHydra     = said{role: "tool", id: "Hydra", text: "14:20"}
	toPoros     = said{role: "tool", id: "Poros", text: "15:45"}
	answered    = said{role: "assistant", text: "This afternoon."}
)

// soundTrace has two calls of the model, at 0 and 3, and between them the runs for Hydra and Poros.
func soundTrace() []traced {
	return []traced{
		{input: []said{brief, whenFerries}, output: lookUp},
		{isATool: true, id: "Hydra", got: "Hydra", gave: "14:20"},
		{isATool: true, id: "Poros", got: "Poros", gave: "15:45"},
		{input: []said{brief, whenFerries, lookUp, toHydra, toPoros}, output: answered},
	}
}

func (s said) inChat() obj {
	message := obj{"role": s.role, "content": s.text}
	if s.id != "" {
		message["tool_call_id"] = "call-" + s.id
	}
	var calls []obj
	for _, port := range s.calls {
		calls = append(calls, obj{
			"id": "call-" + port, "type": "function",
			"function": obj{"name": "ferry", "arguments": asText(ferryTo(port))},
		})
	}
	if calls != nil {
		message["tool_calls"] = calls
	}
	return message
}

func (s said) inParts() obj {
	parts := []obj{{"type": "text", "content": s.text}}
	if s.id != "" {
		parts = []obj{{"type": "tool_call_response", "id": "call-" + s.id, "response": s.text}}
	}
	for _, port := range s.calls {
		parts = append(parts, obj{"type": "tool_call", "id": "call-" + port, "name": "ferry",
			"arguments": ferryTo(port)})
	}
	return obj{"role": s.role, "parts": parts}
}

func each(messages []said, spell func(said) obj) (all []obj) {
	for _, message := range messages {
		all = append(all, spell(message))
	}
	return all
}

func anyValue(value any) obj {
	switch value := value.(type) {
	case obj:
		return obj{"kvlistValue": obj{"values": attributes(value)}}
	case []obj:
		var values []obj
		for _, entry := range value {
			values = append(values, anyValue(entry))
		}
		return obj{"arrayValue": obj{"values": values}}
	}
	return obj{"stringValue": value}
}

func attributes(values obj) (list []obj) {
	for key, value := range values {
		list = append(list, obj{"key": key, "value": anyValue(value)})
	}
	return list
}

// otlp writes one export for each span, the last first, and then one with all log records.
func otlp(steps []traced, spell func(traced) (attributes obj, events []obj)) string {
	var lines []string
	var logs []obj
	for i, step := range slices.Backward(steps) {
		span := obj{"traceId": "t", "spanId": fmt.Sprint("s", i), "startTimeUnixNano": fmt.Sprint(10 + i)}
		values, events := obj{
			"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "ferry",
			"gen_ai.tool.call.id":        "call-" + step.id,
			"gen_ai.tool.call.arguments": asText(ferryTo(step.got)), "gen_ai.tool.call.result": step.gave,
		}, []obj(nil)
		if !step.isATool {
			values, events = spell(step)
		}
		for _, event := range events {
			event["traceId"], event["spanId"] = "t", span["spanId"]
		}
		if span["attributes"], logs = attributes(values), append(logs, events...); step.failure != "" {
			span["status"] = obj{"code": 2, "message": step.failure}
		}
		lines = append(lines, asText(obj{"resourceSpans": []obj{{"scopeSpans": []obj{{"spans": []obj{span}}}}}}))
	}
	return strings.Join(append(lines, asText(obj{"resourceLogs": []obj{{"scopeLogs": []obj{{"logRecords": logs}}}}})),
		"\n")
}

func inAttributes(step traced) (obj, []obj) {
	values := obj{"gen_ai.operation.name": "chat", "gen_ai.input.messages": asText(each(step.input, said.inParts))}
	if !step.hasNoOutput {
		values["gen_ai.output.messages"] = []obj{step.output.inParts()}
	}
	return values, nil
}

func inEvents(step traced) (_ obj, events []obj) {
	for _, message := range step.input {
		events = append(events, obj{"eventName": "gen_ai." + message.role + ".message",
			"body": anyValue(message.inChat())})
	}
	if !step.hasNoOutput {
		events = append(events, obj{"eventName": "gen_ai.choice",
			"body": anyValue(obj{"message": step.output.inChat()})})
	}
	return obj{"gen_ai.operation.name": "chat"}, events
}

func flatten(into obj, prefix string, messages ...said) obj {
	for i, message := range messages {
		at := fmt.Sprintf("%s.%d.message.", prefix, i)
		if into[at+"role"], into[at+"content"] = message.role, message.text; message.id != "" {
			into[at+"tool_call_id"] = "call-" + message.id
		}
		for j, port := range message.calls {
			at := fmt.Sprintf("%stool_calls.%d.tool_call.", at, j)
			into[at+"id"], into[at+"function.name"] = "call-"+port, "ferry"
			into[at+"function.arguments"] = asText(ferryTo(port))
		}
	}
	return into
}

func flattened(step traced) (obj, []obj) {
	values := flatten(obj{"openinference.span.kind": "LLM"}, "llm.input_messages", step.input...)
	if !step.hasNoOutput {
		flatten(values, "llm.output_messages", step.output)
	}
	return values, nil
}

func inOpenInference(step traced) (obj, []obj) {
	values, _ := flattened(step)
	values["input.value"] = asText(obj{"messages": each(step.input, said.inChat)})
	return values, nil
}

func langfuse(steps []traced) string {
	var all []obj
	for i, step := range slices.Backward(steps) {
		o := obj{
			"id": fmt.Sprint("s", i), "traceId": "t", "startTime": fmt.Sprintf("2026-01-01T10:00:0%dZ", i),
			"type": "TOOL", "name": "execute_tool ferry", "input": ferryTo(step.got), "output": step.gave,
			"metadata": obj{"attributes": obj{"gen_ai.tool.call.id": "call-" + step.id}},
		}
		if !step.isATool {
			o["type"], o["input"], o["output"] = "GENERATION", asText(each(step.input, said.inChat)), nil
			if !step.hasNoOutput {
				o["output"] = step.output.inChat()
			}
		}
		if step.failure != "" {
			o["level"], o["statusMessage"] = "ERROR", step.failure
		}
		all = append(all, o)
	}
	return asText(obj{"trace": obj{"id": "t"}, "observations": all})
}

var tracers = map[string]func([]traced) string{
	"attributes":    func(steps []traced) string { return otlp(steps, inAttributes) },
	"events":        func(steps []traced) string { return otlp(steps, inEvents) },
	"OpenInference": func(steps []traced) string { return otlp(steps, inOpenInference) },
	"Langfuse":      langfuse,
}

func TestEachSortOfTraceEarnsWhatItShows(t *testing.T) {
	sending := func(messages ...said) func([]traced) []traced {
		return func(steps []traced) []traced { steps[3].input = messages; return steps }
	}
	change := func(edit func([]traced)) func([]traced) []traced {
		return func(steps []traced) []traced { edit(steps); return steps }
	}
	onlyHydra := said{role: "assistant", text: lookUp.text, calls: lookUp.calls[:1]}
	between := sending(brief, whenFerries, lookUp, toHydra, said{role: "user", text: "Hurry."}, toPoros)
	for name, c := range map[string]struct {
		edit func([]traced) []traced
		want string
	}{
		"sound":         {slices.Clone[[]traced], "pass"},
		"no tool spans": {func(s []traced) []traced { return slices.Delete(s, 1, 3) }, "pass"},
		"a lost call": {func(s []traced) []traced {
			return slices.Delete(sending(brief, whenFerries, onlyHydra, toHydra)(s), 2, 3)
		}, "silent lost-call"},
		"a call that ran and is gone": {sending(brief, whenFerries, onlyHydra, toHydra), "silent unanswered-call"},
		"a dropped result":            {sending(brief, whenFerries, lookUp, toHydra), "silent unanswered-call"},
		"a lost system prompt":        {sending(whenFerries, lookUp, toHydra, toPoros), "silent lost-prompt"},
		"other arguments":             {change(func(s []traced) { s[2].got = "Paros" }), "silent wrong-arguments"},
		"another result":              {change(func(s []traced) { s[2].gave = "none today" }), "silent wrong-result"},
		"a second run": {func(s []traced) []traced { return slices.Insert(s, 2, s[1]) },
			"silent repeated-call"},
		"a failed tool, tried again": {func(s []traced) []traced {
			s = slices.Insert(s, 2, s[1])
			s[1].failure, s[1].gave = "timeout", ""
			return s
		}, "pass"},
		"a result in MCP's wrapping": {change(func(s []traced) {
			s[2].gave = `{"content":[{"type":"text","text":"15:45"}],"isError":false}`
		}), "pass"},
		"a quoted result":  {change(func(s []traced) { s[2].gave = `"15:45"` }), "pass"},
		"a printed result": {change(func(s []traced) { s[2].gave = `{'at': time(15, 45)}` }), "pass"},
		"a missing span":   {func(s []traced) []traced { return slices.Delete(s, 2, 3) }, "skip"},
		"a run that nobody asked for": {func(s []traced) []traced {
			return slices.Insert(s, 3, traced{isATool: true, id: "own", got: "Spetses", gave: "none"})
		}, "skip"},
		"a masked result": {
			sending(brief, whenFerries, lookUp, toHydra, said{role: "tool", id: "Poros", text: "[REDACTED]"}),
			"skip wrong-result?",
		},
		"a history that the provider keeps": {sending(lookUp, toHydra, toPoros), "skip lost-prompt?"},
		"only the results":                  {sending(toHydra, toPoros), "skip"},
		"no last reply":                     {change(func(s []traced) { s[3].hasNoOutput = true }), "skip"},
		"no second request":                 {func(s []traced) []traced { return s[:3] }, "skip"},
		"a message between":                 {between, "skip wrong-history?"},
		"a message between, refused": {func(s []traced) []traced {
			s[3].failure = "Error code: 400 - tool_calls must be followed by tool messages"
			return between(s)
		}, "loud wrong-history"},
		"refused for another cause": {change(func(s []traced) { s[3].failure = "400: too many tokens" }), "skip"},
	} {
		for tracer, write := range tracers {
			assert.Equal(t, c.want, wordsOf(judgedFile(t, write(c.edit(soundTrace())))), "%s, in %s", name, tracer)
		}
	}
}

func TestATracersOwnLossesAccuseNobody(t *testing.T) {
	unanswered, silent := soundTrace(), soundTrace()
	unanswered[3].input = unanswered[3].input[:4]
	assert.Equal(t, "skip unanswered-call?", wordsOf(judgedFile(t, otlp(unanswered, flattened))))
	silent[3].input[2].text = ""
	assert.Equal(t, "skip lost-text?", wordsOf(judgedFile(t, otlp(silent, inEvents))))
	assert.Equal(t, "silent lost-text", wordsOf(judgedFile(t, otlp(silent, inAttributes))))

	cut := judgedFile(t, otlp(soundTrace(), func(step traced) (obj, []obj) {
		values, _ := inAttributes(step)
		text, _ := values["gen_ai.input.messages"].(string)
		values["gen_ai.input.messages"] = text[:min(len(text), 256)]
		return values, nil
	}))
	assert.Equal(t, "skip, skip", wordsOf(cut))
	assert.Contains(t, cut.Recorded[1].Reason, "request 2 (span s3) is cut in the trace")

	dropped := strings.ReplaceAll(otlp(unanswered, inOpenInference), `"spanId"`, `"droppedAttributesCount":2,"spanId"`)
	assert.Equal(t, "skip unanswered-call?", wordsOf(judgedFile(t, dropped)))
}

func TestAWholeSpanCountsWhereTheOneWithinIsElided(t *testing.T) {
	inner := otlp(soundTrace()[:1], func(traced) (obj, []obj) {
		return inAttributes(traced{input: []said{{role: "user", text: "<elided>"}}, hasNoOutput: true})
	})
	inner = strings.Replace(inner, `"spanId":"s0"`, `"spanId":"in","parentSpanId":"s0"`, 1)
	assert.Equal(t, "pass", wordsOf(judgedFile(t, otlp(soundTrace(), inAttributes)+"\n"+inner)))
	_, err := recording.Read("some.file", []byte(inner), recording.Options{})
	assert.ErrorContains(t, err, "holds no messages: have the tracer keep content")
}

func TestManyTracesAreSummedUp(t *testing.T) {
	wrong, dropped := soundTrace(), soundTrace()
	wrong[2].got, dropped[3].input = "Paros", dropped[3].input[:4]
	var file string
	for i, steps := range [][]traced{soundTrace(), wrong, dropped, dropped, soundTrace()[:1]} {
		file += strings.ReplaceAll(langfuse(steps), `"t"`, fmt.Sprintf(`"t%d"`, i)) + "\n"
	}
	r := judgedFile(t, file)
	assert.Equal(t, map[record.Verdict]int{"pass": 1, "silent": 3, "loud": 0, "skip": 1}, r.Summary.Verdicts)
	require.Len(t, r.Summary.Faults, 2)
	assert.Equal(t, Tally{Code: record.UnansweredCall, Conversations: 2, First: Ref{Conversation: 3}},
		r.Summary.Faults[0])
	assert.Equal(t, "request 8 has no result for ferry {\"to\":\"Poros\"}\nrequest 8 is observation s3",
		r.Recorded[3].Findings[0].Detail)
	assert.Empty(t, r.Dialects)
}

func FuzzJudgeFile(f *testing.F) {
	for _, write := range tracers {
		f.Add(write(soundTrace()))
	}
	f.Add(claude("a - prompt When?", "c a call m1 Hydra", "d c result Hydra 14:20", "g d error 400 tool_use"))
	f.Add(asText(each(soundTrace()[3].input[:4], said.inChat)))
	f.Fuzz(func(t *testing.T, file string) {
		traffic, err := recording.Read("some.file", []byte(file), recording.Options{})
		if err != nil {
			return
		}
		for _, c := range judged(traffic, false).Recorded {
			assert.Equal(t, c.Verdict == record.Skip, c.Reason != "", "a skip has a reason, and nothing else has")
			assert.True(t, !c.Verdict.Failed() || len(c.Findings) > 0, "a fault has a finding")
		}
	})
}

func TestAnObservationOfAnUnknownTypeGetsANote(t *testing.T) {
	r := judgedFile(t, strings.Replace(langfuse(soundTrace()), "GENERATION", "LLM", 1))
	assert.Equal(t, "skip", wordsOf(r))
	assert.Contains(t, r.Notes[0], `such as "LLM"`)
}
