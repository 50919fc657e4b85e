package recording

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// checkStream refuses a stream that is neither a reply nor an error.
func (r *Recording) checkStream(api wire.API, body []byte, verbatim bool) error {
	if line := wire.IndentedLine(body); line > 0 && !verbatim {
		return fmt.Errorf(`line %d has space before its "data:", and others do not: `+
			`take it out, or use --verbatim if the server sent it`, line)
	}
	for event := range wire.Events(body) {
		if class := api.Classify(event.Data); event.Name == "error" ||
			class != wire.NotThisAPI && class != wire.RequestBody {
			r.noteStreamEnd(api, body)
			return nil
		}
		if other := otherKind(event.Data); other != "" {
			return errors.New(other)
		}
	}
	return errors.New("it starts like an event stream, but holds no whole event of a model's reply: " +
		"it is cut, or something else")
}

func (r *Recording) noteStreamEnd(api wire.API, body []byte) {
	if failure := api.Read(http.StatusOK, body).Failure; failure != nil && failure.Kind == record.Cut {
		r.notef("played as a broken reply, since %s. If the server sent more, the file is cut", failure.Message)
		return
	}
	lastValue := body[bytes.LastIndexByte(body, ':')+1:]
	if takenFor(lastValue, wire.StreamEnd) == nil && !wire.EndsEvent(body) {
		r.notef("no blank line follows the last event, so a reader may drop it, as the SSE standard says. " +
			"If the server sent one, add it")
	}
}

// errUnknown ends the error of a file that is of no sort that relay reads.
var errUnknown = errors.New(`is of no sort that relay reads. Those are:
  traffic      relay's recordings, HAR, httprr, httpmock, nock, WireMock mappings, go-vcr, Ruby VCR and vcrpy
  traces       OpenTelemetry as OTLP JSON, and Langfuse exports
  transcripts  those of Claude Code and Codex, as JSON Lines
  one request  its body as JSON, or only its messages
  one reply    JSON, an event stream, or chunks one to a line, also behind a logger's time and level
Requests and replies are those of ` + apis.Routes() + `.
If it is the body of an error, give its status, as in --status 502`)

var errEmpty = errors.New("it is empty")

// unknownJSON returns the error of sound JSON that is no reply.
func unknownJSON(text []byte) error {
	if other := otherKind(text); other != "" {
		return errors.New(other)
	}
	return fmt.Errorf("it is JSON, and %w", errUnknown)
}

// checkJSON refuses a body that is neither a reply nor an error.
func (r *Recording) checkJSON(api wire.API, body []byte, statusStated bool) error {
	text := bytes.TrimSpace(bytes.TrimPrefix(body, []byte(wire.ByteOrderMark)))
	if bytes.IndexByte(text[:min(len(text), 2)], 0) >= 0 && otherKind(body) == "" {
		return errors.New("it is not UTF-8 text, and has no byte order mark to say what else: save it as UTF-8")
	} else if bytes.IndexAny(text, "{[") != 0 {
		return fmt.Errorf("it starts with %.40q, and %w", text[:min(len(text), 160)], errUnknown)
	}
	if err := checkSyntax(text, len(text)); err != nil {
		return err
	}
	switch class, isError := api.Classify(text), takenFor(text, wire.ErrorBody) != nil; {
	case class == wire.ReplyBody:
	case class == wire.ReplyEvent, class == wire.StreamEnd:
		return errors.New(`it is one chunk of a stream, not a reply: save the whole stream, with "data: ` +
			`" before each chunk`)
	case !isError:
		return unknownJSON(text)
	case !statusStated:
		r.notef("the body is an error, played with status 200. If it came with another, give that with --status")
	}
	return nil
}
