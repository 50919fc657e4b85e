package released_test

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/path/driver"
	"github.com/relay/relay/internal/path/host"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/bench"
	"github.com/relay/relay/internal/study/grade"
	"github.com/relay/relay/internal/study/hunt"
	"github.com/relay/relay/internal/study/matrix"
	"github.com/relay/relay/internal/study/replay"
	"github.com/relay/relay/internal/web"
	"github.com/relay/relay/internal/web/verify"
	"github.com/relay/relay/loccount"
	"github.com/relay/relay/spec"
)

// shapes names the objects that relay prints or accepts. Where one holds another, the pin has only its name.
var shapes = map[reflect.Type]string{
	reflect.TypeFor[record.Run]():        "run",
	reflect.TypeFor[record.Exchange]():   "exchange",
	reflect.TypeFor[record.Finding]():    "finding",
	reflect.TypeFor[record.ToolCall]():   "tool-call",
	reflect.TypeFor[record.PathInfo]():   "path",
	reflect.TypeFor[record.Lines]():      "lines",
	reflect.TypeFor[record.Comparison](): "comparison",
	reflect.TypeFor[record.Event]():      "event",
	reflect.TypeFor[spec.Settings]():     "settings",
	reflect.TypeFor[spec.Task]():         "task",
	reflect.TypeFor[scenario.Scenario](): "scenario",
	reflect.TypeFor[matrix.Result]():     "matrix",
	reflect.TypeFor[grade.Result]():      "grade",
	reflect.TypeFor[replay.Result]():     "replay",
	reflect.TypeFor[hunt.Result]():       "hunt",
	reflect.TypeFor[bench.Result]():      "bench",
	reflect.TypeFor[verify.Evidence]():   "evidence",
	reflect.TypeFor[driver.Census]():     "loc",
	reflect.TypeFor[host.Outcome]():      "done",
	reflect.TypeFor[loccount.File]():     "file",
	reflect.TypeFor[web.Request]():       "request",
}

// fieldsOf lists the JSON fields of a struct, each with its kind. A question mark follows one that may be left out.
func fieldsOf(prefix string, t reflect.Type) (lines []string) {
	for field := range t.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "":
			if field.Type.Kind() == reflect.Pointer {
				field.Type = field.Type.Elem()
			}
			lines = append(lines, fieldsOf(prefix, field.Type)...)
		case field.IsExported() && name != "-":
			at := prefix + "." + cmp.Or(name, field.Name)
			kind, inner := kindOf(at, field.Type)
			lines = append(append(lines, at+map[bool]string{true: "?"}[options != ""]+" "+kind), inner...)
		}
	}
	return lines
}

func kindOf(at string, t reflect.Type) (kind string, inner []string) {
	switch {
	case shapes[t] != "":
		return shapes[t], nil
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		return t.Name(), nil
	case t.Kind() == reflect.Struct:
		return "object", fieldsOf(at, t)
	case t.Kind() == reflect.Pointer:
		return kindOf(at, t.Elem())
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Map:
		kind, inner = kindOf(at, t.Elem())
		return t.Kind().String() + " of " + kind, inner
	}
	return t.Kind().String(), nil
}

func TestJSONFields(t *testing.T) {
	var lines []string
	for shape, name := range shapes {
		lines = append(lines, fieldsOf(name, shape)...)
	}
	// These have no type of their own.
	for _, args := range [][]string{{"paths"}, {"scenarios"}, {"scenarios", "--parts"}, {"loc", "json_test.go"}} {
		for _, key := range topLevelKeys(strings.NewReader(relay(t, append(args, "--json")...))) {
			lines = append(lines, "relay "+strings.Join(args, " ")+": "+key)
		}
	}
	var listed struct{ Providers []json.RawMessage }
	getJSON(t, serve(t, "serve", "--listen", ":0")+"/providers", &listed)
	for _, key := range topLevelKeys(strings.NewReader(string(listed.Providers[0]))) {
		lines = append(lines, "provider."+key)
	}
	keepsLines(t, "json.txt", lines)
}

// Baselines, KnownFailures and scenario files name these.
func TestNames(t *testing.T) {
	var lines []string
	for _, s := range slices.Concat(scenario.Tasks(), scenario.Catalogue()) {
		lines = append(lines, "scenario "+s.Name)
	}
	for kind, names := range parts(t) {
		for _, name := range names {
			lines = append(lines, kind+" "+name)
		}
	}
	keepsLines(t, "names.txt", lines)
}

// parts returns the names of the dialects, the faults and the demands.
func parts(t *testing.T) map[string][]string {
	var listed struct{ Parts map[string][]string }
	require.NoError(t, json.Unmarshal([]byte(relay(t, "scenarios", "--parts", "--json")), &listed))
	return listed.Parts
}
