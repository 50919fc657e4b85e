package hunt

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A trait is one way in which a conversation differs from the plainest one.
// None may matter to a good loop.
type trait struct {
	name  string
	place place
	// value is what the trait puts in its place.
	value string
	// slot, if set, holds one trait at a time. For an argument it is the key.
	slot string
	// simpler lists milder forms of the trait, which the shrinker tries in its stead.
	simpler []*trait
	// part describes a dialect, and askedFor says that it is a provider's.
	part     wire.Part
	askedFor bool
}

// A place is where in a conversation a trait goes.
type place int

const (
	// On a call.
	argumentText place = iota
	argumentValue
	argumentLayout
	repetition
	resultShape
	resultText
	// On a turn.
	turnText
	// On the whole conversation.
	answerText
	delivery
	dialect
	// On a turn, but in no vocabulary: see setbacks.go.
	setback
	followUp
	// For a path that has the feature: see lifecycle.go.
	decision    // on a call
	otherReply  // on a turn
	secondParty // on a turn
	restart     // on the whole conversation
)

// A row of a table of traits names its simpler forms, which stand above it. An " or " parts them.
type row struct{ name, slot, value, simpler string }

func table(at place, nameFormat string, rows []row) []*trait {
	traits, byName := make([]*trait, len(rows)), map[string]*trait{}
	for i, r := range rows {
		traits[i] = &trait{name: fmt.Sprintf(nameFormat, r.name), place: at, slot: r.slot, value: r.value}
		byName[r.name] = traits[i]
		for simpler := range strings.SplitSeq(r.simpler, " or ") {
			if simpler != "" {
				traits[i].simpler = append(traits[i].simpler, byName[simpler])
			}
		}
	}
	return traits
}

var plainTexts = []row{
	{"text", "", "word", ""},
	{"a space", "", " ", "text"},
	{"two words", "", "a b", "a space"},
	{"a sentence", "", "This is, as they say, a sentence.", "two words"},
	{"a newline", "", "\n", "a space"},
	{"a blank line", "", "\n\n", "a newline"},
	{"a CRLF", "", "\r\n", "a newline"},
	{"a tab", "", "\t", "a space"},
	{"a quote", "", `"`, "text"},
	{"an apostrophe", "", "'", "text"},
	{"a backslash", "", `\`, "text"},
	{`the characters \n`, "", `\n`, "a backslash"},
	{`the characters \u0041`, "", `\u0041`, "a backslash"},
	{"a control character", "", "\x1b", "text"},
	{"a NUL", "", "\x00", "a control character"},
	{"an accent", "", "é", "text"},
	{"a CJK character", "", "東", "an accent"},
	{"an emoji", "", "🙂", "a CJK character"},
	{"a combining mark", "", "e\u0301", "an accent"},
	{"a line separator", "", "\u2028", "a CJK character"},
	{"a byte-order mark", "", "\ufeff", "a CJK character"},
	{"a replacement character", "", "\ufffd", "a CJK character"},
	{"an opening brace", "", "{", "text"},
	{"a closing brace", "", "}", "text"},
	{"a closing bracket", "", "]", "text"},
	{"a comma before a brace", "", ",}", "a closing brace"},
	{"a template", "", "{{name}}", "an opening brace"},
	{"JSON", "", `{"a":1}`, "a quote"},
	{"a code fence", "", "```", "text"},
	{"a comment mark", "", "//", "text"},
	{"markup", "", "<b>&amp;", "text"},
	{"a format verb", "", "%s", "text"},
	{"a replacement pattern", "", "$&", "text"},
	{`"data: "`, "", "data: ", "a space"},
	{`"` + wire.Done + `"`, "", wire.Done, "a closing bracket"},
	{`"error"`, "", "error", "text"},
	{`"null"`, "", "null", "text"},
	{"a zero", "", "0", "text"},
	{"a date", "", "2026-01-02T03:04:05+01:00", "text"},
	{"300 characters", "", strings.Repeat("long text ", 30), "two words"},
	{"5,000 characters", "", strings.Repeat("long text ", 500), "300 characters"},
}

// eventTexts returns what a careless reader takes for the end of a stream, or for an error.
func eventTexts(api wire.API) []row {
	cue := wire.Cue{
		Said: record.Said{Text: "word", Finish: wire.FinishStop, Usage: &spec.Usage{}}, Number: 1, Model: script.Model,
	}
	info := api.Info()
	settings, _ := api.Adapt(spec.Defaults())
	var last wire.Event
	// One API insists on a limit, and another refuses it in that place. A refusal has no events.
	for _, body := range []string{"{}", fmt.Sprintf(`{%q:1}`, settings.MaxTokensField)} {
		request := &wire.Request{API: api, Stream: true, Route: info.RouteTo(script.Model, true), Body: []byte(body)}
		for event := range wire.Events(info.Text(api.Spell(request, cue).Body)) {
			last = event
		}
	}
	failure := string(api.Error(http.StatusInternalServerError, "word"))
	errors := []row{
		{"an error's body", "", failure, "JSON"},
		{"an error event", "", "\n\nevent: error\ndata: " + failure + "\n\n", "an error's body or two words"},
	}
	if info.Closing != "" { // plainTexts has it
		return errors
	} else if last.Name == "" {
		return append([]row{{"the last event's data", "", string(last.Data), "JSON"}}, errors...)
	}
	name, line := strconv.Quote(last.Name), "event: "+last.Name
	return append([]row{
		{name, "", last.Name, "text"},
		{strconv.Quote(line), "", line, name},
		{"the type of the last event", "", `"type":` + name, name},
		{"the whole last event", "", "\n\n" + line + "\ndata: " + string(last.Data) + "\n\n", strconv.Quote(line)},
	}, errors...)
}

// schemas holds the schema of each argument. Every value below is valid for its own.
var schemas = map[string]string{
	"n":      `{"type":"integer"}`,
	"text":   `{"type":"string"}`,
	"count":  `{"type":"integer"}`,
	"amount": `{"type":"number"}`,
	"flag":   `{"type":"boolean"}`,
	"label":  `{"type":"string"}`,
	"note":   `{"anyOf":[{"type":"string"},{"type":"null"}]}`,
	"tags":   `{"type":"array","items":{"type":"string"}}`,
	"data":   `{"type":"object","additionalProperties":true}`,
	"type":   `{"type":"string"}`,
	"input":  `{"type":"string"}`,
	"größe":  `{"type":"integer"}`,
}

var values = []row{
	{"an integer", "count", "7", ""},
	{"zero", "count", "0", "an integer"},
	{"a negative integer", "count", "-7", "an integer"},
	{"an integer above 2^32", "count", "4294967297", "an integer"},
	{"an integer above 2^53", "count", "9007199254740993", "an integer above 2^32"},
	{"a fraction", "amount", "1.5", ""},
	{"a whole number with a point", "amount", "2.0", "a fraction"},
	{"a fraction of 17 digits", "amount", "0.30000000000000004", "a fraction"},
	{"a small exponent", "amount", "1e-7", "a fraction"},
	{"a large exponent", "amount", "1E+21", "a small exponent"},
	{"true", "flag", "true", ""},
	{"false", "flag", "false", "true"},
	{"a string", "label", `"word"`, ""},
	{"an empty string", "label", `""`, "a string"},
	{"an escaped slash", "label", `"a\/b"`, "a string"},
	{"an escaped letter", "label", `"\u00e9"`, "a string"},
	{"an escaped surrogate pair", "label", `"\ud83d\ude42"`, "an escaped letter"},
	{"a nullable string", "note", `"word"`, ""},
	{"null", "note", "null", "a nullable string"},
	{"an array", "tags", `["a"]`, ""},
	{"an empty array", "tags", "[]", "an array"},
	{"an array with a repeat", "tags", `["b","a","a"]`, "an array"},
	{"an object", "data", `{"a":1}`, ""},
	{"an empty object", "data", "{}", "an object"},
	{"a nested null", "data", `{"a":null}`, "an object"},
	{"deep nesting", "data", `{"a":[[{"b":[{}]}],[]]}`, "an object"},
	{"an empty key", "data", `{"":1}`, "an object"},
	{"a key with a dot", "data", `{"a.b":1}`, "an object"},
	{"keys that differ in case", "data", `{"a":1,"A":2}`, "an object"},
	{"numbers as keys", "data", `{"1":"a","0":"b"}`, "an object"},
	{"the key __proto__", "data", `{"__proto__":{"a":1}}`, "an object"},
	{"the key constructor", "data", `{"constructor":"a"}`, "an object"},
	{"the key $ref", "data", `{"$ref":"#/a"}`, "an object"},
	{"the key type", "type", `"word"`, ""},
	{`"type":"tool_call"`, "type", `"tool_call"`, "the key type"},
	{"the key input", "input", `"word"`, ""},
	{"a key with accents", "größe", "7", ""},
}

// valuesIn leaves out what a double does not hold, where the catalogue knows that every number is one.
func valuesIn(api wire.API) []row {
	if s, err := scenario.BuiltIn("big-integers"); err == nil && s.AppliesTo(api) {
		return values
	}
	return slice.Drop(values, func(r row) bool { return r.value == "9007199254740993" || r.value == "2.0" })
}

// A layout's value is the white space between the tokens of the arguments.
var layouts = []row{
	{"arguments with spaces", "layout", " ", ""},
	{"arguments on several lines", "layout", "\n", "arguments with spaces"},
	{"white space around the arguments", "margin", " ", ""},
	{"no arguments", "none", "", ""},
}

// layoutsIn leaves out white space where arguments never come as the model's own text.
func layoutsIn(api wire.API) []row {
	if parsed := api.Info().ParsedArguments; parsed == nil || !parsed.Allows(true) {
		return layouts
	}
	return slice.Keep(layouts, func(r row) bool { return r.value == "" })
}

const (
	sameTool = "tool"
	sameCall = "call"
)

var repetitions = []row{
	{"the same tool again", "again", sameTool, ""},
	{"the same call again", "again", sameCall, "the same tool again"},
}

// In a shape, mark stands for a JSON value that no other call's result holds.
const (
	mark       = "MARK"
	plainShape = "result " + mark
	failure    = "the tool failed"
)

var shapes = []row{
	{"a result that is bare JSON", "shape", mark, ""},
	{"a result that is an object", "shape", `{"value":` + mark + `}`, "a result that is bare JSON"},
	{"a result that is an array", "shape", "[" + mark + "]", "a result that is bare JSON"},
	{
		"a result like a content part", "shape", `{"type":"text","text":"word","value":` + mark + `}`,
		"a result that is an object",
	},
	{
		"a result with an integer above 2^53", "shape", `{"id":9007199254740993,"value":` + mark + `}`,
		"a result that is an object",
	},
	{"an empty result", "shape", "", ""},
	{"a tool that fails", "shape", failure, ""},
}

// The slots of a delivery.
const (
	pieceSlot    = "piece"
	bytesSlot    = "bytes"
	keyOrderSlot = "key_order"
	asciiSlot    = "ascii"
)

// Cuts everywhere are the simplest, since they leave nothing to where the text happens to stand.
var (
	everyCharacter = &trait{name: "chunks of one character", place: delivery, slot: pieceSlot, value: "1"}
	uncut          = &trait{name: "text in one chunk", place: delivery, slot: pieceSlot, value: "100000"}
)

func deliveries(splits []*trait) []*trait {
	everyByte := &trait{name: "writes of one byte", place: delivery, slot: bytesSlot, value: "1", simpler: splits}
	shuffled := &trait{name: "shuffled keys", place: delivery, slot: keyOrderSlot, value: "1"}
	traits := []*trait{uncut, everyByte, shuffled, {name: `\u escapes on the wire`, place: delivery, slot: asciiSlot}}
	// It tries every boundary at once, so it is drawn more often.
	traits = append(traits, slices.Repeat([]*trait{everyCharacter}, 4)...)
	vary := func(simplest *trait, nameFormat string, numbers ...int) {
		for _, n := range numbers {
			traits = append(traits, &trait{
				name: fmt.Sprintf(nameFormat, n), place: delivery, slot: simplest.slot, value: strconv.Itoa(n),
				simpler: []*trait{simplest},
			})
		}
	}
	vary(everyCharacter, "chunks of %d characters", 2, 3, 5)
	vary(everyByte, "writes of %d bytes", 7, 61)
	vary(shuffled, "shuffled keys (order %d)", 2, 3)
	return traits
}

// A vocabulary holds the traits that a hunt draws from, by place.
type vocabulary [dialect + 1][]*trait

// documented returns the traits that stay within an API's documented behaviour.
func documented(api wire.API) vocabulary {
	texts := slices.Concat(plainTexts, eventTexts(api))
	splits := dialectsOf(api, "split-characters", "split-escapes", "split-line-ends")
	return vocabulary{
		argumentText:   table(argumentText, "%s in an argument", texts),
		argumentValue:  table(argumentValue, "%s among the arguments", valuesIn(api)),
		argumentLayout: table(argumentLayout, "%s", layoutsIn(api)),
		repetition:     table(repetition, "%s", repetitions),
		resultShape:    table(resultShape, "%s", shapes),
		resultText:     table(resultText, "%s in a result", texts),
		turnText:       table(turnText, "%s before calls", texts),
		answerText:     table(answerText, "%s in the answer", texts),
		delivery:       deliveries(splits),
		dialect:        slices.Concat(splits, dialectsOf(api, "calls-whole")),
	}
}
