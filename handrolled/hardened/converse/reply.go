package converse

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/relay/relay/spec"
)

const (
	maxReplyBytes = 64 << 20
	maxErrorBytes = 64 << 10
	maxCalls      = 1024
)

// A reply is what the model has said so far.
type reply struct {
	stopReason string
	// calls holds those of the blocks that are ours to run.
	blocks, calls []*block
	// open holds a stream's blocks by their index, until they stop.
	open  map[int]*block
	show  func(string)
	usage *usage // bridge
}

func (r *reply) readJSON(body io.Reader) error {
	data, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	var whole struct {
		Output struct {
			Message struct{ Content []*block }
		}
		StopReason string
		Usage      *usage // bridge
	}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &whole); err != nil {
		return fmt.Errorf("%w: %.2000s", err, data)
	}
	if whole.Output.Message.Content == nil && whole.StopReason == "" {
		return fmt.Errorf("it is no message: %.2000s", bytes.TrimSpace(data))
	}
	r.stopReason = whole.StopReason
	r.usage = whole.Usage // bridge
	for _, b := range whole.Output.Message.Content {
		if err := r.addBlock(b); err != nil {
			return err
		}
	}
	return nil
}

func (r *reply) addBlock(b *block) error {
	if b == nil {
		return errors.New("it has a block that is null")
	}
	r.blocks = append(r.blocks, b)
	if b.use != nil && b.use.Type != "server_tool_use" { // The provider has run such a tool itself.
		r.calls = append(r.calls, b)
	}
	if len(r.calls) > maxCalls {
		return fmt.Errorf("it asks for more than %d calls", maxCalls)
	}
	return nil
}

var validID = regexp.MustCompile(`^[\w.:-]{1,64}$`)

// settleIDs gives each call an id that the API will take back.
func (r *reply) settleIDs(position int) {
	used := map[string]bool{}
	for i, call := range r.calls {
		if !validID.MatchString(call.use.ID) || used[call.use.ID] {
			call.use.ID = fmt.Sprintf("tooluse_%d_%d", position, i)
		}
		used[call.use.ID] = true
	}
}

// check returns an error unless the reply is a whole answer, or has calls that may run.
// It lists the good reasons, since the API keeps gaining bad ones.
func (r *reply) check() error {
	switch r.stopReason {
	case "end_turn", "tool_use", "stop_sequence", "":
	case "guardrail_intervened":
		return fmt.Errorf("the reply was cut short: stop reason %s: %.2000s", r.stopReason, r.text())
	default:
		return fmt.Errorf("the reply was cut short: stop reason %s", r.stopReason)
	}
	switch {
	case len(r.calls) > 0:
	case r.stopReason == "tool_use":
		return errors.New("the model stopped to use a tool, but the reply has no call")
	case strings.TrimSpace(r.text()) == "":
		return fmt.Errorf("the model gave no answer (stop reason %q)", r.stopReason)
	}
	return nil
}

func (r *reply) text() string {
	var text strings.Builder
	for _, b := range r.blocks {
		text.Write(b.text)
	}
	return text.String()
}

// echo returns the blocks in their order.
func (r *reply) echo() (content []any) {
	blank := "" // A blank text gets the next request rejected, so it joins the text after it.
	for _, b := range r.blocks {
		if other := b.echo(); other != nil {
			content = append(content, other)
		}
		if text := string(b.text); strings.TrimSpace(text) == "" {
			blank += text
		} else {
			content, blank = append(content, object{"text": blank + text}), ""
		}
	}
	return content
}

func (r *reply) tasks() (tasks []*task) {
	for _, call := range r.calls {
		input, ok := call.arguments()
		tasks = append(tasks, &task{Call: spec.Call{ID: call.use.ID, Name: call.use.Name, Arguments: input}, Broken: !ok})
	}
	return tasks
}
