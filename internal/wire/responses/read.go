package responses

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

type event struct {
	Type      loose      `json:"type"`
	Index     *float64   `json:"output_index"`
	ItemID    loose      `json:"item_id"`
	Item      *statement `json:"item"`
	Delta     loose      `json:"delta"`
	Text      loose      `json:"text"`
	Refusal   loose      `json:"refusal"`
	Arguments loose      `json:"arguments"`
	Response  *response  `json:"response"`
	Error     loose      `json:"error"`
}

type response struct {
	ID         string       `json:"id"`
	Object     string       `json:"object"`
	Status     string       `json:"status"`
	Error      loose        `json:"error"`
	Output     []*statement `json:"output"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details"`
	Usage *struct {
		// Some servers write 12.0.
		Input  float64 `json:"input_tokens"`
		Output float64 `json:"output_tokens"`
	} `json:"usage"`
}

func isError(value loose) bool { return value != "" && value != "false" && value != "{}" }

type reader struct {
	assembly
	skipDeltas bool
	// ids holds each id that the response has had.
	ids []string
	// last is the response as it ended.
	last *response
	// lastData is the body that stated it, or the event if the reply was streamed.
	lastData []byte
	streamed bool
}

// The messages of failures that the stub and the reader both report.
const (
	noEnd    = "the stream ended before its last event"
	onlyDone = "the stream holds nothing but [DONE]"
)

// Read implements [wire.API]. It shares no code with the hardened loop, so that one checks the other.
func (API) Read(status int, body []byte) record.Said {
	if status < 200 || status > 299 {
		return record.Said{Failure: wire.StatusFailure(status, body)}
	}
	var r reader
	failure := r.read(body)
	if failure != nil && failure.Kind == record.OverLimit {
		return record.Said{Failure: failure}
	}
	said, refused := r.meaning()
	if said.Failure = failure; r.last != nil && r.last.Usage != nil {
		said.Usage = &spec.Usage{Input: int(r.last.Usage.Input), Output: int(r.last.Usage.Output)}
	}
	switch {
	case failure != nil:
	case r.last.Status == "incomplete" && r.last.Incomplete.Reason == "content_filter":
		said.Finish = wire.FinishFiltered
	case r.last.Status == "incomplete":
		said.Finish = wire.FinishLength
	default:
		said.Finish = completedFinish(said, refused)
	}
	return said
}

// completedFinish is the finish reason of a completed response, which states none.
func completedFinish(said record.Said, refused bool) string {
	if len(said.Calls) > 0 {
		return wire.FinishCalls
	} else if refused {
		return wire.FinishRefusal
	}
	return wire.FinishStop
}

func (r *reader) read(body []byte) *record.Failure {
	defer r.sort()
	if r.streamed = wire.IsStream(body); r.streamed {
		return r.stream(body)
	}
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte(wire.ByteOrderMark)))
	var whole response
	switch err := json.Unmarshal(body, &whole); {
	case len(body) == 0:
		return wire.Cut("the reply is empty")
	case whole.Output == nil && whole.Object != "response" && wire.ErrorMessage(body) != "":
		return wire.BodyFailure(body)
	case err != nil:
		return undecoded(body, err, true)
	case whole.Output == nil && whole.Object != "response":
		return wire.Unreadable("the reply is not a response: " + wire.Excerpt(string(body)))
	case whole.Status == "queued", whole.Status == "in_progress":
		return wire.Unreadable("the response is still " + whole.Status + ", and relay does not follow background mode")
	}
	return r.end(&whole, body)
}

// undecoded is the failure of data that is not this API's. Only at the end of a reply can it have been cut.
func undecoded(data []byte, err error, atEnd bool) *record.Failure {
	failure := wire.Unreadable(fmt.Sprintf("the reply is not Responses JSON (%v): %s", err, wire.Excerpt(string(data))))
	if atEnd && rawjson.EndsEarly(string(data)) {
		failure.Kind = record.Cut
	}
	return failure
}

func (r *reader) stream(body []byte) *record.Failure {
	if line := wire.IndentedLine(body); line > 0 {
		return wire.Unreadable(fmt.Sprintf(`line %d has space before its "data:"`, line))
	}
	events, known := 0, false
	for framed := range wire.Events(body) {
		data := bytes.TrimSpace(framed.Data)
		switch {
		case len(data) > limit.Event:
			return &record.Failure{
				Kind: record.OverLimit, Message: "an event is larger than " + limit.Size(limit.Event),
			}
		case framed.Name == "error":
			return wire.BodyFailure(data)
		case string(data) == wire.Done && events == 0:
			return wire.Cut(onlyDone)
		case string(data) == wire.Done, framed.Name == "ping", r.skipDeltas && strings.HasSuffix(framed.Name, ".delta"):
			continue
		}
		var e event
		if err := json.Unmarshal(data, &e); err != nil {
			return undecoded(data, err, bytes.HasSuffix(bytes.TrimSpace(body), data))
		}
		kind := cmp.Or(string(e.Type), framed.Name)
		events, known = events+1, known || strings.HasPrefix(kind, "response.") || kind == "keepalive"
		switch {
		case kind == "error", kind == "response.error", kind == "" && isError(e.Error):
			return wire.BodyFailure(data)
		case slices.Contains(lastEvents, kind):
			last := cmp.Or(e.Response, &response{})
			if status := strings.TrimPrefix(kind, "response."); status == "failed" || status == "incomplete" {
				last.Status = status
			}
			return r.end(last, data)
		case e.Response != nil:
			r.addID(e.Response.ID)
		}
		if r.add(kind, &e); r.calls > limit.CallsPerTurn {
			return tooManyCalls()
		}
	}
	if events > 0 && !known {
		return wire.Unreadable("the stream holds no event of the Responses API")
	}
	return wire.Cut(noEnd)
}

func (r *reader) end(last *response, data []byte) *record.Failure {
	r.last, r.lastData = last, data
	r.addID(last.ID)
	r.addFinal(last.Output)
	switch {
	case r.calls > limit.CallsPerTurn:
		return tooManyCalls()
	case isError(last.Error):
		return wire.BodyFailure([]byte(last.Error))
	case last.Status == "failed", last.Status == "cancelled":
		return &record.Failure{
			Kind: record.Errored, Message: fmt.Sprintf("the status of the response is %q", last.Status),
		}
	}
	return nil
}

func (r *reader) addID(id string) {
	if id != "" {
		r.ids = append(r.ids, id)
	}
}

func tooManyCalls() *record.Failure {
	return &record.Failure{
		Kind: record.OverLimit, Message: fmt.Sprintf("a reply asks for more than %d calls", limit.CallsPerTurn),
	}
}
