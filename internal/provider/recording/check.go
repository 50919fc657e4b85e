package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/jsontext"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// checkStream refuses a stream that is in no API that relay replays.
func (r *Recording) checkStream(body []byte, verbatim bool) error {
	if line := wire.IndentedLine(body); line > 0 && !verbatim {
		return fmt.Errorf(`line %d has space before its "data:", and others do not: take it out, or use --verbatim if the server sent it`, line)
	}
	for event := range wire.Events(body) {
		if class := apis.Default.Classify(event.Data); event.Name == "error" || class != wire.NotThisAPI && class != wire.RequestBody {
			r.noteStreamEnd(body)
			return nil
		}
		if other := otherKind(event.Data); other != "" {
			return errors.New(other)
		}
	}
	return fmt.Errorf("it starts like an event stream, but holds no whole %s chunk: it is cut, or something else", apis.Default.Info().Title)
}

func (r *Recording) noteStreamEnd(body []byte) {
	if failure := apis.Default.Read(http.StatusOK, body).Failure; failure != nil && failure.Kind == record.Cut {
		r.notef("played as a broken reply, since %s. If the server sent more, the file is cut", failure.Message)
		return
	}
	lastValue := body[bytes.LastIndexByte(body, ':')+1:]
	if apis.Default.Classify(lastValue) != wire.StreamEnd && !wire.EndsEvent(body) {
		r.notef("no blank line follows the last event, so a reader may drop it, as the SSE standard says. If the server sent one, add it")
	}
}

// checkJSON refuses a body that is neither a reply nor an error.
func (r *Recording) checkJSON(body []byte, statusStated bool) error {
	accepted := "relay replays its own recordings, " + apis.Default.Info().Title + " reply bodies (JSON or SSE), and go-vcr, Ruby VCR and vcrpy cassettes. " +
		"If it is the body of an error, give its status, as in --status 502"
	text := bytes.TrimSpace(bytes.TrimPrefix(body, []byte(wire.ByteOrderMark)))
	if bytes.IndexAny(text, "{[") != 0 {
		return fmt.Errorf("it starts with %.40q, and is not JSON, an event stream or a cassette. %s", text[:min(len(text), 160)], accepted)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return syntaxError(text, syntax)
	}
	switch class := apis.Default.Classify(text); {
	case class == wire.ReplyEvent:
		return errors.New(`it is one chunk of a stream, not a reply: save the whole stream, with "data: " before each chunk`)
	case class == wire.ErrorBody && !statusStated:
		r.notef("the body is an error, played with status 200. If it came with another, give that with --status")
	case class != wire.ErrorBody && class != wire.ReplyBody:
		return errors.New(cmp.Or(otherKind(text), "it is JSON, but neither a model's reply nor an error. "+accepted))
	}
	return nil
}

func syntaxError(text []byte, syntax *json.SyntaxError) error {
	line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n"))
	switch {
	case jsontext.EndsEarly(string(text)):
		return fmt.Errorf("it is cut: its JSON stops after %d bytes, before its end", len(text))
	case otherKind(text) != "":
		return errors.New(otherKind(text))
	case slices.Contains([]wire.Class{wire.ReplyBody, wire.ReplyEvent}, apis.Default.Classify(text)):
		return fmt.Errorf(`more follows the JSON, on line %d. A file holds one reply; in a stream, each chunk starts with "data: "`, line)
	}
	return fmt.Errorf("its JSON is not valid on line %d: %w", line, syntax)
}

// otherKind names what the first JSON value of data seems to be, if that is no reply that relay replays, or returns "".
func otherKind(data []byte) string {
	var top jsontext.Fields
	_ = json.NewDecoder(bytes.NewReader(data)).Decode(&top) // what does not parse shows nothing
	only := "; relay replays only the " + apis.Default.Info().Title + " API"
	switch kind := top.Text("type"); {
	case apis.Default.Classify(data) == wire.RequestBody:
		return "it is a request, not a reply: save what the server answers"
	case top.Has("runs"):
		return "it is a report of relay's, not traffic: save that with relay run --record FILE"
	case top.Has("log"):
		return "it looks like a HAR archive: save the body of one reply from it"
	case kind == "message" || strings.HasPrefix(kind, "message_") || strings.HasPrefix(kind, "content_block"):
		return "it comes from Anthropic's Messages API" + only
	case top["object"] == "response" || strings.HasPrefix(kind, "response."):
		return "it comes from OpenAI's Responses API" + only
	case top.Has("candidates"):
		return "it comes from Gemini's own API" + only
	case top.Has("done"):
		return "it comes from Ollama's own API, not from /v1" + apis.Default.Info().Route + only
	}
	return ""
}
