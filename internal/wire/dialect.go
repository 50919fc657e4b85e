package wire

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

// SharedDialects frame and deliver a reply whose streams are server-sent events, whatever those hold.
var SharedDialects = slices.Concat(sseDialects, DeliveryDialects)

var sseDialects = []SharedQuirk{{
	Name: "sse-comments", Only: Streamed,
	Edit:  func(d *Draft) { d.between = ": keep-alive" + d.eol + d.eol },
	Shows: func(e Exchange) bool { return e.HasLine(":") },
}, {
	Name: "sse-crlf", Only: Streamed,
	Edit:  func(d *Draft) { d.eol = "\r\n" },
	Shows: func(e Exchange) bool { return e.IsStream() && strings.Contains(e.Reply, "\r\n") },
}, {
	Name: "sse-cr", Only: Streamed,
	Edit:  func(d *Draft) { d.eol = "\r" },
	Shows: func(e Exchange) bool { return e.IsStream() && strings.Contains(e.Reply, "\r\r") },
}, {
	Name: "sse-no-space", Only: Streamed,
	Edit:  func(d *Draft) { d.prefix = "data:" },
	Shows: func(e Exchange) bool { return e.HasLine("data:{") },
}, {
	Name: "sse-bom", Only: Streamed,
	Edit:  func(d *Draft) { d.lead = ByteOrderMark },
	Shows: func(e Exchange) bool { return e.IsStream() && strings.HasPrefix(e.Reply, ByteOrderMark) },
}, {
	Name: "sse-multiline", Only: Streamed,
	Edit: func(d *Draft) { d.multiline = true },
	Shows: func(e Exchange) bool {
		return e.HasEvent(func(data []byte) bool { return bytes.ContainsRune(data, '\n') && json.Valid(data) })
	},
}, {
	Name: "split-line-ends",
	Edit: splitWhere(func(body []byte, i int) bool {
		return body[i] == '\n' && (body[i-1] == '\r' || body[i-1] == '\n')
	}),
}}

// DeliveryDialects are those of [SharedDialects] that exist in any framing.
var DeliveryDialects = []SharedQuirk{{
	Name: "leading-whitespace", Only: Whole,
	Edit: func(d *Draft) { d.lead = "\n         \n\n         \n" },
	Shows: func(e Exchange) bool {
		return e.Status/100 == 2 && !e.IsStream() && strings.IndexAny(e.Reply, " \t\r\n") == 0
	},
}, {
	Name: "split-characters",
	Edit: splitWhere(func(body []byte, i int) bool { return !utf8.RuneStart(body[i]) && utf8.RuneStart(body[i-1]) }),
}, {
	Name: "split-escapes",
	Edit: splitWhere(func(body []byte, i int) bool { return body[i-1] == '\\' }),
}}

func splitWhere(at func(body []byte, i int) bool) func(*Draft) {
	return func(d *Draft) {
		earlier := d.splitAt
		d.splitAt = func(body []byte, i int) bool { return at(body, i) || earlier != nil && earlier(body, i) }
	}
}

// IsStream reports whether the reply is an event stream with a good status.
func (e Exchange) IsStream() bool { return e.Status/100 == 2 && IsStream([]byte(e.Reply)) }

// HasLine reports whether the reply is a stream with a line that starts so.
func (e Exchange) HasLine(start string) bool {
	stream := "\n" + strings.TrimPrefix(e.Reply, ByteOrderMark)
	return e.IsStream() && (strings.Contains(stream, "\n"+start) || strings.Contains(stream, "\r"+start))
}

// HasEvent reports whether the reply is a stream with an event whose data matches.
func (e Exchange) HasEvent(matches func(data []byte) bool) bool {
	return e.IsStream() && slices.ContainsFunc(slices.Collect(Events([]byte(e.Reply))), func(event Event) bool {
		return matches(event.Data)
	})
}
