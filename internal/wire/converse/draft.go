package converse

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

type (
	object = rawjson.Object
	list   = rawjson.List
	fields = rawjson.Fields
)

// A draft starts as Bedrock would send it.
type draft struct {
	wire.Draft
	blocks []draftBlock
	// reshapes change the blocks before they are spelled, once the faults have settled what the model says.
	reshapes []func(*draft)
	// cacheRead and cacheWritten are the parts of the input tokens that the cache accounts for.
	cacheRead, cacheWritten int
}

// A draftBlock is one block of a reply, in the spelling of each mode.
type draftBlock struct {
	whole *object
	// start is nil for text and reasoning, which have no start event.
	start  *object
	deltas list
}

// is reports whether the block has the given key.
func (b draftBlock) is(kind string) bool { return b.whole.Get(kind) != nil }

// Spell implements [wire.API].
func (API) Spell(request *wire.Request, cue wire.Cue) wire.Reply {
	d := &draft{Draft: wire.NewDraft(request, cue)}
	d.Heading, d.Said.Calls = heading, slices.Clone(cue.Said.Calls)
	d.Header.Set("X-Amzn-Requestid", requestID(request, cue.Number))
	broken, refused := invalid(request)
	if !refused {
		broken, refused = table.Broken(request, cue.Demands)
	}
	if refused {
		d.Reject(broken, `{"message":%s}`)
	} else {
		table.Apply(d, cue, d.Stream, d.spell)
	}
	reply := d.Reply()
	if reply.Header.Get("Content-Type") == "text/html" {
		reply.Header.Del(errorHeader) // the page is a proxy's
	}
	return reply
}

// requestID differs for each reply of a conversation, and of each agent in it: frameworks keep messages by this id.
func requestID(request *wire.Request, number int) string {
	return uuid.NewSHA1(uuid.NewSHA1(uuid.Nil, request.Body), []byte(strconv.Itoa(number))).String()
}

func (d *draft) spell() {
	reason := cmp.Or(stopReasons[d.Said.Finish], d.Said.Finish)
	stopWith(&d.Said, reason)
	if d.Said.Text != "" {
		d.blocks = append(d.blocks, d.textBlock(d.Said.Text))
	}
	for i, call := range d.Said.Calls {
		d.blocks = append(d.blocks, d.callBlock(call.ID, call.Name, d.input(i)))
	}
	for _, reshape := range d.reshapes {
		reshape(d)
	}
	if d.Stream {
		d.spellStream(reason)
		return
	}
	content := list{}
	for _, b := range d.blocks {
		content = append(content, b.whole)
	}
	d.Finish = &object{
		metrics, {"output", &object{{"message", &object{{"content", content}, {"role", "assistant"}}}}},
		{"stopReason", reason}, {"usage", d.usage()},
	}
	d.Events = list{d.Finish}
}

var metrics = rawjson.Field{"metrics", json.RawMessage(`{"latencyMs":1}`)}

func (d *draft) textBlock(text string) draftBlock {
	return draftBlock{whole: &object{{"text", text}}, deltas: d.deltas("", "text", text)}
}

func (d *draft) callBlock(id, name, input string) draftBlock {
	return draftBlock{
		whole:  &object{{"toolUse", &object{{"input", asObject(input)}, {"name", name}, {"toolUseId", id}}}},
		start:  &object{{"toolUse", &object{{"name", name}, {"toolUseId", id}}}},
		deltas: d.deltas("toolUse", "input", input),
	}
}

// deltas returns the pieces of a text, each under key, and that under kind unless it is "". A JSON reply needs none.
func (d *draft) deltas(kind, key, text string) (deltas list) {
	if !d.Stream {
		return nil
	}
	for _, piece := range d.Delivery.Pieces(text) {
		deltas = append(deltas, delta(kind, key, piece))
	}
	return deltas
}

func delta(kind, key string, value any) *object {
	if kind == "" {
		return &object{{key, value}}
	}
	return &object{{kind, &object{{key, value}}}}
}

// input returns what the block of call i holds, and keeps the call's arguments true to that.
func (d *draft) input(i int) string {
	call := &d.Said.Calls[i]
	if d.Stream {
		return call.Arguments
	}
	if closed := call.Arguments + "}"; d.KeepValues && rawjson.IsObject(closed) {
		call.Arguments = closed // without its values, it would be another call
	}
	input := string(asObject(call.Arguments))
	if call.Arguments = input; wire.CutShort(d.Said) && i == len(d.Said.Calls)-1 {
		call.Arguments = unclosed(input)
	}
	return input
}

// asObject returns arguments on one line. Of those that were cut, nothing is left.
func asObject(arguments string) json.RawMessage {
	var compact bytes.Buffer
	if !rawjson.IsObject(arguments) || json.Compact(&compact, []byte(arguments)) != nil {
		return json.RawMessage("{}")
	}
	return compact.Bytes()
}

func (d *draft) usage() *object {
	var usage object
	if d.cacheRead+d.cacheWritten > 0 {
		usage = object{
			{"cacheReadInputTokenCount", d.cacheRead}, {"cacheReadInputTokens", d.cacheRead},
			{"cacheWriteInputTokenCount", d.cacheWritten}, {"cacheWriteInputTokens", d.cacheWritten},
		}
	}
	input, output := d.Said.Usage.Input, d.Said.Usage.Output
	return new(append(usage, object{
		{"inputTokens", input - d.cacheRead - d.cacheWritten}, {"outputTokens", output},
		{"serverToolUsage", &object{}}, {"totalTokens", input + output},
	}...))
}

// reshape returns the Plan of a dialect that changes the blocks.
func reshape(change func(*draft)) func(*draft) {
	return func(d *draft) { d.reshapes = append(d.reshapes, change) }
}

// firstBlock returns the place of the first block of one of the kinds, or the place after the last block.
func (d *draft) firstBlock(kinds ...string) int {
	if at := slices.IndexFunc(d.blocks, func(b draftBlock) bool { return slices.ContainsFunc(kinds, b.is) }); at >= 0 {
		return at
	}
	return len(d.blocks)
}
