package converse

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

type event struct {
	ContentBlockIndex int
	Start             *block
	Delta             delta
	StopReason        string
	Usage             *usage // bridge
}

// An exception is a failure that came as a frame, after a good status.
type exception struct{ name, message string }

func (e *exception) Error() string {
	return fmt.Sprintf("the provider failed: %s: %.2000s", e.name, e.message)
}

// readStream reads frames to the end, since the usage follows messageStop. Without that event, the reply was cut.
func (r *reply) readStream(body io.Reader) error {
	frames := bufio.NewReader(body)
	if first, _ := frames.Peek(1); bytes.ContainsAny(first, "{ \r\n") { // No frame is so long as to start like JSON.
		err := r.readJSON(frames)
		r.show(r.text())
		return err
	}
	r.open = map[int]*block{}
	for {
		headers, payload, err := readFrame(frames)
		switch {
		case errors.Is(err, io.EOF) && r.stopReason != "":
			return nil
		case errors.Is(err, io.EOF):
			return errors.New("the stream ended with no stop reason")
		case err != nil:
			return err
		case headers[":message-type"] != "event":
			return &exception{cmp.Or(headers[":exception-type"], headers[":error-code"]), headers[":error-message"] + string(payload)}
		}
		if err := r.addEvent(headers[":event-type"], payload); err != nil {
			return err
		}
	}
}

func (r *reply) addEvent(name string, payload []byte) error {
	var next event
	if err := json.Unmarshal(payload, &next); err != nil {
		return fmt.Errorf("%w: %.2000s", err, payload)
	}
	index := next.ContentBlockIndex
	switch name {
	case "messageStart":
		if r.blocks != nil {
			return errors.New("a second message started in the middle of the first")
		}
	case "contentBlockStart":
		r.open[index] = cmp.Or(next.Start, &block{})
		return r.addBlock(r.open[index])
	case "contentBlockDelta":
		b := r.open[index]
		if b == nil { // Text and reasoning have no start.
			b = &block{}
			r.blocks, r.open[index] = append(r.blocks, b), b
		}
		if next.Delta.ToolUse != nil && b.use == nil || next.Delta.ToolResult != nil && b.result == nil {
			return fmt.Errorf("block %d never started", index)
		}
		b.add(next.Delta)
		r.show(next.Delta.Text)
	case "contentBlockStop":
		delete(r.open, index)
	case "messageStop":
		r.stopReason = next.StopReason
	case "metadata": // bridge
		r.usage = next.Usage // bridge
	}
	return nil
}
