package account

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire/logged"
)

// langfuseLists are the keys under which the web page and the API give observations, or the traces that hold them.
var langfuseLists = []string{"observations", "trace", "data", "traces"}

var langfuseTypes = regexp.MustCompile(
	`^(?i:generation|tool|span|event|agent|chain|retriever|evaluator|embedding|guardrail)$`)

func isLangfuse(keys outline) bool {
	return slices.ContainsFunc([]string{"", "observations.", "trace.observations.", "data.", "data.observations.",
		"traces.observations."}, func(at string) bool {
		return keys[at+"type"] && (keys[at+"startTime"] || keys[at+"start_time"]) &&
			(keys[at+"traceId"] || keys[at+"trace_id"] || at == "observations.")
	})
}

func readLangfuse(a *Account, s *stream) error {
	var all spans
	var strange string
	var read func(depth int) error
	read = func(depth int) error {
		const deepest = 4
		return s.eachObject(func() error {
			f := rawjson.Fields{}
			err := s.members(func(key string) error {
				if slices.Contains(langfuseLists, key) && depth < deepest {
					return read(depth + 1)
				}
				var value any
				err := s.Decode(&value)
				f[key] = value
				return err
			})
			if err == nil && f.Has("type") && (f.Has("startTime") || f.Has("start_time")) {
				if all.add(observed(f)); !langfuseTypes.MatchString(f.Text("type")) {
					strange = cmp.Or(strange, f.Text("type"))
				}
			}
			return err
		})
	}
	if err := s.eachValue(a, func(int) error { return read(0) }); err != nil {
		return err
	} else if strange != "" {
		a.notef("observations of a type that relay does not know are left out, such as %.40q", strange)
	}
	return a.tellSpans(all.list, "export the observations with their input and output")
}

// observed reads an observation. The API names its fields in camel case, and exports to storage in snake case.
func observed(f rawjson.Fields) *span {
	either := func(camel, snake string) string { return cmp.Or(f.Text(camel), f.Text(snake)) }
	s := &span{
		trace: either("traceId", "trace_id"), id: f.Text("id"), name: f.Text("name"),
		parent: either("parentObservationId", "parent_observation_id"), noun: "observation",
		start: nanosOf(either("startTime", "start_time")), end: nanosOf(either("endTime", "end_time")),
		model: cmp.Or(f.Text("model"), either("providedModelName", "provided_model_name")),
	}
	// An observation that came as a span of OpenTelemetry's keeps what that said.
	decoded, _ := logged.Decoded(f["metadata"]).(map[string]any)
	metadata := rawjson.Fields(decoded)
	attributes := metadata.Child("attributes")
	s.tracer = metadata.Child("scope").Text("name")
	if f.Text("level") == "ERROR" {
		s.failure = cmp.Or(either("statusMessage", "status_message"), "an error")
	}
	switch strings.ToUpper(f.Text("type")) {
	case "GENERATION":
		s.readGeneration(f["input"], f["output"])
		s.input.Chained = s.input.Chained || logged.IsChained(f["modelParameters"]) ||
			logged.IsChained(f["model_parameters"])
	case "TOOL":
		s.name = cmp.Or(attributes.Text("gen_ai.tool.name"), strings.TrimPrefix(s.name, "execute_tool "))
		s.callID = attributes.Text("gen_ai.tool.call.id")
		s.readTool(f["input"], f["output"])
	}
	return s
}

// nanosOf returns 0 for what is no time.
func nanosOf(stamp string) int64 {
	for _, layout := range []string{time.RFC3339, time.DateTime} {
		if at, err := time.Parse(layout, stamp); err == nil {
			return at.UnixNano()
		}
	}
	return 0
}
