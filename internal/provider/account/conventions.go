package account

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/logged"
	"github.com/relay/relay/spec"
)

// A convention reads a span's attributes and events, as OpenTelemetry's gen_ai, OpenInference or an SDK names them.
type convention struct {
	attributes rawjson.Fields
	// asked and answered hold the messages that came as one event each.
	asked, answered                  []any
	droppedAttributes, droppedEvents bool
}

// The attributes that hold one thing, the best first.
var (
	inputKeys = []string{
		"gen_ai.input.messages", "ai.prompt.messages", "langfuse.observation.input", "gcp.vertex.agent.llm_request",
		"gen_ai.prompt",
	}
	outputKeys = []string{
		"gen_ai.output.messages", "langfuse.observation.output", "gcp.vertex.agent.llm_response", "gen_ai.completion",
	}
	argumentKeys = []string{
		"gen_ai.tool.call.arguments", "ai.toolCall.args", "gcp.vertex.agent.tool_call_args", "tool_arguments",
		"langfuse.observation.input", "traceloop.entity.input", "input.value",
	}
	resultKeys = []string{
		"gen_ai.tool.call.result", "ai.toolCall.result", "gcp.vertex.agent.tool_response", "tool_response",
		"langfuse.observation.output", "traceloop.entity.output", "output.value",
	}
	// kindKeys say what a span is of.
	kindKeys = []string{
		"openinference.span.kind", "langfuse.observation.type", "gen_ai.operation.name", "traceloop.span.kind",
		"llm.request.type", "ai.operationId",
	}
	toolKind  = regexp.MustCompile(`^(?i:tool|execute_tool|ai\.toolCall)$`)
	modelKind = regexp.MustCompile(
		`^(?i:llm|generation|chat|generate_content|(text_)?completion|ai\.\w+\.do(Generate|Stream))$`)

	messageEvent = regexp.MustCompile(`^gen_ai\.(system|user|assistant|tool)\.message$`)
)

// first returns the value of the first of the attributes that has one. Google's ADK leaves {} where it keeps none.
func (c *convention) first(keys ...string) any {
	for _, key := range keys {
		if value := c.attributes[key]; value != nil && (value != "{}" || !strings.HasPrefix(key, "gcp.")) {
			return value
		}
	}
	return nil
}

func (c *convention) text(keys ...string) string {
	text, _ := c.first(keys...).(string)
	return text
}

func (c *convention) addEvent(name string, attributes rawjson.Fields, body any) {
	if body == nil {
		body = attributes["gen_ai.event.content"]
	}
	content, _ := logged.Decoded(body).(map[string]any)
	if content == nil {
		content = attributes
	}
	if role := messageEvent.FindStringSubmatch(name); role != nil {
		c.asked = append(c.asked, logged.FromEvent(role[1], content))
	} else if name == "gen_ai.choice" {
		c.answered = append(c.answered, logged.FromEvent("assistant", content))
	} else if name == "exception" || strings.HasPrefix(name, "gen_ai.") {
		// Such an event holds what the span might, and the span's own goes first.
		for key, value := range attributes {
			if !c.attributes.Has(key) {
				c.attributes[key] = value
			}
		}
	}
}

func (c *convention) read(s *span) {
	s.model = c.text("gen_ai.request.model", "llm.model_name", "langfuse.observation.model.name")
	switch kind := c.text(kindKeys...); {
	case toolKind.MatchString(kind), kind == "" && c.attributes.Has("gen_ai.tool.name"):
		c.readTool(s)
	case modelKind.MatchString(kind), kind == "" && (s.model != "" || c.first(inputKeys...) != nil):
		c.readGeneration(s)
	default:
		return
	}
	for _, value := range c.attributes {
		s.measure(value)
	}
	for _, message := range slices.Concat(c.asked, c.answered) {
		for _, value := range message.(map[string]any) {
			s.measure(value)
		}
	}
}

func (c *convention) readTool(s *span) {
	s.name = cmp.Or(c.text("gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name"), s.name)
	s.callID = c.text("gen_ai.tool.call.id", "tool.id", "tool_call.id", "ai.toolCall.id")
	arguments, result := c.first(argumentKeys...), c.first(resultKeys...)
	if arguments == nil && len(c.asked) > 0 {
		arguments = logged.ContentOf(c.asked[0])
	}
	if result == nil && len(c.answered) > 0 {
		result = logged.ContentOf(c.answered[0])
	}
	s.readTool(arguments, result)
}

func (c *convention) readGeneration(s *span) {
	input, flat, inputHoles := c.messages(inputKeys, c.asked, "input.value", "llm.input_messages", "gen_ai.prompt")
	output, _, outputHoles := c.messages(outputKeys, c.answered, "output.value", "llm.output_messages",
		"gen_ai.completion")
	if output == nil {
		output = logged.WithCalls(c.first("ai.response.text"), c.first("ai.response.toolCalls"))
	}
	s.readGeneration(input, output)
	if inputHoles || outputHoles {
		s.lacks(anyFinding, "has lost attributes or events, as at a tracer's limit of their number")
	}
	if c.droppedAttributes {
		s.mayLack("has lost attributes, as at a tracer's limit of their number", record.LostPrompt,
			record.UnstablePrefix, record.WrongSchema)
	}
	if flat {
		// What the tracer was handed may confirm that it has dropped nothing.
		handed := pairsIn(logged.Input(c.first("input.value")).Items)
		s.flattened = handed == 0 || handed != pairsIn(s.input.Items)
	} else if c.first(inputKeys...) == nil && c.asked != nil {
		// The events of OpenTelemetry's own tracer for OpenAI have a message's calls or its text.
		s.mayLack("is told in events, which may leave out the text beside a call", record.LostText)
	}
	isSystem := func(item wire.Item) bool { return item.Kind == wire.System }
	if len(s.input.Items) > 0 && !slices.ContainsFunc(s.input.Items, isSystem) {
		s.input.Items = append(logged.Instructions(c.first("gen_ai.system_instructions")), s.input.Items...)
	}
	s.input.Chained = s.input.Chained || logged.IsChained(c.first("llm.invocation_parameters"))
	if s.input.Tools == nil {
		s.input.Tools = c.tools()
	}
	reasons, _ := c.first("gen_ai.response.finish_reasons").([]any)
	if reason := cmp.Or(c.text("llm.finish_reason", "ai.response.finishReason"),
		strings.Join(rawjson.Strings(reasons), "")); s.output.Finishes == nil && reason != "" {
		s.output.Finishes = []string{logged.Finish(reason)}
	}
}

// pairsIn counts the calls and the results.
func pairsIn(items []wire.Item) int {
	return len(slice.Keep(items, isCall)) + len(slice.Keep(items, isResult))
}

// messages finds one side of a call: in one attribute, in events, or spread over many attributes.
// Raw names the attribute that has whatever the tracer was handed, which is the last resort.
func (c *convention) messages(keys []string, events []any, raw string, prefixes ...string) (
	list any, flat, hasHoles bool,
) {
	if whole := c.first(keys...); whole != nil {
		return whole, false, false
	} else if events != nil {
		return events, false, c.droppedEvents
	}
	for _, prefix := range prefixes {
		if list, hasHoles := logged.Unflatten(c.attributes, prefix); list != nil {
			return list, true, hasHoles || c.droppedAttributes
		}
	}
	return c.first(raw), false, false
}

func (c *convention) tools() []spec.Tool {
	tools := logged.Tools(c.first("gen_ai.tool.definitions", "ai.prompt.tools"))
	for _, prefix := range []string{"llm.tools", "llm.request.functions"} {
		list, _ := logged.Unflatten(c.attributes, prefix)
		tools = append(tools, logged.Tools(list)...)
	}
	return tools
}
