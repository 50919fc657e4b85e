package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// readBody reads one reply as curl or a bug report gives it.
func (r *Recording) readBody(data []byte, options Options) error {
	if len(data) > limit.Reply {
		return fmt.Errorf("it is not a recording, and is larger than %s, the limit for one reply",
			limit.Size(limit.Reply))
	}
	status, header, body := splitHeaders(data)
	framedIn, text := unframe(body)
	if framedIn != nil {
		body, options.Verbatim = text, true // no paste keeps binary frames
	} else if !options.Verbatim {
		status, header, body = splitHeaders(r.unindent(r.restoreSpaces(data)))
	}
	body, err := decompress(body, header.Get("Content-Encoding"), limit.Reply)
	if err != nil {
		return err
	}
	r.Kind = "raw reply body"
	if api := chunksIn(body); api != nil && status == 0 && !options.Verbatim {
		if body, err = r.frameChunks(api, body); err != nil {
			return err
		}
		r.Kind = "log of chunks"
	}
	// With headers it is curl's own output, so its events stand as they were sent.
	if status == 0 && !options.Verbatim && wire.IsStream(body) {
		if !startOfStream.Match(body) && options.Status < 300 {
			return fmt.Errorf("other text stands before the stream, from %.40q on: "+
				"take it out, or use --verbatim if the server sent it", body[:min(len(body), 160)])
		}
		body = r.separateEvents(body)
	}
	stated := cmp.Or(options.Status, status)
	e := Exchange{Status: cmp.Or(stated, http.StatusOK), Reply: string(body)}
	if err := checkStatus(e.Status); err != nil {
		return err
	}
	if e.API, err = r.apiOf(body, cmp.Or(options.API, framedIn)); err != nil {
		return err
	}
	e.ContentType = cmp.Or(header.Get("Content-Type"), guessType(e.API, e.Reply))
	r.Exchanges = []Exchange{e}
	switch {
	case e.Status >= 300:
		return nil
	case len(bytes.TrimSpace(body)) == 0:
		return errEmpty
	case wire.IsStream(body):
		return r.checkStream(e.API, body, options.Verbatim)
	}
	return r.checkJSON(e.API, body, stated != 0)
}

// apiOf returns the API in which a raw body is played. Stated is the one that the user named, or nil.
func (r *Recording) apiOf(body []byte, stated wire.API) (wire.API, error) {
	shown := recognise(body)
	switch {
	case shown != nil && stated != nil && shown != stated:
		return nil, fmt.Errorf("it is a reply of the %s API, not of %s: leave --api out",
			shown.Info().Title, stated.Info().Title)
	case shown != nil || stated != nil:
		return cmp.Or(shown, stated), nil
	}
	envelope := []byte(firstValue(body))
	for event := range wire.Events(body) {
		envelope = event.Data
		break
	}
	if first := takenFor(envelope, wire.ErrorBody); first != nil && first != apis.Default {
		return first, nil
	}
	if typeOf(envelope) != "" { // the default API's own errors name no type, but gateways pass on those of others
		r.notef("the error fits several APIs, and is played on %s; choose another with --api", apis.Default.Info().Name)
	}
	return apis.Default, nil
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
