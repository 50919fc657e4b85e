package wire

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
)

// A Delivery varies what must not matter to a reader.
type Delivery struct {
	// Piece is how many characters of text or arguments a chunk holds; 0 means 8.
	Piece int `yaml:"piece,omitempty"`
	// Bytes cuts the body into writes of this size, wherever that falls.
	Bytes int `yaml:"bytes,omitempty"`
	// KeyOrder, unless 0, seeds a shuffle of every object's keys.
	KeyOrder int `yaml:"key_order,omitempty"`
	// ASCII writes every other character as a \u escape.
	ASCII bool `yaml:"ascii,omitempty"`
}

// PieceSize is Piece, or its default.
func (d Delivery) PieceSize() int { return cmp.Or(d.Piece, 8) }

// Pieces cuts text into the chunks of a stream.
func (d Delivery) Pieces(text string) []string {
	size := d.PieceSize()
	pieces := make([]string, 0, len(text)/max(size, 1)+1)
	start, count := 0, 0
	for i := range text {
		if count == size {
			pieces, start, count = append(pieces, text[start:i]), i, 0
		}
		count++
	}
	if start < len(text) {
		pieces = append(pieces, text[start:])
	}
	return pieces
}

// A Draft is a reply being made. An API fills in its events; dialects and faults then edit it.
type Draft struct {
	// Cue.Said is kept true to what the draft, as edited, means.
	Cue
	Stream bool
	info   Info

	// Events holds the events of a stream, or the one object of a JSON reply.
	Events []*rawjson.Object
	// Finish is the event that says why the model stopped.
	Finish *rawjson.Object
	// Closing is the data of a last event that is not JSON, if the API has one.
	Closing string
	// Named gives each event a line with its name, which is its "type".
	Named bool
	// Heading, if set, splits an event into the line that stands before its data, and that data.
	Heading func(event rawjson.Object) (line string, data rawjson.Object)
	// Rewrite, if set, changes the bytes of a reply that is no error, which then go out in one write.
	Rewrite func(body []byte) []byte

	Status int
	Header http.Header
	// raw, if set, is sent instead of the events.
	raw *string

	lead, prefix, eol, between, trailer string
	multiline                           bool
	// splitAt says whether a write ends before byte i of the body.
	splitAt func(body []byte, i int) bool
	end     Break
}

// NewDraft returns an empty draft with the usual status, headers and framing.
func NewDraft(request *Request, cue Cue) Draft {
	d := Draft{
		Cue: cue, Stream: request.Stream, info: request.API.Info(), Status: http.StatusOK, prefix: "data: ", eol: "\n",
	}
	d.Header = http.Header{"Content-Type": {"application/json"}}
	if d.Stream {
		d.Header.Set("Content-Type", d.info.StreamType())
	}
	return d
}

// EndLinesWith sets what ends each line of a stream.
func (d *Draft) EndLinesWith(eol string) { d.eol = eol }

// Fail replaces the whole reply with an error. In body, MARKER stands for the cue's marker.
func (d *Draft) Fail(status int, body string) {
	body = strings.ReplaceAll(body, "MARKER", d.Marker)
	d.Status, d.raw, d.lead = status, &body, ""
	d.Header.Set("Content-Type", "application/json")
	d.Said = record.Said{Failure: &record.Failure{
		Kind: record.Errored, Message: fmt.Sprintf("HTTP %d: %s", status, body), Signs: []string{d.Marker},
	}}
}

// BreakOff drops the end of the reply: a stream's from its Finish on, a JSON body's second half.
// Last, unless empty, is an event that a stream sends instead.
func (d *Draft) BreakOff(failure *record.Failure, last string) {
	if !d.Stream && d.raw == nil {
		body := rawjson.Encoder{}.Object(nil, *d.Events[0])
		sent := len(body) / 2
		if d.KeepsCalls() {
			sent = len(body) - 1
		}
		d.raw = new(string(body[:sent]))
		d.SayNothing()
	} else if finish := slices.Index(d.Events, d.Finish); finish >= 0 {
		d.Events = d.Events[:finish]
	}
	if last != "" {
		d.trailer = strings.ReplaceAll(last+"\n\n", "\n", d.eol)
	}
	d.Closing, d.Said.Finish, d.Said.Failure = "", "", failure
}

// KeepsCalls reports whether the reply has calls whose values must all arrive whole.
func (d *Draft) KeepsCalls() bool { return d.KeepValues && len(d.Said.Calls) > 0 }

// SayNothing takes the model's text and calls away.
func (d *Draft) SayNothing() { d.Said.Text, d.Said.Calls = "", nil }

// Shorten makes the model stop early: half-way through its text, or inside the
// last value of its last call, so that a repair gives a wrong value that parses.
// With KeepValues, the call lacks only its last brace: some repairs drop a string that is still open.
func (d *Draft) Shorten() {
	if len(d.Said.Calls) == 0 {
		d.Said.Text = strings.ToValidUTF8(d.Said.Text[:len(d.Said.Text)/2], "")
		return
	}
	call := &d.Said.Calls[len(d.Said.Calls)-1]
	if d.KeepValues {
		call.Arguments = strings.TrimSuffix(strings.TrimSpace(call.Arguments), "}")
		return
	}
	call.Arguments = strings.TrimRight(call.Arguments, "}]\" \n")
	if _, size := utf8.DecodeLastRuneInString(call.Arguments); len(call.Arguments) > size {
		call.Arguments = call.Arguments[:len(call.Arguments)-size]
	}
}

// Reply writes the draft out.
func (d *Draft) Reply() Reply {
	reply := Reply{
		Said: d.Said, Status: d.Status, Header: d.Header, Break: d.end, Paced: d.Delivery.Bytes > 0 || d.splitAt != nil,
	}
	if d.Said.Failure != nil {
		reply.Said.Usage = nil
	}
	if d.Status == 0 {
		return reply
	}
	reply.Body, reply.Writes = d.render()
	if d.Stream && d.raw == nil && d.info.Frames != nil {
		reply.Body, reply.Writes = inFrames(d.info.Frames, reply.Body, reply.Writes)
	}
	if d.Rewrite != nil && d.raw == nil {
		reply.Body, reply.Writes = d.Rewrite(reply.Body), nil
	}
	d.info.LabelError(reply.Header, reply.Status)
	d.adviseOnRetry(reply)
	if size := d.Delivery.Bytes; reply.Paced {
		reply.Writes = reply.Writes[:0]
		for i := 1; i < len(reply.Body); i++ {
			if size > 0 && i%size == 0 || d.splitAt != nil && d.splitAt(reply.Body, i) {
				reply.Writes = append(reply.Writes, i)
			}
		}
	}
	reply.Writes = append(reply.Writes, len(reply.Body))
	return reply
}

// render returns the body, and where each event in it ends.
func (d *Draft) render() (body []byte, ends []int) {
	encoder := rawjson.Encoder{ASCII: d.Delivery.ASCII}
	if d.Delivery.KeyOrder != 0 {
		encoder.Shuffle = rand.New(rand.NewPCG(uint64(d.Delivery.KeyOrder), 0))
	}
	body = append(make([]byte, 0, 512+224*len(d.Events)), d.lead...)
	if d.raw != nil {
		return append(body, *d.raw...), nil
	} else if !d.Stream {
		return encoder.Object(body, *d.Events[0]), nil
	}
	ends = make([]int, 0, len(d.Events)+1)
	for _, event := range d.Events {
		body = append(body, d.between...)
		if d.Named {
			name, _ := event.Get("type").(string)
			body = append(body, "event"+strings.TrimPrefix(d.prefix, "data")+name+d.eol...)
		}
		data := *event
		if d.Heading != nil {
			var line string
			line, data = d.Heading(data)
			body = append(body, line+d.eol...)
		}
		body = append(body, d.prefix...)
		start := len(body)
		body = encoder.Object(body, data)
		if d.multiline {
			body = slices.Insert(body, start+1, []byte(d.eol+d.prefix)...)
		}
		body = append(append(body, d.eol...), d.eol...)
		ends = append(ends, len(body))
	}
	body = append(body, d.trailer...)
	if d.Closing != "" {
		body = append(body, d.prefix+d.Closing+d.eol+d.eol...)
	}
	return body, ends
}
