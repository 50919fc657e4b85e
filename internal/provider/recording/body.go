package recording

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire/reply"
)

// readBody reads one reply as curl or a bug report gives it.
func (r *Recording) readBody(data []byte, options Options) error {
	if len(data) > limit.Reply {
		return fmt.Errorf("it is not a recording, and is larger than %s, the limit for one reply", limit.Size(limit.Reply))
	}
	if !options.Verbatim {
		data = r.unindent(data)
	}
	status, header, body := splitHeaders(data)
	body, err := decompress(body, header.Get("Content-Encoding"), limit.Reply)
	if err != nil {
		return err
	}
	// With headers it is curl's own output, so its events stand as they were sent.
	if status == 0 && !options.Verbatim && reply.IsStream(body) {
		if !startOfStream.Match(body) && options.Status < 300 {
			return fmt.Errorf("other text stands before the stream, from %.40q on: take it out, or use --verbatim if the server sent it", body[:min(len(body), 160)])
		}
		body = r.separateEvents(body)
	}
	stated := cmp.Or(options.Status, status)
	e := Exchange{Status: cmp.Or(stated, http.StatusOK), Reply: string(body)}
	e.ContentType = cmp.Or(header.Get("Content-Type"), guessType(e.Reply))
	if err := checkStatus(e.Status); err != nil {
		return err
	}
	r.Kind, r.Exchanges = "raw reply body", []Exchange{e}
	switch {
	case e.Status >= 300:
		return nil
	case len(bytes.TrimSpace(body)) == 0:
		return errors.New("it is empty")
	case reply.IsStream(body):
		return r.checkStream(body)
	}
	return r.checkJSON(body, stated != 0)
}

var statusLine = regexp.MustCompile(`^HTTP/\d(?:\.\d)? (\d{3})\b`)

// splitHeaders takes off what curl -i writes before a body. The last block counts:
// a 100 Continue, a proxy's greeting or a redirect may come first.
func splitHeaders(data []byte) (status int, header http.Header, body []byte) {
	for match := statusLine.FindSubmatch(data); match != nil; match = statusLine.FindSubmatch(data) {
		status, _ = strconv.Atoi(string(match[1]))
		header = http.Header{}
		for line := range bytes.Lines(data) {
			if data = data[len(line):]; len(bytes.TrimSpace(line)) == 0 {
				break
			}
			name, value, _ := bytes.Cut(line, []byte(":"))
			if name := strings.ToLower(string(name)); name == "content-type" || name == "content-encoding" {
				header.Set(name, string(bytes.TrimSpace(value)))
			}
		}
	}
	return status, header, data
}

// An outline is what tells a chat completion from other JSON.
type outline struct {
	Choices, Error, Messages, Candidates, Done, Runs, Log json.RawMessage
	Object, Type                                          any
}

func (o outline) isError() bool {
	return o.Error != nil && string(o.Error) != "null" || o.Object == "error"
}

// otherKind names what JSON with no choices seems to be, or returns "".
func (o outline) otherKind() string {
	const onlyChat = "; relay replays only the chat-completions API"
	switch kind, _ := o.Type.(string); {
	case o.Messages != nil:
		return "it is a request, not a reply: save what the server answers"
	case o.Runs != nil:
		return "it is a report of relay's, not traffic: save that with relay run --record FILE"
	case o.Log != nil:
		return "it looks like a HAR archive: save the body of one reply from it"
	case kind == "message" || strings.HasPrefix(kind, "message_") || strings.HasPrefix(kind, "content_block"):
		return "it comes from Anthropic's Messages API" + onlyChat
	case o.Object == "response" || strings.HasPrefix(kind, "response."):
		return "it comes from OpenAI's Responses API" + onlyChat
	case o.Candidates != nil:
		return "it comes from Gemini's own API" + onlyChat
	case o.Done != nil:
		return "it comes from Ollama's own API, not from /v1/chat/completions" + onlyChat
	}
	return ""
}

func (r *Recording) checkStream(body []byte) error {
	for event := range reply.Events(body) {
		var o outline
		_ = json.Unmarshal(event.Data, &o) // an event that does not parse shows nothing
		if o.Choices != nil || o.isError() || event.Name == "error" || string(bytes.TrimSpace(event.Data)) == "[DONE]" {
			r.noteStreamEnd(body)
			return nil
		}
		if other := o.otherKind(); other != "" {
			return errors.New(other)
		}
	}
	return errors.New("it starts like an event stream, but holds no whole chat-completions chunk: it is cut, or something else")
}

func (r *Recording) noteStreamEnd(body []byte) {
	if failure := reply.Read(http.StatusOK, body).Failure; failure != nil && failure.Kind == record.Cut {
		r.notef("played as a broken reply, since %s. If the server sent more, the file is cut", failure.Message)
		return
	}
	last := bytes.TrimRight(body, "\r\n")
	if lineEnds := bytes.ReplaceAll(body[len(last):], []byte("\r\n"), []byte("\n")); len(lineEnds) < 2 && !bytes.HasSuffix(last, []byte("[DONE]")) {
		r.notef("no blank line follows the last event, so a reader may drop it, as the SSE standard says. If the server sent one, add it")
	}
}

func (r *Recording) checkJSON(body []byte, statusStated bool) error {
	const accepted = "relay replays its own recordings, chat-completions reply bodies (JSON or SSE), and go-vcr, Ruby VCR and vcrpy cassettes"
	const ifError = ". If it is the body of an error, give its status, as in --status 502"
	text := bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	if !bytes.HasPrefix(text, []byte("{")) && !bytes.HasPrefix(text, []byte("[")) {
		return fmt.Errorf("it starts with %.40q, and is not JSON, an event stream or a cassette. %s%s", text[:min(len(text), 160)], accepted, ifError)
	}
	var o outline
	err := json.Unmarshal(text, &o)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return syntaxError(text, syntax)
	}
	if text[0] == '[' {
		var first [1]outline
		_ = json.Unmarshal(text, &first) // a list of anything else shows nothing
		o = outline{Error: first[0].Error}
	}
	switch {
	case o.Choices != nil:
	case o.isError() && !statusStated:
		r.notef("the body is an error, played with status 200. If it came with another, give that with --status")
	case !o.isError():
		return errors.New(cmp.Or(o.otherKind(), `it is JSON with no "choices" and no "error". `+accepted+ifError))
	}
	return nil
}

func syntaxError(text []byte, syntax *json.SyntaxError) error {
	if strings.Contains(syntax.Error(), "unexpected end") {
		return fmt.Errorf("it is cut: its JSON stops after %d bytes, before its end", len(text))
	}
	var first outline
	_ = json.NewDecoder(bytes.NewReader(text)).Decode(&first) // only to name the cause
	if other := first.otherKind(); other != "" {
		return errors.New(other)
	}
	line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n"))
	if first.Choices != nil {
		return fmt.Errorf(`more follows the JSON, on line %d. A file holds one reply; in a stream, each chunk starts with "data: "`, line)
	}
	return fmt.Errorf("its JSON is not valid on line %d: %w", line, syntax)
}
