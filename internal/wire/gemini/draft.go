package gemini

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A draft starts as Google would send it from a model that does not think: no ids, no signatures, STOP after calls,
// and in a stream a chunk for each call and the usage in every chunk.
type draft struct {
	wire.Draft
	request *wire.Request
	id      string

	// parts is the reply's content. Reshapes change it, once the faults have settled what the model says.
	parts    list
	reshapes []func(*draft)
	// reason and remark are the finishReason, if not the usual one, and the finishMessage.
	reason, remark string

	// The dialects' switches.
	withIDs, callsTogether, emptyTextLast bool
	// thoughtTokens is a part of the output tokens, and cachedTokens of the input tokens.
	thoughtTokens, cachedTokens int

	// breaks says that a stream will not get to its finish reason.
	// Unfinished is the tool whose call the model was making when it was stopped.
	breaks     bool
	unfinished string
	// cutInCall ends the body inside that call's chunk. Tail follows the last event, bare.
	cutInCall bool
	tail      string
}

// Spell implements [wire.API].
func (API) Spell(request *wire.Request, cue wire.Cue) wire.Reply {
	d := &draft{Draft: wire.NewDraft(request, cue), request: request, id: replyID(request, cue.Number)}
	d.EndLinesWith("\r\n")
	d.Said.Calls = slices.Clone(cue.Said.Calls)
	broken, refused := invalid(request)
	if !refused {
		broken, refused = table.Broken(request, cue.Demands)
	}
	if refused {
		d.Reject(broken, errorBody(http.StatusBadRequest, "%s"))
	} else {
		table.Apply(d, cue, d.Stream, d.spell)
	}
	return d.deliver()
}

// replyID differs between the replies of a conversation, and is the same each time that it is played.
func replyID(request *wire.Request, number int) string {
	sum := sha256.Sum256(fmt.Append(nil, number, len(request.Items)))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}

func (d *draft) spell() {
	// A call comes whole or not at all.
	d.Said.Calls = slices.DeleteFunc(d.Said.Calls, func(call spec.Call) bool {
		if rawjson.IsObject(call.Arguments) {
			return false
		}
		d.unfinished = call.Name
		return true
	})
	if len(d.Said.Calls) == 0 {
		d.Said.Calls = nil
	}
	if d.Said.Text != "" {
		d.parts = list{{{"text", d.Said.Text}}}
	}
	for i := range d.Said.Calls {
		d.parts = append(d.parts, d.callPart(&d.Said.Calls[i]))
	}
	d.reason = cmp.Or(d.reason, reasons[d.Said.Finish], d.Said.Finish)
	for _, reshape := range d.reshapes {
		reshape(d)
	}
	if d.reason == stop && len(d.Said.Calls) > 0 && !d.emptyTextLast {
		d.remark = "Model generated function call(s)."
	}
	finishWith(&d.Said, d.reason)
	groups := []list{d.parts}
	if d.Stream {
		groups = d.chunked()
	}
	for i, parts := range groups {
		d.Events = append(d.Events, d.chunk(parts, i+1, len(groups)))
	}
	d.Finish = d.Events[len(d.Events)-1]
}

func (d *draft) callPart(call *spec.Call) *object {
	var args bytes.Buffer
	_ = json.Compact(&args, []byte(call.Arguments)) // it is an object
	call.Arguments = args.String()
	function := &object{{"name", call.Name}, {"args", json.RawMessage(call.Arguments)}}
	if d.withIDs {
		function.Set("id", call.ID)
	} else {
		call.ID = ""
	}
	return &object{{"functionCall", function}}
}

func isCall(p *object) bool { return p.Get("functionCall") != nil }

// chunked returns the parts of each chunk of a stream. The last chunk has the finish reason.
func (d *draft) chunked() (groups []list) {
	for i, p := range d.parts {
		switch text, _ := p.Get("text").(string); {
		case text != "":
			for _, piece := range d.Delivery.Pieces(text) {
				one := slices.Clone(*p)
				one.Set("text", piece)
				groups = append(groups, list{&one})
			}
		case isCall(p) && d.callsTogether && i > 0 && isCall(d.parts[i-1]):
			groups[len(groups)-1] = append(groups[len(groups)-1], p)
		default:
			groups = append(groups, list{p})
		}
	}
	if d.cutInCall = d.cutInCall && d.unfinished != ""; d.cutInCall {
		groups = append(groups, list{{{"functionCall", &object{{"name", d.unfinished}}}}})
	}
	// A filter's verdict comes after the text that it stops.
	if len(groups) == 0 || d.breaks || d.Said.Finish == wire.FinishFiltered {
		groups = append(groups, nil)
	}
	return groups
}

// chunk returns the nth of a reply's chunks, counted from 1. A reply that is not streamed is its own only chunk.
func (d *draft) chunk(parts list, n, of int) *object {
	candidate := &object{}
	if len(parts) > 0 {
		candidate.Set("content", &object{{"parts", parts}, {"role", "model"}})
	} else if d.reason == stop || d.reason == maxTokens {
		candidate.Set("content", &object{{"role", "model"}})
	}
	if n == of {
		candidate.Set("finishReason", d.reason)
	}
	if candidate.Set("index", 0); n == of && d.remark != "" {
		candidate.Set("finishMessage", d.remark)
	}
	return &object{
		{"candidates", list{candidate}}, {"usageMetadata", d.usage(d.Said.Usage.Input, n, of)},
		{"modelVersion", d.Model}, {"responseId", d.id},
	}
}

// usage returns the running totals at the nth chunk. A count of 0 is left out.
func (d *draft) usage(input, n, of int) *object {
	written := (d.Said.Usage.Output - d.thoughtTokens) * n / of
	counts := slices.DeleteFunc(object{
		{"promptTokenCount", input}, {"candidatesTokenCount", written},
		{"totalTokenCount", input + written + d.thoughtTokens}, {"cachedContentTokenCount", d.cachedTokens},
		{"promptTokensDetails", list{{{"modality", "TEXT"}, {"tokenCount", input}}}},
		{"thoughtsTokenCount", d.thoughtTokens},
	}, func(f rawjson.Field) bool { count, ok := f.Value.(int); return ok && count == 0 })
	return &counts
}

// reshape returns the Plan of a dialect that changes the parts.
func reshape(change func(*draft)) func(*draft) {
	return func(d *draft) { d.reshapes = append(d.reshapes, change) }
}
