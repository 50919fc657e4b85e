package responses

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/relay/relay/spec"
)

const (
	maxReplyBytes = 64 << 20
	maxErrorBytes = 64 << 10
	maxOutputs    = 2048
)

// An item keeps every field that it came with: providers demand their own back.
type item map[string]any

func (i item) get(key string) string {
	value, _ := i[key].(string)
	return value
}

// text returns a call's arguments, or the words of a message. A refusal counts as words.
func (i item) text() string {
	if arguments, ok := i["arguments"].(map[string]any); ok { // It should be a string.
		text, _ := json.Marshal(arguments)
		return string(text)
	}
	var text strings.Builder
	parts, _ := i["content"].([]any)
	for _, part := range parts {
		fields, _ := part.(map[string]any)
		text.WriteString(item(fields).get("text") + item(fields).get("refusal"))
	}
	return cmp.Or(i.get("arguments"), i.get("content"), text.String())
}

type response struct {
	Status     string `json:"status"`
	Error      any    `json:"error"`
	Output     []item `json:"output"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details"`
	Usage *usage `json:"usage"` // bridge
}

// An output is an item of the reply, as far as it has come.
type output struct {
	item
	index  *int
	deltas strings.Builder
	// listed says that the response's own output holds it.
	done, listed, broken bool
}

// A reply is what the model has said so far. It is whole once last is set.
type reply struct {
	outputs, calls []*output
	last           *response
	show           func(string)
	shown          strings.Builder
}

// decode keeps every digit of a number, since items are sent back.
func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%w: %.2000s", err, data)
	}
	return nil
}

func (r *reply) readJSON(body io.ReadCloser) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	var whole response
	if err := decode(bytes.TrimPrefix(data, []byte("\uFEFF")), &whole); err != nil {
		return err
	}
	if whole.Output == nil && whole.Error == nil {
		return fmt.Errorf("it has no output: %.2000s", data)
	}
	return r.end(&whole)
}

// end takes the response as it ended. Its output may lack what was streamed, or hold what was not.
func (r *reply) end(last *response) error {
	if last.Error != nil {
		return fmt.Errorf("the provider failed: %.2000s", fmt.Sprint(last.Error))
	}
	if len(last.Output) > maxOutputs {
		return fmt.Errorf("it has more than %d items", maxOutputs)
	}
	r.last, last.Status = last, cmp.Or(last.Status, "completed")
	next := 0
	for _, final := range last.Output {
		// The ids may all have changed, so with none to go by it is the first of its type and name.
		alike := func(o *output) bool {
			return !o.listed && o.get("type") == final.get("type") && (o.get("name") == "" || o.get("name") == final.get("name"))
		}
		at := slices.IndexFunc(r.outputs, func(o *output) bool { return alike(o) && o.isNamed(final.get("id"), final.get("call_id")) })
		if at < 0 {
			at = slices.IndexFunc(r.outputs, alike)
		}
		if at < 0 {
			at, r.outputs = next, slices.Insert(r.outputs, next, &output{})
		}
		o := r.outputs[at]
		if !o.done || o.text() == "" {
			o.item = final
		}
		o.listed, next = true, at+1
	}
	return nil
}

func (o *output) isNamed(ids ...string) bool {
	return slices.ContainsFunc(ids, func(id string) bool { return id != "" && (id == o.get("id") || id == o.get("call_id")) })
}

// settle fills each item's gaps from its deltas, and gives each call an id of its own.
// It never repairs arguments: a repaired value would parse, and be wrong.
func (r *reply) settle(position int) {
	used := map[string]bool{"": true}
	for i, o := range r.outputs {
		text := cmp.Or(o.text(), o.deltas.String())
		switch o.get("type") {
		case "message":
			if text != o.text() {
				o.item = item{"type": "message", "role": "assistant", "content": text}
			}
		case "function_call":
			if text = strings.TrimSpace(text); text == "" || text == "null" {
				text = "{}"
			}
			if o.broken = text[0] != '{' || !json.Valid([]byte(text)); o.broken {
				text = "{}" // Invalid JSON in the history gets the next request rejected.
			}
			if used[o.get("call_id")] {
				o.item["call_id"] = fmt.Sprintf("call_own%dn%d", position, i)
			}
			o.item["arguments"], used[o.get("call_id")], r.calls = text, true, append(r.calls, o)
		}
	}
}

// text returns what the model said, without the commentary that leads up to an answer.
func (r *reply) text() string {
	var commentary, answer strings.Builder
	for _, o := range r.outputs {
		if o.get("phase") == "commentary" {
			commentary.WriteString(o.text())
		} else if o.get("type") == "message" {
			answer.WriteString(o.text())
		}
	}
	return cmp.Or(answer.String(), commentary.String())
}

func (r *reply) tasks() (tasks []*task) {
	for _, call := range r.calls {
		tasks = append(tasks, &task{Call: spec.Call{ID: call.get("call_id"), Name: call.get("name"), Arguments: call.get("arguments")}, Broken: call.broken})
	}
	return tasks
}
