package stub

import "unicode/utf8"

var framingDialects = map[string]quirk{
	"sse-comments":  {only: Streamed, edit: func(d *draft) { d.between = ": keep-alive" + d.eol + d.eol }},
	"sse-crlf":      {only: Streamed, edit: func(d *draft) { d.eol = "\r\n" }},
	"sse-cr":        {only: Streamed, edit: func(d *draft) { d.eol = "\r" }},
	"sse-no-space":  {only: Streamed, edit: func(d *draft) { d.prefix = "data:" }},
	"sse-no-done":   {only: Streamed, edit: func(d *draft) { d.done = false }},
	"sse-bom":       {only: Streamed, edit: func(d *draft) { d.lead = "\xef\xbb\xbf" }},
	"sse-multiline": {only: Streamed, edit: func(d *draft) { d.multiline = true }},

	"leading-whitespace": {only: Whole, edit: func(d *draft) { d.lead = "\n         \n\n         \n" }},

	"split-characters": splitWhere(func(body []byte, i int) bool { return !utf8.RuneStart(body[i]) && utf8.RuneStart(body[i-1]) }),
	"split-escapes":    splitWhere(func(body []byte, i int) bool { return body[i-1] == '\\' }),
	"split-line-ends":  splitWhere(func(body []byte, i int) bool { return body[i] == '\n' && (body[i-1] == '\r' || body[i-1] == '\n') }),
}

func splitWhere(at func(body []byte, i int) bool) quirk {
	return quirk{edit: func(d *draft) {
		earlier := d.splitAt
		d.splitAt = func(body []byte, i int) bool { return at(body, i) || earlier != nil && earlier(body, i) }
	}}
}
