package logged

import (
	"slices"
	"strconv"
	"strings"
)

// wrappers are the steps in a flattened name that say only what sort of thing follows.
var wrappers = []string{"message", "message_content", "tool_call", "tool"}

// Unflatten puts together the list that a tracer spread over attributes such as PREFIX.0.role.
// It returns nil if there is none, and reports whether an entry is missing at any depth.
func Unflatten(attributes map[string]any, prefix string) (list any, hasHoles bool) {
	root := map[string]any{}
	for name, value := range attributes {
		if rest, ok := strings.CutPrefix(name, prefix+"."); ok && rest != "" && rest[0] >= '0' && rest[0] <= '9' {
			put(root, slices.DeleteFunc(strings.Split(rest, "."), func(step string) bool {
				return slices.Contains(wrappers, step)
			}), value)
		}
	}
	if len(root) == 0 {
		return nil, false
	}
	list = withLists(root, &hasHoles)
	return list, hasHoles
}

func put(into map[string]any, path []string, value any) {
	for _, step := range path[:len(path)-1] {
		if objectOf(into[step]) == nil {
			into[step] = map[string]any{}
		}
		into = objectOf(into[step])
	}
	if last := path[len(path)-1]; objectOf(into[last]) == nil {
		into[last] = value
	}
}

// withLists makes a list of each object whose keys are all numbers.
func withLists(value any, hasHoles *bool) any {
	object := objectOf(value)
	var indexes []int
	for key, inner := range object {
		object[key] = withLists(inner, hasHoles)
		if index, err := strconv.Atoi(key); err == nil {
			indexes = append(indexes, index)
		}
	}
	if len(indexes) == 0 || len(indexes) < len(object) {
		return value
	}
	slices.Sort(indexes)
	// Some tracers keep the first place for a system prompt or for reasoning, and leave it empty.
	*hasHoles = *hasHoles || indexes[0] > 1 || indexes[len(indexes)-1]-indexes[0] >= len(indexes)
	list := make([]any, len(indexes))
	for i, index := range indexes {
		list[i] = object[strconv.Itoa(index)]
	}
	return list
}

// FromEvent returns the message that an event of OpenTelemetry's older conventions stands for.
// The event's name gives the role, and its body the rest.
func FromEvent(role string, body map[string]any) map[string]any {
	message := map[string]any{"role": role}
	if inner := objectOf(Decoded(body["message"])); isMessage(inner) {
		message["finish_reason"], body = body["finish_reason"], inner
	} else if body["message"] != nil {
		message["content"] = body["message"]
	}
	for key, value := range body {
		message[key] = value
	}
	if role == "tool" && message["tool_call_id"] == nil {
		message["tool_call_id"] = body["id"]
	}
	return message
}

// WithCalls returns the message of a reply whose text and calls were logged apart.
func WithCalls(text, calls any) any {
	if text == nil && calls == nil {
		return nil
	}
	return map[string]any{"role": "assistant", "content": text, "tool_calls": calls}
}

// ContentOf returns the content of a message that [FromEvent] has made.
func ContentOf(message any) any { return objectOf(message)["content"] }
