package recording

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
)

// chunksIn returns the API whose chunks a body lists, one to a line, or nil.
func chunksIn(body []byte) wire.API {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(body), []byte("\n"))
	if len(rest) == 0 || !rawjson.IsObject(string(first)) {
		return nil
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
		event := fmt.Appendf(nil, "data: %s\n\n", line)
		if name := typeOf(line); closing == "" && name != "" && !strings.ContainsAny(name, "\r\n") {
			event = fmt.Appendf(nil, "event: %s\n%s", name, event)
		}
		said, id := api.Read(http.StatusOK, event), rawjson.FieldsOf(line).Text("id")
		// Usage may follow the end of a reply, but no more of the model's own.
		if finished && (closing == "" && api.Classify(line) == wire.ReplyEvent ||
			id != finishedID && (said.Text != "" || len(said.Calls) > 0)) {
			return nil, fmt.Errorf("a second reply starts on line %d, and a file of chunks holds one: save each apart",
				number)
		}
		if api.Classify(line) == wire.StreamEnd || said.Finish != "" &&
			(closing != "" || said.Failure == nil && rawjson.FieldsOf(line).Has("sequence_number")) {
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
