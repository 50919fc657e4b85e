package account

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
)

type otlpSpan struct {
	TraceID, SpanID, ParentSpanID, Name        string
	StartTimeUnixNano, EndTimeUnixNano         json.Number
	DroppedAttributesCount, DroppedEventsCount json.Number
	Attributes                                 otlpAttributes
	Events                                     []otlpEvent
	Status                                     struct {
		// Code is a number or its name.
		Code    any
		Message string
	}
}

// An otlpEvent is an event of a span, or a log record that names its span.
type otlpEvent struct {
	TraceID, SpanID, Name, EventName string
	Attributes                       otlpAttributes
	Body                             otlpValue
}

type otlpAttributes []struct {
	Key   string
	Value otlpValue
}

type otlpValue struct {
	StringValue *string
	BoolValue   *bool
	IntValue    json.Number
	// DoubleValue is text for what is no number, such as NaN.
	DoubleValue any
	ArrayValue  *struct{ Values []otlpValue }
	KvlistValue *struct{ Values otlpAttributes }
}

func (all otlpAttributes) decoded() rawjson.Fields {
	values := make(rawjson.Fields, len(all))
	for _, attribute := range all {
		values[attribute.Key] = attribute.Value.decoded()
	}
	return values
}

func (v otlpValue) decoded() any {
	switch {
	case v.StringValue != nil:
		return *v.StringValue
	case v.BoolValue != nil:
		return *v.BoolValue
	case v.IntValue != "":
		return v.IntValue
	case v.KvlistValue != nil:
		return map[string]any(v.KvlistValue.Values.decoded())
	case v.ArrayValue != nil:
		list := make([]any, len(v.ArrayValue.Values))
		for i, entry := range v.ArrayValue.Values {
			list[i] = entry.decoded()
		}
		return list
	}
	return v.DoubleValue
}

func isOTLP(keys outline) bool {
	return keys["resourceSpans"] || keys["resourceLogs"] || keys["resourceMetrics"] || keys["batches.resource"]
}

// otlpLists lead from an export to its spans and log records. Tempo calls the first "batches".
var otlpLists = []string{
	"resourceSpans", "batches", "scopeSpans", "instrumentationLibrarySpans", "resourceLogs", "scopeLogs",
}

// An otlpReader reads exports of OTLP's, as JSON. A collector's file has one on each line.
type otlpReader struct {
	*stream
	spans
	// Some tracers send a span's messages as log records, before or after it. A span without any waits for those.
	logs    map[spanID][]otlpEvent
	waiting map[*span]otlpSpan
}

func readOTLP(a *Account, s *stream) error {
	r := otlpReader{stream: s, logs: map[spanID][]otlpEvent{}, waiting: map[*span]otlpSpan{}}
	if err := s.eachValue(a, func(int) error { return r.readLevel(0) }); err != nil {
		return err
	}
	for s, raw := range r.waiting {
		tracer := s.tracer
		*s = *r.withLogs(raw).read()
		s.tracer = tracer
	}
	return a.tellSpans(r.list, "have the tracer keep content, as OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT "+
		"does, and if it sends that as logs, put those in the same file")
}

// readLevel reads an export, its resources or their scopes.
func (r *otlpReader) readLevel(depth int) error {
	const scopeDepth = 2
	return r.eachObject(func() error {
		var scope struct{ Name string }
		first := len(r.list)
		err := r.members(func(key string) error {
			switch {
			case depth < scopeDepth && slices.Contains(otlpLists, key):
				return r.readLevel(depth + 1)
			case key == "scope":
				return r.Decode(&scope)
			case key == "spans":
				return eachEntry(r.stream, r.addSpan)
			case key == "logRecords":
				return eachEntry(r.stream, func(event otlpEvent) {
					id := spanID{event.TraceID, event.SpanID}
					r.logs[id] = append(r.logs[id], event)
				})
			}
			return r.skip()
		})
		for _, s := range r.list[first:] {
			s.tracer = cmp.Or(s.tracer, scope.Name)
		}
		return err
	})
}

func (r *otlpReader) addSpan(raw otlpSpan) {
	raw = r.withLogs(raw)
	s := raw.read()
	if r.add(s); s.kind == generation && (!s.hasMessages() || !s.hasOutput && s.failure == "") {
		r.waiting[s] = raw
	}
}

// withLogs takes the log records of a span that have come so far.
func (r *otlpReader) withLogs(raw otlpSpan) otlpSpan {
	id := spanID{raw.TraceID, raw.SpanID}
	raw.Events = append(raw.Events, r.logs[id]...)
	delete(r.logs, id)
	return raw
}

func (raw otlpSpan) read() *span {
	s := &span{trace: raw.TraceID, id: raw.SpanID, parent: raw.ParentSpanID, name: raw.Name, noun: "span"}
	s.start, _ = raw.StartTimeUnixNano.Int64() // without a time, the order of the file counts
	s.end, _ = raw.EndTimeUnixNano.Int64()
	c := convention{attributes: raw.Attributes.decoded()}
	c.droppedAttributes, c.droppedEvents = isSome(raw.DroppedAttributesCount), isSome(raw.DroppedEventsCount)
	for _, event := range raw.Events {
		attributes := event.Attributes.decoded()
		c.addEvent(cmp.Or(event.EventName, event.Name, attributes.Text("event.name")), attributes, event.Body.decoded())
	}
	if code := raw.Status.Code; code == json.Number("2") || code == "STATUS_CODE_ERROR" ||
		c.attributes.Has("error.type") {
		s.failure = cmp.Or(strings.TrimSpace(c.attributes.Text("error.type")+" "+
			cmp.Or(raw.Status.Message, c.attributes.Text("exception.message"))), "an error")
	}
	c.read(s)
	return s
}

func isSome(count json.Number) bool { return count != "" && count != "0" }
