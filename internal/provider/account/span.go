package account

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/logged"
)

// A span is one timed step of a trace, in whichever format.
type span struct {
	trace, id, parent, name string
	// noun is what its format calls it, and tracer names the library that made it.
	noun, tracer string
	// start and end are nanoseconds, or 0.
	start, end int64
	kind       spanKind
	failure    string
	Seen

	// A generation has these. Flattened is true if its messages were spread over many attributes.
	model                string
	input, output        logged.Messages
	hasOutput, flattened bool
	// A tool has these. What the trace does not show is empty.
	callID, result string
	arguments      any

	// longest is the length of its longest text, if a limit of that length may have cut it, and widest that of any.
	longest, widest int
}

type spanID struct{ trace, id string }

// spans gathers those of a file. Each request repeats the history, so it keeps one copy of what two have in common.
type spans struct {
	list []*span
	// latest holds the last generation of each trace.
	latest map[string]*span
}

func (all *spans) add(s *span) {
	if all.list = append(all.list, s); s.kind != generation {
		return
	} else if all.latest == nil {
		all.latest = map[string]*span{}
	}
	if before := all.latest[s.trace]; before != nil {
		s.input.Items = wire.ShareItems(before.input.Items, s.input.Items)
		before.input.Items = slices.Clip(before.input.Items) // only one can have the room at its end
		if reflect.DeepEqual(before.input.Tools, s.input.Tools) {
			s.input.Tools = before.input.Tools
		}
	}
	all.latest[s.trace] = s
}

type spanKind int

const (
	otherSpan spanKind = iota
	generation
	toolSpan
)

func (s *span) readGeneration(input, output any) {
	s.kind, s.input, s.output = generation, logged.Input(input), logged.Output(output)
	s.hasOutput = len(s.output.Items) > 0 || len(s.output.Finishes) > 0
	if isCutJSON(input) || isCutJSON(output) {
		s.lacks(anyFinding, "is cut in the trace, as at a limit of an attribute's length")
	}
	if strange := s.input.Strange + s.output.Strange; strange != "" {
		s.lacks(anyFinding, "has %.80s, which relay cannot read", strange)
	}
	if len(s.output.Finishes) > 1 && !slices.ContainsFunc(s.output.Items, isCall) {
		s.lacks(anyFinding, "has several replies, and the trace does not say which was taken")
	}
	for _, item := range slices.Concat(s.input.Items, s.output.Items) {
		if mark := hiddenIn(item.Text + item.Call.Arguments); mark != "" {
			explains := aboutValues
			if len(s.input.Items) == 1 || len(s.output.Items) == 1 && item == s.output.Items[0] {
				explains = anyFinding // the mark may stand for all the messages
			}
			s.lacks(explains, "has %q in the trace, so a part of it is not shown", mark)
			break
		}
	}
}

func (s *span) readTool(arguments, result any) {
	s.kind, s.arguments = toolSpan, logged.Decoded(arguments)
	var id string
	if s.result, id = logged.ToolOutput(result); s.callID == "" {
		s.callID = id
	}
	if hiddenIn(s.result) != "" || noValue.MatchString(s.result) {
		s.result = ""
	}
	if hiddenIn(string(rawjson.Of(s.arguments))) != "" {
		s.arguments = nil
	}
}

var (
	hiddenWords = []string{"redacted", "truncated", "masked", "scrubbed", "elided", "filtered"}
	// noValue is what a tracer writes for a tool that gave nothing, or something that it has spelled as its language
	// prints it. The model may rightly get that in another spelling.
	noValue = regexp.MustCompile(`^(null$|None$|undefined$|<[^<>]*>$|[\[({]+'|\[?\w+\(\w+=|\w+=['\[])`)
	// jsonStart is that of a list of messages, or of an object. A prompt may start with a bracket too.
	jsonStart = regexp.MustCompile(`^\s*"?(\[\s*)*\{\s*\\?"`)
)

// hiddenIn returns the mark that a tracer or a filter has left in place of some text, or "".
func hiddenIn(text string) string {
	if len(text) >= 3 && strings.Trim(text, "*") == "" || strings.EqualFold(text, "redacted") {
		return text[:min(len(text), len("redacted"))]
	}
	for at := range len(text) {
		switch text[at] {
		case '[', '<', '(', '_', '*':
		default:
			if !strings.HasSuffix(text[:at+1], "...") && !strings.HasSuffix(text[:at+1], "…") {
				continue
			}
		}
		next := strings.TrimPrefix(text[at+1:], " ")
		for _, word := range hiddenWords {
			if len(next) >= len(word) && strings.EqualFold(next[:len(word)], word) {
				return next[:len(word)]
			}
		}
	}
	return ""
}

func isCutJSON(value any) bool {
	text, _ := value.(string)
	if strings.HasPrefix(text, `"`) {
		text = rawjson.Unquote(text) // Langfuse may quote it again
	}
	return jsonStart.MatchString(text) && !json.Valid([]byte(text))
}

// measure notes the length of an attribute. OpenTelemetry cuts one at its limit and leaves no mark, so the signs are
// JSON that stops early, and a length that someone would choose.
func (s *span) measure(value any) {
	const shortestLimit = 32
	text, _ := value.(string)
	length := utf8.RuneCountInString(text)
	if length < max(s.widest, shortestLimit) {
		return
	} else if length > s.widest {
		s.widest, s.longest = length, 0
	}
	isRound := func(n int) bool { return n%50 == 0 || n%64 == 0 || n%1024 == 1023 }
	if (isRound(length) || isRound(len(text))) && !json.Valid([]byte(text)) || isCutJSON(text) {
		s.longest = length
	}
}

// hasMessages reports whether a generation shows anything of its request.
func (s *span) hasMessages() bool {
	return slices.ContainsFunc(s.input.Items, func(item wire.Item) bool {
		const longestMark = 32
		return item.Text != "" && (len(item.Text) > longestMark || hiddenIn(item.Text) == "")
	})
}

func (s *span) overlaps(other *span) bool { return s.start < other.end && other.start < s.end }
