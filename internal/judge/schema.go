package judge

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/eventlog"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// checkTools checks that a request offers each tool once, and still tells the model what it takes.
func checkTools(t *turn, out *report) {
	terms, offered := t.of.Terms, wire.ToolNames(t.Asked.Tools)
	if t.Asked.Err != nil || t.handedOver || t.isAnothersRequest() {
		return
	}
	// A loop may withhold the tools to get its answer, on its last call or, with a limit of its own, on any.
	if len(offered) == 0 && t.parent != nil && (terms.Limit == 0 || t.modelCalls() == terms.Limit) {
		if terms.Limit == 0 && len(t.calls) > 0 && len(t.base.Asked.Tools) > 0 {
			out.unsure("request %d offers no tools, so a real model could not have made the script's next call",
				t.label)
		}
		return
	}
	_, owed := t.given()
	if terms.OwnTools {
		owed = t.base.Asked.Tools
	}
	for _, given := range owed {
		problem, at := "it is not offered", slices.Index(offered, given.Name)
		if at >= 0 && slices.Contains(offered[at+1:], given.Name) {
			problem = "it is offered twice"
		} else if at >= 0 {
			problem = ToolProblem(given, t.Asked.Tools[at])
		}
		switch {
		case problem == "" || given.Name == "":
		case at < 0 && terms.OwnTools, !t.of.sees(eventlog.Prompts):
			out.unsure("the tool %s in request %d: %s; relay cannot tell whether the agent means that",
				clip(given.Name), t.label, problem)
		default:
			out.fail(record.WrongSchema, t, "the tool %s in request %d: %s", clip(given.Name), t.label, problem).
				of(given.Name)
		}
	}
}

// ToolProblem says what an offered tool no longer tells the model, or returns "".
func ToolProblem(given, offered spec.Tool) string {
	want, got := rawjson.FieldsOf(given.Parameters), rawjson.FieldsOf(offered.Parameters)
	// A scenario's own broken reference is not the loop's doing, unless the schema is the agent's own.
	own := bytes.Equal(given.Parameters, offered.Parameters)
	if ref := danglingRef(got, map[string]any(got)); ref != "" &&
		(own || danglingRef(want, map[string]any(want)) == "") {
		return fmt.Sprintf("its schema has the $ref %q, which leads nowhere", clip(ref))
	}
	if !strings.Contains(squeeze(offered.Description), squeeze(given.Description)) {
		return fmt.Sprintf("its description is %q", clip(offered.Description))
	}
	problem := schemas{want, got}.compare("its schema", want, got, 0)
	if problem != "" && len(got.Child("properties")) == 1 && describedInWords(want, offered.Description) {
		return "" // it takes its input as one text, and says in words what that must hold
	}
	return problem
}

func describedInWords(schema rawjson.Fields, description string) bool {
	for name := range schema.Child("properties") {
		if !strings.Contains(description, strconv.Quote(name)) {
			return false
		}
	}
	return true
}

// resolve follows a reference within a schema. It returns nil if nothing is there.
func resolve(root rawjson.Fields, ref string) any {
	pointer, _ := url.PathUnescape(strings.TrimPrefix(ref, "#"))
	var at any = map[string]any(root)
	for _, step := range strings.Split(pointer, "/")[1:] {
		switch holder := at.(type) {
		case map[string]any:
			at = holder[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)]
		case []any:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 || i >= len(holder) {
				return nil
			}
			at = holder[i]
		default:
			return nil
		}
	}
	return at
}

// danglingRef returns a reference into root that stands at or under part and leads nowhere, or "".
func danglingRef(root rawjson.Fields, part any) (ref string) {
	switch part := part.(type) {
	case []any:
		for _, item := range part {
			ref = cmp.Or(ref, danglingRef(root, item))
		}
	case map[string]any:
		if own, _ := part["$ref"].(string); strings.HasPrefix(own, "#/") && resolve(root, own) == nil {
			return own
		}
		for _, key := range slices.Sorted(maps.Keys(part)) {
			ref = cmp.Or(ref, danglingRef(root, part[key]))
		}
	}
	return ref
}

// schemas holds the roots of the schema that was given and of the one that was offered.
type schemas struct{ given, offered rawjson.Fields }

// deepest ends the comparison of schemas that refer to themselves.
const deepest = 8

// compare says what got lacks of want, or returns "". It allows what strict modes do: to inline
// a reference, to require more, to allow null, and to drop keywords that only narrow a value.
func (s schemas) compare(where string, want, got rawjson.Fields, depth int) string {
	wants, gots := alternatives(s.given, want, 0), alternatives(s.offered, got, 0)
	if depth > deepest || len(wants) == 0 {
		return ""
	}
	if !strings.Contains(squeeze(descriptionOf(s.offered, got)), squeeze(want.Text("description"))) && depth > 0 {
		return where + " has lost its description"
	}
	if len(wants) > 1 || len(gots) > 1 {
		return "" // which of several goes with which cannot be told
	} else if len(gots) == 0 {
		return where + " takes only null"
	}
	want, got = wants[0], gots[0]
	for _, keyword := range []string{"type", "enum", "required"} {
		for _, value := range valuesOf(want[keyword]) {
			if !slices.Contains(valuesOf(got[keyword]), value) && value != `"null"` &&
				(keyword != "type" || depth > 0) {
				return fmt.Sprintf("%s lacks the %s %s", where, keyword, clip(value))
			}
		}
	}
	wanted, offered := want.Child("properties"), got.Child("properties")
	if isOpen := want["additionalProperties"] != false && len(wanted) == 0; isOpen && depth > 0 &&
		len(offered) == 0 && got["additionalProperties"] == false {
		return where + " allows no property, where it allowed any"
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if !offered.Has(name) {
			return fmt.Sprintf("%s lacks the property %q", where, clip(name))
		}
		if problem := s.compare("the property "+clip(name), wanted.Child(name), offered.Child(name),
			depth+1); problem != "" {
			return problem
		}
	}
	if want.Child("items") == nil {
		return ""
	}
	return s.compare("an item of "+where, want.Child("items"), got.Child("items"), depth+1)
}

// alternatives returns what a schema stands for once its references are followed, without a mere null.
func alternatives(root, schema rawjson.Fields, depth int) (all []rawjson.Fields) {
	parts := slices.Concat(schema.List("anyOf"), schema.List("oneOf"), schema.List("allOf"))
	if target, ok := resolve(root, schema.Text("$ref")).(map[string]any); ok &&
		strings.HasPrefix(schema.Text("$ref"), "#") {
		parts = []rawjson.Fields{target}
	}
	switch {
	case schema["type"] == "null":
		return nil
	case len(parts) == 0 || depth > deepest || schema.Has("properties"):
		return []rawjson.Fields{schema}
	}
	for _, part := range parts {
		all = append(all, alternatives(root, part, depth+1)...)
	}
	return all
}

func descriptionOf(root, schema rawjson.Fields) string {
	text := schema.Text("description")
	for _, alternative := range alternatives(root, schema, 0) {
		text += alternative.Text("description")
	}
	return text
}

// valuesOf returns a keyword's value, or each value of its list, as JSON.
func valuesOf(keyword any) (values []string) {
	items, isList := keyword.([]any)
	if !isList && keyword != nil {
		items = []any{keyword}
	}
	for _, item := range items {
		text, _ := json.Marshal(item) // it came from JSON
		values = append(values, string(text))
	}
	return values
}

// breaksSchema reports whether a tool's schema rules out the arguments. One that relay cannot use rules out nothing.
func (t *turn) breaksSchema(name, arguments string) bool {
	text, _ := t.schemaOf(name)
	var schema jsonschema.Schema
	var value any
	if json.Unmarshal(text, &schema) != nil || json.Unmarshal([]byte(wire.OrEmpty(arguments)), &value) != nil {
		return false
	}
	resolved, err := schema.Resolve(nil) // with no loader, it fetches nothing
	return err == nil && resolved.Validate(value) != nil
}
