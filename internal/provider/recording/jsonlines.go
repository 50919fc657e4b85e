package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// chunksIn returns the API whose chunks a body lists, one to a line, or nil.
func chunksIn(body []byte) wire.API {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(body), []byte("\n"))
	if len(rest) == 0 || !rawjson.IsObject(string(first)) {
		return nil
	}
	for _, api := range apis.All {
		if frames := api.Info().Frames; frames != nil && frames.Logged(first) != nil {
			return api
		}
	}
	// Azure's first chunk has no choice, so it looks like a whole reply.
	second, _, _ := bytes.Cut(bytes.TrimSpace(rest), []byte("\n"))
	if api := takenFor(first, wire.ReplyEvent); api != nil {
		return api
	}
	return takenFor(second, wire.ReplyEvent)
}

// frameChunks makes a stream of chunks that were logged as JSON Lines.
func (r *Recording) frameChunks(api wire.API, body []byte) (stream []byte, err error) {
	closing, number := api.Info().Closing, 0
	// finishedID is that of the reply whose end has been seen.
	finished, finishedID := false, ""
	for line := range bytes.Lines(body) {
		number++
		if line = bytes.TrimSpace(line); len(line) == 0 || string(line) == closing {
			continue
		} else if !rawjson.IsObject(string(line)) {
			return nil, fmt.Errorf("line %d is not one whole chunk: it is cut, wrapped or something else. "+
				"It starts with %.40q", number, line[:min(len(line), 160)])
		}
		event, data := eventOf(api.Info(), line)
		if event == nil {
			return nil, fmt.Errorf("line %d lacks the name of its event, which an SDK shows as the chunk's one key",
				number)
		}
		top := rawjson.FieldsOf(data)
		said, id := api.Read(http.StatusOK, event), cmp.Or(top.Text("id"), top.Text("responseId"))
		// Where each chunk names its reply, only another name shows a second one.
		named := closing != "" || top.Has("responseId")
		// Usage may follow the end of a reply, but no more of the model's own.
		if finished && (!named && api.Classify(data) == wire.ReplyEvent ||
			id != finishedID && (said.Text != "" || len(said.Calls) > 0)) {
			return nil, fmt.Errorf("a second reply starts on line %d, and a file of chunks holds one: save each apart",
				number)
		}
		if api.Classify(data) == wire.StreamEnd || said.Finish != "" &&
			(named || said.Failure == nil && top.Has("sequence_number")) {
			finished, finishedID = true, id
		}
		stream = append(stream, event...)
	}
	// An SDK never shows the closing event.
	// Without a finish reason the log may be cut, and must not be made to look whole.
	if finished && closing != "" {
		stream = fmt.Appendf(stream, "data: %s\n\n", closing)
	}
	r.notef("the chunks were JSON Lines, so the framing of the stream is relay's, not the server's")
	return stream, nil
}

// frameArrays makes events of each stream that came as one JSON array, since the paths ask for events.
func (r *Recording) frameArrays() {
	framed := false
	for i, e := range r.Exchanges {
		if e.API == nil || e.Status != http.StatusOK || !strings.HasPrefix(strings.TrimSpace(e.Reply), "[") {
			continue
		}
		var chunks []json.RawMessage
		if array := []byte(e.Reply); json.Unmarshal(array, &chunks) != nil || e.API.Classify(array) != wire.ReplyBody {
			continue
		}
		var stream bytes.Buffer
		for _, chunk := range chunks {
			stream.WriteString("data: ")
			_ = json.Compact(&stream, chunk) // it has been parsed
			stream.WriteString("\n\n")
		}
		r.Exchanges[i].Reply, r.Exchanges[i].ContentType, framed = stream.String(), e.API.Info().StreamType(), true
	}
	if framed {
		r.notef("a stream came as a JSON array, so its framing is relay's, not the server's")
	}
}

// eventOf returns the event that a logged chunk was, and its data.
func eventOf(api wire.Info, chunk []byte) (event, data []byte) {
	if api.Frames != nil {
		event = api.Frames.Logged(chunk)
		for framed := range wire.Events(event) {
			data = framed.Data
		}
		return event, data
	}
	event = fmt.Appendf(nil, "data: %s\n\n", chunk)
	if name := typeOf(chunk); api.Closing == "" && name != "" && !strings.ContainsAny(name, "\r\n") {
		event = fmt.Appendf(nil, "event: %s\n%s", name, event)
	}
	return event, chunk
}
