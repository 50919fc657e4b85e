package page

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/path/lines"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// The most bytes that a page shows of one request or reply.
const (
	runBodyLimit  = 256 << 10
	cellBodyLimit = 16 << 10
)

//go:embed templates/*.html
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"clip":    func(most int, text string) template.HTML { return breakable(safe.Clip(text, most)) },
	"words":   breakable,
	"explain": report.Explain,
	"account": report.OwnAccount,
	"apart":   report.LinesApart,
	"isApart": lines.IsApart,
	"split":   splitCall,
	"mode":    record.ModeName,
	"manner":  record.Manner,
	"tone":    toneOf,
	"linesID": linesID,
	"join":    strings.Join,
	"meaning": func(verdict record.Verdict) string { return report.Meanings[verdict] },
	"symbol": func(verdict record.Verdict) string {
		return strings.Replace(report.Symbol(record.Cell{
			Verdict: verdict, Findings: []record.Finding{{Verdict: verdict}},
		}), ".", "·", 1)
	},
	"pre":     func(text string) template.HTML { return template.HTML(preEscaper.Replace(text)) },
	"ownLink": func(anchor string) template.URL { return template.URL("#" + anchor) },
	"ms":      milliseconds,
	"count":   safe.Count,
	"isTrue":  func(known *bool) bool { return *known },
}).ParseFS(templateFiles, "templates/*.html"))

// render fills a template. Control characters, which could reorder the text around them, become escapes.
func render(name string, data any) template.HTML {
	var out strings.Builder
	if err := templates.ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are part of the binary, and tests fill each
	}
	return template.HTML(safe.Visible(out.String()))
}

// beforeBreak matches where a run of JSON, a path or an identifier may be broken without splitting a word.
var beforeBreak = regexp.MustCompile(`[/,:_.=][^\s\d/,:_.=]`)

// breakable escapes a text, and lets a narrow column wrap it between its words.
func breakable(text string) template.HTML {
	return template.HTML(beforeBreak.ReplaceAllStringFunc(template.HTMLEscapeString(text),
		func(pair string) string { return pair[:1] + "<wbr>" + pair[1:] }))
}

// toneOf returns the verdict whose colour a finding takes. One that is only shown raises no alarm.
func toneOf(finding record.Finding) record.Verdict {
	if finding.Verdict.Failed() {
		return finding.Verdict
	}
	return record.Skip
}

func milliseconds(ms float64) string {
	if ms >= 10_000 {
		return fmt.Sprintf("%.1f s", ms/1000)
	}
	return fmt.Sprintf("%.1f ms", ms)
}

// A Body is a request, a reply or a tool's output, ready for a <pre>.
type Body struct {
	Title string `json:"title"`
	Note  string `json:"note"`
	Text  string `json:"text"`
}

var (
	// preEscaper leaves quotes alone, which keeps JSON small.
	preEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	invisible  = strings.NewReplacer("\r", "␍", "\ufeff", `\ufeff`)
)

func newBody(title, raw string, most int) Body {
	note := safe.Count(len(raw), "byte")
	// Indenting deep nesting takes quadratic space.
	shallow := len(raw) <= 64<<10 && strings.Count(raw, "{")+strings.Count(raw, "[") <= 400
	var indented bytes.Buffer
	if len(raw) > most {
		raw, note = safe.Clip(raw, most), fmt.Sprintf("clipped to the first %d of %s", most, note)
	} else if shallow && json.Indent(&indented, []byte(raw), "", "  ") == nil && indented.Len() > len(raw) {
		raw, note = indented.String(), note+", indented here"
	}
	return Body{Title: title, Note: note, Text: invisible.Replace(raw)}
}

func exchangeBodies(turn string, exchange record.Exchange, most int) []Body {
	reply := newBody("Reply "+turn, exchange.Reply, most)
	if exchange.Status != 0 {
		reply.Note = fmt.Sprintf("HTTP %d, %s", exchange.Status, reply.Note)
	}
	api, err := apis.Named(exchange.API)
	if err == nil && api.Info().Frames != nil && wire.IsStream([]byte(exchange.Reply)) {
		reply.Note += ", its binary frames as text"
	}
	request := newBody("Request "+turn+report.Sender(exchange), exchange.Request, most)
	if exchange.Route != "" {
		request.Note = "to " + exchange.Route + ", " + request.Note
	}
	if exchange.Side != "" {
		side := ", on the side of the " + string(exchange.Side)
		request.Title, reply.Title = request.Title+side, reply.Title+side
	}
	return []Body{request, reply}
}
