package messages

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/relay/relay/spec"
)

const (
	maxReplyBytes = 64 << 20
	maxErrorBytes = 64 << 10
	maxCalls      = 1024
)

// A replyBody is a JSON reply, or the message that opens a stream, which may be whole too.
type replyBody struct {
	ID         string          `json:"id"`
	Content    []fields        `json:"content"`
	StopReason string          `json:"stop_reason"`
	Usage      json.RawMessage `json:"usage"` // bridge
}

// A reply is what the model has said so far.
type reply struct {
	id, stopReason string
	// calls holds those of the blocks that are ours to run. The provider's own tools have other types.
	blocks, calls []*block
	byIndex       map[int]*block
	show          func(string)
	usage         usage // bridge
}

func (r *reply) readJSON(body io.ReadCloser) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	var whole replyBody
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &whole); err != nil {
		return fmt.Errorf("%w: %.2000s", err, data)
	}
	if whole.Content == nil && whole.StopReason == "" {
		return fmt.Errorf("it is no message: %.2000s", bytes.TrimSpace(data))
	}
	return r.start(whole)
}

func (r *reply) start(body replyBody) error {
	r.id, r.stopReason, r.byIndex = body.ID, body.StopReason, map[int]*block{}
	r.usage.update(body.Usage) // bridge
	for index, content := range body.Content {
		if err := r.addBlock(index, &block{fields: content}); err != nil {
			return err
		}
	}
	return nil
}

// addBlock starts a new block, also at an index that is in use.
func (r *reply) addBlock(index int, b *block) error {
	if r.byIndex == nil {
		r.byIndex = map[int]*block{}
	}
	r.blocks, r.byIndex[index] = append(r.blocks, b), b
	if b.field("type") == "tool_use" {
		r.calls = append(r.calls, b)
	}
	if len(r.calls) > maxCalls {
		return fmt.Errorf("it asks for more than %d calls", maxCalls)
	}
	return nil
}

func (r *reply) text() string {
	var text strings.Builder
	for _, b := range r.blocks {
		text.WriteString(b.text())
	}
	return text.String()
}

// echo returns the blocks in their order, also those of types that this loop does not know.
func (r *reply) echo() []any {
	content := []any{}
	blank := "" // A blank text gets the next request rejected, so it joins the text after it.
	for _, b := range r.blocks {
		text := b.text()
		if strings.TrimSpace(text) == "" {
			blank += text
		} else {
			content, blank = append(content, b.echoText(blank+text)), ""
		}
		if b.field("type") != "text" {
			content = append(content, b.echo())
		}
	}
	return content
}

func (r *reply) tasks() (tasks []*task) {
	for _, call := range r.calls {
		input, ok := call.input()
		tasks = append(tasks, &task{Call: spec.Call{ID: call.field("id"), Name: call.field("name"), Arguments: input}, Broken: !ok})
	}
	return tasks
}
