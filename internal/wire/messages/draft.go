package messages

import (
	"bytes"
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

type (
	object = rawjson.Object
	list   = rawjson.List
	fields = rawjson.Fields
)

// A draft starts as Anthropic would send it. It remembers where things stand, for dialects to find them.
type draft struct {
	wire.Draft
	id string
	// blocks is the reply's content. In a stream, an input is the text that its deltas hold.
	blocks list
	// reshapes change the blocks before they are spelled, once the faults have settled what the model says.
	reshapes []func(*draft)
	// inputInStart sends each whole input with the start of its block.
	inputInStart bool
	// cacheRead and cacheWritten are the parts of the input tokens that the cache accounts for.
	cacheRead, cacheWritten int
	stopReason              string

	// message is the reply, or what opens its stream. The usages are those of a stream's two ends.
	message, openingUsage, closingUsage *object
	// spans holds the events of each block in a stream.
	spans []span
}

type span struct {
	start, stop *object
	deltas      list
}

// Spell implements [wire.API].
func (API) Spell(request *wire.Request, cue wire.Cue) wire.Reply {
	d := &draft{Draft: wire.NewDraft(request, cue), id: replyID(request, cue.Number)}
	d.Named, d.Said.Calls = true, slices.Clone(cue.Said.Calls)
	broken, refused := invalid(request)
	if !refused {
		broken, refused = table.Broken(request, cue.Demands)
	}
	if refused {
		d.Reject(broken, errorBody("invalid_request_error", "%s"))
	} else {
		table.Apply(d, cue, d.Stream, d.spell)
	}
	// The SDKs obey this before the status. Anthropic's other errors have not been seen with it.
	switch {
	case d.Status == http.StatusBadRequest, d.Status == http.StatusUnauthorized:
		d.Header.Set(wire.ShouldRetryHeader, "false")
	case d.Status == http.StatusTooManyRequests && wire.RetryAfterMS(d.Header) > 0:
		d.Header.Set(wire.ShouldRetryHeader, "true")
	}
	return d.Reply()
}

func (d *draft) spell() {
	d.stopReason = cmp.Or(stopReasons[d.Said.Finish], d.Said.Finish)
	stopWith(&d.Said, d.stopReason)
	if d.Said.Text != "" {
		d.blocks = list{textBlock(d.Said.Text)}
	}
	for i, call := range d.Said.Calls {
		d.blocks = append(d.blocks, &object{
			{"type", "tool_use"}, {"id", call.ID}, {"name", call.Name}, {"input", d.input(i)}, direct,
		})
	}
	for _, reshape := range d.reshapes {
		reshape(d)
	}
	d.message = &object{
		{"id", d.id}, {"type", "message"}, {"role", "assistant"}, {"model", d.Model}, {"content", list{}},
		{"stop_reason", nil}, {"stop_sequence", nil}, {"stop_details", nil}, {"container", nil}, {"diagnostics", nil},
		{"usage", nil},
	}
	if d.Stream {
		d.spellStream()
	} else {
		d.fillMessage()
		d.Events, d.Finish = list{d.message}, d.message
	}
}

// direct says that the model made a call itself, and not from code that it wrote.
var direct = rawjson.Field{"caller", json.RawMessage(`{"type":"direct"}`)}

func textBlock(text string) *object {
	return &object{{"type", "text"}, {"text", text}, {"citations", nil}}
}

// input returns what the block of call i holds, and keeps the call's arguments true to that.
func (d *draft) input(i int) string {
	call := &d.Said.Calls[i]
	stopped := wire.CutShort(d.Said) && i == len(d.Said.Calls)-1
	if d.Stream {
		if call.Arguments != "{}" {
			return call.Arguments
		} else if stopped {
			call.Arguments = ""
		}
		return "" // Anthropic sends no JSON for a call without arguments.
	}
	if closed := call.Arguments + "}"; d.KeepValues && rawjson.IsObject(closed) {
		call.Arguments = closed // without its last member, it would be another call
	}
	input := wholeMembers(call.Arguments)
	if call.Arguments = input; stopped {
		call.Arguments = unclosed(input)
	}
	return input
}

// wholeMembers returns an object on one line.
// Of one that was cut it keeps the members before the cut, as Anthropic does.
func wholeMembers(arguments string) string {
	if !rawjson.IsObject(arguments) {
		whole := "{"
		decoder := json.NewDecoder(strings.NewReader(arguments))
		if first, _ := decoder.Token(); first == json.Delim('{') {
			for {
				if _, err := decoder.Token(); err != nil || decoder.Decode(new(json.RawMessage)) != nil ||
					!decoder.More() {
					break
				}
				whole = arguments[:decoder.InputOffset()]
			}
		}
		arguments = whole + "}"
	}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(arguments)) != nil {
		return "{}"
	}
	return compact.String()
}

// fillMessage puts the whole reply into the message.
func (d *draft) fillMessage() {
	for _, b := range d.blocks {
		if input, ok := b.Get("input").(string); ok {
			b.Set("input", json.RawMessage(wholeMembers(input)))
		}
	}
	d.message.Set("content", d.blocks)
	d.message.Set("stop_reason", d.stopReason)
	d.message.Set("stop_details", d.stopDetails())
	d.message.Set("usage", d.messageUsage(d.Said.Usage.Output))
}

func (d *draft) stopDetails() any {
	if d.stopReason != "refusal" {
		return nil
	}
	return &object{{"type", "refusal"}, {"category", nil}, {"explanation", nil}}
}

// counts is the usage as a message_delta has it.
func (d *draft) counts(output int) *object {
	return &object{
		{"input_tokens", d.Said.Usage.Input - d.cacheRead - d.cacheWritten},
		{"cache_creation_input_tokens", d.cacheWritten}, {"cache_read_input_tokens", d.cacheRead},
		{"output_tokens", output}, {"output_tokens_details", nil}, {"server_tool_use", nil},
	}
}

func (d *draft) messageUsage(output int) *object {
	return new(append(*d.counts(output), object{
		{"cache_creation", &object{{"ephemeral_5m_input_tokens", d.cacheWritten}, {"ephemeral_1h_input_tokens", 0}}},
		{"service_tier", "standard"}, {"inference_geo", nil}, {"speed", nil},
	}...))
}

// reshape returns the Plan of a dialect that changes the blocks.
func reshape(change func(*draft)) func(*draft) {
	return func(d *draft) { d.reshapes = append(d.reshapes, change) }
}

// firstBlock returns the place of the first block of one of the types, or the place after the last block.
func (d *draft) firstBlock(types ...string) int {
	if at := slices.IndexFunc(d.blocks, func(b *object) bool { return slices.Contains(types, typeOf(b)) }); at >= 0 {
		return at
	}
	return len(d.blocks)
}

func typeOf(o *object) string { kind, _ := o.Get("type").(string); return kind }
